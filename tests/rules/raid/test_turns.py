"""The start of a raid, the end of an encounter, and the score."""

import pytest

from rules.raid.band import new_raid
from rules.raid.events import Carried, Coughed, Gained, Joined, RaidEnded, Resized
from rules.raid.plunder import share
from rules.raid.state import Fate, Kind
from tests.rules.raid.script import band, loot, meet, roster, turn


def test_a_raid_starts_with_twelve_d8_butterflymen_and_one_fireball():
    raid = new_raid()
    assert (roster(raid), raid.fireballs, raid.treasure) == ([(Kind.BUTTERFLYMAN, 8)] * 12, 1, 0)


def test_going_home_is_offered_only_after_the_first_encounter():
    raid = band(1)
    turn(raid, "d20=17 pass")
    turn(raid, "[press_on]/go_home d20=17 pass")
    turn(raid, "go_home")
    assert (raid.fate, raid.encounters) == (Fate.HOME, 2)


def test_a_pick_groups_identical_characters_and_lists_the_best_die_first():
    raid = band(3, Kind.CULTIST, Kind.BUGBEAR, Kind.CULTIST, Kind.BARBARIAN)
    raid.band[2].rides = True
    loot(raid, "d20=13 dive [raider:7]/raider:1/raider:2/raider:5/raider:4 d10=1 d4=1 leave")


def test_the_end_of_an_encounter_comes_in_order():
    raid = band(2, Kind.VISIONARY, Kind.WOODWOSE, atlanteans=[0])
    loot(raid, "d20=17 carry raider:2 raider:1 d8=8")
    script = loot(raid, "d20=3 d8=8 d12=1*3")
    order = [type(event) for event in script.told((Gained, Resized, Joined, Coughed, Carried))]
    assert order == [Gained, Resized, Joined, Coughed, Carried, Gained]


@pytest.mark.parametrize(("treasure", "score"), [(0, 0), (1, 1), (24, 2), (25, 3)])
def test_the_score_is_each_survivors_share_rounded_up(treasure, score):
    raid = band(10, Kind.CULTIST, Kind.BUGBEAR, treasure=treasure, encounters=1)
    turn(raid, "go_home")
    assert raid.score == score


def test_going_home_adds_ransoms_and_unused_silphium():
    raid = band(1, Kind.PRINCE, Kind.PRINCE, treasure=7, silphium=3, atlanteans=[0, 0], encounters=1)
    ending = turn(raid, "go_home").told(RaidEnded)[0]
    assert ending.takings == {"plunder": 7, "regalia": 0, "atlanteans": 20, "princes": 10, "silphium": 15}
    assert ending.score == 18


def test_a_band_that_is_wiped_out_scores_nothing():
    raid = band(1, treasure=500, atlanteans=[0])
    assert meet(raid, 17, "fight d8=1 d12=2").told(RaidEnded) == [RaidEnded(Fate.WIPED_OUT, 1)]
    assert raid.score == share(raid) == 0
