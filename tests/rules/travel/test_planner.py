"""The way of fewest days, from what the party knows."""

import random
from dataclasses import replace

import pytest

from rules.errors import Refusal
from rules.travel.campaign import KnownLand, Place
from rules.travel.hexes import DIRECTIONS, Direction, Hex
from rules.travel.movement import ways, worst
from rules.travel.planner import Unreachable, plan_route
from rules.travel.records import Ground, Road
from rules.travel.state import CampaignSettings, Pace, Party, Today, Traveller, Trouble
from rules.travel.terrain import DRY, HILLS, PLAINS, Terrain
from tests.soak import quick_and_soaked

START = Hex(20, 20)
USUAL = CampaignSettings()
FLAT, MOUNTAINS, DESERT = Terrain.of(PLAINS, PLAINS), Terrain.of(HILLS, HILLS), Terrain.of(DRY, DRY)


def party(travellers=1, **state):
    return Party(hex=START, travellers=[Traveller(number + 1) for number in range(travellers)], **state)


def road(start, *directions):
    pieces = []
    for direction in map(Direction, directions):
        pieces.append(Road(id=len(pieces), hex=start, direction=direction))
        start = start.step(direction)
        pieces.append(Road(id=len(pieces), hex=start, direction=direction.opposite))
    return pieces


def test_the_estimate_counts_days_camps_and_rations():
    plan = plan_route(party(3), USUAL, KnownLand(), Hex(20, 15))
    assert plan.hexes == tuple(START.line(Direction.N, 5))
    assert (plan.days, plan.camps, plan.rations) == (3, (Hex(20, 18), Hex(20, 16)), 6)
    assert plan_route(party(3), CampaignSettings(eating=False), KnownLand(), Hex(20, 15)).rations == 0


def test_a_spent_day_adds_a_camp_and_no_day_of_walking():
    plan = plan_route(party(today=Today(hexes=2, ground={})), USUAL, KnownLand(), Hex(20, 18))
    assert (plan.days, plan.camps, plan.rations) == (1, (START,), 1)


def test_unknown_land_is_crossed_in_a_straight_line():
    plan = plan_route(party(), USUAL, KnownLand(), Hex(40, 20))
    assert len(plan.hexes) == 21
    assert {hex.half_row - START.half_row for hex in plan.hexes} <= {-1, 0, 1}


def test_a_longer_way_by_road_is_taken_when_it_saves_a_day():
    land = KnownLand().knowing(road(START, "NE", *["N"] * 7, "NW"))
    plan = plan_route(party(), USUAL, land, Hex(20, 12))
    assert (len(plan.hexes) - 1, plan.days) == (9, 3)


def test_of_two_ways_as_good_the_familiar_one_is_taken():
    for familiar in (Hex(21, 19), Hex(21, 20)):
        assert familiar in plan_route(party(), USUAL, KnownLand(frozenset({familiar})), Hex(22, 20)).hexes


def test_the_hex_where_the_party_stands_is_refused():
    with pytest.raises(Refusal, match="already at 2020"):
        plan_route(party(), USUAL, KnownLand(), START)


def test_scouting_while_hunting_reaches_only_what_good_going_does():
    slow, land = party(pace=Pace.SCOUT, hunting=True), KnownLand().knowing(road(START, "N", "N"))
    assert plan_route(slow, USUAL, land, Hex(20, 18)).days == 2
    with pytest.raises(Unreachable, match="cannot reach 2017"):
        plan_route(slow, USUAL, land, Hex(20, 17))


def moved(walker, settings, place, direction):
    """The party after one move by the rules of the day, with no dice; None if it cannot make it."""
    way = ways(walker, settings, place)[direction]
    if not way.open:
        walker = camped(walker)
        way = ways(walker, settings, place)[direction]
    if not way.open:
        return None
    today = replace(walker.today, hexes=walker.today.hexes + 1, ground=worst(walker.today.ground, way.ground))
    return replace(walker, hex=way.hex, today=today)


def camped(walker):
    pace, hunting = walker.planned
    return replace(walker, day=walker.day + 1, today=Today(), pace=pace, hunting=hunting, tomorrow=None)


def earliest_days(walker, settings, place, last_day):
    """The first day on which each hex can be entered, by trying every move and every camp from every position."""
    earliest, tried, waiting = {}, set(), [walker]
    while waiting:
        walker = waiting.pop()
        ground = walker.today.ground
        position = (walker.hex, walker.day, walker.today.hexes, sum(worst(ground).values()))
        if walker.day > last_day or position in tried:
            continue
        tried.add(position)
        earliest[walker.hex] = min(walker.day, earliest.get(walker.hex, last_day))
        waiting.append(camped(walker))
        for way in ways(walker, settings, place).values():
            if way.open:
                today = replace(walker.today, hexes=walker.today.hexes + 1, ground=worst(ground, way.ground))
                waiting.append(replace(walker, hex=way.hex, today=today))
    return earliest


def random_map(chance, hexes):
    records = [Ground(id=0, hex=hex, terrain=chance.choice([FLAT, FLAT, MOUNTAINS, DESERT])) for hex in hexes]
    records = chance.sample(records, len(records) * 4 // 5)
    for hex in chance.sample(hexes, 5):
        directions = [chance.choice(DIRECTIONS)] * chance.randint(1, 4)
        records += road(hex, *directions[: len(hex.line(directions[0], len(directions))) - 1])
    return records, frozenset(chance.sample(hexes, chance.randrange(len(hexes))))


def random_party(chance, hex):
    sheet = Traveller(1, mounted=chance.random() < 0.3, troubles=chance.choice([{}, {}, {Trouble.LAME: 1}]))
    walker = Party(hex=hex, travellers=[sheet], pace=chance.choice(list(Pace)), hunting=chance.random() < 0.3)
    walker.raining, walker.lost, walker.terrible = (chance.random() < 0.2 for _ in range(3))
    walker.today.soldiering = chance.random() < 0.3
    if chance.random() < 0.5:
        walker.today.hexes, walker.today.ground = 1, chance.choice([{}, {"road": 1}, {"terrible": -1}])
        walker.tomorrow = chance.choice([None, (chance.choice(list(Pace)), chance.random() < 0.5)])
    return walker


@pytest.mark.parametrize("seed", quick_and_soaked(range(40), 8))
def test_no_way_at_all_arrives_sooner_than_the_plan_and_the_plan_can_be_walked(seed):
    # In a corner of the map, which keeps the exhaustive search small and tries the edges too.
    chance, hexes, last_day = random.Random(seed), Hex(0, 0).within(6), 3
    (records, familiar), walker = random_map(chance, hexes), random_party(chance, chance.choice(Hex(0, 0).within(2)))
    settings = CampaignSettings(modifier_cap=chance.choice([1, 2]))
    land, places = KnownLand(familiar).knowing(records), {hex: Place(familiar=True) for hex in familiar}
    for record in records:
        places.setdefault(record.hex, Place()).records.append(record)

    def place(hex):
        return places.get(hex, Place())

    earliest = earliest_days(walker, settings, place, last_day)
    for destination in set(hexes) - {walker.hex}:
        try:
            plan = plan_route(walker, settings, land, destination)
        except Unreachable:
            assert destination not in earliest
            continue
        arrival = walker.day + len(plan.camps)
        assert earliest.get(destination) == (arrival if arrival <= last_day else None)
        walking = walker
        for hex in plan.hexes[1:]:
            (direction,) = [way for way, beyond in walking.hex.neighbours().items() if beyond == hex]
            walking = moved(walking, settings, place, direction)
        assert (walking.hex, walking.day) == (destination, arrival)
