"""The part of a campaign that one week's turn looks at. Its size is fixed, however old the campaign is."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Generic, TypeVar

from rules.travel.grid import Grid
from rules.travel.hexes import Hex
from rules.travel.records import (
    Faction,
    Happening,
    Holding,
    Meeting,
    Person,
    Prosperity,
    Record,
    Region,
    Room,
    Site,
    Tidings,
    Visit,
    record_id,
)
from rules.travel.standing import SiteState
from rules.travel.state import CampaignSettings

Subject = TypeVar("Subject", Site, Person, Faction)

EARSHOT = 16
"""How many hexes from a town news travels with no party to bring it."""
PROSPERITY_ID = record_id(None, "prosperity")


@dataclass(frozen=True)
class Watched(Generic[Subject]):
    """A record as it truly is, and what the town has heard of it."""

    record: Subject
    known: bool = True
    word: Tidings | None = None
    """The latest that the town has had."""

    @property
    def is_as_heard(self) -> bool:
        """If not, news of it would give away a GM's secret, or the deed of a party that is not home."""
        them, word = self.record, self.word
        if isinstance(them, Site):
            heard = (word.state, word.hoard_taken) if isinstance(word, Visit) else (SiteState.SEEN, False)
            return self.known and heard == (them.state, them.hoard_taken)
        return self.known and isinstance(word, Meeting) and (word.attitude, word.face) == (them.attitude, them.new_face)


@dataclass
class Survey:
    """It holds nothing that a GM has hidden."""

    seed: str
    settings: CampaignSettings = field(default_factory=CampaignSettings)
    sites: list[Watched[Site]] = field(default_factory=list)
    rooms: list[Room] = field(default_factory=list)
    last_visited: dict[int, int] = field(default_factory=dict)
    """The day, by site, whether or not the town has heard."""
    people: list[Watched[Person]] = field(default_factory=list)
    factions: list[Watched[Faction]] = field(default_factory=list)
    regions: list[Region] = field(default_factory=list)
    """Those that the town knows."""
    known_hexes: dict[int, list[Hex]] = field(default_factory=dict)
    """By region, for those that are not `reputed`."""
    reputed: set[int] = field(default_factory=set)
    """The regions whose danger it knows."""
    holdings: list[Holding] = field(default_factory=list)
    """All of the factions' and of the regions', hidden or not."""
    free_hexes: list[Hex] = field(default_factory=list)
    """Dry land that the town knows, with nothing on it."""
    parties: list[Hex] = field(default_factory=list)
    past: list[Happening] = field(default_factory=list)
    """The latest, oldest first, with those that a GM has dropped."""
    waiting: list[Happening] = field(default_factory=list)
    room_for_rumours: int = 0
    expeditions: int = 0
    prosperity: Prosperity | None = None

    def rooms_of(self, site: Site) -> list[Room]:
        return sorted((room for room in self.rooms if room.parent == site.id), key=lambda room: room.number)

    def region_at(self, hex: Hex) -> Region | None:
        return next((region for region in self.regions if hex in region), None)

    def around(self, region: Region) -> frozenset[int]:
        """Its hexes and those beside them, by number."""
        return _around(self.settings.grid, region.hexes)

    def danger_at(self, hex: Hex) -> int:
        """By its distance from home, where the town knows no region."""
        region = self.region_at(hex)
        return region.danger if region else min(1 + self.settings.grid.distance(hex, self.settings.home) // 4, 5)

    def holding_of(self, region: int) -> Holding | None:
        return next((each for each in self.holdings if each.region == region), None)

    def held_by(self, faction: Faction) -> list[Holding]:
        return [each for each in self.holdings if each.parent == faction.id]

    def from_town(self, hex: Hex) -> int:
        return min(self.settings.grid.distance(hex, town) for town in self.settings.towns)

    def is_spared(self, record: Record) -> bool:
        """Whether a GM wrote any of it, and has not allowed the world to change that."""
        is_written = record.source.is_written
        if isinstance(record, Site):
            is_written |= bool(record.written or record.description) or any(r.written for r in self.rooms_of(record))
        elif isinstance(record, Person | Faction):
            is_written |= record.new_face is not None or (isinstance(record, Person) and bool(record.secret_ties))
        return is_written and self.settings.spare_own

    def in_the_news(self, watched: list[Watched[Subject]], day: int) -> Iterator[Watched[Subject]]:
        """Those that may act on that day, and that the town could hear of."""
        for each in watched:
            if each.is_as_heard and not self.is_spared(each.record) and not (each.word and each.word.day > day):
                yield each


@lru_cache(maxsize=128)
def _around(grid: Grid, hexes: tuple[int, ...]) -> frozenset[int]:
    return frozenset(near.number for number in hexes for near in grid.within(Hex.numbered(number), 1))
