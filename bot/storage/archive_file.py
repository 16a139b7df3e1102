"""The campaign's file: gzipped JSON Lines, with a header and then one row to a line.

Parsing JSON holds the interpreter's lock, so one large document would stop the bot even from another thread.
"""

import codecs
import gzip
import io
import zlib
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json, to_json

from bot.storage.archive import FORMAT, ROWS, Archive, Gathered, Header
from rules.errors import Refusal

MAX_BYTES = 25 << 20
MAX_UNPACKED_BYTES = 100 << 20
MAX_LINES = 1_000_000
MAX_LINE_BYTES = 3 << 20
"""Room for the largest table."""

_FOREIGN = "That file did not come from /gm export, or it has been unpacked or damaged since."
_READERS: dict[str, TypeAdapter[Any]] = {kind: TypeAdapter(row) for kind, row in ROWS.items()}


def damaged(cause: str) -> Refusal:
    return Refusal(f"That file is damaged: {cause[:300]}. Nothing was changed.")


def pack(gathered: Gathered) -> bytes:
    header, rows = gathered
    lines = [to_json([kind, *row]) for kind in ROWS for row in rows[kind]]
    return gzip.compress(b"\n".join([to_json(header), *lines, b""]), compresslevel=6, mtime=0)


def unpack(file: bytes) -> Archive:
    """Read a file and check each row by itself."""
    text = _unzip(file).removeprefix(codecs.BOM_UTF8)
    if text.count(b"\n") > MAX_LINES:
        raise Refusal(f"That file has more than the limit of {MAX_LINES:,} lines.")
    lines = ((number, line) for number, line in enumerate(io.BytesIO(text), 1) if line.strip())
    archive = Archive(_header(next(lines, (1, b""))[1]))
    for number, line in lines:
        if len(line) > MAX_LINE_BYTES:
            raise damaged(f"line {number:,} is over the limit of {MAX_LINE_BYTES >> 20} MB")
        match _parsed(line):
            case [str(kind), *values] if kind in ROWS and len(values) == len(ROWS[kind]._fields):
                try:
                    getattr(archive, kind).append(_READERS[kind].validate_python(values))
                except ValidationError as error:
                    raise damaged(f"on line {number:,}, in {kind}, {_fault(error, ROWS[kind]._fields)}") from None
            case _:
                raise damaged(f"line {number:,} is not a whole row of a campaign")
    return archive


def _unzip(file: bytes) -> bytes:
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(file)) as unzipped:
            text = unzipped.read(MAX_UNPACKED_BYTES + 1)
    except EOFError:
        raise damaged("it has been cut short") from None
    except (gzip.BadGzipFile, zlib.error):
        raise Refusal(_FOREIGN) from None
    if len(text) > MAX_UNPACKED_BYTES:
        raise Refusal(f"That file unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 20} MB.")
    return text


def _header(line: bytes) -> Header:
    match fields := _parsed(line[:MAX_LINE_BYTES]):
        case {"hexwing_campaign": int(version)} if version > FORMAT:
            raise Refusal("That campaign comes from a newer Hexwing. Ask whoever hosts this bot to upgrade it.")
        case {"hexwing_campaign": _}:
            try:
                return Header.model_validate(fields)
            except ValidationError as error:
                raise damaged(f"in its first line, {_fault(error)}") from None
    raise Refusal(_FOREIGN)


def _parsed(line: bytes) -> object:
    try:
        return from_json(line)
    except ValueError:
        return None


def _fault(error: ValidationError, fields: tuple[str, ...] = ()) -> str:
    if error.error_count() > 100:
        return "a great deal is wrong"  # Listing a million faults to name the first would take many seconds.
    first = error.errors(include_input=False, include_url=False)[0]
    outer, *inner = first["loc"]
    where = ".".join(map(str, [fields[outer] if isinstance(outer, int) else outer, *inner]))
    return f"“{where}” is wrong ({first['msg'].removeprefix('Value error, ')})"
