"""Who sits at a game: a raid's members, or the travellers of a party and their players."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.storage.database import Tx

FORGOTTEN = "A forgotten player"


@dataclass(slots=True)
class Member:
    seat: int
    user: int | None
    """None once the user has asked to be forgotten."""
    player: str
    name: str
    """The traveller's; in a raid it is the player's again."""
    gone: bool = False
    missed: int = 0
    """Votes in a row that ran to their deadline without this member."""
    ballot: str | None = None


async def of(tx: Tx, game: int) -> list[Member]:
    sql = "SELECT seat, user, player, name, gone, missed, ballot FROM members WHERE game = ? ORDER BY seat"
    return [Member(*row) for row in tx.at_once(sql, (game,))]


async def put(tx: Tx, game: int, members: Iterable[Member]) -> None:
    tx.many_at_once(
        "INSERT INTO members VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET player = excluded.player,"
        " name = excluded.name, gone = excluded.gone, missed = excluded.missed, ballot = excluded.ballot",
        ((game, m.seat, m.user, m.player, m.name, m.gone, m.missed, m.ballot) for m in members),
    )


async def live_games(tx: Tx, server: int, user: int) -> list[int]:
    """Each live game in which a user has ever had a seat."""
    sql = (
        "SELECT DISTINCT id FROM members CROSS JOIN games ON id = game"
        " WHERE user = ? AND server = ? AND status = 'live'"
    )
    return [id for (id,) in await tx.run(sql, (user, server))]


async def forget(tx: Tx, server: int, user: int) -> None:
    """A traveller's name goes too, since it starts out as the player's."""
    await tx.run(
        "UPDATE members SET user = NULL, player = :nobody,"
        " name = iif((SELECT kind FROM games WHERE id = game) = 'party', 'Traveller ' || seat, :nobody)"
        " WHERE user = :user AND (SELECT server FROM games WHERE id = game) = :server",
        {"nobody": FORGOTTEN, "user": user, "server": server},
    )
    for table in ("totals", "uploads"):
        await tx.run(f"DELETE FROM {table} WHERE server = ? AND user = ?", (server, user))
