"""The server's best raids, its daily standings, and one player's totals."""

from collections.abc import Sequence

from bot.cards.card import Card, Tone, embed
from bot.cards.raid import words
from bot.cards.text import count, listed, plain, small
from bot.services.raid.scores import Scoreboard
from bot.storage.daily import Standing
from bot.storage.members import Member
from bot.storage.scores import Ranked


def scores_card(board: Scoreboard, player: str) -> Card:
    raids, homecomings, score, best = board.totals
    came_home = f"Came home from {homecomings:,} of {count(raids, 'raid')}, not counting daily raids."
    own = f"Best score **{best}** · total **{score:,}**\n{came_home}"
    lines = [
        *_board("All time", board.all_time),
        *_board("This month", board.this_month),
        *_daily(board),
        *_last_month(board),
        f"### {plain(player, 32)}",
        own if raids else "No ranked raid yet, not counting daily raids.",
        f"🔥 Daily raid streak: **{count(board.streak, 'day')}**" if board.streak else "No daily raid streak.",
        small(
            "Daily raids rank apart; abandoned raids and chosen seeds not at all. `/raid log` retells a raid by number."
        ),
    ]
    return Card([embed("🏅 Best raids", lines, Tone.TREASURE)])


def _board(title: str, raids: list[tuple[Ranked, list[Member]]]) -> list[str]:
    entries = [(raid.score, _whose(raid, members)) for raid, members in raids]
    return [f"### {title}", *(_ranking(entries) or ["No ranked raid has scored yet."])]


def _whose(raid: Ranked, members: list[Member]) -> str:
    names = listed([plain(member.name, 32) for member in members if member.seat in raid.seats], 4)
    return f"{names or 'Nobody'} · raid {raid.number}"


def _last_month(board: Scoreboard) -> list[str]:
    lines = [
        f"🏆 Best raid: **{raid.score:,}** · {_whose(raid, members)}" for raid, members in board.last_months_best[:2]
    ]
    if board.last_months_winners:
        lines.append(month_winners_line(board.last_months_winners, board.last_month))
    return ["### Last month", *lines] if lines else []


def month_winners_line(winners: Sequence[Standing], last_day: int) -> str:
    names = listed([plain(each.player, 32) for each in winners])
    return f"🏆 **{names}** won {words.month_name(last_day)}'s daily raids, with a total of **{winners[0].score:,}**."


def _daily(board: Scoreboard) -> list[str]:
    if not board.daily_standings:
        return ["### The daily raid", "Nobody has finished one this month. `/raid daily` is today's."]
    today = [(each.score or 0, plain(each.player, 32)) for each in board.today]
    month = [(each.score, f"{plain(each.player, 32)} · {count(each.days, 'day')}") for each in board.daily_standings]
    return [
        "### The daily raid, today",
        *(_ranking(today) or ["Nobody has finished it. `/raid daily` starts your try."]),
        "### The daily raid, this month",
        *_ranking(month),
    ]


def _ranking(entries: list[tuple[int, str]]) -> list[str]:
    """A line for each score and whose it is. Equal scores share a place."""
    return [
        f"{words.medal(1 + sum(other > score for other, _ in entries), score)} **{score:,}** · {whose}"
        for score, whose in entries
    ]
