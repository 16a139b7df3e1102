"""Random answers with real dice. `STEPS=100000 make soak` plays the full length."""

import os
from itertools import count
from random import Random

import pytest

from rules import Journey, Refusal, Rewound
from rules.travel.hexes import TOWN

STEPS_IN_A_JOURNEY = 120
SAVED_EVERY = 7


def choose(journey, random):
    """It favours sites and rumours, and now and then home, so that those come up as often as the rest."""
    options, party = journey.question.options, journey.state
    if journey.question.kind != "where" or random.random() < 0.35:
        return random.choice(options)
    if "go_in" in options and not party.been_in:
        return "go_in"
    goal = TOWN if party.winnings or not party.quest else party.quest.hex
    ways = {way.value: hex for way, hex in party.hex.neighbours().items() if way in options}
    return min(ways, key=lambda way: ways[way].distance(goal), default="camp")


def play(steps):
    """Returns the kinds of question that came up."""
    kinds = set()
    for seed in count():
        random = Random(seed)
        journey = Journey.start(f"random {seed}", seed % 6 + 1, referee=True)
        for _ in range(STEPS_IN_A_JOURNEY):
            if (steps := steps - 1) < 0:
                return kinds
            if journey.question is None:
                assert not journey.state.travellers
                break
            shopper = random.choice(journey.state.travellers)
            if wares := [each for each in journey.wares(shopper.number) if each.price <= shopper.coin]:
                journey.trade(shopper.number, random.choice(wares).id)
            kinds.add(journey.question.kind)
            option = choose(journey, random)
            loaded = Journey.load(journey.save()) if steps % SAVED_EVERY == 0 else None
            events = journey.answer(option)
            assert not any(isinstance(event, Rewound) for event in events)
            if loaded:
                assert (loaded.answer(option), loaded.save()) == (events, journey.save())
            for sheet in journey.state.travellers:
                assert min(sheet.coin, sheet.rations, sheet.hp) >= 0
                assert journey.question.kind != "where" or 0 < sheet.hp <= sheet.max_hp
    return kinds


def test_random_play_meets_no_dead_end_and_a_save_plays_on_alike():
    assert play(150) >= {"where", "encounter", "round", "delve", "dig", "hazard"}


@pytest.mark.soak
def test_long_random_play():
    kinds = play(int(os.environ.get("STEPS", 3000)))
    assert kinds >= {"encounter", "toll", "round", "delve", "dig", "trap", "offer"}


def test_once_nobody_is_left_there_is_no_question(dice):
    dice |= {"death": 1, "forage": 20}
    journey = Journey.start("starving", land="raw", referee=True)
    journey.answer("N")
    while journey.question:
        assert journey.state.day < 30
        journey.answer("camp")
    assert Journey.load(journey.save()).question is None
    with pytest.raises(Refusal, match="Nobody is left"):
        journey.answer("camp")


def test_with_no_referee_a_journey_asks_only_what_it_always_has():
    journey, random, kinds = Journey.start("plain", 2), Random(0), set()
    for _ in range(80):
        kinds.add(journey.question.kind)
        journey.answer(random.choice(journey.question.options))
    assert kinds <= {"where", "traces", "windfall", "burden"}
    assert (journey.state.quest, journey.state.leader.coin) == (None, 0)
