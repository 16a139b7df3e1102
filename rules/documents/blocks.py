"""A text as a list of lines, grids and code fences.

markdown-it finds the headings, quotations and fences. Its rules for lists and tables are not used: the first knows
nothing of `•` or `1-3`, and the second drops a row's surplus cells without a word.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from rules.documents.inline import Inline, parse_inline
from rules.documents.markdown import block_parser
from rules.documents.sheets import NumberedLines, Row, SheetTest, bar_cells, sheet_in, unquoted

FRONT_MATTER = "front matter"
WRAPPED_LINE = 60
"""A line of this length may have been broken by an editor."""
CALLOUT = re.compile(r"^\[!([\w|-]{1,30})\][+-]? ?")
# Word puts its bullet in the private use area. `+1 sword` and `*Wolves*` have no bullet.
BULLET = re.compile(r"[•◦▪▫■‣⁃●○·\uf0b7]\s*|[-‐‑‒–—―−*+](?:\s+(?:\[[ xX]\] )?|$)|-(?=[^\W\d])")

_TEXT_FENCES = ("", "text", "txt", "plain", "md", "markdown", "csv", "tsv")
_FRONT_MATTER = re.compile(r"\n*(---|\+\+\+)[ \t]*\n((?:[\w\"' -]+[:=].*\n(?:.*\n)*?)?)\1[ \t]*\n")
_MARKDOWN = re.compile(r"#{1,6} +\w|```|~~~|> \D|\s*\||[-=|:+ ]{3,}$")
_QUOTE_MARKS = re.compile(r"^(?: {0,3}> ?)+")
# These start with `>` and are no quotation: a row's number such as `> 10` on its own, and a spoiler.
_NOT_A_QUOTE = re.compile(r"^(?=>!.*!<|>=? ?\d.*(?!\n>)$)", re.MULTILINE)
_RULE = re.compile(r"(?=.*[-=_*─])[-=_*:+─|\s]{3,}")


@dataclass(frozen=True)
class Line:
    number: int
    written: str
    """With its markup, but without its indent, its bullet, and the marks of a heading or a quotation."""
    heading: int = 0
    """The level of a heading, from 1 for the largest."""
    indent: int = 0
    bullet: bool = False
    after_gap: bool = False
    quote: int = 0
    """The number of the first line of the quotation that it is in."""

    @property
    def text(self) -> str:
        return self._inline.text

    @property
    def bold(self) -> tuple[str, ...]:
        return self._inline.bold

    @cached_property
    def _inline(self) -> Inline:
        """A reader goes over a page several times, and markup is the dearest part of it."""
        return parse_inline(self.written)

    @property
    def after_bold(self) -> str:
        """Its text, without any stretch of bold that it starts with."""
        return self.text.removeprefix("".join(self.bold[:1]))


@dataclass(frozen=True, slots=True)
class CellGrid:
    """A spreadsheet, or a table in Markdown."""

    rows: list[Row]
    headed: bool = False
    """A rule marks its first row as a header."""


@dataclass(frozen=True, slots=True)
class Fence:
    """Code in some language, or a page's `FRONT_MATTER`. A fence of plain text is read as any other text is."""

    language: str
    lines: NumberedLines


Block = Line | CellGrid | Fence


def parse_blocks(text: str, is_sheet: SheetTest) -> list[Block]:
    """The text has been `tidied`."""
    blocks: list[Block] = []
    if matter := _FRONT_MATTER.match(text + "\n"):
        first = text.count("\n", 0, matter.start(2)) + 1
        blocks.append(Fence(FRONT_MATTER, list(enumerate(matter[2].split("\n"), first))))
        text = "\n" * matter[0].count("\n") + text[matter.end() :]
    # A spreadsheet comes first, because what looks like Markdown may be inside one of its cells.
    lines = text.split("\n")
    rows = sheet_in(list(enumerate(lines, 1)), is_sheet)
    if rows and not any(_MARKDOWN.match(lines[row.line - 1]) for row in rows):
        return [*blocks, CellGrid(rows)]
    stretch: list[Line] = []
    for block in _markdown(text):
        if isinstance(block, Line) and not block.heading:
            stretch.append(block)
        else:
            blocks += [*_in_stretch(stretch, is_sheet), block]
            stretch = []
    return [*blocks, *_in_stretch(stretch, is_sheet)]


def ends_a_sentence(text: str) -> bool:
    return text.rstrip("\"”’')*_").endswith((".", "!", "?", "…"))


def _markdown(text: str) -> Iterator[Block]:
    """Headings and fences, and all other lines as they stand, with their indents and bullets and the empty ones too."""
    lines = text.split("\n")
    quotes: dict[int, int] = {}
    starts: dict[int, Block] = {}
    taken: set[int] = set()
    tokens = block_parser().parse(_NOT_A_QUOTE.sub("x", text)) if re.search("[#>]|```|~~~", text) else []
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        start, end = token.map or (0, 0)
        if token.type == "blockquote_open" and not token.level:
            quotes |= {at: start + 1 for at in range(start, end) if lines[at].lstrip().startswith(">")}
            lines[start:end] = [_QUOTE_MARKS.sub("", line) for line in lines[start:end]]
        elif token.type == "heading_open" and following and not re.match(r"#\s*[|,;\t]", lines[start]):
            starts[start] = Line(start + 1, following.content, heading=len(token.markup))
        elif token.type == "fence" and (language := token.info.strip().lower()) not in _TEXT_FENCES:
            starts[start] = Fence(language, list(enumerate(token.content.split("\n"), start + 2)))
            taken.update(range(start, end))
        elif token.type == "fence":
            lines[start:end] = ["" if line.lstrip().startswith(token.markup) else line for line in lines[start:end]]
    for at, line in enumerate(lines):
        if at in starts:
            yield starts[at]
        elif at in taken:
            continue
        elif level := _underlined_level(lines, at):
            yield Line(at + 1, line.strip(), heading=level)
        else:
            yield Line(at + 1, line, quote=quotes.get(at, 0))


def _underlined_level(lines: list[str], at: int) -> int:
    """A lone line over a rule is a heading, unless it is prose or an item, or rules stand between all the lines."""
    line, rule, below, further = (each.strip() for each in [*lines[at : at + 4], "", "", ""][:4])
    if not (line and re.fullmatch(r"-{3,}|={3,}", rule)) or (at and lines[at - 1].strip()):
        return 0
    is_text = BULLET.match(line) or re.search(r"^\d{1,3}\W|^\||[.!?]$", line) or (below and further == rule)
    return 0 if is_text and not re.match(r"\d{4}", line) else 1 if rule[0] == "=" else 2


def _in_stretch(lines: list[Line], is_sheet: SheetTest) -> Iterator[Block]:
    """The tables in bars, and what lies between them, in a stretch of lines that has no heading."""
    texts = [line.written.strip() for line in lines]
    done = at = 0
    while at < len(lines):
        if _RULE.fullmatch(texts[at]) or not (_is_header(texts, at) or re.match(r"\|[^|]+\|", texts[at])):
            at += 1
            continue
        yield from _lines_or_sheet(lines[done:at], is_sheet)
        places = list(_rows_of_table(texts, at))
        yield CellGrid([Row(lines[each].number, bar_cells(texts[each])) for each in places], _is_header(texts, at))
        done = at = places[-1] + 1
    yield from _lines_or_sheet(lines[done:], is_sheet)


def _is_header(texts: list[str], at: int) -> bool:
    below = texts[at + 1] if at + 1 < len(texts) else ""
    return "|" in texts[at] and "|" in below and bool(_RULE.fullmatch(below))


def _rows_of_table(texts: list[str], start: int) -> Iterator[int]:
    """After a gap, a table goes on only with a row that starts with a bar and is no header."""
    for at in range(start, len(texts)):
        text = texts[at]
        if not text or _RULE.fullmatch(text):
            continue
        if "|" not in text or (at > start and not texts[at - 1] and (text[0] != "|" or _is_header(texts, at))):
            return
        yield at


def _lines_or_sheet(lines: list[Line], is_sheet: SheetTest) -> Iterator[Block]:
    if not lines:
        return
    numbered = [(line.number, "" if _RULE.fullmatch(line.written) else line.written) for line in lines]
    if rows := sheet_in(numbered, is_sheet):
        yield CellGrid(rows)
        return
    quotes = {line.number: line.quote for line in lines}
    after_gap = False
    for number, written in unquoted(numbered):
        if text := written.strip():
            indent = len(written[: written.index(text[0])].expandtabs(4))
            bullet = BULLET.match(text)
            words = text[bullet.end() :] if bullet else text
            yield Line(number, words, indent=indent, bullet=bool(bullet), after_gap=after_gap, quote=quotes[number])
        after_gap = not text
