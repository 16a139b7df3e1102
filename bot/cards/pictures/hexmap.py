"""The map picture, printed in layers: land, roads and route, then signs and lettering."""

from collections import defaultdict
from io import BytesIO

from PIL import Image, ImageDraw

from bot.cards.pictures import margins, symbols, tiles
from bot.cards.pictures.lettering import drawable, shorten, wrap, write_centred, write_haloed
from bot.cards.pictures.margins import Key, Legend
from bot.cards.pictures.pen import CREAM, FADED, INK, PAPER, RED, stamp
from bot.cards.pictures.sheet import Sheet, charted
from bot.cards.pictures.symbols import Symbol, inked
from bot.play.chart import Chart, Spot
from rules.travel.hexes import TOWN, Direction, Hex

_SMALLEST_LETTERED = 42
_SIGNS = {symbols.feature: "Feature", symbols.hazard: "Hazard", symbols.treasure: "Treasure", symbols.secret: "Secret"}


def draw_map(chart: Chart) -> bytes:
    """The chart as a PNG; equal charts give equal bytes."""
    hexes = charted(chart)
    sheet = Sheet.fitting(chart, hexes)
    # Stamps overlap at their edges, so their order must not depend on the chart's.
    spots = {hex: chart.spots.get(hex) or Spot() for hex in sorted(hexes)}
    walked = _walked(chart, hexes)
    corner_is_free = chart.centre is not None and chart.radius >= 2
    legend = Legend(sheet, _keys(chart, spots, bool(walked), sheet.unit), with_compass=not corner_is_free)

    page = Image.new("RGB", (sheet.width, legend.bottom), PAPER)
    _draw_land(page, sheet, spots, list(spots) if chart.centre else sheet.grid())
    for hex, spot in spots.items():
        if spot.roads:
            stamp(page, tiles.road(sheet.size, frozenset(spot.roads)), *sheet.place(hex))
    for hex in sorted(walked):
        stamp(page, tiles.route(sheet.size, frozenset(walked[hex])), *sheet.place(hex))
    _draw_town_and_party(page, sheet, TOWN in hexes, chart.party if chart.party in hexes else None)
    for hex, spot in spots.items():
        _annotate(page, sheet, hex, spot, chart.town_name if hex == TOWN else spot.name)

    if sheet.ruled:
        margins.rulers(page, sheet)
    if corner_is_free:
        inset = (margins.COMPASS / 2 - 4) * sheet.unit
        margins.compass(page, sheet.unit, sheet.field[2] - inset, sheet.field[1] + inset)
    legend.draw(page)
    margins.frame(page, sheet.unit)
    return _png(page)


def _walked(chart: Chart, hexes: set[Hex]) -> dict[Hex, set[Direction]]:
    """The edges by which the route enters or leaves each hex on the picture."""
    ways = defaultdict(set)
    for step in chart.route:
        for here, there in (step, step[::-1]):
            if here in hexes:
                ways[here] |= {way for way, hex in here.neighbours().items() if hex == there}
    return ways


def _signs(spot: Spot) -> list[Symbol]:
    facts = spot.features, spot.hazards, spot.marked, spot.secret
    return [sign for sign, fact in zip(_SIGNS, facts, strict=True) if fact]


def _draw_land(page: Image.Image, sheet: Sheet, spots: dict[Hex, Spot], grid: list[Hex]) -> None:
    known = {hex: spot.terrain for hex, spot in spots.items() if spot.terrain}
    blank = tiles.outline(sheet.size)
    for hex in grid:
        if hex not in known:
            stamp(page, blank, *sheet.place(hex))
    for hex, terrain in known.items():
        stamp(page, tiles.land(sheet.size, *tiles.halves(terrain), bare=hex == TOWN), *sheet.place(hex))


def _draw_town_and_party(page: Image.Image, sheet: Sheet, town: bool, party: Hex | None) -> None:
    size = sheet.size
    if town:
        x, y = sheet.place(TOWN)
        _single_out(page, sheet, TOWN, INK, 17)
        stamp(page, inked(symbols.town, round(size * (0.42 if size >= _SMALLEST_LETTERED else 0.8))), x, y - size / 12)
    if party:
        x, y = sheet.place(party)
        _single_out(page, sheet, party, RED, 22)
        share = 0.26 if size >= _SMALLEST_LETTERED else 0.6
        stamp(page, inked(symbols.party, round(size * share)), x - size * 0.66 * (party == TOWN), y)


def _single_out(page: Image.Image, sheet: Sheet, hex: Hex, colour: tuple[int, int, int], reach: int) -> None:
    """Outline a hex, or ring it where it is too small to be found without zooming in."""
    if sheet.size > 20 * sheet.unit:
        stamp(page, tiles.outline(sheet.size, colour, 0.075 if colour == RED else 0.045), *sheet.place(hex))
        return
    draw, radius = ImageDraw.Draw(page), max(reach * sheet.unit, sheet.size * 1.3)
    draw.circle(sheet.place(hex), radius + sheet.unit, outline=CREAM, width=round(6 * sheet.unit))
    draw.circle(sheet.place(hex), radius, outline=colour, width=round(4 * sheet.unit))


def _annotate(page: Image.Image, sheet: Sheet, hex: Hex, spot: Spot, name: str) -> None:
    """Put the label at the top of a hex and the name at its foot, with the signs wherever that leaves room."""
    size, (x, y), signs = sheet.size, sheet.place(hex), _signs(spot)
    lettered, text = size >= _SMALLEST_LETTERED, round(size * 0.26)
    lines = wrap(drawable(name), text, size * 1.6) if lettered and name else []
    if signs:
        reach = round(size * (0.2 if lettered else 0.34))
        pitch = min(2.2 * reach, 1.3 * size / len(signs))
        for place, sign in enumerate(signs):
            across = (place - (len(signs) - 1) / 2) * pitch
            stamp(page, inked(sign, reach), x + across, y + size * (-0.36 if lines else 0.54))
    if not lettered:
        return
    if spot.terrain or spot != Spot():
        write_haloed(page, str(hex), text, x, y - size * 0.67)
    else:
        write_centred(page, str(hex), text, x, y - size * 0.67, FADED)
    for number, line in enumerate(lines):
        write_haloed(page, line, text, x, y + size * 0.55 + (number - (len(lines) - 1) / 2) * text)


def _keys(chart: Chart, spots: dict[Hex, Spot], walked: bool, unit: float) -> list[Key]:
    """The legend's entries: only what is on this picture."""
    terrains = {spot.terrain for spot in spots.values() if spot.terrain}
    grounds = {ground for terrain in terrains for ground in tiles.halves(terrain)}
    signs = {sign for spot in spots.values() for sign in _signs(spot)}
    small = round(15 * unit)
    keys = [Key(tiles.swatch(round(20 * unit), ground), ground.name) for ground in tiles.GROUNDS if ground in grounds]
    if chart.party in spots:
        keys.append(Key(inked(symbols.party, small), "Party"))
    if walked:
        keys.append(Key(inked(symbols.route, small), "Route"))
    if any(spot.roads for spot in spots.values()):
        keys.append(Key(inked(symbols.road, small), "Road"))
    keys += [Key(inked(sign, small), words) for sign, words in _SIGNS.items() if sign in signs]
    if TOWN in spots:
        name = shorten(drawable(chart.town_name), round(margins.TEXT * unit), 240 * unit)
        keys.append(Key(inked(symbols.town, small), name or "Town"))
    return keys


def _png(page: Image.Image) -> bytes:
    # With a palette the file is a third of the size, and quicker to make even counting the choice of colours.
    file = BytesIO()
    page.quantize(method=Image.Quantize.FASTOCTREE).save(file, "PNG", compress_level=3)
    return file.getvalue()
