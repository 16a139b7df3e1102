"""Reading tables as GMs keep them: the format is recognised first, and its own reader takes it from there."""

import re

from rules.documents.blocks import Fence, parse_blocks
from rules.documents.inline import MARKS
from rules.errors import Refusal
from rules.tables.readers import foundry, programs
from rules.tables.readers.draft import ColumnChoice, TableDraft
from rules.tables.readers.grid import is_sheet
from rules.tables.readers.other_formats import unread_format
from rules.tables.readers.page import read_page
from rules.tables.reading import MAX_BYTES, Reading, reading_of
from rules.tables.table import MAX_ENTRIES
from rules.text_files import decode, tidied

MAX_LINES = 10 * MAX_ENTRIES
"""Room for every entry of a table to be wrapped over several lines."""
MAX_MARKS = 10_000

_TOO_BIG = f"That list is over the limit of {MAX_BYTES // 1024} KB."
_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->|%%[^%\n]*%%|^%%$.*?^%%$", re.DOTALL | re.MULTILINE)
# Obsidian's Admonition plugin puts a page's own text in these.
_ADMONITION = re.compile(r"^(```+)ad-\w+", re.MULTILINE)
_ONE_FENCE = re.compile(r"\A(\s*)```\w*\n((?:(?!```).*\n)*)```\s*\Z")


def _as_guessed(line: int) -> None:
    return None


def read_tables(data: bytes, file_name: str = "", columns: ColumnChoice = _as_guessed) -> Reading:
    """The tables in a file, or a refusal that names the cause and the line."""
    if len(data) > MAX_BYTES:
        raise Refusal(_TOO_BIG)
    return parse_tables(decode(data), file_name, columns)


def parse_tables(text: str, file_name: str = "", columns: ColumnChoice = _as_guessed) -> Reading:
    """The tables in pasted text, or a refusal that names the cause and the line."""
    if len(text) > MAX_BYTES:
        raise Refusal(_TOO_BIG)
    # What is taken out leaves its line ends behind, so that a message gives the line's number in the file.
    text = _ONE_FENCE.sub(r"\1\n\2", programs.without_roll20_codes(tidied(text)) + "\n")
    lines = text.splitlines()
    if sum(map(bool, lines)) > MAX_LINES or len(lines) > 3 * MAX_LINES:
        raise Refusal(f"That list has over {MAX_LINES:,} lines, and a table can hold {MAX_ENTRIES:,} entries.")
    if len(MARKS.findall(text)) > MAX_MARKS:
        raise Refusal(f"That file is over the limit of {MAX_MARKS:,} marks of formatting, such as * and [. Split it.")
    return reading_of(_drafts(text, file_name, columns))


def _drafts(text: str, file_name: str, columns: ColumnChoice) -> list[TableDraft]:
    if foundry.recognises(text):
        return foundry.read(text)
    lines = list(enumerate(text.split("\n"), 1))
    for read in programs.READERS:
        if drafts := read(lines):
            return drafts
    page = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), _ADMONITION.sub(r"\1", text))
    blocks = parse_blocks(page, is_sheet)
    fences = [block for block in blocks if isinstance(block, Fence)]
    # A page of Markdown may quote any other format.
    if not fences and (name := unread_format(text, file_name)):
        raise Refusal(
            f"That looks like {name}, which Hexwing does not read. It reads plain lists, CSV, Markdown, "
            "and the tables of Foundry (as JSON), Roll20, Hex Describe, Perchance and Inspiration Pad."
        )
    fenced = programs.read_perchance_fences([fence.lines for fence in fences if fence.language == "perchance"])
    return read_page(blocks, columns, may_be_prose=bool(fenced)) + fenced
