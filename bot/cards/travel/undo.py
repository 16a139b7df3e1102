"""Saying what an undo has taken back."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.cards.card import Card, Tone, button, note
from bot.cards.text import count, fit, listed, plain
from bot.cards.world.words import Names, fact_text
from bot.services.travel.undo import ChangeUndone, Exposure
from bot.storage.changes import Rewritten
from rules.travel.events import Undone
from rules.travel.records import Happened, Happening, Inhabitant, PlanStep, Proposed, Region, Tellable

_CHANGES = {
    "terrain": "The change of terrain at {hex}",
    "region": "The change to the region at {hex}",
    "ahead": "Rolling the land around {hex}",
    "site": "The change to a site at {hex}",
    "ways": "The change to the rivers or roads at {hex}",
    "town": "The change to the town at {hex}",
    "add": "The addition to {hex}",
    "road": "The road from {hex}",
    "remove": "The removal from {hex}",
    "hide": "The hiding at {hex}",
    "conceal": "The hiding of a person or a faction",
    "reveal": "The revelation at {hex}",
    "name": "The naming of {hex}",
    "note": "The note on {hex}",
    "erase": "The change to what was written on {hex}",
    "tell": "What you told of the site at {hex}",
    "descriptions": "Giving the descriptions to the players",
    "import": "The import",
    "settings": "The change of settings",
    "tables": "The change to the tables",
    "share": "Sharing a table",
    "unshare": "Taking a table back from the players",
    "person": "The change to a person or a faction",
    "rumour": "The rumour of {hex}",
    "happening": "What you accepted of the world's turn",
    "dropping": "Dropping a happening",
    "news": "Telling the town the news",
    "hush": "Hushing up the news",
    "plan": "The change to a faction's plan",
    "rename": "The change to a character's name, class or link",
    "sheet": "The change to a character's sheet",
    "trade": "The gift",
    "award": "The award to those who are in no party",
    "days": "The passing of the days",
}
_TURNS = {
    "move": "The last move",
    "route": "The last stretch of the route",
    "search": "The search",
    "camp": "The camp",
    "pace": "The change of pace",
    "soldier_on": "Soldiering on",
    "rest": "The rest",
    "go_in": "Going in",
    "bargain": "The bargain",
    "shop": "{name}'s last trade in the shop",
    "hand_over": "Handing it to the bot",
    "edit": "The change to {name}'s sheet",
    "give": "The gift of treasure to {name}",
    "adjust": "The adjustment for {all}",
    "pass": "{name}'s gift to {others}",
    "pay": "{name}'s gift to {others}",
    "restock": "Restocking",
    "wait": "The wait in town",
    "weather": "The GM's change of the weather",
    "terrible": "The GM's ruling on terrible conditions",
    "boat": "The GM's ruling on the boat",
    "teleport": "The GM's moving of the party",
    "call": "The roll that the GM called for",
    "deed": "The deed",
    "remark": "The GM's line",
    "introduce": "The meeting",
    "override": "The GM's ruling",
}
_PARTS = {name: name for name in ("name", "attitude", "faction", "want", "secret", "seat", "hex")} | {
    "text": "what the players are told",
    "band": "stat line",
    "dead": "alive or dead",
    "secret_ties": "secret faction or rank",
}
_OF_THE_NEWS = ("happening", "dropping", "plan")
_ENTRIES = {"hp": "HP", "max_hp": "maximum HP", "leg_injury": "leg injury", "death_die": "Death Die"}


def change_undone_card(undone: ChangeUndone) -> Card:
    change = undone.change
    what = _CHANGES.get(change.what, "The change").format(hex=change.hex)
    effects = _news(undone.records) if change.what in _OF_THE_NEWS else _effects(undone.records)
    if change.undone:
        return note(f"↪️ **{what} is redone.**{effects}")
    return note(f"↩️ **{what} is undone.**{effects}", button("Redo", "redo"))


def exposure_card(exposure: Exposure) -> Card:
    what = _CHANGES[exposure.change.what].format(hex=exposure.change.hex)
    risk = "Every party that knew this would see it again, and so would the town if it had heard."
    if exposure.change.what == "unshare":
        risk = "Anyone could roll it again."
    return note(
        f"**{what} is the next thing to undo.** {risk} Nothing has been undone yet."
        f"{_effects(exposure.records, 'Would be')}",
        button("Undo, and show it", "undo-expose", exposure.change.id, style=ButtonStyle.danger),
        tone=Tone.SECRET,
    )


def turn_undone(undone: Undone, names: Names) -> str:
    if undone.direction and undone.hex:
        return f"↩️ **The move {undone.direction.word} to {undone.hex} is undone.**{_with_it(undone)}"
    name, others = names[undone.traveller], [names[seat] for seat in undone.others]
    what = _TURNS.get(undone.what, "The last turn").format(
        name=name, others=listed(others), all=listed([name, *others])
    )
    if undone.hex:
        what += f" to {undone.hex}"
    subjects = fit((plain(_entry(subject)) for subject in undone.subjects), 500, ", ")
    return f"↩️ **{what} is undone:** {subjects}." if subjects else f"↩️ **{what} is undone.**{_with_it(undone)}"


def _with_it(undone: Undone) -> str:
    has_nights = undone.nights > (undone.what == "camp")
    parts = [
        "the change of pace" if undone.paced else "",
        f"{count(undone.nights, 'night')} in camp" if has_nights else "",
        f"{count(undone.treasures, 'treasure')} found" if undone.treasures else "",
    ]
    return f" With it: {listed(list(filter(None, parts)))}." if any(parts) else ""


def _entry(subject: str) -> str:
    first, space, rest = subject.partition(" ")
    return _ENTRIES.get(first, first) + space + rest


def _news(records: Sequence[Rewritten]) -> str:
    """A line for each happening or step, which stands for all that it wrote."""
    lines = {}
    for before, after, _, _ in records:
        if isinstance(before, Proposed | PlanStep | Happened):
            state = "news again" if isinstance(before, Happened) else "waiting again"
            lines[before.text] = f"> Now {state}: {plain(before.text, 100)}"
        elif isinstance(after, Happening):
            lines.setdefault(after.text, f"> Now gone: {plain(after.text, 100)}")
    return f"\n{fit(lines.values(), 1500)}" if lines else ""


def _effects(records: Sequence[Rewritten], mood: str = "Now") -> str:
    """A line for each thing that goes, comes back or changes."""
    lines = []
    for before, after, was_hidden, is_hidden in records:
        if before and after:
            state = "as it was" if was_hidden == is_hidden else "hidden" if was_hidden else "in the open"
        else:
            state = "back" if before else "gone"
        record = before or after
        if isinstance(record, Tellable | Inhabitant):
            text = fact_text(record.fact) if isinstance(record, Tellable) else record.called
            if isinstance(before, Inhabitant) and isinstance(after, Inhabitant):
                was, now = vars(before.as_they_are()), vars(after.as_they_are())
                parts = [word for name, word in _PARTS.items() if was.get(name) != now.get(name)]
                text += f" ({listed(parts)})" if parts else ""
            lines.append(f"> {mood} {state}: {plain(text, 300)}")
        elif isinstance(record, Region):
            lines.append(f"> {mood} {state}: {plain(record.name)}")
    return f"\n{fit(dict.fromkeys(lines), 1200)}" if lines else ""
