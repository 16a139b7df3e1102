"""How a written line starts: with a hex, and perhaps its terrain and name, or with a label such as `Terrain:`."""

import re
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from rules.documents.blocks import CALLOUT, Line
from rules.maps.keys.asides import GM_LABEL
from rules.maps.keys.labels import HOW_FOUND, Part, looks_like_a_name, part_called
from rules.maps.map_file import MAX_NAME_LENGTH
from rules.maps.words import place_called, terrain_called
from rules.travel.hexes import Hex

ITEM_NUMBER = re.compile(r"\d{1,2}[.)] ")
_LABEL = r"(?:\d{4}|\d\d\.\d\d|\d\d?, ?\d\d?)(?!\w|[.,/:–-]\d{1,3}\b)"
_SHORT_LABEL = r"\d{3}(?!\w|[.,/:–-]\d)"
"""It has lost its nought, as in `Hex 406`."""
_HEX_WORD = r"hex(?:es)?[\s:#_-]*"
_LEADING = re.compile(
    rf"(?:{ITEM_NUMBER.pattern})?[^\w\"“'$£€-]{{0,4}}(?:(?P<word>{_HEX_WORD})[(\[]?)?"
    rf"(?P<labels>(?(word)(?:{_LABEL}|{_SHORT_LABEL})|{_LABEL})"
    r"(?:(?:, | ?[/&+] ?|,? and )\d{4}\b)*)[)\]]?(?! ?[–-] ?\d{4}\b)",
    re.IGNORECASE,
)
_TRAILING = re.compile(
    rf"(?:{ITEM_NUMBER.pattern})?(?P<name>(?:(?! - )[^()\[\]—–]){{1,60}}?) ?"
    rf"[(\[](?P<word>{_HEX_WORD})?(?P<labels>{_LABEL})[)\]](?=$|\s*[:.—–-])",
    re.IGNORECASE,
)
_MISTYPED = re.compile(r"\W{0,4}(?:hex\W{0,2}[a-z]{0,2}\d|0\w{2,5}\b|\d{4} ?[-–] ?\d{4}\b)", re.IGNORECASE)
_GAP = " :.,;|·•—–-"
# Where a terrain or a name ends. The full stop of an abbreviation does not end one.
_END = re.compile(r"(?<!\b[SMF]t)(?<!\b[DM]r)(?<!\b[A-Z])\.(?:\s|$)|:(?:\s|$)|\s[-|·]\s|--|[—–]|\s[(\[]|$")
_BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_PREDICATE = re.compile(
    r"(?:['’]s| (?:has|have|had|is|are|was|were|holds|hides|knows|leads|lies|wants|will|can|may))\b"
)
_UNITS = ("CP", "SP", "EP", "GP", "PP", "XP", "AD", "BC", "DR")

_BEFORE_A_COLON = re.compile(r"([^:.!?]{1,60})::?(?=\s|$)")
_BEFORE_A_DASH = re.compile(r"([^:.!?]{1,40}?)(?: ?[—–]| -+ )")
# A later label is in bold or, in a line that starts with none, starts a sentence.
_LATER_BOLD_LABEL = re.compile(
    rf"(?<=\s)(?=\*\*(?:[^*:]{{1,40}}(?::\*\*|\*\*:)|(?i:{GM_LABEL.pattern})\.?\*\* ?[—–-]))"
)
_LATER_PLAIN_LABEL = re.compile(r"(?<=[.!?] )(?=[A-Z][a-z]+(?: \w+)?: )")
_MOST_WORDS_IN_A_LABEL = 3


class LeadingLabels(NamedTuple):
    """The labels that a line opens with, or has in brackets after a name."""

    hexes: list[Hex]
    """Empty if the label is mistyped."""
    certain: bool
    """The labels could not be a year, a time or a sum of gold."""
    end: int
    name: str = ""


class Title(NamedTuple):
    terrain: str
    name: str
    kind: str
    rest: str


class Labelled(NamedTuple):
    label: str
    """Empty if the line has none."""
    part: Part
    value: str


def opening_of(line: Line) -> LeadingLabels | None:
    """None for a line that cannot open an entry."""
    text = line.text
    match, name = _LEADING.match(text), ""
    if match is None and (line.heading or line.bullet or line.after_bold != text or ITEM_NUMBER.match(text)):
        match = _TRAILING.match(text)
        name = match["name"].strip(_GAP) if match else ""
    if match is None:
        return None
    labels = [
        label.zfill(4) if label.isdigit() else label for label in re.findall(r"\d{3,4}|\d\d?\W+\d\d?", match["labels"])
    ]
    certain = bool(match["word"]) or labels[0].startswith("0")
    is_bold = bool(line.bold) and labels[0] in line.bold[0]
    if not (certain or line.heading or is_bold or _is_set_off(text[match.end() :])):
        return None
    return LeadingLabels([hex for label in labels if (hex := Hex.parse(label))], certain, match.end(), name)


def is_mistyped_opening(line: Line) -> bool:
    return bool(_MISTYPED.match(line.text))


def _is_set_off(following: str) -> bool:
    """Whether a number stands apart from what follows it, unlike that of `1500 gold pieces`."""
    word = following.lstrip().partition(" ")[0].rstrip(".,:;")
    return not word[:1].isalnum() or (word[0].isupper() and word not in _UNITS) or terrain_called(word) is not None


def is_a_remark_on_its_hex(line: Line, opening: LeadingLabels) -> bool:
    """As `0405 has the key` is."""
    return not line.heading and bool(_PREDICATE.match(line.text, opening.end))


def title_of(line: Line, opening: LeadingLabels) -> Title:
    """Take a terrain, a name and a kind, in any order, from the words after the label."""
    terrain, name, kind, rest = "", opening.name, "", line.text[opening.end :].lstrip(_GAP)
    while rest:
        words, after = _first_phrase(line, rest)
        is_bracketed, following = rest[0] in "([", after.lstrip(_GAP)
        name_follows = following[:1].isalpha() and looks_like_a_name(_first_phrase(line, following)[0])
        is_beside_a_name = (name or name_follows) and not _is_a_label(words, after)
        # In a heading or in bold it is a name, however it is capitalised.
        is_name = not is_bracketed and (line.heading or _bold_length(line, rest) or looks_like_a_name(words))
        if not terrain and terrain_called(words):
            terrain = words
        elif not kind and _is_a_kind(words) and (is_bracketed or (is_beside_a_name and not _is_a_proper_name(words))):
            kind = words
        elif not terrain and is_beside_a_name and _is_the_gms_terrain(words, is_first=not name and bool(line.heading)):
            terrain = words
        elif is_name and not name and 0 < len(words) <= MAX_NAME_LENGTH and not _is_a_label(words, after):
            name = words.strip('"“”')
        else:
            break
        rest = following
    return Title(terrain, name, kind, rest)


def _first_phrase(line: Line, rest: str) -> tuple[str, str]:
    """The words that the line's `rest` starts with, and all after them. A comma parts only a name from its land."""
    if bracketed := _BRACKETED.match(rest):
        return bracketed[1].strip(), rest[bracketed.end() :]
    ending = _END.search(rest, 0, _bold_length(line, rest) or len(rest))
    words = rest[: ending.start()] if ending else rest
    first, _, second = words.partition(", ")
    for name, land in ((first, second), (second, first)):
        if looks_like_a_name(name) and (place_called(land) if land.islower() else terrain_called(land)):
            words = words if terrain_called(words) else first
    return words.strip(), rest[len(words) :]


def _is_a_kind(words: str) -> bool:
    """Such as `town`, `landmark` or `hidden tomb`. `(hidden)` alone makes the entry's words secret too."""
    kind = HOW_FOUND.sub("", words).strip(_GAP)
    said = place_called(kind)
    return bool(said and (said.site or said.town)) if kind else words.casefold() == "landmark"


def _is_a_proper_name(words: str) -> bool:
    return " " in words and looks_like_a_name(words)


def _is_the_gms_terrain(words: str, *, is_first: bool) -> bool:
    """A few words that end in a terrain, as `glass peaks` does, or that stand in small letters before a name."""
    each = words.split()
    if not 0 < len(each) <= _MOST_WORDS_IN_A_LABEL or each[0] in ("a", "an", "the") or not words.islower():
        return False
    return is_first or (len(each) == 2 and terrain_called(each[1]) is not None)


def _bold_length(line: Line, rest: str) -> int:
    """How much of the start of the line's `rest` is in bold."""
    at = len(line.text) - len(rest)
    spans = ((line.text.find(stretch), len(stretch)) for stretch in line.bold[:3])
    return next((start + length - at for start, length in spans if 0 <= start <= at < start + length), 0)


def _is_a_label(words: str, following: str) -> bool:
    marks = (":", "-", "–", "—") if GM_LABEL.fullmatch(words) else ":"
    return is_known(words) and following.lstrip().startswith(marks)


def labelled(line: Line) -> Labelled:
    """The label that a line starts with, and the words after it. Prose may have a colon or a dash, too."""
    text = line.text
    bold = text.removesuffix(line.after_bold)
    label, end = "", 0
    if match := CALLOUT.match(text):
        label, end = match[1], match.end()
    elif (match := _BEFORE_A_COLON.match(text)) and _could_be_a_label(match[1], bold or (text if line.heading else "")):
        label, end = match[1].strip(), match.end()
    elif line.heading:
        label, end = text, len(text)
    elif bold and is_known(bold):
        label, end = bold.strip(_GAP), len(text) - len(line.after_bold.lstrip(_GAP))
    elif (match := _BEFORE_A_DASH.match(text)) and is_known(match[1]):
        label, end = match[1].strip(), match.end()
    return Labelled(label, part_called(label) if label else Part.UNKNOWN, text[end:].strip())


def is_known(label: str) -> bool:
    return part_called(label) not in (Part.UNKNOWN, Part.CREDIT) or bool(GM_LABEL.fullmatch(label.strip(" .:")))


def _could_be_a_label(words: str, standing_out: str) -> bool:
    """`standing_out` is the start of the line that is in bold or in a heading."""
    is_short = len(words.partition("(")[0].split()) <= _MOST_WORDS_IN_A_LABEL
    return is_known(words) or (bool(re.match(r"\W*[^\W\d]", words)) and (is_short or standing_out.startswith(words)))


def clauses(line: Line) -> list[Labelled]:
    """The line, cut before each later label."""
    whole = labelled(line)
    patterns = [_LATER_BOLD_LABEL] if whole.label else [_LATER_BOLD_LABEL, _LATER_PLAIN_LABEL]
    starts = sorted(match.start() for pattern in patterns for match in pattern.finditer(line.written))
    if not starts:
        return [whole]
    pieces = (line.written[start:end].rstrip(" |·") for start, end in pairwise([0, *starts, len(line.written)]))
    first, *later = (labelled(replace(line, written=piece)) for piece in pieces)
    if ITEM_NUMBER.fullmatch(f"{first.value} ") and not first.label and later[0].part in (Part.UNKNOWN, Part.SECRET):
        # Such as `2. Crypt: three ghouls`, which is the GM's, and keeps its number.
        return [Labelled("Secret", Part.SECRET, line.text)]
    return [first, *later]
