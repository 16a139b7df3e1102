"""Deeds: how an encounter, a hazard or a visit to a site ended, and all that follows from it."""

from dataclasses import replace

from rules.travel.context import TurnContext
from rules.travel.events import Deed, Regarded, Remarked
from rules.travel.people import leader_of
from rules.travel.records import Encounter, Faction, Hazard, Person, Room, Site
from rules.travel.standing import Attitude, SiteState, Upshot
from rules.travel.tidings import meet, visit

_STEPS = {Upshot.SLAIN: -1, Upshot.DRIVEN_OFF: -1, Upshot.BEFRIENDED: 1}
_ON_SPEAKING_TERMS = (Upshot.TALKED, Upshot.BEFRIENDED)


def end_encounter(turn: TurnContext, met: Encounter, outcome: Upshot) -> None:
    turn.amend(met, outcome=outcome)
    person, faction = turn.get(met.parent, Person), turn.get(met.faction, Faction)
    is_named = bool(person and person.name)
    with_a_band = is_named and met.called and met.band and met.band.count > 1 and outcome not in _ON_SPEAKING_TERMS
    _tell(turn, Deed(met.fact, outcome, f"{met.called}'s band" if with_a_band else met.called, named=is_named))
    if not met.parent and outcome in _ON_SPEAKING_TERMS and met.band and met.band.creature.talks:
        _introduce(turn, leader_of(turn, met, faction), outcome)
    if person:
        slain = outcome is Upshot.SLAIN
        person = turn.amend(person, dead=slain or person.dead, last_outcome=outcome, last_party=turn.party_number)
        _regard(turn, person, person.attitude if slain else _after(person.attitude, outcome), outcome)
    if faction:
        _regard(turn, faction, _answer_of(faction, person, outcome), outcome, person)
    if person and person.ties.faction != met.faction and (in_secret := turn.get(person.ties.faction, Faction)):
        # The party does not know whose they are, so it is told nothing.
        turn.amend(in_secret, attitude=_answer_of(in_secret, person, outcome))


def _answer_of(faction: Faction, person: Person | None, outcome: Upshot) -> Attitude:
    is_its_boss = person is not None and person.ties.boss and person.ties.faction == faction.id
    return Attitude.HOSTILE if is_its_boss and outcome is Upshot.SLAIN else _after(faction.attitude, outcome)


def _after(attitude: Attitude, outcome: Upshot) -> Attitude:
    """Talk alone mends no further than to neutral."""
    return attitude.shifted(1 if outcome is Upshot.TALKED and attitude.steps < 0 else _STEPS.get(outcome, 0))


def _introduce(turn: TurnContext, leader: Person, outcome: Upshot) -> None:
    attitude = _after(leader.attitude, outcome)
    leader = replace(leader, attitude=attitude, last_outcome=outcome, last_party=turn.party_number)
    turn.make(leader)
    meet(turn, leader, outcome)
    if leader.name:
        turn.tell(Regarded(leader.id, leader.name, attitude, introduced=True))


def _regard(
    turn: TurnContext, them: Person | Faction, attitude: Attitude, outcome: Upshot, through: Person | None = None
) -> None:
    if attitude is not them.attitude:
        them = turn.amend(them, attitude=attitude)
        turn.tell(Regarded(them.id, them.called, attitude))
    meet(turn, them, outcome, through=through)


def end_hazard(turn: TurnContext, hazard: Hazard, outcome: Upshot) -> None:
    _tell(turn, Deed(hazard.fact, outcome))


def finish_room(turn: TurnContext, site: Site, room: Room) -> Site:
    """The site is entered by its first room, and cleared by its last. Returns it as it now is."""
    turn.amend(room, done=True)
    is_cleared = all(each.done for each in turn.rooms_of(site))
    site = turn.amend(site, state=SiteState.CLEARED if is_cleared else SiteState.ENTERED)
    _tell_of_site(turn, site, Upshot.CLEARED if is_cleared else Upshot.ROOM_DONE, room.name)
    return site


def mark_site(turn: TurnContext, site: Site, outcome: Upshot) -> Site:
    """For one of `OF_A_SITE`. Returns the site as it now is."""
    if outcome is Upshot.HOARD_TAKEN:
        state = SiteState.CLEARED if site.state is SiteState.CLEARED else SiteState.ENTERED
        site = turn.amend(site, state=state, hoard_taken=True)
    else:
        site = turn.amend(site, state=SiteState(outcome.value))
    if outcome is Upshot.CLEARED:
        for room in turn.rooms_of(site):
            turn.amend(room, done=True)
    _tell_of_site(turn, site, outcome)
    return site


def _tell_of_site(turn: TurnContext, site: Site, outcome: Upshot, room: str = "") -> None:
    left = visit(turn, site, outcome)
    _tell(turn, Deed(site.fact, outcome, site.name, bool(site.name), room, left.rooms_done, left.rooms))


def remark(turn: TurnContext, subject: Encounter | Hazard | Site, line: str) -> None:
    """Add a GM's words to the latest deed, in the journal and in the history of the site or the person."""
    turn.tell(Remarked(subject.fact._replace(text=line)))
    if isinstance(subject, Site):
        visit(turn, subject, Upshot.CLEARED if subject.state is SiteState.CLEARED else Upshot.ENTERED, line)
    elif isinstance(subject, Encounter) and (person := turn.get(subject.parent, Person)):
        meet(turn, person, subject.outcome, line)


def _tell(turn: TurnContext, deed: Deed) -> None:
    turn.party.dealt_with.append(deed.fact.id)
    turn.tell(deed)
