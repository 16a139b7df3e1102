"""A GM's private card of where the party stands, on which one press records a deed."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from discord import ButtonStyle, ui

from bot.cards import phone
from bot.cards.card import ROW_LENGTH, Card, Control, Field, Tone, button, embed, form, menu, option
from bot.cards.text import capitalised, line, plain, small
from bot.cards.travel.details import find_lines, telling_buttons
from bot.cards.world.maps import dweller_line, hex_card
from bot.cards.world.people import private_lines
from bot.cards.world.standings import UPSHOTS
from bot.services.paging import Paging
from bot.services.travel.deeds import AtHand
from bot.services.travel.details import DetailedFind
from bot.services.world.viewpoint import name_of
from bot.storage.visibility import Seen
from rules.travel.orders.deeds import MAX_LINE_LENGTH
from rules.travel.records import Encounter, Hazard, Person, Room, Site, Tellable, Treasure
from rules.travel.referee.delve import is_worth_entering
from rules.travel.standing import OF_A_HAZARD, OF_A_SITE, OF_AN_ENCOUNTER, UNFINISHED, SiteState, Upshot

_MOST_ROWS = 4
"""The fifth is for all else."""
_LEAST_TEXT = 180


class _Deed(NamedTuple):
    """One thing that can be recorded."""

    label: str
    subject: int
    upshot: Upshot | Literal["bot"]


class _Subject(NamedTuple):
    name: str
    rows: list[list[_Deed]]


def gm_panel(at_hand: AtHand, news: str = "", page: int = 0) -> Card:
    """A phone's screen at a time, with the same buttons under each."""
    here, subjects = at_hand.here, _subjects(at_hand)
    if at_hand.is_queued:
        news = "It is recorded once the open turn ends."
    elif subjects and not news:
        news = f"{line(capitalised(subjects[0].name), 60)}: press how it went. Nothing has to be recorded."
    hex = hex_card(replace(here, seen=_present(at_hand), dwellers=()), gm=True)
    first, *rest = (hex.embeds[0].description or "").split("\n")
    details = _details(at_hand)
    lines = [*details, f"{small('On this hex')}\n{first}" if details else first, *rest]

    def card(title: str, lines: Sequence[str], turner: Sequence[Control] = ()) -> Card:
        rows = [*_recording(at_hand.game, subjects), _others(at_hand, turner), _rulings(at_hand)]
        return Card([embed(title, lines, Tone.SECRET, news)], rows[: _MOST_ROWS + 1], hex.upload)

    def turner(to: int) -> list[Control]:
        return [button("Read on ▶" if to else "◀ First page", "details-page", at_hand.game, to)]

    whole = card(f"Hex {here.hex}", lines)
    if phone.card_height(whole) <= phone.SCREEN:
        return whole
    pages = phone.screenfuls(lines, max(phone.SCREEN - phone.card_height(card("Hex", [], turner(0))), _LEAST_TEXT))
    number = Paging.of(len(pages), page).number
    title = f"Hex {here.hex} · {number + 1} of {len(pages)}"
    return card(title, pages[number], turner((number + 1) % len(pages))) if pages[1:] else whole


def remark_form(game: int, subject: int) -> ui.Modal:
    hint = "The party reads it now, and the town in the report."
    return form(
        "Add a line", [Field("line", "What happened", limit=MAX_LINE_LENGTH, hint=hint)], "deed-line", game, subject
    )


def _present(at_hand: AtHand) -> list[Seen[Tellable]]:
    """What lies on the hex, without what was met or found there in the past."""
    finds = (find.seen for find in at_hand.finds)
    at_issue = {seen.record.id for seen in finds if seen.hidden or isinstance(seen.record, Treasure)}
    return [
        seen
        for seen in at_hand.here.seen
        if not isinstance(seen.record, Encounter | Treasure) or seen.record.id in at_issue
    ]


def _details(at_hand: AtHand) -> list[str]:
    """What the GM needs soonest comes first: who lives here, whoever the party still faces, and then the sites."""
    met = {each.id: each for each in at_hand.people}
    lines = [dweller_line(each) for each in at_hand.here.dwellers if each.id not in met]
    for find in sorted(at_hand.finds, key=_urgency):
        done = {room.for_the_gm for room in at_hand.rooms if room.done and room.parent == find.seen.record.id}
        heading, *parts = find_lines(find, done)
        if person := met.pop(find.seen.record.parent or 0, None):
            who = f"**{plain(person.called, 70)}**{', a Boss' if person.ties.boss else ''}"
            if person.dead:
                # The secret may outlive them.
                heading, parts = f"💀 {who}: dead", private_lines(replace(person, want="", seat="", hex=None))
            else:
                heading, parts = f"👤 {who}", [*parts, *private_lines(person)]
        # Joined, so that no page ends on a heading.
        lines += ["\n".join([heading, *parts[:1]]), *parts[1:]]
    return lines


def _urgency(find: DetailedFind) -> int:
    record = find.seen.record
    return 0 if isinstance(record, Encounter) and record.outcome is None else 1 if isinstance(record, Site) else 2


def _subjects(at_hand: AtHand) -> list[_Subject]:
    """The most pressing first."""
    subjects = []
    for met in at_hand.open_to_deeds(Encounter):
        if met.outcome is None:
            deeds = _deeds(met.id, OF_AN_ENCOUNTER)
            subjects.append(
                _Subject(met.called or met.text, [deeds[:3], deeds[3:6], [*deeds[6:], _to_the_bot(met.id)]])
            )
    faces_someone = bool(subjects)
    for hazard in at_hand.open_to_deeds(Hazard):
        if hazard.id not in at_hand.dealt_with:
            subjects.append(_Subject("The hazard", [_deeds(hazard.id, OF_A_HAZARD)]))
    for site in at_hand.open_to_deeds(Site):
        to_do = (room for room in at_hand.rooms if room.parent == site.id and not room.done)
        rooms = [_Deed(_room_label(room), room.id, Upshot.ROOM_DONE) for room in to_do]
        done = {
            Upshot.ENTERED: site.state in (SiteState.ENTERED, SiteState.CLEARED),
            Upshot.HOARD_TAKEN: site.hoard_taken,
            Upshot.CLEARED: site.state is SiteState.CLEARED,
        }
        rows = [rooms[:3], rooms[3:8], _deeds(site.id, [each for each in OF_A_SITE if not done[each]])]
        rows[-1] += [_to_the_bot(site.id)] * is_worth_entering(site)
        if any(rows) and not at_hand.here.settings.is_town(site.hex):
            is_first = site.state in UNFINISHED and not faces_someone
            subjects.insert(0 if is_first else len(subjects), _Subject(name_of(site), [row for row in rows if row]))
    return subjects


def _room_label(room: Room) -> str:
    """A GM's own room has no name, so it goes by its first words."""
    name = line(room.text.partition(":")[0], 24) if room.written else room.name
    return f"{room.number}. {name}"


def _deeds(subject: int, upshots: Iterable[Upshot]) -> list[_Deed]:
    return [_Deed(UPSHOTS[each].label, subject, each) for each in upshots]


def _to_the_bot(subject: int) -> _Deed:
    return _Deed("🎲 Hand to the bot", subject, "bot")


def _recording(game: int, subjects: Sequence[_Subject]) -> list[list[Control]]:
    """Buttons for the first subject, and a menu for each other. Buttons of two could be taken for each other's."""
    rows: list[list[Control]] = []
    for subject in subjects:
        if not rows:
            rows = [
                [button(each.label, "deed", game, each.subject, each.upshot) for each in row] for row in subject.rows
            ]
        else:
            listing = [option(each.label, f"{each.subject}/{each.upshot}") for row in subject.rows for each in row]
            rows.append(menu(f"{line(capitalised(subject.name), 80)}…", listing, "deed", game, len(rows)))
    return rows[:_MOST_ROWS]


def _others(at_hand: AtHand, turner: Sequence[Control]) -> list[Control]:
    game, buttons = at_hand.game, list(turner)
    if at_hand.is_waiting:
        buttons.append(button("Let them go on", "deed-wave", game, style=ButtonStyle.primary))
    if at_hand.last_deed:
        buttons.append(button("Add a line…", "deed-remark", game, at_hand.last_deed))
    buttons += telling_buttons(at_hand.finds)
    at_home = [each for each in at_hand.here.dwellers if isinstance(each, Person) and not each.dead]
    unmet = [each for each in at_home if each.id not in {met.id for met in at_hand.people}]
    buttons += [button(f"Meet {line(each.called, 24)}", "person-meet", each.id) for each in unmet[:1]]
    people = [*at_hand.people, *at_home]
    buttons += [button(f"Edit {line(each.called, 24)}", "person-open", each.id, "apart") for each in people[:1]]
    return [*buttons[: ROW_LENGTH - 1], button("Edit this hex", "hex-page", at_hand.here.hex.number, 0)]


def _rulings(at_hand: AtHand) -> list[Control]:
    """The last row, and the first to give way, since `/gm panel` has them too."""
    conditions = ("Ease conditions", "eased") if at_hand.terrible else ("Terrible conditions", "terrible")
    boat = ("Take the boat", "no_boat") if at_hand.boat else ("Give a boat", "boat")
    return [button(label, "ruling", at_hand.game, ruling) for label, ruling in (conditions, boat)]
