"""The exploration die, surprise, traces and encounters."""

import re
from itertools import product

import pytest

from rules.play import Question
from rules.tables.builtin import builtin_tables
from rules.travel.campaign import RECURRING
from rules.travel.events import Entered, TracesAvoided
from rules.travel.facts import About
from rules.travel.records import Person
from tests.rules.travel.script import BY_TOWN, NORTH, STATUE, WILDS, Scene, table

LANDS = ["plains", "dry", "forest", "hills", "wet", "weird"]
ROWS = {2: "locals", 3: "threats", 4: "strangers", 5: "loners", 6: "bosses"}
PACES = ["go", "scout", "rush"]


def explored(face, pace="go", familiar=False):
    """The kinds of result that follow the die, leaving out the details of a drain."""
    scene = Scene()
    scene.place(NORTH).familiar = familiar
    scene.pace(pace)
    kinds = scene.go(f"exploration d6 {face}").kinds
    assert kinds[:2] == ["Entered", "Explored"]
    return [kind for kind in kinds[2:] if kind not in ("Resisted", "Suffered")]


def at_traces(pace="go"):
    scene = Scene()
    scene.pace(pace)
    assert not scene.go("exploration d6 2").rolled("traces")
    return scene


@pytest.mark.parametrize(("pace", "familiar"), list(product(PACES, [False, True])))
@pytest.mark.parametrize(("face", "kind"), [(1, "encounter"), (2, "TracesSeen"), (3, "WeatherRolled"), (4, "Drained")])
def test_rows_1_to_4_are_the_same_at_any_pace(face, kind, pace, familiar):
    assert explored(face, pace, familiar) == [kind]


@pytest.mark.parametrize("familiar", [False, True])
@pytest.mark.parametrize(
    ("pace", "kinds"), [("go", ["hazard"]), ("rush", ["hazard"]), ("scout", ["hazard", "feature"])]
)
def test_row_5_is_a_hazard_and_scouts_find_a_feature_too(pace, kinds, familiar):
    assert explored(5, pace, familiar) == kinds


@pytest.mark.parametrize(
    ("pace", "new", "familiar"),
    [("go", "feature", "feature"), ("scout", "feature", "feature"), ("rush", "hazard", "Drained")],
)
def test_row_6_is_a_feature_unless_the_party_rushes(pace, new, familiar):
    assert (explored(6, pace), explored(6, pace, familiar=True)) == ([new], [familiar])


@pytest.mark.parametrize("mounted", [False, True])
def test_the_town_rolls_no_die(mounted):
    scene = Scene(at=BY_TOWN)
    scene.go()
    scene.go(to="S")
    scene.camp()
    scene.sheet().mounted = mounted
    told = scene.go()
    assert told.kinds == ["Entered"]
    assert not told.one(Entered).swift


def test_with_a_ranger_weather_is_followed_by_traces():
    scene = Scene(2)
    scene.sheet(2).ranger = True
    assert scene.go("exploration d6 3").kinds[2:] == ["WeatherRolled", "TracesSeen"]
    scene.answer("veer_off")
    scene.camp()
    assert scene.camp().kinds[-1] == "WeatherRolled"
    assert scene.question is None


@pytest.mark.parametrize(
    ("pace", "hunting", "surprise"),
    [("go", False, ""), ("go", True, ""), ("scout", False, "ours"), ("rush", False, "theirs")],
)
def test_the_pace_gives_or_loses_surprise(pace, hunting, surprise):
    scene = Scene()
    scene.pace(pace, hunting)
    assert scene.go("exploration d6 1").one(About.ENCOUNTER).surprise == surprise


def test_veering_off_is_free_and_rolls_nothing():
    scene = at_traces()
    assert scene.question == Question("traces", ("carry_on", "veer_off"))
    assert scene.answer("veer_off") == [TracesAvoided(part="tracesavoided#0")]
    assert (scene.party.hex, scene.party.today.hexes, scene.march()) == (NORTH, 1, 2)


@pytest.mark.parametrize("pace", PACES)
@pytest.mark.parametrize(
    ("face", "kinds", "surprise"),
    [
        (1, ["encounter"], ["theirs"]),
        (2, ["encounter"], ["ours"]),
        (3, ["hazard"], []),
        (4, ["hazard", "feature"], []),
        (5, ["encounter", "treasure"], [""]),
        (6, ["treasure"], []),
    ],
)
def test_traces_are_the_same_at_any_pace(pace, face, kinds, surprise):
    scene = Scene()
    scene.pace(pace)
    scene.go("exploration d6 2", f"traces d6 {face}")
    told = scene.answer("carry_on")
    assert told.kinds[1:] == kinds
    assert [found.surprise for found in told.all(About.ENCOUNTER)] == surprise


@pytest.mark.soak
@pytest.mark.parametrize(("land", "row"), list(product(LANDS, ROWS)))
def test_every_land_ships_entries_for_every_row(land, row):
    scene, name = Scene(plains=0), f"{land}-{ROWS[row]}"
    scene.paint(WILDS, land, land)
    sides, texts = builtin_tables()[name].sides, set()
    for face in range(1, sides + 1):
        found = scene.call("encounter", f"encounter-kind d6 {row}", f"{name} d{sides} {face}").one(About.ENCOUNTER)
        assert found.row == row
        assert not re.search(r"\[|\bd\d|\dd\d", found.fact.text)
        texts.add(found.fact.text)
    assert len(texts) == sides >= 4


@pytest.mark.parametrize(
    ("terrain", "half", "land"),
    [(("forest", "wet"), 1, "forest"), (("forest", "wet"), 2, "wet"), (("hills", "weird", "hills"), 1, "hills")],
)
def test_an_encounter_comes_from_one_half_of_the_pair(terrain, half, land):
    scene = Scene()
    scene.paint(NORTH, *terrain)
    assert scene.go("exploration d6 1", "encounter-kind d6 6", f"half d2 {half}").rolled(f"{land}-bosses")


def test_with_no_recurring_characters_a_1_is_rerolled():
    told = Scene().call("encounter", "encounter-kind d6 1 1 5")
    assert told.one(About.ENCOUNTER).row == 5


def test_a_1_draws_a_recurring_character():
    scene = Scene()
    for id, text in enumerate(("Old Meg", "The tax collector", "Brother Newt"), 1):
        scene.campaign.kept[id] = Person(id=id, text=text)
    found = scene.call("encounter", "encounter-kind d6 1", f"{RECURRING} d3 2").one(About.ENCOUNTER)
    assert (found.row, found.fact.text) == (1, "The tax collector")


@pytest.mark.parametrize(("row", "text"), [(2, "Anything"), (5, "Anything"), (6, "The Grass King")])
def test_a_campaigns_list_for_a_row_comes_before_its_list_for_the_land(row, text):
    scene = Scene()
    scene.campaign.tables |= {"plains-encounters": table("Anything"), "plains-bosses": table("The Grass King")}
    assert scene.call("encounter", f"encounter-kind d6 {row}").one(About.ENCOUNTER).fact.text == text


def test_a_campaigns_list_leaves_other_rows_and_lands_alone():
    scene = Scene()
    scene.campaign.tables |= {"wet-encounters": table("Eels"), "plains-bosses": table("The Grass King")}
    assert scene.call("encounter", "encounter-kind d6 2").rolled("plains-locals")


def test_an_entrys_dice_and_tables_are_rolled_when_it_is_drawn():
    scene = Scene()
    scene.campaign.tables |= {"plains-locals": table("2d6 [beasts] by [nowhere]"), "beasts": table("rats", "wolves")}
    told = scene.call("encounter", "encounter-kind d6 2", "number d6 3 4", "beasts d2 2")
    assert told.one(About.ENCOUNTER).fact.text == "7 wolves by [nowhere]"


@pytest.mark.parametrize(
    ("name", "roll", "dice"),
    [
        ("features", "feature", ()),
        ("landmarks", "feature", STATUE[:1]),
        ("dungeons", "feature", ("features d6 6",)),
        ("treasure", "treasure", ()),
        ("hazard", "hazard", ()),
        ("hazard-words", "hazard", ()),
    ],
)
def test_a_campaign_can_replace_any_plain_list(name, roll, dice):
    scene = Scene()
    scene.campaign.tables[name] = table("Our own")
    assert scene.call(roll, *dice).one(About(roll)).fact.text.startswith("Our own")
