"""A party's buttons: the few on its card, and the rarer ones behind **More…**."""

from collections.abc import Collection, Sequence

from discord import ButtonStyle, ui

from bot.cards.card import ROW_LENGTH, Card, Control, Tone, button, embed, menu, note, option, rows_of
from bot.cards.text import small
from bot.cards.travel.decisions import label
from bot.cards.travel.referee.controls import for_the_bereaved, next_step, other_steps, town_buttons
from bot.cards.travel.referee.prompt import option_label
from bot.cards.travel.referee.results import who_referees
from bot.cards.travel.story import last_scene
from bot.cards.world import words
from bot.services.travel import proposals
from bot.services.travel.view import PartyView, encounters
from bot.storage.visibility import Told
from rules.travel.events import Deed, Found, Remarked, Undone
from rules.travel.facts import About
from rules.travel.hexes import Direction
from rules.travel.movement import outlook
from rules.travel.orders.bookkeeping import can_restock
from rules.travel.orders.travel import PACE_OPTIONS
from rules.travel.state import Pace

_MOST_ROWS = 5


def card_rows(view: PartyView, scene: Sequence[Told]) -> list[list[Control]]:
    """The first button moves the game on. An ordinary move has three rows, so that it fits a phone's screen."""
    if view.disbanding:
        return [[_choice(view, each.id, lead=each.cautious) for each in view.vote.options]]
    if view.drafting:
        return [[button("Open the draft (GM)", "draft-open", *_card_id(view), style=ButtonStyle.primary)]]
    overrule = [_overrule(view)] if view.vote.deadline is not None and not view.settings.refereed else []
    if view.question:
        answers = [_choice(view, each, lead=True) for each in view.question.options]
        others = [_more(view), *overrule, *_gm_details(view), *_redo(scene), *for_the_bereaved(view, scene)]
        return [*rows_of([*answers, *others]), _proposed(view, on_the_card=view.question.options)]
    onward, everyday = [], [_choice(view, "camp", lead=view.choices[0] == "camp")]
    on_the_card = [*view.ways, "camp", "continue", "rest", "restock", *other_steps(view)]
    if step := next_step(view):
        on_the_card.append(step)
        onward.append(_choice(view, step, lead=True))
    if view.choices[0] == "continue" and not step:
        onward.append(_choice(view, "continue", lead=True))
    elif "continue" in view.choices:
        everyday.append(_choice(view, "continue"))
    extras = [*town_buttons(view, scene), *(_choice(view, id) for id in other_steps(view))]
    if onward:
        onward, extras = onward + extras, []
    if view.settings.is_town(view.party.hex):
        everyday.append(_join(view))
    elif step != proposals.home_id(view.settings) and (
        not view.party.route or view.party.route.destination != view.settings.home
    ):
        on_the_card.append(proposals.home_id(view.settings))
        everyday.append(_choice(view, proposals.home_id(view.settings)))
    compass, details = [row for row in _compass(view) if row], _gm_details(view)
    if details and compass:
        # To make room for it on a phone, the two shortest buttons go beside the directions.
        compass[0].append(_more(view))
        compass[-1].append(everyday.pop(0))
    else:
        everyday.append(_more(view))
    everyday += [*details, *overrule]
    rows = [onward, *compass, *rows_of(everyday), _proposed(view, on_the_card)]
    return [row for row in (*rows, [*extras, *_timely(view, scene)][:ROW_LENGTH]) if row][:_MOST_ROWS]


def name_of(view: PartyView, id: str) -> str:
    """An option's name in a sentence or on a button. Unescaped."""
    if id == proposals.home_id(view.settings):
        return "Head home"
    if id == proposals.quest_id(view.party):
        return "Chase the rumour"
    if id == "go_in" and view.site_to_enter:
        return "Go back in" if view.site_to_enter in view.party.been_in else "Go in"
    return option_label(view.party, id) or label(id, view.place_names)


def overrule_card(view: PartyView) -> Card:
    """The GM's private panel, on which a press decides for the party."""
    voted_for = [voter.ballot for voter in view.vote.voters if voter.ballot]
    if view.question:
        others = list(view.question.options)
    else:
        home = [] if view.party.hex == view.settings.home else [proposals.home_id(view.settings)]
        pace, _ = view.party.planned
        others = [*view.choices, "search", *home, *(each for each in PACE_OPTIONS if each != pace)]
    ids = list(dict.fromkeys([*voted_for, *others]))[: _MOST_ROWS * ROW_LENGTH]
    buttons = [button(name_of(view, id), "travel-overrule", *_card_id(view), id) for id in ids]
    return note(
        "**Overrule the party.** What you press is done at once, whatever the ballots.", *buttons, tone=Tone.SECRET
    )


def more_card(view: PartyView) -> Card:
    """The private panel. To add to it, append a button and a few words on what it does."""
    between_moves = not (view.question or view.drafting or view.disbanding)
    entries: list[tuple[Control, str]] = []
    if between_moves and "soldier_on" in view.choices:
        entries.append((_choice(view, "soldier_on"), "one more hex today, for a resource drain"))
    if between_moves:
        entries.append((_choice(view, "search"), "spend a hex of the day looking for anything concealed here"))
    if view.has_treasure_to_share:
        entries.append((_share(view), "put a find on a traveller's sheet"))
    entries.append((button("Sheets", "party-show", view.game.id), "see the party, and edit your traveller"))
    entries.append((_join(view), "add a traveller of your own"))
    if not view.settings.refereed and encounters(last_scene(view.told)):
        save = button("Save as recurring (GM)", "character-save", *_card_id(view))
        entries.append((save, "let the party meet this encounter again"))
    if view.game.vote_seconds and not (view.drafting or view.disbanding):
        entries.append((_overrule(view), "decide for the party, without a vote"))
    rows = rows_of([control for control, _ in entries])
    referee = small(who_referees(words.BARE, by_the_bot=not view.settings.run_by_gm))
    lines = [f"**{control.label}:** {meaning}." for control, meaning in entries if isinstance(control, ui.Button)]
    return Card(
        [embed("", [*lines, referee, small(_days_sum(view))], Tone.CHOICE)],
        [*rows, _paces(view)] if between_moves else rows,
    )


def _days_sum(view: PartyView) -> str:
    terms = outlook(view.party, view.settings, view.ways)
    signed = [f"{'+' if hexes > 0 else '−'} {abs(hexes)} {words.TERMS[term]}" for term, hexes in terms.items()]
    if view.party.today.hexes:
        signed.append(f"− {view.party.today.hexes} walked")
    return f"Today: {' '.join(signed).removeprefix('+ ')}"


def _card_id(view: PartyView) -> tuple[int, int]:
    return view.game.id, view.game.buttons_version


def _choice(view: PartyView, choice: str, *, lead: bool = False) -> Control:
    style = ButtonStyle.primary if lead else ButtonStyle.secondary
    return button(name_of(view, choice), "travel", *_card_id(view), choice, style=style)


def _more(view: PartyView) -> Control:
    return button("More…", "travel-more", view.game.id)


def _gm_details(view: PartyView) -> list[Control]:
    """It is there whether or not the hex holds anything, so that it gives nothing away."""
    return [button("Details (GM)", "details-read", *_card_id(view))] if view.settings.run_by_gm else []


def _overrule(view: PartyView) -> Control:
    return button("Overrule (GM)", "travel-overrule-open", view.game.id)


def _proposed(view: PartyView, on_the_card: Collection[str]) -> list[Control]:
    """A row for whatever has a ballot and no button, so that others can vote for it."""
    ballots = {voter.ballot for voter in view.vote.voters} | {proposals.AS_IT_IS}
    ids = [each.id for each in view.vote.options if each.id in ballots and each.id not in on_the_card]
    if len(ids) <= ROW_LENGTH:
        return [_choice(view, id) for id in ids]
    return menu("Vote for…", [option(name_of(view, id), id) for id in ids], "travel", *_card_id(view), "proposed")


def _join(view: PartyView) -> Control:
    return button("Join", "party-join", view.game.id)


def _redo(scene: Sequence[Told]) -> list[Control]:
    latest = [each.event for each in scene if isinstance(each.event, Undone | Found | Deed | Remarked)][-1:]
    return [button("Redo", "redo") for each in latest if isinstance(each, Undone) and each.can_redo]


def _share(view: PartyView) -> Control:
    return button("Share treasure", "loot", view.game.id, style=ButtonStyle.success)


def _compass(view: PartyView) -> list[list[Control]]:
    spent = not any(way.open for way in view.ways.values())
    leads = view.choices[0] != "continue" and not next_step(view)

    def heading(direction: Direction) -> Control:
        is_open = view.ways[direction].open
        style = ButtonStyle.primary if (is_open or spent) and leads else ButtonStyle.secondary
        return button(direction if is_open else f"{direction} ⛺", "travel", *_card_id(view), direction, style=style)

    sides = proposals.compass(view.settings.grid)
    return [[heading(direction) for direction in side if direction in view.choices] for side in sides]


def _timely(view: PartyView, scene: Sequence[Told]) -> list[Control]:
    """What the party is likely to want just now, and at no other time."""
    timely = [*_redo(scene), *for_the_bereaved(view, scene)]
    if "rest" in view.choices:
        timely.append(_choice(view, "rest"))
    if not view.settings.refereed and can_restock(view.party, view.settings):
        timely.append(_choice(view, "restock"))
    found = {each.event.fact.about for each in scene if isinstance(each.event, Found)}
    if view.has_treasure_to_share and (About.TREASURE in found or view.settings.is_town(view.party.hex)):
        timely.append(_share(view))
    if view.settings.run_by_gm and view.is_barred_by_water:
        timely.append(button("Give a boat (GM)", "ruling", view.game.id, "boat"))
    # With no GM the first card has a rumour already, and no row to spare.
    if view.settings.is_town(view.party.hex) and not (view.party.quest and not view.party.turns):
        timely.append(button("Notice board", "town"))
    return timely[:ROW_LENGTH]


def _paces(view: PartyView) -> list[Control]:
    pace, hunting = view.party.planned
    listing = [option(words.PACES[each], each, words.PACE_EFFECTS[each]) for each in Pace if each is not pace]
    listing.append(option("Stop hunting", "hunt") if hunting else option("Hunt", "hunt", words.PACE_EFFECTS["hunt"]))
    return menu("Change pace…", listing, "travel", *_card_id(view), "pace")
