"""What was understood of a file: its tables, named and checked, and those that could not be read."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import count

from rules.errors import Refusal
from rules.tables.builtin import fixed_names
from rules.tables.pieces import pieces
from rules.tables.readers.draft import Columns, DraftRow, Evidence, TableDraft
from rules.tables.readers.weights import weigh
from rules.tables.table import (
    LINK,
    MAX_DICE,
    MAX_ENTRIES,
    MAX_ENTRY_LENGTH,
    MAX_NAME_LENGTH,
    MAX_TABLES_IN_FILE,
    MAX_TITLE_LENGTH,
    MAX_WEIGHT,
    Entry,
    Table,
    table_name,
)
from rules.text_files import quoted, visible

MAX_BYTES = 256 * 1024
MAX_ENTRIES_IN_FILE = 15_000
MAX_TEXT_IN_FILE = 1_000_000
"""One list of entries can serve many tables, so a file's tables can hold more text than the file does."""
_MOST_WARNINGS = 5
_NO_ENTRIES = "That list has no entries. Put one on each line."
_ENDS_IN_DICE = re.compile(r"\(\d*[dD]\d+\)$")
_COUNTED_DICE = re.compile(r"\b(\d+)[dD]\d+\b")


@dataclass
class ReadTable:
    name: str
    """Unique in its file, and fit to be saved under."""
    table: Table
    warnings: list[str]
    doubt: str
    """Why the GM may not want it, where the file has better tables: it names no dice, or has a slip."""
    columns: Columns | None
    """How its columns were read, where they could be read either way."""
    line: int

    @property
    def is_likely(self) -> bool:
        return not self.doubt


@dataclass
class UnreadTable:
    title: str
    reason: str

    def __str__(self) -> str:
        return f"{quoted(self.title)}: {self.reason}" if self.title else self.reason


@dataclass
class Reading:
    tables: list[ReadTable] = field(default_factory=list)
    unread: list[UnreadTable] = field(default_factory=list)

    @property
    def likely(self) -> list[ReadTable]:
        return [found for found in self.tables if found.is_likely]


def reading_of(drafts: list[TableDraft]) -> Reading:
    """Name, weigh and check the drafts. It is refused if none of the likely ones can be read."""
    for draft in drafts:
        draft.fault = draft.fault or ("" if draft.rows else draft.left_out)
    drafts = [draft for draft in drafts if draft.rows or draft.fault]
    _check_size(drafts)
    _credit_linked_lists(drafts)
    names = _names(drafts, max(draft.evidence for draft in drafts))
    renamed = _renamed_links(drafts, names)
    read: list[tuple[TableDraft, str, Table]] = []
    for draft, name in zip(drafts, names, strict=True):
        with draft.noting_faults():
            read += [] if draft.fault else [(draft, name, _table(draft, renamed))]
    # A slip in the likeliest table does not refuse the page's other lists.
    lists = [draft for draft, _, _ in read if draft.evidence > Evidence.LINES and len(draft.rows) > 1]
    best = max(draft.evidence for draft in lists or drafts)
    has_a_sound_one = any(draft.evidence >= best and not draft.slips for draft, _, _ in read)
    reading = Reading(
        unread=[UnreadTable(each.title, each.fault) for each in drafts if each.fault and each.evidence >= best]
    )
    for draft, name, table in read:
        is_slipped = draft.slips and has_a_sound_one
        doubt = "It names no dice." if draft.evidence < best else draft.slips[0] if is_slipped else ""
        reading.tables.append(ReadTable(name, table, _first_few(draft.warnings), doubt, draft.columns, draft.line))
    if len(drafts) > 1:
        _set_cycles_aside(reading)
    if not reading.likely:
        first, *others = reading.unread
        raise Refusal(f"None of its {len(reading.unread)} tables can be read. {first}" if others else first.reason)
    return reading


def _check_size(drafts: list[TableDraft]) -> None:
    if not drafts:
        raise Refusal(_NO_ENTRIES)
    if len(drafts) > MAX_TABLES_IN_FILE:
        raise Refusal(f"That file has {len(drafts):,} tables and lists, and the limit is {MAX_TABLES_IN_FILE}.")
    rows = [row for draft in drafts for row in draft.rows]
    if len(rows) > MAX_ENTRIES_IN_FILE or sum(len(row.text) for row in rows) > MAX_TEXT_IN_FILE:
        raise Refusal(
            f"That file's tables are over the limit of {MAX_ENTRIES_IN_FILE:,} entries "
            f"or {MAX_TEXT_IN_FILE:,} characters in all. Split it."
        )


def _credit_linked_lists(drafts: list[TableDraft]) -> None:
    """A list that an entry draws from is meant for rolling on as much as that entry's own table is."""
    best = max(draft.evidence for draft in drafts)
    texts = {row.text for draft in drafts if draft.evidence == best for row in draft.rows}
    linked = {table_name(name) for name in {name for text in texts for name in LINK.findall(text)}}
    for draft in drafts:
        if not linked.isdisjoint(map(table_name, [draft.title, *draft.aliases])):
            draft.evidence = best


def _names(drafts: list[TableDraft], best: Evidence) -> list[str]:
    """A name for each draft, from its title. Where two would share one, the likelier table has it."""
    titles = Counter(table_name(draft.title) for draft in drafts if draft.evidence == best)
    short_names = Counter(table_name(draft.short_name or draft.title) for draft in drafts)
    names: dict[int, str] = {}
    taken = set(fixed_names())
    for at, draft in sorted(enumerate(drafts), key=lambda each: -each[1].evidence):
        draft.title = draft.title[:MAX_TITLE_LENGTH]
        if titles.total() > 1 and draft.subtitle and (not draft.title or titles[table_name(draft.title)] > 1):
            draft.title = ": ".join(filter(None, [draft.title, draft.subtitle]))[:MAX_TITLE_LENGTH]
        short_name = table_name(draft.short_name)
        stem = (short_names[short_name] == 1 and short_name) or table_name(draft.title) or "table"
        endings = (f"-{number}" if number > 1 else "" for number in count(1))
        options = (stem[: MAX_NAME_LENGTH - len(ending)].rstrip("-") + ending for ending in endings)
        names[at] = next(name for name in options if name not in taken)
        taken.add(names[at])
    return [names[at] for at in range(len(drafts))]


def _renamed_links(drafts: list[TableDraft], names: list[str]) -> dict[str, str]:
    """For each other way in which the file may name one of its tables, that table's name."""
    renamed = {
        table_name(alias): name
        for draft, name in zip(drafts, names, strict=True)
        for alias in [draft.title, *draft.aliases]
    }
    return {alias: renamed[alias] for alias in renamed.keys() - {"", *names}}


def _table(draft: TableDraft, renamed: dict[str, str]) -> Table:
    def relinked(link: re.Match[str]) -> str:
        name = renamed.get(table_name(link["name"]))
        return f"[{name}]" if name else link[0]

    if len(draft.rows) > MAX_ENTRIES:
        raise Refusal(f"{draft.rows[MAX_ENTRIES].place} goes past the limit of {MAX_ENTRIES:,} entries in a table.")
    if not any(row.text for row in draft.rows):
        raise Refusal(f"{draft.rows[0].place} has a number but no entry.")
    for row in draft.rows:
        if not row.text and not draft.expects_empty_entries:
            draft.warnings.append(f"{row.place} has a number but no entry, so that roll gives nothing.")
        if renamed:
            row.text = LINK.sub(relinked, row.text)
        check_entry(row)
    unrolled = sum(bool(_ENDS_IN_DICE.search(row.text)) and pieces(row.text) == [row.text] for row in draft.rows)
    if unrolled > 1:
        draft.warnings.append("Dice in round brackets are rolled only after a plural. To roll others, write ([1d6]).")
    weights = weigh(draft)
    if draft.slips:
        draft.warnings = [*draft.slips, *draft.warnings, "Each row is as likely as its own numbers make it."]
    entries = []
    for row, weight in zip(draft.rows, weights, strict=True):
        if not 1 <= weight <= MAX_WEIGHT:
            raise Refusal(f"{row.place} has a weight of {min(weight, 10**9):,}; it must be from 1 to {MAX_WEIGHT:,}.")
        entries.append(Entry(text=visible(row.text).strip(), weight=weight, line=row.line))
    return Table(title=draft.title, entries=tuple(entries), dice=draft.exact_dice)


def check_entry(row: DraftRow) -> None:
    if len(row.text) > MAX_ENTRY_LENGTH:
        raise Refusal(
            f"{row.place} has {len(row.text):,} characters, and the limit is {MAX_ENTRY_LENGTH:,} for an entry."
        )
    for roll in _COUNTED_DICE.finditer(row.text):
        if int(roll[1]) > MAX_DICE:
            raise Refusal(f"{row.place} rolls {quoted(roll[0])}, and the limit is {MAX_DICE} dice in a roll.")


def _first_few(warnings: list[str]) -> list[str]:
    """The last is kept too, since it may be about the odds."""
    others = warnings[_MOST_WARNINGS - 2 : -1]
    return [*warnings[: _MOST_WARNINGS - 2], f"There are {len(others)} more.", warnings[-1]] if others[1:] else warnings


def _set_cycles_aside(reading: Reading) -> None:
    """Move to the unread the tables that link to themselves, or to others that lead round in a circle."""
    links = {found.name: {name for entry in found.table.entries for name in entry.links} for found in reading.tables}
    recursive = {name for name, targets in links.items() if name in targets}
    waiting = links.keys() - recursive
    while ready := {name for name in waiting if waiting.isdisjoint(links[name])}:
        waiting -= ready
    playable = links.keys() - recursive - waiting
    for found in reading.tables:
        if found.name not in playable and found.is_likely:
            way = "to itself" if found.name in recursive else "to tables that lead round in a cycle"
            reading.unread.append(UnreadTable(found.table.title, f"It links {way}, and could be drawn for ever."))
    reading.tables = [found for found in reading.tables if found.name in playable]
