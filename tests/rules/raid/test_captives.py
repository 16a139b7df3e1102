"""The eight captives and the four royals."""

import pytest

from rules.raid.events import AtlanteanDied, Fell, Round
from rules.raid.state import Kind
from tests.rules.raid.script import band, loot, meet, names, rest, roster, turn


def free(dice):
    raid = band(1)
    loot(raid, f"d20=6 {dice}")
    return raid


def recruits(raid):
    return [(kind, die) for kind, die in roster(raid) if kind is not Kind.BUTTERFLYMAN]


@pytest.mark.parametrize(
    ("dice", "joined"),
    [
        ("d8=1 d4=3", [(Kind.WOODPECKERMAN, 8)] * 4),
        ("d8=2 d4=3 [recruit]/ransom", [(Kind.BARBARIAN, 10)]),
        ("d8=2 d4=4", [(Kind.PRINCE, 12)]),
        ("d8=3", [(Kind.WIZARD, 4)]),
        ("d8=4", [(Kind.VISIONARY, 12)]),
        ("d8=5", [(Kind.THIEF, 8)]),
        ("d8=6 d6=5", [(Kind.BUGBEAR, 8)] * 5),
        ("d8=7", [(Kind.WOODWOSE, 6)]),
        ("d8=8", [(Kind.RINGLEADER, 4)]),
    ],
)
def test_who_joins_and_nobody_grows_or_draws_a_cultist_on_the_day(dice, joined):
    raid = free(dice)
    assert (recruits(raid), raid.treasure) == (joined, 0)


def test_no_two_living_raiders_share_a_name():
    raid = band(1)
    for _ in range(4):
        loot(raid, "d20=6 d8=6 d6=6")
    assert len(set(names(raid))) == 25


def test_recruits_take_their_kinds_names_in_turn_and_then_add_their_numbers():
    raid = band(1, visions=4)
    loot(raid, "d20=6 d8=5 " * 5)
    assert names(raid)[1:] == ["Jabber", "Patter", "Babble", "Jabber #5", "Patter #6"]


def test_the_princess_brings_a_roll_at_plus_d4_and_does_not_join():
    raid = free("d8=2 d4=1 d20=18 d4=3 d12=1,1,1")
    assert (recruits(raid), raid.treasure) == ([], 30)


def test_the_barbarian_may_be_ransomed():
    raid = free("d8=2 d4=3 ransom")
    assert (recruits(raid), raid.treasure) == ([], 5)


def test_the_butterflyman_prince_brings_five_only_if_he_lives():
    raid = free("d8=2 d4=4")
    turn(raid, "go_home")
    assert raid.score == 3
    raid = free("d8=2 d4=4")
    meet(raid, 17, "fight d12=1 d8=2 d12=3 retreat")
    turn(raid, "go_home")
    assert raid.score == 0


def test_the_wizards_fireball_outlives_him():
    raid = free("d8=3")
    meet(raid, 17, "fight d8=2 d4=1 d12=3 fireball d20=20 d12=1 d20=1")
    assert (recruits(raid), raid.fireballs) == ([], 0)


class TestAtlantean:
    def test_he_is_cargo_worth_ten(self):
        raid = free("d8=2 d4=2")
        rest(raid, "d8=2")
        turn(raid, "go_home")
        assert (len(raid.band), raid.score) == (1, 10)

    def test_each_dies_on_his_own_one(self):
        raid = free("d8=2 d4=2")
        loot(raid, "d20=6 d8=2 d4=2 d8=8")
        assert len(rest(raid, "d8=1 d8=5").told(AtlanteanDied)) == 1
        turn(raid, "go_home")
        assert raid.score == 10

    @pytest.mark.parametrize(("sequel", "alive"), [("drink d8=2", 1), ("drink d8=1", 0), ("fall", 0)])
    def test_silphium_may_save_him(self, sequel, alive):
        raid = band(1, atlanteans=[0], silphium=1)
        rest(raid, f"d8=1 {sequel}")
        assert len(raid.atlanteans) == alive


class TestVisionary:
    def test_a_cultist_comes_after_each_later_encounter_and_stays_if_he_dies(self):
        raid = free("d8=4")
        rest(raid)
        rest(raid)
        meet(raid, 17, "fight d12=1 d8=2 d4=2,2 d12=3 retreat")
        assert recruits(raid) == [(Kind.CULTIST, 4)] * 2

    def test_none_comes_while_he_is_away(self):
        raid = band(2, Kind.VISIONARY)
        loot(raid, "d20=17 carry raider:3")
        rest(raid, "d12=1*3")
        assert recruits(raid) == [(Kind.VISIONARY, 12)]


class TestThief:
    def test_he_rerolls_ties_and_takes_the_whole_prize_with_no_fight(self):
        raid = band(1, Kind.THIEF)
        meet(raid, 13, "d4=4,4 thief d8=5 d12=5 d8=5 d12=4 d20=3,3")
        assert raid.treasure == 2

    def test_caught_he_fights_one_round_alone_against_the_strongest_and_may_not_try_again(self):
        script = meet(band(1, Kind.THIEF), 16, "d4=1 d4=1*3 thief d8=1 d12=2 d8=3 d10=3 fight/[pass]")
        (clash,) = script.told(Round)[0].clashes
        assert ([us.name for us in clash.ours], [them.name for them in clash.theirs]) == (["2"], ["swan"])

    def test_he_may_die_in_it(self):
        raid = band(1, Kind.THIEF)
        meet(raid, 17, "thief d8=1 d12=2 d8=1 d12=2 pass")
        assert recruits(raid) == []

    def test_he_may_win_it_and_so_the_prize(self):
        raid = band(1, Kind.THIEF)
        meet(raid, 17, "thief d8=1 d12=2 d8=3 d12=2 d20=1")
        assert raid.treasure == 1

    def test_a_second_thief_has_his_own_try(self):
        meet(band(0, Kind.THIEF, Kind.THIEF), 17, "thief d8=1 d12=2 d8=1 d12=2 thief d8=3 d12=2 d20=1")

    def test_he_may_rob_an_angry_dragon_but_cannot_then_walk_away(self):
        meet(band(1, Kind.THIEF), 19, "d4=4 fight/[thief] d8=1 d12=2 d8=1 d20=2 [fight] d4=1 d1=1")


@pytest.mark.parametrize(("face", "sizes"), [(7, [8, 10, 12, 12]), (8, [6, 8, 10, 10])], ids=["woodwose", "ringleader"])
def test_growth(face, sizes):
    raid = free(f"d8={face}")
    for size in sizes:
        rest(raid)
        assert recruits(raid)[0][1] == size


class TestRingleader:
    def test_he_shrinks_unasked_in_place_of_a_death_until_he_dies_at_d4(self):
        raid = band(0, (Kind.RINGLEADER, 8), silphium=1)
        script = meet(raid, 17, "fight d8=1 d12=2 next d6=1 d12=2 next d4=1 d12=2 fall")
        assert len(script.told(Fell)) == 1

    def test_he_shrinks_from_breath(self):
        meet(band(0, (Kind.RINGLEADER, 10)), 19, "d4=4 fight d4=4 d1=1 d8=8 d20=1 d20=1 d8=2")

    def test_he_shrinks_from_a_failed_check(self):
        meet(
            band(0, (Kind.RINGLEADER, 6), silphium=1), 15, "fight d6=6 d10=1 d20=13 dive d6=1 d4=2 dive d4=2 d4=1 d20=1"
        )
