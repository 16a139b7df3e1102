"""The dice and sums that a row's summary shows to players, against the published games."""

import re

import pytest

from rules.tables.builtin import builtin_tables

# For each row, in any order. A number in words is not counted.
FIGURES = {
    "raid-encounters": [
        "d4 d6 1", "+1", "+d4", "2d4 d4", "2d4 d4 +1", "2d4 d6", "d10 d4 d8 d4", "3d4 d6", "d4", "4d4 d6 +d4",
        "3d4 d8 +d4", "4d4 d8 +4", "2d4 d10", "d6 d8 d4 4 +d4", "d10", "d4 d10 3d4 d4 +1", "d12 +2", "d20 +4",
        "d20 d4 +d8", "d20 +4",
    ],
    "raid-treasure": [
        "", "", "1", "+1", "2d4", "d8", "2d6", "d4 4d4", "3d4", "4d4", "3d6", "d12 +d4", "d4 d20", "3d6", "5", "5d4",
        "3d12", "", "3d4", "d12 +d4 6d4", "3d12 10",
    ],
    "raid-captives": ["d4 +1 d8", "d4", "d4 d12", "d12 d4", "d8 d12", "d6 d8", "d6 d12", "d4 d10 d4"],
    "raid-royals": ["+d4", "10 d8 1", "d10 5", "d12 5"],
    "drain": ["1", "1 2", "1 4", "1 4", "", "1d6 1", "", ""],
}  # fmt: skip


@pytest.mark.parametrize("name", FIGURES)
def test_each_summary_gives_its_rows_figures(name):
    shown = [sorted(re.findall(r"\+?\d*d?\d+", entry.text)) for entry in builtin_tables()[name].entries]
    assert shown == [sorted(row.split()) for row in FIGURES[name]]


def test_the_hoard_is_one_past_the_treasure_die():
    table = builtin_tables()["raid-treasure"]
    assert (table.die, table.sides) == (20, 21)
