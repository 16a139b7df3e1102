"""Hazards, want, sites, routes and the town."""

from dataclasses import replace
from random import Random
from types import SimpleNamespace

import pytest

from rules.errors import Refusal
from rules.tables.traits import Benefit
from rules.travel.events import Charted, Deed, RouteStopped, Windfall
from rules.travel.hexes import Hex
from rules.travel.orders.refereed import GoIn, Shop
from rules.travel.orders.travel import Camp, FollowRoute
from rules.travel.records import Site
from rules.travel.referee import events as ev
from rules.travel.referee import quests, shop
from rules.travel.standing import SiteState, Upshot
from rules.travel.state import Hireling, Item, Route, StopFor, Today, Trouble
from tests.rules.travel.referee.staging import carry, hp, odds, refereed
from tests.rules.travel.script import BY_TOWN, NORTH, WILDS, Scene

HAZARD = ("exploration d6 5", "hazard-words d20 1 1")
"""A bank of wet clay: Strength, or 1d4 damage."""
WINS = {"fighter": 8, "foe": 1, "reaction": 1}


def at_a_site(travellers=1, features=5, **options):
    scene = refereed(travellers, **options)
    scene.go("exploration d6 6", f"features d6 {features}")
    return scene


def site(scene):
    return scene.place(NORTH).all(Site)[0]


def delve(scene, **answers):
    """Returns all that is told. Where no answer is given for a kind of question, it takes the first."""
    told = scene.do(GoIn())
    while scene.question:
        told += scene.answer(answers.get(scene.question.kind, scene.question.options[0]))
    return told


def test_a_hazard_is_checked_by_whoever_is_best_at_it(dice):
    dice |= {"peril": 14, "damage": 3}
    scene = refereed(2)
    scene.sheet(2).strength = 14
    scene.go(*HAZARD)
    assert (scene.question.options, odds(scene)) == (("go_through", "go_round", "turn_back"), {"go_through": 0.65})
    assert scene.answer("go_through").one(Deed).outcome is Upshot.CROSSED
    assert hp(scene) == [6, 3]


def test_going_round_takes_a_hex_of_the_day_or_else_tires(dice):
    scene = refereed()
    scene.go(*HAZARD)
    scene.answer("go_round")
    assert (scene.party.today.hexes, scene.sheet().troubles) == (2, {})
    scene.party.today = Today(hexes=1)
    scene.go(*HAZARD)
    scene.answer("go_round")
    assert (scene.party.today.hexes, scene.sheet().troubles) == (2, {Trouble.FATIGUE: 1})


def test_turning_back_leaves_the_party_where_it_was(dice):
    scene = refereed()
    scene.go(*HAZARD)
    scene.answer("turn_back")
    assert scene.party.hex == WILDS


def test_want_warns_for_two_nights_then_costs_hp_and_at_last_kills(dice):
    dice["death"] = 1
    scene = refereed()
    scene.sheet().rations = 0
    nights = [scene.camp().one(ev.Slept) for _ in range(5)]
    assert [(bool(each.thirsty), bool(each.warned), each.wasted.get(1)) for each in nights] == [
        (False, False, None),
        (True, True, None),
        (True, False, 1),
        (True, False, 2),
        (True, False, 3),
    ]
    assert scene.party.travellers == []


def test_a_long_camp_ends_before_want_costs_hp(dice):
    scene = refereed()
    scene.do(Camp(nights=14))
    assert (scene.party.day, hp(scene)) == (4, [6])


def test_one_who_was_set_to_0_hp_by_hand_rolls_before_going_in(dice):
    scene = at_a_site()
    scene.sheet().hp = 0
    assert not scene.do(GoIn()).one(ev.LayDying).died


def test_a_fed_night_heals_and_spare_water_is_drunk_only_when_it_is_needed(dice):
    carry(scene := refereed(), Benefit.WATER)
    scene.sheet().hp = 4
    scene.camp()
    assert (hp(scene), len(scene.sheet().items)) == ([5], 1)
    scene.camp()
    assert (hp(scene), scene.sheet().items, scene.sheet().troubles) == ([6], [], {})


def test_beating_those_who_live_there_clears_a_site_and_wins_its_whole_hoard(dice):
    dice |= WINS
    scene = at_a_site()
    told = delve(scene, encounter="fight")
    rooms = scene.campaign.rooms_of(site(scene).id).records
    assert [each.number for each in told.all(ev.SteppedIn)] == [1, 2, 3, 4, 5]
    assert (told.all(ev.Pocketed)[-1].coin, site(scene).state) == (rooms[-1].coins, SiteState.CLEARED)
    with pytest.raises(Refusal, match="nothing here"):
        scene.do(GoIn())


def test_sneaking_past_them_wins_half_and_leaves_only_their_room(dice):
    dice |= WINS
    scene = at_a_site()
    hoard = scene.campaign.rooms_of(site(scene).id).records[-1].coins
    assert delve(scene, encounter="sneak").one(ev.Pocketed).coin == hoard // 2
    again = delve(scene, encounter="fight")
    assert (again.one(ev.SteppedIn).number, again.one(ev.Pocketed).source != "hoard") == (4, True)
    assert site(scene).state is SiteState.CLEARED


def test_leaving_keeps_the_rooms_that_are_done(dice):
    scene = at_a_site()
    seen = [[each.number for each in delve(scene, delve="leave", trap="go_round").all(ev.SteppedIn)] for _ in range(2)]
    assert (seen[0][0], seen[1][0]) == (1, seen[0][-1] + 1)
    assert site(scene).state is SiteState.ENTERED


def test_nobody_is_asked_to_press_on_into_a_quiet_room(dice):
    dice |= WINS | {"sneak": 1}
    scene, ahead = at_a_site(), []
    told = scene.do(GoIn())
    while question := scene.question:
        ahead += [scene.party.delving.ahead] * (question.kind == "delve")
        told += scene.answer("sneak" if question.kind == "encounter" else question.options[0])
    assert "nothing" not in ahead
    assert len(ahead) < len(told.all(ev.SteppedIn)) - 1
    assert told.one(ev.CameOut).still_held


def test_a_party_hears_no_tale_twice_while_there_are_others(dice):
    scene, site = refereed(), Site(id=1, hex=NORTH)
    turn = SimpleNamespace(party=scene.party, luck=Random)
    assert len({quests._unheard(turn, "rumours-of-lairs", site) for _ in range(8)}) == 8


@pytest.mark.parametrize(("way", "surprise"), [("go_through", "ours"), ("go_round", "")])
def test_care_over_a_trap_gives_up_the_surprise(dice, way, surprise):
    dice |= WINS
    assert delve(at_a_site(), trap=way, encounter="fight").all(ev.RoundFought)[0].surprise == surprise


def go_in_until(scene, kind):
    scene.do(GoIn())
    while scene.question.kind != kind:
        scene.answer("fight" if scene.question.kind == "encounter" else scene.question.options[0])
    return scene


def test_farther_out_a_larger_party_finds_more_at_home(dice):
    dice |= WINS
    one, two, four = (len(go_in_until(at_a_site(size, danger=2), "encounter").party.standoff.hp) for size in (1, 2, 4))
    assert one == two == four / 2


@pytest.mark.parametrize("is_alone", [False, True], ids=["several", "one keeper"])
@pytest.mark.parametrize(("travellers", "hirelings"), [(1, 0), (1, 2), (3, 0), (6, 0)])
@pytest.mark.soak
def test_near_home_the_keepers_are_a_match_for_any_party(dice, travellers, hirelings, is_alone):
    dice |= WINS | {"reaction": 6}
    scene = at_a_site(travellers)
    scene.sheet().hirelings = [Hireling(f"Hand {number}", "guard", 1, 3, 7) for number in range(hirelings)]
    if is_alone:
        lair = site(scene)
        lone = replace(lair, occupants=replace(lair.occupants, count=1))
        scene.campaign.record(Charted("amend", lone, amended=("occupants",)))
    go_in_until(scene, "encounter")
    assert 0.4 < odds(scene)["fight"] < 0.9
    assert (len(scene.party.standoff.hp) == 1) == (is_alone and travellers < 6), "only six call for company"


def test_each_dig_is_worth_twice_the_last_at_longer_odds(dice):
    dice |= WINS | {"dig": 5}
    scene, offers = go_in_until(at_a_site(), "dig"), []
    before, first = scene.party.winnings, scene.party.delving.dig.prize
    while scene.question:
        offers.append((scene.party.delving.dig.prize / first, round(odds(scene)["dig"], 2)))
        scene.answer("dig")
    assert offers == [(1, 0.67), (2, 0.5), (4, 0.33)]
    assert scene.party.winnings == scene.sheet().coin == before + 7 * first


def test_a_cave_in_buries_all_that_the_hoard_gave_and_no_ward_stops_it(dice):
    dice |= WINS | {"dig": 3, "damage": 4}
    scene = go_in_until(at_a_site(), "dig")
    carry(scene, Benefit.WARD)
    purse = scene.party.winnings - scene.party.delving.dig.at_stake
    scene.answer("dig")
    scene.answer("dig")
    assert (scene.party.winnings, scene.sheet().coin, hp(scene), scene.question) == (purse, purse, [2], None)
    assert site(scene).state is SiteState.CLEARED


def test_a_published_dungeon_ends_at_its_door_and_is_not_cleared(dice):
    dice |= WINS
    scene = at_a_site(features=6)
    assert delve(scene, encounter="fight").one(ev.CameOut).door == site(scene).door != ""
    assert site(scene).state is SiteState.ENTERED
    with pytest.raises(Refusal):
        scene.do(GoIn())


def test_a_quiet_place_gives_its_offer_once(dice):
    scene = at_a_site(features=1)
    scene.sheet().hp, scene.sheet().troubles, scene.party.today.waterless = 1, {Trouble.CURSE: 1}, True
    told = delve(scene)
    assert site(scene).offer.outcome in [each.text for each in told.all(ev.Noticed)]
    assert not told.all(ev.RoundFought)
    with pytest.raises(Refusal):
        scene.do(GoIn())


def test_a_route_goes_round_a_hazard_but_stops_for_an_encounter(dice):
    route = FollowRoute(route=Route(Hex(20, 16), StopFor.NOTHING))
    dice["exploration"] = 5
    told = refereed().do(route, "exploration d6 5")
    assert ({each.outcome for each in told.all(Deed)}, told.one(RouteStopped).reason) == (
        {Upshot.GONE_ROUND},
        "arrived",
    )
    scene = refereed()
    scene.do(route, "exploration d6 1", "encounter-kind d6 3")
    assert (scene.question.kind, scene.party.hex) == ("encounter", NORTH)


def test_a_lucky_forage_does_not_halt_a_route(dice):
    scene = Scene()
    scene.party.today.hexes = 2
    told = scene.do(FollowRoute(route=Route(Hex(20, 18))), "forage@1 d20 1", "exploration d6 3")
    assert (told.one(Windfall).herb, told.one(RouteStopped).reason) == (False, "arrived")


def test_a_town_turns_the_haul_into_levels_mends_all_but_death_dice_and_has_a_rumour(dice):
    scene = refereed(2, at=BY_TOWN)
    scene.party.winnings, scene.sheet().hp, scene.sheet().rations = 250, 1, 0
    scene.sheet().troubles = {Trouble.DEATH_DIE: 1, Trouble.MUD: 2, Trouble.CURSE: 1}
    assert scene.go().one(ev.Welcomed).levels == {1: 2, 2: 2}
    assert (hp(scene), scene.sheet().rations, scene.sheet().troubles) == ([9, 9], 5, {Trouble.DEATH_DIE: 1})
    assert (scene.party.winnings, scene.party.hex.distance(scene.party.quest.hex)) == (0, 4)
    assert scene.place(scene.party.quest.hex).all(Site)


def test_the_shop_buys_treasure_and_sells_what_can_be_paid_for(dice):
    scene = refereed(at=BY_TOWN)
    scene.sheet().items.append(Item("A ruby", worth=85))
    with pytest.raises(Refusal, match="in a town"):
        scene.do(Shop(traveller=1, ware="rations"))
    scene.go()
    with pytest.raises(Refusal, match="costs 80 coin, and this traveller has 0"):
        scene.do(Shop(traveller=1, ware="mount"))
    for ware in (shop.sales(scene.sheet())[0].id, "mount", "rations"):
        scene.do(Shop(traveller=1, ware=ware))
    sheet = scene.sheet()
    assert (sheet.coin, sheet.items, sheet.mounted, sheet.rations, sheet.experience) == (0, [], True, 10, 0)
