"""The GM's orders."""

from collections.abc import Callable
from typing import ClassVar, Literal

from rules.errors import Refusal
from rules.travel import day, finds
from rules.travel.drain import drain
from rules.travel.events import Found, Overruled
from rules.travel.exploration import explore, traces
from rules.travel.forage import forage
from rules.travel.hexes import Direction, Hex
from rules.travel.orders.order import Order
from rules.travel.survey import with_adjective
from rules.travel.terrain import ZONES, Land, Terrain
from rules.travel.trip import Trip
from rules.travel.weather import roll_weather
from rules.travel.world import About, Fact

CALLS: dict[str, Callable[[Trip], object]] = {
    "exploration": explore,
    "encounter": finds.encounter,
    "traces": traces,
    "weather": roll_weather,
    "drain": drain,
    "hazard": finds.hazard,
    "feature": finds.feature,
    "treasure": finds.treasure,
    "forage": forage,
}


class Override(Order, frozen=True):
    override: ClassVar[bool] = True


def _out_of_sight(trip: Trip, hex: Hex) -> bool:
    return hex.distance(trip.party.hex) > 1


class SetTerrain(Override, frozen=True):
    kind: Literal["terrain"] = "terrain"
    hex: Hex
    first: Land
    second: Land
    in_zone: bool = False
    """The hex lies in the first land's zone."""

    def play(self, trip: Trip) -> None:
        if self.in_zone and self.first not in ZONES:
            raise Refusal("Only dry, forest, hills and wet land form zones.")
        with trip.surveying(self.hex):
            terrain = with_adjective(trip, Terrain.of(self.first, self.second, self.first if self.in_zone else None))
        fact = Fact(self.hex, About.TERRAIN, terrain.code)
        if trip.place(self.hex).terrain:
            trip.alter("amend", fact)
        else:
            trip.make(fact, known=False)
        trip.tell(Overruled("terrain", self.hex, unseen=_out_of_sight(trip, self.hex), screened=True))


class Add(Override, frozen=True):
    """Put a feature or a hazard on a hex; with no text, it is rolled."""

    kind: Literal["add"] = "add"
    hex: Hex
    what: Literal["feature", "hazard"]
    text: str = ""
    hidden: bool = False

    @property
    def rolls(self) -> bool:
        return not self.text

    def play(self, trip: Trip) -> None:
        if self.text:
            finds.report(trip, Found(Fact(self.hex, About(self.what), self.text), hidden=self.hidden))
        elif self.what == "feature":
            finds.feature(trip, self.hex, hidden=self.hidden)
        else:
            finds.hazard(trip, self.hex, hidden=self.hidden)


class Remove(Override, frozen=True):
    kind: Literal["remove"] = "remove"
    fact: Fact

    def play(self, trip: Trip) -> None:
        hex = self.fact.hex
        in_plain_sight = hex == trip.party.hex and self.fact in trip.place(hex).facts
        trip.alter("erase", self.fact)
        trip.tell(Overruled("erased", hex, unseen=not in_plain_sight))


class LayRoad(Override, frozen=True):
    kind: Literal["road"] = "road"
    hex: Hex
    direction: Direction
    length: int = 1

    def play(self, trip: Trip) -> None:
        if finds.lay_road(trip, self.hex, self.direction, self.length) == self.hex:
            raise Refusal(f"The map ends there: there is nothing to the {self.direction.word} of {self.hex}.")
        trip.tell(Overruled("road", self.hex, unseen=_out_of_sight(trip, self.hex)))


class BreakRoad(Override, frozen=True):
    kind: Literal["break"] = "break"
    hex: Hex
    direction: Direction

    def play(self, trip: Trip) -> None:
        beyond = self.hex.step(self.direction)
        if beyond is None or not trip.place(self.hex).has_road(self.direction):
            raise Refusal(f"No open road leaves {self.hex} to the {self.direction.word}.")
        trip.alter("erase", Fact(self.hex, About.ROAD, self.direction))
        trip.alter("erase", Fact(beyond, About.ROAD, self.direction.opposite))
        trip.tell(Overruled("broken", self.hex, unseen=_out_of_sight(trip, self.hex)))


class SetWeather(Override, frozen=True):
    kind: Literal["weather"] = "weather"
    raining: bool

    def play(self, trip: Trip) -> None:
        trip.party.raining, trip.party.weather_day = self.raining, trip.party.day
        trip.tell(Overruled("rain" if self.raining else "sun"))


class SetTerrible(Override, frozen=True):
    kind: Literal["terrible"] = "terrible"
    terrible: bool

    def play(self, trip: Trip) -> None:
        trip.party.terrible = self.terrible
        trip.tell(Overruled("terrible" if self.terrible else "eased"))


class Teleport(Override, frozen=True):
    """Move the party at no cost in time, and with no exploration die."""

    kind: Literal["teleport"] = "teleport"
    drafted: ClassVar[bool] = True
    hex: Hex

    def play(self, trip: Trip) -> None:
        day.arrive(trip, self.hex)


class Call(Override, frozen=True):
    kind: Literal["call"] = "call"
    drafted: ClassVar[bool] = True
    roll: str
    """A key of `CALLS`."""

    def play(self, trip: Trip) -> None:
        if self.roll not in CALLS:
            raise Refusal(f"That is not a roll. Choose from: {', '.join(CALLS)}.")
        CALLS[self.roll](trip)
