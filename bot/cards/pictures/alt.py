"""The map in words, for those who cannot see it."""

from collections import Counter
from collections.abc import Iterator

from bot.cards.pictures.sheet import charted
from bot.play.chart import Chart, Spot
from rules.travel.hexes import DIRECTIONS, TOWN, Hex
from rules.travel.state import CampaignSettings

LIMIT = 1024
"""The most characters that Discord takes as an attachment's description."""
# Short enough that a hex and all six of its neighbours always fit.
_ONE_HEX = 100


def describe_map(chart: Chart) -> str:
    """The most useful sentences first, and as many as fit."""
    text = ""
    for sentence in _sentences(chart):
        if len(text) + len(sentence) > LIMIT:
            break
        text += sentence + " "
    return text.rstrip()


def _sentences(chart: Chart) -> Iterator[str]:
    hexes = charted(chart)
    spots = {hex: spot for hex, spot in chart.spots.items() if hex in hexes}
    terrains = Counter(spot.terrain.name for spot in spots.values() if spot.terrain)
    focus = chart.centre or chart.party or TOWN
    scope = f"the land within {_hexes(chart.radius)} of {focus}" if chart.centre else "all the known land"
    yield f"Hex map of {scope}, north at the top, with {_hexes(terrains.total())} charted."

    if chart.party in hexes and chart.party != focus:
        yield f"The party is at {chart.party}."
    if focus in hexes:
        yield f"{'The party is at' if focus == chart.party else 'Hex'} {focus}: {_contents(chart, focus)}."
    if focus != TOWN:
        yield f"{_hexes(focus.distance(TOWN))} away, at {TOWN}, is {_town(chart)}."
    told = {focus}
    if chart.centre or chart.party:
        for way, hex in focus.neighbours().items():
            if hex in hexes:
                told.add(hex)
                yield f"{way.word.capitalize()}, {hex}: {_contents(chart, hex)}."
    if len(terrains) > 1:
        commonest = sorted(terrains, key=lambda name: (-terrains[name], name))[:3]
        yield f"Commonest terrain: {', '.join(f'{_brief(name)} ({terrains[name]:,})' for name in commonest)}."
    notable = [hex for hex, spot in spots.items() if hex not in told and _is_notable(spot)]
    for hex in sorted(notable, key=lambda hex: (not spots[hex].marked, focus.distance(hex), hex)):
        yield f"{hex}: {_contents(chart, hex)}."


def _is_notable(spot: Spot) -> bool:
    return bool(spot.name or spot.features or spot.hazards or spot.marked or spot.secret)


def _contents(chart: Chart, hex: Hex) -> str:
    spot = chart.spots.get(hex) or Spot()
    parts = [
        _town(chart) if hex == TOWN else _brief(spot.name),
        _brief(spot.terrain.name) if spot.terrain else "unknown land",
        f"road {' and '.join(way for way in DIRECTIONS if way in spot.roads)}" if spot.roads else "",
        _listed("feature", spot.features),
        _listed("hazard", spot.hazards),
        "a treasure mark" if spot.marked else "",
        "something hidden from the players" if spot.secret else "",
    ]
    return _brief(", ".join(filter(None, parts)), _ONE_HEX)


def _town(chart: Chart) -> str:
    return "the town" if chart.town_name == CampaignSettings().town_name else f"the town of {_brief(chart.town_name)}"


def _listed(kind: str, things: list[str]) -> str:
    if len(things) == 1:
        return f"{kind} ({_brief(things[0])})"
    return f"{len(things)} {kind}s" if things else ""


def _brief(words: str, limit: int = 40) -> str:
    line = " ".join(words.split())
    return line if len(line) <= limit else line[: limit - 1].rstrip() + "…"


def _hexes(count: int) -> str:
    return "1 hex" if count == 1 else f"{count:,} hexes"
