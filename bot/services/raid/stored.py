"""One stored raid: its answers, its log and its ending."""

import logging
import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar, Self

from bot.services.actor import Actor
from bot.services.raid.days import calendar_of
from bot.services.raid.view import RaidView
from bot.services.refusals import Outsider
from bot.services.stored_game import GameWords, VotedGame
from bot.services.votes import AWAY_AFTER, Voter
from bot.storage import events, scores, servers, visibility
from bot.storage.database import Tx
from bot.storage.events import NewEvent
from bot.storage.games import Game, Kind
from bot.storage.members import Member
from bot.storage.visibility import Told
from rules.play import Chose, Event, Option, Question
from rules.raid.company import CalledOff, Company, Regrouped
from rules.raid.events import Encountered, Fell, RaidEnded, SetOut, Tallied
from rules.raid.game import RaidGame
from rules.raid.questions import SWITCHES, options_of
from rules.raid.state import MAX_RANKED_ENCOUNTERS, Fate

log = logging.getLogger(__name__)

ABANDON = Question("abandon", ("keep_raiding", "abandon"))


class StoredRaid(VotedGame):
    kind: ClassVar[Kind] = "raid"
    words = GameWords(
        start_command="/raid start",
        status_command="/raid status",
        end_command="/raid abandon",
        none_here="No raid is under way here. /raid start begins one.",
        over="That raid is over.",
    )

    def __init__(self, tx: Tx, game: Game, rules: RaidGame) -> None:
        super().__init__(tx, game)
        self.rules = rules
        self.company = Company.model_validate_json(game.company)
        self.unrecorded = rules.events
        """What has happened and is not in the log yet. After a load: what a corrected rule has changed."""
        self._end_of_log: list[Told] = []
        """What has been read or logged already, which a view need not fetch. A raid hides no event."""
        self._unread_until = game.last_event
        """The last event before those."""

    @classmethod
    async def _open(cls, tx: Tx, game: Game) -> Self:
        return cls(tx, game, RaidGame.load(game.save))

    @classmethod
    async def of_press(cls, tx: Tx, actor: Actor, id: int, buttons_version: int) -> Self:
        """As `of_button`, and the same trip to the database brings the events that the view will need."""
        rows = visibility.live_card_ahead(tx, id)
        raid = await cls.of_button(tx, actor, id, buttons_version)
        raid._end_of_log, raid._unread_until = visibility.decode(rows), raid.game.shown.page_start - 1
        return raid

    @classmethod
    async def create(cls, tx: Tx, actor: Actor, seed: str, vote_seconds: int, friends: Sequence[Voter] = ()) -> Self:
        """Start a raid for the actor and any friends from the last one. With no seed, it gets a secret one."""
        await servers.enrol(tx, actor.server)
        game = await cls._create_row(tx, actor)
        game.vote_seconds, game.chosen_seed = vote_seconds, bool(seed)
        raid = cls(tx, game, RaidGame.start(seed or secrets.token_hex(8)))
        raid.add_member(actor, actor.name)
        # They may have gone to bed, so the others wait out only one vote for them.
        kept = [
            Member(seat, friend.user, friend.name, friend.name, missed=AWAY_AFTER - 1)
            for seat, friend in enumerate(friends, len(raid.members) + 1)
        ]
        raid.members.extend(kept)
        await raid.set_out(actor.now, [Regrouped([member.seat for member in kept])] if kept else [])
        return raid

    async def set_out(self, now: float, news: Sequence[Event] = ()) -> None:
        """Store a raid that has just been made, with its members."""
        await self.record([SetOut(), *news, *self.unrecorded], now)
        log.info("game %d: raid started", self.game.id)

    async def store(self) -> None:
        self.company.share_out(self.rules.state, [member.seat for member in self.roster])
        self.game.company = self.company.model_dump_json(exclude_defaults=True)
        await super().store()

    def _serialise(self) -> str:
        return self.rules.save()

    @property
    def question(self) -> Question | None:
        return ABANDON if self.game.abandoning else self.rules.question

    @property
    def options(self) -> tuple[Option, ...]:
        if self.game.abandoning:
            return Option("keep_raiding"), Option("abandon", needs_majority=True)
        return options_of(self.question) if self.question else ()

    def admit(self, actor: Actor) -> None:
        self.member(actor)

    def member(self, actor: Actor) -> Member:
        """The actor's seat, under the name that they now go by."""
        member = self.seat_of(actor.user)
        if member is None:
            raise Outsider("Only the raid's members have a say. Join, and then press again.", self.game)
        member.player = member.name = actor.name
        return member

    async def unseat(self, member: Member, now: float) -> None:
        """A raid that everyone has left waits for someone to join it."""
        member.gone, member.ballot = True, None
        await self.count_ballots(now)

    async def forget(self, actor: Actor) -> None:
        if member := self.seat_of(actor.user):
            await self.unseat(member, actor.now)
        else:
            await self.count_ballots(actor.now)

    async def cast(self, member: Member, option: Option, now: float) -> None:
        """A switch such as Gang up is no ballot. It takes effect at once, and an open vote goes on as it was."""
        if option.id in SWITCHES and self.vote.deadline is not None:
            member.missed = 0
            await self._add_to_log([Chose(option.id, {member.seat: option.id}), *self.rules.answer(option.id)])
            await self.count_ballots(now)
        else:
            await super().cast(member, option, now)

    async def count_ballots(self, now: float, *, timed_out: bool = False) -> None:
        if self.unrecorded:
            # A corrected rule has changed the question that the ballots were cast on.
            await self.record(self.unrecorded, now)
        else:
            await super().count_ballots(now, timed_out=timed_out)

    async def carry_out(self, chose: Chose, now: float) -> None:
        if self.game.abandoning:
            happened = self.rules.abandon() if chose.option == "abandon" else []
        else:
            self.company.attend([voter.seat for voter in self.vote.active])
            happened = self.rules.answer(chose.option)
        self.game.abandoning = False
        await self.record([chose, *happened], now)

    async def call_off(self, moderator: Actor) -> None:
        """Abandon it in a moderator's name. Only a seat can hold a name, so an outsider gets an empty one."""
        member = next((member for member in self.members if member.user == moderator.user), None)
        if member is None:
            member = self.add_member(moderator, moderator.name)
            member.gone = True
        await self.record([CalledOff(member.seat), *self.rules.abandon()], moderator.now)

    async def record(self, happened: Sequence[Event], now: float) -> None:
        """Add events to the log, and store the raid at its next question."""
        await self._add_to_log(happened)
        self.unrecorded = []
        self.clear_ballots()
        self.game.retire_buttons()
        if self.rules.question is None:
            await self._finish(now)
        await self.store()

    async def _add_to_log(self, happened: Sequence[Event]) -> None:
        happened = list(self.company.follow(happened, self.rules.state))
        begun = sum(isinstance(event, Encountered) for event in happened)
        chapter, entries = max(self.rules.state.encounters - begun, 1), []
        for event in happened:
            chapter = event.number if isinstance(event, Encountered) else chapter
            entries.append(NewEvent(event, chapter))
            self._end_of_log.append(Told(self.game.last_event + len(entries), chapter, event, self.game.turn))
        await events.append(self.tx, self.game, entries)

    async def view(self) -> RaidView:
        game = self.game
        told = await self._told_since(game.shown.page_start)
        rules, company = self.rules, self.company
        view = RaidView(
            self.summary(), tuple(told), self.vote, rules.state, self.question, rules.seed, game.chosen_seed, company
        )
        if self.question:
            return view
        history = await visibility.of_kinds(self.tx, game.id, Fell, Tallied, RaidEnded, CalledOff)
        return replace(view, history=tuple(history), placing=await scores.placing(self.tx, game.id))

    async def _told_since(self, first: int) -> list[Told]:
        last = self._unread_until
        earlier = await visibility.between(self.tx, self.game.id, first, last) if first <= last else []
        return earlier + [told for told in self._end_of_log if told.seq >= first]

    async def _finish(self, now: float) -> None:
        game, state = self.game, self.rules.state
        game.status, game.abandoning = "over", False
        log.info("game %d: raid over: %s, score %d", game.id, state.fate, state.score)
        await self._rank(now)

    async def _rank(self, now: float) -> None:
        game, state = self.game, self.rules.state
        if not game.chosen_seed and state.fate is not Fate.ABANDONED and state.encounters <= MAX_RANKED_ENCOUNTERS:
            seats = self.company.credited()
            credited = [member for member in self.members if member.seat in seats]
            month = (await calendar_of(self.tx, game.server)).month(now)
            await scores.rank(self.tx, game, month, state.score, state.fate is Fate.HOME, credited)
