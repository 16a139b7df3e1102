"""With no GM, each card and each report agrees with what the dice did."""

import re

import pytest

from rules.travel.hexes import TOWN, Hex
from rules.travel.referee import shop
from rules.travel.state import CampaignSettings
from tests.bot.night import menus, text
from tests.bot.referee.test_play import CRYPT, LOSING, THREAT, WINNING, buy
from tests.bot.travel.verbs import QUIET, live, offered, press, walk

pytestmark = pytest.mark.usefixtures("seeded")


async def on_to(player, label):
    while label not in offered(player):
        await press(player, "Fight" if "Fight" in offered(player) else offered(player)[0])


async def test_the_shop_says_when_a_salve_and_mail_work(ana):
    card = (await press(ana, "Shop")).last
    meanings = {each.value: each.description for menu in menus(card) for each in menu.options}
    assert "half HP or less, never mid-fight" in meanings["salve"]
    assert "each blow in a fight" in meanings["mail"]
    assert all(ware.id in meanings for ware in (*shop.SUPPLIES, *shop.ARMS))


async def test_a_lost_fight_is_warned_of_and_reported_without_a_false_count_of_hp(ana, bram, dice):
    await buy(ana, (await press(ana, "Shop")).last, "Buy", "salve")
    await walk(ana, "N")
    dice |= THREAT | LOSING | {"encounter-kind": 6, "reaction": 1, "death#0": 1, "death#1": 6}
    await walk(ana, "N")
    assert "Losing costs all coin and your best gear." in live(ana)
    for choice in ("Fight", "Fight it out"):
        await press(ana, choice)
        await press(bram, choice)
    dice |= QUIET
    cost = re.search("It cost them.*", (await press(bram, "Head home")).text)[0]
    assert ("HP" in cost, cost.endswith("**Bram** nearly died.")) == (False, True)


async def test_the_last_round_says_who_fell_before_it(ana, bram, dice):
    await bram.slash("party adjust", hp="1")
    dice |= THREAT | {"fighter": 1, "foe": 2}
    await walk(ana, "N")
    for choice in ("Fight", "Fight it out"):
        await press(ana, choice)
        await press(bram, choice)
    told = text(*ana.sees)
    assert re.search(r"Round \d+ against the \D+\n", told)
    assert re.search(r"(Ana|Bram) fell in round \d", told)


@pytest.mark.parametrize("reaction", [2, 3, 4])
async def test_the_ways_that_a_talk_can_go_add_up_to_its_chance(ana, dice, reaction):
    await ana.slash("party adjust", coin="100")
    dice |= THREAT | {"encounter-kind": 4, "reaction": reaction}
    await walk(ana, "N")
    whole, *parts = map(int, re.findall(r"(\d+)%", re.search(r"\*\*Talk, .*", live(ana))[0]))
    assert sum(parts) == whole
    assert "if you pay up to" in live(ana)


async def test_rations_that_were_given_away_are_part_of_the_cost(ana, dice):
    await ana.slash("party adjust", coin="0")
    dice |= THREAT | {"encounter-kind": 4, "reaction": 3, "talk": 3}
    await walk(ana, "N")
    await press(ana, "Talk")
    assert "You hand over **3 rations**" in (await press(ana, "Pay")).text + live(ana)
    assert "It cost them 3 rations." in (await press(ana, "Head home")).text


@pytest.mark.parametrize(("dig", "ending"), [(1, ", but lost the coin in a cave-in."), (6, ".")])
async def test_a_report_tells_what_became_of_a_hoard(ana, dice, dig, ending):
    dice |= CRYPT | WINNING | {"dig": dig, "damage": 1}
    await walk(ana, "N")
    await on_to(ana, "Quickly")
    assert "You keep the surprise either way." in live(ana)
    await on_to(ana, "Dig")
    await press(ana, "Dig")
    if "Leave" in offered(ana):
        await press(ana, "Leave")
    assert f"They took its hoard{ending}" in (await press(ana, "Head home")).text


async def test_of_two_sites_in_a_hex_the_card_names_the_one_that_is_next(ana, dice):
    rumoured, grid = Hex.numbered(int(re.search(r"It lies at (\d+)", text(*ana.sees))[1])), CampaignSettings().grid
    await walk(ana, next(way for way in grid.directions if grid.distance(grid.step(TOWN, way), rumoured) == 1))
    dice |= CRYPT
    await press(ana, "Chase the rumour")
    name = re.search(r"Of 2 sites here, you go into \*\*(.+)\*\* next", live(ana))[1]
    await press(ana, "Go in")
    await press(ana, "Leave")
    assert re.search(r"you go into \*\*(.+)\*\* next", live(ana))[1] != name


async def test_the_live_card_shows_no_die_that_nobody_owns(ana, dice):
    dice |= THREAT
    await walk(ana, "N")
    assert set(re.findall(r"\bd(\d+):", text(*ana.sees))) == {"6"}
