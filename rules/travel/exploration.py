"""The exploration die, and traces."""

from rules.dice import d6
from rules.travel.drain import drain
from rules.travel.events import Explored, TracesAvoided, TracesSeen
from rules.travel.finds import encounter, feature, hazard, treasure
from rules.travel.state import Pace
from rules.travel.trip import Trip
from rules.travel.weather import roll_weather


def explore(trip: Trip, *, familiar: bool = True, night: bool = False) -> None:
    party = trip.party
    roll = trip.roll(d6, "exploration")
    trip.tell(Explored())
    if roll == 1:
        encounter(trip)
    elif roll == 2:
        traces(trip, night=night)
    elif roll == 3:
        roll_weather(trip)
        if any(traveller.ranger for traveller in party.travellers):
            traces(trip, night=night)
    elif night:
        return
    elif roll == 4:
        drain(trip)
    elif roll == 5:
        hazard(trip)
        if party.pace is Pace.SCOUT:
            feature(trip)
    elif party.pace is not Pace.RUSH:
        feature(trip)
    elif familiar:
        drain(trip)
    else:
        hazard(trip)


def traces(trip: Trip, *, night: bool = False) -> None:
    trip.tell(TracesSeen(night))
    choice = trip.ask("night_traces", "wait", "pack_up") if night else trip.ask("traces", "carry_on", "veer_off")
    if choice in ("pack_up", "veer_off"):
        trip.tell(TracesAvoided(night))
        return
    roll = trip.roll(d6, "traces")
    trip.tell(Explored())
    if roll == 1:
        encounter(trip, surprise="theirs")
    elif roll == 2:
        encounter(trip, surprise="ours")
    elif roll in (3, 4):
        hazard(trip)
        if roll == 4:
            feature(trip)
    else:
        if roll == 5:
            encounter(trip, surprise="")
        treasure(trip)
