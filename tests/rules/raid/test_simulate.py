"""The simulator, its dice and its policies."""

from collections import Counter
from itertools import islice

import pytest

from benchmarks.reference import CAREFUL_SCORE, CAREFUL_WIPED, MOST_ERRORS, compare_fights, compare_raids
from rules.errors import Refusal
from rules.play import Question
from rules.raid.autoplay import DiceBag
from rules.raid.encounters import ENCOUNTERS
from rules.raid.estimate import Estimate
from rules.raid.foes import ARMY_ROW, BARNACLEMAN, DRAGON, EARWIGMAN, GRIMLOCK, WASP
from rules.raid.policies import careful
from rules.raid.simulate import fight_figures, fight_table, simulate
from rules.raid.state import Kind
from tests.rules.raid.script import band


@pytest.mark.soak
@pytest.mark.parametrize(("compare", "samples"), [(compare_fights, 1000), (compare_raids, 3000)])
def test_the_reference_figures(compare, samples):
    assert [row for row in compare(samples, "test") if abs(row.distance) > MOST_ERRORS] == []


def test_careful_play_pays():
    report = simulate("careful", 1500, seed="test")
    assert report.score.mean > CAREFUL_SCORE
    assert report.wiped.mean <= CAREFUL_WIPED


@pytest.mark.parametrize(
    ("raid", "kind", "options", "answer"),
    [
        (band(12, foes=[EARWIGMAN] * 5), "fight", "fight pass fireball", "fight"),
        (band(4, foes=[EARWIGMAN] * 12), "fight", "fight pass fireball", "pass"),
        (band(12, foes=[WASP] * 10), "fight", "fight pass", "pass"),
        (band(4, foes=[WASP] * 10), "fight", "fight fireball", "fireball"),
        (band(2, foes=[EARWIGMAN] * 10), "round", "next fight_out retreat", "retreat"),
        (band(12, treasure=12), "onward", "press_on go_home", "press_on"),
        (band(12, treasure=600), "onward", "press_on go_home", "go_home"),
        (band(2), "onward", "press_on go_home", "go_home"),
        (band(12, encounters=60), "onward", "press_on go_home", "go_home"),
        (band(12, secrets=3), "secrets", "spend:1 spend:2 spend:3 spend:0", "spend:3"),
    ],
)
def test_the_careful_rule_of_thumb(raid, kind, options, answer):
    assert careful(raid, Question(kind, tuple(options.split()))) == answer


@pytest.mark.parametrize(
    ("enough", "too_few", "foes", "options", "otherwise"),
    [
        (band(5), band(4), [GRIMLOCK] * 5, "fight pass", "pass"),
        (band(10), band(9), [WASP] * 5, "fight pass", "pass"),
        (band(5), band(4), [GRIMLOCK] * 10, "next retreat", "retreat"),
        (band(9), band(8), [GRIMLOCK] * 6, "fight fireball", "fireball"),
        (band(9), band(8), [GRIMLOCK] * 6, "fight thief", "thief"),
        (band(9), band(8), [BARNACLEMAN] * 16, "fight pass", "pass"),
        (band(25), band(24), [DRAGON], "fight pass", "pass"),
        (
            band(0, *[Kind.BARBARIAN] * 3, row=ARMY_ROW),
            band(4, Kind.WOODWOSE, row=ARMY_ROW),
            [EARWIGMAN],
            "fight pass",
            "pass",
        ),
    ],
    ids=["even", "flyers", "staying", "fireball", "thief", "a bonus", "breath", "the army"],
)
def test_careful_play_fights_on_with_exactly_enough_strength(enough, too_few, foes, options, otherwise):
    question = Question("fight", tuple(options.split()))
    enough.foes = too_few.foes = foes
    assert (careful(enough, question), careful(too_few, question)) == (question.options[0], otherwise)


@pytest.mark.process
def test_the_number_of_jobs_changes_nothing():
    done = []
    report = simulate("first", 1510, home_after=1, seed="jobs", jobs=2, progress=done.append)
    assert report == simulate("first", 1510, home_after=1, seed="jobs")
    assert sum(done) == sum(report.scores.values()) == 1510


def test_a_report_adds_up_and_names_its_seed():
    report = simulate("first", 40)
    assert report == simulate("first", 40, seed=report.seed)
    assert report.score.mean == sum(score * count for score, count in report.scores.items()) / 40
    assert list(report.deaths.values()) == sorted(report.deaths.values(), reverse=True)
    assert not {1, 2, 3} & set(report.deaths)


@pytest.mark.parametrize("bad", [{"policy": "rash"}, {"raids": 0}, {"home_after": 0}, {"jobs": 0}, {"jobs": 1000}])
def test_bad_arguments_are_refused(bad):
    with pytest.raises(Refusal):
        simulate(**{"policy": "first", "raids": 1} | bad)


def test_a_fights_errors_count_each_fight_once():
    wins, dead = fight_figures(ENCOUNTERS[17], 50, "once", raiders=1)
    assert 0 < wins.error == pytest.approx((wins.mean * dead.mean / 49) ** 0.5) == dead.error


def test_a_fight_table_needs_fights():
    with pytest.raises(Refusal):
        fight_table(0)


@pytest.mark.parametrize("sides", [1, 6, 20, 100, 300])
def test_the_bags_dice_are_fair(sides):
    counts = Counter(islice(DiceBag("fair")[sides], 200 * sides))
    assert sorted(counts) == list(range(1, sides + 1))
    assert all(130 < count < 270 for count in counts.values())


def test_a_standard_error():
    assert Estimate.of(Counter([2, 4, 4, 6])) == (4, pytest.approx((8 / 3 / 4) ** 0.5))
    assert Estimate.of(Counter([5])) == (5, 0)
