"""Terrain: a pair of lands, perhaps inside a zone, and what such a place is called."""

from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple


class Land(StrEnum):
    """In the order of the d6."""

    PLAINS = "plains"
    DRY = "dry"
    FOREST = "forest"
    HILLS = "hills"
    WET = "wet"
    WEIRD = "weird"


LANDS = PLAINS, DRY, FOREST, HILLS, WET, WEIRD = tuple(Land)
ZONES = {DRY: "Desert", FOREST: "Jungle", HILLS: "Mountain Range", WET: "Coast"}

# A name with {} takes one of the weird adjectives.
_PAIRS = {
    (PLAINS, PLAINS): "Plains",
    (PLAINS, DRY): "Steppe",
    (PLAINS, FOREST): "Open Woodland",
    (PLAINS, HILLS): "Downs",
    (PLAINS, WET): "River",
    (PLAINS, WEIRD): "Landmark Plain",
    (DRY, DRY): "Desert",
    (DRY, FOREST): "Thornwood",
    (DRY, HILLS): "Badlands",
    (DRY, WET): "Swamp",
    (DRY, WEIRD): "{} Barrens",
    (FOREST, FOREST): "Jungle",
    (FOREST, HILLS): "Wooded Hills",
    (FOREST, WET): "Flooded Forest",
    (FOREST, WEIRD): "{} Forest",
    (HILLS, HILLS): "Mountain Range",
    (HILLS, WET): "Lakeland",
    (HILLS, WEIRD): "{} Hills",
    (WET, WET): "Coast",
    (WET, WEIRD): "{} Waters",
    (WEIRD, WEIRD): "Geographic Wonder",
}
# Each zone paired with each land, in the order of the d6.
_IN_ZONE = {
    DRY: ("Salt Flats", "Desert", "Cactus Forest", "High Dunes", "Oasis", "{} Desert"),
    FOREST: ("Jungle Clearing", "Bamboo Brake", "Jungle", "Cloud Forest", "Jungle River", "{} Jungle"),
    HILLS: ("High Meadow", "Bare Peaks", "Mountain Pines", "Mountain Range", "Glacier", "Draconic Desolation"),
    WET: ("Salt Meadow", "Sandy Shore", "Mangroves", "Sea Cliffs", "Coast", "{} Coast"),
}


class Terrain(NamedTuple):
    """Make one with `Terrain.of`, which puts the pair in order."""

    first: Land
    second: Land
    zone: Land | None = None
    adjective: str = ""

    @classmethod
    def of(cls, one: Land, other: Land, zone: Land | None = None) -> "Terrain":
        """The terrain of a pair; a double of a land that has a zone is that zone."""
        first, second = sorted((one, other), key=LANDS.index)
        return cls(first, second, first if first is second and first in ZONES else zone)

    @property
    def _pattern(self) -> str:
        if self.zone is None:
            return _PAIRS[self.first, self.second]
        return _IN_ZONE[self.zone][LANDS.index(self.second if self.first is self.zone else self.first)]

    @property
    def name(self) -> str:
        # "Alive" cannot stand before a noun.
        return self._pattern.format(self.adjective.replace("Alive", "Living") or "Weird")

    @property
    def takes_adjective(self) -> bool:
        return "{}" in self._pattern

    @property
    def desert(self) -> bool:
        return self.zone is DRY

    @property
    def terrible(self) -> bool:
        """Mountainous or swampy."""
        return self.zone is HILLS or (self.zone is None and (self.first, self.second) == (DRY, WET))

    @property
    def code(self) -> str:
        """The stored form, such as `dry/weird/dry/Haunted`."""
        return "/".join((self.first, self.second, self.zone or "", self.adjective))

    @staticmethod
    @lru_cache(maxsize=256)
    def decode(code: str) -> "Terrain":
        first, second, zone, adjective = code.split("/")
        if zone and zone not in ZONES:
            raise ValueError(f"{zone} has no zone")
        return Terrain.of(Land(first), Land(second), Land(zone) if zone else None)._replace(adjective=adjective)
