"""The numbers in front of a list's entries, and the weights that they stand for."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from rules.errors import Refusal
from rules.tables.layout import DASH, NUMBER_CELL, RANGE, WEIGHT_WORD, Row
from rules.tables.table import MAX_WEIGHT

_OPEN = r"(?P<bold>\*\*)?[#(\[]?"
_CLOSE = r"(?(bold)\*\*)"
# A digit straight after the mark makes it part of `1.5 tons` or `10:30`, unless dice follow.
_MARK = rf"(?:\.?[)\]]|[.:](?![0-9]+(?![0-9dD]))(?!\.)| ?=| {DASH}{{1,2}}(?![0-9]+\b)|{DASH}(?= ))"
_MARKED = re.compile(rf"{_OPEN}{RANGE}(?:{_MARK}{_CLOSE}|{_CLOSE}{_MARK})(?: {DASH}(?= ))? ?")
_BARE = re.compile(rf"(?P<bold>\*\*)?#?{RANGE}{_CLOSE}(?: |$)")
_DASHED = re.compile(rf"(?P<low>[0-9]{{1,6}}) ?{DASH} ")
# `1-Wolves` is numbered only among its like, since `10-foot pole` is not.
_HYPHENED = re.compile(rf"{RANGE}{DASH}(?![0-9]+\b)")
_SUM_OF_DICE = re.compile(r"\b[1-9]?d[1-9][0-9]?(?: ?\+ ?[1-9]?d[1-9][0-9]?)?\b", re.IGNORECASE)
_USUAL_DICE = {(2, 12): "2d6", (3, 18): "3d6"}
_D66 = {10 * tens + units: 1 for tens in range(1, 7) for units in range(1, 7)}


@dataclass(frozen=True)
class Number:
    """The number or range that a row starts with, and the text that is left."""

    line: int
    low: int
    high: int
    text: str
    marked: bool
    """It is set off by a column or a sign, as in `3. Wolves`, so it cannot be a count of wolves."""


def numbers_of(rows: list[Row]) -> list[Number | None]:
    """What each row's number would be, if the list is a numbered one."""
    if any(row.number for row in rows):
        matches = [(NUMBER_CELL.fullmatch(row.number), True) for row in rows]
    else:
        dashed = _numbered_with_dashes(rows)
        matches = [_prefix(row.text, dashed) for row in rows]
    numbers: list[Number | None] = []
    first = True
    for row, (match, marked) in zip(rows, matches, strict=True):
        if match is None:
            numbers.append(None)
            continue
        last = match.groupdict().get("high")
        low = int(match["low"]) if first or last else _face(match["low"])
        text = row.text if row.number else row.text[match.end() :]
        numbers.append(Number(row.line, low, _face(last) if last else low, text, marked))
        first = False
    return numbers


def _face(digits: str) -> int:
    """A die's highest face is printed as noughts: 0 on a d10, 00 on a d100."""
    return int(digits) or int("1" + digits)


def _numbered_with_dashes(rows: list[Row]) -> bool:
    """Whether `1 - 3 wolves` is entry 1 in this list, rather than the range 1 to 3."""
    dashed = [match for row in rows if (match := _DASHED.match(row.text))]
    if any(not match.string[match.end()].isdigit() for match in dashed):
        return True
    return len(dashed) > 1 and all(int(b["low"]) == int(a["low"]) + 1 for a, b in pairwise(dashed))


def _prefix(text: str, dashed: bool) -> tuple[re.Match[str] | None, bool]:
    marked = _MARKED.match(text)
    if marked and marked["high"]:
        return marked, True
    bare = _BARE.match(text)
    if dashed and (match := _DASHED.match(text)):
        return match, True
    if marked and not (bare and bare["high"]):
        return marked, True
    return bare or _HYPHENED.match(text), False


def runs_on(numbers: list[Number]) -> int:
    """How many of the numbers start where the one before left off."""
    return sum(after.low == before.high + 1 for before, after in pairwise(numbers))


def usual_dice(numbers: list[Number]) -> str:
    """The dice that are understood for numbers such as 2 to 12."""
    return _USUAL_DICE.get((numbers[0].low, numbers[-1].high), "")


def faces(numbers: list[Number], header: str) -> dict[int, int]:
    """The ways to roll each result, if the numbers are those of a sum of dice or of a d66; otherwise empty."""
    ends = numbers[0].low, numbers[-1].high
    if ends == (11, 66) and all(number.low in _D66 and number.high in _D66 for number in numbers):
        return _D66
    named = _SUM_OF_DICE.findall(header)
    for roll in (*named[-1:], *named[:1], usual_dice(numbers)):
        terms = re.findall(r"(\d?)d(\d+)", roll.lower())
        dice = [int(sides) for count, sides in terms for _ in range(int(count or 1))]
        if len(dice) > 1 and ends == (len(dice), sum(dice)):
            ways = Counter({0: 1})
            for sides in dice:
                before, ways = ways, Counter()
                for face in range(1, sides + 1):
                    ways.update({total + face: count for total, count in before.items()})
            return dict(sorted(ways.items()))
    return {}


def weights(numbers: list[Number], header: str, column_names: str) -> list[int]:
    """How often each entry comes up; a gap or an overlap is refused."""
    if WEIGHT_WORD.search(column_names) and all(number.marked and number.low == number.high for number in numbers):
        found = [number.low for number in numbers]
    elif len(numbers) > 2 and all(number.low == number.high == 1 for number in numbers):
        # Markdown lets every item be numbered 1.
        found = [1] * len(numbers)
    else:
        ways = faces(numbers, header)
        _check_run(numbers, ways)
        spans = [range(number.low, number.high + 1) for number in numbers]
        found = [sum(ways.get(face, 0) for face in span) if ways else len(span) for span in spans]
    for number, weight in zip(numbers, found, strict=True):
        if not 1 <= weight <= MAX_WEIGHT:
            raise Refusal(f"Line {number.line} has a weight of {weight:,}; it must be from 1 to {MAX_WEIGHT:,}.")
    return found


def _check_run(numbers: list[Number], ways: dict[int, int]) -> None:
    following = dict(pairwise(ways))
    expected = min(ways) if ways else min(numbers[0].low, 1)
    for number in numbers:
        if number.high < number.low:
            raise Refusal(f"Line {number.line} has a range that runs backwards, from {number.low} to {number.high}.")
        if number.low != expected:
            fault = "a gap" if number.low > expected else "an overlap"
            raise Refusal(
                f"Line {number.line} has {fault} in the numbers: it starts at {number.low} where {expected} "
                f"should come. {_advice(numbers, number)}".strip()
            )
        expected = following.get(number.high, number.high + 1)


def _advice(numbers: list[Number], faulty: Number) -> str:
    if not faulty.marked:
        return "If the numbers are part of the entries, start each line with a dash and a space."
    if 2 * runs_on(numbers) < len(numbers) - 1 and all(number.low == number.high for number in numbers):
        return "If the numbers are weights, put the word Weight above them."
    if faulty is numbers[0]:
        return "If the table is rolled with several dice, put them above it, such as 2d8."
    return "Give one table at a time." if faulty.low == 1 else ""
