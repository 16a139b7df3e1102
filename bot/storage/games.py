"""The row that each raid and each party has."""

from collections.abc import Iterable
from dataclasses import dataclass
from sqlite3 import Row
from typing import Literal, NamedTuple

from bot.storage.database import Tx

Kind = Literal["raid", "party"]


class Shown(NamedTuple):
    """How much of a game its channel has seen."""

    message: int | None
    """The live card."""
    page_start: int
    """The first event on it."""
    event: int
    version: int


@dataclass(slots=True)
class Game:
    id: int
    server: int
    kind: Kind
    number: int
    """Counts this kind of game in this server."""
    channel: int | None
    status: Literal["live", "over", "damaged"]
    revision: int
    """Rises when the card's buttons stop being valid."""
    version: int
    """Rises whenever the card would look different."""
    last_event: int
    save: str
    shown: Shown

    vote_seconds: int
    chosen_seed: bool
    deadline: float | None
    abandoning: bool

    turn: int
    """Names a party's latest turn. It rises through undo too."""
    asked_at: float
    draft: str
    """A digest of the open draft as it last stood."""
    news: int
    """The town's news when the party last left."""
    told_turn: int
    """The town has heard all that the party knew before this turn."""

    @property
    def behind(self) -> bool:
        return self.shown.version < self.version

    def advance(self) -> None:
        self.revision += 1
        self.version += 1


_FIELDS = [name for name in Game.__slots__ if name != "shown"]
_SELECT = f"SELECT message, page_start, shown_event, shown_version, {', '.join(_FIELDS)} FROM games"
_CHANGING = [name for name in _FIELDS if name not in ("id", "server", "kind", "number")]
_UPDATE = f"UPDATE games SET {', '.join(f'{name} = ?' for name in _CHANGING)} WHERE id = ?"


def _game(row: Row) -> Game:
    return Game(shown=Shown(*row[:4]), **dict(zip(_FIELDS, row[4:], strict=True)))


def _first(tx: Tx, where: str, *arguments: object) -> Game | None:
    return next(map(_game, tx.at_once(f"{_SELECT} WHERE {where} LIMIT 1", arguments)), None)


async def get(tx: Tx, id: int) -> Game | None:
    return _first(tx, "id = ?", id)


async def live(tx: Tx, channel: int, kind: Kind) -> Game | None:
    return _first(tx, "channel = ? AND kind = ? AND status = 'live'", channel, kind)


async def latest(tx: Tx, channel: int, kind: Kind) -> Game | None:
    return _first(tx, "channel = ? AND kind = ? ORDER BY id DESC", channel, kind)


async def numbered(tx: Tx, server: int, kind: Kind, number: int) -> Game | None:
    return _first(tx, "server = ? AND kind = ? AND number = ?", server, kind, number)


async def parties(tx: Tx, server: int) -> list[Game]:
    return list(map(_game, await tx.run(f"{_SELECT} WHERE server = ? AND kind = 'party' ORDER BY number", (server,))))


async def deadlines(tx: Tx, until: float) -> dict[int, float]:
    return {row[0]: row[1] for row in await tx.run("SELECT id, deadline FROM games WHERE deadline <= ?", (until,))}


async def create(tx: Tx, server: int, channel: int | None, kind: Kind, number: int | None = None) -> Game:
    ((id,),) = tx.at_once(
        "INSERT INTO games (server, kind, number, channel, save)"
        " SELECT :server, :kind, coalesce(:number, max(number) + 1, 1), :channel, ''"
        " FROM games WHERE server = :server AND kind = :kind RETURNING id",
        {"server": server, "kind": kind, "number": number, "channel": channel},
    )
    game = await get(tx, id)
    assert game
    return game


async def put(tx: Tx, game: Game) -> None:
    """Store all but `shown`, which the task that posts keeps up to date."""
    tx.at_once(_UPDATE, [*(getattr(game, name) for name in _CHANGING), game.id])


async def touch(tx: Tx, ids: Iterable[int]) -> None:
    """Their cards need drawing again."""
    await tx.many("UPDATE games SET version = version + 1 WHERE id = ?", ((id,) for id in ids))


async def mark_shown(tx: Tx, id: int, shown: Shown) -> None:
    await tx.run(
        "UPDATE games SET message = ?, page_start = ?, shown_event = ?, shown_version = ? WHERE id = ?", (*shown, id)
    )


async def set_aside(tx: Tx, id: int) -> None:
    await tx.run("UPDATE games SET status = 'damaged', deadline = NULL WHERE id = ?", (id,))
