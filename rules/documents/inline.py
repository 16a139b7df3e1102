"""The plain text of a line of Markdown, which may also hold HTML and Obsidian's links, dice and highlights."""

import re
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from rules.documents.markdown import inline_parser

MARKS = re.compile(r"[*_`\[<&\\~]")
"""The characters with which markup starts. The time that a file takes grows with their number."""

_LONGEST_MARKED_UP = 25_000
_MAY_BE_MARKED_UP = re.compile(r"\]\(|[*_`\\]|~~|&#?\w+;|<\w+[:@]")
_BREAKING_TAGS = r"br|p|div|li|ul|ol|hr|h\d|table|tbody|thead|tr|td|th|blockquote|section|details|summary"
_SILENT_TAGS = "a|b|i|u|s|em|strong|span|small|big|sub|sup|font|img|mark|code|center"
# What CommonMark does not have. Any other `<word>` is text.
_EXTRA = re.compile(
    r"(?<!\\)(?:`(?P<plugin>dice(?:-mod|\+|-)?|encounter): ?(?P<formula>[^`]{1,200})`(?: \(`[-+x×*d\d ]{2,30}`\))?"
    r"|(?P<embed>!?)\[\[(?P<target>[^\[\]|]+)(?:\|(?P<alias>[^\[\]]*))?\]\]"
    r"|==(?P<highlighted>\w[^=]*)=="
    rf"|</?(?:(?P<breaking>{_BREAKING_TAGS})|{_SILENT_TAGS})(?:[\s/][^<>]*)?>"
    r"|\[\^\w{1,20}\]|(?:^| )\^(?:[a-z][\w-]*|[0-9a-f]{6})$)",
    re.IGNORECASE,
)
_MAY_HAVE_EXTRA = re.compile(r"[`\[=<^]")
_ROLLED_TABLE = re.compile(r"(\d?)(?:d1)? ?(?:\[\[([^\[\]]+)\]\]|\[\]\(([^()]+)\))(?:\|(.*))?.*")
_DICE = re.compile(r"(?=.*d[\d%])[-+x×*dkhl%\d ]{2,40}", re.IGNORECASE)
_SPECIAL = re.compile(r"[\\`*_\[\]<>#|~&@!%=^]|(?<=:):")
_TIMES = re.compile(r"(?<=\d)\*(?=d?\d)")


class Inline(NamedTuple):
    text: str
    bold: tuple[str, ...] = ()
    """The stretches of the text that were in bold."""


def plain_text(written: str) -> str:
    return parse_inline(written).text


def escaped(text: str) -> str:
    """Markdown whose plain text is this text."""
    return _SPECIAL.sub(r"\\\g<0>", text)


@lru_cache(maxsize=256)
def parse_inline(written: str) -> Inline:
    """The text is on one line, with single spaces."""
    if len(written) > _LONGEST_MARKED_UP:
        return Inline(" ".join(written.split()))
    source = _EXTRA.sub(_extra_text, written.strip()) if _MAY_HAVE_EXTRA.search(written) else written.strip()
    if not _MAY_BE_MARKED_UP.search(source):
        return Inline(" ".join(source.split()))
    # Markdown would take the stars of `1d6*10 or 1d4*10` for italics.
    [line] = inline_parser().parseInline(_TIMES.sub(r"\\*", source))
    text, bold, bold_from = "", [], 0
    for token in line.children or []:
        match token.type:
            case "text":
                text += token.content
            case "code_inline":
                text += token.content.replace(r"\*", "*")
            case "softbreak" | "hardbreak":
                text += " "
            case "strong_open":
                bold_from = len(text)
            case "strong_close":
                bold.append(" ".join(text[bold_from:].split()))
    return Inline(" ".join(text.split()), tuple(filter(None, bold)))


def _extra_text(mark: re.Match[str]) -> str:
    """Dice, and links that draw from a table, come out in square brackets, as an entry has them."""
    if mark["plugin"]:
        # Obsidian's Initiative Tracker writes `encounter: 2d6: Goblin`.
        return mark["formula"].replace(":", "") if mark["plugin"] == "encounter" else _roller_text(mark["formula"])
    if not (target := mark["target"]):
        return " " if mark["breaking"] else mark["highlighted"] or ""
    if _DICE.fullmatch(target):
        return f"[{target}]"
    if mark["embed"]:
        return f"[{_last_part(target)}]" if "#" in target else ""
    return mark["alias"] or _last_part(target.partition("#^")[0] or target)


def _roller_text(formula: str) -> str:
    """What stands for a roll of Obsidian's Dice Roller: its dice, or a link to the table or column that it names."""
    table = _ROLLED_TABLE.fullmatch(formula)
    if not table:
        return formula.partition("|")[0].removesuffix("\\")
    times, note, file, column = table.groups("")
    name = f"{_last_part(note or unquote(file).removesuffix('.md'))} {column}".strip()
    return ", ".join([f"[{name}]"] * int(times or 1))


def _last_part(target: str) -> str:
    return re.split("[/#^]", target)[-1].strip()
