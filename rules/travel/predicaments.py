"""What stands in a party's way while the bot referees: all that its choice, and the chances of each option, turn on."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rules.tables.traits import Creature, Offer, Peril
from rules.travel.hexes import Hex

Surprised = Literal["", "ours", "theirs"]
"""Which side has the surprise."""
Supply = Literal["coin", "rations"]


class Price(NamedTuple):
    what: Supply
    amount: int

    @property
    def as_coin_and_rations(self) -> tuple[int, int]:
        return (self.amount, 0) if self.what == "coin" else (0, self.amount)


@dataclass(slots=True)
class Standoff:
    """Those whom the party has met."""

    creature: Creature
    hp: list[int]
    """Of each, the slain included. The first leads them."""
    danger: int = 1
    reaction: int = 7
    surprise: Surprised = ""
    offers: tuple[Offer, ...] = ()
    name: str = ""
    """Of a person."""
    faction: str = ""
    """The name of one that would resent a fight."""
    demand: Price | None = None
    """What they have asked for letting the party by."""
    rounds: int = 0
    edged: list[int] = field(default_factory=list)
    """The travellers who roll a larger die in this fight."""
    nerve_tried: list[str] = field(default_factory=list)
    """The reasons for which they have checked morale."""
    burnt: bool = False

    @property
    def full_hp(self) -> int:
        """Of one of them."""
        return max(3 * self.creature.level, 1)

    @property
    def called(self) -> str:
        """`the wolves`, `the boar`, or a person's name."""
        if len(self.hp) > 1:
            return f"the {self.creature.many}"
        return self.name or f"the {self.creature.one}"


@dataclass(frozen=True, slots=True)
class Obstacle:
    """A hazard, a trapped room, or the risk in what a site offers."""

    peril: Peril
    danger: int = 1
    known: bool = False
    """The party has met it before."""

    @property
    def worst(self) -> int:
        """The most HP that a failure can cost."""
        dice = self.peril.damage(self.danger)
        return dice.count * dice.sides if dice else 0


@dataclass(frozen=True, slots=True)
class Dig:
    """One more try for what lies under a hoard."""

    at_stake: int
    """The coin that the hoard has given so far, all of which a cave-in buries."""
    prize: int
    needed: int
    """The least that a d6 must show."""
    damage_dice: int
    """How many d6 a cave-in does to the digger."""

    @property
    def chance(self) -> float:
        return (7 - self.needed) / 6


@dataclass(slots=True)
class Delving:
    """How far into a site the party has come."""

    name: str
    rooms_left: int = 0
    ahead: str = ""
    """What the next room holds."""
    heard: bool = False
    """Those who live there know that the party is coming."""
    guarded: bool = False
    """The party has left some of them alive behind it."""
    hoard: int = 0
    """About how much coin is still there to be taken."""
    dig: Dig | None = None


@dataclass(frozen=True, slots=True)
class Quest:
    """The rumour that a party is offered as it sets out."""

    hex: Hex
    text: str
