"""The shape of a day: moving, arriving, camping and waking."""

from rules.dice import d4
from rules.errors import Refusal
from rules.travel.drain import drain
from rules.travel.events import Camped, Dawned, Entered, Halted
from rules.travel.exploration import explore
from rules.travel.finds import feature, find_bearings, treasure
from rules.travel.forage import eat, forage
from rules.travel.hexes import TOWN, Direction, Hex
from rules.travel.reckoning import allowance, ways, worst
from rules.travel.state import Today
from rules.travel.survey import look_around, survey
from rules.travel.trip import Trip
from rules.travel.weather import roll_weather
from rules.travel.world import FEATURES, About


def move(trip: Trip, direction: Direction) -> None:
    party, settings = trip.party, trip.settings
    way = ways(party, settings, trip.place).get(direction)
    if way is None:
        raise Refusal(f"The map ends here: there is nothing to the {direction.word}.")
    if not way.open:
        if not party.today.hexes:
            raise Refusal("Scouting while hunting leaves no time to travel. Camp here, or change the pace.")
        camp(trip)
        way = ways(party, settings, trip.place)[direction]
        if not way.open:
            trip.tell(Halted())
            return
    today, familiar = party.today, trip.place(way.hex).familiar
    today.hexes += 1
    today.ground = worst(today.ground, way.ground)
    extra_hex = today.soldiering and not today.soldiered and today.hexes == sum(allowance(party, settings).values())
    swift = sum(way.ground.values()) > settings.modifier_cap
    arrive(trip, way.hex, direction, swift=swift and way.hex != TOWN)
    if extra_hex:
        today.soldiered = True
        with trip.apart("soldiering"):
            drain(trip, soldiering=True)
    if not swift and way.hex != TOWN:
        explore(trip, familiar=familiar)


def arrive(trip: Trip, hex: Hex, direction: Direction | None = None, *, swift: bool = False) -> None:
    """Stand in a hex, look about, and find whatever was waiting there."""
    trip.walk(trip.party.hex if direction else hex, hex)
    terrain = survey(trip, hex)
    trip.tell(Entered(hex, terrain, trip.party.day, direction, swift))
    awaited = trip.place(hex).all(About.WAITING, About.MARK)
    look_around(trip)
    if hex == TOWN or trip.place(hex).all(*FEATURES):
        find_bearings(trip)
    for fact in awaited:
        trip.alter("erase", fact)
        with trip.apart(fact.about):
            if fact.about is About.WAITING:
                feature(trip)
            else:
                treasure(trip)


def camp(trip: Trip) -> None:
    party = trip.party
    trip.tell(Camped(party.hex, party.day))
    water = forage(trip)
    if trip.settings.eating:
        eat(trip)
    if trip.settings.night_rolls and party.hex != TOWN:
        with trip.apart("night"):
            explore(trip, night=True)
    party.day += 1
    party.today = Today(waterless=not water)
    (party.pace, party.hunting), party.tomorrow = party.planned, None
    for traveller in party.travellers:
        for item in traveller.items:
            if item.shifting:
                item.slots = trip.roll(d4, "slots")
    trip.tell(Dawned(party.day, party.today.waterless))
    if party.weather_day < party.day - 1:
        roll_weather(trip)
