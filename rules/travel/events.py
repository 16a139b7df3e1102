"""What happens on a journey, as facts. The only wording in them is a table's or a GM's."""

from dataclasses import dataclass, field
from typing import Literal

from rules.play import Chose, Event
from rules.replay import Die
from rules.travel.facts import Aspect, Fact
from rules.travel.hexes import Direction, Hex
from rules.travel.records import AnyRecord
from rules.travel.sites import Sighting
from rules.travel.standing import Attitude, Upshot
from rules.travel.state import KindOfPlace, Pace, Traveller, Trouble
from rules.travel.terrain import Terrain


@dataclass
class Charted(Event):
    """A change to the world, or to what the party knows of it. It is for the store, never for a card."""

    act: Literal["make", "amend", "see", "erase"]
    record: AnyRecord
    hidden: bool = False
    amended: tuple[str, ...] = ()
    """The only fields that are stored, so that a GM's edit since the turn read the record is kept."""


@dataclass
class Walked(Event):
    """A leg of the party's route, for the store. It starts where it ends if the party did not walk there."""

    start: Hex
    end: Hex


@dataclass(kw_only=True)
class Result(Event):
    """One part of a turn, with the dice that made it."""

    dice: list[Die] = field(default_factory=list)
    part: str = ""
    """Names it within its turn, so that a GM's changes to a draft can be kept."""
    wording: str = ""
    """What the GM wrote in its place."""
    hidden: bool = False
    """The GM keeps it from the players, until he reveals it."""
    unseen: bool = False
    """It happened out of the party's sight."""
    screened: bool = False
    """It was rolled behind the screen, so its dice are the GM's alone."""
    chosen: Chose | None = None
    """Who chose the move, the camp or the like that this tells of. With no ballots, it was a GM."""


@dataclass
class Founded(Result):
    pass


@dataclass
class AtAPlace(Result):
    hex: Hex
    place: KindOfPlace = field(default="wilds", kw_only=True)


@dataclass
class Entered(AtAPlace):
    terrain: Terrain
    day: int
    direction: Direction | None = None
    """None if the GM put the party there."""
    swift: bool = False
    """The going was so good that no exploration die was rolled."""
    scenery: str = ""
    """The end of the sentence "The party heads north, …"."""
    weather: str = ""
    """A sentence about the weather on this land."""
    rivers: list[Direction] = field(default_factory=list)
    """The ways by which a river leaves a hex that is new to the party."""


@dataclass
class Viewed(Result):
    hex: Hex
    terrain: Terrain


@dataclass
class OfARegion(Result):
    region: int
    name: str
    danger: int
    """0 if the party does not know it."""


@dataclass
class Crossed(OfARegion):
    """The hex that the party has just entered is in another region."""


@dataclass
class DangerLearnt(OfARegion):
    """The party has met something in a region, and can now judge it."""


@dataclass
class Warned(Result):
    """There are signs of country that is much worse than the last."""

    direction: Direction | None
    """Where it lies. None if the party has just gone into it."""
    sign: str = ""


@dataclass
class Explored(Result):
    """The exploration die, or the die for traces. What it led to is told next."""


@dataclass
class Reached(Result):
    """The hex that the party has just entered has a name: its own, or a site's."""

    fact: Fact
    """The name, or the site."""
    name: str
    day: int


@dataclass
class Searched(Result):
    hex: Hex
    day: int


@dataclass
class SearchFailed(Result):
    pass


@dataclass
class Resettled(Result):
    """A GM's map has started the world anew."""

    home: Hex


@dataclass
class Found(Result):
    """An encounter, hazard, feature or treasure."""

    fact: Fact
    row: int = 0
    """An encounter's d6."""
    surprise: Literal["", "ours", "theirs"] = ""
    road: Direction | None = None
    mark: Hex | None = None
    site: Sighting | None = None
    distance: str = ""
    reaction: str = ""
    own: bool = False
    """An encounter that came from a campaign's own table."""
    lying: bool = False
    """It was on the hex before the party came."""
    afar: bool = False
    """It lies in the next hex, and has come into sight."""
    rewritten: bool = False
    """Its fact is in the GM's words."""
    again: bool = False
    """It was there already, and the party has come upon it once more."""
    name: str = ""
    """Of the person who is met."""
    first_meeting: bool = False
    """It is a person whom no party has met before."""
    called: str = ""
    """A few words for those who are met. Empty where there are only a GM's."""
    faction: str = ""
    boss: bool = False
    """The person is that faction's Boss."""
    attitude: Attitude | None = None
    """The person's who is met again, or else the faction's."""
    faction_attitude: Attitude | None = None
    """Of the faction of one who is met again."""


@dataclass
class Deed(Result):
    """What the party did about an encounter, a hazard or a site."""

    fact: Fact
    outcome: Upshot
    called: str = ""
    """What it was done to, in a few words. Empty where there are only a GM's."""
    named: bool = False
    """That is a name."""
    room: str = ""
    rooms_done: int = 0
    rooms: int = 0


@dataclass
class Remarked(Result):
    """A GM's line on a deed. The fact is of what it was done to, and has the GM's words."""

    fact: Fact


@dataclass
class Regarded(Result):
    """A deed has changed the attitude of a person or a faction, or has given the party a leader's name."""

    id: int
    name: str
    attitude: Attitude
    introduced: bool = False


@dataclass
class Detailed(Result):
    """One part of another result, which a GM can reroll or rewrite. It is in a draft, and is never published."""

    of: str
    """The part that it fills in."""
    aspect: Aspect
    text: str = ""


@dataclass
class TracesSeen(Result):
    night: bool = False
    clue: str = ""
    alive: bool | None = None
    """Whether the thing ahead is alive or still. None if there is no clue."""


@dataclass
class TracesAvoided(Result):
    night: bool = False


@dataclass
class NothingNew(Result):
    """A Feature or Hazard result, in a hex that the party has entered before and that holds none."""


@dataclass
class WeatherRolled(Result):
    sky: str


@dataclass
class Drained(Result):
    victim: Literal["leader", "loser", "everyone"]
    harm: str
    """A `Trouble`, or `choice`, `item`, `hp`, `bearings` or `supplies`."""
    amount: int = 1
    soldiering: bool = False


@dataclass
class Resisted(Result):
    traveller: int
    target: float
    saved: bool
    doomed: bool = False


@dataclass
class Suffered(Result):
    traveller: int
    harm: str
    """A `Trouble`, or `item`, `hp`, `bearings`, `rations` or `weapons`."""
    amount: int = 1
    item: str = ""
    refereed: bool = False
    """It has had its whole effect, and leaves nothing for a GM to settle."""


@dataclass
class BearingsFound(Result):
    pass


@dataclass
class Camped(AtAPlace):
    day: int


@dataclass
class Foraged(Result):
    traveller: int
    target: int
    succeeded: bool
    rations: int = 0
    barren: bool = False


@dataclass
class Windfall(Result):
    traveller: int
    herb: bool
    note: str = ""
    """What the herb looks like, and what it does."""


@dataclass
class Ate(Result):
    rations: int
    hungry: list[int] = field(default_factory=list)


@dataclass
class Dawned(Result):
    day: int
    waterless: bool = False


@dataclass
class Halted(Result):
    """The party camped in order to move, and the new day allows no move."""


StopReason = Literal["arrived", "find", "choice", "town", "distance", "stuck", "water", "shore"]


@dataclass
class RouteStopped(Result):
    """The end of a stretch of a route, which goes on unless the party has arrived, or open water bars the way."""

    destination: Hex
    reason: StopReason
    """`distance` if the stretch is as long as one may be, and `stuck` if the pace allows no way on."""
    hexes: int
    """How many the stretch walked."""


@dataclass
class VotingSet(Result):
    seconds: int
    """How long each vote stays open. 0 if the party no longer votes."""


@dataclass
class Lapsed(Result):
    """A vote was won by something that could no longer be done."""

    option: str


@dataclass
class Paced(Result):
    pace: Pace
    hunting: bool
    tomorrow: bool = False


@dataclass
class SoldieredOn(Result):
    pass


@dataclass
class Rested(Result):
    cleared: bool = True
    """Someone had a burden."""
    healed: list[int] = field(default_factory=list)


@dataclass
class Waited(Result):
    days: int
    day: int
    """The date afterwards."""


@dataclass
class SheetChanged(Result):
    traveller: int
    change: Literal["joined", "left", "retired", "died", "edited", "given"]
    item: str = ""
    sheet: Traveller | None = None
    """As it was on joining or leaving, for the expedition's report."""


@dataclass
class Edited(Result):
    """What an edit changed on a sheet."""

    traveller: int
    numbers: dict[str, tuple[int, int]] = field(default_factory=dict)
    """Each before and after."""
    traits: dict[str, bool] = field(default_factory=dict)
    took: list[str] = field(default_factory=list)
    dropped: list[str] = field(default_factory=list)
    suffered: list[Trouble] = field(default_factory=list)
    cleared: list[Trouble] = field(default_factory=list)


@dataclass
class Overruled(Result):
    """The GM changed something by hand."""

    what: Literal["terrain", "erased", "road", "broken", "sun", "rain", "terrible", "eased", "boat", "no_boat"]
    hex: Hex | None = None


@dataclass
class Undone(Result):
    what: str
    """The kind of order."""
    direction: Direction | None = None
    hex: Hex | None = None
    """Where the turn had left the party, if it moved."""
    traveller: int = 0
    others: list[int] = field(default_factory=list)
    """More travellers whose sheets it had changed."""
    subjects: list[str] = field(default_factory=list)
    """The items, the entries of a sheet, or the roll that it was about."""
    nights: int = 0
    """The camps that went with it."""
    paced: bool = False
    """A change of pace went with it."""
    treasures: int = 0
    redone: bool = False
    """It is the undo that has been taken back."""
    can_redo: bool = False


@dataclass
class Revealed(Event):
    """The GM told the party of something."""

    fact: Fact
    site: Sighting | None = None


@dataclass
class Described(Event):
    """The GM told the party more of a site. The fact has only the new words."""

    fact: Fact
    name: str


@dataclass
class Noted(Event):
    """The party named a hex, or wrote a note on it."""

    fact: Fact


@dataclass
class Adjusted(Result):
    traveller: int
    changes: dict[str, tuple[int, int]]
    """Each of `hp`, `max_hp`, `rations` and `coin` that was set, before and after."""


@dataclass
class Passed(Result):
    traveller: int
    taker: int
    item: str


@dataclass
class Bequeathed(Result):
    """One who is about to die or retire has passed on what they carried."""

    traveller: int
    heir: int
    items: int
    rations: int
    coin: int
    left_over: tuple[int, int, int] = (0, 0, 0)
    """The items, rations and coin that the heir had no room for."""


@dataclass
class Restocked(Result):
    rations: int
    """What everyone now has, at least."""


@dataclass
class RumourSettled(Result):
    fact: Fact
    true: bool
    concealed: bool = False
    """What it tells of takes a search to find."""

    @property
    def proved(self) -> bool:
        """All that the party can tell on arriving, when a lie and a concealed site have to look alike."""
        return self.true and not self.concealed


@dataclass
class RumourTraced(Result):
    """The site that the rumour just settled was about. It is told apart, so that hiding the site hides it too."""

    fact: Fact
    name: str


@dataclass
class Departed(Event):
    """The party has left a town with these sheets. It is for the report, never for a card."""

    town: Hex
    first_event: int
    """The expedition's, in the party's journal."""
    sheets: list[Traveller]


@dataclass
class Haul:
    """What an expedition gained and lost, from the sheets as they left and as they came back."""

    coin: int = 0
    hp: int = 0
    unshared: list[tuple[int, str]] = field(default_factory=list)
    """The id and the name of each treasure that came home on nobody's sheet."""
    gained: list[str] = field(default_factory=list)
    lost: list[str] = field(default_factory=list)


@dataclass
class Reported(Event):
    """An expedition has ended, in a town or in the wilds."""

    expedition: int
    haul: Haul = field(default_factory=Haul)


@dataclass
class WentIn(Event):
    """A party with no GM opened what was rolled for a site."""

    fact: Fact
    name: str
