"""What every record has, and the bases from which a new kind is derived."""

from dataclasses import dataclass
from enum import StrEnum
from hashlib import blake2b
from typing import ClassVar, TypeVar

from rules.travel.facts import About, Detail, Fact
from rules.travel.hexes import SIZE, Hex

R = TypeVar("R", bound="Record")
_ID_BITS = 38


def record_id(hex: Hex | None, key: str) -> int:
    """An id that follows from a key, so that a turn which is played again makes the same records.

    It starts with the hex, which keeps a hex's records together on the disk.
    """
    hashed: int = int.from_bytes(blake2b(key.encode(), digest_size=8).digest()) % 2**_ID_BITS
    return (hex.number + 1 if hex else SIZE * SIZE + 1) << _ID_BITS | hashed


class Source(StrEnum):
    """Who put a record in the world."""

    PLAY = "play"
    GM = "gm"
    FILE = "file"
    """A GM's map or key."""
    ROLLED = "rolled"
    """A GM placed it, and had the bot roll what it is."""

    @property
    def is_written(self) -> bool:
        return self in (Source.GM, Source.FILE)


@dataclass(frozen=True, kw_only=True)
class Record:
    """Something in the world that has an id of its own for as long as it lasts."""

    id: int
    parent: int | None = None
    """The record that this one is part of, with which it is hidden and revealed."""
    hidden_apart: bool = False
    """A GM has hidden it on its own, so revealing its parent does not reveal it."""
    source: Source = Source.PLAY

    @property
    def details(self) -> list[Detail]:
        """The parts that are for the GM."""
        return []


@dataclass(frozen=True, kw_only=True)
class Located(Record):
    """A record that lies in a hex."""

    hex: Hex


@dataclass(frozen=True, kw_only=True)
class Tellable(Located):
    """A record that a party can be told of."""

    about: ClassVar[About]

    @property
    def fact(self) -> Fact:
        return Fact(self.hex, self.about, self.told, self.id)

    @property
    def told(self) -> str:
        return ""


@dataclass(frozen=True, kw_only=True)
class Worded(Tellable):
    text: str = ""

    @property
    def told(self) -> str:
        return self.text
