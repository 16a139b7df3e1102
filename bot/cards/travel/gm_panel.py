"""A GM's private card of where the party stands, on which one press records a deed."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from discord import ButtonStyle, ui

from bot.cards.card import ROW_LENGTH, Card, Control, Field, button, form, menu, option
from bot.cards.text import capitalised, line, plain
from bot.cards.travel.details import telling_buttons, with_details
from bot.cards.world.maps import hex_card
from bot.cards.world.people import private_lines
from bot.cards.world.standings import UPSHOTS
from bot.services.travel.deeds import AtHand
from bot.services.travel.details import DetailedFind
from bot.services.world.viewpoint import name_of
from rules.travel.orders.deeds import MAX_LINE_LENGTH
from rules.travel.records import Encounter, Hazard, Room, Site, Treasure
from rules.travel.referee.delve import is_worth_entering
from rules.travel.standing import OF_A_HAZARD, OF_A_SITE, OF_AN_ENCOUNTER, UNFINISHED, SiteState, Upshot

_MOST_ROWS = 4
"""The fifth is for all else."""


class _Deed(NamedTuple):
    """One thing that can be recorded."""

    label: str
    subject: int
    upshot: Upshot | Literal["bot"]


class _Subject(NamedTuple):
    name: str
    rows: list[list[_Deed]]


def gm_panel(at_hand: AtHand, news: str = "") -> Card:
    """What lies on the party's hex, and then the details of that and of what it has just met."""
    here, finds = at_hand.here, [_with_done_rooms_cut(find, at_hand.rooms) for find in at_hand.finds]
    at_issue = {find.seen.record.id for find in finds if find.seen.hidden or isinstance(find.seen.record, Treasure)}
    present = [
        seen for seen in here.seen if not isinstance(seen.record, Encounter | Treasure) or seen.record.id in at_issue
    ]
    card = with_details(hex_card(replace(here, seen=present, dwellers=()), gm=True), finds, _people(at_hand))
    subjects = _subjects(at_hand)
    card.rows = [*_recording(at_hand.game, subjects), _others(at_hand), _rulings(at_hand)][: _MOST_ROWS + 1]
    if at_hand.is_queued:
        news = "It is recorded once the open turn ends."
    elif subjects and not news:
        news = f"{line(capitalised(subjects[0].name), 60)}: press how it went. Nothing has to be recorded."
    if news:
        card.embeds[-1].set_footer(text=news)
    return card


def remark_form(game: int, subject: int) -> ui.Modal:
    hint = "The party reads it now, and the town in the report."
    return form(
        "Add a line", [Field("line", "What happened", limit=MAX_LINE_LENGTH, hint=hint)], "deed-line", game, subject
    )


def _with_done_rooms_cut(find: DetailedFind, rooms: Sequence[Room]) -> DetailedFind:
    """Only their names are left, so that the rooms to come stand near their buttons. `/gm hex` has them whole."""
    names = {room.for_the_gm: f"(Done) {room.name}" for room in rooms if room.done and room.parts}
    return replace(find, details=[each._replace(text=names.get(each.text, each.text)) for each in find.details])


def _people(at_hand: AtHand) -> list[str]:
    return [text for each in at_hand.people for text in (f"👤 **{plain(each.called, 70)}**", *private_lines(each))]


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
        rooms = [_Deed(f"{room.number}. {room.name}", room.id, Upshot.ROOM_DONE) for room in to_do]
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


def _others(at_hand: AtHand) -> list[Control]:
    game = at_hand.game
    buttons = [button("Let them go on", "deed-wave", game, style=ButtonStyle.primary)] if at_hand.is_waiting else []
    if at_hand.last_deed:
        buttons.append(button("Add a line…", "deed-remark", game, at_hand.last_deed))
    buttons += telling_buttons(at_hand.finds)
    buttons += [button(f"Edit {line(each.called, 24)}", "person-open", each.id, "apart") for each in at_hand.people[:1]]
    return [*buttons[: ROW_LENGTH - 1], button("Edit this hex", "hex-page", at_hand.here.hex.number, 0)]


def _rulings(at_hand: AtHand) -> list[Control]:
    """The last row, and the first to give way, since `/gm panel` has them too."""
    conditions = ("Ease conditions", "eased") if at_hand.terrible else ("Terrible conditions", "terrible")
    boat = ("Take the boat", "no_boat") if at_hand.boat else ("Give a boat", "boat")
    return [button(label, "ruling", at_hand.game, ruling) for label, ruling in (conditions, boat)]
