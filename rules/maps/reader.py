"""Reading a GM's map or key from a file, whichever of the forms it is in."""

from rules.documents.blocks import Fence, parse_blocks
from rules.documents.inline import MARKS
from rules.documents.sheets import sheet_in
from rules.errors import Refusal
from rules.maps.keys.entry import KeyEntry, key_of
from rules.maps.keys.page import entries_on_page
from rules.maps.keys.sheet import MOST_ROWS_ABOVE_THE_HEADER, header_of, is_key
from rules.maps.keys.vault import is_about_a_hex, notes_in
from rules.maps.map_file import MAX_BYTES, MAX_UNKNOWN_WORDS, MapFile, Remarks
from rules.maps.other_formats import refuse_other_programs
from rules.maps.text_mapper import is_text_mapper, parse_text_mapper
from rules.text_files import decode, media_type, tidied

MAX_ZIP_BYTES = 25 * 1024 * 1024
MAX_LINES = 50_000
MAX_LINE_LENGTH = 25_000
MAX_MARKS = 100_000


def read_map(data: bytes) -> MapFile:
    """The map or key in a file, or in a zip of notes. Its `remarks` name what could not be read.

    It is refused if it is past a limit, or if none of it can be read.
    """
    kind, remarks = media_type(data), Remarks()
    if kind.startswith("image/"):
        raise Refusal("That is a picture, and not the text of a map or a key. /gm import takes it as the map.")
    refuse_other_programs(data)
    is_zip = kind == "application/zip"
    if len(data) > (limit := MAX_ZIP_BYTES if is_zip else MAX_BYTES):
        raise Refusal(f"That file is over the limit of {limit >> 20} MB for {'a zip' if is_zip else 'a map or a key'}.")
    world = _read(_hex_notes(data, remarks) if is_zip else [("", tidied(decode(data)))], remarks)
    if not world.hexes and not world.lines:
        raise Refusal(
            'No hex was found in that file. A map has lines such as 0102 forest "Name". A key has entries that start'
            f" with a label such as 0102, or is a table with a column headed Hex. {' '.join(world.remarks[:2])}".strip()
        )
    if len(world.unknown) > MAX_UNKNOWN_WORDS:
        raise Refusal(
            f"That file has {len(world.unknown):,} words for terrain that Hexwing does not know, and the limit is"
            f" {MAX_UNKNOWN_WORDS}. Check that its names and descriptions are not where terrain should be."
        )
    return world


def _hex_notes(data: bytes, remarks: Remarks) -> list[tuple[str, str]]:
    """The name and the text of each note that is about a hex, or of the zip's only note."""
    notes, kept = notes_in(data), []
    for name, saved in notes:
        try:
            text = tidied(decode(saved))
        except Refusal:
            remarks.name("Passed over, as not text", name)
            continue
        if is_about_a_hex(name, text) or len(notes) == 1:
            kept.append((name, text))
        else:
            remarks.name("Passed over, as not about one hex", name)
    return kept


def _read(pages: list[tuple[str, str]], remarks: Remarks) -> MapFile:
    """A page may hold a key, a map, or a key and a fenced map."""
    whole = "".join(text for _, text in pages)
    if len(whole) > MAX_BYTES or whole.count("\n") > MAX_LINES:
        raise Refusal(f"That is over the limit of {MAX_LINES:,} lines or {MAX_BYTES >> 20} MB for a map or a key.")
    maps: list[MapFile] = []
    entries: list[KeyEntry] = []
    marks = 0
    for name, text in pages:
        remarks.note = name
        lines = list(enumerate(text.split("\n"), 1))
        if long := next((number for number, line in lines if len(line) > MAX_LINE_LENGTH), None):
            raise Refusal(f"Line {long}{name and ' of '}{name} is over the limit of {MAX_LINE_LENGTH:,} characters.")
        has_header = sheet_in(lines[:MOST_ROWS_ABOVE_THE_HEADER], lambda rows, _: header_of(rows) is not None)
        if not (has_header or is_about_a_hex(name, text)) and is_text_mapper(lines):
            drawn = [lines]
        else:
            if (marks := marks + len(MARKS.findall(text))) > MAX_MARKS:
                raise Refusal(f"That key is over the limit of {MAX_MARKS:,} marks of Markdown, such as * and [.")
            blocks = parse_blocks(text, is_key)
            fences = [block for block in blocks if isinstance(block, Fence) and block.language == "text-mapper"]
            drawn = [list(fence.lines) for fence in fences]
            entries += entries_on_page(blocks, remarks, name)
        for each in drawn:
            if maps:
                remarks.add(each[0][0] - 1, "a second map starts here, and was passed over")
            else:
                maps.append(parse_text_mapper(each, remarks))
    remarks.note = ""
    key = key_of(entries, remarks)
    return maps[0].with_key(key) if maps else key
