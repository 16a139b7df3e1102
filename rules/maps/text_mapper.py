"""Reading a Text Mapper map."""

import html
import re
from collections.abc import Iterable
from contextlib import suppress
from copy import copy
from functools import lru_cache
from itertools import islice

from rules.documents.sheets import NumberedLines
from rules.errors import Refusal
from rules.maps.lines import filled_in, stretches_on_the_map
from rules.maps.map_file import MAX_NAME_LENGTH, MAX_TERRAIN_LENGTH, LineKind, MapFile, MapHex, MapLine, Remarks
from rules.maps.words import place_called, terrain_called
from rules.text_files import quoted, visible
from rules.travel.grid import Grid
from rules.travel.hexes import Hex
from rules.travel.sites import Presence, SiteKind
from rules.travel.terrain import Terrain

MAX_LINE_STEPS = 200_000
DECLARATION = "# hexwing:"
"""Starts a comment that gives the exact terrain of some words, as in `# hexwing: soil hexwing1 = plains/dry//`."""
SITE_COMMENT = "# hexwing site:"
"""Starts a comment that says what Text Mapper cannot of a site, as in `# hexwing site: 0102 concealed cave "Pit"`."""

# Column and row, and perhaps a level.
_POINT = re.compile(r"(-?\d{2,4})\.(-?\d{2,4})(?:\.(\d{2,4}))?|(-?\d\d)(-?\d\d)(\d\d)?")
_ANY_POINT = r"(?:-?\d{2,4}\.-?\d{2,4}(?:\.\d{2,4})?|-?\d\d-?\d\d(?:\d\d)?)"
_HEX = re.compile(rf"({_ANY_POINT})(?:\s+(.*))?")
_LINE = re.compile(rf"({_ANY_POINT}(?:-{_ANY_POINT})+)\s+([^\s\"“”]+)(.*)")
_LABEL = re.compile(r"(?:\b([a-z]{1,20})=)?[\"“„]([^\"“”„]*)[\"”“](?:\s*\d+\b)?((?:\s*[a-z]{1,20}\([^()]*\))*)")
_BEFORE_A_COMMENT = re.compile(r'(?:["“„][^"“”„]*["”“]|[^#])*+')
_WORD = re.compile(r"[\w-]+")
_OPTION = re.compile(r"option\s+(\S+).*", re.IGNORECASE)
_INCLUDE = re.compile(r"include\s+(\S+)", re.IGNORECASE)
_ONLY_IN_A_MAP = re.compile(r"include\s+\S+\.txt|option\s+(?:horizontal|swap-even-odd)", re.IGNORECASE)
_STARTS_WITH_A_LABEL = re.compile(r"[\W_]{0,8}(?:hex\W{0,2})?\d\d\.?\d\d\b", re.IGNORECASE)
_STYLE = re.compile(
    r"\S+\s+(?:attributes|lib|xml|path)\s.*|(?:text|glow|label|license|other|url|use)\s.*|<.*|.*>|[\w:-]+=[\"'].*",
    re.IGNORECASE,
)
_STANDARD_LIBRARY = re.compile(r"(?:.*/)?(?:gnomeyland|default|apocalypse|bright|gazetteer)\.txt", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,8};")
_LINE_KINDS = dict.fromkeys(("river", "stream", "creek", "brook", "canal"), LineKind.RIVER) | dict.fromkeys(
    ("road", "trail", "path", "track", "highway"), LineKind.ROAD
)
# Colours that name what the ground is made of, and so give the terrain where no other word does.
_MATERIALS = {"water", "ocean", "sand", "dust", "rock", "soil", "light-soil", "dark-soil", "clear"}
_COLOUR = re.compile(r"(?:(?:light|dark|blue)-?)?(?:green|gr[ae]y|white|black|blue|red|brown|yellow)|poisoned|zone")
_DECORATION = re.compile(r"(?:cliffs?|arrow|height|hexwing)\d+|empty|default|port|dry")
_IN_ENGLISH = {
    "forest-hill": "wooded hills",
    "fir-hill": "fir hills",
    "hill": "hills",
    "forest-mountain": "wooded mountain",
    "forest-mountains": "wooded mountains",
    "swamp2": "swamp",
    "light-soil": "soil",
    "dark-soil": "soil",
    "clear": "plains",
}


class _BadLine(Exception):
    """Why a line is passed over."""


def is_text_mapper(lines: NumberedLines) -> bool:
    """A key's lines also start with labels, but go on in prose."""
    like_a_map = like_a_key = 0
    for line in (line.strip() for _, line in lines):
        if _ONLY_IN_A_MAP.fullmatch(line):
            return True
        if _LINE.fullmatch(line) or _is_like_a_hex(line):
            like_a_map += 1
        elif _STARTS_WITH_A_LABEL.match(line):
            like_a_key += 1
    return like_a_map > 0 and like_a_map >= like_a_key


def _is_like_a_hex(line: str) -> bool:
    """A label and then words in lower case, or words for terrain and a quoted name."""
    match = _HEX.fullmatch(line)
    if not (match and match[2]):
        return False
    unlabelled, labels = _LABEL.subn(" ", _uncommented(match[2]))
    if all(_WORD.fullmatch(word) and word.islower() for word in unlabelled.split()):
        return True
    return labels > 0 and all(_COLOUR.fullmatch(word) for word in hex_of(unlabelled.lower().split()).unknown)


def parse_text_mapper(lines: NumberedLines, remarks: Remarks) -> MapFile:
    lines = [(number, line.strip()) for number, line in lines if line.strip()]
    reading = _Reading(_grid(lines), remarks)
    # The terrain of a hex may be declared below it, and a comment on a site is laid over its hex.
    for number, line in sorted(
        lines, key=lambda each: each[1].startswith(SITE_COMMENT) - each[1].startswith(DECLARATION)
    ):
        try:
            reading.take(number, line)
        except _BadLine as why:
            remarks.add(number, f"passed over, because {why}")
    return reading.world


def hex_of(words: Iterable[str]) -> MapHex:
    """What some lower-case words say of a hex. Colour, terrain and places share one list, in any order."""
    return copy(_hex_of(tuple(words)))


@lru_cache(maxsize=256)
def _hex_of(words: tuple[str, ...]) -> MapHex:
    """A map says the same few things of thousands of hexes."""
    place = MapHex()
    colours, materials, phrases, unknown = [], [], [], []
    for word in dict.fromkeys(words):
        english = _IN_ENGLISH.get(word) or re.sub("[-_]", " ", word)
        if word in _MATERIALS:
            materials.append(english)
        elif _COLOUR.fullmatch(word):
            colours.append(word)
        elif said := place_called(english):
            place.town, place.site = place.town or said.town, place.site or said.site
            phrases += [said.terrain.name.lower()] if said.terrain else []
        elif not _DECORATION.fullmatch(word):
            unknown.append(word[:MAX_TERRAIN_LENGTH])
    if phrases := phrases or ([] if unknown else materials):
        # Some libraries give a background and a symbol for one terrain, as in `swamps marsh`: the last then names it.
        meanings = {terrain.plays_as for phrase in phrases if (terrain := terrain_called(phrase))}
        phrase = phrases[-1] if len(meanings) == 1 else " ".join(phrases)
        place.terrain = terrain_called(phrase)
        unknown[:0] = [] if place.terrain else [phrase[:MAX_TERRAIN_LENGTH]]
    # A colour alone could be any land, so the GM is asked.
    place.unknown = tuple(unknown if phrases or unknown else colours)
    return place


def _grid(lines: NumberedLines) -> Grid:
    options = {match[1].lower() for _, line in lines if (match := _OPTION.fullmatch(line))}
    return Grid.of(pointy="horizontal" in options, odd="swap-even-odd" in options)


def _uncommented(text: str) -> str:
    before = _BEFORE_A_COMMENT.match(text)
    return before[0] if before else text


def _unescaped(text: str) -> str:
    """A label goes into SVG as it is, so it may hold entities such as `&amp;`."""
    return " ".join(visible(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text)).split())


def _points(text: str) -> list[Hex]:
    points, position = [], 0
    while match := _POINT.match(text, position):
        column, row, *level = (int(part) for part in match.groups() if part)
        if any(level):
            raise _BadLine("it is on another level, and Hexwing's map has one")
        points.append(Hex(column, row))
        position = match.end() + len("-")
    return points


class _Reading:
    """A map, as far as it has been read."""

    def __init__(self, grid: Grid, remarks: Remarks) -> None:
        self.world = MapFile(grid)
        self._grid, self._remarks = grid, remarks
        self._declared: dict[frozenset[str], Terrain] = {}
        self._steps_left = MAX_LINE_STEPS

    def take(self, number: int, line: str) -> None:
        if line.startswith(DECLARATION):
            self._declare(*line.removeprefix(DECLARATION).partition("=")[::2])
        elif line.startswith(SITE_COMMENT):
            self._take_site(number, line.removeprefix(SITE_COMMENT))
        elif line.startswith(("#", "```")) or _OPTION.fullmatch(line):
            return
        elif match := _LINE.fullmatch(line):
            self._take_line(number, _points(match[1]), match[2].lower(), match[3])
        elif match := _HEX.fullmatch(line):
            self._take_hex(number, _points(match[1])[0], match[2] or "")
        elif match := _INCLUDE.match(line):
            if not _STANDARD_LIBRARY.fullmatch(match[1]):
                self._remarks.add(number, "an include is never fetched, so any hexes in it are missing")
        elif not _STYLE.fullmatch(line):
            raise _BadLine('it is not a hex, such as 0102 forest "Name", or a line, such as 0102-0304 river')

    def _declare(self, words: str, code: str) -> None:
        with suppress(ValueError):
            terrain = Terrain.decode(_unescaped(code))
            self._declared[frozenset(words.split())] = terrain._replace(
                adjective=terrain.adjective[:MAX_TERRAIN_LENGTH]
            )
            return
        raise _BadLine(f"{quoted(code)} is not one of Hexwing's terrains")

    def _take_site(self, number: int, comment: str) -> None:
        label, *words = _LABEL.sub(" ", comment).split() or [""]
        hex = Hex.parse(label)
        if hex is None or not {*words} <= {*Presence, *SiteKind, "hidden", "also"}:
            raise _BadLine("this comment on a site was not understood")
        site = MapHex(
            name=self._name(number, comment),
            site=next((kind for kind in SiteKind if kind in words), None),
            presence=next((presence for presence in reversed(Presence) if presence in words), None),
            hidden="hidden" in words,
        )
        self._lay(number, hex, MapHex(other_sites=(site,)) if "also" in words else site)

    def _take_hex(self, number: int, hex: Hex, rest: str) -> None:
        if not hex.on_the_map:
            raise _BadLine("it is off the map, whose columns and rows run from 00 to 99")
        typed = _LABEL.sub(" ", _uncommented(rest)).lower().replace(",", " ").split()
        words = [word.rstrip('"”') for word in typed]
        if odd := next((word for word in typed if not _WORD.fullmatch(word.rstrip('"”'))), None):
            raise _BadLine(f"{quoted(odd)} is not a word for terrain. A name needs a quotation mark at each end")
        if words != typed:
            self._remarks.add(number, "a quotation mark closes no name, so the words before it were read as terrain")
        place = hex_of(words)
        ground = frozenset(word for word in words if not (said := place_called(word)) or said.terrain)
        if terrain := self._declared.get(ground):
            place.terrain, place.unknown = terrain, ()
        place.name = self._name(number, rest)
        self._lay(number, hex, place)

    def _lay(self, number: int, hex: Hex, place: MapHex) -> None:
        """Text Mapper draws a hex's second line over its first."""
        if earlier := self.world.hexes.get(hex):
            pairs = (earlier.terrain_word, place.terrain_word), (earlier.name, place.name)
            if any(before and after and before != after for before, after in pairs):
                self._remarks.add(number, "the hex was given before, and this terrain or name replaces that one")
            place = earlier.overlaid(place).within_limits(number, self._remarks)
        self.world.hexes[hex] = place

    def _name(self, number: int, rest: str) -> str:
        """The label tagged `name`, or else the first that has not been moved or turned."""
        labels = list(_LABEL.finditer(_uncommented(rest)))
        names = [each for each in labels if each[1] == "name"] + [each for each in labels if not (each[1] or each[3])]
        if len(labels) > len(names[:1]):
            self._remarks.add(number, "a label that is not the hex's name was passed over")
        # Obsidian's labels are `link|name`.
        name = _unescaped(names[0][2].rpartition("|")[2]) if names else ""
        if len(name) > MAX_NAME_LENGTH:
            self._remarks.add(number, f"the name was cut short, at the limit of {MAX_NAME_LENGTH} characters")
        return name[:MAX_NAME_LENGTH]

    def _take_line(self, number: int, points: list[Hex], word: str, rest: str) -> None:
        kind = _LINE_KINDS.get(word)
        if kind is None:
            raise _BadLine(f"{quoted(word)} is neither a river nor a road")
        hexes = list(islice(filled_in(points, self._grid), self._steps_left + 1))
        self._steps_left -= len(hexes)
        if self._steps_left < 0:
            raise Refusal(
                f"Line {number} takes the rivers and roads past the limit of {MAX_LINE_STEPS:,} hexes in all."
            )
        name = self._name(number, rest)
        self.world.lines += [MapLine(kind, stretch, name) for stretch in stretches_on_the_map(hexes)]
