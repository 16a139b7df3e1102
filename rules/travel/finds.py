"""What a party can come upon: encounters, hazards, features and treasure."""

from itertools import pairwise
from typing import Literal

from rules.dice import d2, d6
from rules.travel.campaign import RECURRING
from rules.travel.events import BearingsFound, Found
from rules.travel.hexes import DIRECTIONS, Direction, Hex
from rules.travel.state import MAX_LOOT, Loot, Pace
from rules.travel.trip import Trip
from rules.travel.world import About, Fact

Surprise = Literal["", "ours", "theirs"]

ENCOUNTER_ROWS = {2: "locals", 3: "threats", 4: "strangers", 5: "loners", 6: "bosses"}
PACE_SURPRISE: dict[Pace, Surprise] = {Pace.GO: "", Pace.SCOUT: "ours", Pace.RUSH: "theirs"}
MAP_DISTANCE = 10


def encounter(trip: Trip, surprise: Surprise | None = None) -> None:
    """`surprise` says who has it, if not the pace."""
    while (row := trip.roll(d6, "encounter-kind")) == 1 and not trip.has_own(RECURRING):
        pass
    if row == 1:
        table = RECURRING
    else:
        terrain = trip.terrain
        land = terrain.first if terrain.first is terrain.second or trip.roll(d2, "half") == 1 else terrain.second
        # A campaign's one list for the whole land stands in for each row that it has no list of its own for.
        table = f"{land}-{ENCOUNTER_ROWS[row]}"
        if not trip.has_own(table) and trip.has_own(f"{land}-encounters"):
            table = f"{land}-encounters"
    text, _ = trip.draw(table)
    if surprise is None:
        surprise = PACE_SURPRISE[trip.party.pace]
    report(trip, Found(Fact(trip.party.hex, About.ENCOUNTER, text, trip.party.turns), row, surprise))


def hazard(trip: Trip, hex: Hex | None = None, *, hidden: bool = False) -> None:
    text, _ = trip.draw("hazard")
    report(trip, Found(Fact(hex or trip.party.hex, About.HAZARD, text), hidden=hidden))


def feature(trip: Trip, hex: Hex | None = None, about: About = About.FEATURE, *, hidden: bool = False) -> None:
    hex = hex or trip.party.hex
    text, rules = trip.draw("features")
    if "road" not in rules:
        report(trip, Found(Fact(hex, about, text), hidden=hidden))
        return
    direction = _direction(trip)
    ways = {direction: trip.roll(2 * d6, "road"), direction.opposite: trip.roll(d6, "road")}
    found = report(trip, Found(Fact(hex, about, text), road=direction, hidden=hidden))
    for way, length in ways.items():
        end = lay_road(trip, hex, way, length, found)
        if end != hex:
            trip.make(Fact(end, About.WAITING), hidden=found.hidden, cause=found.fact)


def treasure(trip: Trip) -> None:
    party = trip.party
    text, rules = trip.draw("treasure")
    mark = party.hex.line(_direction(trip), MAP_DISTANCE)[-1] if "map" in rules else None
    found = report(trip, Found(Fact(party.hex, About.TREASURE, text, party.turns), mark=mark))
    if mark:
        trip.make(Fact(mark, About.MARK), hidden=found.hidden, cause=found.fact)
    party.loot = [*party.loot, Loot(found.fact, "shifting" in rules)][-MAX_LOOT:]


def report(trip: Trip, found: Found) -> Found:
    """Tell of a find and note it on its hex. The party hears nothing of what a GM puts out of its sight."""
    fact = found.fact
    in_sight = fact.hex == trip.party.hex or fact.about is About.LANDMARK
    trip.tell(found)
    trip.make(found.fact, known=in_sight, hidden=found.hidden)
    found.unseen = not in_sight
    if fact.about is About.FEATURE and in_sight and not found.hidden:
        find_bearings(trip)
    return found


def lay_road(trip: Trip, start: Hex, direction: Direction, length: int, found: Found | None = None) -> Hex:
    """Returns the hex in which the road ends."""
    hexes = start.line(direction, length)
    for near, far in pairwise(hexes):
        for hex, way in ((near, direction), (far, direction.opposite)):
            trip.make(
                Fact(hex, About.ROAD, way),
                known=hex.distance(trip.party.hex) <= 1,
                hidden=bool(found and found.hidden),
                cause=found.fact if found else None,
            )
    return hexes[-1]


def find_bearings(trip: Trip) -> None:
    if trip.party.lost:
        trip.party.lost = False
        trip.tell(BearingsFound())


def _direction(trip: Trip) -> Direction:
    return DIRECTIONS[trip.roll(d6, "direction") - 1]
