"""Posting a game night, changing it, cancelling it, and a GM's claim to run it."""

import secrets
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.services.actor import Actor
from bot.services.nights import times
from bot.services.nights.goals import read_goal, unheard_of
from bot.services.nights.notices import set_reminders
from bot.services.nights.stored import NightView, StoredNight
from bot.services.raid.daily_clock import change_time_zone
from bot.services.time_zones import read_zone
from bot.storage import game_nights, servers
from bot.storage.database import Database, Tx
from bot.storage.game_nights import MAX_COMING, GameNight
from bot.storage.servers import Server
from rules.errors import Refusal
from rules.travel.hexes import Hex
from rules.travel.state import MAX_TRAVELLERS

USUAL_SEATS = 5
MAX_FOR_A_HOST = 5
"""A GM's count only towards the server's limit."""
UNPLAYED_KEPT_SECONDS = 30 * 24 * 60 * 60


class TypedNight(NamedTuple):
    """A game night as it was typed."""

    when: str
    goal: str
    seats: str
    zone: str
    """Empty for the one that the host goes by already."""


class Planned(NamedTuple):
    view: NightView
    zone: ZoneInfo | None
    """In which the time was read, unless it was a timestamp."""
    is_servers_zone: bool
    secret_goal: Hex | None
    """For a GM: where the goal is, if the town does not know."""


async def sets_servers_zone(db: Database, actor: Actor) -> bool:
    """Whether a zone that the actor gives now becomes the whole server's."""
    async with db.reading() as tx:
        return await _sets_servers_zone(tx, await servers.find(tx, actor.server), actor)


async def post(db: Database, actor: Actor, typed: TypedNight) -> Planned:
    async with db.transaction() as tx:
        server = await servers.enrol(tx, actor.server)
        await _check_room(tx, server, actor)
        starts_at = times.read_time(typed.when, await _take_zone(tx, server, actor, typed.zone), actor.now)
        hex, goal = await read_goal(tx, server, typed.goal)
        code, seats = 1 + secrets.randbits(48), _read_seats(typed.seats)
        night = GameNight(code, starts_at, hex, goal, seats, actor.user, actor.name, actor.channel, server.campaign)
        await game_nights.drop_unplayed(tx, server.campaign, actor.now - UNPLAYED_KEPT_SECONDS)
        stored = StoredNight(tx, server, night)
        await stored.store(actor.now)
        await set_reminders(tx, server.id, night, actor.now)
        return await _planned(stored, actor, typed)


async def as_it_stands(db: Database, actor: Actor, code: int) -> TypedNight:
    """What would be typed to leave it unchanged."""
    async with db.reading() as tx:
        night, zone = (await StoredNight.for_its_host(tx, actor, code)).night, await _zone_of(tx, actor)
    goal = night.goal if night.hex is None else str(Hex.numbered(night.hex))
    return TypedNight(times.as_typed(night.starts_at, zone), goal, str(night.seats), zone.key if zone else "")


async def change(db: Database, actor: Actor, code: int, typed: TypedNight) -> Planned:
    async with db.transaction() as tx:
        stored = await StoredNight.for_its_host(tx, actor, code)
        night, zone = stored.night, await _take_zone(tx, stored.server, actor, typed.zone)
        # One that is late in starting can have its seats changed, though its time is past.
        if typed.when.strip() != times.as_typed(night.starts_at, zone):
            await _move(stored, actor, times.read_time(typed.when, zone, actor.now))
        night.hex, night.goal = await read_goal(tx, stored.server, typed.goal)
        night.seats = _read_seats(typed.seats)
        await stored.store(actor.now)
        return await _planned(stored, actor, typed)


async def cancel(db: Database, actor: Actor, code: int) -> NightView:
    async with db.transaction() as tx:
        stored = await StoredNight.for_its_host(tx, actor, code)
        stored.night.status = stored.night.news = "cancelled"
        await stored.store(actor.now)
        return await stored.view()


async def claim(db: Database, actor: Actor, code: int, *, claims: bool) -> NightView:
    """Take on the running of it, or leave it for another GM to. The caller has checked that this is a GM."""
    async with db.transaction() as tx:
        stored = await StoredNight.of_button(tx, actor, code)
        night = stored.night
        if claims and night.gm not in (None, actor.user):
            raise Refusal(f"{night.gm_name} has claimed it already.")
        night.gm, night.gm_name = (actor.user, actor.name) if claims else (None, "")
        await stored.store(actor.now)
        return await stored.view()


async def _move(stored: StoredNight, actor: Actor, starts_at: int) -> None:
    night = stored.night
    if night.has_lapsed(actor.now):
        await _check_room(stored.tx, stored.server, actor)
    if starts_at != night.starts_at:
        night.starts_at, night.news = starts_at, "moved"
        await set_reminders(stored.tx, actor.server, night, actor.now)


async def _check_room(tx: Tx, server: Server, actor: Actor) -> None:
    coming = await game_nights.coming(tx, server.campaign, actor.now)
    if len(coming) >= MAX_COMING:
        raise Refusal(f"This server has {MAX_COMING} game nights coming, which is the limit.")
    if sum(night.host == actor.user for night in coming) >= MAX_FOR_A_HOST and not actor.is_gm(server):
        raise Refusal(f"You are the host of {MAX_FOR_A_HOST} coming game nights, which is the limit.")


def _read_seats(typed: str) -> int:
    if typed.strip() not in map(str, range(1, MAX_TRAVELLERS + 1)):
        raise Refusal(f"Seats takes a number from 1 to {MAX_TRAVELLERS}.")
    return int(typed)


async def _zone_of(tx: Tx, actor: Actor) -> ZoneInfo | None:
    return await servers.own_time_zone(tx, actor.server, actor.user) or await servers.time_zone(tx, actor.server)


async def _sets_servers_zone(tx: Tx, server: Server, actor: Actor) -> bool:
    return actor.is_gm(server) and await servers.time_zone(tx, server.id) is None


async def _take_zone(tx: Tx, server: Server, actor: Actor, typed: str) -> ZoneInfo | None:
    """Remember a zone that the actor has typed, and return the one that they go by."""
    if typed.strip() and (zone := read_zone(typed.strip(), actor.now)) != await _zone_of(tx, actor):
        if await _sets_servers_zone(tx, server, actor):
            await change_time_zone(tx, actor, zone)
        is_their_own = zone != await servers.time_zone(tx, server.id)
        await servers.set_own_time_zone(tx, server.id, actor.user, zone if is_their_own else None)
    return await _zone_of(tx, actor)


async def _planned(stored: StoredNight, actor: Actor, typed: TypedNight) -> Planned:
    zone = None if times.is_a_timestamp(typed.when) else await _zone_of(stored.tx, actor)
    view, is_servers_zone = await stored.view(), zone == await servers.time_zone(stored.tx, actor.server)
    return Planned(view, zone, is_servers_zone, await unheard_of(stored.tx, stored.server, actor, view.goal))
