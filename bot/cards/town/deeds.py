"""What an expedition did, as its report tells it: the fights, the friends, the sites and the fallen."""

from bot.cards.text import capitalised, in_a_sentence, line, plain, prose, sentence, small
from bot.cards.world.standings import ATTITUDE_MARKS, UPSHOTS
from bot.services.travel.reports import ExpeditionReport
from rules.travel import events as ev
from rules.travel.facts import About, Fact
from rules.travel.hexes import Hex
from rules.travel.orders.deeds import MAX_LINE_LENGTH
from rules.travel.referee.events import CameOut, Dug, Pocketed
from rules.travel.standing import Attitude, Upshot

MOST_DEEDS = 4
"""More would not fit a phone's screen, and the journal has them all."""

# From the biggest news down: how it ended, whether that needs a name to be so big, and the headline.
_NEWS = (
    (Upshot.SLAIN, True, "The death of {}"),
    (Upshot.CLEARED, True, "The clearing of {}"),
    (Upshot.BEATEN, False, "Beaten by {}"),
    (Upshot.BEFRIENDED, False, "Friends with {}"),
    (Upshot.DRIVEN_OFF, True, "{} is put to flight"),
    (Upshot.FLED, True, "A narrow escape from {}"),
    (Upshot.TALKED, True, "Words with {}"),
    (Upshot.HOARD_TAKEN, True, "The hoard of {}"),
    (Upshot.ROOM_DONE, True, "Unfinished business in {}"),
    (Upshot.SLAIN, False, "A fight with {}"),
    (Upshot.DRIVEN_OFF, False, "A stand against {}"),
    (Upshot.ENTERED, True, "Into {}"),
    (Upshot.FLED, False, "A run from {}"),
)


def headline(report: ExpeditionReport) -> str:
    """Empty if it did nothing worth one. Unescaped."""
    for deed in _deeds(report):
        if deed.called and (rank := _rank(deed)) < len(_NEWS):
            return capitalised(_NEWS[rank][2].format(line(in_a_sentence(deed.called), 50)))
    return ""


def told(report: ExpeditionReport) -> str:
    remarks = {each.fact.id: each.fact.text for each in report.events(ev.Remarked)}
    hoards = _hoards(report)
    exits = {each.id: each for each in report.events(CameOut)}
    lines = [
        _deed_line(deed, remarks.get(deed.fact.id, ""), hoards.get(deed.fact.id), exits.get(deed.fact.id))
        for deed in _with_a_line(report)
    ]
    more = len(_deeds(report)) - len(lines)
    return "\n".join(
        filter(None, [*lines, small(f"`/travel journal` has {more} more.") if more else "", _attitudes(report)])
    )


def places_told_of(report: ExpeditionReport) -> set[tuple[Hex, str]]:
    """The hex and the name of each thing that `told` has a line for."""
    return {(deed.fact.hex, deed.called) for deed in _with_a_line(report)}


def cause_of_death(report: ExpeditionReport, seat: int) -> str:
    """What the party had last met or gone into, in the hex where a traveller fell. Unescaped."""
    cause = ""
    for event in (each.event for each in report.told):
        match event:
            case ev.Entered():
                cause = ""
            case ev.Found(fact=Fact(about=About.HAZARD)):
                cause = "a hazard"
            case ev.Found(fact=Fact(about=About.ENCOUNTER)):
                cause = event.called
            case ev.Deed(outcome=outcome) if outcome not in (Upshot.BEFRIENDED, Upshot.AVOIDED, Upshot.GONE_ROUND):
                cause = in_a_sentence(event.called) or cause
            case ev.Deed():
                cause = ""
            case ev.SheetChanged(traveller, "died", by_the_dice) if traveller == seat:
                return in_a_sentence(by_the_dice) or cause
    return ""


def _hoards(report: ExpeditionReport) -> dict[int, str]:
    """For each site whose hoard was reached, how the sentence about that ends."""
    endings: dict[int, str] = {}
    site, ending = 0, ""
    for event in (each.event for each in report.told):
        match event:
            case Pocketed(source="pilfered"):
                ending = ", but only half"
            case ev.Deed(fact, Upshot.HOARD_TAKEN):
                site, endings[fact.id], ending = fact.id, ending, ""
            case Dug(damage=damage) if damage:
                endings[site] = ", but lost the coin in a cave-in"
    return endings


def _with_a_line(report: ExpeditionReport) -> list[ev.Deed]:
    remarked = {each.fact.id for each in report.events(ev.Remarked)}
    return sorted(_deeds(report), key=lambda deed: deed.fact.id not in remarked)[:MOST_DEEDS]


def _deeds(report: ExpeditionReport) -> list[ev.Deed]:
    """One for each thing, as it was left. The biggest news is first."""
    latest: dict[int, ev.Deed] = {}
    for deed in report.events(ev.Deed):
        earlier = latest.get(deed.fact.id)
        if not (earlier and deed.outcome in (Upshot.HOARD_TAKEN, Upshot.ENTERED)):
            latest[deed.fact.id] = deed
    return sorted(latest.values(), key=_rank)


def _rank(deed: ev.Deed) -> int:
    ranks = (rank for rank, (upshot, named, _) in enumerate(_NEWS) if deed.outcome is upshot and deed.named >= named)
    return next(ranks, len(_NEWS))


def _deed_line(deed: ev.Deed, remark: str, hoard: str | None, exit: CameOut | None) -> str:
    """A GM's words may be any English at all, so they are quoted, and never worked into the sentence."""
    mark, _, did = UPSHOTS[deed.outcome]
    what = plain(in_a_sentence(deed.called), 50)
    if deed.fact.about is About.HAZARD:
        what = "a hazard"
    elif not what:
        what = f"“{plain(prose(deed.fact.text).removesuffix('.'), 80)}”"
    text = f"{mark} They {did.format(f'**{what}**' if deed.named else what)} at {deed.fact.hex}"
    if exit and (exit.door or exit.still_held):
        text += ", as far as a sealed door" if exit.door else ", and saw every room, but left its keepers there"
    elif deed.outcome is Upshot.ROOM_DONE:
        text += f", and left it with {deed.rooms_done} of {deed.rooms} rooms done"
    if hoard is not None:
        text += hoard if deed.outcome is Upshot.HOARD_TAKEN else f". They took its hoard{hoard}"
    return f"{text}. {sentence(plain(remark, MAX_LINE_LENGTH))}" if remark else f"{text}."


def _attitudes(report: ExpeditionReport) -> str:
    """Whose attitude the party changed, and any faction that it found hostile already."""
    latest: dict[str, Attitude] = {}
    for event in (each.event for each in report.told):
        if isinstance(event, ev.Regarded):
            latest[event.name] = event.attitude
        elif isinstance(event, ev.Found) and event.faction and event.row > 1 and event.attitude is Attitude.HOSTILE:
            latest[event.faction] = event.attitude
    parts = [
        f"{ATTITUDE_MARKS[attitude]} **{plain(capitalised(name), 50)}:** now {attitude}."
        for name, attitude in sorted(latest.items(), key=lambda each: -abs(each[1].steps))
    ]
    return "\n".join(parts[:3])
