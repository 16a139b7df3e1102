"""`hexwing table`: read a file of tables, with no Discord."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from bot.terminal.errors import explaining_errors
from bot.terminal.options import Json

if TYPE_CHECKING:
    from rules.tables.reading import Reading, ReadTable


def table(
    file: Annotated[Path, typer.Argument(help="A list, a CSV file, a Markdown page or another program's tables.")],
    as_json: Json = False,
    columns: Annotated[
        Literal["joined", "separate"] | None,
        typer.Option(help="Read several columns of text as one entry, or as a table each."),
    ] = None,
    every_list: Annotated[bool, typer.Option("--all", help="Also print a page's lists that have no dice.")] = False,
) -> None:
    """Read a file as /gm table would, and print what was understood."""
    from rules.errors import Refusal
    from rules.tables.reader import read_tables
    from rules.tables.readers.draft import Columns
    from rules.tables.reading import MAX_BYTES

    with explaining_errors():
        try:
            with file.open("rb") as opened:
                data = opened.read(MAX_BYTES + 1)
        except OSError as error:
            raise Refusal(f"Cannot read {file}: {error.strerror}.") from None
        reading = read_tables(data, file.name, lambda line: Columns(columns) if columns else None)
    tables = reading.tables if every_list else reading.likely
    typer.echo(_as_json(tables) if as_json else "\n\n".join(_as_text(found, file) for found in tables))
    for remark in _remarks(reading, tables, columns_chosen=columns is not None):
        typer.echo(remark, err=True)


def _as_json(tables: "list[ReadTable]") -> str:
    """A list of entries for one table, and an object of such lists, by name, for several."""
    entries = {
        found.name: [{"weight": entry.weight, "text": entry.text} for entry in found.table.entries] for found in tables
    }
    return json.dumps(entries if len(tables) > 1 else entries[tables[0].name])


def _as_text(found: "ReadTable", file: Path) -> str:
    lines = [f"{found.table.title or file.name} ({found.table.rolled_with})"]
    for low, high, entry in found.table.numbered():
        numbers = f"{low}-{high}" if high > low else str(low)
        lines.append(f"{numbers:>7}  {entry.text}")
    return "\n".join(lines)


def _remarks(reading: "Reading", tables: "list[ReadTable]", *, columns_chosen: bool) -> list[str]:
    from rules.tables.builtin import builtin_tables
    from rules.tables.links import missing_links

    known = {*builtin_tables(), *(found.name for found in tables)}
    remarks = [f"Not read: {unread}" for unread in reading.unread]
    for found in tables:
        label = f"Warning, {found.name}" if len(tables) > 1 else "Warning"
        remarks += [f"{label}: {warning}" for warning in found.warnings + missing_links(found.table, known)]
    if len(tables) < len(reading.tables):
        remarks += [f"Left out, {found.name}: {found.doubt}" for found in reading.tables if found.doubt]
        remarks.append("--all prints those too.")
    if not columns_chosen and any(found.columns for found in tables):
        remarks.append("If the columns were read the wrong way, use --columns joined or --columns separate.")
    return remarks
