"""Whole raids through `RaidGame`: random play, saves, and corrected rules."""

import json
from random import Random

import pytest

from rules.errors import Refusal, Unreadable
from rules.play import Event, Question, Rewound
from rules.raid import odds
from rules.raid.encounters import ENCOUNTERS
from rules.raid.events import Fell, RaidEnded
from rules.raid.game import RaidGame, RaidSave
from rules.raid.questions import Ask
from rules.raid.state import Fate, Kind
from tests.rules.raid.script import band
from tests.soak import quick_and_soaked

MOST_ANSWERS = 3000


def fresh(seed):
    return RaidGame.start(seed)


def motley(seed):
    return RaidGame(
        RaidSave(format=1, seed=seed, checkpoint=band(3, *Kind, secrets=4, silphium=2, fireballs=2, visions=6))
    )


def sixty(seed):
    return RaidGame(
        RaidSave(format=1, seed=seed, checkpoint=band(12, *list(Kind) * 4, secrets=3, silphium=3, fireballs=3))
    )


def play_at_random(game, seed):
    """Yield at each question, and then answer it. The band is bold, so that raids run deep."""
    random = Random(seed)
    for _ in range(MOST_ANSWERS):
        if game.question is None:
            return
        options = game.question.options
        assert options
        assert len(set(options)) == len(options)
        answer = options[0] if random.random() < 0.6 else random.choice(options)
        yield answer
        game.answer(answer)
    pytest.fail("the raid does not end")


@pytest.mark.soak
@pytest.mark.parametrize(("start", "raids"), [(motley, 25), (fresh, 60), (sixty, 4)])
def test_random_raids_end_and_can_be_saved_at_every_question(start, raids):
    for seed in map(str, range(raids)):
        game, reloaded = start(seed), start(seed)
        events = []
        for answer in play_at_random(game, seed):
            assert reloaded.events == game.events
            events += game.events
            reloaded = RaidGame.load(reloaded.save())
            assert (reloaded.question, reloaded.events) == (game.question, [])
            assert (reloaded.save(), repr(reloaded.state)) == (game.save(), repr(game.state))
            reloaded.answer(answer)
        events += game.events
        assert reloaded.events == game.events
        assert [Event.from_json(event.to_json()) for event in events] == events
        assert [event for event in events if isinstance(event, RaidEnded)] == [events[-1]]
        assert sum(isinstance(event, Fell) for event in events) == game.state.dead
        assert RaidGame.load(game.save()).state.fate is game.state.fate is not None


@pytest.mark.parametrize(("start", "raids"), quick_and_soaked([(fresh, 8), (motley, 8), (sixty, 1)]))
def test_asking_for_odds_anywhere_changes_no_raids_course(start, raids, monkeypatch):
    for constant in ("WORK", "BATCH", "FEWEST_SAMPLES", "LONG_VIEW_WORK"):
        monkeypatch.setattr(odds, constant, 3)
    monkeypatch.setattr("rules.raid.coach.forecast.BATCH", 2)
    for seed in map(str, range(raids)):
        game, undisturbed = start(seed), start(seed)
        for answer in play_at_random(game, seed):
            assert (game.events, game.save()) == (undisturbed.events, undisturbed.save())
            found = odds.odds(game.position())
            assert bool(found.outlooks) == odds.has_odds(game.question)
            assert all(each.option in game.question.options for each in (*found.chances, *found.outlooks))
            undisturbed.answer(answer)
        assert (game.events, game.save()) == (undisturbed.events, undisturbed.save())
        assert odds.odds(game.position()).chances == ()


def test_a_raid_can_be_saved_with_the_demon_foretold():
    save = RaidSave(format=1, seed="demon", checkpoint=band(2, encounters=1, foretold=20))
    assert RaidGame.load(RaidGame(save).save()).answer("press_on")[0].row == 20


def test_a_count_may_reach_a_million():
    assert RaidGame(RaidSave(format=1, seed="long", checkpoint=band(1, encounters=10**6))).question.kind == Ask.ONWARD


def test_an_abandoned_raid_stays_over():
    game = fresh("abandon")
    assert game.abandon() == [RaidEnded(Fate.ABANDONED, 1)]
    game = RaidGame.load(game.save())
    assert (game.question, game.state.fate, game.state.score) == (None, Fate.ABANDONED, 0)
    for act in (game.abandon, lambda: game.answer("fight")):
        with pytest.raises(Refusal, match="over"):
            act()


class TestCorrectedRule:
    @staticmethod
    def rule(prize=1, options=("dive", "leave"), questions=3):
        def encounter(raid, play):
            for number in range(questions):
                raid.treasure += prize if number == 2 else 1
                play.ask(Question(Ask.POOL, options, str(number)))

        return encounter

    @pytest.fixture
    def save(self, monkeypatch):
        monkeypatch.setitem(ENCOUNTERS, 1, self.rule())
        game = RaidGame(RaidSave(format=1, seed="drift", checkpoint=band(2, foretold=1)))
        game.answer("dive")
        game.answer("leave")
        return game.save()

    @pytest.mark.parametrize(
        "change",
        [{"prize": 2}, {"options": ("dive", "flee")}, {"questions": 2}],
        ids=["another state", "an option gone", "a shorter turn"],
    )
    def test_play_goes_back_to_the_last_question_that_matches(self, save, change, monkeypatch):
        monkeypatch.setitem(ENCOUNTERS, 1, self.rule(**change))
        game = RaidGame.load(save)
        assert (game.question.about, game.state.treasure, game.events) == ("1", 2, [Rewound()])
        assert RaidGame.load(game.save()).events == []

    def test_the_turn_starts_again_if_no_question_matches(self, save, monkeypatch):
        monkeypatch.undo()
        game = RaidGame.load(save)
        assert (game.question.kind, game.events[0]) == (Ask.PICK, Rewound())

    def test_a_change_after_the_open_question_disturbs_nothing(self, save, monkeypatch):
        monkeypatch.setitem(ENCOUNTERS, 1, self.rule(questions=4))
        game = RaidGame.load(save)
        assert (game.question.about, game.events) == ("2", [])


@pytest.mark.parametrize(
    "damage",
    [
        lambda save: save.update(format=2),
        lambda save: save.update(tape={"answers": 3}),
        lambda save: save["checkpoint"].update(morale=1),
        lambda save: save["checkpoint"].update(band=[]),
        lambda save: save["checkpoint"].update(foretold=21),
        lambda save: save["checkpoint"].update(fireballs=-1),
        lambda save: save["checkpoint"].update(treasure=-1),
        lambda save: save["checkpoint"].update(secrets=10**6 + 1),
        lambda save: save["checkpoint"].update(declared={"encounter": 5}),
        lambda save: save["checkpoint"]["band"][0].update(die=0),
        lambda save: save["checkpoint"]["band"][0].update(kind="moth"),
        lambda save: save["checkpoint"]["band"][0].update(number=2),
    ],
)
def test_a_damaged_or_newer_save_is_unreadable(damage):
    save = json.loads(fresh("damage").save())
    damage(save)
    with pytest.raises(Unreadable):
        RaidGame.load(json.dumps(save))
