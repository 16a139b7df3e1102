"""What the world's turn chooses, from surveys that are made by hand."""

from dataclasses import replace
from string import Formatter

import pytest

from rules.errors import Refusal
from rules.travel.factions import holding_id
from rules.travel.hexes import TOWN, Hex
from rules.travel.records import (
    Faction,
    Holding,
    Meeting,
    Person,
    PlanStep,
    Prosperity,
    Region,
    Room,
    Rumour,
    Site,
    Source,
    Stir,
    Visit,
)
from rules.travel.regions import hex_numbers
from rules.travel.sites import SiteKind
from rules.travel.standing import Attitude, SiteState, Upshot, band_for
from rules.travel.state import CampaignSettings
from rules.travel.weeks import lairs, plans, town
from rules.travel.weeks.factions import MOST_REGIONS
from rules.travel.weeks.sketch import Sketch, data
from rules.travel.weeks.survey import PROSPERITY_ID, Survey, Watched
from rules.travel.weeks.turn import turns_between, worlds_turn

NORTH, FAR_NORTH = Hex(50, 46), Hex(50, 41)
WOOD = Region(id=1, hex=NORTH, name="The Wood", danger=2, hexes=hex_numbers(NORTH.within(2)))
MOOR = Region(id=2, hex=FAR_NORTH, name="The Moor", danger=3, hexes=hex_numbers(FAR_NORTH.within(2)))
LAND = {"regions": [WOOD, MOOR], "reputed": {1, 2}, "free_hexes": [Hex(50, 47), Hex(50, 42)], "room_for_rumours": 2}
DEN = Site(id=10, hex=NORTH, name="The Den", kind=SiteKind.LAIR, state=SiteState.CLEARED)
CROWS = Faction(id=20, name="the Crows", hex=NORTH, want="corn")
OWLS = Faction(id=21, name="the Owls", hex=FAR_NORTH, want="mice")
OGRE = replace(band_for("an ogre (HD 4)", 1), written="")
GRIM = Person(id=30, name="Grim", hex=FAR_NORTH, band=OGRE, attitude=Attitude.WARY)


def heard(record, outcome=None, **word):
    when = {"id": record.id + 100, "hex": NORTH, "parent": record.id, "day": 1, "outcome": outcome}
    if isinstance(record, Site):
        return Watched(record, word=Visit(**when | {"state": record.state} | word))
    return Watched(record, word=Meeting(**when | {"attitude": record.attitude} | word))


def holding(faction, region):
    return Holding(id=holding_id(region), parent=faction.id, region=region)


def possible(day=22, **survey):
    """All that happens in that week, over many worlds."""
    return [each for seed in range(40) for each in worlds_turn(Survey(str(seed), **survey), day)]


def of_kind(kind, **survey):
    return [each for each in possible(**survey) if each.kind is kind]


def written(happening, kind):
    return [each for each in happening.writes if isinstance(each, kind)]


def lair(**changes):
    sketch = Sketch(Survey("s"), Stir.TALE, 1, "lair")
    site, rooms = lairs.new_lair(sketch, NORTH, band_for("4 gnolls", 1))
    return {"sites": [heard(replace(site, **changes))], "rooms": rooms}


@pytest.mark.parametrize(
    ("before", "after", "days"),
    [(1, 7, []), (1, 8, [8]), (7, 8, [8]), (8, 14, []), (8, 15, [15]), (3, 24, [8, 15, 22])],
)
def test_the_world_takes_a_turn_each_seventh_day(before, after, days):
    assert list(turns_between(before, after)) == days


def test_a_week_has_one_to_three_happenings_which_touch_nothing_in_common():
    world = LAND | lair() | {"factions": [heard(CROWS), heard(OWLS)], "people": [heard(GRIM)], "expeditions": 2}
    weeks = [worlds_turn(Survey(str(seed), **world), 22) for seed in range(60)]
    assert {len(week) for week in weeks} == {1, 2, 3}
    for week in weeks:
        touched = [id for each in week for id in {*each.about, *(record.id for record in each.writes)}]
        assert len(touched) == len(set(touched))


def test_a_cleared_site_is_left_for_a_week_and_taken_after_two():
    world = {"sites": [heard(DEN)], "last_visited": {DEN.id: 2}}
    assert not possible(day=8, **world)
    taken = possible(day=22, **world, expeditions=2)
    assert sum(each.kind is Stir.TAKEOVER for each in taken) == 40


@pytest.mark.parametrize("danger", range(1, 6))
def test_newcomers_suit_the_danger_and_bring_rooms_that_the_dice_can_play(danger):
    taken = of_kind(Stir.TAKEOVER, sites=[heard(DEN)], regions=[replace(WOOD, danger=danger)], reputed={1})
    levels = [written(each, Site)[0].occupants.creature.level for each in taken]
    assert danger - 1 <= sum(levels) / len(levels) <= 2 * danger
    for each in taken:
        assert [room.parts.room.holds for room in written(each, Room)] == ["nothing", "peril", "occupants", "hoard"]
        assert lairs.in_the_news(written(each, Site)[0].occupants) in each.text.casefold()


@pytest.mark.parametrize(
    "spared",
    [
        {"sites": [heard(DEN)], "parties": [NORTH]},
        {"sites": [heard(replace(DEN, source=Source.FILE))]},
        {"sites": [heard(DEN)], "rooms": [Room(id=1, hex=NORTH, parent=DEN.id, number=1, text="Mine", written=True)]},
        {"sites": [heard(replace(DEN, door="A door"))]},
        {"factions": [heard(replace(CROWS, source=Source.GM))]},
        {"factions": [heard(replace(CROWS, attitude=Attitude.HOSTILE), attitude=Attitude.NEUTRAL)]},
        {"factions": [Watched(CROWS, known=False)]},
        {"people": [heard(replace(GRIM, dead=True), Upshot.FLED)]},
        {"people": [heard(GRIM, Upshot.FLED, day=30)]},
    ],
)
def test_what_is_left_alone(spared):
    assert not possible(**spared)


def test_the_town_does_not_hear_of_a_site_that_it_does_not_know_was_cleared_or_that_is_far_off():
    for watched in (Watched(DEN), Watched(DEN, known=False), heard(replace(DEN, hex=Hex(50, 20)))):
        assert {each.heard for each in possible(sites=[watched])} == {False}


def test_a_gms_rooms_stay_when_they_allow_a_takeover():
    room = Room(id=1, hex=NORTH, parent=DEN.id, number=1, text="Mine", written=True, done=True)
    taken, *_ = possible(sites=[heard(DEN)], rooms=[room], settings=CampaignSettings(spare_own=False))
    assert not taken.erases
    assert [each.number for each in written(taken, Room)] == [2, 3, 4, 5]


def test_a_lair_that_is_left_grows_twice_raids_once_and_stops():
    world = lair()
    grown, *_ = of_kind(Stir.GROWTH, **world)
    assert written(grown, Site)[0].occupants.count == 6
    assert written(grown, Room)[0].coins == world["rooms"][-1].coins * 5 // 4
    assert {each.kind for each in possible(**lair(growth=2))} == {Stir.RAID}
    assert not possible(**lair(growth=3))
    assert not possible(**world | {"rooms": [replace(room, done=True) for room in world["rooms"]]})


def test_a_faction_spreads_by_an_outpost_and_goes_home_when_that_is_cleared():
    world = LAND | {"factions": [heard(CROWS)], "holdings": [holding(CROWS, 1)]}
    spread, *_ = of_kind(Stir.SPREAD, **world)
    (held,), (outpost,) = written(spread, Holding), written(spread, Site)
    assert held == holding(CROWS, 2)
    assert outpost.hex in MOOR
    assert written(spread, Rumour)[0].target == outpost.id
    world |= {"holdings": [holding(CROWS, 1), held], "sites": [heard(replace(outpost, state=SiteState.CLEARED))]}
    assert [each.erases for each in of_kind(Stir.RETREAT, **world)] == [(held.id,)] * 40


def test_no_faction_holds_too_much_or_takes_anothers_home():
    full = [holding(CROWS, region) for region in (1, *range(10, 9 + MOST_REGIONS))]
    assert not of_kind(Stir.SPREAD, **LAND, factions=[heard(CROWS)], holdings=full)
    crows, owls = replace(CROWS, rival=OWLS.id), replace(OWLS, rival=CROWS.id)
    world = LAND | {"holdings": [holding(CROWS, 1), holding(OWLS, 2), holding(OWLS, 9)]}
    assert not any(written(each, Holding) for each in possible(**world, factions=[heard(crows), heard(owls)]))
    moved = heard(replace(owls, hex=Hex(50, 36)))
    won = [held for each in possible(**world, factions=[heard(crows), moved]) for held in written(each, Holding)]
    assert set(won) == {holding(CROWS, 2)}


def test_a_wronged_faction_sends_a_war_band_and_a_courted_one_warms():
    wronged = heard(replace(CROWS, attitude=Attitude.WARY), Upshot.SLAIN)
    revenge, *_ = of_kind(Stir.REVENGE, **LAND, factions=[wronged])
    assert written(revenge, Site)[0].faction == CROWS.id
    assert str(NORTH) in revenge.text
    envoy, *_ = possible(factions=[heard(CROWS, Upshot.TALKED)])
    assert written(envoy, Faction)[0].attitude is Attitude.FRIENDLY


def test_an_enemy_gathers_strength_and_a_friend_sends_word():
    revenge, *_ = possible(people=[heard(GRIM, Upshot.DRIVEN_OFF)])
    (grim,) = written(revenge, Person)
    assert (grim.band.creature.level, grim.attitude) == (5, Attitude.HOSTILE)
    word, *_ = of_kind(Stir.WORD, **LAND, people=[heard(replace(GRIM, attitude=Attitude.FRIENDLY))])
    assert written(word, Rumour)[0].target == written(word, Site)[0].id


@pytest.mark.parametrize(("ring", "widens_from"), [(0, 0), (5, None)])
def test_the_town_grows_on_expeditions_and_widens_a_ring_that_no_gm_has_set(ring, widens_from):
    world = {"prosperity": Prosperity(id=PROSPERITY_ID, hex=TOWN, stage=2), "day": 36}
    assert not possible(**world, expeditions=town.expeditions_for(3) - 1)
    built, *_ = possible(**world, expeditions=town.expeditions_for(3), settings=CampaignSettings(barren_radius=ring))
    assert (written(built, Prosperity)[0].stage, built.widens_from) == (3, widens_from)


def test_a_wording_is_not_used_again_while_there_is_another():
    survey, lines = Survey("s"), data("news")["omen"]
    for number in range(len(lines)):
        sketch = Sketch(survey, Stir.OMEN, 1, str(number))
        survey.past.append(sketch.finish(None, sketch.say("omen", site="the Den"), ""))
    assert len({each.text for each in survey.past}) == len(lines)


@pytest.mark.parametrize("wording", data("news"))
def test_every_line_of_a_wording_has_the_blanks_that_name_its_subject(wording):
    blanks = [{name for _, name, _, _ in Formatter().parse(line) if name} for line in data("news")[wording]]
    assert len({frozenset(each - {"town", "want"}) for each in blanks}) == 1
    assert all(each - {"town"} for each in blanks) or wording.startswith("rumour")


def test_news_of_one_person_suits_a_talking_creature_too():
    lines = [line for wording, lines in data("news").items() if wording.endswith("-of-a-person") for line in lines]
    assert lines
    assert not [line for line in lines if " their " in line]


def test_a_plan_reads_back_as_it_is_shown():
    steps = plans.read_plan(
        "- In 2 weeks: Fire [at 5046, Hostile]\n\n+3d : Ash: all of it [secret]\non day 99: War [takes 5041]", 10
    )
    assert steps == [
        (13, "Ash: all of it", None, False, None, False),
        (24, "Fire", NORTH, False, Attitude.HOSTILE, True),
        (99, "War", FAR_NORTH, True, None, True),
    ]
    kept = [
        PlanStep(id=1, kind=Stir.PLAN, **step._asdict() | {"hex": step.hex or TOWN, "takes": step.takes or None})
        for step in steps
    ]
    assert plans.read_plan("\n".join(plans.as_typed(step, TOWN) for step in kept), 50) == steps


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("soon: War", "needs a time"),
        ("day 3:", "needs a time"),
        ("day 3: War [tomorrow]", "brackets can hold"),
        ("day 3: War [secret] now", "has brackets"),
        ("day 99999: War", "days off"),
        ("day 3: " + "x" * 301, "longer than"),
        ("day 3: War\n" * 11, "at most 10"),
    ],
)
def test_a_bad_plan_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        plans.read_plan(typed, 1)
