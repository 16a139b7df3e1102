"""The world's turn, as the date moves on: storing what it proposes, and making a happening come true."""

from collections.abc import Collection, Sequence
from dataclasses import fields, replace
from typing import Any, TypeVar

from bot.services.world.surveys import survey
from bot.storage import records, servers, visibility
from bot.storage.database import Tx
from bot.storage.records import Stored, Viewer
from bot.storage.servers import Server
from rules.travel.factions import holding_id
from rules.travel.hexes import Hex
from rules.travel.records import (
    Faction,
    Happened,
    Happening,
    Holding,
    Meeting,
    Person,
    PlanStep,
    Proposed,
    Record,
    Region,
    Room,
    Rumour,
    Site,
    Stir,
    Tidings,
)
from rules.travel.weeks import plans
from rules.travel.weeks.sketch import RUMOUR_DAYS, checksum
from rules.travel.weeks.survey import Survey
from rules.travel.weeks.turn import MOST_WAITING, turns_between, worlds_turn

Kind = TypeVar("Kind", bound=Happening)

MOST_TURNS = 53
"""At one step of the calendar. Of a longer absence, only the last year is played."""
MOST_RUMOURS_WITH_THE_NEWS = 5
MOST_RUMOURS_FROM_PLAY = 40
"""On the board, with all others. The rest of its room is the GM's."""


def waits_for_a_gm(server: Server) -> bool:
    return bool(server.settings.run_by_gm) and server.settings.world_turn != "free"


async def pass_time(tx: Tx, server: Server, since: int, parties: Collection[Hex]) -> None:
    """All that the world does after that day, up to the campaign's date. `parties` is where they stand."""
    days = turns_between(since, server.day)[-MOST_TURNS:] if server.settings.world_turn != "off" else ()
    for day in days:
        await _take_turn(tx, server, day, parties)
    if not waits_for_a_gm(server):
        await _let_all_happen(tx, server, server.day, parties)


async def _take_turn(tx: Tx, server: Server, day: int, parties: Collection[Hex]) -> None:
    if not waits_for_a_gm(server):
        await _let_all_happen(tx, server, day, parties)
    rumours = await _clear_stale_rumours(tx, server, day, parties)
    pending, stale = await _proposals(tx, server)
    await records.delete(tx, server.campaign, stale)
    if len(pending) >= MOST_WAITING:
        return
    seen = await survey(tx, server, day)
    # An undo may have had to leave some of this week standing.
    if any(each.day == day and each.kind is not Stir.PLAN for each in (*seen.past, *pending)):
        return
    coming = [record for each in pending for record in each.writes if isinstance(record, Rumour)]
    seen.parties, seen.waiting, seen.room_for_rumours = list(parties), list(pending), _room_for([*rumours, *coming])
    for happening in worlds_turn(seen, day):
        if waits_for_a_gm(server):
            await records.add(tx, server.campaign, [Stored(happening)])
        else:
            await come_to_pass(tx, server, happening, day)


async def _let_all_happen(tx: Tx, server: Server, day: int, parties: Collection[Hex]) -> None:
    due = await waiting(tx, server, day)
    doubtful = await in_doubt(tx, server.campaign, due)
    for each in (each for each in due if each.id not in doubtful):
        if (happening := await worked_out(tx, server, each)) and not disturbs(happening, parties):
            await come_to_pass(tx, server, happening, day)


def _room_for(rumours: Sequence[Rumour]) -> int:
    ours = sum(bool(rumour.until) for rumour in rumours)
    return min(MOST_RUMOURS_WITH_THE_NEWS - ours, MOST_RUMOURS_FROM_PLAY - len(rumours))


async def _clear_stale_rumours(tx: Tx, server: Server, day: int, parties: Collection[Hex]) -> list[Rumour]:
    """With one goes the camp that it told of, unless somebody has found it or a GM has written in it."""
    gm = Viewer(server.campaign, gm=True)
    rumours = [seen.record for seen in await visibility.of_kind(tx, gm, Rumour)]
    stale = [rumour for rumour in rumours if 0 < rumour.until <= day and rumour.hex not in parties]
    if stale:
        targets = [rumour.target for rumour in stale if rumour.target]
        found = {each.record for each in await records.knowers(tx, server.campaign, targets)}
        sites = (seen.record for seen in await visibility.by_id(tx, gm, targets, Site) if not seen.hidden)
        gone = [
            site.id for site in sites if not (site.id in found or site.written or site.description or site.outpost_of)
        ]
        rooms = [seen.record.id for seen in await visibility.parts_of(tx, gm, gone, Room)]
        await records.delete(tx, server.campaign, [*gone, *rooms])
        await records.remove(tx, server.campaign, [rumour.id for rumour in stale])
    return [rumour for rumour in rumours if rumour not in stale]


async def waiting(tx: Tx, server: Server, day: int) -> list[Proposed | PlanStep]:
    """The proposals that still hold, and the steps of plans that are due by that day. The earliest first."""
    due = await visibility.steps_due(tx, Viewer(server.campaign, gm=True), day)
    proposed, _ = await _proposals(tx, server)
    everything: list[Proposed | PlanStep] = [*(seen.record for seen in due), *proposed]
    return sorted(everything, key=lambda each: each.day)


async def dead_bosses(tx: Tx, campaign: int) -> list[Person]:
    dead = await visibility.flagged(tx, Viewer(campaign, gm=True), Person, "dead")
    return [person for seen in dead if (person := seen.record.as_they_are()).ties.boss]


async def in_doubt(tx: Tx, campaign: int, due: Sequence[Proposed | PlanStep]) -> dict[int, Person]:
    """By id, the steps whose faction's Boss has died since they were written. Each takes a GM's word of its own."""
    steps = [each for each in due if isinstance(each, PlanStep)]
    return {
        step.id: boss
        for boss in (await dead_bosses(tx, campaign) if steps else ())
        for step in steps
        if boss.ties.faction == step.parent and boss.id not in step.already_dead
    }


async def _proposals(tx: Tx, server: Server) -> tuple[list[Proposed], list[int]]:
    """Those that still hold, and the ids of those that play or a GM has overtaken."""
    proposed = [seen.record for seen in await visibility.of_kind(tx, Viewer(server.campaign, gm=True), Proposed)]
    holding = [each for each in proposed if await _still_holds(tx, server, each)]
    return holding, [each.id for each in proposed if each not in holding]


async def _still_holds(tx: Tx, server: Server, happening: Proposed) -> bool:
    gm = Viewer(server.campaign, gm=True)
    now = {seen.record.id: seen for seen in await visibility.by_id(tx, gm, happening.rests_on, Record)}
    for id, was in happening.rests_on.items():
        seen = now.get(id)
        if checksum(seen.record if seen else None) != was or (seen and seen.hidden):
            return False
        if seen and happening.heard and id in happening.about and not (seen.known or isinstance(seen.record, Region)):
            return False
    new = [each.hex for each in happening.writes if isinstance(each, Site) and each.id not in happening.rests_on]
    return not (new and await visibility.on_hexes(tx, gm, new, Site))


async def worked_out(tx: Tx, server: Server, waiting: Proposed | PlanStep) -> Proposed | None:
    """With all that it would write if it happened now. None if an earlier one has just overtaken it."""
    if isinstance(waiting, Proposed):
        return waiting if await _still_holds(tx, server, waiting) else None
    gm = Viewer(server.campaign, gm=True)
    (faction,) = await visibility.by_id(tx, gm, [waiting.parent or 0], Faction)
    held = await visibility.by_id(tx, gm, [holding_id(waiting.takes)] if waiting.takes else [], Holding)
    room = MOST_RUMOURS_FROM_PLAY - await records.count(tx, server.campaign, Rumour)
    seen = Survey(server.seed, server.settings, holdings=[each.record for each in held], room_for_rumours=room)
    words = await visibility.latest_parts(tx, Viewer(server.campaign), [faction.record.id], Meeting)
    return plans.come_due(seen, waiting, faction.record, words[0].record if words else None)


def disturbs(happening: Proposed, parties: Collection[Hex]) -> bool:
    return any(isinstance(each, Site) and each.hex in parties for each in happening.writes)


async def come_to_pass(tx: Tx, server: Server, happening: Proposed, today: int) -> None:
    campaign = server.campaign

    def as_it_happens(record: Record) -> Record:
        if isinstance(record, Rumour):
            return replace(record, until=today + RUMOUR_DAYS)
        # News that names anything else stays out of a subject's history, where hiding that thing would not reach it.
        if isinstance(record, Tidings) and happening.about == (record.parent,):
            return replace(record, line=happening.text)
        return record

    writes = list(map(as_it_happens, happening.writes))
    await records.delete(tx, campaign, [happening.id, *happening.erases])
    await records.update(tx, campaign, (each for each in writes if happening.rests_on.get(each.id)))
    new = [each for each in writes if not happening.rests_on.get(each.id)]
    await records.add(tx, campaign, map(Stored, [*new, as_kind(Happened, happening)]))
    if any(isinstance(each, Holding) for each in writes):
        # It may have been hidden with its last holder.
        await records.set_hidden(tx, campaign, [each.id for each in writes if isinstance(each, Holding)], hidden=False)
    if happening.widens_from == server.settings.barren_radius:
        await servers.set_settings(tx, server, barren_radius=server.settings.barren_radius + 1)
    if happening.heard:
        await records.teach_town(tx, server, [happening.id, *happening.tells])


def as_kind(kind: type[Kind], happening: Happening) -> Kind:
    shared: dict[str, Any] = {each.name: getattr(happening, each.name) for each in fields(Happening)}
    return replace(kind(**shared), parent=None)
