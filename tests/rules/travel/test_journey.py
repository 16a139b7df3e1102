"""Travel with no bot around it, played at random."""

from random import Random

import pytest

from rules.errors import Refusal, Unreadable
from rules.play import Event, Rewound
from rules.travel.events import Result
from rules.travel.hexes import DIRECTIONS, TOWN, Hex
from rules.travel.journey import Journey, JourneySave
from rules.travel.orders.overrides import SetWeather, Teleport
from rules.travel.orders.sheets import Edit, Give
from rules.travel.orders.travel import Begin, Move
from rules.travel.records import Ground
from rules.travel.save import PartySave
from rules.travel.state import CampaignSettings
from tests.rules.travel.script import Scene, in_town
from tests.soak import quick_and_soaked

HOUSE_RULES = CampaignSettings(modifier_cap=2, equal_succeeds=True, barren_radius=2, night_rolls=True, desert_dice=True)


def step(journey, random):
    if journey.question.kind == "where" and random.random() < 0.1:
        return journey.set_pace(random.choice(["go", "scout", "rush"]), hunting=random.random() < 0.3)
    return journey.answer(random.choice(journey.question.options))


def assert_no_negative_count(party):
    for sheet in party.travellers:
        assert min(sheet.hp, sheet.rations) >= 0
        assert all(count > 0 for count in sheet.troubles.values())


def assert_survive_storage(events):
    assert [Event.from_json(event.to_json()) for event in events] == list(events)


@pytest.mark.parametrize(
    ("travellers", "settings"), quick_and_soaked([(1, CampaignSettings()), (4, CampaignSettings()), (3, HOUSE_RULES)])
)
def test_200_days_of_random_play(travellers, settings):
    save = JourneySave.model_validate_json(Journey.start(f"random {travellers}", travellers).save())
    save.campaign.settings = settings
    journey, random, seen = Journey(save), Random(travellers), {}
    for _ in range(3000):
        events = step(journey, random)
        assert events
        assert Rewound() not in events
        assert_survive_storage(events)
        assert_no_negative_count(journey.state)
        for hex in journey.state.hex.within(1):
            assert journey.terrain(hex) == seen.setdefault(hex, journey.terrain(hex)) is not None
        if journey.state.day > 200:
            break
    assert journey.state.day > 200
    assert {hex: journey.terrain(hex) for hex in seen} == seen


@pytest.mark.parametrize("seed", ["a", "b"])
def test_the_first_option_always_moves_the_journey_on(seed):
    journey = Journey.start(seed, 2)
    for _ in range(150):
        journey.answer(journey.question.options[0])
    assert journey.state.hex.distance(TOWN) >= 50, "north as far as the map's edge"
    assert journey.state.day > 30


@pytest.mark.soak
def test_saving_and_loading_at_every_question_changes_nothing():
    kinds = set()
    for seed in range(4):
        straight, reloaded = Journey.start(str(seed), 6), Journey.start(str(seed), 6)
        choices, same_choices = Random(seed), Random(seed)
        for _ in range(60):
            reloaded = Journey.load(reloaded.save())
            kinds.add(reloaded.question.kind)
            assert reloaded.question == straight.question
            assert step(reloaded, same_choices) == step(straight, choices)
        assert reloaded.save() == straight.save()
    assert kinds == {"where", "traces", "windfall", "burden"}


@pytest.mark.soak
def test_two_parties_and_a_fudging_gm_share_one_world():
    first = in_town(3, plains=0, night_rolls=True)
    scenes, random = [first, Scene(3, at=TOWN, plains=0, seed="second", campaign=first.campaign)], Random(0)
    for scene in scenes:
        scene.do(Begin())
    # Several drafts are open at a time, and each is published after the other party has moved.
    for _ in range(1200):
        scene = random.choice(scenes)
        trek, party = scene.trek, scene.party
        if trek.question:
            trek.answer(random.choice(trek.question.options))
        elif not trek.drafting:
            orders = [Move(direction=direction) for direction in DIRECTIONS] * 2
            orders += [Teleport(hex=TOWN), SetWeather(raining=True), Edit(traveller=2, traits={"ranger": True})]
            trek.begin(random.choice(orders + [Give(traveller=1, treasure=loot.fact.id) for loot in party.loot]))
        elif random.random() < 0.3:
            trek.reroll(scene.campaign, random.choice(scene.draft()).part)
            trek.hide(random.choice(scene.draft()).part, random.random() < 0.5)
            scene.trek = PartySave.load(trek.save())
        else:
            scene.publish()
            assert_no_negative_count(scene.party)
    events = [event for scene in scenes for event in scene.events]
    assert Rewound() not in events
    assert_survive_storage(events)
    assert any(event.hidden for event in events if isinstance(event, Result))
    grounds = [record for record in scenes[0].seen | scenes[1].seen if isinstance(record, Ground)]
    assert all(first.place(ground.hex).all(Ground) == [ground] for ground in grounds)


def test_a_journey_starts_in_town_and_knows_only_what_it_has_viewed():
    journey = Journey.start("start", 3)
    assert (journey.state.hex, journey.state.day, len(journey.state.travellers)) == (TOWN, 1, 3)
    assert journey.question.options == ("N", "NE", "SE", "S", "SW", "NW", "camp", "soldier_on")
    assert journey.terrain(Hex(50, 49))
    assert journey.terrain(Hex(50, 48)) is None


@pytest.mark.parametrize("travellers", [0, 21])
def test_a_party_of_impossible_size_is_refused(travellers):
    with pytest.raises(Refusal, match="1 to 20"):
        Journey.start("size", travellers)


def test_a_refusal_changes_nothing():
    journey = Journey.start("refusals")
    while journey.question.kind == "where":
        journey.answer("N")
    before = journey.save()
    for attempt in (lambda: journey.answer("N"), lambda: journey.set_pace("amble"), lambda: journey.set_pace("rush")):
        with pytest.raises(Refusal):
            attempt()
    assert journey.save() == before


def test_a_damaged_save_is_refused():
    with pytest.raises(Unreadable):
        Journey.load(Journey.start("damage").save()[:-20])
