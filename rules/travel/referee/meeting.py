"""An encounter: talk, sneak, fight or flee, and what follows from each."""

from collections.abc import Callable

from rules.dice import d6
from rules.tables.traits import Benefit, Offer
from rules.travel.context import TurnContext
from rules.travel.deeds import end_encounter
from rules.travel.predicaments import Standoff
from rules.travel.records import Encounter, Faction, Person
from rules.travel.referee.aids import call_on, collect, tend
from rules.travel.referee.checks import passes
from rules.travel.referee.death import rob, see_to_the_fallen
from rules.travel.referee.events import GaveUp, MetInPeace, Parleyed
from rules.travel.referee.favours import grant_one_of
from rules.travel.referee.fight import fight, flee, lift_a_purse, take_spoils
from rules.travel.referee.terms import (
    answer_to,
    bait,
    encounter_options,
    gift,
    is_peaceable,
    stealth,
    talk_shift,
    toll,
)
from rules.travel.standing import Attitude, Upshot, band_for

MOST_FOES = 40
"""A GM's entry can name hundreds, and no party beats this many."""
WON = (Upshot.SLAIN, Upshot.DRIVEN_OFF)
DRIVEN_BACK = (Upshot.FLED, Upshot.BEATEN)


def play_encounter(turn: TurnContext, met: Encounter, once_won: Callable[[], None] = lambda: None) -> Upshot:
    """Play it to its end, and record the deed. Raises `NobodyLeft`."""
    foes = _size_up(turn, met)
    in_peace = Upshot.TALKED if foes.creature.talks else Upshot.AVOIDED
    if is_peaceable(foes):
        turn.tell(MetInPeace(met.id, foes.creature.talks, met.called))
    ending = in_peace if is_peaceable(foes) else _face(turn, foes)
    end_encounter(turn, met, ending)
    if ending is Upshot.BEFRIENDED or (is_peaceable(foes) and foes.creature.talks):
        grant_one_of(turn, (*foes.offers, Offer.RUMOUR), foes)
    elif ending in WON:
        take_spoils(turn, foes)
        once_won()
    elif ending is Upshot.BEATEN:
        rob(turn)
    see_to_the_fallen(turn, met.called or foes.called)
    tend(turn)
    return ending


def _size_up(turn: TurnContext, met: Encounter) -> Standoff:
    danger = turn.region(met.hex).danger
    band, person = met.band or band_for(met.text, danger), turn.get(met.parent, Person)
    foes = Standoff(band.creature, [], danger, met.reaction, met.surprise, band.offers, person.name if person else "")
    faction = None if turn.party.delving else turn.get(met.faction, Faction)
    foes.faction = faction.name if faction and faction.attitude is not Attitude.HOSTILE else ""
    foes.hp = [foes.full_hp] * min(band.count, MOST_FOES)
    return foes


def _face(turn: TurnContext, foes: Standoff) -> Upshot:
    if foes.surprise == "theirs" and call_on(turn, Benefit.WATCH):
        foes.surprise = ""
    turn.party.standoff = foes
    choice = turn.ask("encounter", *encounter_options(turn.party, foes))
    ending = {"talk": _talk, "sneak": _sneak, "fight": fight, "flee": flee}[choice](turn, foes)
    turn.party.standoff = None
    return ending


def _talk(turn: TurnContext, foes: Standoff) -> Upshot:
    party = turn.party
    if not foes.creature.talks:
        price = bait(party, foes)
        assert price
        collect(party, price.what, price.amount)
        turn.tell(GaveUp("fed", *price.as_coin_and_rations))
        return Upshot.AVOIDED
    shift = talk_shift(party, foes)
    call_on(turn, Benefit.TALK)
    faces = [turn.roll(d6, "talk"), turn.roll(d6, "talk")]
    answer = answer_to(party, foes, sum(faces) + shift)
    turn.tell(Parleyed(foes.called, faces, shift, answer))
    if answer in ("friend", "pass"):
        return Upshot.BEFRIENDED if answer == "friend" else Upshot.TALKED
    # Whoever has stepped out to talk has given up the surprise.
    foes.surprise = "theirs" if answer == "attack" and foes.surprise == "theirs" else ""
    if answer == "attack":
        return fight(turn, foes)
    price = toll(party, foes) if answer == "toll" else bait(party, foes) or gift(foes)
    assert price
    foes.demand = price
    choice = turn.ask("toll", "pay", "fight", "flee")
    if choice != "pay":
        return fight(turn, foes) if choice == "fight" else flee(turn, foes)
    collect(party, price.what, price.amount)
    turn.tell(GaveUp("toll", *price.as_coin_and_rations))
    return Upshot.TALKED


def _sneak(turn: TurnContext, foes: Standoff) -> Upshot:
    attempt = stealth(turn.party, foes)
    call_on(turn, Benefit.SNEAK)
    if passes(turn, attempt, "sneak"):
        # Those who live in a site can be passed again and again, and their hoard is the prize.
        if not turn.party.delving:
            lift_a_purse(turn, foes)
        return Upshot.AVOIDED
    foes.surprise = "theirs"
    return fight(turn, foes)
