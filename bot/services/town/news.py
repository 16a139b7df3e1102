"""The town's news, and a GM's say in it. The caller has checked that whoever changes anything is a GM."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import NamedTuple
from zlib import crc32

from bot.services.actor import Actor
from bot.services.stored_game import game_transaction
from bot.services.world import calendar, weeks
from bot.services.world.change import WorldChange
from bot.storage import records, servers, visibility
from bot.storage.database import Database, Tx
from bot.storage.records import TOWN_KNOWER, Stored, Viewer
from bot.storage.servers import Server
from bot.storage.visibility import Seen
from rules.errors import Refusal
from rules.travel.hexes import Hex
from rules.travel.records import Dropped, Happened, Person, PlanStep, Proposed, Prosperity, Record, Region, Stir
from rules.travel.state import CampaignSettings
from rules.travel.weeks import plans, town
from rules.travel.weeks.survey import PROSPERITY_ID

LISTED = 9
"""On a GM's card."""
_LEADING = (Stir.PLAN, Stir.TAKEOVER, Stir.REVENGE, Stir.RETREAT, Stir.BUILDING)
_LATEST = 9
_LEADS_FOR_DAYS = 21
_GONE = "That is no longer waiting: it has been settled, or play has overtaken it."


@dataclass(frozen=True)
class NewsPage:
    settings: CampaignSettings
    pieces: list[Seen[Happened]]
    """The newest first. A GM's also has those that the town has not heard."""
    number: int
    has_more: bool
    works: list[str]
    """What the town has built."""


class Agenda(NamedTuple):
    """What waits for a GM's word."""

    settings: CampaignSettings
    waiting: list[Proposed | PlanStep]
    in_doubt: dict[int, Person]
    """By a step's id, the Boss who has died since it was written."""

    @property
    def is_quiet(self) -> bool:
        """The world would ask a GM, and has nothing of its own to ask."""
        asks = bool(self.settings.run_by_gm) and self.settings.world_turn == "ask"
        return asks and not any(isinstance(each, Proposed) for each in self.waiting)


async def headlines(tx: Tx, campaign: int, most: int) -> list[Happened]:
    """The newest few, led by any of the last three weeks' news that answers a deed or comes of a plan."""
    latest = [seen.record for seen in await visibility.news(tx, Viewer(campaign), _LATEST)]
    since = max((each.day for each in latest), default=0) - _LEADS_FOR_DAYS

    def precedence(piece: Happened) -> int:
        return _LEADING.index(piece.kind) if piece.kind in _LEADING and piece.day > since else len(_LEADING)

    return sorted(latest, key=lambda piece: (precedence(piece), -piece.day))[:most]


async def page_of(db: Database, actor: Actor, number: int, size: int, *, gm: bool) -> NewsPage:
    async with db.reading() as tx:
        server = await servers.find(tx, actor.server)
        viewer = Viewer(server.campaign, gm=gm)
        pieces = await visibility.news(tx, viewer, size + 1, max(number, 0) * size, by_day=True)
        grown = await visibility.by_id(tx, Viewer(server.campaign, gm=True), [PROSPERITY_ID], Prosperity)
    works = town.works(grown[0].record.stage if grown else 0)
    return NewsPage(server.settings, pieces[:size], number, len(pieces) > size, works)


async def agenda(db: Database, actor: Actor) -> Agenda:
    async with db.reading() as tx:
        server = await servers.find(tx, actor.server)
        waiting = await weeks.waiting(tx, server, server.day)
        return Agenda(server.settings, waiting, await weeks.in_doubt(tx, server.campaign, waiting))


async def waiting_one(db: Database, actor: Actor, id: int) -> Proposed | PlanStep:
    async with db.reading() as tx:
        return await _find(tx, await servers.find(tx, actor.server), id)


async def _find(tx: Tx, server: Server, id: int) -> Proposed | PlanStep:
    for each in await weeks.waiting(tx, server, server.day):
        if each.id == id:
            return each
    raise Refusal(_GONE)


async def accept(
    db: Database, actor: Actor, id: int, *, in_secret: bool = False, text: str = "", occupants: str = ""
) -> list[int]:
    """Returns the games whose cards have changed."""
    async with game_transaction(db) as tx:
        change = await WorldChange.begin(tx, actor, "happening")
        happening = await weeks.worked_out(tx, change.server, await _find(tx, change.server, id))
        assert happening, "it was waiting a moment ago"
        if weeks.disturbs(happening, _stood_in(change)):
            raise Refusal(f"A party is at {happening.hex}, so that cannot happen yet. It will wait until they leave.")
        if text:
            happening = plans.rewritten(happening, text, occupants)
        await _happen(change, replace(happening, heard=happening.heard and not in_secret))
        return await change.finish()


async def accept_all(db: Database, actor: Actor, shown: int) -> tuple[int, int, list[int]]:
    """Those whose `digest` the GM's card had, but for steps that are in doubt.

    Counts those that happened and those that a party is in the way of.
    """
    async with game_transaction(db) as tx:
        change = await WorldChange.begin(tx, actor, "happening")
        waiting = (await weeks.waiting(tx, change.server, change.server.day))[:LISTED]
        if digest(waiting) != shown:
            raise Refusal("What waits has changed since this card was made, so nothing was accepted. Press News again.")
        accepted = held_up = 0
        doubtful = await weeks.in_doubt(tx, change.campaign, waiting)
        waiting = [each for each in waiting if each.id not in doubtful]
        # A plan's step may overtake a proposal, and never the other way round.
        for each in sorted(waiting, key=lambda each: isinstance(each, PlanStep)):
            happening = await weeks.worked_out(tx, change.server, each)
            if happening and weeks.disturbs(happening, _stood_in(change)):
                held_up += 1
            elif happening:
                await _happen(change, happening)
                accepted += 1
        return accepted, held_up, await change.finish()


def digest(listed: Collection[Proposed | PlanStep]) -> int:
    return crc32(repr([(each.id, each.text) for each in listed]).encode())


def _stood_in(change: WorldChange) -> set[Hex]:
    return {each.hex for each in change.positions}


async def _happen(change: WorldChange, happening: Proposed) -> None:
    await weeks.come_to_pass(change.tx, change.server, happening, calendar.today(change.server, change.positions))


async def drop(db: Database, actor: Actor, id: int) -> None:
    async with game_transaction(db) as tx:
        change = await WorldChange.begin(tx, actor, "dropping")
        dropped = await _find(tx, change.server, id)
        await records.delete(tx, change.campaign, [id])
        if isinstance(dropped, Proposed):
            await records.add(tx, change.campaign, [Stored(weeks.as_kind(Dropped, dropped))])
        await change.finish()


async def set_heard(db: Database, actor: Actor, id: int, *, heard: bool) -> list[int]:
    """Have the town hear a piece of news, or forget it and all that came with it. What happened stays so."""
    async with game_transaction(db) as tx:
        change = await WorldChange.begin(tx, actor, "news" if heard else "hush")
        found = await visibility.by_id(tx, change.gm, [id], Happened)
        if not found:
            raise Refusal("That has been undone since.")
        piece = found[0].record
        if heard:
            named = await visibility.by_id(tx, change.gm, piece.about, Record)
            if len(named) < len(piece.about) or any(seen.hidden for seen in named):
                raise Refusal("It names something that is hidden or removed, so the town cannot be told.")
            await change.teach_town(
                [id, *piece.tells, *(each.record.id for each in named if not isinstance(each.record, Region))]
            )
        else:
            learnt = await change.knowers([id, *(each for each in piece.tells if each not in piece.about)])
            await records.unteach(tx, change.campaign, [each for each in learnt if each.knower == TOWN_KNOWER])
        return await change.finish()
