"""Overruling the dice, in turns of this channel's party. `/travel undo` takes each back."""

from discord import ButtonStyle, app_commands
from discord.app_commands import Choice

from bot.cards.card import Tone, button, note
from bot.interactions import options
from bot.interactions.answering import answers_a_gm
from bot.interactions.host import HostCog
from bot.interactions.options import Typed
from bot.interactions.posting import Placement, show
from bot.interactions.reply import Reply
from bot.interactions.router import control
from bot.interactions.travel import offer_draft
from bot.services.travel import actions
from bot.services.world import maps
from rules.travel.hexes import Hex
from rules.travel.orders import AnyOrder
from rules.travel.orders.overrides import CALLS, CallRoll, SetBoat, SetTerrible, SetWeather, Teleport

_RULINGS: dict[str, AnyOrder] = {
    "sun": SetWeather(raining=False),
    "rain": SetWeather(raining=True),
    "terrible": SetTerrible(terrible=True),
    "eased": SetTerrible(terrible=False),
    "boat": SetBoat(boat=True),
    "no_boat": SetBoat(boat=False),
}


class OverrideCommands(HostCog):
    """The part of `/gm` that overrules the dice."""

    @control("ruling", gm=True)
    async def rule(self, reply: Reply, id: str, ruling: str = "") -> None:
        """A button names the ruling in its id, and the panel's menu in its value."""
        await actions.of_button(self.db, reply.actor, int(id))
        await _overrule(reply, _RULINGS[ruling or reply.values[0]])

    @app_commands.command(description="Put the party in any hex, taking no time")
    @app_commands.describe(hex="A label such as 5049, or a name")
    @app_commands.autocomplete(hex=options.gm_hexes)
    @answers_a_gm
    async def move(self, reply: Reply, hex: Typed) -> None:
        where, party = await _hex(reply, hex), await actions.here(self.db, reply.actor)
        if not party.settings.is_town(where) or where == party.party.hex:
            await _overrule(reply, Teleport(hex=where))
            return
        question = "That is a town, so it **ends the expedition** and posts its report. A homecoming cannot be undone."
        confirm = button("Bring them in", "move-to-town", party.game.id, where, style=ButtonStyle.danger)
        await reply.private(note(question, confirm, button("Cancel", "cancel"), tone=Tone.WARNING))

    @control("move-to-town", gm=True)
    async def confirm_move(self, reply: Reply, id: str, hex: str) -> None:
        await actions.of_button(self.db, reply.actor, int(id))
        await _overrule(reply, Teleport(hex=await _hex(reply, hex)), done="The party is in town.")

    @app_commands.command(description="Call for a roll now, where the party stands")
    @app_commands.describe(what="Which roll")
    @app_commands.choices(what=[Choice(name=name.capitalize(), value=name) for name in CALLS])
    @answers_a_gm
    async def roll(self, reply: Reply, what: str) -> None:
        await _overrule(reply, CallRoll(roll=what))


async def _hex(reply: Reply, typed: str | None) -> Hex:
    return (await maps.look_up(reply.db, reply.actor, typed, gm=True)).hex


async def _overrule(reply: Reply, order: AnyOrder, done: str = "Done. `/travel undo` takes it back.") -> None:
    party = await actions.overrule(reply.db, reply.actor, order)
    if party.drafting:
        await offer_draft(reply, party)
    else:
        await reply.in_private(note(done))
    await show(reply.bot, party, reply, Placement.FOOT_IF_NEWS, by_channel=True)
