"""Finding the method that answers a button, a menu or a form, by the action that its id starts with."""

from collections.abc import Awaitable, Callable, Iterable
from typing import NamedTuple, TypeVar

from discord.ext import commands

from bot.interactions.answering import answer
from bot.interactions.forms import without_checksum
from bot.interactions.host import marked_methods
from bot.interactions.reply import Interaction, Reply
from rules.errors import Refusal

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])
_MARK = "control"


class Binding(NamedTuple):
    handler: Callable[..., Awaitable[None]]
    gm: bool


def control(action: str, *, gm: bool = False) -> Callable[[Handler], Handler]:
    """Mark a cog's method as taking a `Reply` and the rest of the id. Posted buttons last, so keep each action."""

    def mark(handler: Handler) -> Handler:
        setattr(handler, _MARK, (action, gm))
        return handler

    return mark


class Router:
    def __init__(self, cogs: Iterable[commands.Cog]) -> None:
        self.routes: dict[str, Binding] = {}
        for (action, gm), method in marked_methods(cogs, _MARK):
            assert action not in self.routes, f"two controls are named {action}"
            self.routes[action] = Binding(method, gm)

    async def route(self, interaction: Interaction) -> None:
        action, *arguments = without_checksum(str(dict(interaction.data or {}).get("custom_id", ""))).split("/")
        handler, gm = self.routes.get(action, Binding(_unknown, gm=False))
        await answer(interaction, lambda reply: handler(reply, *arguments), gm=gm)


async def _unknown(reply: Reply, *arguments: str) -> None:
    raise Refusal("This version of Hexwing does not know that button. /help shows what it can do.")
