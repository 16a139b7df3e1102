"""`/gm import` of a picture, and playing on it."""

import re
from base64 import b64decode
from io import BytesIO
from math import dist

import pytest
from PIL import Image, ImageChops

from bot.cards.pictures import card_map, ground
from bot.services.art import picture
from bot.services.campaign.map_import import HeldFile
from bot.services.campaign.survey import first_survey, tiles_of
from rules.travel.grid import Grid
from rules.travel.hexes import Hex
from tests.bot.gm.verbs import attached, export, file_of, import_, pick, query, rows_of
from tests.bot.night import labels, menus, text
from tests.bot.own_world.drawn_maps import LANDS, DrawnMap, painting, saved
from tests.bot.own_world.verbs import bring, gm_view, preview
from tests.bot.travel.verbs import pictured, walk

pytestmark = pytest.mark.usefixtures("dice")

HOME, UNSEEN, SITE, EDITION = Hex(5, 4), (255, 0, 255), (0, 255, 0), (0, 0, 255)
TERRAINS = {"plains": "Plains", "forest": "Forest", "hills": "Hills", "water": "Open Water"}


def small_map(**options):
    return DrawnMap(9, 7, **options)


def has(file, colour):
    """Whether any pixel is near a colour, as even a blurred sliver of it would be."""
    image = Image.open(BytesIO(file)).convert("RGB")
    red, green, blue = ImageChops.difference(image, Image.new("RGB", image.size, colour)).split()
    return ImageChops.lighter(ImageChops.lighter(red, green), blue).getextrema()[0] < (90 if 255 in colour else 8)


def survey(night):
    return HeldFile.model_validate_json(query(night, "SELECT body FROM uploads")[0][0]).survey


def on_the_card(night):
    return attached(night, night.ana.card("travel/"))


def key_to(drawn, *sites):
    rows = [
        f"{hex},Plains,{'town,Crow' if hex == HOME else 'tower,Spire' if hex in sites else ','}" for hex in drawn.hexes
    ]
    return "\n".join(["Hex,Terrain,Kind,Name", *rows])


async def set_out(night, drawn, *sites, format="PNG"):
    await bring(night.gm, drawn.file(format), "map.png")
    await bring(night.gm, key_to(drawn, *sites), "key.csv")
    await night.ana.slash("travel go")


async def test_the_gm_says_what_each_group_is_and_the_card_shows_their_art(night):
    gm, drawn = night.gm, small_map()
    card = await preview(gm, drawn.file(), "map.png")
    assert "**9 by 7 hexes,** from 0101 to 0907" in text(card)
    assert (labels(card)[0], query(night, "SELECT * FROM art")) == ("Accept", [])
    lands = {letter: drawn.land[hex] for hex, letter in survey(night).groups.items()}
    await night.restart()
    for letter, land in sorted(lands.items()):
        await pick(
            gm, card, f"What are the hexes marked {letter}", "Not the map" if land == "water" else TERRAINS[land]
        )
    assert "❓" not in text(gm.fresh(card))
    await gm.press(on=card)
    for land in ("plains", "forest", "hills"):
        assert TERRAINS[land] in await gm_view(gm, str(max(hex for hex in drawn.hexes if drawn.land[hex] == land)))
    whole = attached(night, (await gm.slash("gm map")).last)
    assert [has(whole, colour) for colour in LANDS.values()] == [True, True, True, False]
    await night.ana.slash("travel go")
    assert any(has(on_the_card(night), colour) for colour in LANDS.values())
    assert night.ana.card("travel/").attachments[0].filename == "map.jpg"


@pytest.mark.parametrize(("pointy", "format"), [(False, "PNG"), (True, "JPEG")])
async def test_nothing_that_a_player_is_sent_has_any_of_an_unseen_hex(night, pointy, format):
    grid, ana = Grid.of(pointy=pointy, odd=False), night.ana
    beyond = grid.step(HOME, "NE")
    seen = {*grid.within(HOME, 1), *grid.within(beyond, 1)}
    drawn = small_map(pointy=pointy, margins=(30, 30, 30, 30), wobble=0.02)
    drawn.painted = {hex: UNSEEN for hex in drawn.hexes if hex not in seen}
    await set_out(night, drawn, grid.step(beyond, "NE"), format=format)
    await walk(ana, "NE", "SW")
    for command, options in (("travel map", {}), ("travel map", {"hex": "0202"}), ("town", {}), ("travel status", {})):
        await ana.slash(command, **options)
    names = {attachment.filename for message in ana.sees for attachment in message.attachments}
    assert names == {"map.jpg", "route.jpg"}
    files = [attached(night, message) for message in ana.sees if message.attachments]
    assert not any(has(file, UNSEEN) for file in files)
    assert has(attached(night, (await night.gm.slash("gm map")).last), UNSEEN)


@pytest.mark.parametrize("others", [(), Grid.EVEN.within(HOME, 3)], ids=["one site", "a site in every hex"])
async def test_a_site_is_covered_until_it_is_found(night, others):
    north = Hex(5, 3)
    drawn = small_map(dotted={north: SITE})
    drawn.land = dict.fromkeys(drawn.hexes, "forest")
    await set_out(night, drawn, north, *others)
    for file in (on_the_card(night), attached(night, (await night.ana.slash("travel map")).last)):
        assert not has(file, SITE)
    card = Image.open(BytesIO(on_the_card(night)))
    # Each has the tree of a plain hex.
    assert card.getpixel((300, 66)) == pytest.approx(card.getpixel((300, 310)), abs=8)
    assert card.getpixel((300, 66)) == pytest.approx((24, 70, 36), abs=14)
    await walk(night.ana, "N")
    assert "Spire" in pictured(night.ana)
    assert has(on_the_card(night), SITE)


def unlike(one, other):
    """The greatest difference between two tiles, in steps of colour."""
    return ImageChops.difference(*(picture.tile_image(each) for each in (one, other))).convert("L").getextrema()[1]


@pytest.fixture
def art_sent(monkeypatch):
    """The tiles of the last card's picture."""
    sent = {}

    def draw(page, layout, view, hexes):
        sent.update(view.art)
        ground.draw_ground(page, layout, view, hexes)

    monkeypatch.setattr(card_map, "draw_ground", draw)
    return sent


@pytest.mark.parametrize("pointy", [False, True])
async def test_on_a_numbered_picture_a_covered_hex_is_just_like_its_neighbours(night, art_sent, pointy):
    north = Hex(5, 3)
    drawn = small_map(dotted={north: SITE}, numbered=True, pointy=pointy, size=45)
    drawn.land = dict.fromkeys(drawn.hexes, "plains")
    await set_out(night, drawn, north)
    assert len(art_sent) == 7
    assert max(unlike(art_sent[north], tile) for tile in art_sent.values()) < 30


async def test_a_cover_has_its_terrains_art_though_no_other_such_hex_has_been_seen(night, art_sent):
    north, far_woods = Hex(5, 3), [Hex(9, row) for row in range(1, 8)]
    drawn = small_map(dotted={north: SITE, far_woods[0]: UNSEEN}, numbered=True, size=45)
    drawn.land = dict.fromkeys(drawn.hexes, "plains") | dict.fromkeys([north, *far_woods], "forest")
    key = "\n".join(f"{hex},{land},{'Spire' if hex == north else ''}" for hex, land in drawn.land.items())
    await bring(night.gm, drawn.file(), "map.png")
    await bring(night.gm, f"Hex,Terrain,Name\n{key}", "key.csv")
    await night.ana.slash("travel go")
    wood = query(night, f"SELECT tile FROM art WHERE hex = {far_woods[3].number}")[0][0]
    assert unlike(art_sent[north], b64decode(wood)) < 40
    assert not has(on_the_card(night), SITE) and not has(on_the_card(night), UNSEEN)


def test_art_with_no_numbers_is_not_painted_over():
    drawn = small_map(wobble=0.04)
    found = first_survey(jpeg := picture.working_copy(drawn.file()), ())
    whole = picture.tiles(picture.opened(jpeg), found.lattice, drawn.hexes)
    for tile in tiles_of(found, drawn.hexes, jpeg, b""):
        assert tile.jpeg == picture.as_jpeg(whole[tile.hex], quality=82, optimize=True)


async def test_a_site_on_a_hex_that_is_like_no_other_is_covered_with_its_own_ground(night):
    north = Hex(5, 3)
    drawn = small_map(dotted={north: SITE})
    drawn.land = dict.fromkeys(drawn.hexes, "plains") | {north: "hills"}
    await bring(night.gm, key_to(drawn, north).replace("0503,Plains", "0503,Hills"), "key.csv")
    await bring(night.gm, drawn.file(), "map.png")
    await night.ana.slash("travel go")
    assert (has(on_the_card(night), SITE), has(on_the_card(night), LANDS["hills"])) == (False, True)


async def test_a_few_sites_with_one_symbol_are_no_cover_for_each_other(night):
    towers = [Hex(5, 3), Hex(1, 1), Hex(9, 1), Hex(9, 7)]
    drawn = small_map(dotted=dict.fromkeys(towers, SITE))
    drawn.land = dict.fromkeys(drawn.hexes, "plains") | dict.fromkeys(towers, "hills")
    await set_out(night, drawn, *towers)
    assert not has(on_the_card(night), SITE)


@pytest.mark.parametrize("key", ["0504 Old Mill\n0101 Far Tower\n0907 Last Inn", "0202 Crow (town)\n0606 Eel (town)"])
async def test_a_key_with_no_terrain_leaves_it_all_to_the_picture(night, key):
    gm, drawn = night.gm, small_map(odd=True)
    drawn.land = dict.fromkeys(drawn.hexes, "forest")
    home = re.search(r"Home\*\* is .*", text(await preview(gm, key, "key.md")))[0]
    await bring(gm, key, "key.md")
    card = await preview(gm, drawn.file(), "map.png")
    assert home in text(card) and "will keep" not in text(card)
    await pick(gm, card, "What are the hexes marked A", "Forest")
    assert "replaces nothing" in text(gm.fresh(card))
    await gm.press(on=card)
    for hex in (home[-5:-1], "0606"):
        assert "Forest" in await gm_view(gm, hex)


@pytest.mark.soak
@pytest.mark.parametrize("pointy", [False, True])
@pytest.mark.parametrize("way_back", ["count", "grid", "start again"])
async def test_wrong_corrections_can_be_put_right(night, way_back, pointy):
    gm, drawn = night.gm, small_map(margins=(90, 90, 90, 90), pointy=pointy)
    card = await preview(gm, drawn.file(), "map.png")
    found = survey(night)
    await gm.press("Correct the grid", on=card)
    if way_back == "grid":
        for parity in ("Odd", "Even"):
            await pick(gm, card, "How do the hexes lie", f"{parity} {'rows' if pointy else 'columns'}")
    else:
        await gm.choose("top 1" if pointy else "left 1", on=card, menu=1)
        await pick(gm, card, "Move the grid", "Right half")
    if way_back == "count":
        edges = " ".join(
            f"{100 * edge / side:.0f}" for edge, side in zip(found.lattice.bounds, 2 * found.size, strict=True)
        )
        await gm.fill(await gm.press("Count and label", on=card), columns="9", rows="7", first="0101", edges=edges)
    elif way_back == "start again":
        await gm.press("Start again", on=card)
    lattice = survey(night).lattice
    assert (lattice.grid, lattice.hexes) == (found.lattice.grid, drawn.hexes)
    assert max(dist(lattice.middle(hex), drawn.middle(hex)) for hex in drawn.hexes) < 2


async def test_after_a_key_no_terrain_is_asked_and_the_preview_shows_what_players_see(night):
    gm, site = night.gm, Hex(2, 2)
    drawn = small_map(dotted={site: SITE})
    await bring(gm, key_to(drawn, site), "key.csv")
    card = await preview(gm, drawn.file(), "map.png")
    assert "63 hexes will keep the terrain" in text(card)
    assert not any(menu.placeholder.startswith("What are") for menu in menus(card))
    view = (await gm.press("What players see", on=card)).last
    assert "**1 hex** with something not yet found" in text(view)
    assert not has(attached(night, view), SITE)
    await gm.press("Use mine, uncovered", on=view)
    assert has(attached(night, gm.fresh(view)), SITE)

    refusal = await gm.fill(
        await gm.press("Add a players' edition", on=view), file=("p.png", saved(painting(300, 600)))
    )
    assert "not the same shape" in refusal.whisper
    edition = small_map(dotted={HOME: EDITION}, size=45).file("WEBP")
    await gm.fill(await gm.press("Add a players' edition", on=view), file=("players.webp", edition))
    assert has(attached(night, gm.fresh(view)), EDITION)
    await gm.press(on=card)
    players, own = [attached(night, (await gm.slash(command)).last) for command in ("travel map", "gm map")]
    assert [has(players, EDITION), has(own, EDITION), has(own, SITE)] == [True, False, True]


async def test_a_picture_with_no_grid_is_given_one_in_two_corrections(night):
    gm = night.gm
    card = await preview(gm, saved(painting(), "JPEG"), "map.jpg")
    assert "No grid was found" in text(card)
    await gm.press("Correct the grid", on=card)
    await pick(gm, card, "How do the hexes lie", "Odd rows")
    await gm.fill(
        await gm.press("Count and label", on=card), columns="10", rows="", first="0000", edges="10, 0, 100, 90"
    )
    await gm.press("Done", on=card)
    assert "**10 by 8 hexes,** from 0000 to 0907. Open" in text(gm.fresh(card))
    assert "pointy-topped" in text(gm.fresh(card))
    assert survey(night).lattice.bounds[::2] == pytest.approx((90, 900))


async def test_a_rough_count_snaps_to_the_pictures_hexes_and_edges_are_trimmed(night):
    gm, drawn = night.gm, small_map(margins=(60, 60, 60, 60))
    card = await preview(gm, drawn.file(), "map.png")
    await gm.press("Correct the grid", on=card)
    await gm.choose("left -1", "bottom 1", on=card, menu=1)
    trimmed = survey(night).lattice
    assert (trimmed.last, trimmed.grid) == (Hex(8, 8), Grid.ODD)
    assert dist(trimmed.middle(Hex(1, 1)), drawn.middle(Hex(2, 1))) < 2
    await pick(gm, card, "Move the grid", "Down half")
    assert dist(survey(night).lattice.middle(Hex(1, 1)), drawn.middle(Hex(2, 1))) == pytest.approx(26, abs=2)
    await pick(gm, card, "How do the hexes lie", "Even columns")
    await gm.fill(await gm.press("Count and label", on=card), columns="9", rows="7", first="0101", edges="10 10 90 90")
    assert max(dist(survey(night).lattice.middle(hex), drawn.middle(hex)) for hex in drawn.hexes) < 2


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"columns": "0"}, "whole numbers"),
        ({"first": "9595"}, "past the world's edge"),
        ({"first": "here"}, "a label"),
        ({"edges": "90 0 10 100"}, "four percentages"),
        ({"columns": "90"}, "too small or too squashed"),
    ],
)
async def test_a_wrong_correction_is_explained_and_changes_nothing(night, typed, cause):
    card = await preview(night.gm, small_map(size=14).file(), "map.png")
    before = survey(night).lattice
    await night.gm.press("Correct the grid", on=card)
    fields = {"columns": "9", "rows": "7", "first": "0101", "edges": "0 0 100 100"} | typed
    assert cause in (await night.gm.fill(await night.gm.press("Count and label", on=card), **fields)).whisper
    assert survey(night).lattice == before


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (saved(painting(), "PNG")[:5000], "cut short"),
        (saved(painting(), "GIF"), "not a PNG, JPEG or WebP"),
        (saved(painting(40, 40)), "too small"),
        (saved(painting(), "PNG") + bytes(1 << 20), "the limit is 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_picture_that_cannot_be_used_is_refused_with_the_cause(night, monkeypatch, file, cause):
    monkeypatch.setattr(picture, "MAX_BYTES", 1 << 20)
    assert cause in text(await preview(night.gm, file, "map.png"))
    assert query(night, "SELECT * FROM uploads") == []


async def test_the_picture_is_in_the_export_and_can_be_put_away_and_brought_back(night):
    gm, drawn = night.gm, small_map(dotted={HOME: SITE})
    await set_out(night, drawn)
    file = await export(night)
    await gm.press("Stop using the picture", on=(await gm.slash("gm import")).last)
    assert not has(on_the_card(night), SITE)
    await gm.slash("travel undo")
    assert has(on_the_card(night), SITE)
    await gm.press("Stop using the picture", on=(await gm.slash("gm import")).last)
    night.bot.cooldowns["file"]._cache.clear()
    await import_(gm, file)
    assert has(on_the_card(night), SITE)

    spoilt = [[*row[:5], "AAAA", None] if row[:1] == ["art"] else row for row in rows_of(file)[1:]]
    await import_(gm, file_of([rows_of(file)[0], *spoilt]))
    assert not has(on_the_card(night), SITE)


async def test_a_picture_keeps_a_maps_rivers_and_a_map_on_another_grid_puts_it_away(night):
    land = "\n".join(f"{hex} grass" for hex in small_map().hexes)
    await bring(night.gm, f"{land}\n0202-0205 river")
    await bring(night.gm, small_map().file(), "map.png")
    assert "A river runs south" in await gm_view(night.gm, "0202")
    assert "your picture" in text(await preview(night.gm, f"option horizontal\n{land}"))
