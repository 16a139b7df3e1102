"""Who sits at a game: a raid's members, or the travellers of a party and their players."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, fields
from operator import attrgetter
from typing import NamedTuple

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
    travelled: bool = False
    """Was in the party when it moved or camped."""
    character: int | None = None
    left_server: bool = False
    """Nobody waits for them until they act again."""

    def copy(self) -> "Member":
        return Member(*_values(self))


_COLUMNS = [each.name for each in fields(Member)]
_values = attrgetter(*_COLUMNS)
_PUT = (
    f"INSERT INTO members (game, {', '.join(_COLUMNS)}) VALUES (?, {', '.join('?' for _ in _COLUMNS)})"
    f" ON CONFLICT DO UPDATE SET {', '.join(f'{name} = excluded.{name}' for name in _COLUMNS)}"
)

OF_THIS_GAME = f"(SELECT json_group_array(json_array({', '.join(_COLUMNS)})) FROM members WHERE game = games.id)"
"""A column for a query of `games`, which spares a second trip. `from_json` reads it."""


def from_json(text: str) -> list[Member]:
    return sorted((Member(*row) for row in json.loads(text)), key=lambda member: member.seat)


async def of(tx: Tx, game: int) -> list[Member]:
    return from_json(await tx.value(f"SELECT {OF_THIS_GAME} FROM games WHERE id = ?", (game,)))


async def put(tx: Tx, game: int, members: Iterable[Member]) -> None:
    await tx.write_behind(_PUT, ((game, *_values(member)) for member in members))


class JoinRequest(NamedTuple):
    """Someone who has asked to join a party, and the character whom they would bring."""

    game: int
    user: int
    player: str
    name: str
    character: int | None
    """None if `name` says who it is: one whose name was typed, or a new one."""


async def put_request(tx: Tx, request: JoinRequest) -> None:
    await tx.run(f"REPLACE INTO join_requests ({', '.join(JoinRequest._fields)}) VALUES (?, ?, ?, ?, ?)", request)


async def request_of(tx: Tx, game: int, user: int) -> JoinRequest | None:
    sql = f"SELECT {', '.join(JoinRequest._fields)} FROM join_requests WHERE game = ? AND user = ?"
    return next((JoinRequest(*row) for row in await tx.run(sql, (game, user))), None)


async def drop_request(tx: Tx, game: int, user: int) -> None:
    await tx.run("DELETE FROM join_requests WHERE game = ? AND user = ?", (game, user))
