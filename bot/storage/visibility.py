"""Who may see what. Every card, picture, file and menu reads the world and the past through this file.

A GM sees everything. Anyone else sees a record only if all of these hold:

1. its kind is in `OPEN_TO_PLAYERS`, and then only the fields that are listed there;
2. it is not hidden;
3. their party has seen it, or the town had heard of it when the party was last there.

They see an event unless it was kept from them as it happened, or it tells of a record that is hidden or that its party
no longer knows. There are two exceptions: `details`, for a campaign with no GM, and `regions`, which
are known by their land.
"""

import json
import logging
from collections import defaultdict
from collections.abc import AsyncIterator, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, NamedTuple

from bot.storage.database import BATCH_ROWS, Row, Tx
from bot.storage.records import (
    ALL_NEWS,
    AMONG,
    COLUMNS,
    KNOWN,
    ON_HEXES,
    Viewer,
    from_row,
    hexes_in_sql,
    ids_in_sql,
    kinds_in_sql,
)
from rules.names import folded
from rules.play import Event
from rules.travel.events import BearingsFound, Camped, Entered, Explored, Found, Result, Searched
from rules.travel.facts import Detail
from rules.travel.hexes import Hex
from rules.travel.records import (
    RECORD_KINDS,
    Encounter,
    Faction,
    Ground,
    Happened,
    Hazard,
    HexName,
    Mark,
    Meeting,
    Note,
    Person,
    PlanStep,
    Proof,
    R,
    Record,
    Region,
    River,
    Road,
    Room,
    Rumour,
    Site,
    Stash,
    Tidings,
    Treasure,
    Visit,
    details_with_rooms,
)

log = logging.getLogger(__name__)
OPEN_TO_PLAYERS: dict[type[Record], tuple[str, ...]] = {
    Ground: ("terrain",),
    Road: ("direction",),
    River: ("direction",),
    Site: ("name", "kind", "presence", "sight"),
    Hazard: ("text",),
    Encounter: ("text",),
    Treasure: ("text",),
    Stash: ("loot",),
    Mark: (),
    Rumour: ("text", "names"),
    Proof: ("proved",),
    HexName: ("text", "writer"),
    Note: ("text", "writer"),
    Person: ("name", "text", "faction", "boss"),
    Faction: ("name", "hex", "seat", "want"),
    Visit: ("day", "party", "seats", "outcome", "line", "state", "rooms_done", "rooms", "hoard_taken"),
    Meeting: ("day", "party", "seats", "outcome", "line", "attitude", "dead", "face", "boss"),
    Happened: ("kind", "day", "text", "about"),
}
_VISIBLE = f"(:gm OR kind IN ({kinds_in_sql(OPEN_TO_PLAYERS)}) AND NOT hidden AND {KNOWN})"
_SELECTIVE_WORD = 4
"""A word of this many letters is in few names."""
_UNFINISHED = "kind = 'Visit' AND json_extract(data, '$.state') IN ('entered', 'reoccupied')"
_IS_TOLD = (
    "NOT events.hidden AND (record IS NULL OR EXISTS (SELECT 1 FROM games CROSS JOIN records CROSS JOIN known"
    " WHERE games.id = game AND records.campaign = games.campaign AND records.id = events.record AND NOT records.hidden"
    " AND known.campaign = games.campaign AND known.record = events.record AND knower = games.number))"
)


@dataclass(frozen=True, slots=True)
class Seen(Generic[R]):
    record: R
    hidden: bool
    known: bool
    """Whether the viewer's party knows it. Only a GM sees a record that is hidden or not known."""


class Told(NamedTuple):
    seq: int
    chapter: int
    event: Event
    turn: int = 0
    """A party's turn."""


# Records
async def on_hexes(tx: Tx, viewer: Viewer, hexes: Collection[Hex], *kinds: type[R]) -> list[Seen[R]]:
    """Oldest first within each kind, as are all the lists below."""
    return await _read(tx, viewer, kinds, "records_by_hex", f"hex {AMONG}", ids_in_sql(hexes))


async def of_kind(tx: Tx, viewer: Viewer, *kinds: type[R]) -> list[Seen[R]]:
    """In the whole world, so for a kind of which there are few."""
    return await _read(tx, viewer, kinds, "records_by_kind", "removed = 0")


async def count(tx: Tx, viewer: Viewer, kind: type[Record], *, at_most: int) -> int:
    query = _query([kind], "records_by_kind", "removed = 0", "NULL")
    found: int = await tx.value(f"SELECT count(*) FROM ({query} LIMIT {at_most})", viewer._asdict())
    return found


async def parts_of(tx: Tx, viewer: Viewer, parents: Collection[int], *kinds: type[R]) -> list[Seen[R]]:
    return await _read(tx, viewer, kinds, "records_by_parent", f"parent {AMONG}", ids_in_sql(parents))


async def by_id(tx: Tx, viewer: Viewer, ids: Collection[int], *kinds: type[R]) -> list[Seen[R]]:
    return await _read(tx, viewer, kinds, "", f"id {AMONG}", ids_in_sql(ids))


async def called(tx: Tx, viewer: Viewer, name: str, *kinds: type[R]) -> list[Seen[R]]:
    return await _read(tx, viewer, kinds, "records_by_name", "name = :name", {"name": folded(name)})


async def with_words_in_name(tx: Tx, viewer: Viewer, words: Sequence[str], most: int, *kinds: type[R]) -> list[Seen[R]]:
    """The first few, by name, whose names hold every one of the words."""
    arguments = {f"word{number}": folded(word) for number, word in enumerate(words)}
    where = " AND ".join(["name IS NOT NULL", *(f"instr(name, :{word})" for word in arguments)])
    if all(len(word) < _SELECTIVE_WORD for word in words):
        return await _read(tx, viewer, kinds, "records_by_name", where, arguments, f"name LIMIT {most}")
    # Read from the index alone, which spares fetching the row of each name that does not match.
    named = f"SELECT id FROM records INDEXED BY records_by_name WHERE campaign = :campaign AND NOT removed AND {where}"
    return await _read(tx, viewer, kinds, "", f"id IN ({named})", arguments, f"+name LIMIT {most}")


async def flagged(tx: Tx, gm: Viewer, kind: type[R], flag: str) -> list[Seen[R]]:
    """Those in which that field is set."""
    return await _read(tx, gm, (kind,), "records_by_kind", f"removed = 0 AND json_extract(data, '$.{flag}') != 0")


async def unfinished_sites(tx: Tx, viewer: Viewer, most: int) -> list[int]:
    """The ids of the sites that the viewer last knew as begun and not cleared, the latest first."""
    visible = f"campaign = :campaign AND NOT removed AND {_VISIBLE}"
    rows = await tx.run(
        f"SELECT site FROM (SELECT parent AS site, rank AS latest FROM records INDEXED BY unfinished_visits"
        f" WHERE {_UNFINISHED} AND {visible}) WHERE NOT EXISTS (SELECT 1 FROM records INDEXED BY records_by_parent"
        f" WHERE parent = site AND kind = 'Visit' AND rank > latest AND {visible})"
        f" AND EXISTS (SELECT 1 FROM records WHERE id = site AND {visible}) ORDER BY latest DESC LIMIT {most}",
        viewer._asdict(),
    )
    return [id for (id,) in rows]


async def newest(tx: Tx, gm: Viewer, most: int, kind: type[R]) -> list[Seen[R]]:
    """The newest first."""
    return await _read(tx, gm, (kind,), "records_by_kind", "removed = 0", {}, f"rank DESC LIMIT {most}")


async def lately_dealt_with(tx: Tx, gm: Viewer, most: int, among: int, kind: type[Tidings]) -> list[int]:
    """The ids of what parties have done something to, in the newest few tidings. The latest first."""
    rows = await tx.run(
        "SELECT DISTINCT parent FROM (SELECT parent, data FROM records INDEXED BY records_by_kind"
        f" WHERE campaign = :campaign AND kind = {kinds_in_sql([kind])} AND removed = 0 AND {_VISIBLE}"
        f" ORDER BY rank DESC LIMIT {among}) WHERE json_extract(data, '$.outcome') NOT NULL LIMIT {most}",
        gm._asdict(),
    )
    return [id for (id,) in rows]


async def first_ids_on(tx: Tx, viewer: Viewer, hexes: Sequence[Hex], most: int, kind: type[Record]) -> list[int]:
    """It goes through the hexes in their order, and stops when it has enough."""
    rows = await tx.run(
        "SELECT records.id FROM (SELECT value FROM json_each(:ids)) CROSS JOIN records INDEXED BY records_by_hex"
        f" WHERE campaign = :campaign AND hex = value AND kind = {kinds_in_sql([kind])} AND NOT removed"
        f" AND {_VISIBLE} LIMIT {most}",
        viewer._asdict() | ids_in_sql(hexes),
    )
    return [id for (id,) in rows]


async def first_free_of(tx: Tx, gm: Viewer, hexes: Sequence[Hex], most: int, *kinds: type[Record]) -> list[Hex]:
    """The first few of the hexes whose land the town knows, and that have nothing of those kinds, hidden or not."""
    on_it = "SELECT 1 FROM records INDEXED BY records_by_hex WHERE campaign = :campaign AND hex = value AND NOT removed"
    rows = await tx.run(
        f"SELECT value FROM json_each(:ids) WHERE NOT EXISTS ({on_it} AND kind IN ({kinds_in_sql(kinds)}))"
        f" AND EXISTS ({on_it} AND kind = 'Ground' AND {KNOWN}) LIMIT {most}",
        gm._asdict() | ids_in_sql(hexes),
    )
    return [Hex.numbered(hex) for (hex,) in rows]


async def sampled(tx: Tx, gm: Viewer, shares: Collection[float], kind: type[R]) -> list[Seen[R]]:
    """For each share from 0 to 1, the record that far through those of its kind, unless that one has gone."""
    last = f"SELECT max(rank) FROM records WHERE campaign = :campaign AND kind = {kinds_in_sql([kind])} AND removed = 0"
    where = f"removed = 0 AND rank IN (SELECT 1 + CAST(value * ({last}) AS INTEGER) FROM json_each(:shares))"
    return await _read(tx, gm, (kind,), "records_by_kind", where, {"shares": json.dumps(list(shares))})


async def latest_parts(tx: Tx, viewer: Viewer, parents: Collection[int], kind: type[R]) -> list[Seen[R]]:
    """The newest that the viewer sees, of each parent."""
    latest = (
        "SELECT id FROM records INDEXED BY records_by_parent WHERE campaign = :campaign AND parent = value"
        f" AND kind = {kinds_in_sql([kind])} AND NOT removed AND {_VISIBLE} ORDER BY rank DESC LIMIT 1"
    )
    return await _read(tx, viewer, (kind,), "", f"id IN (SELECT ({latest}) FROM json_each(:ids))", ids_in_sql(parents))


async def news(tx: Tx, viewer: Viewer, most: int, skip: int = 0, *, by_day: bool = False) -> list[Seen[Happened]]:
    """The newest first. A player gets none that names anything which they cannot see.

    A GM may accept news in any order. `by_day` puts that right, at the cost of reading it all.
    """
    is_open = (
        "SELECT 1 FROM records WHERE campaign = :campaign AND id = named.value AND NOT hidden AND NOT removed"
        f" AND (kind = 'Region' OR {KNOWN})"
    )
    names_a_secret = f"SELECT 1 FROM json_each(records.data, '$.about') AS named WHERE NOT EXISTS ({is_open})"
    where = f"removed = 0 AND (:gm OR NOT EXISTS ({names_a_secret}))"
    order = "json_extract(data, '$.day') DESC, rank DESC" if by_day else "rank DESC"
    return await _read(tx, viewer, (Happened,), "records_by_kind", where, {}, f"{order} LIMIT {most} OFFSET {skip}")


async def steps_due(tx: Tx, gm: Viewer, day: int) -> list[Seen[PlanStep]]:
    """Of the factions that are neither hidden nor removed, the earliest first."""
    where = (
        "removed = 0 AND json_extract(data, '$.day') <= :day AND EXISTS (SELECT 1 FROM records AS faction"
        " WHERE faction.campaign = :campaign AND faction.id = records.parent"
        " AND NOT (faction.hidden OR faction.removed))"
    )
    return await _read(tx, gm, (PlanStep,), "records_by_kind", where, {"day": day}, "json_extract(data, '$.day'), rank")


async def hidden_from_players(tx: Tx, viewer: Viewer, most: int, *kinds: type[R]) -> list[Seen[R]]:
    """The newest."""
    return await _read(
        tx, viewer, kinds, "withheld_records", "(hidden OR removed) AND hidden", {}, f"rank DESC LIMIT {most}"
    )


async def whole_world(snapshot: Tx, viewer: Viewer, *kinds: type[R]) -> AsyncIterator[Iterator[Seen[R]]]:
    """In batches, each of which is converted only as it is taken."""
    async for rows in snapshot.batches(_query(kinds, "records_by_kind", "removed = 0", "kind, rank"), viewer._asdict()):
        yield (_seen(viewer, row) for row in rows)


async def drawn_by_the_gm(tx: Tx, viewer: Viewer, hexes: Collection[Hex]) -> dict[Hex, bool]:
    """The hexes on which a GM's picture may show more than land, each with whether that is kept from the viewer."""
    rows = await tx.run(
        f"SELECT hex, max(hidden OR kind = 'Site' AND NOT {KNOWN}) FROM records INDEXED BY records_by_hex"
        f" WHERE campaign = :campaign AND hex {AMONG} AND kind IN ({kinds_in_sql([Site, Road, River, HexName])})"
        " AND NOT removed AND json_extract(data, '$.source') IN ('file', 'gm', 'rolled') GROUP BY hex",
        {**viewer._asdict(), **ids_in_sql(hexes)},
    )
    return {Hex.numbered(hex): bool(is_secret) for hex, is_secret in rows}


async def details(tx: Tx, viewer: Viewer, finds: Sequence[Seen[R]]) -> dict[int, list[Detail]]:
    """The GM's parts of finds, by each find's id. Nobody else is given any."""
    if not (finds and viewer.gm):
        return {}
    ids, rooms = [seen.record.id for seen in finds], defaultdict(list)
    for room in await parts_of(tx, viewer, ids, Room):
        rooms[room.record.parent].append(room.record)
    whole = [seen.record for seen in await by_id(tx, viewer, ids, Record)]
    return {find.id: details_with_rooms(find, rooms[find.id]) for find in whole}


async def _read(
    tx: Tx,
    viewer: Viewer,
    kinds: tuple[type[R], ...],
    index: str,
    where: str,
    arguments: Mapping[str, object] = {},
    order: str = "rank",
) -> list[Seen[R]]:
    rows = await tx.run(_query(kinds, index, where, order), {**viewer._asdict(), **arguments})
    return [_seen(viewer, row) for row in rows]


def _query(kinds: Collection[type[Record]], index: str, where: str, order: str) -> str:
    """The index is named, since SQLite would often rather walk a whole campaign by its primary key."""
    return (
        f"SELECT hidden, NOT :gm OR {KNOWN}, {COLUMNS} FROM records {f'INDEXED BY {index}' if index else ''}"
        f" WHERE campaign = :campaign AND {where} AND kind IN ({kinds_in_sql(kinds)}) AND NOT removed AND {_VISIBLE}"
        f" ORDER BY {order}"
    )


def _seen(viewer: Viewer, row: Row) -> Seen[Any]:
    hidden, known, id, kind, hex, parent, data = row
    fields = None if viewer.gm else OPEN_TO_PLAYERS[RECORD_KINDS[kind]]
    return Seen(from_row(id, kind, hex, parent, data, fields), bool(hidden), bool(known))


# Regions
_KNOWN_LAND = (
    "FROM json_each(region.data, '$.hexes') CROSS JOIN records INDEXED BY records_by_hex"
    f" WHERE campaign = :campaign AND hex = value AND kind = 'Ground' AND NOT removed AND {KNOWN}"
)
_REGIONS = (
    "SELECT hidden, EXISTS (SELECT 1 FROM records INDEXED BY records_by_parent WHERE campaign = :campaign"
    f" AND parent = region.id AND kind = 'Repute' AND {KNOWN}),"
    f" iif(:gm, '[]', (SELECT json_group_array(DISTINCT hex) {_KNOWN_LAND})),"
    f" {COLUMNS} FROM records AS region INDEXED BY regions_by_span"
    " WHERE campaign = :campaign AND kind = 'Region' AND NOT removed AND (:gm OR NOT hidden)"
)


async def regions(
    tx: Tx, viewer: Viewer, hexes: Collection[Hex] | None = None, *, words: Sequence[str] = ()
) -> list[Seen[Region]]:
    """Those on any of the hexes, with all of the words in their names. `known` is of a region's danger.

    A player gets a region's name and character with the hexes of it that they know, if any, and its danger only if
    they know its `Repute`.
    """
    named = {f"word{number}": folded(word) for number, word in enumerate(words)}
    where = [_REGIONS, *(f"instr(name, :{word})" for word in named), *([] if hexes is None else [ON_HEXES])]
    rows = await tx.run(f"{' AND '.join(where)} ORDER BY rank", viewer._asdict() | named | hexes_in_sql(hexes or ()))
    found = []
    for hidden, knows_danger, viewed, *row in rows:
        region = from_row(*row)
        assert isinstance(region, Region)
        if viewer.gm:
            found.append(Seen(region, bool(hidden), bool(knows_danger)))
        elif known := tuple(sorted(json.loads(viewed))):
            seen = Region(id=region.id, hex=Hex.numbered(known[0]), name=region.name, character=region.character)
            seen = replace(seen, hexes=known, danger=region.danger if knows_danger else 0)
            found.append(Seen(seen, False, bool(knows_danger)))
    return found


async def regions_in_sight(tx: Tx, gm: Viewer, hexes: Collection[Hex]) -> list[Seen[Region]]:
    """Whole, those on any of the hexes that the town knows some land of. `known` is of a region's danger."""
    rows = await tx.run(
        f"{_REGIONS} AND NOT hidden AND {ON_HEXES} AND EXISTS (SELECT 1 {_KNOWN_LAND}) ORDER BY rank",
        gm._asdict() | hexes_in_sql(hexes),
    )
    return [_seen(gm, (hidden, knows_danger, *row)) for hidden, knows_danger, _, *row in rows]


async def danger_at(tx: Tx, viewer: Viewer, hex: Hex, *, is_rumoured: bool) -> int:
    """0 unless the viewer knows it. Which region a hex is in they know only by its sight, or by a rumour of it."""
    for _, knows_danger, viewed, *row in await tx.run(
        f"{_REGIONS} AND {ON_HEXES}", viewer._asdict() | hexes_in_sql([hex])
    ):
        region = from_row(*row)
        if isinstance(region, Region) and knows_danger and (is_rumoured or hex.number in json.loads(viewed)):
            return region.danger
    return 0


# Events
async def since(tx: Tx, game: int, seq: int = 1) -> list[Told]:
    """A game's events from `seq` on, as its players may see them."""
    return decode(await tx.run(_events("seq >= ?"), (game, seq)))


def live_card_ahead(tx: Tx, game: int) -> list[Row]:
    """The events from the first on a game's live card, for `decode`, once the next statement has run."""
    return tx.read_ahead(_events("seq >= (SELECT page_start FROM games WHERE id = ?)"), (game, game))


async def between(tx: Tx, game: int, first: int, last: int, *kinds: type[Event]) -> list[Told]:
    """Of those kinds only, if any are given."""
    return decode(await tx.run(_events(f"seq BETWEEN ? AND ? AND {_is_one_of(kinds)}"), (game, first, last)))


async def of_kinds(tx: Tx, game: int, *kinds: type[Event]) -> list[Told]:
    return decode(await tx.run(_events(_is_one_of(kinds)), (game,)))


async def last_of_kind(tx: Tx, game: int, *kinds: type[Event]) -> Event | None:
    told = decode(await tx.run(_events(_is_one_of(kinds), "seq DESC LIMIT 1"), (game,)))
    return told[0].event if told else None


async def chapter(tx: Tx, game: int, number: int) -> list[Told]:
    return decode(await tx.run(_events("chapter = ?", "+seq"), (game, number)))


async def nearest_chapter(tx: Tx, game: int, number: int, *, backwards: bool, until: int = ALL_NEWS) -> int | None:
    """That chapter if it has events, or else the next that has. A party's days skip those that pass in town."""
    condition, order = ("<=", "DESC") if backwards else (">=", "ASC")
    sql = f"SELECT chapter FROM events WHERE game = ? AND chapter {condition} ? AND +seq BETWEEN 1 AND ? AND {_IS_TOLD}"
    found: int | None = await tx.value(f"{sql} ORDER BY chapter {order} LIMIT 1", (game, number, until))
    return found


async def whole_chapters(tx: Tx, game: int) -> AsyncIterator[list[Row]]:
    """All of a game's events for `decode`, some whole chapters at a time."""
    held: list[Row] = []
    async for batch in tx.batches(_events("true"), (game,)):
        for row in batch:
            if len(held) >= BATCH_ROWS and row[_CHAPTER] != held[-1][_CHAPTER]:
                yield held
                held = []
            held.append(row)
    yield held


_CHAPTER = 2


def _events(where: str, order: str = "seq") -> str:
    return f"SELECT game, seq, chapter, turn, data, {_IS_TOLD} FROM events WHERE game = ? AND {where} ORDER BY {order}"


def _is_one_of(kinds: Collection[type[Event]]) -> str:
    return f"events.kind IN ({', '.join(repr(kind.__name__) for kind in kinds)})" if kinds else "true"


def decode(rows: Sequence[Row]) -> list[Told]:
    """The events that players may see, without what would give a hidden one away."""
    told: list[Told] = []
    follows_a_secret = False
    for game, seq, number, turn, data, is_told in rows:
        try:
            event = Event.from_json(data)
        except (ValueError, TypeError):
            log.error("game %d: event %d cannot be read, and is left out", game, seq)
            continue
        gives_away = follows_a_secret and isinstance(event, BearingsFound)
        follows_a_secret = not is_told and (follows_a_secret or isinstance(event, Found))
        if not is_told and isinstance(event, Found) and not event.unseen:
            _drop_exploration_dice(told)
        if gives_away or not is_told:
            continue
        if isinstance(event, Result) and event.screened:
            # A die, or the mere fact that one was rolled, would give away a hidden result or a fudged one.
            if isinstance(event, Explored):
                continue
            event = replace(event, dice=[], part="", hidden=False)
        told.append(Told(seq, number, event, turn))
    return told


def _drop_exploration_dice(told: list[Told]) -> None:
    """Those rolled since the party last arrived somewhere or camped."""
    for index in reversed(range(len(told))):
        if isinstance(told[index].event, Entered | Camped | Searched):
            return
        if isinstance(told[index].event, Explored):
            del told[index]
