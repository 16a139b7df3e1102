"""A campaign's game nights, and who has signed up for each."""

import json
from collections.abc import Collection
from dataclasses import astuple, dataclass, field, fields
from typing import Literal, NamedTuple

from bot.storage import timers
from bot.storage.database import Tx
from bot.storage.timers import Timer

NightStatus = Literal["open", "started", "cancelled"]
NightNews = Literal["", "moved", "started", "cancelled"]

POST_NIGHT = "game night's posts"
"""The timer that brings its card and its players up to date, in case the press that changed it could not."""
LAPSES_AFTER_SECONDS = 12 * 60 * 60
MAX_COMING = 25
MAX_SIGN_UPS = 25
"""For one night. The host's menus hold no more."""


@dataclass
class SignUp:
    user: int
    player: str
    character: int | None
    """The player's first choice, or 0 for a new one. With None, whoever of theirs is free at the start."""
    told_seated: bool


class Posted(NamedTuple):
    """Something on Discord, with a checksum of what it shows."""

    id: int | None = None
    shows: int = 0


@dataclass
class GameNight:
    code: int
    """What its buttons know it by."""
    starts_at: int
    hex: int | None
    goal: str
    """The host's own words, if they named no hex that the town knew."""
    seats: int
    host: int | None
    host_name: str
    channel: int | None
    """None after an import from another server, until someone presses one of its buttons."""
    campaign: int
    gm: int | None = None
    gm_name: str = ""
    status: NightStatus = "open"
    party: int | None = None
    news: NightNews = ""
    """What those who signed up have yet to be told."""
    id: int = 0
    card: Posted = field(default_factory=Posted)
    event: Posted = field(default_factory=Posted)
    sign_ups: list[SignUp] = field(default_factory=list)

    @property
    def seated(self) -> list[SignUp]:
        return self.sign_ups[: self.seats]

    @property
    def waiting(self) -> list[SignUp]:
        return self.sign_ups[self.seats :]

    def sign_up_of(self, user: int) -> SignUp | None:
        return next((each for each in self.sign_ups if each.user == user), None)

    def has_lapsed(self, now: float) -> bool:
        return now >= self.starts_at + LAPSES_AFTER_SECONDS


_COLUMNS = [each.name for each in fields(GameNight) if each.name not in ("id", "card", "event", "sign_ups")]
_COMING = "campaign = ? AND status = 'open' AND starts_at > ?"


async def get(tx: Tx, campaign: int, code: int) -> GameNight | None:
    return next(iter(await _all(tx, "campaign = ? AND code = ?", campaign, code)), None)


async def by_id(tx: Tx, id: int) -> GameNight | None:
    return next(iter(await _all(tx, "id = ?", id)), None)


async def coming(tx: Tx, campaign: int, now: float) -> list[GameNight]:
    """Soonest first, with any that are late in starting."""
    return await _all(tx, f"{_COMING} ORDER BY starts_at, id LIMIT {MAX_COMING}", campaign, now - LAPSES_AFTER_SECONDS)


async def goal_with_no_hex(tx: Tx, campaign: int, party: int) -> str:
    """That of the night which started the party, if any did."""
    sql = "SELECT goal FROM game_nights WHERE campaign = ? AND status = 'started' AND party = ? AND hex IS NULL"
    return str(await tx.value(sql, (campaign, party)) or "")


async def server_of(tx: Tx, night: GameNight) -> int:
    return int(await tx.value("SELECT server FROM campaigns WHERE id = ?", (night.campaign,)))


async def put(tx: Tx, night: GameNight) -> None:
    """Store all but `card` and `event`, which the task that posts keeps up to date."""
    night.id = await tx.value(
        f"INSERT INTO game_nights ({', '.join(_COLUMNS)}) VALUES ({', '.join('?' for _ in _COLUMNS)})"
        f" ON CONFLICT (campaign, code) DO UPDATE SET {', '.join(f'{name} = excluded.{name}' for name in _COLUMNS)}"
        " RETURNING id",
        [getattr(night, name) for name in _COLUMNS],
    )
    await tx.run("DELETE FROM sign_ups WHERE campaign = ? AND night = ?", (night.campaign, night.code))
    await tx.many(
        "INSERT INTO sign_ups (campaign, night, place, user, player, character, told_seated)"
        " VALUES (?, ?, ?, ?, ?, ?, ?)",
        ((night.campaign, night.code, place, *astuple(each)) for place, each in enumerate(night.sign_ups)),
    )


async def post_at(tx: Tx, server: int, nights: Collection[GameNight], due: float) -> None:
    await timers.put(tx, server, [Timer(POST_NIGHT, night.id, due) for night in nights])


async def mark_posted(tx: Tx, id: int, what: Literal["message", "event"], posted: Posted) -> None:
    await tx.run(f"UPDATE game_nights SET {what} = ?, {what}_shows = ? WHERE id = ?", (*posted, id))


async def mark_news_told(tx: Tx, night: GameNight) -> None:
    """Unless there has been more since `night` was read."""
    sql = "UPDATE game_nights SET news = '' WHERE id = ? AND news = ? AND starts_at = ?"
    await tx.run(sql, (night.id, night.news, night.starts_at))


async def mark_seats_told(tx: Tx, night: GameNight, users: Collection[int], *, seated: bool) -> None:
    sql = "UPDATE sign_ups SET told_seated = ? WHERE campaign = ? AND night = ? AND user = ?"
    await tx.many(sql, ((seated, night.campaign, night.code, user) for user in users))


async def last_played(tx: Tx, campaign: int, user: int) -> int | None:
    """When the user's latest game night was. One that has started keeps only those who went."""
    time: int | None = await tx.value(
        "SELECT max(starts_at) FROM sign_ups CROSS JOIN game_nights ON game_nights.campaign = sign_ups.campaign"
        " AND code = night WHERE sign_ups.campaign = ? AND user = ? AND status = 'started'",
        (campaign, user),
    )
    return time


async def drop_unplayed(tx: Tx, campaign: int, before: float) -> None:
    sql = "DELETE FROM game_nights WHERE campaign = ? AND status IN ('open', 'cancelled') AND starts_at < ?"
    await tx.run(sql, (campaign, before))


async def forget_hexes(tx: Tx, campaign: int) -> None:
    await tx.run("UPDATE game_nights SET hex = NULL WHERE campaign = ?", (campaign,))


async def keep_to_channels(tx: Tx, campaign: int, channels: Collection[int]) -> None:
    sql = "UPDATE game_nights SET channel = NULL WHERE campaign = ? AND channel NOT IN (SELECT value FROM json_each(?))"
    await tx.run(sql, (campaign, json.dumps(list(channels))))


async def hand_over_posts(tx: Tx, old: int, new: int) -> None:
    """Give each card and scheduled event to the same night in another copy of the campaign, if that has it."""
    arguments = {"old": old, "new": new}
    await tx.run(
        "UPDATE game_nights AS ours SET channel = theirs.channel, message = theirs.message,"
        " message_shows = theirs.message_shows, event = theirs.event, event_shows = theirs.event_shows,"
        " news = CASE WHEN ours.status != 'open' THEN ''"
        " WHEN theirs.status != 'open' OR theirs.starts_at != ours.starts_at THEN 'moved' ELSE theirs.news END"
        " FROM game_nights AS theirs WHERE ours.campaign = :new AND theirs.campaign = :old AND theirs.code = ours.code",
        arguments,
    )
    await tx.run(
        "UPDATE game_nights SET message = NULL, event = NULL"
        " WHERE campaign = :old AND code IN (SELECT code FROM game_nights WHERE campaign = :new)",
        arguments,
    )


async def _all(tx: Tx, where: str, *arguments: object) -> list[GameNight]:
    sql = f"SELECT id, message, message_shows, event, event_shows, {', '.join(_COLUMNS)} FROM game_nights WHERE {where}"
    nights = []
    for id, message, message_shows, event, event_shows, *columns in await tx.run(sql, arguments):
        night = GameNight(*columns)
        night.id, night.card, night.event = id, Posted(message, message_shows), Posted(event, event_shows)
        rows = await tx.run(
            "SELECT user, player, character, told_seated FROM sign_ups WHERE campaign = ? AND night = ? ORDER BY place",
            (night.campaign, night.code),
        )
        night.sign_ups = [SignUp(user, player, character, bool(told)) for user, player, character, told in rows]
        nights.append(night)
    return nights
