"""The records of people and factions."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self, TypeVar

from rules.tables.traits import Nature
from rules.travel.hexes import Hex
from rules.travel.records.base import Record
from rules.travel.standing import Attitude, Band, Upshot


@dataclass(frozen=True, kw_only=True)
class Face:
    """What players are told of a person or of a faction."""

    name: str = ""
    text: str = ""
    faction: int | None = None
    hex: Hex | None = None
    seat: str = ""
    want: str = ""
    boss: bool = False


@dataclass(frozen=True, kw_only=True)
class Ties:
    """A person's allegiance and rank."""

    faction: int | None = None
    boss: bool = False
    """Slaying them makes their faction hostile."""


@dataclass(frozen=True, kw_only=True)
class Inhabitant(Record):
    """A person or a faction. The attitude is the true one: players go by the latest `Meeting` that they know of."""

    name: str = ""
    hex: Hex | None = None
    """Where their lair or seat is. A person with none may be met anywhere."""
    seat: str = ""
    """The lair or the seat, in words."""
    attitude: Attitude = Attitude.NEUTRAL
    want: str = ""
    secret: str = ""
    new_face: Face | None = None
    """A GM's edit that the town has not been told. A party learns it from its next `Meeting` with them."""

    face_fields: ClassVar[tuple[str, ...]]

    @property
    def called(self) -> str:
        return self.name

    @property
    def face(self) -> Face:
        return Face(**{name: getattr(self, name) for name in self.face_fields})

    def wearing(self, face: Face | None) -> Self:
        """With that name and description in place of the record's own."""
        return replace(self, **{name: getattr(face, name) for name in self.face_fields}) if face else self

    def as_they_are(self) -> Self:
        """With a GM's edits, so only for a GM and for the rules."""
        return self.wearing(self.new_face)


@dataclass(frozen=True, kw_only=True)
class Person(Inhabitant):
    """A recurring character."""

    face_fields = ("name", "text", "faction", "boss")

    text: str = ""
    """What the players are told of them."""
    band: Band | None = None
    faction: int | None = None
    boss: bool = False
    """With `faction`, what players take them for. `ties` is the truth."""
    secret_ties: Ties | None = None
    """What a GM has made of them. No meeting tells it."""
    dead: bool = False
    last_outcome: Upshot | None = None
    last_party: int = 0

    @property
    def called(self) -> str:
        return self.name or self.text

    @property
    def ties(self) -> Ties:
        return self.secret_ties or Ties(faction=self.faction, boss=self.boss)

    def secretly(self, ties: Ties) -> Self:
        return replace(self, secret_ties=None if (ties.faction, ties.boss) == (self.faction, self.boss) else ties)

    def unmasked(self) -> Self:
        return replace(self, faction=self.ties.faction, boss=self.ties.boss, secret_ties=None)

    @property
    def stat_line(self) -> str:
        """Empty if it is left to the danger of the place where they are met."""
        return self.band.stat_line if self.band else ""

    @property
    def introduction(self) -> str:
        return f"{self.name}: {self.text}" if self.name and self.text else self.called


@dataclass(frozen=True, kw_only=True)
class Faction(Inhabitant):
    face_fields = ("name", "hex", "seat", "want")
    nature: Nature = Nature.FOLK
    rival: int | None = None
    """The faction with which it is at feud."""


@dataclass(frozen=True, kw_only=True)
class Holding(Record):
    """The faction that is its parent holds a region. Its id follows from the region's."""

    region: int


@dataclass(frozen=True, kw_only=True)
class Cast(Record):
    """A built-in entry has been made a person, and is not met again in the same words. Its id follows from the row."""


Someone = TypeVar("Someone", bound=Inhabitant)
