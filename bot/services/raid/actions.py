"""What players do to a raid. Each call is one transaction, and returns the raid as it then stands."""

from bot.services.actor import Actor
from bot.services.raid.stored import StoredRaid
from bot.services.raid.view import RaidView
from bot.services.refusals import Outsider, Stale
from bot.services.stored_game import GameSummary, game_transaction
from bot.services.votes import voters_among
from bot.storage import games
from bot.storage.database import Database, Tx
from rules.errors import Refusal
from rules.play import Option
from rules.raid.game import RaidGame

MAX_MEMBERS = 50
VOTE_SECONDS = 60


async def start(db: Database, actor: Actor, seed: str = "", vote_seconds: int = VOTE_SECONDS) -> RaidView:
    async with game_transaction(db) as tx:
        await _check_channel_is_free(tx, actor)
        return await (await StoredRaid.create(tx, actor, seed, vote_seconds)).view()


async def start_again(db: Database, actor: Actor, vote_seconds: int) -> tuple[RaidView, list[str]]:
    """Start a raid with the group of this channel's last. Also names the group, if an outsider starts without it."""
    async with game_transaction(db) as tx:
        await _check_channel_is_free(tx, actor)
        last = await games.latest(tx, actor.channel, StoredRaid.kind)
        members = last.members if last else []
        group = [voter for voter in voters_among(members) if voter.user != actor.user and not voter.away]
        if not any(member.user == actor.user and not member.gone for member in members):
            raid = await StoredRaid.create(tx, actor, "", vote_seconds)
            return await raid.view(), [voter.name for voter in group]
        return await (await StoredRaid.create(tx, actor, "", vote_seconds, group)).view(), []


async def _check_channel_is_free(tx: Tx, actor: Actor) -> None:
    if running := await StoredRaid.find(tx, actor):
        message = "A raid is already under way here. Join it, or use /raid status to bring up its card."
        raise Outsider(message, running.game)


async def join(db: Database, actor: Actor, id: int | None = None) -> RaidView:
    """Joining also brings back a member who has left, or who is away."""
    async with game_transaction(db) as tx:
        raid = await (StoredRaid.of_button(tx, actor, id) if id else StoredRaid.here(tx, actor))
        if any(voter.user == actor.user for voter in raid.vote.active):
            raise Refusal("You are already in this raid. Press a button on its card to have your say.")
        if len(raid.roster) >= MAX_MEMBERS and not raid.seat_of(actor.user):
            raise Refusal(f"A raid holds at most {MAX_MEMBERS} members.")
        if member := next((member for member in raid.members if member.user == actor.user), None):
            member.gone, member.missed = False, 0
        else:
            raid.add_member(actor, actor.name)
        await raid.count_ballots(actor.now)
        return await raid.view()


async def leave(db: Database, actor: Actor) -> RaidView:
    async with game_transaction(db) as tx:
        raid = await StoredRaid.here(tx, actor)
        member = raid.seat_of(actor.user)
        if member is None:
            raise Refusal("You are not in this raid.")
        await raid.unseat(member, actor.now)
        return await raid.view()


async def abandon(db: Database, actor: Actor) -> RaidView:
    """Asking is the first ballot; alone, the card asks for a confirmation."""
    async with game_transaction(db) as tx:
        raid = await StoredRaid.here(tx, actor)
        member = raid.member(actor)
        member.missed = 0
        if not raid.game.abandoning:
            if raid.game.deadline is not None:
                raise Refusal("Another vote is open, and its ballots would be lost. Ask again once it has closed.")
            raid.game.abandoning = True
            await raid.record(raid.unrecorded, actor.now)
        if len(raid.vote.active) > 1:
            await raid.cast(member, Option("abandon"), actor.now)
        return await raid.view()


async def under_way(db: Database, actor: Actor) -> GameSummary:
    async with game_transaction(db, writes=False) as tx:
        return (await StoredRaid.here(tx, actor)).summary()


async def call_off(db: Database, actor: Actor, id: int) -> RaidView:
    """Abandon a raid with no vote, as a moderator."""
    if not actor.manages_messages:
        raise Refusal("That takes the Manage Messages permission. /raid abandon opens a vote among the members.")
    async with game_transaction(db) as tx:
        raid = await StoredRaid.of_button(tx, actor, id)
        await raid.call_off(actor)
        return await raid.view()


async def press(db: Database, actor: Actor, id: int, buttons_version: int, option_id: str) -> RaidView:
    async with game_transaction(db) as tx:
        raid = await StoredRaid.of_press(tx, actor, id, buttons_version)
        member = raid.member(actor)
        if raid.unrecorded:
            # A corrected rule has changed the question since this card was posted.
            await raid.record(raid.unrecorded, actor.now)
        elif option := raid.vote.option(option_id):
            await raid.cast(member, option, actor.now)
        else:
            raise Stale("That is no longer an option. /raid status brings up the live card.", raid.game)
        return await raid.view()


async def latest_here(db: Database, actor: Actor) -> int:
    """The id of this channel's raid, whether it is under way or over."""
    async with db.reading() as tx:
        game = await games.latest(tx, actor.channel, StoredRaid.kind)
    if game is None or game.status == "damaged":
        raise Refusal(StoredRaid.words.none_here)
    return game.id


async def at_card(db: Database, actor: Actor, id: int, buttons_version: int) -> RaidGame:
    async with game_transaction(db, writes=False) as tx:
        return (await StoredRaid.of_button(tx, actor, id, buttons_version)).rules
