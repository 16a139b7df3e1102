"""Declaring secrets before the band's rolls."""

import pytest

from rules.raid.events import Discovered, Round, Rout
from rules.raid.state import Kind
from tests.rules.raid.script import band, loot, meet, names, rest, turn


def test_a_fights_card_gains_a_menu_of_dice_and_then_asks_how_many():
    raid = band(1, Kind.THIEF, fireballs=1, secrets=2)
    menu = "secret:theft/secret:raider:1/[secret:raider:2]/secret:fireball:0"
    meet(raid, 17, f"fight/pass/fireball/thief/{menu} spend:1/[spend:2]/spend:0 fight d8=1,4 d12=5 d20=1")
    assert (raid.secrets, raid.treasure) == (0, 1)


def test_a_secret_raises_one_roll_only():
    raid = band(1, secrets=1)
    meet(raid, 17, "secret:raider:1 spend:1 fight d8=4 d12=5 [next]/fight_out/retreat d8=4 d12=5")
    assert not raid.band


def test_secrets_may_be_split_and_taken_back_but_not_spent_twice():
    raid = band(2, secrets=3)
    meet(
        raid,
        6,
        """d4=1,1 secret:raider:1 spend:3 fight/pass/[secret:raider:1] spend:2
           secret:raider:2 [spend:1]/spend:0 fight d8=2,3 d6=3,3 d20=1""",
    )
    assert (names(raid), raid.secrets) == (["1", "2"], 0)


def test_secrets_on_a_roll_that_is_never_made_are_kept():
    raid = band(1, secrets=2)
    meet(raid, 17, "secret:raider:1 spend:2 pass")
    meet(raid, 17, "fight d8=4 d12=4 retreat")
    assert raid.secrets == 2


def test_one_fireball_die():
    meet(band(1, fireballs=1, secrets=1), 6, "d4=1,1 secret:fireball:1 spend:1 fireball d20=3,3 d6=2,3 d20=1")


def test_the_theft():
    meet(band(0, Kind.THIEF, secrets=1), 17, "secret:theft spend:1 thief d8=5 d12=5 d20=1")


@pytest.mark.parametrize(
    ("theft", "bonus"),
    [("", 2), ("d8=3 d12=3 roll", 2), ("d8=3 d12=3 secret:theft spend:1", 1)],
    ids=["at once", "after a tie", "less one spent after a tie"],
)
def test_secrets_on_the_thief_count_in_his_round_alone(theft, bonus):
    raid = band(1, Kind.THIEF, secrets=2)
    script = meet(raid, 17, f"secret:raider:2 spend:2 thief {theft} d8=1 d12=9  d8=5 d12=5 d20=1")
    assert (script.told(Round)[0].clashes[0].ours[0].bonus, raid.secrets) == (bonus, 0)


def test_a_check_is_offered_with_the_pick_and_each_later_roll_pauses():
    raid = band(2, secrets=2)
    meet(
        raid,
        9,
        """dive raider:1/[secret:check] spend:1 raider:1 d8=1 d4=1
           [roll]/ask_for_treasure/secret:check d8=2 d4=1
           secret:check spend:1 d8=4 d4=4 d20=3""",
    )
    assert raid.treasure == 1


def test_the_encounter_roll():
    raid = band(1, secrets=2, encounters=1)
    turn(raid, "press_on/go_home/[secret:encounter] spend:2 press_on d20=1")
    assert raid.row == 3


def test_a_surprise_has_no_card_so_its_roll_pauses():
    turn(band(1, secrets=1, encounters=1, surprises=1), "secret:encounter spend:0 roll d20=3")


def test_treasure_captives_and_royals_end_at_their_last_rows():
    raid = band(1, secrets=7)
    script = loot(raid, "secret:treasure spend:1 d20=5 secret:captives spend:1 d8=1 secret:royal spend:5 d4=4")
    assert [event.row for event in script.told(Discovered)] == [6, 2, 4]
    raid = band(1, secrets=5)
    script = loot(raid, "roll d20=6 secret:captives spend:5 d8=8")
    assert script.told(Discovered)[-1].row == 8


@pytest.mark.parametrize(
    ("text", "worth"),
    [
        ("secret:treasure spend:1 d20=20 secret:worth spend:2 d12=1,1,1", 50),
        ("roll d20=18 secret:check spend:3 raider:1 d8=1", 8),
        ("roll d20=19 sell/read/[secret:worth]/secret:encounter spend:3 sell d4=1*3", 6),
        ("roll d20=20 tame raider:1 d8=2 d12=1 ride/sell/[secret:worth] spend:3 sell d4=1*6", 9),
    ],
)
def test_worth_is_raised_before_it_is_multiplied(text, worth):
    raid = band(1, secrets=3)
    loot(raid, text)
    assert raid.treasure == worth


def test_the_coveys_card_offers_the_trade_roll():
    raid = band(1, secrets=1)
    meet(raid, 7, "d10=1 trade/duel/pass/[secret:worth] spend:1 trade d4=4")
    assert raid.treasure == 5


@pytest.mark.parametrize("opening", ["", "secret:worth spend:1"])
def test_a_trade_that_is_passed_up_leaves_the_regalias_worth_its_own_pause(opening):
    raid = band(3)
    loot(raid, "d20=17 carry")
    raid.secrets = 2
    meet(raid, 7, f"d10=1 {opening} pass secret:worth spend:2 d12=1,1,1")
    assert (raid.treasure, raid.secrets) == (5, 0)


def test_the_rout():
    script = meet(band(10, secrets=1), 14, "d6=1*10 fight d8=8*10 d6=1*10 secret:rout spend:1 d4=3" + " d20=1 d4=2" * 4)
    assert script.told(Rout)[0].broke


def test_the_atlanteans_d8():
    raid = band(1, secrets=1, atlanteans=[0])
    rest(raid, "secret:atlantean spend:1 d8=1")
    assert raid.atlanteans


def test_silphiums_reroll():
    meet(band(1, secrets=1, silphium=1), 17, "fight d8=1 d12=8 drink/fall/[secret:reroll] spend:1 drink d8=8 d20=1")


def test_secrets_set_aside_for_a_refused_draught_do_not_pass_to_the_next_victim():
    raid = band(2, secrets=1, silphium=1)
    meet(raid, 6, "d4=1,1 fight d8=1,1 d6=5,5 secret:reroll spend:1 fall drink d8=5 retreat")
    assert raid.secrets == 1


def test_they_never_interrupt_fighting_it_out():
    meet(
        band(10, secrets=1), 14, "d6=1*10 fight d8=1*10 d6=1*10 fight_out d8=8*10 d6=1*10 d4=1 d6=1*10 d8=1*10 d6=6*10"
    )


class TestAskOnlyForTreasure:
    @pytest.fixture
    def raid(self):
        raid = band(1, secrets=1, atlanteans=[0])
        rest(raid, "ask_for_treasure d8=8")
        return raid

    def test_it_silences_other_pauses_but_not_those_for_treasure(self, raid):
        rest(raid, "d8=8")
        loot(raid, "[roll]/ask_always/secret:treasure d20=6 roll d8=2 roll d4=1 roll d20=1 d4=4 roll d4=1,1 d8=8")

    def test_it_is_switched_back_at_a_pause(self, raid):
        loot(raid, "ask_always roll d20=1 roll d8=8")

    def test_it_is_switched_back_between_encounters(self, raid):
        turn(raid, "press_on/go_home/[ask_always]/secret:encounter press_on d20=3 roll d8=8")

    def test_more_secrets_end_it(self, raid):
        meet(raid, 2, "roll d8=8")
