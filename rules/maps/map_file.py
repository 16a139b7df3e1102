"""What a map or a key says, whichever kind of file it came in."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from rules.travel.grid import Grid
from rules.travel.hexes import Hex
from rules.travel.sites import Presence, SiteKind
from rules.travel.terrain import Terrain

MAX_BYTES = 2 * 1024 * 1024
MAX_NAME_LENGTH = 100
MAX_TERRAIN_LENGTH = 60
MAX_TEXT_LENGTH = 10_000
MAX_UNKNOWN_WORDS = 200
MAX_OTHER_SITES = 20
_MOST_REMARKS = 50


@dataclass(slots=True)
class MapHex:
    """Whatever the file does not say is empty."""

    terrain: Terrain | None = None
    """Under the GM's own word. None where the file gives none, or only words that are not understood."""
    unknown: tuple[str, ...] = ()
    """The words for terrain that were not understood."""
    name: str = ""
    text: str = ""
    """Prose that is marked for the players, as by a label such as Read aloud."""
    secret: str = ""
    """Prose that is marked as the GM's."""
    site: SiteKind | None = None
    town: bool = False
    presence: Presence | None = None
    description: str = ""
    """Prose that is not marked for anyone. It is the GM's, unless they say that it was written for the players."""
    hidden: bool = False
    """The site is out of play until the GM reveals it."""
    region: str = ""
    danger: int = 0
    """From 1 to 5."""
    other_sites: tuple["MapHex", ...] = ()
    """Further sites in the hex. Each has only a site's fields: its name, kind and prose, and how it is found."""

    @property
    def terrain_word(self) -> str:
        return self.terrain.name if self.terrain else capitalised(" ".join(self.unknown))

    def overlaid(self, later: "MapHex") -> "MapHex":
        """This hex with more said of it. The later terrain, name and kind of site stand, and the texts are joined."""
        ground = later if later.terrain_word else self
        return MapHex(
            terrain=ground.terrain,
            unknown=ground.unknown,
            name=later.name or self.name,
            text=joined(self.text, later.text),
            secret=joined(self.secret, later.secret),
            site=later.site or self.site,
            town=later.town or self.town,
            presence=later.presence or self.presence,
            description=joined(self.description, later.description),
            hidden=later.hidden or self.hidden,
            region=later.region or self.region,
            danger=later.danger or self.danger,
            other_sites=self.other_sites + later.other_sites,
        )

    def for_players(self) -> "MapHex":
        others = tuple(other.for_players() for other in self.other_sites)
        return replace(self, text=joined(self.text, self.description), description="", other_sites=others)

    def within_limits(self, line: int, remarks: "Remarks") -> "MapHex":
        """This hex, cut where it is too long. The text and the description share a limit, since they can be joined."""
        text = self.text[:MAX_TEXT_LENGTH]
        cut = replace(
            self,
            name=self.name[:MAX_NAME_LENGTH],
            text=text,
            description=self.description[: max(MAX_TEXT_LENGTH - len(text) - bool(text), 0)],
            secret=self.secret[:MAX_TEXT_LENGTH],
            other_sites=tuple(other.within_limits(line, remarks) for other in self.other_sites[:MAX_OTHER_SITES]),
        )
        if cut != self:
            limits = (
                f"{MAX_NAME_LENGTH} characters for a name, {MAX_TEXT_LENGTH:,} for prose and {MAX_OTHER_SITES} sites"
            )
            remarks.add(line, f"cut short, at the limit of {limits}")
        return cut


class LineKind(StrEnum):
    RIVER = "river"
    ROAD = "road"


@dataclass(frozen=True, slots=True)
class MapLine:
    kind: LineKind
    hexes: tuple[Hex, ...]
    """Each is a neighbour of the one before."""
    name: str = ""


@dataclass(slots=True)
class MapFile:
    grid: Grid | None = None
    """None for a key, which does not say which columns sit lower."""
    hexes: dict[Hex, MapHex] = field(default_factory=dict)
    lines: list[MapLine] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    """What was passed over or had to be decided, for the GM to read. They quote the file, unescaped."""
    pictured: bool = False
    """It is a picture's, and its unknown words stand for groups of hexes that look alike."""

    @property
    def unknown(self) -> list[str]:
        """Each word for terrain that was not understood, once however it is capitalised."""
        spellings: dict[str, str] = {}
        for place in self.hexes.values():
            for word in place.unknown:
                spellings.setdefault(word.casefold(), word)
        return [spellings[word] for word in sorted(spellings)]

    @property
    def kind(self) -> str:
        return "picture" if self.pictured else "map" if self.grid else "key"

    def places(self) -> list[tuple[Hex, MapHex]]:
        """Each hex in order, followed by its other sites."""
        return [(hex, each) for hex, place in sorted(self.hexes.items()) for each in (place, *place.other_sites)]

    def with_meanings(self, meanings: Mapping[str, Terrain | None]) -> "MapFile":
        """The map with some unknown words settled: each is like a terrain or, with None, is no terrain at all.

        On a picture, that is a margin or a legend, and its hexes are left out.
        """
        meant = {word.casefold(): terrain for word, terrain in meanings.items()}
        hexes = {}
        for hex, place in self.hexes.items():
            if not place.unknown:
                hexes[hex] = place
                continue
            terrain = place.terrain
            for word in place.unknown:
                if like := meant.get(word.casefold()):
                    terrain = like if self.pictured else like.called(capitalised(word))
            unknown = tuple(word for word in place.unknown if word.casefold() not in meant)
            if terrain or unknown == place.unknown or not self.pictured:
                hexes[hex] = replace(place, terrain=terrain, unknown=unknown)
        return replace(self, hexes=hexes)

    def for_players(self) -> "MapFile":
        """The file as it reads if its descriptions were written for the players. Its secrets stay the GM's."""
        return replace(self, hexes={hex: place.for_players() for hex, place in self.hexes.items()})

    def with_key(self, key: "MapFile") -> "MapFile":
        """The map with a key added. Where both give a hex's terrain, name or kind of site, the key's stands."""
        hexes = dict(self.hexes)
        for hex, keyed in key.hexes.items():
            hexes[hex] = hexes.get(hex, MapHex()).overlaid(keyed)
        return replace(self, hexes=hexes, remarks=self.remarks + key.remarks)


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def joined(*texts: str) -> str:
    return "\n".join(text for text in texts if text)


class Remarks:
    """What was passed over or had to be decided. A remark on several lines or things is made once."""

    def __init__(self) -> None:
        self.note = ""
        """The name of the vault's note that is being read."""
        # The things that each remark is about, by its words before and after them.
        self._about: dict[tuple[str, str], dict[str, None]] = {}

    def add(self, line: int, remark: str) -> None:
        before, place = ("", f"{self.note} (line {line})") if self.note else ("Line ", str(line))
        self._about.setdefault((before, f": {remark}."), {})[place] = None

    def name(self, remark: str, thing: str) -> None:
        self._about.setdefault((f"{remark}: ", "."), {})[thing] = None

    def say(self, sentence: str) -> None:
        self._about.setdefault((sentence, ""), {})

    def sentences(self) -> list[str]:
        said = []
        for (before, after), about in self._about.items():
            things = list(about)
            more = f" and {len(things) - 5:,} more" if things[5:] else ""
            said.append(
                f"{'Lines ' if before == 'Line ' and things[1:] else before}{', '.join(things[:5])}{more}{after}"
            )
        if len(said) > _MOST_REMARKS:
            said[_MOST_REMARKS:] = [f"There are {len(said) - _MOST_REMARKS:,} more remarks."]
        return said
