"""Seats, the waiting list, and starting."""

import asyncio

import pytest

from bot.services.actor import Actor
from bot.services.nights import seats
from rules.travel.hexes import Hex
from rules.travel.records import Site
from rules.travel.sites import SiteKind
from rules.travel.standing import SiteState
from rules.travel.weeks.lairs import in_the_news
from tests.bot.gm import edits
from tests.bot.gm.verbs import query, records, state
from tests.bot.night import labels, menus, text
from tests.bot.nights.verbs import (
    FRIDAY,
    called,
    change,
    events,
    panel,
    post,
    seated,
    sign_up,
    start,
    time_comes,
    waiting,
)
from tests.bot.own_world.verbs import add_site
from tests.bot.travel.test_calendar import let_pass
from tests.bot.travel.test_deeds import record
from tests.bot.travel.test_in_town import award
from tests.bot.travel.verbs import QUIET, as_shown, board, end_character, go


def travellers(night, party):
    sql = "SELECT name FROM members JOIN games ON id = game WHERE number = ? AND NOT gone ORDER BY seat"
    return [name for (name,) in query(night, sql, party)]


async def test_from_five_who_sign_up_for_four_seats_to_the_news_of_who_has_moved_into_the_lair(
    night, clock, dice, five
):
    ana, bram, *_ = five
    await night.gm.slash("gm rumour", hex="5046", text="A bell rings under the hill")
    card = (await ana.slash("expedition", when="friday 8pm", goal="5046", seats=4, zone="london")).public[0]
    assert "You are 1st on the waiting list" in (await sign_up(card, *five)).whisper
    assert (seated(ana, card), waiting(ana, card)) == (["Ana", "Bram", "Cleo", "Dara"], "Emil")

    await bram.press("Withdraw", on=card)
    going = ["Ana", "Cleo", "Dara", "Emil"]
    assert (seated(ana, card), waiting(ana, card)) == (going, "")

    await time_comes(night, clock, 2, 20)
    await time_comes(night, clock, 3, 19)
    assert called(ana, "You have a seat") == [["Emil"]]
    assert called(ana, "Your game night starts") == [going, going]

    await time_comes(night, clock, 3, 20)
    assert "Party 1 has started" in await start(ana, card, "Set out here")
    assert travellers(night, 1) == going
    assert str(state(night).hex) == "5046"
    assert "Camp" in labels(ana.card())
    assert called(ana, "has started") == [going]
    assert not labels(ana.fresh(card))
    assert not events(night)
    assert "has started" in (await ana.press_old(card, "Start")).whisper

    gm = night.gm
    dice.update({"exploration": 6, "features": 4, "lairs": 2, "room-count": 1})
    await go(ana, "N")
    (lair,) = records(night, Site, Hex(50, 45).number)
    assert lair.kind is SiteKind.LAIR
    await record(gm, "1.", "2.", "3.", "4.")
    dice.update(QUIET)
    await ana.slash("travel to", destination="home", stop_for="nothing")
    report = ana.card("report-lines")
    assert "cleared" in text(report).casefold()
    await award(gm, report, experience_each=200)
    assert [sheet.experience for sheet in state(night).travellers] == [200] * 4

    await gm.press("Accept all", on=(await let_pass(gm, "3 weeks")).private[0])
    (taken,) = records(night, Site, lair.hex.number)
    news = as_shown(await board(bram)).partition("News\n")[2].splitlines()[0].casefold()
    assert taken.state is SiteState.REOCCUPIED
    assert "5045" in news
    assert lair.name.casefold() in news
    assert in_the_news(taken.occupants).casefold() in news


async def test_simultaneous_presses_never_overfill_the_seats(night, clock):
    await post(night.ana, seats=4)
    ((code,),) = query(night, "SELECT code FROM game_nights")
    actors = [Actor(night.guild.id, night.channel.id, 100 + n, f"P{n}", FRIDAY - 9) for n in range(12)]
    answers = await asyncio.gather(*(seats.sign_up(night.bot.db, actor, code) for actor in actors * 2))
    promised = {
        actor.name
        for actor, answer in zip(actors * 2, answers, strict=True)
        if answer.view.night.sign_up_of(actor.user) in answer.view.night.seated
    }
    assert promised == {"P0", "P1", "P2", "P3"}

    leaving = (seats.withdraw(night.bot.db, actor, code) for actor in actors[:2])
    *_, last = await asyncio.gather(*leaving, seats.sign_up(night.bot.db, actors[0], code))
    assert [each.player for each in last.view.night.seated] == ["P2", "P3", "P4", "P5"]
    assert len(last.view.night.waiting) == 7


async def test_the_one_who_moves_up_is_told_even_if_the_first_post_fails(night, clock):
    card = await post(night.ana, seats=1)
    await sign_up(card, night.bram, night.cleo)
    night.env.inject_error("POST", "*/messages", status=403, code=50013)
    await night.bram.press("Withdraw", on=card)
    assert not called(night.ana, "You have a seat")
    await time_comes(night, clock, 0, 12, 1)
    assert called(night.ana, "You have a seat") == [["Cleo"]]
    assert "not signed up" in (await night.bram.press("Withdraw", on=card)).whisper


async def test_the_host_sees_who_has_gone_longest_and_picks_from_the_list(night, clock, dice, five):
    ana, bram, cleo, dara, emil = five
    await sign_up(first := await post(ana), bram, cleo)
    await start(ana, first)
    card = await post(ana, f"<t:{FRIDAY + 86400}>", seats=1)
    await sign_up(card, bram, cleo, dara, emil)
    hosting = await panel(ana, card)
    noon = FRIDAY - 80 * 3600
    assert f"Dara · no game night yet\nEmil · no game night yet\nCleo · last game night <t:{noon}:R>" in text(hosting)

    await ana.choose(str(emil.id), on=hosting)
    await ana.choose(str(bram.id), on=hosting)
    assert (seated(ana, card), waiting(ana, card)) == (["Emil"], "Bram, Cleo and Dara")
    assert called(ana, "now on the waiting list") == [["Bram"]]
    for player, how in ((dara, "Add a seat"), (cleo, "First in line")):
        await ana.choose(str(player.id), on=hosting)
        await ana.press(how, on=hosting)
    assert (seated(ana, card), waiting(ana, card)) == (["Emil", "Dara"], "Cleo and Bram")
    await change(ana, card, seats="3")
    assert called(ana, "You have a seat") == [["Emil"], ["Dara"], ["Cleo"]]
    assert not called(ana, "has moved")
    await ana.choose(str(emil.id), on=hosting, menu=1)
    assert seated(ana, card) == ["Dara", "Cleo", "Bram"]
    assert called(ana, "taken you off") == [["Emil"]]


async def test_a_player_picks_their_character_and_last_weeks_party_makes_way(night, clock, dice):
    ana = night.ana
    await ana.slash("party join", name="Wren")
    await ana.slash("party join", name="Moth")
    card = await post(ana, goal="5046")
    place = (await sign_up(card, ana)).private[0]
    assert "You go as **Wren**" in text(place)
    await ana.choose(menus(place)[0].options[0].value, on=place)
    assert "**Ana**, as Moth" in text(ana.fresh(card))

    assert "disbands party 1" in (await ana.press("Start", on=card)).whisper
    await start(ana, card, "Gather in town first")
    assert travellers(night, 2) == ["Moth"]
    assert str(state(night, 2).hex) == "5050"
    await ana.press()
    assert str(state(night, 2).hex) == "5046"


async def test_a_party_in_the_wilds_keeps_its_channel_and_its_characters(night, clock, dice):
    ana, bram = night.ana, night.bram
    await ana.slash("travel go")
    await go(ana, "N")
    card = await post(bram, goal="5052")
    await sign_up(card, ana)
    assert "can go. Ana is out with party 1" in (await bram.press("Start", on=card)).whisper
    await sign_up(card, bram)
    assert labels((await bram.press("Start", on=card)).private[0]) == ["Set out in a thread"]
    assert "**Ana** cannot come" in await start(bram, card)

    ((thread,),) = query(night, "SELECT channel FROM games WHERE number = 2")
    assert night.env.backend.get_channel(thread).parent_id == night.channel.id
    assert night.env.backend.messages[thread]
    assert f"<#{thread}>" in text(ana.fresh(card))
    assert [str(state(night, number).hex) for number in (1, 2)] == ["5049", "5052"]
    assert travellers(night, 2) == ["Bram"]


@pytest.mark.parametrize("is_rumoured", [False, True])
async def test_a_goal_that_the_town_has_not_found_is_explained_and_shown(night, clock, dice, is_rumoured):
    gm, ana = night.gm, night.ana
    await add_site(gm, "5046", "open", "Soot Hall")
    posted = await gm.slash("expedition", when=f"<t:{FRIDAY}:F>", goal="Soot Hall")
    card = posted.public[0]
    await sign_up(card, ana)
    for told in (posted, await gm.press("Start", on=card)):
        assert "**Soot Hall** is at **5046**, but the town does not know" in told.whisper
    by_a_player = await ana.slash("expedition", when=f"<t:{FRIDAY}:F>", goal="Soot Hall")
    assert "knows no place of that name" in by_a_player.whisper
    assert "5046" not in text(*ana.sees)
    if is_rumoured:
        await gm.slash("gm rumour", hex="5046", text="Smoke rises from Soot Hall")
    await start(gm, card)
    assert str(state(night).hex) == ("5046" if is_rumoured else "5050")
    assert ("**Goal: Soot Hall.**" in text(ana.card("travel"))) is not is_rumoured


async def test_a_seated_player_may_start_it_only_once_it_is_time(night, clock, dice):
    card = await post(night.ana)
    assert "Nobody has signed up" in (await night.ana.press("Start", on=card)).whisper
    await sign_up(card, night.bram)
    assert "Start is for the host" in (await night.bram.press("Start", on=card)).whisper
    clock.set(day=3, hour=20)
    assert "Start is for the host" in (await night.cleo.press("Start", on=card)).whisper
    assert "has started" in await start(night.bram, card)


async def test_a_player_whose_character_has_died_since_goes_with_another(night, clock, dice):
    await night.ana.slash("party join", name="Wren")
    await night.ana.slash("party join", name="Moth")
    await sign_up(card := await post(night.ana), night.ana)
    await end_character(night.ana, "Wren", "Bury")
    await start(night.ana, card)
    assert travellers(night, 2) == ["Moth"]


async def test_a_newcomer_who_signs_up_twice_plays_both_nights_as_one_character(night, clock, dice):
    ana = night.ana
    first, second = await post(ana), await post(ana)
    for card in (first, second):
        await sign_up(card, ana)
    await start(ana, first)
    await night.wait(2)
    assert "new character" not in text(ana.fresh(second))
    assert "new character" not in (await ana.press("Start", on=second)).whisper
    await start(ana, second)
    assert query(night, "SELECT name, party FROM characters") == [("Ana", 2)]


async def test_start_says_first_who_cannot_come_and_their_seat_passes_on(night, clock, dice, five, second_channel):
    ana, bram, cleo, dara, _ = five
    await sign_up(card := await post(bram, seats=2), ana, bram, cleo, dara)
    await ana.at(second_channel).slash("party join", name="Wren")
    await go(ana.at(second_channel), "N")
    asked = (await bram.press("Start", on=card)).whisper
    assert "**Ana** cannot come. Wren is out with party 1." in asked
    assert "**Cleo**, with a new character, from the waiting list" in asked
    assert "as Wren" not in asked and "Dara" not in asked
    await start(bram, card)
    assert travellers(night, 2) == ["Bram", "Cleo"]
    assert called(bram, "has started") == [["Bram", "Cleo"]]


async def test_one_whose_character_is_away_can_ask_for_a_new_one(night, clock, dice, second_channel):
    ana = night.ana
    await ana.at(second_channel).slash("party join", name="Wren")
    await go(ana.at(second_channel), "N")
    place = (await sign_up(card := await post(ana), ana)).private[0]
    await ana.choose("0", on=place)
    await start(ana, card)
    assert travellers(night, 2) == ["Ana"]


async def test_behind_the_screen_setting_out_is_a_draft(night, clock, dice):
    await night.gm.slash("gm screen", on=True)
    await sign_up(card := await post(night.ana, goal="5046"), night.ana)
    await start(night.ana, card)
    assert labels(night.ana.card()) == ["Open the draft (GM)"]
    assert str(state(night).hex) == "5050"


async def test_where_a_gm_runs_it_joining_in_the_wilds_takes_a_nod(night, clock, dice, five):
    ana, bram, cleo, dara, emil = five
    await ana.slash("travel go")
    await go(ana, "N")
    await bram.slash("party join")
    await edits.configure(night.gm, run_by_gm=True)

    (asked,) = (await cleo.slash("party join", name="Wren")).public
    assert "**Cleo** asks to join the party in the wilds, with **Wren**" in text(asked)
    assert not query(night, "SELECT id FROM characters WHERE name = 'Wren'")
    for outsider in (cleo, dara):
        assert "one of the party, or a GM" in (await outsider.press("Let them join", on=asked)).whisper
    await bram.press("Let them join", on=asked)
    assert query(night, "SELECT user FROM characters WHERE name = 'Wren'") == [(cleo.id,)]

    (asked,) = (await dara.slash("party join", name="Moth")).public
    await ana.press("Not now", on=asked)
    assert "answered already" in (await night.gm.press_old(asked, "Let them join")).whisper
    await night.gm.press("Let them join", on=(await emil.slash("party join")).last)
    assert travellers(night, 1) == ["Ana", "Bram", "Wren", "Emil"]
