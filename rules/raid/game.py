"""A raid in progress: its open question, its answers and its save."""

from typing import Literal

from pydantic import BaseModel, TypeAdapter, field_validator

from rules.arguments import check_seed, read_save
from rules.errors import Refusal
from rules.play import Event, Question, Rewound
from rules.raid.band import new_raid
from rules.raid.events import RaidEnded
from rules.raid.foes import DEMON_ROW
from rules.raid.state import Fate, Raid
from rules.raid.turn import take_turn
from rules.replay import Replay, Tape

RAIDS = TypeAdapter(Raid)
MAX_COUNT = 1_000_000
"""Far beyond any real raid. A larger count of secrets or of rolls to come would hang the game."""


class RaidSave(BaseModel, extra="forbid"):
    format: Literal[1]
    """It has no default, since a save leaves defaults out."""
    seed: str
    checkpoint: Raid
    """The raid as its open turn began."""
    tape: Tape = Tape()

    @field_validator("checkpoint")
    @classmethod
    def _playable(cls, raid: Raid) -> Raid:
        """Refuse a raid that the rules cannot have left, now rather than at some later roll."""
        survivors = raid.survivors
        numbers = {raider.number for raider in survivors}
        counts = (raid.fireballs, raid.silphium, raid.secrets, raid.encounters, raid.visions, raid.surprises, raid.dead)
        if (
            not all(0 <= count <= MAX_COUNT for count in counts)
            or min(raid.treasure, raid.earwax, raid.earwax_saved) < 0
            or (raid.declared and not raid.fate)
            or not (numbers or raid.fate)
            or len(numbers) < len(survivors)
            or any(raider.die not in (4, 6, 8, 10, 12) for raider in survivors)
            or not 0 <= raid.foretold <= DEMON_ROW
        ):
            raise ValueError("no raid can come to this")
        return raid


class RaidGame:
    """Make one with `start` or `load`. The same seed and answers always give the same raid."""

    def __init__(self, save: RaidSave) -> None:
        self._save = save
        self.state: Raid = save.checkpoint
        """The raid as it stands at the open question. Read it; do not change it."""
        self.question: Question | None = None
        """None once the raid is over."""
        self.events: list[Event] = []
        """What happened on the way to this question."""
        self._faces: list[int] = []
        self._play_on()

    @classmethod
    def start(cls, seed: str) -> "RaidGame":
        return cls(RaidSave(format=1, seed=check_seed(seed), checkpoint=new_raid(), tape=Tape()))

    @classmethod
    def load(cls, text: str) -> "RaidGame":
        """Open a save. It has no events unless a corrected rule has changed the open turn."""
        game = cls(read_save(RaidSave, text, "raid"))
        if Rewound() not in game.events:
            game.events = []
        return game

    def save(self) -> str:
        return self._save.model_dump_json(exclude_defaults=True)

    @property
    def seed(self) -> str:
        return self._save.seed

    def answer(self, option: str) -> list[Event]:
        """Take one of the question's options and play on to the next question. Returns what happened."""
        if self.question is None:
            raise Refusal("This raid is over.")
        self.question.check(option)
        self._save.tape.answers.append(option)
        self._play_on()
        return self.events

    def abandon(self) -> list[Event]:
        """End the raid where it stands, with no score."""
        if self.question is None:
            raise Refusal("This raid is over.")
        self.state.fate = Fate.ABANDONED
        self._save.checkpoint, self._save.tape, self.question = self.state, Tape(), None
        self.events = [RaidEnded(Fate.ABANDONED, self.state.encounters)]
        return self.events

    def position(self) -> "Position":
        return Position(
            checkpoint=RAIDS.dump_json(self._save.checkpoint, exclude_defaults=True),
            faces=tuple(self._faces),
            answers=tuple(self._save.tape.answers),
        )

    def _play_on(self) -> None:
        save, self.events, self.question = self._save, [], None
        while self.question is None and save.checkpoint.fate is None:
            seed = f"{save.seed}|{save.checkpoint.encounters}"
            replay = Replay.run(take_turn, RAIDS, RAIDS.dump_json(save.checkpoint), seed, save.tape)
            if replay.rewound:
                self.events.append(Rewound())
            self.events += replay.events
            self.state, self.question, self._faces, save.tape = replay.state, replay.question, replay.faces, replay.tape
            if self.question is None:
                save.checkpoint, save.tape = replay.state, Tape()


class Position(BaseModel, frozen=True):
    """The open turn so far. It has no seed, so nothing worked out from it can reveal a coming roll."""

    checkpoint: bytes
    faces: tuple[int, ...]
    answers: tuple[str, ...]
