"""Random tables, written in each format and read back."""

import csv
import io
import json
from itertools import accumulate

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.tables.reader import read_tables
from rules.tables.table import Entry, Table
from rules.tables.writing import as_list
from tests.rules.tables import parse_table

STARTS = [
    "Wolves",
    "2d6 bats",
    "3 bears",
    "A witch’s cat",
    "Café",
    "10-foot pole",
    "£5",
    '"Halt!" he cries',
    "1,000 gp",
]
ENDS = ["", ", hungry", "; asleep", " (1d8 damage)", ": 1-3 of them", " and [treasure]", " at dusk.", " – 1d4−1 cubs"]
ROWS = st.lists(
    st.tuples(st.integers(1, 9), st.builds(str.__add__, *map(st.sampled_from, (STARTS, ENDS)))), min_size=2, max_size=12
)
FILES = st.dictionaries(st.sampled_from(["Moor", "Shore", "Forest", "Hills"]), ROWS, min_size=1, max_size=3)


def spans(rows):
    return [
        (high - weight + 1, high, text)
        for high, (weight, text) in zip(accumulate(w for w, _ in rows), rows, strict=True)
    ]


def ranged(rows):
    return [(f"{low}-{high}" if high > low else str(low), text) for low, high, text in spans(rows)]


def die(rows):
    return f"d{sum(weight for weight, _ in rows)}"


def sheet(rows, delimiter=","):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return out.getvalue()


def markdown(header, *rows):
    return "".join(f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *rows])


def each(write):
    return lambda tables: "\n".join(write(name, rows) for name, rows in tables.items())


def lines(top, line, rows_as=list):
    return each(
        lambda name, rows: "".join([top.format(name), *(line.format(*row, name=name) for row in rows_as(rows))])
    )


def side_by_side(name, rows):
    cells, half = ranged(rows), (len(rows) + 1) // 2
    pairs = zip(cells[:half], [*cells[half:], ("", "")], strict=False)
    return f"# {name}\n" + markdown([die(rows), "Result"] * 2, *([*left, *right] for left, right in pairs))


def range_for_each(tables):
    rows = [
        [text, *(faces if other == name else "—" for other in tables)]
        for name in tables
        for faces, text in ranged(tables[name])
    ]
    return sheet([["Creature", *tables], *rows])


def foundry(tables):
    results = {
        name: [{"range": [low, high], "text": text} for low, high, text in spans(rows)] for name, rows in tables.items()
    }
    return json.dumps([{"name": name, "formula": die(rows), "results": results[name]} for name, rows in tables.items()])


WRITERS = {
    "numbered list": lines("{}\n", "{}. {}\n", ranged),
    "list under headings": lines("## {}\nThe road is long.\n\n", "- **{}:** {}\n", ranged),
    "markdown": each(
        lambda name, rows: f"## {name}\n\n{markdown([die(rows), 'Result'], *ranged(rows))}\nThat is all.\n"
    ),
    "horizontal": each(
        lambda name, rows: f"# {name}\n" + markdown(*zip((die(rows), "Result"), *ranged(rows), strict=True))
    ),
    "side by side": each(side_by_side),
    "csv": each(lambda name, rows: sheet([[name], ["Roll", "Result"], *ranged(rows)])),
    "semicolons": each(lambda name, rows: sheet([[name], ["Roll", "Result"], *ranged(rows)], ";")),
    "tabs": each(lambda name, rows: sheet([[name], *ranged(rows)], "\t")),
    "grouped": lambda tables: sheet([["Region", "Weight", "Entry"], *([n, *row] for n in tables for row in tables[n])]),
    "range for each": range_for_each,
    "foundry": foundry,
    "roll20": lines("!import-table --{} --show\n", "!import-table-item --{name} --{1} --{0} --\n"),
    "hex describe": lines(";{}\n", "{},{}\n"),
    "perchance": lines("{}\n", "  {1} ^{0}\n"),
    "inspiration pad": lines("Table: {}\nType: Lookup\n", "{}:{}\n", ranged),
}


@pytest.mark.soak
@pytest.mark.parametrize("form", WRITERS)
@settings(derandomize=True, database=None, max_examples=40, deadline=None)
@given(tables=FILES, line_end=st.sampled_from(["\n", "\r\n"]), encoding=st.sampled_from(["utf-8", "utf-16"]))
def test_what_is_written_is_read_back(form, tables, line_end, encoding):
    reading = read_tables(WRITERS[form](tables).replace("\n", line_end).encode(encoding))
    assert [[(entry.weight, entry.text) for entry in found.table.entries] for found in reading.likely] == list(
        tables.values()
    )
    if len(tables) > 1:
        assert [found.name for found in reading.likely] == [name.lower() for name in tables]


@settings(derandomize=True, database=None, max_examples=100, deadline=None)
@given(ROWS, st.sampled_from(["", "A *starred* [link](page)", "Elk,3", "a | b", "<b>&amp;"]))
def test_a_table_opened_for_editing_reads_back_unchanged(rows, awkward):
    rows = [*rows, (1, awkward)]
    table = parse_table(
        as_list(Table(title="Moor", entries=[Entry(weight=weight, text=text) for weight, text in rows]))
    )
    assert (table.title, [(entry.weight, entry.text) for entry in table.entries]) == ("Moor", rows)


def test_a_table_opened_for_editing_keeps_its_dice():
    assert as_list(parse_table("2d6\n2-6 Low\n7+ High")) == "2d6\n2-6. Low\n7-12. High"
