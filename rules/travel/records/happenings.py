"""The records of what the world does with no party there."""

from dataclasses import dataclass, field
from enum import StrEnum

from rules.travel.records.base import Located
from rules.travel.records.stored_form import AnyRecord
from rules.travel.standing import Attitude


class Stir(StrEnum):
    """A kind of happening."""

    TAKEOVER = "takeover"
    SETTLING = "settling"
    GROWTH = "growth"
    RAID = "raid"
    OMEN = "omen"
    SPREAD = "spread"
    RETREAT = "retreat"
    FEUD = "feud"
    BATTLE = "battle"
    TRUCE = "truce"
    ENVOY = "envoy"
    THAW = "thaw"
    REVENGE = "revenge"
    MOVE = "move"
    WORD = "word"
    TALE = "tale"
    WARNING = "warning"
    BUILDING = "building"
    PLAN = "plan"


@dataclass(frozen=True, kw_only=True)
class Happening(Located):
    """Something that the world does with no party there. One that has no place of its own is in the home town."""

    kind: Stir
    day: int
    text: str
    """The news, as the town would hear it."""
    about: tuple[int, ...] = ()
    """The records that it names, its subject first. Hiding any of them hides it."""
    heard: bool = True
    """Whether the town would hear of it."""
    effect: str = ""
    """What it changes, for the GM."""
    tells: tuple[int, ...] = ()
    """The records that the town learns with it."""
    phrases: tuple[str, ...] = ()
    """The built-in wordings that it took, which later ones avoid."""


@dataclass(frozen=True, kw_only=True)
class Proposed(Happening):
    """It has yet to happen, and carries all that it would write."""

    writes: tuple[AnyRecord, ...] = ()
    erases: tuple[int, ...] = ()
    rests_on: dict[int, int] = field(default_factory=dict, hash=False)
    """By id, a checksum of each record that it was worked out from, or 0 for one that must not exist."""
    widens_from: int | None = None
    """The barren ring grows by a hex, if this is still its radius."""


@dataclass(frozen=True, kw_only=True)
class PlanStep(Happening):
    """A step of a GM's plan for the faction that is its parent. It comes due on its day."""

    attitude: Attitude | None = None
    takes: int | None = None
    """A region."""
    already_dead: tuple[int, ...] = ()
    """The faction's Bosses who were dead when it was written. Any other's death puts it in doubt."""


@dataclass(frozen=True, kw_only=True)
class Happened(Happening):
    pass


@dataclass(frozen=True, kw_only=True)
class Dropped(Happening):
    """A GM turned it down. It is kept so that the next week does not propose it again."""


@dataclass(frozen=True, kw_only=True)
class Prosperity(Located):
    """How far the home town has grown."""

    stage: int = 0
    day: int = 0
    """When it last grew."""
