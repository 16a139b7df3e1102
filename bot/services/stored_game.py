"""What every kind of game has in common: being found, voted on, stored and viewed."""

import logging
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Collection, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Self

from bot.services.actor import Actor
from bot.services.refusals import Damaged, Stale
from bot.services.votes import Awaited, Vote, last_reminder_at, voters_among
from bot.storage import characters, games, members, timers
from bot.storage.database import Database, Tx
from bot.storage.games import NO_CAMPAIGN, Game, GameTimer, Kind, Shown, Status
from bot.storage.members import Member
from bot.storage.timers import Timer
from bot.storage.visibility import Told
from rules.errors import Refusal, Unreadable
from rules.play import Chose, Option

log = logging.getLogger(__name__)

MAX_IN_PLAY = 200
"""Of each kind, in one server."""
ROLL_CALL_SECONDS = 10
"""After waiting this long for someone, the bot asks Discord whether they are still in the server."""


@asynccontextmanager
async def game_transaction(db: Database, *, writes: bool = True) -> AsyncIterator[Tx]:
    """A transaction in which a save that turns out to be unreadable is set aside, freeing its channel."""
    try:
        async with db.transaction() if writes else db.reading() as tx:
            yield tx
    except Damaged as damaged:
        log.error("game %d: the save cannot be read, and is set aside: %r", damaged.game.id, damaged.__cause__)
        async with db.transaction() as tx:
            await games.set_aside(tx, damaged.game.id)
            await characters.release_all(tx, damaged.game.campaign, damaged.game.number)
        raise


class GameWords(NamedTuple):
    """What refusals say of one kind of game."""

    start_command: str
    status_command: str
    end_command: str
    none_here: str
    over: str


class GameSummary(NamedTuple):
    """What every kind of game has, as a copy that outlives its transaction. `Game` says what each field means."""

    id: int
    kind: Kind
    number: int
    channel: int | None
    status: Status
    buttons_version: int
    card_version: int
    last_event: int
    shown: Shown
    vote_seconds: int
    timers: Mapping[GameTimer, float]
    members: tuple[Member, ...]
    server: int
    read_at: int
    """`Database.writes` when this was read."""
    also_changed: tuple[int, ...] = ()
    """Other games whose cards the same press has changed."""

    @property
    def roster(self) -> list[Member]:
        return [member for member in self.members if not member.gone]


@dataclass(frozen=True)
class GameView:
    """A game as its players may see it. Each kind adds what its own card needs."""

    game: GameSummary
    told: tuple[Told, ...]
    """The events from the first on the live card."""
    vote: Vote


class StoredGame(ABC):
    """One game, opened inside a transaction. It must not outlive that; `summary` gives what may."""

    kind: ClassVar[Kind]
    words: ClassVar[GameWords]

    def __init__(self, tx: Tx, game: Game) -> None:
        self.tx, self.game = tx, game
        self.also_changed: set[int] = set()
        """Other games whose cards this transaction has changed."""
        self._stored_members, self._stored_timers = [member.copy() for member in game.members], dict(game.timers)

    @classmethod
    @abstractmethod
    async def _open(cls, tx: Tx, game: Game) -> Self:
        """Read the game's save. Raises `Unreadable`."""

    @abstractmethod
    def _serialise(self) -> str:
        """The game's save as it now stands."""

    @abstractmethod
    def admit(self, actor: Actor) -> None:
        """Refuse an actor who has no say in this game."""

    @classmethod
    async def load(cls, tx: Tx, game: Game) -> Self:
        try:
            return await cls._open(tx, game)
        except Unreadable as error:
            raise cls._damaged(game) from error

    @classmethod
    async def readable_until(cls, tx: Tx, actor: Actor, game: Game) -> int:
        """The last event of this game's record that the actor may read. By default, all in its server read it all."""
        return game.last_event

    @classmethod
    async def find(cls, tx: Tx, actor: Actor) -> Self | None:
        """The live game of this kind in the actor's channel."""
        game = await games.live(tx, actor.channel, cls.kind)
        return await cls.load(tx, game) if game else None

    @classmethod
    async def here(cls, tx: Tx, actor: Actor) -> Self:
        """As `find`, but refusing if there is none."""
        if found := await cls.find(tx, actor):
            return found
        raise Refusal(cls.words.none_here)

    @classmethod
    async def of_button(cls, tx: Tx, actor: Actor, id: int, buttons_version: int | None = None) -> Self:
        """The live game that a button belongs to. With no version, the button is good for as long as the game is."""
        game = await games.get(tx, id)
        way_back = f"{cls.words.status_command} brings up the live card."
        if game is None or game.server != actor.server or game.kind != cls.kind:
            raise Refusal(f"That button belongs to a {cls.kind} that is no longer here. {way_back}")
        if game.status == "damaged":
            raise cls._damaged(game)
        if game.status == "over":
            raise Stale(cls.words.over, game)
        if game.channel != actor.channel:
            raise Refusal(f"That {cls.kind} has moved to another channel.")
        if buttons_version not in (None, game.buttons_version):
            raise Stale(f"Play has moved on since that card, so nothing changed. {way_back}", game)
        return await cls.load(tx, game)

    @classmethod
    async def _create_row(cls, tx: Tx, actor: Actor, campaign: int = NO_CAMPAIGN) -> Game:
        game, in_play = await games.create(tx, actor.server, actor.channel, cls.kind, campaign)
        cls.check_room(in_play)
        return game

    @classmethod
    def check_room(cls, in_play: int) -> None:
        if in_play > MAX_IN_PLAY:
            raise Refusal(
                f"This server already has a {cls.kind} in each of {MAX_IN_PLAY} channels, which is the limit."
                f" End one first, with {cls.words.end_command}."
            )

    @classmethod
    def _damaged(cls, game: Game) -> Damaged:
        return Damaged(
            f"This {cls.kind}'s save cannot be read. It has been kept for the bot's host to look at (game {game.id}),"
            f" and {cls.words.start_command} will begin a new one here.",
            game,
        )

    @property
    def members(self) -> list[Member]:
        """All who have ever had a seat."""
        return self.game.members

    @property
    def roster(self) -> list[Member]:
        return [member for member in self.members if not member.gone]

    def seat_of(self, user: int) -> Member | None:
        """The user's first seat, which holds their ballot."""
        return next((member for member in self.roster if member.user == user), None)

    def add_member(self, actor: Actor, name: str) -> Member:
        self.members.append(Member(len(self.members) + 1, actor.user, actor.name, name))
        return self.members[-1]

    def clear_ballots(self) -> None:
        """The choice has gone, and with it all that the game was waiting for."""
        self.game.timers.clear()
        for member in self.members:
            member.ballot = None

    async def store(self) -> None:
        game = self.game
        game.save = self._serialise()
        await games.put(self.tx, game)
        stored = {member.seat: member for member in self._stored_members}
        await members.put(self.tx, game.id, (each for each in self.members if each != stored.get(each.seat)))
        await timers.cancel(self.tx, game.id, self._stored_timers.keys() - game.timers.keys())
        newly_set = game.timers.items() - self._stored_timers.items()
        await timers.put(self.tx, game.server, (Timer(name, game.id, due) for name, due in newly_set))
        self._stored_members, self._stored_timers = [member.copy() for member in self.members], dict(game.timers)

    def summary(self) -> GameSummary:
        return summary_of(self.tx, self.game)._replace(also_changed=tuple(sorted(self.also_changed)))


class VotedGame(StoredGame):
    """A game that its members move on by their presses and ballots."""

    @property
    @abstractmethod
    def options(self) -> tuple[Option, ...]:
        """What the members may vote on now."""

    @abstractmethod
    async def carry_out(self, chose: Chose, now: float) -> None:
        """Play the option that was chosen, and store the game."""

    @abstractmethod
    async def view(self) -> GameView: ...
    @property
    def vote(self) -> Vote:
        return Vote(self.options, voters_among(self.electorate), self.game.deadline)

    @property
    def electorate(self) -> list[Member]:
        """The members who have a say in the present vote."""
        return self.roster

    @property
    def vote_seconds(self) -> int:
        """How long the present vote stays open after its first ballot."""
        return self.game.vote_seconds

    async def cast(self, member: Member, option: Option, now: float) -> None:
        """Take a routine option at once, unless a vote is open. Any other is a ballot."""
        member.missed, member.left_server = 0, False
        if option.routine and self.game.deadline is None:
            await self._close_vote(Chose(option.id, {member.seat: option.id}), now)
            return
        member.ballot = option.id
        if self.game.deadline is None:
            self.game.timers = {GameTimer.VOTE: now + self.vote_seconds}
            if self.vote_seconds > ROLL_CALL_SECONDS:
                self.game.timers[GameTimer.ROLL_CALL] = now + ROLL_CALL_SECONDS
            if last_call := last_reminder_at(now + self.vote_seconds, self.game.vote_seconds):
                self.game.timers[GameTimer.LAST_CALL] = last_call
        await self.count_ballots(now)

    async def count_ballots(self, now: float, *, timed_out: bool = False) -> None:
        """Close the vote if it is decided, and store the game either way."""
        vote = self.vote
        if timed_out:
            absent = {voter.seat for voter in vote.voters if voter.ballot is None}
            for member in self.roster:
                if member.seat in absent:
                    member.missed += 1
        if chose := vote.result(timed_out=timed_out):
            await self._close_vote(chose, now)
            return
        if timed_out or not any(voter.ballot for voter in vote.voters):
            self.clear_ballots()
        self.game.redraw_card()
        await self.store()

    async def _close_vote(self, chose: Chose, now: float) -> None:
        self.clear_ballots()
        self.game.reminded = ""
        await self.carry_out(chose, now)

    @property
    def choice_name(self) -> str:
        """Differs from one choice to the next, so that the players are called to each only once."""
        return str(self.game.buttons_version)

    async def awaited(self) -> Awaited:
        """Nobody, where anyone may move the game on unasked."""
        vote = self.vote
        needs_ballots = vote.deadline is not None or (vote.options and not vote.options[0].routine)
        return Awaited("vote", tuple(voter.user for voter in vote.awaited) if needs_ballots else ())

    async def stop_waiting_for(self, users: Collection[int], now: float) -> None:
        """They have left the server. Their seats stay, in case they come back."""
        for member in self.roster:
            if member.user in users:
                member.left_server, member.ballot = True, None
        if self.game.deadline is not None:
            await self.count_ballots(now)
        else:
            self.game.redraw_card()
            await self.store()

    async def forget(self, actor: Actor) -> None:
        """Do to the game what has to be done before the actor's id and name are erased from it."""
        self.game.redraw_card()
        await self.store()


def summary_of(tx: Tx, game: Game) -> GameSummary:
    return GameSummary(
        id=game.id,
        kind=game.kind,
        number=game.number,
        channel=game.channel,
        status=game.status,
        buttons_version=game.buttons_version,
        card_version=game.card_version,
        last_event=game.last_event,
        shown=game.shown,
        vote_seconds=game.vote_seconds,
        timers=dict(game.timers),
        server=game.server,
        members=tuple(member.copy() for member in game.members),
        read_at=tx.writes,
    )
