"""Odds against exact figures: the reference's fight table, and sums short enough to do by hand."""

import pickle
from collections import Counter
from itertools import product

import pytest

from benchmarks.reference import FIGHTS, TWO_AGAINST_FIVE
from rules.play import Question
from rules.raid.estimate import margin
from rules.raid.game import RAIDS, Position, RaidGame, RaidSave
from rules.raid.odds import has_odds, odds
from rules.raid.state import Kind, Regalia
from tests.rules.raid.script import band
from tests.soak import quick_and_soaked

RUNG = 22 / 32
"""A d8 beats a d4 in 22 ways of 32, and loses in 6."""
PIT = RUNG**3 / (RUNG**3 + 6 / 32 * (1 + RUNG + RUNG**2))


@pytest.fixture(autouse=True)
def a_quick_long_view(monkeypatch):
    monkeypatch.setattr("rules.raid.odds.LONG_VIEW_WORK", 0)


def position(raid, row, faces=(), answers=""):
    raid.foretold = row
    return Position(checkpoint=RAIDS.dump_json(raid), faces=faces, answers=answers.split())


def chances(*where):
    return {chance.option: chance for chance in odds(position(*where)).chances}


def near(value):
    # Two points is two standard errors.
    return pytest.approx(value, abs=0.04)


@pytest.mark.parametrize(
    ("row", "d4s"),
    quick_and_soaked(
        [(4, 2), (15, 0), (5, 2), (6, 2), (8, 3), (10, 4), (11, 3), (12, 4), (13, 2), (17, 0), (18, 0)], 2
    ),
)
def test_the_exact_rows_of_the_fight_table(row, d4s):
    rolls = list(product(range(1, 5), repeat=d4s))
    example = {sum(faces): faces for faces in rolls}
    wins = dead = 0
    for foes, ways in Counter(map(sum, rolls)).items():
        fight = chances(band(12), row, example[foes])["fight"]
        assert fight.margin <= 0.02
        assert fight.wins + fight.wiped == pytest.approx(1)
        wins += fight.wins * ways / len(rolls)
        dead += fight.lost * ways / len(rolls)
    assert wins == pytest.approx(FIGHTS[row][0], abs=0.02)
    assert dead == pytest.approx(FIGHTS[row][1], abs=0.25)


def test_two_raiders_against_five_d6s():
    fight = chances(band(2), 6, (2, 3))["fight"]
    assert (fight.wins, fight.lost) == tuple(map(near, TWO_AGAINST_FIVE))


def test_a_fresh_band_gets_both_options_against_the_army_within_two_points():
    fight, fireball = chances(band(12, fireballs=1), 14, (6, 6, *[1] * 10)).values()
    assert fight.wins == near(FIGHTS[14][0])
    assert fireball.wins > fight.wins + 0.05
    assert max(fight.margin, fireball.margin) <= 0.02


def test_after_a_round_only_later_losses_count_and_there_is_no_retreat():
    # One d8 is left against a d12: it wins in 28 ways and loses in 60.
    after = chances(band(2, fireballs=1), 17, (1, 2, 12), "fight")
    assert list(after) == ["next", "fireball"]
    assert (after["next"].wins, after["next"].lost) == (near(28 / 88), near(60 / 88))
    assert after["fireball"].wiped == near(78 / 240 * 60 / 88)


def test_a_caught_thief_is_no_reason_to_fight():
    thief = chances(band(5, Kind.THIEF), 17)["thief"]
    caught = 60 / 88
    assert (thief.wins, thief.lost, thief.wiped) == (near(1 - caught + caught * 28 / 96), near(caught * 60 / 96), 0)


def test_but_the_band_fights_if_it_must():
    assert chances(band(1, Kind.THIEF), 19, (4,))["thief"].wiped > 0.5


def test_the_dragons_toll():
    assert chances(band(12, treasure=5, fireballs=1), 19, (2,))["refuse"].wins == near(FIGHTS[19][0])


def test_the_duel_and_the_grudge():
    duel = chances(band(3), 7, (1,))
    assert list(duel) == ["duel"]
    assert (duel["duel"].wins, duel["duel"].lost, duel["duel"].wiped) == (near(0.5), near(0.5), 0)
    assert chances(band(2), 7, (1, 1, 8), "duel")["attack"].wiped == near(0.5)


def test_a_diver_tries_again_after_a_draw_and_a_fireball_is_certain():
    dive, fireball = chances(band(1, fireballs=1), 9).values()
    assert (dive.wins, dive.wiped) == (near(PIT), near(1 - PIT))
    assert (fireball.wins, fireball.lost, fireball.margin) == (1, 0, 0)


def test_each_pick_has_its_own_chance_and_the_same_diver_goes_again():
    picks = chances(band(0, Kind.PRINCE, Kind.CULTIST, fireballs=1), 9, (13,), "fireball dive")
    assert (picks["raider:1"].wins, picks["raider:2"].wins) == (near(38 / 44), near(0.5))


def test_the_best_character_goes():
    assert chances(band(1, Kind.PRINCE, fireballs=1), 9, (20,), "fireball")["tame"].wins == near(66 / 144)


def test_silphium_is_drunk():
    once = sum(1 - (against / 8) ** 2 for against in range(1, 9)) / 12
    assert chances(band(1, silphium=1, fireballs=1), 9, (20,), "fireball")["tame"].wins == near(once)


def test_only_secrets_already_declared_count():
    assert chances(band(1, secrets=12), 17)["fight"].wins == near(28 / 88)
    assert chances(band(1, secrets=12), 17, (), "secret:raider:1 spend:12")["fight"].wins == 1


def test_carriers_keep_the_raid_from_being_wiped_out():
    raid = band(3)
    raid.regalia.append(Regalia([raid.band.pop(), raid.band.pop()], found=0))
    fight = chances(raid, 17)["fight"]
    assert (fight.wiped, fight.lost) == (0, near(60 / 88))


def test_pressing_on_is_set_beside_going_home():
    between = odds(position(band(1, treasure=40, encounters=1), 0))
    (onward,) = between.chances
    assert (between.home_score, onward.option) == (40, "press_on")
    assert 0.05 < onward.wiped == pytest.approx(1 - onward.wins)
    assert 0 < onward.score_margin < 2
    assert 25 < onward.score < 45


def test_a_foretold_encounter_counts_and_regalia_counts_at_its_mean():
    raid = band(3, treasure=10, encounters=1)
    raid.regalia.append(Regalia([raid.band.pop(), raid.band.pop()], found=1))
    between = odds(position(raid, 3))
    assert (between.home_score, between.chances[0].wins) == (10, 1)
    assert between.chances[0].score == pytest.approx(29.5 / 3 + 1 / 3, abs=0.2)
    # A third of 3d12 has a standard deviation of 2.
    assert between.chances[0].score_margin == pytest.approx(1.96 * 2 / 2400**0.5, rel=0.1)


def test_the_largest_fights_get_a_wider_margin():
    rounds = [4] * 120 * 8
    late = chances(band(0, *[Kind.CULTIST] * 60), 14, (*[1] * 60, *rounds), "fight" + " next" * 7)
    assert 0.02 < late["next"].margin < 0.1


def test_a_position_holds_no_seed_and_always_gives_the_same_answer():
    one, other = (RaidGame(RaidSave(format=1, seed=seed, checkpoint=band(12, foretold=17))).position() for seed in "ab")
    assert len({one, other, pickle.loads(pickle.dumps(one))}) == 1
    assert odds(one) == odds(other)


@pytest.mark.parametrize(
    "question",
    [
        Question("pit", ("pass",)),
        Question("pick", ("raider:1",), "aphids"),
        Question("pick", ("raider:1",), "carry"),
        Question("roll", ("roll", "ask_for_treasure", "secret:encounter"), "encounter"),
    ],
)
def test_questions_with_no_odds(question):
    assert not has_odds(question)


def test_the_margin_is_honest_at_the_ends():
    assert margin(0, 100) == pytest.approx(margin(100, 100)) == pytest.approx(0.037, abs=0.001)
    assert margin(1200, 2400) == pytest.approx(0.02, abs=0.0001)
