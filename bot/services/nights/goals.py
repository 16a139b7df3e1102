"""A game night's goal: a hex, told by what the town knows of it at the time, or the host's own words."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from bot.services.actor import Actor
from bot.services.world.known_land import names_of
from bot.services.world.maps import MOST_SUGGESTIONS, heard_by
from bot.services.world.viewpoint import Viewpoint, name_of
from bot.storage import servers, visibility
from bot.storage.database import Database, Tx
from bot.storage.game_nights import GameNight
from bot.storage.records import Viewer
from bot.storage.servers import Server
from rules.errors import Refusal
from rules.travel.hexes import Hex
from rules.travel.records import HexName, Site


class Goal(NamedTuple):
    words: str
    """The place's name, or the host's own words. It may be empty."""
    hex: Hex | None = None
    rumour: str = ""
    distance: int = 0
    """In hexes, from home."""
    danger: int = 0
    """0 if the town does not know it."""


async def read_goal(tx: Tx, server: Server, typed: str) -> tuple[int | None, str]:
    """The number of the hex that the text names, or else the text. A GM too names only what the town knows."""
    town, text = Viewpoint(tx, server, None, Viewer(server.campaign)), " ".join(typed.split())
    if not text:
        return None, ""
    try:
        hex = await town.locate(text)
    except Refusal:
        if await town.called(text):  # Several places have that name.
            raise
        return None, text
    if hex == town.home:
        raise Refusal("That is where the party sets out from. Give a goal outside the town.")
    return hex.number, ""


async def unheard_of(tx: Tx, server: Server, actor: Actor, goal: Goal) -> Hex | None:
    """For a GM alone: where the place is that the host's words name, of which the town has yet to hear."""
    if goal.words and goal.hex is None and actor.is_gm(server):
        with suppress(Refusal):
            return await Viewpoint(tx, server, None, Viewer(server.campaign, gm=True)).locate(goal.words)
    return None


async def goal_of(tx: Tx, server: Server, night: GameNight) -> Goal:
    number = night.hex
    if number is None and night.status == "open":
        with suppress(Refusal):  # The town may have heard of the place since the night was posted.
            number, _ = await read_goal(tx, server, night.goal)
    if number is None:
        return Goal(night.goal)
    town, hex, settings = Viewer(night.campaign), Hex.numbered(number), server.settings
    rumour = next((each.text for each in await heard_by(tx, town) if each.hex == hex), "")
    regions = [seen.record.name for seen in await visibility.regions(tx, town, [hex]) if hex in seen.record]
    name = (await names_of(tx, town, settings, [hex])).get(hex) or night.goal
    name = name or ("" if rumour else next(iter(regions), ""))
    danger = await visibility.danger_at(tx, town, hex, is_rumoured=bool(rumour))
    return Goal(name, hex, rumour, settings.grid.distance(settings.home, hex), danger)


async def suggestions(db: Database, actor: Actor, words: Sequence[str]) -> list[tuple[Hex, str]]:
    """The town's rumours, and then its places."""
    async with db.reading() as tx:
        town = Viewer((await servers.find(tx, actor.server)).campaign)
        rumours = await heard_by(tx, town)
        named = await visibility.with_words_in_name(tx, town, words, MOST_SUGGESTIONS, Site, HexName)
    return [
        *((rumour.hex, f"❓ {rumour.text}") for rumour in rumours),
        *((seen.record.hex, name_of(seen.record)) for seen in named),
    ]
