"""The rows of a GM's list, whether it was typed in lines or kept in a spreadsheet or a Markdown table."""

import csv
import re
from dataclasses import dataclass
from typing import NamedTuple

from rules.errors import Refusal
from rules.tables.table import MAX_ENTRIES, quoted

# Room for every entry to be wrapped over several lines.
MAX_LINES = 10 * MAX_ENTRIES
MAX_LINES_IN_CELL = 20
MAX_TITLE_LINES = 3

DASH = "[-‐‑‒–—―−]"
RANGE = rf"(?P<low>[0-9]{{1,6}})(?:(?: ?(?:{DASH}{{1,2}}|~|\.\.) ?| to )(?P<high>[0-9]{{1,6}})|\+)?"
NUMBER_CELL = re.compile(rf"[*_'#(]{{0,3}}{RANGE}(?:[.,]0+)? ?[%*_.):]{{0,3}}")
WEIGHT_WORD = re.compile(r"\b(?:weight(?:s|ing)?|chances?|odds|frequency|probability)\b", re.IGNORECASE)

# Word puts its bullet in the private use area. `+1 sword` and `*Wolves*` have no bullet.
_BULLET = re.compile(rf"[•◦▪▫■‣⁃●○·\uf0b7]\s*|(?:{DASH}|[*+])(?:\s+|$)|-(?=[^\W\d])")
_HEADING = re.compile(r"#{1,6}(?:\s|$)")
_RULE = re.compile(r"(?=.*[-=_*])[-=_*|:+\s]{3,}")
_NOT_CONTENT = re.compile(r'[\s,;|"]*|```\w*|sep=.')
_DIE_WORD = re.compile(r"\d{0,3}d(?:\d{1,4}|%)")
_NUMBER_COLUMN = re.compile(rf"{_DIE_WORD.pattern}|roll|{WEIGHT_WORD.pattern}", re.IGNORECASE)
_COLUMN_WORD = re.compile(
    r"roll|die|dice|range|no|number|on|an?|results?|entry|entries|text|descriptions?|outcomes?|names?|items?"
    r"|encounters?|events?|effects?|table"
)
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(rf"\d\d?[- ]{_MONTH}|{_MONTH}[- ]\d\d?|\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}}", re.IGNORECASE)
_THOUSANDS = re.compile(r"\d{3}\b")


@dataclass
class Row:
    line: int
    text: str
    number: str = ""
    """The cell beside the text, where a column holds numbers."""
    heading: bool = False
    bullet: bool = False
    indent: int = 0


class _Record(NamedTuple):
    line: int
    cells: list[str]
    """Only those that are filled."""


def is_header(text: str) -> bool:
    """Whether a line only names dice and columns, as `d6` and `Roll, Result` do."""
    words = re.findall(r"[^\W_]+%?", text.casefold())
    dice = [word for word in words if _DIE_WORD.fullmatch(word)]
    others = [word for word in words if not _DIE_WORD.fullmatch(word)]
    if not all(_COLUMN_WORD.fullmatch(word) or WEIGHT_WORD.fullmatch(word) for word in others):
        return False
    # `Encounter` and `No encounter` are likely entries.
    telling = {"roll", "result", "results", "entry", "text", "description", "weight"}
    return bool(dice) or not telling.isdisjoint(others)


def rows_of(text: str) -> list[Row]:
    """Every row that says something, with its line in the text."""
    lines = ["" if _NOT_CONTENT.fullmatch(line.strip()) and '"' not in line else line for line in text.splitlines()]
    if sum(map(bool, lines)) > MAX_LINES:
        raise Refusal(f"That list has over {MAX_LINES:,} lines, and a table can hold {MAX_ENTRIES:,} entries.")
    rules = [at for at, line in enumerate(lines) if _RULE.fullmatch(line.strip())]
    markdown = any("|" in lines[at] for at in rules)
    # Counted from 0, a rule's place is the number of the line above it.
    underlined = {at for at in rules if re.search("[-=]", lines[at])}
    for at in rules:
        lines[at] = ""
    rows = _in_columns(lines, markdown) or [_row(at, line) for at, line in enumerate(lines, 1) if line]
    rows = [row for row in rows if row.number or not _NOT_CONTENT.fullmatch(row.text)]
    for row in rows:
        if row.line in underlined and (markdown or row is rows[0]) and not (row.number or row.bullet):
            row.heading = True
    return rows


def _row(line: int, typed: str) -> Row:
    text = " ".join(typed.split())
    if _HEADING.match(text):
        return Row(line, text.strip("# "), heading=True)
    bullet = _BULLET.match(text)
    indent = len(typed) - len(typed.lstrip())
    return Row(line, text[bullet.end() if bullet else 0 :], bullet=bool(bullet), indent=indent)


def _in_columns(lines: list[str], markdown: bool) -> list[Row]:
    """The rows of a list that is set in columns, or none if its commas and the like are only punctuation."""
    filled = [line.strip() for line in lines if line]
    if markdown or 2 * sum(line.startswith("|") for line in filled) > len(filled):
        grids = {"|": _records(lines, "|")}
    else:
        grids = {delimiter: _records(lines, delimiter) for delimiter in "\t|;,"}
    for delimiter, records in grids.items():
        if rows := _under_column_names(records):
            return rows
        for column in (0, -1):
            if _holds_numbers(records, column, delimiter):
                return [_cells_row(record, column) for record in records]
    for delimiter, records in grids.items():
        if len(grids) == 1 or _is_sheet(records, filled, delimiter):
            return [_cells_row(record, None) for record in records]
    return []


def _records(lines: list[str], delimiter: str) -> list[_Record]:
    records, at = [], 0
    while at < len(lines):
        cells, length = _cells(lines, at, delimiter) if lines[at] else ([], 1)
        if filled := [cell for cell in cells if cell.strip()]:
            records.append(_Record(at + 1, filled))
        at += length
    return records


def _cells(lines: list[str], at: int, delimiter: str) -> tuple[list[str], int]:
    """The cells of the record that starts at a line, and how many lines it takes."""
    line = lines[at]
    if delimiter == "|":
        return [cell.replace(r"\|", "|") for cell in re.split(r"(?<!\\)\|", line)], 1
    if re.search(f'(?:^|{delimiter}) ?"', line):
        ahead = (line.rstrip() + "\n" for line in lines[at : at + MAX_LINES_IN_CELL])
        reader = csv.reader(ahead, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            return next(reader), reader.line_num
        except csv.Error:
            pass  # The quotes are the entry's own, as in `"Halt!" cries a guard`.
    if delimiter == "\t":
        return line.split(delimiter), 1
    # Someone typing a CSV leaves `Wolves, hungry` and `1,000 gold` unquoted.
    cells: list[list[str]] = []
    for piece in line.split(delimiter):
        after_text = bool(cells) and bool(cells[-1][-1].strip()) and not _is_number(cells[-1][-1])
        prose = after_text and piece.startswith(" ") and bool(piece.strip()) and not _is_number(piece)
        if prose or (len(cells) > 1 and cells[-1][-1][-1:].isdigit() and _THOUSANDS.match(piece)):
            cells[-1].append(piece)
        else:
            cells.append([piece])
    return [delimiter.join(pieces) for pieces in cells], 1


def _is_number(cell: str) -> bool:
    return bool(NUMBER_CELL.fullmatch(cell.strip()))


def _under_column_names(records: list[_Record]) -> list[Row]:
    """The rows of a sheet whose header names the column of numbers, which every row must then fill."""
    named = [
        (at, place)
        for at, (_, cells) in enumerate(records)
        for place, cell in enumerate(cells)
        if len(cells) > 1 and _NUMBER_COLUMN.fullmatch(cell.strip())
    ]
    # An entry can be `d6` too, but no row above a header is numbered.
    if len(named) != 1 or any(_is_number(cell) for _, cells in records[: named[0][0] + 1] for cell in cells):
        return []
    at, place = named[0]
    if at > MAX_TITLE_LINES:
        return []
    rows = [_cells_row(record, -1 if place else 0) for record in records]
    rows[at].heading = True
    for row in rows[at + 1 :]:
        if row.text and not (row.number or row.heading):
            raise unmarked(row, "number")
    return rows


def unmarked(row: Row, mark: str) -> Refusal:
    """The refusal of a row that lacks the number or bullet that its list calls for."""
    return Refusal(
        f"Line {row.line}, {quoted(row.text)}, has no {mark}. Give it one, join it to the line above, or take it out."
    )


def _holds_numbers(records: list[_Record], column: int, delimiter: str) -> bool:
    """Whether the first or last cell is a number in most records, leaving aside those above the first such."""
    numbered = [
        at
        for at, (_, cells) in enumerate(records)
        if len(cells) > 1 and (_is_number(cells[column]) or _DATE.fullmatch(cells[column].strip()))
    ]
    if not numbered or 2 * len(numbered) <= len(records) - numbered[0]:
        return False
    if numbered[0] and is_header(" ".join(records[numbered[0] - 1].cells)):
        return True
    if len(numbered) == 1 and len(records) > 1:
        return False
    if delimiter in "\t|":
        return True
    # `1,000 gold` and `Wolves, 3` are prose.
    if column == 0:
        return delimiter == ";" or not all(_THOUSANDS.match(records[at].cells[1]) for at in numbered)
    return not any(records[at].cells[-1].startswith(" ") or records[at].cells[-2][-1].isdigit() for at in numbered)


def _is_sheet(records: list[_Record], lines: list[str], delimiter: str) -> bool:
    """Whether a list with no column of numbers still shows that it came out of a spreadsheet."""
    if delimiter == "\t":
        return 2 * sum(len(cells) > 1 and not _BULLET.fullmatch(cells[0].strip()) for _, cells in records) > len(lines)
    if delimiter == "|" or any(len(cells) > 1 for _, cells in records):
        return False
    if all(line.endswith((delimiter, '"')) or line.startswith(delimiter) for line in lines):
        return True
    return len(records) < len(lines) or any(
        line.startswith('"') and line.endswith('"') and re.search('[,;]|""', line) for line in lines
    )


def _cells_row(record: _Record, column: int | None) -> Row:
    cells = [" ".join(cell.split()) for cell in record.cells]
    # A row of names above the numbers may be wider than the rest.
    if len(cells) > 2 and (column is None or any(map(_is_number, cells))):
        raise Refusal(
            f"Line {record.line} has {len(cells)} columns, the third being {quoted(cells[2])}. "
            "Keep two: the numbers and the entries. In a CSV file, put quotes around an entry that has a comma."
        )
    if column is not None and _is_number(cells[column]):
        number = cells.pop(column)
        return Row(record.line, "".join(cells), number)
    if column is not None and len(cells) > 1 and _DATE.fullmatch(cells[column]):
        raise Refusal(
            f"Line {record.line} has the date {quoted(cells[column])} for its number. "
            "Spreadsheets turn ranges such as 1-3 into dates: format that column as text and type them again."
        )
    return _row(record.line, ": ".join(cells))
