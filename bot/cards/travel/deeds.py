"""Deeds in words, and what is told of who was met."""

from bot.cards.text import capitalised, in_a_sentence, sentence
from bot.cards.world.standings import ATTITUDE_MARKS, UPSHOTS
from bot.cards.world.words import Style
from rules.travel import events as ev
from rules.travel.facts import About
from rules.travel.orders.deeds import MAX_LINE_LENGTH
from rules.travel.standing import Upshot

_UNNAMED = {About.ENCOUNTER: "what it met", About.HAZARD: "the hazard"}


def say_deed(result: ev.Deed | ev.Remarked | ev.Regarded, style: Style) -> str:
    match result:
        case ev.Remarked(fact):
            return f"🎩 {sentence(style.quote(fact.text, MAX_LINE_LENGTH))}"
        case ev.Regarded(_, name, attitude, introduced=True):
            return f"{ATTITUDE_MARKS[attitude]} You learn a name: {style.bold(style.quote(name, 60))}, now {attitude}."
        case ev.Regarded(_, name, attitude):
            return f"{ATTITUDE_MARKS[attitude]} {style.bold(style.quote(capitalised(name), 60))}: now {attitude}."
    mark, _, did = UPSHOTS[result.outcome]
    if result.outcome is Upshot.ROOM_DONE:
        return (
            f"{mark} {style.bold(style.quote(result.room, 60))} is done: {result.rooms_done} of {result.rooms} rooms."
        )
    what = style.quote(in_a_sentence(result.called), 60) or _UNNAMED.get(result.fact.about, "the site")
    return f"{mark} {style.bold(f'The party {did.format(what)}.')}"


def who_they_are(found: ev.Found, style: Style) -> str:
    parts = [
        f"Known as {style.bold(style.quote(found.name, 60))}" if found.name else "",
        f"{'Boss of' if found.boss else 'of'} {style.bold(style.quote(found.faction, 60))}" if found.faction else "",
    ]
    regard = f"{ATTITUDE_MARKS[found.attitude]} {found.attitude} to the town" if found.attitude else ""
    if found.faction_attitude not in (None, found.attitude):
        regard = f"the faction is {found.faction_attitude} to the town, but this one is {found.attitude}"
    return capitalised(" · ".join(filter(None, [", ".join(filter(None, parts)), regard])))
