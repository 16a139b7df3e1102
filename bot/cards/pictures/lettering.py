"""Text in the one bundled font, and what can be kept of a name that it cannot wholly draw."""

import unicodedata
from functools import lru_cache
from importlib.resources import files
from io import BytesIO
from threading import Lock

from PIL import Image, ImageDraw, ImageFont

from bot.cards.pictures.pen import CREAM, INK, Colour

_FONT = (files("bot.cards.pictures") / "font" / "DejaVuSerifCondensed-Bold.ttf").read_bytes()
_LONGEST_NAME = 60
_NO_SUCH_CHARACTER = "\uffff"
# FreeType allows only one thread at a time to use a face, or to open one.
_freetype = Lock()


@lru_cache(maxsize=16)
def _font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is the same on every machine; the other depends on system libraries.
    return ImageFont.truetype(BytesIO(_FONT), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1024)
def _glyph(character: str, size: int) -> tuple[Image.Image, float]:
    """A character's mask, with half its size to spare on the left, and how far it moves the pen."""
    with _freetype:
        font = _font(size)
        advance = font.getlength(character)
        mask = Image.new("L", (round(advance) + size, 2 * (size * 3 // 4)))
        ImageDraw.Draw(mask).text((size // 2, mask.height // 2 + size * 3 // 8), character, 255, font, "ls")
    return mask, advance


def measure(text: str, size: int) -> int:
    return round(sum(_glyph(character, size)[1] for character in text))


def write(page: Image.Image, text: str, size: int, left: float, middle: float, colour: Colour | int = INK) -> None:
    """Set a line from cached glyphs, which is many times faster than asking FreeType for it."""
    for character in text:
        mask, advance = _glyph(character, size)
        page.paste(colour, (round(left) - size // 2, round(middle) - mask.height // 2), mask)
        left += advance


def write_centred(page: Image.Image, text: str, size: int, x: float, y: float, colour: Colour | int = INK) -> None:
    write(page, text, size, x - measure(text, size) / 2, y, colour)


def write_haloed(page: Image.Image, text: str, size: int, x: float, y: float) -> None:
    """Centre a line with a pale rim, so that it reads over any terrain or road."""
    width, rim = measure(text, size), max(1, round(size / 10))
    mask = Image.new("L", (width + size, 2 * size))
    write(mask, text, size, size // 2, size, 255)
    left, top = round(x) - mask.width // 2, round(y) - size
    near = (-rim, 0, rim) if rim == 1 else (-rim, 1 - rim, 0, rim - 1, rim)
    for across, down in ((a, d) for a in near for d in near if rim <= abs(a) + abs(d) < max(2 * rim - 1, 3)):
        page.paste(CREAM, (left + across, top + down), mask)
    page.paste(INK, (left, top), mask)


def drawable(name: str) -> str:
    """The name on one line without emoji or stray accents, or nothing if the font lacks one of its letters."""
    kept = []
    for character in unicodedata.normalize("NFC", " ".join(name.split()))[:_LONGEST_NAME]:
        if unicodedata.category(character)[0] in "CM":
            continue
        if _glyph(character, 20) != _glyph(_NO_SUCH_CHARACTER, 20):
            kept.append(character)
        elif character.isalnum():
            return ""
    return " ".join("".join(kept).split())


def shorten(text: str, size: int, width: float) -> str:
    if measure(text, size) <= width:
        return text
    while text and measure(text + "…", size) > width:
        text = text[:-1].rstrip()
    return text + "…"


def wrap(text: str, size: int, width: float) -> list[str]:
    """At most two lines, each cut to the width."""
    words = text.split()
    count = len(words)
    while count > 1 and measure(" ".join(words[:count]), size) > width:
        count -= 1
    return [shorten(" ".join(line), size, width) for line in (words[:count], words[count:]) if line]
