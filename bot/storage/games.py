"""The row that each game has, whatever its kind."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, fields
from enum import StrEnum
from operator import attrgetter
from typing import Literal, NamedTuple

from bot.storage import members
from bot.storage.database import Database, Row, Tx
from bot.storage.members import Member

Kind = Literal["raid", "party", "daily"]
Status = Literal["live", "over", "damaged"]
NO_CAMPAIGN = 0
LONGEST_VOTE_SECONDS = 7 * 24 * 60 * 60
PARTIES = "games.server = :server AND games.campaign = :campaign AND games.kind = 'party'"
"""Whether a row of `games` is one of a campaign's parties."""


class GameTimer(StrEnum):
    """The timers that a game sets for itself."""

    VOTE = "vote"
    """The open vote closes."""
    LAST_CALL = "last call"
    ROLL_CALL = "roll call"
    """Those whom the vote still waits for may have left the server."""
    WALK_ON = "walk on"
    """A route goes on to its next stretch."""
    OVERDUE_CHOICE = "overdue choice"
    """Anyone may now make a traveller's own choice."""


class Shown(NamedTuple):
    """How much of a game its channel has seen."""

    message: int | None
    """The live card."""
    page_start: int
    """The first event on it."""
    event: int
    card_version: int


class Listing(NamedTuple):
    """As much of a party as a menu shows."""

    number: int
    status: Status
    travellers: str


@dataclass(slots=True)
class Game:
    shown: Shown
    members: list[Member]
    timers: dict[GameTimer, float]

    id: int
    server: int
    campaign: int
    kind: Kind
    number: int
    """Counts this kind of game in its server or campaign."""
    channel: int | None
    status: Status
    buttons_version: int
    """Rises when the card's buttons stop being valid."""
    card_version: int
    """Rises whenever the card would look different."""
    last_event: int
    save: str

    vote_seconds: int

    reminded: str
    """Names the choice that the players were last called to."""
    abandoning: bool
    """The members are voting on whether to end it."""
    chosen_seed: bool
    company: str
    """A raid's `Company`."""

    turn: int
    """Names a party's latest turn. It rises through undo too."""
    asked_at: float
    draft: str
    """A digest of the open draft as it last stood."""
    news: int
    """The town's news when the party last left."""
    screened: bool
    """The party is behind the screen, wherever it goes."""
    parent_channel: int | None
    """If its channel is a thread."""

    @property
    def deadline(self) -> float | None:
        """None while no vote is open."""
        return self.timers.get(GameTimer.VOTE)

    @property
    def card_is_stale(self) -> bool:
        return self.shown.card_version < self.card_version

    def redraw_card(self) -> None:
        self.card_version += 1

    def retire_buttons(self) -> None:
        self.buttons_version += 1
        self.redraw_card()


_RENAMED = {"buttons_version": "revision", "card_version": "version"}
_COLUMNS = {
    each.name: _RENAMED.get(each.name, each.name)
    for each in fields(Game)
    if each.name not in ("shown", "members", "timers")
}
_CHANGING = [name for name in _COLUMNS if name not in ("id", "server", "campaign", "kind", "number")]
_changing_values = attrgetter(*_CHANGING)
_ITS_TIMER = f"name IN ({', '.join(repr(name.value) for name in GameTimer)})"
_TIMERS = (
    f"(SELECT json_group_object(name, printf('%!.17g', due)) FROM timers WHERE subject = games.id AND {_ITS_TIMER})"
)
_SHOWN = "message, page_start, shown_event, shown_version"
_WHOLE_GAME = f"{_SHOWN}, {members.OF_THIS_GAME}, {_TIMERS}, {', '.join(_COLUMNS.values())}"
_UPDATE = f"UPDATE games SET {', '.join(f'{_COLUMNS[name]} = ?' for name in _CHANGING)} WHERE id = ?"
_MARK_SHOWN = "UPDATE games SET message = ?, page_start = ?, shown_event = ?, shown_version = ? WHERE id = ?"

SELECT = f"SELECT {_WHOLE_GAME} FROM games"
"""Gives the rows that `from_row` reads."""


def from_row(row: Row) -> Game:
    message, page_start, shown_event, shown_version, seats, timers, *columns = row
    due = {GameTimer(name): float(time) for name, time in json.loads(timers).items()}
    return Game(Shown(message, page_start, shown_event, shown_version), members.from_json(seats), due, *columns)


async def _all(tx: Tx, where: str, *arguments: object) -> list[Game]:
    return [from_row(row) for row in await tx.run(f"{SELECT} WHERE {where}", arguments)]


async def _first(tx: Tx, where: str, *arguments: object) -> Game | None:
    return next(iter(await _all(tx, f"{where} LIMIT 1", *arguments)), None)


async def get(tx: Tx, id: int) -> Game | None:
    """None too for a game of a campaign that an import has replaced."""
    return await _first(tx, f"id = ? AND campaign IN ({NO_CAMPAIGN}, {_campaign_of('games.server')})", id)


async def live(tx: Tx, channel: int, kind: Kind) -> Game | None:
    return await _first(tx, "channel = ? AND kind = ? AND status = 'live'", channel, kind)


async def latest(tx: Tx, channel: int, kind: Kind) -> Game | None:
    return await _first(tx, "channel = ? AND kind = ? ORDER BY id DESC", channel, kind)


async def numbered(tx: Tx, server: int, kind: Kind, number: int) -> Game | None:
    where = f"server = ? AND campaign IN ({NO_CAMPAIGN}, {_campaign_of('?')}) AND kind = ? AND number = ?"
    return await _first(tx, where, server, server, kind, number)


async def with_live_card(tx: Tx, channel: int, message: int) -> int | None:
    sql = "SELECT id FROM games WHERE channel = ? AND status = 'live' AND message = ?"
    id: int | None = await tx.value(sql, (channel, message))
    return id


async def in_play(tx: Tx, server: int, kind: Kind) -> list[Game]:
    """The live games that have a channel."""
    return await _all(tx, "server = ? AND kind = ? AND status = 'live' AND channel IS NOT NULL", server, kind)


async def any_in_play(tx: Tx, kind: Kind) -> bool:
    """On any server."""
    return bool(await tx.value("SELECT 1 FROM games WHERE kind = ? AND status = 'live' LIMIT 1", (kind,)))


async def latest_parties(tx: Tx, server: int, count: int) -> list[Game]:
    """The campaign's parties, live ones first and then the newest."""
    where = f"server = ? AND campaign = {_campaign_of('?')} AND kind = 'party' AND status != 'damaged'"
    return await _all(tx, f"{where} ORDER BY status != 'live', number DESC LIMIT ?", server, server, count)


async def newest_parties(tx: Tx, server: int, campaign: int, count: int) -> list[Listing]:
    rows = await tx.run(
        "SELECT number, status, (SELECT coalesce(group_concat(name, ', '), '') FROM"
        " (SELECT DISTINCT name FROM members WHERE game = games.id))"
        " FROM games WHERE server = ? AND campaign = ? AND kind = 'party' ORDER BY number DESC LIMIT ?",
        (server, campaign, count),
    )
    return [Listing(*row) for row in rows]


async def party_ids(tx: Tx, server: int, campaign: int) -> list[int]:
    """Of all the campaign's parties, the disbanded too."""
    sql = "SELECT id FROM games WHERE server = ? AND campaign = ? AND kind = 'party' AND status != 'damaged'"
    return [id for (id,) in await tx.run(sql, (server, campaign))]


async def create(tx: Tx, server: int, channel: int | None, kind: Kind, campaign: int = NO_CAMPAIGN) -> tuple[Game, int]:
    """Also returns how many games of this kind the server now has in play."""
    ((in_play, *row),) = await tx.run(
        "INSERT INTO games (server, campaign, kind, number, channel, save)"
        " SELECT :server, :campaign, :kind, coalesce(max(number), 0) + 1, :channel, ''"
        " FROM games WHERE server = :server AND campaign = :campaign AND kind = :kind"
        " RETURNING (SELECT count(*) + 1 FROM games AS other WHERE other.server = :server AND other.kind = :kind"
        f" AND other.status = 'live' AND other.channel IS NOT NULL AND other.channel != :channel), {_WHOLE_GAME}",
        {"server": server, "campaign": campaign, "kind": kind, "channel": channel},
    )
    return from_row(row), in_play


async def put(tx: Tx, game: Game) -> None:
    """Store all but `members`, `timers`, and `shown`, which the task that posts keeps up to date."""
    await tx.write_behind(_UPDATE, [(*_changing_values(game), game.id)])


async def redraw_cards(tx: Tx, ids: Iterable[int]) -> None:
    await tx.many("UPDATE games SET version = version + 1 WHERE id = ?", ((id,) for id in ids))


async def mark_shown(db: Database, id: int, shown: Shown) -> None:
    """If a power cut loses the mark, the card is only shown again."""
    await db.unsynced_write(_MARK_SHOWN, (*shown, id))


async def start_page(tx: Tx, game: Game, event: int) -> None:
    """For a game whose one card is private, and is never marked as shown."""
    game.shown = game.shown._replace(page_start=event)
    await tx.run("UPDATE games SET page_start = ? WHERE id = ?", (event, game.id))


async def forget_live_card(tx: Tx, id: int) -> None:
    await tx.run("UPDATE games SET message = NULL WHERE id = ?", (id,))


async def set_aside(tx: Tx, id: int) -> None:
    await tx.run("UPDATE games SET status = 'damaged' WHERE id = ?", (id,))
    await tx.run(f"DELETE FROM timers WHERE subject = ? AND {_ITS_TIMER}", (id,))


async def leave_channels(tx: Tx, server: int, campaign: int) -> None:
    """The campaign's parties go out of play, and any vote of theirs lapses."""
    theirs, arguments = "SELECT id FROM games WHERE server = ? AND campaign = ?", (server, campaign)
    await tx.run(f"DELETE FROM timers WHERE {_ITS_TIMER} AND subject IN ({theirs})", arguments)
    await tx.run(f"UPDATE members SET ballot = NULL WHERE ballot IS NOT NULL AND game IN ({theirs})", arguments)
    await tx.run(
        "UPDATE games SET channel = NULL, message = NULL, abandoning = 0, revision = revision + 1"
        f" WHERE channel IS NOT NULL AND id IN ({theirs})",
        arguments,
    )


async def mark_reminded(db: Database, id: int, choice: str) -> None:
    await db.unsynced_write("UPDATE games SET reminded = ? WHERE id = ?", (choice, id))


async def retell_from(tx: Tx, game: Game, event: int) -> None:
    """Have the next card tell the events from this one on, as news."""
    game.shown = game.shown._replace(event=event - 1, page_start=min(event, game.shown.page_start))
    await tx.run(_MARK_SHOWN, (*game.shown, game.id))


def _campaign_of(server: str) -> str:
    return f"(SELECT servers.campaign FROM servers WHERE servers.id = {server})"


async def names_by_seat(tx: Tx, server: int, campaign: int, party: int) -> dict[int, str]:
    """The travellers of the party with that number, past and present."""
    rows = await tx.run(
        "SELECT seat, name FROM members WHERE game ="
        " (SELECT id FROM games WHERE server = ? AND campaign = ? AND kind = 'party' AND number = ?)",
        (server, campaign, party),
    )
    return {row[0]: row[1] for row in rows}
