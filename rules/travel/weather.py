"""Sun, rain and dust."""

from rules.dice import d8, d12, d20
from rules.travel.events import WeatherRolled
from rules.travel.state import CampaignSettings, Party
from rules.travel.terrain import Terrain
from rules.travel.trip import Trip

SUNNY_FROM = 7


def sky(party: Party, settings: CampaignSettings, terrain: Terrain | None) -> str:
    """`sun`, `rain` or `dust`, over the given terrain."""
    if not party.raining:
        return "sun"
    return "dust" if terrain and terrain.desert and not settings.desert_dice else "rain"


def roll_weather(trip: Trip) -> None:
    party = trip.party
    if trip.terrain.desert and trip.settings.desert_dice:
        roll = trip.roll(d8 if party.raining else 2 * d20, "desert-weather")
    else:
        roll = trip.roll(d12, "weather-while-raining") if party.raining else trip.roll(d20, "weather-while-sunny")
    party.raining, party.weather_day = roll < SUNNY_FROM, party.day
    trip.tell(WeatherRolled(sky(party, trip.settings, trip.terrain)))
