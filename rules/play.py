"""The small interface that the rules are written against: roll, ask and tell."""

import json
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from rules.dice import Dice
from rules.errors import Refusal


class Question(NamedTuple):
    """A choice for the players. Options are ids, in the order in which they are offered."""

    kind: str
    options: tuple[str, ...]
    about: str = ""
    """What the choice concerns where the kind does not say: a check, a die or a character."""

    def check(self, option: str) -> None:
        if option not in self.options:
            raise Refusal(f"That is not an option now. Choose from: {', '.join(self.options)}.")


@dataclass
class Event:
    """Something that happened, as facts with no wording. A subclass's name and fields are its stored form."""

    def __init_subclass__(cls) -> None:
        if _EVENTS.setdefault(cls.__name__, cls) is not cls:
            raise TypeError(f"two events are named {cls.__name__}")

    def to_json(self) -> str:
        return (
            f'["{type(self).__name__}",{_adapter(type(self).__name__).dump_json(self, exclude_defaults=True).decode()}]'
        )

    @staticmethod
    def from_json(text: str) -> "Event":
        name, fields = json.loads(text)
        event: Event = _adapter(name).validate_python(fields)
        return event


_EVENTS: dict[str, type[Event]] = {}


@cache
def _adapter(name: str) -> TypeAdapter[Any]:
    if name not in _EVENTS:
        raise ValueError(f"unknown event {name}")
    return TypeAdapter(_EVENTS[name])


@dataclass
class Rewound(Event):
    """A corrected rule changed the open turn, so play went back to the last question that still stands."""


class Play(ABC):
    """Where dice and answers come from, and where events go."""

    listening = True
    """False when nobody reads the events, so that the rules may skip building the bulky ones."""

    @abstractmethod
    def throw(self, sides: Sequence[int], label: str) -> list[int]:
        """Roll one die of each given size."""

    @abstractmethod
    def ask(self, question: Question) -> str:
        """Return one of the question's options."""

    @abstractmethod
    def tell(self, event: Event) -> None:
        """Report what happened."""

    def roll(self, dice: Dice, label: str) -> int:
        return sum(self.throw([dice.sides] * dice.count, label))
