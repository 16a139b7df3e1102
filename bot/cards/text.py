"""Small pieces of English, and making users' text safe to show."""

import re
import textwrap
from collections.abc import Iterable, Sequence

from rules.text_files import visible

SMALL = "-# "
"""Starts a line of small print."""

# discord.utils.escape_markdown leaves mentions, timestamps, lists and a second masked link alive.
_MARKUP = re.compile(r"[\\*_~`|\[\]<>#@]|:(?=\S)|^[-+]")
_OUR_MARKUP = re.compile(r"\\(.)|^(?:-#|#+|>) |<[^>]*>|[*_`~|]")
_LIST_NUMBER = re.compile(r"^\d+(?=[.)])")


def line(text: str, limit: int = 100) -> str:
    """One line of at most `limit` characters, for a place that shows no markup: a label or a footer."""
    text = " ".join(visible(text).split())
    if len(text) <= limit:
        return text
    # It is cut between words, unless that would lose half of what fits.
    space = text.rfind(" ", limit // 2, limit)
    return (text[:space].rstrip(",;:.") if space > 0 else text[: limit - 1]) + "…"


def plain(text: str, limit: int = 100) -> str:
    """One line that shows as it was typed in a place that renders markup. Escaping can double its length."""
    escaped = _MARKUP.sub(lambda mark: "\\" + mark[0], line(text, limit))
    return _LIST_NUMBER.sub(lambda number: number[0] + "\\", escaped)


def unmarked(text: str) -> str:
    """A card's line as it reads, with its markup dropped and what `plain` escaped as it was typed."""
    return _OUR_MARKUP.sub(lambda found: found[1] or "", text)


def small(text: str) -> str:
    return SMALL + text


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or plural_of(noun)}"


def plural_of(noun: str) -> str:
    if noun.endswith("man"):
        return noun.removesuffix("man") + "men"
    return {"thief": "thieves", "visionary": "visionaries", "cyclops": "cyclopes", "hex": "hexes"}.get(noun, noun + "s")


def listed(names: Sequence[str], most: int = 12) -> str:
    """`Rue`, `Rue and Vetch`, `Rue, Vetch and 3 more`."""
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def fit(pieces: Iterable[str], limit: int, separator: str = "\n") -> str:
    """As many whole pieces as fit, and a count of the rest."""
    pieces, length = list(pieces), 0
    for shown, piece in enumerate(pieces):
        length += len(piece) + len(separator)
        if length > limit - 20 and len(separator.join(pieces)) > limit:
            return separator.join([*pieces[:shown], f"… and {len(pieces) - shown:,} more"])
    return separator.join(pieces)


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def in_a_sentence(name: str) -> str:
    """A name whose article has no capital."""
    return re.sub(r"^(A|An|The) ", lambda article: article[0].lower(), name)


def sentence(text: str) -> str:
    text = capitalised(text)
    return text if text.endswith((".", "!", "?", "…", '"', "”")) else text + "."


def prose(text: str) -> str:
    """Several lines as sentences, so that they do not run together on one. A single line stays as it is."""
    lines = [each.strip() for each in text.splitlines() if each.strip()]
    if len(lines) < 2:
        return text
    return " ".join(each if each.endswith((":", ",", ";")) else sentence(each) for each in lines)


def ordinal(number: int) -> str:
    return f"{number:,}{'th' if 10 < number % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def paragraphs(text: str, limit: int) -> list[str]:
    """Each of its lines as a sentence, and a long one in pieces of at most `limit` characters."""
    lines = (sentence(each.strip()) for each in text.splitlines() if each.strip())
    return [piece for each in lines for piece in textwrap.wrap(each, limit)]
