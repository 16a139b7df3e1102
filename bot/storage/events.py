"""Storing a game's events. The card, the log and the journal read them back through `visibility`."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import NamedTuple

from bot.storage.database import Tx
from bot.storage.games import Game
from bot.storage.records import AMONG, ids_in_sql
from bot.storage.servers import Server
from rules.play import Event
from rules.travel.events import Described, Found, Reached, Revealed
from rules.travel.records import Site


class NewEvent(NamedTuple):
    event: Event
    chapter: int
    """The encounter or the day."""
    hidden: bool = False
    record: int | None = None
    """The record that it tells of, with which it is hidden."""


_INSERT = "INSERT INTO events (game, seq, chapter, turn, hidden, record, data) VALUES (?, ?, ?, ?, ?, ?, ?)"


async def append(tx: Tx, game: Game, entries: Iterable[NewEvent]) -> None:
    """The caller must then store the game, which counts its events."""
    rows = [
        (game.id, seq, entry.chapter, game.turn, entry.hidden, entry.record, entry.event.to_json())
        for seq, entry in enumerate(entries, game.last_event + 1)
    ]
    game.last_event += len(rows)
    await tx.write_behind(_INSERT, rows)


async def append_aside(tx: Tx, game: int, entry: NewEvent) -> None:
    """Add a line that is part of no turn, to a game that has not been loaded."""
    seq = await tx.value("UPDATE games SET last_event = last_event + 1 WHERE id = ? RETURNING last_event", (game,))
    await tx.run(_INSERT, (game, seq, entry.chapter, 0, entry.hidden, entry.record, entry.event.to_json()))


async def drop_notices_of_undo(tx: Tx, game: int, since: int) -> None:
    await tx.run("DELETE FROM events WHERE game = ? AND seq >= ? AND kind = 'Undone'", (game, since))


async def bring_back_to(tx: Tx, game: int, day: int) -> None:
    """What outlives an undone turn, such as a traveller's joining, cannot stay on a day that has not come."""
    await tx.run("UPDATE events SET chapter = ? WHERE game = ? AND chapter > ?", (day, game, day))


_ABOUT = f"record {AMONG} AND game IN (SELECT id FROM games WHERE server = :server AND campaign = :campaign)"


async def delete_about(tx: Tx, server: Server, ids: Collection[int]) -> None:
    """Take out of every journal the lines about these records."""
    if ids:
        await tx.run(
            f"DELETE FROM events WHERE {_ABOUT}", ids_in_sql(ids) | {"server": server.id, "campaign": server.campaign}
        )


async def reword(tx: Tx, server: Server, sites: Collection[Site]) -> None:
    """Each journal that tells of one of these sites has its new words in place of the old."""
    by_id, rewritten, unsaid = {site.id: site for site in sites}, [], []
    arguments = ids_in_sql(by_id) | {"server": server.id, "campaign": server.campaign}
    for game, seq, id, data in await tx.run(f"SELECT game, seq, record, data FROM events WHERE {_ABOUT}", arguments):
        with suppress(ValueError, TypeError):
            event, site = Event.from_json(data), by_id[id]
            if isinstance(event, Found | Reached | Revealed):
                event.fact = event.fact._replace(text=site.told)
            if isinstance(event, Found):
                event.site = site.sighting
            elif isinstance(event, Reached) and site.name:
                event.name = site.name
            elif isinstance(event, Described):
                event.name = site.name
                if event.fact.text not in site.sight:
                    unsaid.append((game, seq))
            rewritten.append((event.to_json(), game, seq))
    await tx.many("UPDATE events SET data = ? WHERE game = ? AND seq = ?", rewritten)
    await tx.many("UPDATE events SET hidden = 1 WHERE game = ? AND seq = ?", unsaid)
