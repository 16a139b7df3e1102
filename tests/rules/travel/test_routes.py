"""A stretch of a route is one turn, and yet the same as its moves made by hand."""

import copy
import random
from dataclasses import replace

import pytest

from rules.errors import Refusal
from rules.play import Event
from rules.travel.campaign import Campaign
from rules.travel.events import Camped, Entered, Found, Halted, Result, RouteStopped, TracesAvoided
from rules.travel.hexes import TOWN, Direction, Hex
from rules.travel.land.landscapes import terrain_called
from rules.travel.land.rolls import land_at
from rules.travel.land.wilds import Wilds
from rules.travel.orders import ORDERS, choices
from rules.travel.orders.overrides import Teleport
from rules.travel.orders.travel import Begin, FollowRoute, Move
from rules.travel.records import Ground, Road, Site
from rules.travel.routes import STRETCH_HEXES, cautious_answer
from rules.travel.save import PartySave
from rules.travel.shores import LONGEST_SHORE_WALK
from rules.travel.sites import Presence
from rules.travel.state import CampaignSettings, Pace, Route, StopFor
from rules.travel.terrain import OPEN_WATER
from tests.rules.travel.script import BY_TOWN, FAR_NORTH, NORTH, WILDS, Scene, Told
from tests.soak import quick_and_soaked

FIVE_NORTH, PLAINS = Hex(20, 15), terrain_called("Plains")
ENCOUNTER, TRACES, WEATHER, HAZARD = 1, 2, 3, 5


def set_out(scene, destination, stop_for="anything", *faces):
    """Open a stretch whose moves roll these exploration dice, and then only sunshine, with every forage failing."""
    scene.trek.begin(FollowRoute(route=Route(destination, StopFor(stop_for))))
    for move in range(STRETCH_HEXES):
        suffix = f"+{scene.party.turns + move}" if move else ""
        calm = {"exploration#0": faces[move] if move < len(faces) else WEATHER, "forage@1#0": 20}
        calm |= {"weather-while-sunny#0": 20, "weather-while-sunny#1": 20}
        scene.trek.turn.tape.picks |= {key + suffix: face for key, face in calm.items()}
    return scene.draft()


def walk(scene, *route):
    set_out(scene, *route)
    return scene.publish()


def stop(told):
    assert isinstance(told[-1], RouteStopped)
    return told[-1].reason, told[-1].hexes


def trail(told):
    return [entered.hex for entered in told.all(Entered)]


def wide_plains():
    return Scene(plains=16)


@pytest.mark.parametrize(
    "stop_for, face, stopped",
    [
        ("anything", WEATHER, ("arrived", 5)),
        ("anything", ENCOUNTER, ("find", 2)),
        ("anything", HAZARD, ("find", 2)),
        ("encounters", ENCOUNTER, ("find", 2)),
        ("encounters", HAZARD, ("arrived", 5)),
        ("encounters", TRACES, ("arrived", 5)),
        ("nothing", ENCOUNTER, ("arrived", 5)),
        ("nothing", TRACES, ("arrived", 5)),
    ],
)
def test_what_each_kind_of_route_stops_for(stop_for, face, stopped):
    scene = wide_plains()
    told = walk(scene, FIVE_NORTH, stop_for, WEATHER, face)
    assert stop(told) == stopped
    assert bool(told.all(TracesAvoided)) == (face == TRACES)
    assert scene.party.route == (None if stopped[0] == "arrived" else Route(FIVE_NORTH, StopFor(stop_for)))


def test_a_choice_is_put_to_the_party_and_the_route_outlives_a_restart():
    scene = wide_plains()
    assert trail(walk(scene, FIVE_NORTH, "anything", WEATHER, TRACES)) == [NORTH, FAR_NORTH]
    assert scene.question.kind == "traces"
    scene.trek = PartySave.load(scene.trek.save())
    assert stop(scene.answer("veer_off")) == ("choice", 2)
    scene.trek = PartySave.load(scene.trek.save())
    assert choices(scene.party, scene.campaign.settings, scene.ways)[0] == "continue"
    assert trail(scene.do(ORDERS["continue"])) == [Hex(20, 17)]


def test_the_tape_holds_directions_and_not_the_land():
    scene = Scene(plains=40)
    scene.campaign.seen = {record.id for place in scene.campaign.places.values() for record in place.records}
    walk(scene, Hex(20, 0), "anything", *[WEATHER] * 11, TRACES)
    assert scene.question and len(scene.trek.save()) < 20_000


def test_a_stretch_is_at_most_twelve_hexes_and_camps_as_it_must():
    scene = wide_plains()
    told = walk(scene, Hex(20, 5), "nothing")
    assert stop(told) == ("distance", 12)
    assert len(told.all(Camped)) == 5
    assert scene.party.turns == 12


def test_a_stretch_ends_in_a_town_on_the_way():
    assert stop(walk(Scene(at=BY_TOWN), Hex(50, 47), "nothing")) == ("town", 1)


def test_a_move_by_hand_or_by_the_gm_ends_the_route_and_a_camp_does_not():
    for order in (Move(direction=Direction.N), Teleport(hex=WILDS)):
        scene = wide_plains()
        walk(scene, FIVE_NORTH, "anything", ENCOUNTER)
        scene.camp()
        assert scene.party.route
        scene.do(order)
        assert "continue" not in choices(scene.party, scene.campaign.settings, scene.ways)
        with pytest.raises(Refusal, match="not on a route"):
            scene.do(ORDERS["continue"])


@pytest.mark.parametrize("destination, cause", [(WILDS, "already at 2020"), (NORTH, "cannot reach 2019")])
def test_a_refused_destination_changes_nothing(destination, cause):
    scene = Scene()
    scene.pace("scout", hunting=True)
    before = scene.trek.save()
    with pytest.raises(Refusal, match=cause):
        walk(scene, destination)
    assert scene.trek.save() == before


def test_a_party_that_finds_no_way_on_stops_and_keeps_its_route():
    scene = wide_plains()
    scene.sheet().mounted = True
    scene.pace("scout", hunting=True)
    for hex in FAR_NORTH.within(1):
        if hex != NORTH:
            scene.paint(hex, "hills", "hills")
    assert stop(walk(scene, FAR_NORTH, "nothing")) == ("stuck", 1)
    assert choices(scene.party, scene.campaign.settings, scene.ways).index("continue") > 0, (
        "the first choice has to move the game on"
    )
    scene.pace("go")
    assert choices(scene.party, scene.campaign.settings, scene.ways)[0] == "continue"


def test_a_route_knows_nothing_of_a_road_or_a_mountain_that_the_party_has_not_seen():
    plain, secretive = wide_plains(), wide_plains()
    secretive.paint(Hex(20, 14), "hills", "hills")
    for hex in Hex(22, 20).line(Direction.N, 12):
        secretive.put(hex, Road, direction=Direction("N"))
        secretive.put(hex, Road, direction=Direction("S"))
    straight, round_about = (trail(walk(scene, Hex(20, 9), "nothing")) for scene in (plain, secretive))
    assert round_about[:5] == straight[:5] == WILDS.line(Direction.N, 5)[1:]
    assert Hex(20, 14) in straight
    assert Hex(20, 14) not in round_about, "once it has seen the mountain, it plans again"


def test_a_road_that_comes_into_view_is_taken_if_it_is_quicker():
    scene = wide_plains()
    # The party knows the road but for its near end, without which it saves nothing.
    road = [scene.put(hex, Road, direction=Direction("N")) for hex in Hex(21, 17).line(Direction.N, 6)]
    scene.campaign.seen = {each.id for each in (*road, scene.put(Hex(21, 10), Road, direction=Direction("NW")))}
    assert Hex(21, 17) not in trail(set_out(copy.deepcopy(scene), Hex(20, 10), "nothing"))
    scene.put(FAR_NORTH, Road, direction=Direction("NE"))
    assert Hex(21, 17) in trail(walk(scene, Hex(20, 10), "nothing"))


def test_it_stops_for_a_feature_that_is_new_to_the_party_and_not_for_one_that_it_has_visited():
    for known, stopped in ((False, ("find", 2)), (True, ("arrived", 5))):
        scene = wide_plains()
        tower = scene.put(FAR_NORTH, Site, sight="A tower")
        scene.place(FAR_NORTH).unheard = [] if known else [tower.id]
        scene.place(FAR_NORTH).familiar = known
        assert stop(walk(scene, FIVE_NORTH)) == stopped


def test_a_landmark_is_told_from_next_door_and_on_first_reaching_it():
    scene = wide_plains()
    scene.place(FAR_NORTH).unheard = [scene.put(FAR_NORTH, Site, presence=Presence.LANDMARK, sight="A tower").id]
    assert [found.afar for found in walk(scene, FIVE_NORTH, "nothing").all(Found)] == [True, False]
    scene.place(FAR_NORTH).unheard = []
    assert not walk(scene, WILDS, "nothing").all(Found)


def test_it_does_not_stop_for_what_the_gm_hides():
    scene = wide_plains()
    scene.trek.hide(set_out(scene, FIVE_NORTH, "anything", WEATHER, HAZARD).one(Found).part, True)
    assert stop(scene.publish()) == ("arrived", 5)


def test_a_gm_rerolls_or_rewrites_one_hex_of_a_stretch_and_no_other():
    scene = wide_plains()
    before = set_out(scene, FIVE_NORTH, "nothing", HAZARD, HAZARD, HAZARD)
    assert len({result.part for result in before}) == len(before)
    assert len({die.key for die in before.dice}) == len(before.dice)
    first, second, third = before.all(Found)
    scene.trek.rewrite(third.part, "A rope bridge")
    scene.trek.reroll(scene.campaign, second.part)
    after = scene.publish().all(Found)
    assert after[0] == first
    assert after[1].dice != second.dice
    assert (after[2].fact.text, after[2].dice) == ("A rope bridge", third.dice)


def random_scene(chance, seed):
    flags = {name: chance.random() < 0.5 for name, value in CampaignSettings() if isinstance(value, bool)}
    campaign = Campaign(seed, CampaignSettings(modifier_cap=chance.randint(1, 2), **flags))
    scene = Scene(chance.randint(1, 5), at=TOWN, plains=-1, seed=seed, campaign=campaign)
    scene.party.pace = chance.choice(list(Pace))
    for sheet in scene.party.travellers:
        sheet.ranger, sheet.mounted = chance.random() < 0.2, chance.random() < 0.6
    scene.trek.begin(Begin())
    scene.publish()
    return scene


def play(scene, order, answer):
    """Carry out an order with its own dice, and return every event."""
    start = len(scene.events)
    scene.trek.begin(order)
    scene.publish()
    while scene.question:
        scene.trek.answer(answer(scene.question))
        scene.publish()
    return scene.events[start:]


def unnamed(event):
    """An event less the ends of the names that tell apart the moves of a stretch."""
    if not isinstance(event, Result):
        return event
    dice = [die._replace(key=die.key.partition("+")[0]) for die in event.dice]
    return replace(event, part=event.part.partition("+")[0], dice=dice)


def boldly(question):
    return question.options[0]


@pytest.mark.parametrize("stop_for", list(StopFor))
@pytest.mark.parametrize("seed", quick_and_soaked(range(12), 2))
def test_a_route_gives_the_same_world_sheets_dice_and_events_as_its_moves_made_by_hand(stop_for, seed):
    chance = random.Random(f"{stop_for} {seed}")
    routed = random_scene(chance, f"{stop_for} {seed}")
    by_hand = copy.deepcopy(routed)
    by_hand_answer = boldly if stop_for is StopFor.ANYTHING else cautious_answer
    ring = [hex for hex in TOWN.within(14) if hex.distance(TOWN) > 7]
    far = chance.choice([hex for hex in ring if not land_at(Wilds(routed.campaign.seed), hex).terrain.open_water])
    for destination in (far, TOWN):
        order = FollowRoute(route=Route(destination, stop_for))
        while routed.party.hex != destination:
            *events, stopped = play(routed, order, boldly)
            assert Event.from_json(stopped.to_json()) == stopped
            assert not Told(events).all(Halted)
            moves = [Move(direction=entered.direction) for entered in Told(events).all(Entered)]
            assert 1 <= len(moves) == stopped.hexes <= STRETCH_HEXES
            assert list(map(unnamed, events)) == [
                each for move in moves for each in play(by_hand, move, by_hand_answer)
            ]
            assert replace(routed.party, route=None) == by_hand.party
            assert routed.campaign == by_hand.campaign
            order = ORDERS["continue"]
        assert routed.party.route is None


def facing_a_sea(north_shore):
    """Unseen open water lies right across the map, from two hexes north of the party."""
    scene = Scene(plains=0)
    for hex in (Hex(column, row) for column in range(45) for row in range(24)):
        scene.put(hex, Ground, terrain=OPEN_WATER if north_shore < hex.row < 18 else PLAINS)
    return scene


def walk_to_the_end(scene, destination):
    order, stops = FollowRoute(route=Route(destination, StopFor.NOTHING)), []
    scene.sheet().rations = scene.sheet().hp = 99
    while not stops or scene.party.route:
        stops.append(play(scene, order, cautious_answer)[-1])
        order = ORDERS["continue"]
        assert len(stops) < 10
    return stops[-1].reason, sum(each.hexes for each in stops)


def test_a_route_to_unseen_open_sea_ends_on_the_shore():
    assert walk_to_the_end(facing_a_sea(0), Hex(20, 8)) == ("water", 2)


def test_a_route_to_land_beyond_a_sea_follows_the_shore_only_so_far():
    reason, walked = walk_to_the_end(facing_a_sea(10), Hex(20, 8))
    assert reason == "shore"
    assert LONGEST_SHORE_WALK < walked <= 2 * LONGEST_SHORE_WALK
