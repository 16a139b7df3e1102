"""How a site stands, and what came of a meeting, in words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.cards.text import listed, plain
from bot.services.world.standings import SiteStanding, Witnessed
from rules.travel.orders.deeds import MAX_LINE_LENGTH
from rules.travel.records import Visit
from rules.travel.standing import Attitude, SiteState, Upshot

STATE_MARKS = {SiteState.SEEN: "⭐", SiteState.ENTERED: "🚪", SiteState.CLEARED: "🏳️", SiteState.REOCCUPIED: "👣"}
ATTITUDE_MARKS = dict(zip(Attitude, "🔴🟠⚪🟢💚", strict=True))


class UpshotWords(NamedTuple):
    mark: str
    label: str
    did: str
    """What a party did to `{}`."""


UPSHOTS = {
    Upshot.SLAIN: UpshotWords("🗡️", "Slain", "slew {}"),
    Upshot.DRIVEN_OFF: UpshotWords("🛡️", "Driven off", "drove off {}"),
    Upshot.TALKED: UpshotWords("💬", "Talked", "talked with {}"),
    Upshot.BEFRIENDED: UpshotWords("🤝", "Befriended", "befriended {}"),
    Upshot.AVOIDED: UpshotWords("🤫", "Avoided", "slipped past {}"),
    Upshot.FLED: UpshotWords("🏃", "Party fled", "fled from {}"),
    Upshot.BEATEN: UpshotWords("🩸", "Party beaten", "lost a fight to {}"),
    Upshot.CROSSED: UpshotWords("🥾", "Crossed", "crossed {}"),
    Upshot.GONE_ROUND: UpshotWords("↪️", "Went round", "went round {}"),
    Upshot.TURNED_BACK: UpshotWords("↩️", "Turned back", "turned back from {}"),
    Upshot.ROOM_DONE: UpshotWords("🚪", "Room done", "went into {}"),
    Upshot.HOARD_TAKEN: UpshotWords("💰", "Hoard taken", "took the hoard of {}"),
    Upshot.ENTERED: UpshotWords("🚪", "Entered", "went into {}"),
    Upshot.CLEARED: UpshotWords("🏳️", "Cleared", "cleared {}"),
}


def state_of(visit: Visit) -> str:
    """`2 of 5 rooms done, hoard taken`."""
    is_under_way = visit.state is SiteState.ENTERED and visit.rooms_done
    state = f"{visit.rooms_done} of {visit.rooms} rooms done" if is_under_way else visit.state.value
    return f"{state}, hoard taken" if visit.hoard_taken else state


def standing_line(standing: SiteStanding, party: int | None = None) -> str:
    """`party` is the reader's, which needs no telling that it was here itself."""
    left, deed = standing.left, standing.last_deed
    text = f"{STATE_MARKS[left.state]} **{plain(standing.site.name, 50) or 'This site'}:** {state_of(left)}."
    if standing.news:
        return f"{text} {plain(standing.news.line, MAX_LINE_LENGTH)}"
    if deed is None:
        return f"{text} Nobody has said who was here." if left.state in (SiteState.ENTERED, SiteState.CLEARED) else text
    if deed.tidings.party == party:
        return text
    were = "were" if len(deed.travellers) > 1 else "was"
    text += f" {_who(deed)} {were} last here on day {deed.tidings.day}."
    return f"{text} “{plain(deed.tidings.line, MAX_LINE_LENGTH)}”" if deed.tidings.line else text


def history_lines(history: Sequence[Witnessed], *, of_a_faction: bool) -> Iterator[str]:
    """Newest first. Parties in the wilds count their own days, so a day that would run backwards is left unsaid."""
    for number, meeting in enumerate(history):
        day = meeting.tidings.day
        is_behind = any(day < earlier.tidings.day for earlier in history[number + 1 :])
        yield _meeting_line(meeting, "Later" if is_behind else f"Day {day}", of_a_faction=of_a_faction)


def _meeting_line(meeting: Witnessed, when: str, *, of_a_faction: bool) -> str:
    tidings = meeting.tidings
    words = UPSHOTS[tidings.outcome] if tidings.outcome else UpshotWords("👁️", "", "met {}")
    whom = "some of them" if of_a_faction else "them"
    if meeting.boss:
        whom = f"their Boss, **{plain(meeting.boss.name, 60)}**," if meeting.boss.name else "their Boss"
    did = words.did.format(whom).replace("off them", "them off")
    told = f"{_who(meeting)} {did} at {tidings.hex}." if tidings.party else ""
    line = f"“{plain(tidings.line, MAX_LINE_LENGTH)}”" if tidings.line else ""
    return " ".join(filter(None, [f"{words.mark} {when}:", told, line]))


def _who(witnessed: Witnessed) -> str:
    return listed([plain(name, 32) for name in witnessed.travellers], 4) or f"Party {witnessed.tidings.party}"
