"""Where a caller looks at the world from, and finding a hex by what they typed."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from bot.services.actor import Actor
from bot.services.stored_party import StoredParty
from bot.services.world import standings
from bot.services.world.standings import SiteStanding
from bot.storage import servers, visibility
from bot.storage.database import Tx
from bot.storage.records import Viewer
from bot.storage.servers import Server
from bot.storage.visibility import Seen
from rules.errors import Refusal
from rules.names import WORDS_FOR_HOME, folded
from rules.travel.hexes import Hex
from rules.travel.records import Faction, Ground, HexName, Inhabitant, Person, R, Region, Rumour, Site, Tellable
from rules.travel.state import CampaignSettings

MOST_REGIONS_NAMED = 10


_TOO_SHORT_A_PART = 3
"""So few letters of a name are as likely to be a slip."""


@dataclass(frozen=True)
class HexDetails:
    """All that one viewer knows of one hex."""

    hex: Hex
    seen: list[Seen[Tellable]]
    settings: CampaignSettings
    standings: Sequence[SiteStanding] = ()
    dwellers: Sequence[Person | Faction] = ()
    """Those whose lair or seat it is."""
    region: Seen[Region] | None = None

    def all(self, kind: type[R]) -> list[R]:
        return [seen.record for seen in self.seen if isinstance(seen.record, kind)]


def name_of(record: Tellable) -> str:
    """A site's own name, or the words of anything else."""
    return record.name if isinstance(record, Site) and record.name else record.told


def _spellings(typed: str) -> tuple[str, ...]:
    name = folded(typed)
    return name, f"the {name}", name.removeprefix("the ")


@dataclass
class Viewpoint:
    """This channel's party, or else the town."""

    tx: Tx
    server: Server
    party: StoredParty | None
    viewer: Viewer

    @classmethod
    async def of(cls, tx: Tx, actor: Actor, *, gm: bool = False) -> "Viewpoint":
        party = await StoredParty.find(tx, actor)
        server = party.server if party else await servers.find(tx, actor.server)
        return cls(tx, server, party, (party.viewer if party else Viewer(server.campaign))._replace(gm=gm))

    @property
    def home(self) -> Hex:
        return self.server.settings.home

    async def called(self, typed: str) -> list[Tellable]:
        """The sites and the names of hexes that the viewer knows by that name, with or without its article."""
        for spelling in _spellings(typed):
            if found := await visibility.called(self.tx, self.viewer, spelling, Site, HexName):
                return [seen.record for seen in found]
        return []

    async def locate(self, typed: str | None, *, by_part: bool = True) -> Hex:
        """A hex by its label, or its name, a site's, its region's or one in a rumour. By default, the party's own."""
        if not typed:
            return self.party.save.party.hex if self.party else self.home
        # Discord may send a suggestion's text, `5049 · Old Mill`, in place of its value.
        if hex := Hex.parse(typed.partition(" · ")[0]):
            return hex
        if folded(typed) in (*WORDS_FOR_HOME, folded(self.server.settings.town_name)):
            return self.home
        matches = sorted({record.hex for record in await self.called(typed)})
        if len(matches) > 1:
            raise Refusal(f"More than one hex has that name. Give its label: {', '.join(map(str, matches[:10]))}.")
        if matches:
            return matches[0]
        for hex, name in await self.regions_called([folded(typed).removeprefix("the ")]):
            if folded(name) in _spellings(typed):
                return hex
        if by_part and len(typed) > _TOO_SHORT_A_PART:
            like = await visibility.with_words_in_name(
                self.tx, self.viewer, folded(typed).split() or [typed], 6, Site, HexName
            )
            if len({seen.record.hex for seen in like}) == 1:
                return like[0].record.hex
        for seen in reversed(await visibility.of_kind(self.tx, self.viewer, Rumour)):
            if any(folded(name) in _spellings(typed) for name in seen.record.names):
                return seen.record.hex
        raise Refusal("No known hex has that name. Give a name, or a label from 0000 to 9999 such as 5049.")

    async def regions_called(self, words: Sequence[str]) -> list[tuple[Hex, str]]:
        """The nearest known regions with these words in their names, each by its nearest hex of dry land."""
        here, grid = await self.locate(None), self.server.settings.grid
        regions = [seen.record for seen in await visibility.regions(self.tx, self.viewer, words=words)]
        regions = sorted(regions, key=lambda region: grid.distance(here, region.seat))[:MOST_REGIONS_NAMED]
        hexes = [list(map(Hex.numbered, region.hexes)) for region in regions]
        ground = await visibility.on_hexes(self.tx, self.viewer, list(chain(*hexes)), Ground)
        is_water = {seen.record.hex: seen.record.terrain.open_water for seen in ground}
        return [
            (min(own, key=lambda hex: (is_water.get(hex, True), grid.distance(here, hex), hex)), region.name)
            for region, own in zip(regions, hexes, strict=True)
        ]

    async def details(self, hex: Hex, *, even_if_unknown: bool = False) -> HexDetails:
        there = await visibility.on_hexes(self.tx, self.viewer, [hex], Tellable)
        dwellers = await self._dwellers(hex)
        if not (there or dwellers or even_if_unknown or self.viewer.gm or hex == self.home):
            raise Refusal(f"{'The party' if self.party else 'The town'} knows nothing of hex {hex} yet.")
        covered = [seen for seen in there if isinstance(seen.record, Ground)][:-1]
        regions = await visibility.regions(self.tx, self.viewer, [hex])
        sites = [seen.record for seen in there if isinstance(seen.record, Site)]
        return HexDetails(
            hex,
            [seen for seen in there if seen not in covered],
            self.server.settings,
            standings=await standings.of_sites(self.tx, self.server, self.viewer, sites),
            dwellers=dwellers,
            region=next((seen for seen in regions if hex in seen.record), None),
        )

    async def _dwellers(self, hex: Hex) -> list[Person | Faction]:
        """Only a GM sees where a person's lair is, so for anyone else none is in this hex."""
        there = (seen.record for seen in await visibility.on_hexes(self.tx, self.viewer, [hex], Inhabitant))
        dwellers = [each for each in there if isinstance(each, Person | Faction) and each.hex]
        return [each.as_they_are() for each in dwellers] if self.viewer.gm else dwellers
