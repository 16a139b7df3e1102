"""How both games show a round of a fight: each side as a row of emoji, and as many lines of dice as fit a phone."""

from collections import Counter
from itertools import accumulate
from math import ceil

from bot.cards import phone
from bot.cards.text import count, small

FALLEN, IN_PERIL, SLAIN = "💀", "🩸", "❌"
RANK_LENGTH, SCALED_RANK_LENGTH = 16, 10


def ranks(sides: list[Counter[str]]) -> list[str]:
    """Sides that are too long are drawn to one smaller scale, each with the number that it has left."""
    longest = max(side.total() for side in sides)
    if longest <= RANK_LENGTH:
        return ["".join(side.elements()) for side in sides]
    scale = ceil(longest / SCALED_RANK_LENGTH)
    rows = []
    for side in sides:
        scaled = Counter({emoji: ceil(number / scale) for emoji, number in side.items()})
        rows.append(f"{''.join(scaled.elements())} **{side.total() - side[FALLEN] - side[SLAIN]}** left")
    return rows


def clashes_within(lines: list[str], room: int | None, record: str) -> list[str]:
    """With a `room` in pixels, the lines that do not fit it are left to the game's record."""
    if room is None or len(lines) <= 1 or phone.text_height(lines) <= room:
        return lines
    heights = accumulate(phone.text_height([line]) for line in lines)
    room -= phone.text_height([small("…")])
    shown = max(len([height for height in heights if height <= room]), 1)
    return [*lines[:shown], small(f"… and {count(len(lines) - shown, 'more clash', 'more clashes')}, in {record}")]
