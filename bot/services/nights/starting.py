"""Starting a game night: its seats become a party, with the goal as its route."""

from dataclasses import replace
from typing import NamedTuple

from bot.services.actor import Actor
from bot.services.nights.goals import goal_of, unheard_of
from bot.services.nights.line_up import LineUp, as_player, line_up
from bot.services.nights.stored import NightView, StoredNight
from bot.services.stored_game import game_transaction
from bot.services.travel import turns
from bot.services.travel.decisions import PlayingParty
from bot.services.travel.joining import NEW_CHARACTER, join_as
from bot.services.travel.view import PartyView
from bot.storage import game_nights
from bot.storage.database import Database, Tx
from bot.storage.game_nights import SignUp
from rules.errors import Refusal
from rules.travel.hexes import Hex
from rules.travel.orders.bookkeeping import Restock, can_restock
from rules.travel.orders.travel import FollowRoute
from rules.travel.state import Route


class Readiness(NamedTuple):
    view: NightView
    line_up: LineUp
    party_here: int | None
    """The number of the party that is in this channel now."""
    may_start_here: bool
    """There is none, or it is in a town and may be disbanded to make way."""
    secret_goal: Hex | None
    """For a GM: where the goal is, if the town does not know."""


class Started(NamedTuple):
    view: NightView
    party: PartyView
    made_way: int | None
    """The game that was disbanded."""
    left_behind: list[tuple[SignUp, str]]
    """Each with the cause."""
    no_way: str
    """Why the party could not set out, if it was to."""


async def readiness(db: Database, actor: Actor, code: int) -> Readiness:
    async with game_transaction(db, writes=False) as tx:
        stored, party = await _startable(tx, actor, code), await PlayingParty.find(tx, actor)
        may_start_here = party is None or _makes_way(party, stored, actor)
        party_here = party.game.number if party else None
        view = await stored.view()
        secret_goal = await unheard_of(tx, stored.server, actor, view.goal)
        return Readiness(view, await line_up(stored, actor), party_here, may_start_here, secret_goal)


async def start(db: Database, actor: Actor, code: int, *, sets_out: bool, thread: int | None = None) -> Started:
    """In the actor's channel, or in a new thread of it. Unless it `sets_out`, the party waits in town on its route."""
    actor = replace(actor, channel=thread, parent_channel=actor.channel) if thread else actor
    async with game_transaction(db) as tx:
        stored, former = await _startable(tx, actor, code), await PlayingParty.find(tx, actor)
        if former and not _makes_way(former, stored, actor):
            raise Refusal(f"Party {former.game.number} is playing in this channel. Start in a thread.")
        going, left_behind = await line_up(stored, actor)
        if former:
            await turns.disband(former)
        night, party = stored.night, await PlayingParty.found(tx, actor)
        if former:
            party.game.screened |= former.game.screened
        for sign_up, character in going:
            await join_as(party, as_player(actor, sign_up), character.id if character else NEW_CHARACTER)
        goal = (await goal_of(tx, stored.server, night)).hex
        night.hex = goal.number if goal else None
        no_way = await _take_route(party, goal, actor, sets_out) if goal else ""
        await party.store()
        night.sign_ups = [each.sign_up for each in going]
        for each in night.sign_ups:
            each.character = next(member.character for member in party.roster if member.user == each.user)
        night.status = night.news = "started"
        night.party, night.starts_at = party.game.number, int(actor.now)
        await stored.store(actor.now)
        # Their cards may name a character who has only now been made.
        await game_nights.post_at(tx, actor.server, await game_nights.coming(tx, night.campaign, actor.now), actor.now)
        return Started(await stored.view(), await party.view(), former.game.id if former else None, left_behind, no_way)


async def _startable(tx: Tx, actor: Actor, code: int) -> StoredNight:
    """Once its time has come, anyone with a seat may start it, so that a host who is late holds nobody up."""
    stored = await StoredNight.of_button(tx, actor, code)
    is_due = actor.now >= stored.night.starts_at and stored.has_a_seat(actor.user)
    if not (stored.is_run_by(actor) or is_due):
        raise Refusal(
            f"Start is for the host{stored.host_named}, or a GM. Once it is time, anyone with a seat can press it."
        )
    if not stored.night.sign_ups:
        raise Refusal("Nobody has signed up yet.")
    return stored


def _makes_way(party: PlayingParty, stored: StoredNight, actor: Actor) -> bool:
    """A party in town does: for a GM, for one of its own, or if none of its players would be left out."""
    if not party.in_town or party.save.turn:
        return False
    all_come_along = all(stored.has_a_seat(member.user) for member in party.roster if member.user)
    return actor.is_gm(party.server) or party.seat_of(actor.user) is not None or all_come_along


async def _take_route(party: PlayingParty, goal: Hex, actor: Actor, sets_out: bool) -> str:
    if goal == party.save.party.hex:
        return ""
    party.save.party.route = Route(goal)
    if not sets_out:
        return ""
    try:
        await turns.rehearse(party, FollowRoute())
    except Refusal as cause:
        return str(cause)
    if can_restock(party.save.party, party.server.settings):
        await turns.give(party, Restock(), actor.now)
    await turns.give(party, FollowRoute(), actor.now)
    return ""
