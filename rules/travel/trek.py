"""A party's save, and its turns in stages: an order or an answer opens a draft, and publishing makes it so."""

from dataclasses import replace
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from rules.errors import Refusal, Unreadable
from rules.play import Event, Question, Rewound
from rules.replay import Replay, Tape
from rules.travel.campaign import Campaign
from rules.travel.events import Result
from rules.travel.orders import AnyOrder
from rules.travel.state import Party
from rules.travel.trip import Fudges, Trip

PARTIES = TypeAdapter(Party)
MAX_WAITING = 100
REROLL_TRIES = 20


class Turn(BaseModel):
    order: AnyOrder
    checkpoint: Party
    """The party as the turn began."""
    tape: Tape = Tape()
    fudges: Fudges = Fudges()
    question: Question | None = None
    """What the players have been asked. None while the next stretch of the turn is a draft."""


class Draft(NamedTuple):
    """The stretch of a turn from its last answer to its next question."""

    results: list[Result]
    question: Question | None


class Trek(BaseModel):
    """A draft reads the campaign afresh each time it is looked at; only publishing puts those reads on the tape."""

    format: Literal[1] = 1
    seed: str
    party: Party = Field(default_factory=Party)
    """As the players last saw it."""
    turn: Turn | None = None
    waiting: list[AnyOrder] = []
    """Sheet orders to carry out when the open turn ends."""

    @classmethod
    def load(cls, text: str) -> "Trek":
        try:
            return cls.model_validate_json(text)
        except ValidationError as error:
            raise Unreadable("This party's save is damaged, or comes from a newer version.") from error

    def save(self) -> str:
        return self.model_dump_json()

    @property
    def question(self) -> Question | None:
        return self.turn.question if self.turn else None

    @property
    def drafting(self) -> bool:
        return self.turn is not None and self.turn.question is None

    def begin(self, order: AnyOrder) -> bool:
        """Open a turn. False if the order has to wait for the open one."""
        if self.turn is None:
            self.turn = Turn(order=order, checkpoint=self.party)
            return True
        if self.drafting and not order.waits:
            raise Refusal("The GM is still looking at the last roll behind the screen.")
        if not order.waits or len(self.waiting) >= MAX_WAITING:
            raise Refusal("The party has a choice to make first. `/travel status` shows it.")
        self.waiting.append(order)
        return False

    def answer(self, option: str) -> None:
        if not self.turn or not self.turn.question or option not in self.turn.question.options:
            raise Refusal("That is not an option now.")
        self.turn.tape.answers.append(option)
        self.turn.question = None

    def draft(self, campaign: Campaign) -> Draft:
        replay = self._replay(campaign)
        return Draft([event for event in replay.events if isinstance(event, Result)], replay.question)

    def publish(self, campaign: Campaign, *, screened: bool = False) -> list[Event]:
        """Make the draft so. The caller must record its events in the campaign."""
        replay = self._replay(campaign)
        self.party = replay.state
        if replay.question:
            self._open.tape, self._open.question = replay.tape, replay.question
        else:
            self.turn = None
        for event in replay.events:
            if isinstance(event, Result):
                event.screened |= screened
        return [Rewound()] * replay.rewound + replay.events

    def restore(self, checkpoint: Party) -> None:
        """Go back to an earlier turn's start. Who is in the party does not go back with it."""
        travellers = [checkpoint.traveller(sheet.number) or sheet for sheet in self.party.travellers]
        self.party, self.turn = replace(checkpoint, travellers=travellers), None

    def reroll(self, campaign: Campaign, part: str) -> None:
        """Roll one result's dice again, until they fall differently."""
        tape, dice = self._open.tape, self._result(campaign, part).dice
        self._open.fudges.wording.pop(part, None)
        for _ in range(REROLL_TRIES):
            for die in dice:
                tape.picks.pop(die.key, None)
                tape.rerolls[die.key] = tape.rerolls.get(die.key, 0) + 1
            now = next((result for result in self.draft(campaign).results if result.part == part), None)
            if now is None or now.dice != dice:
                return

    def pick(self, campaign: Campaign, part: str, key: str, face: int) -> None:
        die = next((die for die in self._result(campaign, part).dice if die.key == key), None)
        if die is None:
            raise Refusal("That die is no longer in the draft.")
        if not 1 <= face <= die.sides:
            raise Refusal(f"That die runs from 1 to {die.sides}.")
        self._open.fudges.wording.pop(part, None)
        self._open.tape.picks[key] = face

    def rewrite(self, part: str, wording: str) -> None:
        self._open.fudges.wording[part] = wording

    def hide(self, part: str, hidden: bool) -> None:
        fudges = self._open.fudges
        fudges.hidden = [other for other in fudges.hidden if other != part] + [part] * hidden

    @property
    def _open(self) -> Turn:
        assert self.turn, "no turn is open"
        return self.turn

    def _result(self, campaign: Campaign, part: str) -> Result:
        for result in self.draft(campaign).results:
            if result.part == part:
                return result
        raise Refusal("That result is no longer in the draft.")

    def _replay(self, campaign: Campaign) -> Replay[Party]:
        turn = self._open

        def play(party: Party, replay: Replay[Party]) -> None:
            party.turns += turn.order.rolls
            turn.order.play(Trip(party, replay, campaign, turn.fudges))

        seed = f"{self.seed}|{turn.checkpoint.turns}"
        return Replay.run(play, PARTIES, PARTIES.dump_json(turn.checkpoint), seed, turn.tape)
