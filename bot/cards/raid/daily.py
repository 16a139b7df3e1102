"""The daily raid: a player's private card, the result that is posted, and a day's table."""

from bisect import bisect
from dataclasses import replace
from zoneinfo import ZoneInfo

from discord import Embed, ui

from bot.cards import phone
from bot.cards.card import Card, Control, Field, Tone, button, embed, form, menus, option
from bot.cards.pages import paginate
from bot.cards.raid import live, words
from bot.cards.raid.prompt import room_above
from bot.cards.raid.scores import month_winners_line
from bot.cards.raid.story import narrate
from bot.cards.text import fit, listed, plain, small
from bot.services.raid.daily_results import DayTable
from bot.services.raid.view import RaidView
from bot.storage.daily import Try
from rules.raid.state import Fate

BAND_CELLS = 6
TREASURE_STEPS = (1, 25, 100, 300, 1000)
"""The takings that earn each bag of the strip."""
STRIP_KEY = (
    "🦋 is the share of the band that lived."
    f" The bags mark hauls of at least {listed([f'{step:,}' for step in TREASURE_STEPS], len(TREASURE_STEPS))}."
)
TABLE_LENGTH = 3000
STALE = "Play had moved on from that card, so your press changed nothing. This is where your raid stands."


def private_card(raid: RaidView, *, stale: bool = False) -> Card:
    """The whole try lives on one message. What does not fit on it is in the log."""
    foot, room = live.foot(raid, raid.told), room_above(raid)
    if raid.question is None:
        # The chart gives way to the blow that wiped the band out. A band that went home has seen its last encounter.
        foot = replace(foot, fits_a_phone=True, can_spare_picture=raid.state.fate is Fate.WIPED_OUT)
        room = phone.SCREEN - phone.card_height(foot) + phone.MAP
    if stale:
        foot.embeds.append(embed("", [STALE], Tone.WARNING))
    return paginate(narrate(raid.told, raid.game.members, room), foot)[-1].card


def strip(attempt: Try) -> str:
    """How a try ended. It is made from the end alone, so that it gives away no encounter."""
    alive = round(BAND_CELLS * attempt.survivors / (attempt.survivors + attempt.dead))
    # However few they are, the living get a butterfly and the dead a skull.
    alive = min(max(alive, min(attempt.survivors, 1)), BAND_CELLS - min(attempt.dead, 1))
    band = "".join("🦋" if cell < alive else "💀" for cell in range(BAND_CELLS))
    if not attempt.survivors:
        return f"{band} 🪦"
    bags = "".join(words.TREASURE_SIGN for _ in range(bisect(TREASURE_STEPS, attempt.takings)))
    return f"{band} 🏡{bags}"


def result_card(attempt: Try) -> Card:
    """It has no buttons, so that it is never taken for the card of the channel's own raid."""
    lines = [
        strip(attempt),
        f"**{_player(attempt)}** scored **{attempt.score}**{_streak(attempt)}",
        small("Everyone here gets one try at the same dice: `/raid daily`"),
    ]
    return Card([embed(f"Daily raid · {words.day_name(attempt.day)}", lines, Tone.TREASURE)])


def table_card(table: DayTable, viewer: int, *, is_gm: bool) -> Card:
    """A day's table for one reader. A GM also gets the buttons that set the server's clock."""
    lines = [*_results(table, viewer), "", small(_clock(table, is_gm=is_gm))]
    if is_gm and table.channel:
        lines.append(small(f"Each day's table is posted in <#{table.channel}> when it closes."))
    neighbours = [_day_button(day, table.today) for day in (table.day - 1, table.day + 1) if day <= table.today]
    menus_of_raids = _raids_to_read(table)
    return Card([_table_embed(table, lines)], [neighbours, *menus_of_raids, _clock_buttons(table) if is_gm else []])


def posted_table_card(table: DayTable) -> Card:
    """A closed day's table for a channel. Its button opens the reader's own copy, so that no press changes this one."""
    lines = [*_results(table, None), "", small("Today's dice are waiting: `/raid daily`")]
    return Card([_table_embed(table, lines)], [[button("Read the raids", "daily-table", table.day, "open")]])


def zone_form(zone: ZoneInfo | None, day: int) -> ui.Modal:
    hint = "A big city that shares your clock, such as London or New York"
    return form(
        "The server's time zone",
        [Field("zone", "Time zone", zone.key if zone else "", 60, hint=hint)],
        "daily-zone-set",
        day,
    )


def _table_embed(table: DayTable, lines: list[str]) -> Embed:
    return embed(f"🏅 Daily raid · {words.day_name(table.day)}", lines, Tone.TREASURE)


def _results(table: DayTable, viewer: int | None) -> list[str]:
    """A viewer whose row does not fit among the best gets it after them."""
    finished = [each for each in table.tries if each.score is not None]
    rows = {each: _row(each, finished, table.coachs) for each in finished}
    shown = fit(rows.values(), TABLE_LENGTH)
    lines = [shown or "Nobody has finished it."]
    lines += [row for each, row in rows.items() if viewer and each.user == viewer and row not in shown]
    if unfinished := [_player(each) for each in table.tries if each.score is None]:
        lines.append(f"\n⏳ **{'Yet to finish' if table.closes_at else 'Lapsed'}:** {listed(unfinished, 8)}")
    if finished:
        lines.append(small(STRIP_KEY))
    if table.coachs:
        lines += [f"\n🎓 **{table.coachs.score}** · The coach, on the same dice", strip(table.coachs)]
        lines.append(small(f"Seed: {table.seed}"))
    elif table.closes_at:
        lines.append(small(f"The raids, the seed and the coach's score open <t:{table.closes_at}:R>."))
    if table.month_winners:
        lines.append(f"\n{month_winners_line(table.month_winners, table.day)}")
    return lines


def _clock(table: DayTable, *, is_gm: bool) -> str:
    next_raid = f"The next raid begins <t:{table.today_ends_at}:R>."
    if table.zone:
        return f"{next_raid} Days go by the clock of {plain(table.zone.key.replace('_', ' '))}."
    return (
        f"{next_raid} Days go by UTC until {'you set' if is_gm else 'a GM sets'} the server's time zone on this table."
    )


def _clock_buttons(table: DayTable) -> list[Control]:
    posting = ("Stop posting", "off") if table.channel else ("Post here daily", "on")
    return [button("Time zone", "daily-zone", table.day), button(posting[0], "daily-post", table.day, posting[1])]


def _row(attempt: Try, finished: list[Try], coachs: Try | None) -> str:
    score = attempt.score or 0
    place = 1 + sum((other.score or 0) > score for other in finished)
    beat_the_coach = " · beat the coach" if coachs and score > (coachs.score or 0) else ""
    line = f"{words.medal(place, score)} **{score}** · {_player(attempt)}{_streak(attempt)}{beat_the_coach}"
    return f"{line}\n{small(strip(attempt))}"


def _player(attempt: Try) -> str:
    return plain(attempt.player, 32)


def _streak(attempt: Try) -> str:
    return f" · 🔥 {attempt.streak}-day streak" if attempt.streak else ""


def _day_button(day: int, today: int) -> Control:
    label = {today: "Today", today - 1: "Yesterday"}.get(day) or words.day_name(day)
    return button(label, "daily-table", day, "turn")


def _raids_to_read(table: DayTable) -> list[list[Control]]:
    if not table.coachs:
        return []
    raids = [
        option(each.player, each.game, "Lapsed" if each.score is None else f"Score {each.score}")
        for each in table.tries
    ]
    return menus("Read a raid, beside the coach's…", raids, "daily-compare", most=3)
