"""The records of how a site, a person or a faction was left."""

from dataclasses import dataclass

from rules.travel.records.base import Located
from rules.travel.records.people import Face
from rules.travel.standing import Attitude, SiteState, Upshot


@dataclass(frozen=True, kw_only=True)
class Tidings(Located):
    """How a site, a person or a faction, which is its parent, stood on one day. Players know only these."""

    day: int
    party: int = 0
    """0 for news that no party brought."""
    seats: tuple[int, ...] = ()
    outcome: Upshot | None = None
    """None if the party only came upon it."""
    line: str = ""
    """A GM's words for what happened."""


@dataclass(frozen=True, kw_only=True)
class Visit(Tidings):
    state: SiteState
    rooms_done: int = 0
    rooms: int = 0
    hoard_taken: bool = False


@dataclass(frozen=True, kw_only=True)
class Meeting(Tidings):
    attitude: Attitude
    dead: bool = False
    face: Face | None = None
    """As they were then, if that is not the face that all know."""
    boss: int | None = None
    """The id of a faction's Boss, if it was they who were met."""
