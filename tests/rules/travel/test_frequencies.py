"""Unscripted, seeded runs: each table's results come up as often as its dice say."""

from collections import Counter
from math import sqrt

import pytest

from rules.travel.campaign import Campaign
from rules.travel.events import Drained, Foraged, Viewed, WeatherRolled
from rules.travel.facts import About
from rules.travel.hexes import Hex
from rules.travel.orders.overrides import CallRoll, Teleport
from rules.travel.records import Person
from rules.travel.state import CampaignSettings
from tests.rules.travel.script import WILDS, Scene, Told, table

pytestmark = pytest.mark.soak
RUNS = 1200


def drafts(scene, order, runs=RUNS, answer=None):
    """The same order from the same state, under many seeds."""
    party = scene.party
    for seed in range(runs):
        scene.trek.restore(party)
        scene.trek.seed = f"{order}|{seed}"
        scene.trek.begin(order)
        if answer:
            scene.publish()
            scene.trek.answer(answer)
        yield scene.draft()


def assert_matches(results, weights):
    """A chi-squared test that fair dice fail about once in a thousand; the seeds are fixed."""
    counts = Counter(results)
    assert counts.keys() == weights.keys()
    unit, freedom = counts.total() / sum(weights.values()), len(weights) - 1
    chi_squared = sum((counts[key] - weight * unit) ** 2 / (weight * unit) for key, weight in weights.items())
    assert chi_squared < freedom * (1 - 2 / (9 * freedom) + 3.1 * sqrt(2 / (9 * freedom))) ** 3, counts


def evenly(keys):
    return dict.fromkeys(keys, 1)


def test_terrain_pairs():
    viewed = Told()
    for seed in range(300):
        scene = Scene(plains=0, campaign=Campaign(str(seed), CampaignSettings(land="raw")))
        scene.trek.begin(Teleport(hex=Hex(70, 70)))
        viewed += scene.draft().all(Viewed)
    # A hex that a zone has claimed rolls one die only.
    free = [result.terrain for result in viewed if len(Told([result]).rolled("terrain")) == 2]
    lands = ["plains", "dry", "forest", "hills", "wet", "weird"]
    pairs = {(one, other): 1 if one == other else 2 for index, one in enumerate(lands) for other in lands[index:]}
    assert_matches([(terrain.first, terrain.second) for terrain in free], pairs)
    assert_matches([die.face for die in viewed.rolled("zone-size")], evenly([1, 2, 3, 4]))
    adjectives = ["Haunted", "Blessed", "Twisted", "Alive", "Distorted", "Colourful"]
    assert_matches([terrain.adjective for terrain in free if terrain.adjective], evenly(adjectives))


def test_exploration():
    kinds = [told.kinds[1] for told in drafts(Scene(plains=0), CallRoll(roll="exploration"), 600)]
    assert_matches(kinds, evenly(["encounter", "TracesSeen", "WeatherRolled", "Drained", "hazard", "feature"]))


def test_traces():
    runs = drafts(Scene(plains=0), CallRoll(roll="traces"), 600, answer="carry_on")
    assert_matches(
        [" ".join([told[1].surprise, *told.kinds[1:]]).strip() for told in runs],
        evenly(["theirs encounter", "ours encounter", "hazard", "hazard feature", "encounter treasure", "treasure"]),
    )


@pytest.mark.parametrize(("recurring", "rows"), [(False, range(2, 7)), (True, range(1, 7))])
def test_encounters(recurring, rows):
    scene = Scene(plains=0)
    scene.paint(WILDS, "forest", "wet")
    scene.campaign.tables = {"forest-encounters": table("forest"), "wet-encounters": table("wet")}
    if recurring:
        scene.campaign.kept[1] = Person(id=1, text="Old Meg")
    found = [told.one(About.ENCOUNTER) for told in drafts(scene, CallRoll(roll="encounter"), 600)]
    assert_matches([each.row for each in found], evenly(rows))
    assert_matches([each.fact.text for each in found if each.row > 1], evenly(["forest", "wet"]))


@pytest.mark.parametrize(
    ("desert_dice", "raining", "rain", "sun"),
    [(False, False, 6, 14), (False, True, 6, 6), (True, False, 15, 385), (True, True, 6, 2)],
)
def test_weather(desert_dice, raining, rain, sun):
    scene = Scene(plains=0, desert_dice=desert_dice)
    scene.paint(WILDS, "dry", "dry")
    scene.party.raining = raining
    skies = [told.one(WeatherRolled).sky == "sun" for told in drafts(scene, CallRoll(roll="weather"), 600)]
    assert_matches(skies, {False: rain, True: sun})


def test_drain():
    drains = [told.one(Drained) for told in drafts(Scene(plains=0), CallRoll(roll="drain"))]
    assert_matches([each.victim for each in drains], evenly(["leader", "loser", "everyone"]))
    single = "hunger thirst exposure homesickness item hp morale bearings trauma leg_injury death_die disease"
    harms = {"fatigue": 8, "mud": 4, "choice": 4} | evenly(f"{single} doomed omen curse supplies".split())
    assert_matches([each.harm for each in drains], harms)
    assert_matches([each.amount for each in drains if each.harm == "fatigue"], {1: 6, 2: 2})


def test_forage():
    scene = Scene(plains=0)
    scene.sheet().wisdom = 14
    # Under 10: a 1 finds one ration before its choice, 2 to 4 add a d4, and 5 to 9 find one.
    weights = {0: 11, 1: 6, 2: 0.75, 3: 0.75, 4: 0.75, 5: 0.75}
    assert_matches([told.one(Foraged).rations for told in drafts(scene, CallRoll(roll="forage"), 600)], weights)


def test_hazards():
    words = [[die.face for die in told.dice] for told in drafts(Scene(plains=0), CallRoll(roll="hazard"))]
    for faces in zip(*words, strict=True):
        assert_matches(faces, evenly(range(1, 21)))
    assert_matches([one == other for one, other in words], {True: 1, False: 19})


def test_features():
    found = [told.one(About.FEATURE) for told in drafts(Scene(plains=0), CallRoll(roll="feature"))]
    weights = {(kind, row): 5 for kind in range(1, 6) for row in range(1, 5)} | {(6, row): 1 for row in range(1, 21)}
    assert_matches([(each.dice[0].face, each.dice[1].face) for each in found], weights)
    assert_matches([each.road for each in found if each.road], evenly(["N", "NE", "SE", "S", "SW", "NW"]))


def test_treasure():
    found = [told.one(About.TREASURE) for told in drafts(Scene(plains=0), CallRoll(roll="treasure"))]
    texts = [each.fact.text.partition(". It is worth")[0] for each in found]
    assert len(set(texts)) == 32
    assert_matches(texts, evenly(texts))
