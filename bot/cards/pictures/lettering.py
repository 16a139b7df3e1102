"""Text in the one bundled font, and what can be kept of a name that it cannot wholly draw."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from threading import Lock

from PIL import Image, ImageDraw, ImageFont

from bot.cards.pictures.colours import CREAM, INK, Colour
from bot.cards.pictures.pen import OVERSAMPLE, Box, Cutting, Surface, box_about, stamp
from rules.text_files import visible

_FONT = Path(__file__).with_name("font") / "DejaVuSerifCondensed-Bold.ttf"
"""Opened by its path, since Pillow copies a font that is given as bytes for every size."""
_LONGEST_NAME = 60
_NO_SUCH_CHARACTER = "\uffff"
# Joiners and variation selectors shape emoji and some scripts in a message, and do nothing in a picture.
_SHAPING = re.compile("[\u034f\u17b4\u17b5\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# FreeType allows only one thread at a time to use a face, or to open one.
_freetype = Lock()


@lru_cache(maxsize=32)
def _font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is the same on every machine; the other depends on system libraries.
    return ImageFont.truetype(_FONT, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=2048)
def _glyph(character: str, size: int, halo: int = 0) -> Cutting:
    """A character's mask, thickened by `halo` pixels and placed from the left end of the middle of its line."""
    sheet = Image.new("L", (4 * size, 2 * size))
    with _freetype:
        place = (2 * size, size + size * 3 // 8)
        ImageDraw.Draw(sheet).text(place, character, 255, _font(size), "ls", stroke_width=halo)
    return Cutting.of(sheet)


@lru_cache(maxsize=4096)
def _advance(character: str, size: int) -> float:
    with _freetype:
        return _font(size).getlength(character)


@lru_cache(maxsize=1024)
def measure(text: str, size: int, spacing: float = 0) -> int:
    return round(sum(_advance(character, size) for character in text) + spacing * (len(text) - 1))


def write(
    page: Surface,
    text: str,
    size: int,
    left: float,
    middle: float,
    colour: Colour | int = INK,
    *,
    spacing: float = 0,
    halo: int = 0,
) -> None:
    """Set a line from cached glyphs, which is many times faster than asking FreeType for it."""
    y = round(middle)
    for character in text:
        if character != " ":
            _glyph(character, size, halo).stamp(page, round(left), y, colour)
        left += _advance(character, size) + spacing


def write_centred(page: Surface, text: str, size: int, x: float, y: float, colour: Colour | int = INK) -> None:
    write(page, text, size, x - measure(text, size) / 2, y, colour)


def extent(lines: Sequence[str], size: int, spacing: float = 0) -> tuple[int, int]:
    """The width and height of some lines, with their halo or slip."""
    return max(measure(line, size, spacing) for line in lines) + size // 3, size * len(lines) + size // 8


def write_with_halo(
    page: Surface, lines: Sequence[str], size: int, x: float, y: float, colour: Colour = INK, spacing: float = 0
) -> Box:
    """Centre some lines in a pale outline, which lets the land show between the letters. Returns what they cover."""
    for ink, halo in ((CREAM, max(1, round(size / 9))), (colour, 0)):
        for number, line in enumerate(lines):
            left, middle = x - measure(line, size, spacing) / 2, y + (number - (len(lines) - 1) / 2) * size
            write(page, line, size, left, middle, ink, spacing=spacing, halo=halo)
    return box_about(x, y, *extent(lines, size, spacing))


def write_on_slip(page: Surface, lines: Sequence[str], size: int, x: float, y: float, paper: Colour = CREAM) -> None:
    """Centre some lines on a slip of paper, so that they read over anything, however small they are shown."""
    stamp(page, _slip(tuple(lines), size, extent(lines, size), paper, INK), x, y)


def write_on_tag(page: Surface, text: str, size: int, x: float, y: float, colour: Colour) -> Box:
    """Centre a few pale characters on a patch of dark colour. Returns what it covers."""
    sides = max(measure(text, size) + size // 2, size * 5 // 4), size * 5 // 4
    stamp(page, _slip((text,), size, sides, colour, CREAM), x, y)
    return box_about(x, y, *sides)


@lru_cache(maxsize=256)
def _slip(lines: tuple[str, ...], size: int, sides: tuple[int, int], paper: Colour, ink: Colour) -> Image.Image:
    slip = Image.new("RGB", sides, paper)
    for number, line in enumerate(lines):
        write_centred(slip, line, size, sides[0] / 2, sides[1] // 2 + (number - (len(lines) - 1) / 2) * size, ink)
    slip.putalpha(_rounded(*sides, size // 3))
    return slip


@lru_cache(maxsize=128)
def _rounded(width: int, height: int, rounding: int) -> Image.Image:
    mask = Image.new("L", (width * OVERSAMPLE, height * OVERSAMPLE))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, mask.width - 1, mask.height - 1), rounding * OVERSAMPLE, 255)
    return mask.reduce(OVERSAMPLE)


@lru_cache(maxsize=1024)
def _in_font(character: str) -> bool:
    """Pillow cannot be asked, but the font draws the same box for every character that it lacks."""
    return _glyph(character, 21)[0].tobytes() != _glyph(_NO_SUCH_CHARACTER, 21)[0].tobytes()


def one_line(words: str) -> str:
    """Without the characters that show nothing."""
    return " ".join(_SHAPING.sub("", visible(words)).split())


@lru_cache(maxsize=1024)
def drawable(name: str) -> str:
    """The name on one line without emoji or stray accents, or nothing if the font lacks one of its letters."""
    kept = []
    for character in unicodedata.normalize("NFC", one_line(name))[:_LONGEST_NAME]:
        if unicodedata.category(character)[0] == "M":
            continue
        if _in_font(character):
            kept.append(character)
        elif character.isalnum():
            return ""
    return " ".join("".join(kept).split())


def shorten(text: str, size: int, width: float) -> str:
    if measure(text, size) <= width:
        return text
    if text.startswith("The "):
        return shorten(text.removeprefix("The "), size, width)
    while text and measure(text + "…", size) > width:
        text = text[:-1].rstrip()
    return text + "…"


def fit(text: str, size: int, width: float) -> tuple[list[str], int]:
    """The text in one or two lines and the size to set them at: shrunk a little if need be, and only then cut."""
    for smaller in (size, size * 9 // 10, size * 8 // 10):
        lines = _wrap(text, smaller, width)
        if all(measure(line, smaller) <= width for line in lines):
            break
    else:
        if text.startswith("The "):
            return fit(text.removeprefix("The "), size, width)
    return [shorten(line, smaller, width) for line in lines], smaller


def settings_of(name: str, size: int, width: float) -> list[list[str]]:
    """A name on two even lines and on one, each only if it fits. If neither does, it is cut."""
    words = name.split()
    splits = [[" ".join(words[:count]), " ".join(words[count:])] for count in range(1, len(words))]
    settings = [*sorted(splits, key=lambda lines: max(map(len, lines)))[:1], [name]]
    whole = [lines for lines in settings if all(measure(line, size) <= width for line in lines)]
    return whole or [[shorten(line, size, width) for line in settings[0]]]


def fit_line(text: str, size: int, width: float) -> tuple[list[str], int]:
    """As `fit`, but on one line."""
    for smaller in (size, size * 9 // 10, size * 8 // 10):
        if measure(text, smaller) <= width:
            break
    return [shorten(text, smaller, width)], smaller


def _wrap(text: str, size: int, width: float) -> list[str]:
    words = text.split()
    count = len(words)
    while count > 1 and measure(" ".join(words[:count]), size) > width:
        count -= 1
    return [" ".join(line) for line in (words[:count], words[count:]) if line]
