"""What further dice fill in: sites, clues, encounters, treasure, herbs and scenery."""

import re
from collections import defaultdict
from functools import cache
from itertools import combinations_with_replacement
from random import Random

import pytest

from rules import Journey
from rules.play import Rewound
from rules.tables.builtin import builtin_tables
from rules.travel.events import Detailed, Entered, Found, TracesSeen, Windfall
from rules.travel.facts import FEATURES, About, Aspect
from rules.travel.hexes import Direction
from rules.travel.orders.overrides import CallRoll, Teleport
from rules.travel.orders.sheets import Give
from rules.travel.orders.travel import Move
from rules.travel.records import Room, details_with_rooms
from rules.travel.scenery import scenery_table
from rules.travel.terrain import LANDS, NEVER_ROLLED, ZONES, Terrain
from tests.rules.travel.script import MAP, NORTH, ROAD, STATUE, WILDS, Scene, Told, table

TABLES = builtin_tables()
CRYPT = ("features d6 5", "small-dungeons d4 3")
FEATURE = CallRoll(roll="feature")


def rows(name):
    return [entry.text for entry in TABLES[name].entries]


def parts(scene, aspect):
    return [each for each in scene.whole_draft().all(Detailed) if each.aspect is aspect]


def kept(scene, found):
    """The texts of the GM's parts that were stored with a find, by aspect."""
    made, texts = [event.record for event in scene.made], defaultdict(list)
    (find,) = (record for record in made if record.id == found.fact.id)
    rooms = [record for record in made if isinstance(record, Room) and record.parent == find.id]
    for detail in details_with_rooms(find, rooms):
        texts[detail.aspect].append(detail.text)
    return texts


@cache
def walk(seed):
    """The new finds of 300 hexes, and the GM's details of each."""
    journey, choices, finds, details, hexes = Journey.start(seed, travellers=2), Random(seed), Told(), {}, set()
    while len(hexes) < 300:
        options = journey.question.options
        events = journey.answer(choices.choice(options[:6]) if journey.question.kind == "where" else options[0])
        hexes |= {event.hex for event in events if isinstance(event, Entered)}
        finds += [event for event in events if isinstance(event, Found) and not (event.again or event.lying)]
        details |= journey.details
    return finds, details


@pytest.mark.soak
@pytest.mark.parametrize("seed", ["heather", "flint"])
def test_300_hexes_hardly_repeat(seed):
    finds, _ = walk(seed)
    features = [each.fact.text for each in finds if each.fact.about in FEATURES]
    hazards = [each.fact.text for each in finds.all(About.HAZARD)]
    met = [re.sub(r"\d+", "", each.fact.text) for each in finds.all(About.ENCOUNTER) if each.row > 1]
    assert min(len(features), len(hazards), len(met)) > 40
    assert len(set(features)) >= 0.97 * len(features)
    assert len(set(hazards)) >= 0.9 * len(hazards)
    assert not [text for index, text in enumerate(met) if text in met[index + 1 : index + 21]]


@pytest.mark.soak
def test_the_players_are_told_three_sentences_at_most_and_none_of_the_gms_part():
    finds, details = walk("heather")
    for found in finds:
        told = found.site.sight if found.site else found.fact.text
        assert len(re.findall(r"\. (?=[A-Z])", re.sub("“.*”", "", told))) < 3, told
        assert not [each for each in details.get(found.fact, ()) if each.text in found.to_json()]
        assert bool(details.get(found.fact)) == (found.fact.about is not About.HAZARD)


def test_a_site_has_a_name_a_sight_that_suits_its_land_and_two_things_for_the_gm():
    scene = Scene(plains=0)
    scene.paint(WILDS, "forest", "hills")
    found = scene.call("feature", *STATUE).one(About.FEATURE)
    name, kind, sight = found.site
    assert (found.fact.text, kind) == (f"{name}. {sight}", "monument")
    assert sight in [f"{place}, {seen}" for place in rows("forest-places") for seen in rows("site-statue-sights")]
    assert kept(scene, found).keys() == {"folk", "stats", "secret"}
    assert not [text for (text,) in kept(scene, found).values() if text in found.to_json()]


@pytest.mark.parametrize(("face", "count"), [(1, 4), (2, 5), (3, 6)])
def test_four_to_six_rooms_are_linked_and_hold_a_danger_the_folk_and_a_treasure(face, count):
    scene = Scene(plains=0)
    rooms = kept(scene, scene.call("feature", *CRYPT, f"room-count d3 {face}").one(About.FEATURE))["room"]
    texts, exits = zip(*(room.partition(". Leads to")[::2] for room in rooms), strict=True)
    assert len(set(texts)) == count
    assert not scene.seen_hexes(Room)
    assert {int(number) for number in re.findall(r"\d", "".join(each.partition(".")[0] for each in exits))} == set(
        range(2, count + 1)
    )
    for text, kind in zip(texts[-3:], ("dangers", "lairs", "hoards"), strict=True):
        assert text.partition(".")[0] in [
            entry.room.name for entry in TABLES[f"site-crypt-{kind}"].entries if entry.suits(3)
        ]


def test_each_adventure_is_suggested_once_in_a_campaign_and_never_to_the_players():
    first = Scene(plains=0)
    scenes = [first, Scene(plains=0, seed="other", campaign=first.campaign)]
    titles = []
    for scene in scenes * 11:
        found = scene.call("feature", "features d6 6", "dungeons d20 15").one(About.FEATURE)
        titles += kept(scene, found)["adventure"]
        assert "Medusa" not in found.to_json()
    assert titles[0] == "Maze of the Blue Medusa"
    assert len(titles) == len(set(titles)) == 20


@pytest.mark.parametrize("aspect", [Aspect.NAME, Aspect.SIGHT, Aspect.PLACE, Aspect.FOLK, Aspect.SECRET, Aspect.ROOM])
def test_a_gm_rerolls_or_rewrites_one_part_of_a_site_and_no_other(aspect):
    scene = Scene(plains=0)
    scene.open(FEATURE, *CRYPT)
    before, part = scene.whole_draft().all(Detailed), parts(scene, aspect)[0].part
    scene.trek.reroll(scene.campaign, part)
    assert [one.part for one in scene.whole_draft().all(Detailed) if one not in before] == [part]
    scene.trek.rewrite(part, "Xyzzy")
    found = scene.publish().one(About.FEATURE)
    assert ("Xyzzy" in found.fact.text) == (aspect in (Aspect.NAME, Aspect.SIGHT, Aspect.PLACE))
    assert (found.site.name == "Xyzzy") == (aspect is Aspect.NAME)
    assert aspect in (Aspect.NAME, Aspect.SIGHT, Aspect.PLACE) or "Xyzzy" in kept(scene, found)[aspect]


def test_a_campaigns_own_feature_is_not_filled_in_unless_it_only_links_to_a_built_in_list():
    scene = Scene(plains=0)
    scene.campaign.tables["features"] = table("A well", "Beside [landmarks]", "[landmarks]")
    found = [scene.call("feature", f"features d3 {face}").one(About.FEATURE) for face in (1, 2, 3)]
    assert [bool(each.site or kept(scene, each)) for each in found] == [False, False, True]


@pytest.mark.parametrize("face", range(1, 7))
def test_a_clue_says_truly_whether_the_thing_ahead_is_alive_and_the_die_waits(face):
    scene = Scene()
    scene.paint(NORTH, "wet", "plains")
    told = scene.go("exploration d6 2", f"traces d6 {face}")
    seen = told.one(TracesSeen)
    assert seen.clue in rows("traces-alive-wet" if face in (1, 2, 5) else "traces-still-wet")
    assert not told.rolled("traces")
    after = scene.answer("carry_on")
    assert [die.face for die in after.rolled("traces")] == [face]
    assert bool(after.all(About.ENCOUNTER)) == seen.alive


def test_a_gm_who_changes_the_die_changes_the_clue_even_after_the_party_has_had_one():
    scene = Scene()
    assert scene.open(Move(direction=Direction.N), "exploration d6 2", "traces d6 1").one(TracesSeen).alive
    scene.trek.pick(scene.campaign, "ahead#0", "traces#0", 3)
    assert scene.publish().one(TracesSeen).clue in rows("traces-still-plains")
    scene.trek.answer("carry_on")
    scene.trek.pick(scene.campaign, "explored#1", "traces#0", 6)
    assert not scene.draft().all(TracesSeen)
    scene.trek.pick(scene.campaign, "explored#1", "traces#0", 2)
    assert scene.publish().one(TracesSeen).clue in rows("traces-alive-plains")
    assert Rewound() not in scene.events


def test_a_row_gives_all_that_suit_before_any_comes_again_and_then_the_oldest():
    scene, size = Scene(plains=0, danger=1), len(TABLES["plains-locals"].suited(1))
    found = [scene.call("encounter", "encounter-kind d6 2").one(About.ENCOUNTER) for _ in range(2 * size)]
    met = [re.sub(r"\d+", "", each.fact.text) for each in found]
    assert len(set(met[:size])) == size
    assert met[size:] == met[:size]


@pytest.mark.parametrize(
    ("row", "dice", "reaction"),
    [
        (2, "1 1", "turns nasty at a wrong word (2)"),
        (2, "1 2", "wary (3)"),
        (2, "2 3", "wary (5)"),
        (4, "3 3", "could go either way (6)"),
        (5, "4 5", "means no harm unless crossed (9)"),
        (3, "6 5", "gives up if the first try fails (11)"),
        (6, "6 6", "easily turned aside (12)"),
    ],
)
def test_an_encounter_has_a_distance_a_reaction_and_a_strength(row, dice, reaction):
    scene = Scene(plains=0)
    scene.campaign.tables["plains-encounters"] = table("Someone who might do anything")
    script = f"encounter-kind d6 {row}", "distance@distance d6 2 5", f"reaction@reaction d6 {dice}"
    found = scene.call("encounter", *script).one(About.ENCOUNTER)
    assert (found.distance, found.reaction) == ("70 paces", reaction)
    scene.campaign.tables.clear()
    found = scene.call("encounter", *script).one(About.ENCOUNTER)
    (die,) = [die for die in found.dice if die.label.startswith("plains-")]
    assert kept(scene, found)["strength"] == [TABLES[die.label].row(die.face).secret]


def test_a_dust_storm_hides_an_encounter_until_it_is_close():
    scene = Scene(plains=0)
    scene.paint(WILDS, "dry", "dry")
    scene.party.raining = True
    assert scene.call("encounter", "distance@distance d6 2 5").one(About.ENCOUNTER).distance == "14 paces"


def test_a_treasure_has_a_worth_and_fills_its_slots():
    scene = Scene(plains=0)
    found = scene.call("treasure", "treasure d4 2", "mundane-treasure d8 4", "worth@worth d4 1 3").one(About.TREASURE)
    assert found.fact.text == "A grandfather clock, still ticking. It is worth 120 coins, and fills 4 slots"
    scene.do(Give(traveller=1, treasure=found.fact.id))
    assert (scene.sheet().slots, scene.sheet().items[0].note) == (4, "worth 120 coins")


def test_a_treasure_that_is_rolled_again_takes_its_other_form_and_keeps_its_rule():
    scene = Scene()
    found = [scene.call("treasure", *MAP).one(About.TREASURE) for _ in range(3)]
    assert [each.fact.text.split()[1] for each in found] == ["treasure", "chart", "treasure"]
    assert all(each.mark for each in found)


def test_the_gm_is_told_where_a_road_ends():
    scene = Scene()
    found = scene.call("feature", *ROAD, "direction d6 1", "road d6 2 1 2").one(About.FEATURE)
    assert "hexes 2017 and 2022" in kept(scene, found)[Aspect.ROAD][0]


def test_a_herb_has_a_look_and_an_effect_which_stay_on_the_sheet():
    scene = Scene()
    scene.camp("forage@1 d20 1")
    look, effect = scene.answer("herb").one(Windfall).note.split(". ")
    assert look in rows("herb-looks")
    assert effect in rows("herb-effects")
    assert scene.sheet().items[0].note == f"{look}. {effect}"


def test_every_terrain_has_several_descriptions():
    terrains = {Terrain.of(*pair) for pair in combinations_with_replacement(LANDS, 2)} | set(NEVER_ROLLED)
    terrains |= {Terrain.of(zone, land, zone) for zone in ZONES for land in LANDS}
    for terrain in terrains:
        for word in ["", *rows("weird-adjectives")] if terrain.takes_adjective else ["", "A GM's word"]:
            assert len(rows(scenery_table(terrain._replace(adjective=word)))) >= 5


def test_a_hex_keeps_its_description_for_every_party_under_any_sky_until_its_terrain_changes():
    scene = Scene()
    other = Scene(plains=0, at=NORTH.step(Direction.N), seed="other", campaign=scene.campaign)
    other.party.raining = True
    sunny, wet = (each.do(Teleport(hex=NORTH)).one(Entered) for each in (scene, other))
    assert sunny.scenery == wet.scenery
    assert sunny.weather in rows("sun-plains")
    assert wet.weather in rows("rain-plains")
    other.paint(NORTH, "dry", "dry")
    dusty = other.do(Teleport(hex=NORTH)).one(Entered)
    assert dusty.scenery in rows("scenery-desert")
    assert dusty.weather in rows("dust-storm")
