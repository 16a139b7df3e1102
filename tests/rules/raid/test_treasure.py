"""Each row of the treasure table but the captives."""

import pytest

from rules.raid.events import Discovered, Encountered, Foretold, RaidEnded
from rules.raid.state import Fate, Kind
from tests.rules.raid.script import band, loot, meet, names, rest, turn


@pytest.mark.parametrize(
    ("row", "dice", "worth"),
    [
        (1, "", 0),
        (3, "", 1),
        (5, "d4=2,3", 5),
        (7, "d6=5,6", 11),
        (8, "d4=1", 0),
        (8, "d4=2 d4=1,2,3,4", 10),
        (8, "d4=3", 0),
        (8, "d4=4 d4=4*4", 16),
        (9, "d4=2,3,4", 9),
        (10, "d4=1,2,3,4", 10),
        (11, "d6=4,5,6", 15),
        (12, "d12=11 d4=2", 13),
        (14, "d6=1,5,6", 12),
        (16, "d4=1,2,3,4,4", 14),
    ],
)
def test_plain_treasure(row, dice, worth):
    raid = band(1, treasure=100)
    loot(raid, f"d20={row} {dice}")
    assert raid.treasure == 100 + worth


@pytest.mark.parametrize("face", [17, 20])
def test_the_dorado_is_at_twenty_one_or_more(face):
    raid = band(1)
    meet(raid, 18, f"fight d8=8 d20=1 d20={face} d12=1,5,12")
    assert raid.treasure == 180


def test_surprises_queue_up_with_no_chance_to_go_home_and_their_usual_options():
    raid = band(1, visions=1)
    loot(raid, "d20=2 d20=2")
    for _ in range(2):
        assert turn(raid, "d20=17 fight/[pass]").told(Encountered)[0].surprise
    turn(raid, "press_on/[go_home]")


class TestEarwax:
    def test_it_stacks_and_lasts_for_the_next_encounter_and_its_checks(self):
        raid = band(1, visions=2)
        loot(raid, "d20=4 d20=4 d20=18 raider:1 d8=1")
        assert raid.treasure == 2
        meet(raid, 15, "fight d8=4 d10=5 d20=18 raider:1 d8=1")
        assert raid.treasure == 2 + 6
        loot(raid, "d20=18 raider:1 d8=1")
        assert raid.treasure == 2 + 6 + 2

    def test_it_wears_off_on_an_encounter_that_is_passed(self):
        raid = band(1)
        loot(raid, "d20=4")
        rest(raid)
        meet(raid, 17, "fight d8=4 d12=4 retreat")

    def test_it_does_nothing_for_a_fireball(self):
        meet(band(1, earwax=1, fireballs=1), 17, "fireball d20=4 d12=4 fight d8=1 d12=12")


class TestPool:
    def test_anyone_may_dive_and_the_gem_is_valued_afterwards(self):
        raid = band(1, Kind.BUGBEAR)
        loot(raid, "d20=13 [dive]/leave raider:1/[raider:2] d8=3 d4=2 d20=17")
        assert raid.treasure == 17

    def test_it_asks_again_after_a_tie_or_a_death(self):
        raid = band(2)
        loot(raid, "d20=13 dive d8=2 d4=2 dive d8=1 d4=2 leave")
        assert (names(raid), raid.treasure) == (["2"], 0)

    def test_with_nobody_left_the_remaining_rolls_are_dropped(self):
        raid = band(1, visions=1)
        script = loot(raid, "d20=13 dive d8=1 d4=2")
        assert (len(script.told(Discovered)), raid.fate) == (1, Fate.WIPED_OUT)


class TestSilphium:
    def test_it_is_kept_and_sold_at_home(self):
        raid = band(1)
        loot(raid, "d20=15")
        assert (raid.silphium, raid.treasure) == (1, 0)
        turn(raid, "go_home")
        assert raid.score == 5

    def test_it_may_be_saved(self):
        raid = band(2, silphium=1)
        meet(raid, 17, "fight d8=1,2 d12=5 drink/[fall] retreat")
        assert (names(raid), raid.silphium) == (["2"], 1)

    def test_his_own_die_is_rerolled_against_the_same_roll(self):
        raid = band(2, silphium=1)
        meet(raid, 17, "fight d8=1,2 d12=5 drink d8=6 d20=1")
        assert (names(raid), raid.silphium, raid.treasure) == (["1", "2"], 0, 1)

    def test_the_group_is_judged_again_so_that_another_may_fall(self):
        raid = band(2, silphium=2)
        script = meet(raid, 17, "fight d8=1,2 d12=5 drink d8=4 fall retreat")
        assert [question.about for question in script.questions if question.kind == "silphium"] == ["1", "2"]
        assert names(raid) == ["1"]

    def test_the_reroll_keeps_his_bonuses(self):
        raid = band(1, rides=True, earwax=1, silphium=1)
        meet(raid, 17, "fight d8=1 d4=3 d12=9 drink d8=6 d20=1")
        assert raid.treasure == 1

    def test_a_check_is_judged_again_for_as_long_as_there_are_draughts(self):
        raid = band(1, silphium=2)
        loot(raid, "d20=13 dive d8=1 d4=3 drink d8=2 drink d8=4 d20=9")
        assert (raid.treasure, raid.silphium) == (9, 0)

    def test_it_is_not_offered_for_a_harmless_loss(self):
        meet(band(1, silphium=1), 1, "raider:1 d6=1 d8=1 d4=4")

    def test_fighting_it_out_stops_for_it_and_then_goes_on(self):
        meet(band(1, silphium=1), 17, "fight d8=1 d12=1 fight_out d8=1 d12=5 drink d8=5 d8=8 d12=1 d20=1")


class TestRegalia:
    def test_it_needs_three_present(self):
        raid = band(2)
        loot(raid, "d20=17")
        assert not raid.regalia

    def test_it_may_be_left(self):
        raid = band(3)
        loot(raid, "d20=17 carry/[leave]")
        assert len(raid.band) == 3

    def test_the_weakest_are_listed_first(self):
        raid = band(2, Kind.PRINCE, Kind.WIZARD)
        loot(raid, "d20=17 carry [raider:4]/raider:2/raider:3 [raider:2]/raider:3")
        assert names(raid) == ["3", "1"]

    def test_the_carriers_leave_at_once_and_miss_the_next_encounter(self):
        raid = band(2, Kind.PRINCE, visions=1)
        loot(raid, "d20=17 carry raider:3  d20=18 [raider:1] d8=1")
        meet(raid, 7, "d10=2 [fight] d8=8 d8=1 d4=1 next d8=8 d8=1  d12=1,2,3")
        assert (names(raid), raid.treasure) == (["3", "1", "2"], 2 + 6)

    def test_the_raid_goes_on_with_them_if_everyone_else_dies(self):
        raid = band(3)
        loot(raid, "d20=17 carry")
        meet(raid, 17, "fight d8=1 d12=2 d12=1,1,1")
        assert (names(raid), raid.fate) == (["2", "3"], None)

    def test_with_nobody_present_an_encounter_passes_without_effect(self):
        raid = band(3, visions=2)
        loot(raid, "d20=17 carry d20=13 dive d8=1 d4=2")
        assert (raid.band, raid.fate) == ([], None)
        script = turn(raid, "press_on d20=20 d12=1,1,1")
        assert script.told(Encountered)[0].unopposed
        assert names(raid) == ["2", "3"]

    def test_going_home_adds_it_and_counts_its_carriers(self):
        raid = band(3)
        loot(raid, "d20=17 carry")
        ending = turn(raid, "go_home d12=10,10,11").told(RaidEnded)[0]
        assert (ending.takings["regalia"], ending.takings["plunder"], ending.score) == (31, 0, 11)


class TestColony:
    def test_it_pays_twice_one_roll(self):
        raid = band(1, Kind.BARBARIAN)
        loot(raid, "d20=18 [raider:2]/raider:1 d10=7")
        assert raid.treasure == 14

    def test_the_wizard_rolls_a_d12_and_the_visionary_stays_away(self):
        raid = band(1, Kind.VISIONARY, Kind.WIZARD)
        loot(raid, "d20=18 [raider:3]/raider:1 d12=11")
        assert raid.treasure == 22

    def test_a_lone_visionary_earns_nothing(self):
        raid = band(0, Kind.VISIONARY)
        loot(raid, "d20=18")
        assert raid.treasure == 0


class TestGallBladder:
    def test_it_may_be_sold(self):
        raid = band(1)
        loot(raid, "d20=19 [sell]/read d4=2,3,4")
        assert raid.treasure == 9

    @pytest.mark.parametrize(("choice", "shown"), [("[keep]/reroll", [18]), ("reroll d20=17", [18, 17])])
    def test_reading_it_settles_the_next_encounter(self, choice, shown):
        raid = band(1)
        assert [event.row for event in loot(raid, f"d20=19 read d20=18 {choice}").told(Foretold)] == shown
        turn(raid, "[press_on]/go_home pass")
        assert (raid.row, raid.treasure) == (shown[-1], 0)
        turn(raid, "press_on d20=3")

    def test_a_second_one_offers_another_reroll(self):
        raid = band(1, visions=1)
        loot(raid, "d20=19 read d20=20 keep d20=19 read reroll d20=3")
        turn(raid, "press_on")
        assert raid.row == 3


class TestHippogriffs:
    TAME = "d20=20 [tame]/leave d8=6 d12=5"

    def test_they_may_be_left(self):
        loot(band(1), "d20=20 leave")

    @pytest.mark.parametrize("face", [4, 5])
    def test_a_match_or_a_failure_kills_and_they_fly_away(self, face):
        raid = band(2)
        loot(raid, f"d20=20 tame d8={face} d12=5")
        assert names(raid) == ["2"]

    def test_they_may_be_sold(self):
        raid = band(1)
        loot(raid, f"{self.TAME} ride/[sell] d4=3*6")
        assert (raid.treasure, raid.band[0].rides) == (18, False)

    def test_riders_add_a_fresh_d4_to_every_fight_roll_and_a_second_herd_adds_nothing(self):
        raid = band(1)
        loot(raid, f"{self.TAME} ride")
        loot(raid, f"{self.TAME} ride")
        meet(raid, 17, "fight d8=8 d4=2 d12=10 next d8=8 d4=3 d12=10 d20=1")
        meet(raid, 7, "d10=1 duel d8=5 d4=4 d8=8")
        assert names(raid) == ["1"]

    def test_only_those_then_present_ride(self):
        raid = band(3, visions=2)
        loot(raid, f"d20=17 carry {self.TAME} ride d20=6 d8=5")
        assert [raider.number for raider in raid.survivors if raider.rides] == [1]
