"""What happens while the bot referees, as facts."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rules.tables.traits import Benefit, Nature, Offer, Power, Trick
from rules.travel.events import Result
from rules.travel.hexes import Hex

Who = int | str
"""A traveller's seat, or a hireling's name."""


@dataclass
class Ruled(Result):
    """Something that a GM would have settled."""


@dataclass
class Fateful(Ruled):
    """The dice have decided something that undo cannot take back."""


@dataclass
class RefereeChanged(Ruled):
    """Since the party's last turn, a GM has taken the campaign over or has given it back."""

    to_the_bot: bool


@dataclass
class HandedOver(Ruled):
    """A GM has the bot referee one encounter or one site."""


@dataclass
class MetInPeace(Ruled):
    """Those who were met mean no harm, so there was nothing to choose."""

    encounter: int
    talks: bool
    called: str = ""
    """As the report will call them."""


@dataclass
class Attempted(Fateful):
    traveller: int
    aim: Literal["sneak", "flee", "peril", "venom"]
    ability: str
    target: int
    roll: int
    """0 if the traveller was fated to fail."""
    passed: bool


@dataclass
class Parleyed(Fateful):
    foes: str
    faces: list[int]
    shift: int
    answer: Literal["attack", "gift", "toll", "pass", "friend"]


class Swing(NamedTuple):
    who: Who
    die: int
    face: int


class Scuffle(NamedTuple):
    """One group of a round."""

    ours: list[Swing]
    theirs: list[int]
    victim: Who | None = None
    """Which of ours took the wound; None if it was one of theirs, or nobody."""
    wound: int = 0
    felled: bool = False


class Opponents(NamedTuple):
    one: str
    many: str
    nature: Nature
    name: str = ""
    """Of the person who leads them."""


@dataclass
class RoundFought(Fateful):
    number: int
    foes: Opponents
    scuffles: list[Scuffle]
    standing: tuple[int, int]
    fallen: tuple[int, int]
    """Both are ours and then theirs, once the round is over."""
    surprise: Literal["", "ours", "theirs"] = ""
    parting: bool = False
    """It is the price of a failed escape."""
    losses: list[tuple[Who, int, int]] = field(default_factory=list)
    """Each of ours who has been hurt in this fight, with their HP as it began and now."""
    fell_earlier: list[tuple[Who, int]] = field(default_factory=list)
    """Each of ours who was down before this round, with the round in which they fell."""


@dataclass
class TrickPlayed(Fateful):
    """A blast or a dread, as the fight opens."""

    foes: str
    trick: Trick
    victims: list[Who]
    damage: int = 0


@dataclass
class NerveTried(Fateful):
    foes: str
    roll: int
    """0 if their leader fell, which needs no roll."""
    morale: int
    broke: bool


@dataclass
class Aided(Ruled):
    """An item or a hireling has done its part."""

    source: str
    benefit: Benefit
    traveller: int = 0
    """Whom it healed, cured or armed."""
    amount: int = 0
    spent: bool = False


@dataclass
class Blasted(Fateful):
    source: str
    foe: str
    damage: int
    felled: bool


@dataclass
class LayDying(Fateful):
    who: Who
    faces: list[int]
    died: bool
    cause: str
    level: int = 1
    mourned: bool = False
    """Someone is still on their feet."""


@dataclass
class Pocketed(Ruled):
    source: Literal["purse", "lifted", "beast", "hoard", "pilfered", "gift"]
    coin: int = 0
    rations: int = 0


@dataclass
class Dug(Fateful):
    traveller: int
    face: int
    needed: int
    coin: int
    """What was won or, after a cave-in, buried."""
    damage: int = 0
    """0 unless it caved in."""


@dataclass
class GaveUp(Ruled):
    why: Literal["toll", "fed", "dropped", "robbed"]
    coin: int = 0
    rations: int = 0
    items: list[str] = field(default_factory=list)


@dataclass
class Stowed(Ruled):
    """The treasure just found has gone on a sheet."""

    traveller: int
    power: Power | None = None


@dataclass
class Favoured(Ruled):
    """What came of a talk, or of a site's offer."""

    offer: Offer | None
    """None if there was nothing that the party needs."""
    ware: str = ""
    price: int = 0


@dataclass
class Noticed(Ruled):
    """A line of a site's own words."""

    text: str


@dataclass
class HeardOf(Ruled):
    hex: Hex
    text: str
    distance: int


@dataclass
class Skirted(Ruled):
    """The party went round a hazard, or took its time over a room."""

    cost: Literal["hex", "fatigue", "noise"]
    way: str = ""
    traveller: int = 0
    """Who took the Fatigue."""


@dataclass
class Harmed(Fateful):
    """A failed check against a peril, in the peril's own words."""

    traveller: int
    failure: str


@dataclass
class FellBack(Ruled):
    hex: Hex


@dataclass
class SteppedIn(Ruled):
    """The party has come to a room, or to a site that has none."""

    site: str
    sight: str
    room: str = ""
    number: int = 0
    of: int = 0


@dataclass
class CameOut(Ruled):
    site: str
    door: str = ""
    """What bars the way on."""
    secret: str = ""
    still_held: bool = False
    """The party saw every room, but passed some who live there."""
    id: int = 0
    """The site's."""


@dataclass
class Slept(Ruled):
    healed: list[int] = field(default_factory=list)
    hungry: list[int] = field(default_factory=list)
    thirsty: list[int] = field(default_factory=list)
    wasted: dict[int, int] = field(default_factory=dict)
    """The HP that each lost."""
    warned: list[int] = field(default_factory=list)
    """One more such night will cost them HP."""


@dataclass
class Welcomed(Ruled):
    """The party has reached a town, and rested."""

    experience: int
    levels: dict[int, int] = field(default_factory=dict)
    """Each new level, by seat."""
    to_go: int = 0
    """The experience that the traveller nearest to a level still needs."""
    gained: dict[int, int] = field(default_factory=dict)
    """How many levels, by seat."""
    rations: int = 0
    """What the town gave."""


@dataclass
class Departing(Ruled):
    """Hirelings have gone."""

    names: list[str]
    why: Literal["paid_off", "shaken"]


@dataclass
class Shopped(Ruled):
    traveller: int
    ware: str
    price: int
    """Less than 0 for a sale."""
