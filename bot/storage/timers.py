"""Named timers: all that is to happen at a time, with nobody pressing anything."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.storage.database import Database, Tx


class Timer(NamedTuple):
    name: str
    """Says what is to happen. A cog's method marked `@timer(name)` does it."""
    subject: int
    """What it happens to: its server, or an id of an AUTOINCREMENT table such as `games`. One timer of each name."""
    due: float
    failures: int = 0


async def put(tx: Tx, server: int, timers: Iterable[Timer]) -> None:
    await tx.write_behind(
        "REPLACE INTO timers (server, name, subject, due, next_try) VALUES (?, ?, ?, ?, ?)",
        ((server, timer.name, timer.subject, timer.due, timer.due) for timer in timers),
    )


async def cancel(tx: Tx, subject: int, names: Iterable[str]) -> None:
    await tx.write_behind("DELETE FROM timers WHERE subject = ? AND name = ?", ((subject, name) for name in names))


async def coming(tx: Tx, until: float) -> list[tuple[Timer, float]]:
    """Each that is to be tried by then, with the time for that, soonest first."""
    sql = "SELECT name, subject, due, failures, next_try FROM timers WHERE next_try <= ? ORDER BY next_try"
    return [(Timer(*row[:4]), row[4]) for row in await tx.run(sql, (until,))]


_UNCHANGED = "name = :name AND subject = :subject AND due = :due"


async def finish(db: Database, timer: Timer) -> None:
    """Delete a timer, unless it has been set anew meanwhile."""
    await db.unsynced_write(f"DELETE FROM timers WHERE {_UNCHANGED}", timer._asdict())


async def postpone(db: Database, timer: Timer, next_try: float) -> None:
    sql = f"UPDATE timers SET failures = failures + 1, next_try = :next_try WHERE {_UNCHANGED}"
    await db.unsynced_write(sql, timer._asdict() | {"next_try": next_try})
