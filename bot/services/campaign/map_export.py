"""The world as a map and a key, in the GM's edition or the players'. The caller has checked that this is a GM."""

import asyncio
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.services.actor import Actor
from bot.services.world.viewpoint import Viewpoint
from bot.storage import visibility
from bot.storage.database import Database
from bot.storage.visibility import Seen
from rules.maps.lines import lines_of
from rules.maps.map_file import LineKind, MapFile, MapHex, joined
from rules.travel.facts import Aspect
from rules.travel.hexes import Hex
from rules.travel.records import (
    Faction,
    Ground,
    Hazard,
    HexName,
    Inhabitant,
    LineEnd,
    Located,
    Note,
    Person,
    Region,
    River,
    Road,
    Room,
    Site,
    Writing,
    details_with_rooms,
)
from rules.travel.sites import Presence
from rules.travel.standing import SiteState
from rules.travel.state import CampaignSettings

LINE_KINDS: dict[LineKind, type[LineEnd]] = {LineKind.RIVER: River, LineKind.ROAD: Road}


class Edition(NamedTuple):
    world: MapFile
    town_name: str
    party: int | None
    """The party in this channel, whose knowledge a players' edition has. With none, it has the town's."""


async def edition(db: Database, actor: Actor, *, gm: bool) -> Edition:
    """This is a job for the queue."""
    by_hex: dict[Hex, list[Seen[Located]]] = defaultdict(list)
    async with db.snapshot() as tx:
        viewpoint = await Viewpoint.of(tx, actor, gm=gm)
        async for batch in visibility.whole_world(tx, viewpoint.viewer, Ground, LineEnd, Site, Room, Hazard, Writing):
            for seen in await asyncio.to_thread(list, batch):
                by_hex[seen.record.hex].append(seen)
        inhabitants = await visibility.of_kind(tx, viewpoint.viewer, Inhabitant) if gm else []
        regions = [seen.record for seen in await visibility.regions(tx, viewpoint.viewer) if not seen.hidden]
    settings = viewpoint.server.settings
    world = await asyncio.to_thread(_world, {settings.home: []} | by_hex, settings)
    everyone = [seen.record.as_they_are() for seen in inhabitants]
    factions: dict[int | None, str] = {each.id: each.name for each in everyone if isinstance(each, Faction)}
    for them in everyone:
        # One with no lair or seat goes with the home town, since a key has only hexes.
        place = world.hexes.setdefault(them.hex or settings.home, MapHex())
        place.secret = joined(place.secret, _about(them, factions))
    await asyncio.to_thread(_add_regions, world, regions)
    return Edition(world, settings.town_name, viewpoint.party.game.number if viewpoint.party else None)


def _add_regions(world: MapFile, regions: Sequence[Region]) -> None:
    """On each hex that has an entry in the key anyway. A region that has none gets one, near its seat."""
    for region in regions:
        own = {hex: world.hexes[hex] for hex in map(Hex.numbered, region.hexes) if hex in world.hexes}
        entries = [place for place in own.values() if place != MapHex(place.terrain)]
        if own and not entries:
            entries = [own[min(own, key=region.seat.distance)]]
        for place in entries:
            place.region, place.danger = region.name, region.danger


def _about(them: Inhabitant, factions: Mapping[int | None, str]) -> str:
    parts = [f"Faction — {them.name}", them.attitude.value]
    if isinstance(them, Person):
        parts = [f"Person — {them.introduction}", "dead" if them.dead else them.attitude.value]
        of = f"of {factions[them.ties.faction]}" if them.ties.faction in factions else ""
        parts += [f"Boss {of}" if them.ties.boss else of, them.stat_line]
    parts += [them.seat and f"found at {them.seat}", them.want and f"wants {them.want}", them.secret]
    return "; ".join(" ".join(part.split()) for part in parts if part)


def _world(by_hex: Mapping[Hex, Sequence[Seen[Located]]], settings: CampaignSettings) -> MapFile:
    """A hidden road or river is left out, since no map can say that it is hidden."""
    world = MapFile(settings.grid)
    for name, kind in LINE_KINDS.items():
        ways = {
            hex: {seen.record.direction for seen in there if isinstance(seen.record, kind) and not seen.hidden}
            for hex, there in by_hex.items()
        }
        world.lines += lines_of({hex: each for hex, each in ways.items() if each}, name, settings.grid)
    entries = {hex: entry_of(hex, there, settings) for hex, there in by_hex.items()}
    world.hexes = {hex: entry for hex, entry in entries.items() if entry != MapHex()}
    return world


def entry_of(hex: Hex, there: Sequence[Seen[Located]], settings: CampaignSettings) -> MapHex:
    """A key's entry is one site. All else is added to its words: to the secret ones, unless the players know it."""
    place = MapHex(name=settings.town_name if hex == settings.home else "")
    shown = [seen.record for seen in there if not seen.hidden]
    if layers := [record for record in shown if isinstance(record, Ground)]:
        place.terrain, place.town = layers[-1].terrain, settings.is_town(hex)
    place.name = next((record.text for record in reversed(shown) if isinstance(record, HexName)), place.name)
    sites = (seen for seen in there if isinstance(seen.record, Site))
    main = min(sites, key=lambda seen: seen.hidden, default=None)
    if main and isinstance(site := main.record, Site):
        place.site, place.name, place.hidden = site.kind, place.name or site.name, main.hidden
        place.presence = None if site.presence is Presence.OPEN else site.presence
        place.text, place.description = site.sight if site.name in ("", place.name) else site.told, site.description
    for seen in sorted(there, key=lambda seen: seen is not main):
        record = seen.record
        if isinstance(record, HexName) and seen.hidden:
            place.secret = joined(place.secret, f"Named {record.text}")
        elif isinstance(record, Site | Hazard | Note) and seen is not main:
            if seen.hidden or (isinstance(record, Site) and record.presence is Presence.CONCEALED):
                place.secret = joined(place.secret, record.told)
            else:
                place.text = joined(place.text, record.told)
        if isinstance(record, Site) and record.state is not SiteState.SEEN:
            place.secret = joined(place.secret, f"State — {record.state}{', hoard taken' * record.hoard_taken}")
        rooms = (each.record for each in there if isinstance(each.record, Room) and each.record.parent == record.id)
        for aspect, text, _ in details_with_rooms(record, rooms):
            if not (seen is main and aspect is Aspect.DESCRIPTION):
                place.secret = joined(
                    place.secret, text if aspect is Aspect.SECRET else f"{aspect.capitalize()} — {text}"
                )
    return place
