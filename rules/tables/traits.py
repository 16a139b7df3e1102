"""The typed parts of a built-in entry, which play reads in place of its words."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from rules.dice import Dice, d3, d4, d6, d8
from rules.tables.expressions import Roller, parse_expression

DANGERS = range(1, 6)
HOARD_COINS = {1: "2d6x10", 2: "2d6x20", 3: "2d6x40", 4: "2d6x80", 5: "2d6x150"}
"""What a site's hoard is worth, by its region's danger."""

# Each step of a peril's harm, or of its region's danger, is one step along these.
_DAMAGE = (d3, d4, d6, d8, 2 * d6, 2 * d8, 3 * d8)
_BURDEN = (1, 1, 2, 2, 3, 3, 4)

DangerGrade = Annotated[int, Field(ge=DANGERS[0], le=DANGERS[-1])]
TotalOf2d6 = Annotated[int, Field(ge=2, le=12)]
NumberOrDice = Annotated[str, Field(pattern=r"^[1-9](d[1-9][0-9]?(\+[1-9])?)?$")]

# These are values of the travel game's `Trouble`, which tables cannot import.
Burden = Literal["fatigue", "mud", "hunger", "thirst", "exposure", "homesickness"]
Condition = Literal["trauma", "leg_injury", "death_die", "disease", "doomed", "omen", "curse"]


class Habitat(StrEnum):
    """Terrain that is finer than its land. A hex is one of these at most."""

    DESERT = "desert"
    JUNGLE = "jungle"
    MOUNTAINS = "mountains"
    COAST = "coast"
    SWAMP = "swamp"
    OPEN_WATER = "open-water"


class Nature(StrEnum):
    BEAST = "beast"
    FOLK = "folk"
    WILDFOLK = "wildfolk"
    """Goblins, ogres, lizardfolk, giants and other peoples who are not of the towns."""
    MONSTER = "monster"
    UNDEAD = "undead"
    SPIRIT = "spirit"
    CONSTRUCT = "construct"


class Trick(StrEnum):
    """A creature's trick or weakness, as the dice can play it."""

    STRIKES_FIRST = "strikes-first"
    """The party deals no damage in the first round, unless it has the surprise."""
    CHARGES = "charges"
    """It rolls the next larger die in the first round."""
    BLAST = "blast"
    """Before the first round, each traveller checks Constitution or takes the region's danger in damage."""
    VENOM = "venom"
    """A traveller whom it wounds checks Constitution or gains 1 Fatigue."""
    DREAD = "dread"
    """Each traveller checks Wisdom, or rolls the next smaller die in the first round."""
    TOUGH = "tough"
    """Each wound that it takes is 1 less."""
    WEAK_SPOT = "weak-spot"
    """Each wound that it takes is 1 more."""
    REGENERATES = "regenerates"
    """It regains 1 HP after each round, until a blast has hurt it."""
    FAST = "fast"
    """Fleeing from it is harder."""
    SLOW = "slow"
    """Fleeing from it is easier."""
    ALERT = "alert"
    """Sneaking past it is harder."""
    UNWARY = "unwary"
    """Sneaking past it is easier."""
    FEARS_FIRE = "fears-fire"
    """The party's torches make it check morale after the first round, as does any blast."""
    GREEDY = "greedy"
    """Coin buys a way past it, or an escape, with no check."""
    HUNGRY = "hungry"
    """Rations buy a way past it, or an escape, with no check."""
    VAIN = "vain"
    """Talk with it goes better."""
    TIMID = "timid"
    """It checks morale at its first wound."""
    LED = "led"
    """One of them is the leader, and the rest break when that one falls."""
    FEARLESS = "fearless"
    """It never checks morale."""


class Offer(StrEnum):
    """What can come of a talk, or of a site with nothing to fight."""

    RUMOUR = "rumour"
    TRADE = "trade"
    GUIDE = "guide"
    HIRELING = "hireling"
    TOLL = "toll"
    """A price for passing, where the talk goes neither well nor badly."""
    HEAL = "heal"
    CURE = "cure"
    """A trouble is lifted."""
    WATER = "water"
    RATIONS = "rations"
    BLESSING = "blessing"
    """The next failed check is passed."""
    COIN = "coin"


class Benefit(StrEnum):
    """What a treasure, a herb or a hireling does in play."""

    HEAL = "heal"
    CURE = "cure"
    """Lifts one trouble."""
    EDGE = "edge"
    """Its bearer rolls the next larger die for a fight."""
    ARMOUR = "armour"
    """Each blow that its bearer takes in a fight does 1 less."""
    BLAST = "blast"
    """Deals its dice to one foe, and counts as fire."""
    SNEAK = "sneak"
    TALK = "talk"
    FLEE = "flee"
    """An escape needs no check."""
    WARD = "ward"
    """Turns a failed sneak, escape or check against a peril into a pass."""
    WATCH = "watch"
    """The party is not surprised."""
    CARRY = "carry"
    WATER = "water"
    RATIONS = "rations"


@dataclass(frozen=True, slots=True)
class Creature:
    """A stat line, and how those that it stands for behave."""

    one: str
    many: str
    """What one and several are called, with no article: `wolf` and `wolves`."""
    number: NumberOrDice
    level: Annotated[int, Field(ge=0, le=12)]
    morale: TotalOf2d6
    nature: Nature
    trick: Trick
    reactions: tuple[TotalOf2d6, TotalOf2d6]
    """The worst and the best reaction that the entry's words allow. A 2 attacks at sight, and a 12 is a friend."""
    armour: Literal["none", "leather", "chain", "plate"] = "none"
    talks: bool = False
    member: bool = False
    """They can be shown as members of a faction of their own nature."""
    only: tuple[Habitat, ...] = ()
    never: tuple[Habitat, ...] = ()

    def count(self, roller: Roller) -> int:
        """How many there are."""
        dice = parse_expression(self.number)
        return dice.roll(roller) if dice else int(self.number)

    def lives_in(self, habitat: Habitat | None) -> bool:
        return habitat in self.only if self.only else habitat not in self.never


@dataclass(frozen=True, slots=True)
class Persona:
    """What a creature needs to become a named person who comes back."""

    names: Literal["woman", "man", "beast", "brute", "fey", "ancient", "odd"]
    """Which of the `names-` tables suits."""
    want: str = ""
    """It follows "wants"."""
    secret: str = ""
    lair: str = ""
    """A noun phrase."""


@dataclass(frozen=True, slots=True)
class Peril:
    """A check, and a cost for failing it that grows with the region's danger."""

    ability: Literal["strength", "constitution", "intelligence", "wisdom"]
    failure: str
    """It follows "you". `{cost}` stands for the damage or the burden; a condition is named outright."""
    harm: Annotated[int, Field(ge=1, le=3)] = 1
    """How bad it is beside others of the same danger."""
    trouble: Burden | Condition | None = None
    """What it costs in place of damage."""
    way_round: str = ""

    def damage(self, danger: int) -> Dice | None:
        return None if self.trouble else _DAMAGE[self.harm + danger - 2]

    def amount(self, danger: int) -> int:
        """How much of its trouble it gives."""
        return _BURDEN[self.harm + danger - 2] if "{cost}" in self.failure else 1

    def cost(self, danger: int) -> str:
        """The cost in words, such as `1d6 damage` or `2 Mud`."""
        if dice := self.damage(danger):
            return f"{dice.count}d{dice.sides} damage"
        return f"{self.amount(danger)} {str(self.trouble).replace('_', ' ').title()}"

    def stakes(self, danger: int) -> str:
        """The check and its cost, as a sentence."""
        return f"{self.ability.title()} save, or {self.failure.replace('{cost}', self.cost(danger))}"


@dataclass(frozen=True, slots=True)
class Chamber:
    """A room of a site."""

    name: str
    holds: Literal["nothing", "offer", "peril", "guards", "occupants", "hoard", "treasure"] = "nothing"
    """Guards are the entry's own creature, and occupants are the site's folk."""


@dataclass(frozen=True, slots=True)
class Power:
    """The use of a treasure, a herb or a hireling."""

    benefit: Benefit
    uses: Annotated[int, Field(ge=0, le=9)] = 1
    """0 is for as long as the party has it."""
    dice: NumberOrDice | None = None
    """What it heals, or deals."""
