"""How a raid ended: who came home, who fell to what, and how the score was reached."""

from functools import partial

import discord
from discord import ButtonStyle

from bot.cards.card import Card, Control, Tone, Upload, button, embed
from bot.cards.pictures.course import Course, describe_course, draw_course
from bot.cards.raid import words
from bot.cards.raid.story import player_names
from bot.cards.text import count, fit, line, listed, ordinal, plain, plural_of, small
from bot.services.raid.view import RaidView
from rules.play import Event
from rules.raid.band import FIRST_BAND
from rules.raid.company import CalledOff
from rules.raid.events import Fell, RaidEnded, Tallied
from rules.raid.state import MAX_RANKED_ENCOUNTERS, Fate, Kind

_TAKINGS = {
    "plunder": "plunder",
    "regalia": "regalia",
    "atlanteans": "Atlantean ransom",
    "princes": "princely reward",
    "silphium": "silphium sold",
}


def ending(view: RaidView) -> Card:
    """The first embed is the same for the same seed, members and choices; the raid's number and place are apart."""
    events = [told.event for told in view.history]
    ended = next(event for event in events if isinstance(event, RaidEnded))
    title, tone, lines = outcome(ended)
    players = player_names(view.game.members)
    lines += [
        f"Called off by {players[event.seat]}, as a moderator." for event in events if isinstance(event, CalledOff)
    ]
    lines += _fallen([event for event in events if isinstance(event, Fell)])
    if view.seed:
        lines += ["", small(f"Seed: {plain(view.seed)}")]
    card = Card([embed(title, lines, tone, _played_by(view)), _place(view, ended)], [_buttons(view, ended)])
    if len(course := _course(events, ended)) > 1:
        card.embeds[0].set_image(url="attachment://course.png")
        card.upload = Upload("course.png", partial(draw_course, course), describe_course(course))
    return card


def _played_by(view: RaidView) -> str:
    seats = view.company.credited() or [member.seat for member in view.game.roster]
    names = [line(member.name, 32) for member in view.game.members if member.seat in seats]
    return f"Played by {listed(names, 8)}" if names else ""


def _buttons(view: RaidView, ended: RaidEnded) -> list[Control]:
    id, primary = view.game.id, ButtonStyle.primary
    if view.daily:
        table = button("The day's table", "daily-table", view.daily.day, "open", style=primary)
        return [table, button("Read the log", "daily-log", id), button("Review", "review", id)]
    buttons = [
        button("Raid again", "raid-again", view.game.vote_seconds, style=primary),
        button("Read the log", "log", id, 1, 0, "open"),
    ]
    return buttons if ended.fate is Fate.ABANDONED else [*buttons, button("Review", "review", id)]


def _course(events: list[Event], ended: RaidEnded) -> Course:
    """The band and its takings. The last point is what came home, so that the chart agrees with the sum."""
    course = [(each.survivors, each.treasure + each.extras) for each in events if isinstance(each, Tallied)]
    if course and ended.fate is Fate.HOME:
        course[-1] = (len(ended.survivors), sum(ended.takings.values()))
    return [(FIRST_BAND, 0), *course]


def outcome(ended: RaidEnded) -> tuple[str, Tone, list[str]]:
    after = count(ended.encounters, "encounter")
    if ended.fate is Fate.ABANDONED:
        return "Raid over · Abandoned", Tone.QUIET, [f"The raid is called off after {after}. There is no score."]
    if ended.fate is Fate.WIPED_OUT:
        loss = f"After {after}, the meadow waits for wings that never come. **Score: 0**"
        return "Raid over · Wiped out", Tone.BAD, [loss]
    total, survivors = sum(ended.takings.values()), len(ended.survivors)
    sources = [f"{amount} {_TAKINGS[source]}" for source, amount in ended.takings.items() if amount]
    names = [
        name if kind is Kind.BUTTERFLYMAN else f"{name} the {words.KINDS.get(kind, kind)}"
        for name, kind in ended.survivors
    ]
    rounding = ", rounded up" if total % survivors else ""
    lines = [
        f"After {after}, the band glides home to the meadow{'' if total else ' with nothing but stories'}.",
        f"**{words.treasure(total)} ÷ {count(survivors, 'survivor')} = {ended.score}**{rounding}",
    ]
    if len(sources) > 1:
        lines.append(small(" + ".join(sources)))
    return f"Raid over · Score {ended.score}", Tone.TREASURE, [*lines, f"\n🏡 **Came home:** {listed(names, 20)}."]


def _fallen(deaths: list[Fell]) -> list[str]:
    by_cause: dict[str, list[str]] = {}
    for death in deaths:
        by_cause.setdefault(death.cause, []).append(death.name)
    lines = [f"💀 **Fell to {_killer(cause, len(names))}:** {listed(names)}." for cause, names in by_cause.items()]
    return ["", fit(lines, 1200)] if lines else []


def _killer(cause: str, victims: int) -> str:
    if cause in words.CAUSES:
        return words.CAUSES[cause]
    if victims > 1:
        return plural_of(cause)
    return words.with_article(cause)


def _place(view: RaidView, ended: RaidEnded) -> discord.Embed:
    if view.daily:
        day, opens = words.day_name(view.daily.day), view.daily.closes_at
        note = f"That was your daily raid for {day}. Its seed and everyone's logs open <t:{opens}:R>."
        return embed("", [small(note)], Tone.QUIET)
    if view.placing and ended.score:
        overall, in_month = map(ordinal, view.placing)
        place = f"Raid {view.game.number} placed **{overall}** on this server, and **{in_month}** for its month."
        return embed("", [f"🏅 {place}"], Tone.TREASURE)
    if view.chosen_seed:
        reason = "its seed was chosen"
    elif ended.fate is Fate.ABANDONED:
        reason = "it was abandoned"
    elif not ended.score:
        reason = "it scored nothing"
    else:
        reason = f"it ran past {MAX_RANKED_ENCOUNTERS} encounters"
    return embed("", [small(f"Raid {view.game.number}. Not ranked, because {reason}.")], Tone.QUIET)
