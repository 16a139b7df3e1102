"""Finding food and water at the day's end, and eating."""

from rules.dice import d4
from rules.travel.events import Ate, Foraged, Windfall
from rules.travel.hexes import TOWN
from rules.travel.state import MAX_ITEMS, Item, Pace, Party, Traveller
from rules.travel.trip import Trip

PACE_BONUS = {Pace.GO: 0, Pace.SCOUT: 4, Pace.RUSH: -4}
HUNT_BONUS = 8
HERB = "Strange Herb"


def forage_target(party: Party, traveller: Traveller) -> int:
    return traveller.wisdom - 4 + PACE_BONUS[party.pace] + HUNT_BONUS * party.hunting


def forage(trip: Trip) -> bool:
    """Everyone tries. Returns whether there is water for tomorrow."""
    successes = [_try(trip, traveller) for traveller in trip.party.travellers]
    return any(successes) and not trip.terrain.desert


def _try(trip: Trip, traveller: Traveller) -> bool:
    number, target = traveller.number, forage_target(trip.party, traveller)
    barren = trip.party.hex.distance(TOWN) <= trip.settings.barren_radius
    roll, succeeded = trip.check(target, f"forage@{number}")
    rations = int(succeeded and not barren)
    if rations and roll > 1 and trip.under(2 * roll, target):
        rations += trip.roll(d4, f"rations@{number}")
    traveller.rations += rations
    trip.tell(Foraged(number, target, succeeded, rations, barren))
    options = ["rations"] * (not barren) + ["herb"] * (len(traveller.items) < MAX_ITEMS)
    if roll == 1 and options:
        choice = trip.ask("windfall", *options, traveller=number) if len(options) > 1 else options[0]
        if choice == "herb":
            traveller.items.append(Item(HERB))
        else:
            traveller.rations += 4
        trip.tell(Windfall(number, herb=choice == "herb"))
    return succeeded


def eat(trip: Trip) -> None:
    """Each eats his own ration first; whoever then has the most shares with those who had none."""
    travellers = trip.party.travellers
    empty_handed = [traveller for traveller in travellers if not traveller.rations]
    for traveller in travellers:
        traveller.rations = max(traveller.rations - 1, 0)
    hungry = []
    for traveller in empty_handed:
        giver = max(travellers, key=lambda each: each.rations)
        if giver.rations:
            giver.rations -= 1
        else:
            hungry.append(traveller.number)
    trip.tell(Ate(len(travellers) - len(hungry), hungry))
