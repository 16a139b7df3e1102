"""The town's notice board, and its rumours."""

from collections.abc import Mapping, Sequence

from discord import ButtonStyle, SelectOption, ui

from bot.cards import phone
from bot.cards.card import Card, Control, Field, Tone, button, embed, form, menu, note, option, page_footer, turners
from bot.cards.nights.night import board_lines, board_menu
from bot.cards.text import capitalised, count, listed, plain, small
from bot.cards.town import company, deeds
from bot.cards.town.news import in_brief
from bot.cards.town.world_turn import news_line
from bot.cards.world.standings import STATE_MARKS, state_of
from bot.cards.world.words import MARKS
from bot.services.paging import Paging
from bot.services.stored_game import GameSummary
from bot.services.town.board import MOST_TREASURES_COUNTED, Board
from bot.services.town.places import KnownSite
from bot.services.town.rumours import MAX_LENGTH
from bot.services.travel.reports import ExpeditionReport
from bot.services.world.standings import SiteStanding
from bot.services.world.viewpoint import name_of
from bot.storage.games import Listing
from rules.travel.facts import About
from rules.travel.records import Rumour
from rules.travel.standing import SiteState

RUMOURS_TO_A_PAGE = 6
PLACES_TO_A_PAGE = 8

_NIGHTS, _NEWS, _RUMOURS, _UNFINISHED, _REPORTS = "Game nights", "News", "Rumours", "Unfinished", "Latest reports"
_AWAY, _IN_TOWN, _FREE, _STORE = "away", "in town", "free", "store"
_PRECEDENCE = (
    _NIGHTS, _NEWS, _RUMOURS, _UNFINISHED, _REPORTS, _NEWS, _AWAY, _NEWS, _RUMOURS, _FREE, _STORE, _IN_TOWN,
    _NIGHTS, _UNFINISHED, _RUMOURS, _REPORTS, _RUMOURS, _NIGHTS, _UNFINISHED, _REPORTS,
)  # fmt: skip
"""Each puts a section's next entry on the board, if the screen has room for it."""
_HEADED = (_NIGHTS, _NEWS, _RUMOURS, _UNFINISHED, _REPORTS)
_RUMOUR_LENGTHS = (260, 105)
"""A rumour is cut short only where it would crowd out a whole section."""


def board_card(board: Board) -> Card:
    """As much as fits a phone's screen, with the buttons."""
    title = f"📌 {board.settings.town_name} · Day {board.day}"
    setting_out = menu("Set out for…", _goals(board) if board.has_party_here else [], "town-set-out")
    rows = [*_buttons(board), setting_out, board_menu(board.nights)]
    room = phone.SCREEN - phone.card_height(Card([embed(title, [], Tone.STORY)], rows))
    for rumour_length in _RUMOUR_LENGTHS:
        entries = _entries(board, rumour_length)
        shown = _fitting(entries, room)
        if all(shown[section] for section in _HEADED if entries[section]):
            break
    return Card([embed(title, _laid_out(entries, shown), Tone.STORY)], rows)


def _goals(board: Board) -> list[SelectOption]:
    """One for each hex. The unfinished sites are few, and come first so that a full menu has them."""
    sites = {
        each.site.hex: option(
            name_of(each.site), each.site.hex, f"Unfinished at {each.site.hex}: {state_of(each.left)}"
        )
        for each in board.unfinished
    }
    rumoured = {
        each.hex: option(f"To {each.hex}", each.hex, each.text) for each in board.rumours if each.hex not in sites
    }
    return [*sites.values(), *rumoured.values()]


def _fitting(entries: Mapping[str, Sequence[str]], room: int) -> dict[str, int]:
    """How many of each section's entries there is room for."""
    shown = dict.fromkeys(entries, 0)
    for section in _PRECEDENCE:
        more = shown | {section: min(shown[section] + 1, len(entries[section]))}
        if phone.text_height(_laid_out(entries, more)) <= room:
            shown = more
    return shown


def _entries(board: Board, rumour_length: int) -> dict[str, list[str]]:
    """What the news has just told comes last among the rumours and the unfinished sites, unless in the same words."""
    told = {piece.hex for piece in board.news}
    said = {(piece.hex, piece.text) for piece in board.news}
    unsaid = [each for each in board.rumours if (each.hex, each.text) not in said]
    rumours = [_rumour_line(each, rumour_length) for each in sorted(unsaid, key=lambda each: each.hex in told)]
    no_rumours = "None yet. **Ask around** to hear one." if board.settings.ask_around else "None yet."
    unfinished = sorted(board.unfinished, key=lambda each: each.site.hex in told)
    or_more = " or more" if board.treasures == MOST_TREASURES_COUNTED else ""
    stored = f"💰 {count(board.treasures, 'unshared treasure')}{or_more}, for any party in town."
    return {
        _NIGHTS: board_lines(board.nights),
        _NEWS: [news_line(piece, board.settings, 160) for piece in board.news],
        _RUMOURS: rumours if board.rumours else [no_rumours],
        _UNFINISHED: list(map(_unfinished_line, unfinished)),
        _REPORTS: list(map(_report_line, board.reports)),
        _AWAY: _parties("🥾 **Away:**", board.away),
        _IN_TOWN: _parties("🏠 **In town:**", board.gathering)
        or ([] if board.away else [small("`/travel scout` gathers a party in any channel.")]),
        _FREE: _free(board),
        _STORE: [stored] if board.treasures else [],
    }


def _laid_out(entries: Mapping[str, Sequence[str]], shown: Mapping[str, int]) -> list[str]:
    lines = []
    for section, number in shown.items():
        if number and section in _HEADED:
            is_cut = section in (_NIGHTS, _RUMOURS) and number < len(entries[section])
            lines.append(f"**{section}**" + (f" · {number} of {len(entries[section])}" if is_cut else ""))
        lines += entries[section][:number]
    return lines


def _buttons(board: Board) -> list[list[Control]]:
    buttons = [button("Ask around", "town-ask", style=ButtonStyle.primary)] if board.settings.ask_around else []
    buttons.append(button("News", "town-news"))
    if board.rumours:
        buttons.append(button("All rumours", "town-rumours", 0))
    buttons += [
        button("Places", "town-places", 0),
        button("People", "town-people", 0),
        button("Characters", "characters", "living", 0, "open"),
    ]
    if board.reports:
        buttons.append(button("Chronicle", "chronicle", 0, "open"))
    if board.newest_parties:
        buttons.append(button("Journals", "town-journals"))
    buttons.append(button("Let days pass (GM)" if board.settings.run_by_gm else "Let days pass", "town-wait"))
    across = phone.BUTTONS_IN_A_ROW
    return [buttons[start : start + across] for start in range(0, len(buttons), across)]


def journals_card(board: Board) -> Card:
    journals = [option(_party_name(party), party.number, party.travellers) for party in board.newest_parties]
    card = note("These are the newest parties. `/travel journal party:` opens any.")
    card.rows = [menu("Read a party's journal…", journals, "town-journal")]
    return card


def waiting_form() -> ui.Modal:
    hint = "Such as 3, 10 days or 2 weeks. Nobody eats, and parties in the wilds keep their own count"
    return form("Let days pass", [Field("days", "How long?", "1 week", 20, hint=hint)], "town-days")


def days_passed_card(days: int, board: Board) -> Card:
    card = board_card(board)
    card.embeds.insert(0, embed("", [f"⏳ **{'A day passes' if days == 1 else f'{days} days pass'}.**"], Tone.QUIET))
    return card


def rumours_card(rumours: Sequence[Rumour], page: int) -> Card:
    paging = Paging.of(len(rumours), page, RUMOURS_TO_A_PAGE)
    lines = [_rumour_line(rumour) for rumour in paging.cut(rumours)] or ["There are none."]
    footer = f"Page {paging.number + 1} of {paging.pages}"
    return Card([embed("Rumours", lines, Tone.STORY, footer)], [turners(paging, "town-rumours")])


def heard_card(rumour: Rumour) -> Card:
    hint = small("It is on the map and on the `/town` board.")
    set_out = button(f"Set out for {rumour.hex}", "town-set-out", rumour.hex)
    return note(f"{_rumour_line(rumour)}\n{hint}", set_out, tone=Tone.STORY)


def _rumour_line(rumour: Rumour, room: int = MAX_LENGTH) -> str:
    return f"{MARKS[About.RUMOUR]} **{rumour.hex}** {plain(rumour.text, room)}"


def _unfinished_line(standing: SiteStanding) -> str:
    return f"🚪 **{plain(name_of(standing.site), 50)}** at {standing.site.hex}: {state_of(standing.left)}"


def places_card(sites: Sequence[KnownSite], paging: Paging) -> Card:
    def facts(each: KnownSite) -> str:
        state = state_of(each.left) if each.left and each.state is not SiteState.SEEN else "not entered"
        danger = f"{each.danger} country" if each.danger else ""
        return " · ".join(filter(None, [capitalised(state), count(each.distance, "hex"), danger]))

    lines = [
        f"{STATE_MARKS[each.state]} **{plain(name_of(each.site), 60)}** {each.site.hex}\n{small(facts(each))}"
        for each in sites
    ]
    goals = {each.site.hex: option(name_of(each.site), each.site.hex, facts(each)) for each in sites[::-1]}
    named = [option(name_of(each.site), f"#{each.site.id}") for each in sites]
    rows = [menu("Set out for…", list(goals.values())[::-1], "town-set-out"), menu("Read about…", named, "look-up")]
    lines = lines or ["None yet. The town hears of a place when a party that found it comes home."]
    return Card([embed("Places", lines, Tone.STORY, page_footer(paging))], [*rows, turners(paging, "town-places")])


def _report_line(report: ExpeditionReport) -> str:
    mark = f"📜 Day {report.expedition.last_day}:" if report.expedition.returned else "🪦"
    if report.expedition.returned and (deed := deeds.headline(report)):
        return f"{mark} {plain(deed)}, told by {company.names(company.at_the_end(report), 3) or 'the party'}."
    return f"{mark} {in_brief(report, 4)}"


def _parties(heading: str, parties: Sequence[GameSummary]) -> list[str]:
    def company(party: GameSummary) -> str:
        return f"{listed([plain(member.name, 20) for member in party.roster], 4) or 'nobody'} (party {party.number})"

    more = [f"{len(parties) - 2} more"] if len(parties) > 2 else []
    return [f"{heading} {' · '.join([*map(company, parties[:2]), *more])}"] if parties else []


def _party_name(party: Listing) -> str:
    return f"Party {party.number}" if party.status == "live" else f"Party {party.number} (disbanded)"


def _free(board: Board) -> list[str]:
    names = [plain(character.name, 20) for character in board.free]
    if board.free_count > len(names):
        names.append(f"{board.free_count - len(names):,} more")
    return [f"🙋 **Free to go:** {listed(names, len(names))}"] if names else []
