"""About how tall a card stands on a phone, in pixels, so that a round's dice can be cut to fit with the buttons.

The figures are the demo's, at a width of 390. A browser test holds real cards to them.
"""

import textwrap
from collections.abc import Iterable
from functools import lru_cache
from math import ceil

import discord

from bot.cards.card import Card
from bot.cards.text import SMALL

SCREEN = 700
EMBED, TITLE, FOOTER = 42, 30, 24
"""An embed's padding and the gap below it, and what a title or a footer adds."""
CONTROL_ROW = 42
BUTTONS_IN_A_ROW = 3
MAP = 186
_ROW_WIDTH = 310
_HEADING = "### "


def text_height(lines: Iterable[str]) -> int:
    return sum(_line_height(line) for text in lines for line in text.split("\n"))


def embed_height(embed: discord.Embed) -> int:
    title = TITLE + 22 * (_wrapped(embed.title, 30) - 1) if embed.title else 0
    footer = FOOTER + 16 * (_wrapped(embed.footer.text, 45) - 1) if embed.footer.text else 0
    return EMBED + title + text_height([embed.description or ""]) + footer + MAP * bool(embed.image.url)


def card_height(card: Card) -> int:
    """A row of buttons that is too wide for the screen wraps."""
    widths = (sum(max(8 * len(getattr(each, "label", "")) + 32, 60) + 8 for each in row) for row in card.rows if row)
    rows = sum(ceil(width / _ROW_WIDTH) for width in widths)
    return sum(map(embed_height, card.embeds)) + CONTROL_ROW * rows + card.room_to_grow


def screenfuls(lines: Iterable[str], room: int) -> list[list[str]]:
    """The lines as pages of at most that height. One that no page would hold is broken between words."""
    pages: list[list[str]] = [[]]
    for line in lines:
        pieces = [line]
        if text_height(pieces) > room:
            width = (room // 18 - 1) * 33
            pieces = [
                piece
                for part in line.split("\n")
                for piece in textwrap.wrap(part, width, break_long_words=False, break_on_hyphens=False)
            ]
        for piece in pieces:
            if pages[-1] and text_height([*pages[-1], piece]) > room:
                pages.append([])
            pages[-1].append(piece)
    return pages


@lru_cache(maxsize=512)
def _line_height(line: str) -> int:
    if line.startswith(_HEADING):
        return 14 + 22 * _wrapped(line.removeprefix(_HEADING), 30)
    if line.startswith(SMALL):
        return 17 * _wrapped(line.removeprefix(SMALL), 43)
    return 18 * _wrapped(line, 36)


def _wrapped(line: str, width: int) -> int:
    """How many lines it takes, with an emoji as wide as two letters and a quarter."""
    shown = line.replace("**", "").replace("\N{VARIATION SELECTOR-16}", "")
    letters = len(shown.encode("ascii", "ignore"))
    return max(ceil((letters + 2.25 * (len(shown) - letters)) / width), 1)
