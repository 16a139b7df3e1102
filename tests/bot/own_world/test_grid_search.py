"""Finding the hexes on pictures of maps, and grouping those that look alike."""

from collections import Counter
from io import BytesIO
from math import dist

import pytest
from PIL import Image

from bot.services.art import picture
from bot.services.campaign.survey import first_survey
from rules.errors import Refusal
from rules.travel.grid import Grid
from tests.bot.own_world.drawn_maps import DrawnMap, painting, saved

BESIDE_A_LEGEND = {"margins": (50, 70, 190, 40), "legend": True}
MAPS = {
    "plain": ({}, "PNG"),
    "small hexes": ({"columns": 40, "rows": 30, "size": 9}, "PNG"),
    "large hexes": ({"columns": 5, "rows": 4, "size": 75, "numbered": True}, "WEBP"),
    "margins, a legend and noise": ({**BESIDE_A_LEGEND, "size": 23.4, "odd": True}, "JPEG"),
    "in ink, by hand": ({"coloured": False, "wobble": 0.07, "margins": (30, 30, 30, 30), "size": 26}, "JPEG"),
    "scanned askew": ({**BESIDE_A_LEGEND, "tilt": 0.8, "wobble": 0.04, "size": 24}, "JPEG"),
    "stretched": ({"stretch": 1.1, "odd": True, "size": 21}, "PNG"),
    "no lines": ({"lines": False, "margins": (40, 10, 25, 60), "size": 22}, "JPEG"),
}


def survey_of(file):
    return first_survey(picture.working_copy(file), ())


@pytest.mark.soak
@pytest.mark.parametrize("pointy", [False, True], ids=["flat", "pointy"])
@pytest.mark.parametrize("name", MAPS)
def test_the_grid_is_found_unaided(name, pointy):
    options, format = MAPS[name]
    drawn = DrawnMap(**options, pointy=pointy)
    lattice = survey_of(drawn.file(format, quality=35)).lattice
    assert (lattice.hexes, lattice.grid) == (drawn.hexes, Grid.of(pointy=pointy, odd=drawn.odd))
    assert max(dist(lattice.middle(hex), drawn.middle(hex)) for hex in drawn.hexes) < 0.12 * drawn.size


@pytest.mark.parametrize("coloured", [True, False])
def test_hexes_that_look_alike_are_grouped_and_no_others(coloured):
    drawn = DrawnMap(coloured=coloured, numbered=True)
    groups = survey_of(drawn.file("JPEG", quality=50)).groups
    assert len(Counter((groups[hex], land) for hex, land in drawn.land.items())) == len({*groups.values()}) == 4


@pytest.mark.parametrize("image", [painting(), Image.new("RGB", (300, 200))], ids=["painted", "blank"])
def test_a_picture_with_no_hexes_is_not_said_to_have_any(image):
    assert survey_of(saved(image, "JPEG", quality=30)).guessed


def test_a_photograph_is_turned_upright_and_what_is_clear_is_white():
    exif = Image.Exif()
    exif[0x0112] = 6
    copy = picture.opened(picture.working_copy(saved(Image.new("RGBA", (90, 60)), "PNG", exif=exif)))
    assert (copy.size, copy.getpixel((5, 5))) == ((60, 90), (255, 255, 255))


@pytest.mark.parametrize("mode", ["1", "L", "P", "LA", "I;16", "CMYK"])
def test_every_kind_of_colour_is_read(mode):
    grey = Image.new("I;16", (60, 60), 128 * 256) if mode == "I;16" else Image.new("L", (60, 60), 128).convert(mode)
    copy = picture.opened(picture.working_copy(saved(grey, "JPEG" if mode == "CMYK" else "PNG")))
    assert copy.resize((1, 1)).getpixel((0, 0)) == pytest.approx((128,) * 3, abs=4)


def test_too_many_pixels_are_refused_before_any_is_decoded():
    only_its_start = saved(Image.new("1", (9000, 9000)))[:200]
    assert Image.open(BytesIO(only_its_start)).size == (9000, 9000)
    with pytest.raises(Refusal, match="9,000 by 9,000 pixels, and the limit is 80 million"):
        picture.working_copy(only_its_start)
