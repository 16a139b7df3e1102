"""Turning a file that a user brings into text, and taking out of any text the characters that cannot be seen."""

import logging
import re
import unicodedata

from rules.errors import Refusal

JOINERS = frozenset("\u200c\u200d")
"""Invisible, but part of many emoji and of Persian spelling."""
# Unicode counts these as letters or symbols, though they show nothing: the Hangul fillers and the blank Braille cell.
_BLANKS = frozenset("\u115f\u1160\u3164\uffa0\u2800")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")
_ODD_SPACE = re.compile(r"[\xa0\u2000-\u200a\u202f\u3000\x1c-\x1f]")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF10, 0xFF5B) if chr(code).isalnum()}
_LINE_END = re.compile(r"\r{1,2}\n|[\r\v\f\x85\u2028\u2029]")
# macOS stores accents apart from their letters. Joining them takes quadratic time, so it is done in short runs.
_ACCENTED = re.compile(r".?[^\x00-\x7f]{1,100}")
_INSTEAD = "Save a table as CSV, or words as plain text or Markdown, in UTF-8."


def media_type(data: bytes) -> str:
    """Such as `image/png` or `application/zip`, by the file's first bytes. It is empty for text."""
    import filetype

    # The library knows these by their first two or three letters, with which a list can start: `GIFTS`.
    if data.startswith((b"GIF", b"BM", b"MZ")) and b"\0" not in data[:100]:
        return ""
    return filetype.guess_mime(data) or ""


def decode(data: bytes) -> str:
    """The file's text, by its byte-order mark, or else as UTF-8, or else as Windows-1252. Other files are refused."""
    from bs4.dammit import UnicodeDammit  # Late, since it takes 2 MB and most runs read no file.
    from filetype import get_type

    if kind := media_type(data):
        raise Refusal(f"That is a .{get_type(mime=kind).extension} file, not a text file. {_INSTEAD}")
    logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # It warns of what the refusal below says.
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    if data and decoded.contains_replacement_characters:
        raise Refusal(f"That is not a text file in an encoding that Hexwing reads. {_INSTEAD}")
    return (data and decoded.unicode_markup) or ""


def tidied(text: str) -> str:
    """The text as it looks: with nothing invisible, and with one kind each of space, line end, letter and accent."""
    text = text if text.isascii() else text.translate(_FULL_WIDTH)
    text = _LINE_END.sub("\n", _ODD_SPACE.sub(" ", visible(_TERMINAL_COLOUR.sub("", text))))
    return _ACCENTED.sub(lambda run: unicodedata.normalize("NFC", run[0]), text)


def visible(text: str) -> str:
    """The text without characters that show nothing or change its direction. White space and `JOINERS` stay."""
    if text.isprintable() and (text.isascii() or _BLANKS.isdisjoint(text)):
        return text
    return text.translate({ord(character): None for character in set(text) if _is_invisible(character)})


def _is_invisible(character: str) -> bool:
    if character.isspace() or character in JOINERS:
        return False
    return character in _BLANKS or unicodedata.category(character) in ("Cc", "Cf", "Cs")


def quoted(text: str) -> str:
    """Enough of what a GM wrote to find it by, in quotation marks, for a message."""
    line = " ".join(text.split())
    return f"“{line}”" if len(line) <= 40 else f"“{line[:39].rstrip()}…”"
