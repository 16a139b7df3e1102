"""The two policies that play by a book, the long view, the counsel and the review."""

from random import Random

import pytest

from rules import RaidGame, Refusal, simulate
from rules.play import Question
from rules.raid.coach.aims import EXPERT, STEADY
from rules.raid.coach.book import book_for
from rules.raid.coach.by_the_book import expert, steady
from rules.raid.coach.counsel import counsel
from rules.raid.coach.luck import Fortune
from rules.raid.coach.outlook import outlooks
from rules.raid.coach.prospects import prospect
from rules.raid.coach.review import Played, review
from rules.raid.foes import DEMON, EARWIGMAN, PIRATE, WASP
from rules.raid.game import RAIDS, Position
from rules.raid.policies import first
from rules.raid.samples import open_question
from rules.raid.state import Kind
from tests.rules.raid.script import band


def position(raid, row, faces=(), answers=""):
    raid.foretold = row
    return Position(checkpoint=RAIDS.dump_json(raid), faces=faces, answers=answers.split())


def long_view(*where):
    return {outlook.option: outlook for outlook in outlooks(position(*where), 300_000)}


def played(seed, policy):
    game, answers = RaidGame.start(seed), []
    while game.question:
        answers.append(policy(game.state, game.question))
        game.answer(answers[-1])
    return Played(seed, tuple(answers), game.state.score)


@pytest.mark.soak
def test_the_expert_scores_what_the_coach_expects_of_him():
    score = simulate("expert", 600, seed="test").score
    assert score.mean - 2 * score.error > 85
    assert prospect(book_for(EXPERT), band(12, fireballs=1)).merit == pytest.approx(score.mean, abs=3 * score.error)


@pytest.mark.parametrize(
    ("raid", "question", "answer"),
    [
        (band(12, encounters=3, treasure=30), "onward press_on go_home", "press_on"),
        (band(1, encounters=30, treasure=900), "onward press_on go_home", "go_home"),
        (band(12, encounters=100, secrets=90), "onward press_on go_home", "go_home"),
        (band(12, encounters=2, row=12, foes=[WASP] * 12), "fight fight pass", "pass"),
        (band(9, encounters=40, row=4, foes=[PIRATE] * 2, secrets=40), "fight fight pass", "fight"),
        (band(6, encounters=90, row=10, foes=[EARWIGMAN] * 12, treasure=2000), "round next retreat", "next"),
        (band(1, encounters=90, row=10, foes=[EARWIGMAN] * 12, treasure=2000), "round next retreat", "retreat"),
        (band(3, fireballs=1, row=20, foes=[DEMON] * 9), "fight fight fireball", "fireball"),
        (band(2, encounters=9, row=19, treasure=5), "toll pay refuse", "pay"),
    ],
)
def test_what_the_expert_knows(raid, question, answer):
    kind, *options = question.split()
    assert expert(raid, Question(kind, tuple(options))) == answer


@pytest.mark.parametrize(("stake", "multiplier", "spent"), [("treasure", 1, 16), ("worth", 10, 30), ("worth", 1, 0)])
def test_secrets_make_the_hoard_certain_and_the_rest_go_on_its_worth(stake, multiplier, spent):
    raid = band(8, encounters=98, row=18, secrets=30, multiplier=multiplier)
    assert expert(raid, Question("secrets", tuple(f"spend:{n}" for n in range(31)), stake)) == f"spend:{spent}"


@pytest.mark.parametrize("policy", [expert, steady])
def test_a_book_has_a_legal_answer_in_any_game_from_the_dice_already_shown(policy):
    random = Random(0)
    for seed in range(15):
        game = RaidGame.start(str(seed))
        while question := game.question:
            answer = policy(game.state, question)
            assert answer in question.options
            assert policy(*open_question(game.position())) == answer
            game.answer(answer if random.random() < 0.8 else random.choice(question.options))


def test_going_home_is_certain_and_pressing_on_is_not():
    onward, home = long_view(band(2, treasure=41, encounters=5), 0).values()
    assert (home.option, home.score, home.score_margin, home.home, home.home_margin) == ("go_home", 21, 0, 1, 0)
    assert 0 < onward.home_margin < onward.home < 1
    assert 0 < onward.score_margin < onward.score
    assert onward.advised == (onward.score > home.score) != home.advised


def test_the_long_view_agrees_with_a_sum_done_by_hand():
    # At the last ranked encounter, a lone raider with a fortune beats the cyclops in 28 ways of 88.
    view = long_view(band(1, treasure=1000, encounters=99), 17, (), "press_on")
    assert (view["pass"].score, view["pass"].home, view["pass"].advised) == (1000, 1, True)
    assert view["fight"].home < 0.5 < view["pass"].home
    assert view["fight"].home == pytest.approx(28 / 96 + 8 / 96, abs=0.05)


def test_a_band_larger_than_the_book_has_a_long_view():
    assert long_view(band(0, *[Kind.CULTIST] * 60, encounters=40), 17, (), "press_on")["pass"].score > 0


@pytest.mark.soak
def test_the_coach_gets_home_three_times_in_four_with_a_better_median_than_careful_play():
    report = simulate("steady", 1200, seed="test")
    assert 1 - report.wiped.mean > 0.75
    assert report.median_score >= 1.5 * 11
    expected = prospect(book_for(STEADY), band(12, fireballs=1))
    assert expected.home == pytest.approx(1 - report.wiped.mean, abs=3 * report.wiped.error)


def test_the_coach_takes_home_what_the_expert_would_gamble():
    raid, onward = band(2, encounters=20, treasure=60), Question("onward", ("press_on", "go_home"))
    assert (steady(raid, onward), expert(raid, onward)) == ("go_home", "press_on")


def test_the_counsel_agrees_with_a_sum_done_by_hand():
    # A lone raider beats the cyclops in 28 ways of 88, and its prize is the hoard on 19 or 20.
    found = counsel(position(band(1, treasure=100, encounters=9), 17, (), "press_on"))
    assert (found.best, found.as_good) == ("pass", ())
    assert found.appraisals["fight"].peril == pytest.approx(60 / 88, abs=0.05)
    assert (found.appraisals["pass"].peril, found.appraisals["pass"].usual_score) == (0, 100)
    assert found.haul.hoard == pytest.approx(0.1, abs=0.04)


def test_the_counsel_sees_what_the_gall_bladder_foretold():
    assert counsel(position(band(5, treasure=100, encounters=9), 20)).best == "go_home"
    assert counsel(position(band(5, treasure=100, encounters=9), 2)).best == "press_on"


@pytest.fixture
def quick_reviews(monkeypatch):
    for name in ("QUICK_WORK", "CLOSE_WORK"):
        monkeypatch.setattr(f"rules.raid.coach.review.{name}", 300_000)
    monkeypatch.setattr("rules.raid.coach.counsel.CHANCE_WORK", 50_000)
    monkeypatch.setattr("rules.raid.coach.luck.REPLAYS", 1000)


def test_a_review_blames_going_home_at_once(quick_reviews):
    raid = played("clover", lambda raid, ask: "go_home" if ask.kind == "onward" else steady(raid, ask))
    (mistake,) = [moment for moment in review(raid).moments if not moment.was_good]
    assert (mistake.chosen, mistake.rival, mistake.answer) == ("go_home", "press_on", len(raid.answers) - 1)


def test_the_coachs_own_raid_gets_three_unlike_praises(quick_reviews):
    moments = review(played("yarrow", steady)).moments
    assert len({moment.chosen for moment in moments if moment.was_good}) == 3


@pytest.mark.parametrize(
    ("seed", "policy", "fortune"),
    [
        pytest.param("a-6", steady, Fortune.KIND, id="the hoard, with no secrets spent"),
        pytest.param("b-4", steady, Fortune.CRUEL, id="wiped out by a demon, in spite of the fireball"),
        pytest.param("b-5", first(9), Fortune.ORDINARY, id="wiped out in a hopeless fight, with the fireball unused"),
    ],
)
def test_luck_is_told_from_the_dice_that_fell(quick_reviews, seed, policy, fortune):
    assert review(played(seed, policy)).luck.fortune is fortune


@pytest.mark.parametrize(("answers", "score"), [(["dance"], 0), ([], 0), (["go_home"], 99)])
def test_a_raid_that_does_not_replay_is_refused(answers, score):
    with pytest.raises(Refusal, match="rules have been corrected"):
        review(Played("clover", answers, score))
