"""The GM's private view of a draft."""

import re

from discord import ButtonStyle, SelectOption, ui

from bot.cards.card import MENU_LENGTH, Card, Control, Field, Tone, button, embed, form, menu, menus, option
from bot.cards.text import fit, small
from bot.cards.travel import words
from bot.cards.travel.results import say
from bot.play.screen import DraftView
from rules.replay import Die
from rules.tables.table import MAX_ENTRY_LENGTH
from rules.travel.events import Explored, Found, Result, Viewed

OVERTAKEN = (
    "⚠️ **This has changed since it was last seen.** Another party charted these hexes first, or a table,"
    " a setting or the draft itself was changed. Read it again before you reveal it."
)


def draft_card(view: DraftView) -> Card:
    game, selected = view.game, view.selected
    names = words.Names(view.members)
    said = {result.part: say(result, names, view.town_name) for result in view.draft.results}
    lines = [_entry(result, said[result.part], result is selected) for result in view.draft.results]
    closing = ["\nThen the players are asked to choose."] if view.draft.question else []
    body = [*[OVERTAKEN + "\n"] * view.overtaken, fit(lines, 3700), *closing]
    id = (game.id, game.revision)
    rows = [[button("Reveal", "draft-reveal", *id, game.draft, style=ButtonStyle.success)]]
    if selected:
        rows[0] += _tools(view, selected)
        rows += [_die_menu(view, selected, index) for index in _pickable(selected)[:3]]
    listing = [
        option(_bare(said[result.part]), result.part, _bare(words.dice_text(result.dice)), default=result is selected)
        for result in view.draft.results
    ]
    rows = [row for row in rows if row]
    rows[1:1] = menus("Change a result…", listing, "draft-select", *id, most=5 - len(rows))
    return Card(
        [
            embed(
                "🎩 Behind the screen", body, Tone.SECRET, "Only you can see this. Nothing counts until you reveal it."
            )
        ],
        rows,
    )


def rewrite_form(view: DraftView) -> ui.Modal:
    result = view.selected
    assert result
    text = (
        result.fact.text if isinstance(result, Found) else _bare(say(result, words.Names(view.members), view.town_name))
    )
    field = Field(
        "text", "What the players read", text, MAX_ENTRY_LENGTH, False, "Leave it empty to go back to the roll."
    )
    return form("Rewrite", [field], "draft-rewrite", view.game.id, view.game.revision, result.part)


def faces_form(view: DraftView) -> ui.Modal:
    """For any die, however many rows it has."""
    result = view.selected
    assert result
    dice = sorted(enumerate(result.dice), key=lambda each: each[1].label == "number")[:5]
    fields = [
        Field(str(index), f"{words.die_name(die)[:28]} (1 to {die.sides})", str(die.face), 8) for index, die in dice
    ]
    return form("Set the dice", fields, "draft-faces", view.game.id, view.game.revision, result.part)


def _entry(result: Result, said: str, selected: bool) -> str:
    text = f"{'🔒 *Hidden:* ' * result.hidden}{said}"
    if selected:
        dice = f"\n{small(words.dice_text(result.dice))}" if result.dice else ""
        return "\n".join(f"> {line}" for line in f"{text}{dice}".splitlines())
    return small(text) if isinstance(result, Viewed | Explored) else text


def _bare(text: str) -> str:
    """Without its markup, for a menu or a form."""
    return re.sub(r"\\(.)|\*\*", lambda match: match[1] or "", text)


def _tools(view: DraftView, result: Result) -> list[Control]:
    id = (view.game.id, view.game.revision, result.part)
    tools = [button("Reroll", "draft-reroll", *id), button("Set dice", "draft-form", *id, "faces")] * bool(result.dice)
    if not isinstance(result, Viewed | Explored):
        tools.append(button("Rewrite", "draft-form", *id, "rewrite"))
    if isinstance(result, Found):
        how = "show" if result.hidden else "hide"
        tools.append(button(how.capitalize(), "draft-hide", *id, how))
    return tools


def _pickable(result: Result) -> list[int]:
    return [index for index, die in enumerate(result.dice) if die.label not in ("number", "half", "zone-shape")]


def _die_menu(view: DraftView, result: Result, index: int) -> list[Control]:
    """Where a die has too many rows for a menu, Set dice takes its number."""
    die = result.dice[index]
    listing = _rows(view, die)
    id = (view.game.id, view.game.revision, result.part, index)
    return menu(f"Pick {words.die_name(die)}…", listing if len(listing) <= MENU_LENGTH else [], "draft-pick", *id)


def _rows(view: DraftView, die: Die) -> list[SelectOption]:
    table = (view.tables or {}).get(die.label)
    if table and table.sides == die.sides:
        return [option(f"{low}{f'–{high}' * (high > low)}. {entry.text}", low) for low, high, entry in table.spans()]
    return [option(f"{face} on the d{die.sides}", face) for face in range(1, min(die.sides, MENU_LENGTH + 1) + 1)]
