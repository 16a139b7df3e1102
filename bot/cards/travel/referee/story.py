"""The referee's events as part of a party's story."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Tone
from bot.cards.pages import Story
from bot.cards.text import capitalised
from bot.cards.travel.referee import rounds
from bot.cards.travel.referee.results import say_ruled
from bot.cards.world.words import MARKED_UP, Names
from bot.storage.visibility import Told
from rules.play import Event
from rules.travel.events import Deed, Drained, Found, RouteStopped, RumourTraced, SheetChanged, TracesSeen
from rules.travel.facts import About
from rules.travel.referee import events as ev
from rules.travel.standing import OF_A_HAZARD, Upshot

DICE_ROOM, LAST_DICE_ROOM = 90, 40
"""In pixels, for a round's dice on the live card; and for those of the last, which shares it with the map."""
_ECHOES = (Upshot.ROOM_DONE, Upshot.HOARD_TAKEN, *OF_A_HAZARD)


def tell_ruled(story: Story, event: ev.Ruled, names: Names, room: int | None) -> None:
    if isinstance(event, ev.RoundFought):
        story.begin(rounds.title(event), rounds.tone(event), *rounds.lines(event, names, room), opens_message=True)
        return
    said = say_ruled(event, names, MARKED_UP)
    if isinstance(event, ev.LayDying) and room is not None and story.passages and story.passages[-1].title:
        # The rolls for life can then have a screen to themselves.
        story.begin("", Tone.BAD)
    match event:
        case ev.SteppedIn(site, _, name, number, of):
            title = f"🚪 {capitalised(name or site)}" + (f" · room {number} of {of}" if number else "")
            story.begin(title, Tone.STORY, said, opens_message=True)
        case ev.RefereeChanged():
            story.begin("", Tone.WARNING, said)
        case ev.LayDying(int(seat), died=True):
            story.add(f"### 🪦 {names[seat]} is dead", said, tone=Tone.BAD)
        case ev.Pocketed(source="hoard" | "pilfered") | ev.Dug(damage=0) | ev.Welcomed():
            story.add(said, tone=Tone.TREASURE)
        case _:
            story.add(said)


def without_echoes(told: Sequence[Told]) -> list[Told]:
    """Leave out the deeds and the deaths that the referee's own events have told better."""
    refereed = {each.turn for each in told if isinstance(each.event, ev.Ruled)}
    peaceful = {(each.turn, each.event.encounter) for each in told if isinstance(each.event, ev.MetInPeace)}

    def is_an_echo(each: Told) -> bool:
        if isinstance(each.event, Deed):
            return each.event.outcome in _ECHOES or (each.turn, each.event.fact.id) in peaceful
        return isinstance(each.event, SheetChanged) and each.event.change == "died"

    return [each for each in told if not (each.turn in refereed and is_an_echo(each))]


def without_asides(told: Sequence[Told]) -> list[Told]:
    """Leave off the live card what its buttons and its other lines already say. The journal has it all."""

    def is_an_aside(event: Event) -> bool:
        is_a_pause = isinstance(event, RouteStopped) and event.reason in ("arrived", "find", "choice")
        return is_a_pause or isinstance(event, RumourTraced)

    def briefly(each: Told) -> Told:
        if isinstance(each.event, Found):
            return each._replace(event=replace(each.event, surprise="", distance=""))
        return each

    return [briefly(each) for each in told if not is_an_aside(each.event)]


def starts_a_passage(event: Event) -> bool:
    """What the party has to choose about can then be given a message of its own."""
    if isinstance(event, Found):
        return event.fact.about in (About.ENCOUNTER, About.HAZARD)
    return isinstance(event, TracesSeen | Drained | ev.Welcomed)


def with_latest_rounds(told: Sequence[Told]) -> list[Told]:
    """Each fight's latest round takes the place of its first, so that one card follows the fight."""
    kept: list[Told] = []
    first = None
    for each in told:
        if isinstance(each.event, ev.RoundFought) and first is not None:
            kept[first:] = [each._replace(seq=kept[first].seq)]
            continue
        if isinstance(each.event, ev.RoundFought):
            first = len(kept)
        elif isinstance(each.event, Deed) or (isinstance(each.event, ev.Attempted) and each.event.aim == "flee"):
            first = None
        kept.append(each)
    return kept


def dice_room(told: Sequence[Told]) -> int:
    """A fight that is over has its deed told after its last round."""
    latest = (each.event for each in reversed(told) if isinstance(each.event, Deed | ev.RoundFought))
    return LAST_DICE_ROOM if isinstance(next(latest, None), Deed) else DICE_ROOM
