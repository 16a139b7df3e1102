"""How sites, people and factions stand, as far as one viewer knows, and who brought word of it."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.storage import games, visibility
from bot.storage.database import Tx
from bot.storage.records import Viewer
from bot.storage.servers import Server
from bot.storage.visibility import Seen
from rules.travel.hexes import Hex
from rules.travel.records import (
    Faction,
    Holding,
    Inhabitant,
    Meeting,
    Person,
    PlanStep,
    R,
    Region,
    Site,
    Someone,
    Tidings,
    Visit,
)
from rules.travel.standing import Attitude
from rules.travel.state import CampaignSettings

HISTORY_SHOWN = 5


class Witnessed(NamedTuple):
    """Tidings, with the names of the travellers who were there."""

    tidings: Tidings
    travellers: list[str]
    boss: Person | None = None
    """The faction's Boss who was met, as the viewer knows them."""


@dataclass(frozen=True)
class SiteStanding:
    site: Site
    left: Visit
    """The latest that the viewer knows of."""
    last_deed: Witnessed | None
    """The visit that left it so, if the viewer has heard whose it was."""
    news: Visit | None = None
    """What the town has heard of it since the last deed."""


@dataclass(frozen=True)
class Dossier:
    """All that one viewer knows of a person or a faction."""

    seen: Seen[Inhabitant]
    settings: CampaignSettings
    attitude: Attitude | None
    """None if nobody has brought word of it."""
    dead: bool
    faction: Faction | None
    """A person's."""
    history: Sequence[Witnessed] = ()
    """The latest few meetings, newest first."""
    secret_faction: Seen[Faction] | None = None
    """The one in a person's secret ties, which only a GM sees. `known` is of the town."""
    secret_history: Sequence[Witnessed] = ()
    """The latest news of them that the town has not heard, which only a GM sees."""
    regions: Sequence[Region] = ()
    """A faction's. Only a GM sees them, and its plan."""
    plan: Sequence[PlanStep] = ()

    @property
    def them(self) -> Inhabitant:
        return self.seen.record


async def of_sites(tx: Tx, server: Server, viewer: Viewer, sites: Collection[Site]) -> list[SiteStanding]:
    """In the order given, without those of which the viewer knows no visit."""
    visits = await _by_parent(tx, viewer, [site.id for site in sites], Visit)
    return [await _standing(tx, server, site, visits[site.id]) for site in sites if visits[site.id]]


async def _standing(tx: Tx, server: Server, site: Site, visits: Sequence[Visit]) -> SiteStanding:
    left = visits[-1]
    deeds = [visit for visit in visits if visit.outcome and _progress(visit) == _progress(left)]
    last_deed = await _witnessed(tx, server, deeds[-1:])
    return SiteStanding(site, left, last_deed[0] if last_deed else None, _news_since_the_last_deed(visits))


def _news_since_the_last_deed(visits: Sequence[Visit]) -> Visit | None:
    for visit in reversed(visits):
        if visit.outcome:
            break
        if not visit.party:
            return visit if visit.line else None
    return None


async def _by_parent(tx: Tx, viewer: Viewer, parents: Collection[int], kind: type[R]) -> dict[int | None, list[R]]:
    parts = defaultdict(list)
    for seen in await visibility.parts_of(tx, viewer, parents, kind) if parents else ():
        parts[seen.record.parent].append(seen.record)
    return parts


def _progress(visit: Visit) -> tuple[object, ...]:
    return visit.state, visit.rooms_done, visit.hoard_taken


async def on_hex(tx: Tx, server: Server, viewer: Viewer, hex: Hex) -> list[SiteStanding]:
    sites = [seen.record for seen in await visibility.on_hexes(tx, viewer, [hex], Site)]
    return await of_sites(tx, server, viewer, sites)


async def unfinished(tx: Tx, server: Server, viewer: Viewer, most: int) -> list[SiteStanding]:
    """The latest first."""
    ids = await visibility.unfinished_sites(tx, viewer, most)
    sites = [seen.record for seen in await visibility.by_id(tx, viewer, ids, Site)] if ids else []
    return await of_sites(tx, server, viewer, sorted(sites, key=lambda site: ids.index(site.id)))


async def dossier(tx: Tx, server: Server, viewer: Viewer, id: int) -> Dossier | None:
    """None if the viewer knows no person or faction with that id."""
    for seen in await visibility.by_id(tx, viewer, [id], Inhabitant):
        meetings = (await _by_parent(tx, viewer, [id], Meeting))[id]
        secrets = await _unheard_news(tx, viewer, meetings)
        told = _worth_telling([each for each in meetings if each not in secrets])
        history = [await _with_boss(tx, viewer, each) for each in await _witnessed(tx, server, told)]
        found = replace(await in_brief(tx, server, viewer, seen), history=history)
        if viewer.gm:
            return replace(
                found,
                secret_history=[Witnessed(each, []) for each in _worth_telling(secrets)],
                regions=await _regions_of(tx, viewer, id),
                plan=await _plan_of(tx, viewer, id),
            )
        return found
    return None


async def in_brief(tx: Tx, server: Server, viewer: Viewer, seen: Seen[Inhabitant]) -> Dossier:
    """For a line in a list, so with no history, regions or plan."""
    them, last_met = await _as_known(tx, viewer, seen.record)
    faction = None
    if isinstance(them, Person) and them.faction:
        for each in await visibility.by_id(tx, viewer, [them.faction], Faction):
            faction, _ = await _as_known(tx, viewer, each.record)
    secret_faction = None
    if isinstance(them, Person) and them.secret_ties and them.secret_ties.faction:
        for each in await visibility.by_id(tx, Viewer(viewer.campaign, gm=True), [them.secret_ties.faction], Faction):
            secret_faction = replace(each, record=each.record.as_they_are())
    latest = them if viewer.gm else last_met
    return Dossier(
        replace(seen, record=them),
        server.settings,
        attitude=latest.attitude if latest else None,
        dead=isinstance(latest, Person | Meeting) and latest.dead,
        faction=faction,
        secret_faction=secret_faction,
    )


async def _as_known(tx: Tx, viewer: Viewer, them: Someone) -> tuple[Someone, Meeting | None]:
    """A GM knows them as they are. Anyone else goes by the latest meeting that they know of, which is returned too."""
    if viewer.gm:
        return them.as_they_are(), None
    for seen in await visibility.latest_parts(tx, viewer, [them.id], Meeting):
        return them.wearing(seen.record.face), seen.record
    return them, None


async def _with_boss(tx: Tx, viewer: Viewer, met: Witnessed) -> Witnessed:
    if isinstance(met.tidings, Meeting) and met.tidings.boss:
        for seen in await visibility.by_id(tx, viewer, [met.tidings.boss], Person):
            return met._replace(boss=(await _as_known(tx, viewer, seen.record))[0])
    return met


async def _unheard_news(tx: Tx, viewer: Viewer, meetings: Sequence[Meeting]) -> list[Meeting]:
    news = [each for each in meetings if not each.party]
    if not (viewer.gm and news):
        return []
    heard = await visibility.by_id(tx, Viewer(viewer.campaign), [each.id for each in news], Meeting)
    ids = {seen.record.id for seen in heard}
    return [each for each in news if each.id not in ids]


def _worth_telling(meetings: Sequence[Meeting]) -> list[Meeting]:
    """The latest few, newest first. One meeting can have several records, of which the last has its outcome."""
    last_of_each = {(each.party, each.day, each.hex): each for each in meetings if each.party or each.line}
    # A GM may accept news in any order, so among itself it goes by its days.
    news = iter(sorted((each for each in last_of_each.values() if not each.party), key=lambda each: each.day))
    return [each if each.party else next(news) for each in last_of_each.values()][::-1][:HISTORY_SHOWN]


async def _regions_of(tx: Tx, gm: Viewer, faction: int) -> list[Region]:
    ids = [seen.record.region for seen in await visibility.parts_of(tx, gm, [faction], Holding)]
    return [seen.record for seen in await visibility.by_id(tx, gm, ids, Region)]


async def _plan_of(tx: Tx, gm: Viewer, faction: int) -> list[PlanStep]:
    return [seen.record for seen in await visibility.parts_of(tx, gm, [faction], PlanStep)]


async def _witnessed(tx: Tx, server: Server, tidings: Sequence[Tidings]) -> list[Witnessed]:
    names = {
        party: await games.names_by_seat(tx, server.id, server.campaign, party)
        for party in {each.party for each in tidings}
    }
    return [
        Witnessed(each, [names[each.party][seat] for seat in each.seats if seat in names[each.party]])
        for each in tidings
    ]
