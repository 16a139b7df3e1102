"""The party's own orders."""

from typing import ClassVar, Literal

from rules.errors import Refusal
from rules.travel import day
from rules.travel.events import Founded, Paced, Rested, SoldieredOn
from rules.travel.hexes import TOWN, Direction
from rules.travel.orders.order import Order
from rules.travel.state import BURDENS, Pace
from rules.travel.survey import look_around
from rules.travel.trip import Trip


class Begin(Order, frozen=True):
    kind: Literal["begin"] = "begin"
    undoable: ClassVar[bool] = False

    def play(self, trip: Trip) -> None:
        trip.tell(Founded())
        trip.walk(TOWN, TOWN)
        look_around(trip)


class SetPace(Order, frozen=True):
    kind: Literal["pace"] = "pace"
    pace: Pace
    hunting: bool = False

    def play(self, trip: Trip) -> None:
        party, wanted = trip.party, (self.pace, self.hunting)
        if party.today.hexes:
            party.tomorrow = None if wanted == (party.pace, party.hunting) else wanted
        else:
            party.pace, party.hunting = wanted
        trip.tell(Paced(self.pace, self.hunting, tomorrow=party.tomorrow is not None))


class Move(Order, frozen=True):
    kind: Literal["move"] = "move"
    drafted: ClassVar[bool] = True
    direction: Direction
    first: SetPace | None = None
    """A change of pace asked for in the same breath, which one undo takes back with the move."""

    def play(self, trip: Trip) -> None:
        if self.first:
            self.first.play(trip)
        day.move(trip, self.direction)


class Camp(Order, frozen=True):
    kind: Literal["camp"] = "camp"
    drafted: ClassVar[bool] = True

    def play(self, trip: Trip) -> None:
        day.camp(trip)


class SoldierOn(Order, frozen=True):
    kind: Literal["soldier_on"] = "soldier_on"

    def play(self, trip: Trip) -> None:
        if trip.party.today.soldiering:
            raise Refusal("The party can soldier on only once a day.")
        trip.party.today.soldiering = True
        trip.tell(SoldieredOn())


class Rest(Order, frozen=True):
    kind: Literal["rest"] = "rest"

    def play(self, trip: Trip) -> None:
        if trip.party.hex != TOWN:
            raise Refusal("The party can rest only in town.")
        for traveller in trip.party.travellers:
            for burden in BURDENS:
                traveller.troubles.pop(burden, None)
        trip.tell(Rested())
