"""What becomes of sites: the cleared are taken or settled, and those that were left alone grow."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rules.tables.table import Entry
from rules.tables.traits import Offer
from rules.travel.facts import Aspect
from rules.travel.records import Proposed, Room, Site, Stir
from rules.travel.sites import SiteKind
from rules.travel.standing import MAX_LEVEL, Band, SiteState
from rules.travel.weeks import lairs
from rules.travel.weeks.sketch import Opening, Sketch
from rules.travel.weeks.survey import EARSHOT, Survey, Watched

EMPTY_DAYS = 7
"""How long a site is left as a party left it."""
DUE_DAYS, DAYS_BETWEEN = 14, 56
"""One that has stood empty for the first is taken for certain, unless another was within the second."""
SETTLED_WITHIN = 4
MOST_GROWTH = 2
"""After which its occupants go raiding, once."""
_WORTH_TAKING = (SiteKind.LAIR, SiteKind.DUNGEON, SiteKind.CAVE, SiteKind.TOWER, SiteKind.RUIN, SiteKind.CASTLE)


def openings(survey: Survey, day: int) -> Iterator[Opening]:
    takeovers = (each.day for each in (*survey.past, *survey.waiting) if each.kind is Stir.TAKEOVER)
    is_time = all(day - last >= DAYS_BETWEEN for last in takeovers)
    for watched in survey.sites:
        site = watched.record
        left_for = day - survey.last_visited.get(site.id, 0)
        if survey.is_spared(site) or site.hex in survey.parties or survey.settings.is_town(site.hex):
            continue
        if left_for < EMPTY_DAYS:
            continue
        heard = watched.is_as_heard and survey.from_town(site.hex) <= EARSHOT
        if can_be_taken(site, survey.rooms_of(site)):
            due = heard and is_time and left_for >= DUE_DAYS
            yield Opening(Stir.TAKEOVER, 2 if heard else 0.5, (site,), partial(_take_over, site, heard), due)
            if heard and not is_time and survey.from_town(site.hex) <= SETTLED_WITHIN and survey.prosperity:
                yield Opening(Stir.SETTLING, 2, (site,), partial(_settle, site))
        elif heard and site.state is not SiteState.CLEARED:
            yield from _left_alone(survey, watched)


def can_be_taken(site: Site, rooms: list[Room]) -> bool:
    """A published dungeon is its GM's to restock, and a site with an offer never held foes, or has been settled."""
    has_room = bool(rooms) or site.kind in _WORTH_TAKING
    return site.state is SiteState.CLEARED and has_room and not (site.offer or site.door)


def _left_alone(survey: Survey, watched: Watched[Site]) -> Iterator[Opening]:
    site, rooms = watched.record, survey.rooms_of(watched.record)
    at_home = any(_holds(room) == "occupants" and not room.done for room in rooms)
    are_foes = site.occupants and site.occupants.creature.reactions[0] <= 3 and not site.occupants.written
    if site.occupants and at_home and are_foes and site.growth <= MOST_GROWTH:
        weight = 4 if site.state is SiteState.ENTERED else 2
        if site.growth < MOST_GROWTH:
            yield Opening(Stir.GROWTH, weight, (site,), partial(_grow, site, site.occupants))
        else:
            yield Opening(Stir.RAID, weight, (site,), partial(_raid, site, site.occupants))
    elif site.state is SiteState.SEEN and not (watched.word or site.faction) and site.kind is not SiteKind.VILLAGE:
        yield Opening(Stir.OMEN, 0.7, (site,), partial(_draw_talk, site))


def _holds(room: Room) -> str:
    return room.parts.room.holds if room.parts and room.parts.room else ""


def _take_over(site: Site, heard: bool, sketch: Sketch) -> Proposed:
    """A GM's words all stay. Their rooms stay done, and the newcomers' follow them."""
    name, old_rooms = sketch.name(site), sketch.survey.rooms_of(site)
    band = lairs.newcomers(sketch, site.hex, unlike=site.occupants)
    kept = [room for room in old_rooms if room.written or room.source.is_written]
    for room in old_rooms:
        if room not in kept:
            sketch.erase(room)
    rooms = lairs.fresh_rooms(sketch, site, band, first=max((room.number for room in kept), default=0) + 1)
    for room in rooms:
        sketch.make(room)
    is_own = site.source.is_written
    taken = replace(
        lairs.with_occupants(sketch, site, band),
        state=SiteState.REOCCUPIED,
        hoard_taken=False,
        faction=None,
        folk=site.folk if is_own or Aspect.FOLK in site.written else "",
        secret=site.secret if is_own or Aspect.SECRET in site.written else "",
    )
    sketch.tell_of_site(sketch.put(site, taken), [*kept, *rooms])
    text = sketch.say(f"takeover-{lairs.manner(band)}", who=lairs.in_the_news(band), site=name)
    effect = f"{name} is reoccupied by {band.called} (HD {band.creature.level}), with new rooms and a hoard."
    return sketch.finish(site.hex, text, effect, heard=heard)


def _settle(site: Site, sketch: Sketch) -> Proposed:
    name = sketch.name(site)
    text = sketch.say("settling", site=name)
    shelter = Entry(text="", offers=(Offer.HEAL, Offer.WATER, Offer.RATIONS))
    settled = sketch.amend(site, occupants=None, occupants_seen="", newcomers="Settlers from the town", offer=shelter)
    sketch.tell_of_site(settled, sketch.survey.rooms_of(site))
    return sketch.finish(site.hex, text, f"{name} is settled, and no foe will take it again.")


def stronger(band: Band) -> Band:
    """Half as many again or, for one alone, a Hit Die more. A GM's own stat line stays as it is."""
    if band.written:
        return band
    if band.count > 1:
        return replace(band, count=band.count + band.count // 2)
    return replace(band, creature=replace(band.creature, level=min(band.creature.level + 1, MAX_LEVEL)))


def _grow(site: Site, band: Band, sketch: Sketch) -> Proposed:
    name, grown = sketch.name(site), stronger(band)
    changes = {"occupants_seen": site.occupants_seen.replace(band.called, grown.called)}
    if site.newcomers == lairs.described(band):
        changes["newcomers"] = lairs.described(grown)
    elif not site.newcomers and band.count > 1:
        changes["newcomers"] = f"There are {grown.count} of them"
    sketch.amend(site, occupants=grown, growth=site.growth + 1, **changes)
    wording = (
        "growth-stirred" if site.state is SiteState.ENTERED and not site.growth else f"growth-{lairs.manner(band)}"
    )
    effect = f"{name} now holds {grown.called} (HD {grown.creature.level}){_enrich(sketch, site)}."
    return sketch.finish(site.hex, sketch.say(wording, site=name), effect)


def _raid(site: Site, band: Band, sketch: Sketch) -> Proposed:
    name = sketch.name(site)
    sketch.amend(site, growth=site.growth + 1)
    effect = f"{name} has grown all that it will{_enrich(sketch, site)}."
    return sketch.finish(site.hex, sketch.say(f"raid-{lairs.manner(band)}", site=name), effect)


def _enrich(sketch: Sketch, site: Site) -> str:
    """Add a quarter to a hoard that is still there, and say so."""
    for room in sketch.survey.rooms_of(site):
        if room.coins and not (room.done or room.written or site.hoard_taken):
            coins = room.coins + room.coins // 4
            sketch.amend(room, coins=coins, text=room.text.replace(f"{room.coins} coins", f"{coins} coins"))
            return f", and its hoard is {coins:,} coins"
    return ""


def _draw_talk(site: Site, sketch: Sketch) -> Proposed:
    """It gives away nothing of what is there. Its word keeps it from being talked of twice."""
    text = sketch.say(
        "omen" if site.kind in _WORTH_TAKING and not site.offer else "omen-of-a-sight", site=sketch.name(site)
    )
    sketch.tell_of_site(site, sketch.survey.rooms_of(site))
    return sketch.finish(site.hex, text, "Nothing changes: it is only talk, of a place that nobody has gone into.")
