"""A campaign with no GM, through the bot."""

import random

import pytest

from bot.cards import phone
from bot.cards.card import Card
from rules.travel.records import Site
from rules.travel.standing import SiteState
from tests.bot.gm import edits
from tests.bot.gm.verbs import export, import_, journal, records, state
from tests.bot.night import buttons, labels, menus, text
from tests.bot.travel.test_calendar import let_pass
from tests.bot.travel.verbs import AWKWARD, QUIET, live, offered, press, refused, sheet, walk

THREAT = {"exploration": 1, "encounter-kind": 3, "morale": 1}
HAZARD = {"exploration": 5}
CRYPT = {"exploration": 6, "features": 5, "small-dungeons": 3}
WINNING, LOSING = {"fighter": 8, "foe": 1}, {"fighter": 1, "foe": 4}


def height(message):
    return phone.card_height(Card(message.embeds, [row.children for row in message.components]))


async def buy(player, card, placeholder, words=""):
    place, listing = next(each for each in enumerate(menus(player.fresh(card))) if placeholder in each[1].placeholder)
    return await player.choose(next(each.value for each in listing.options if words in each.label), on=card, menu=place)


async def test_the_first_card_offers_a_rumour_and_says_who_referees_and_how_fast_the_party_goes(night, dice):
    card = (await night.ana.slash("travel scout")).last
    assert labels(card)[:3] == ["Chase the rumour", "Shop", "Name"]
    for words in ("**A rumour.**", "2 hexes away", "No GM: the bot referees", "1 hex a day"):
        assert words in text(card)
    await night.ana.fill(await night.ana.press("Name"), name="Wren")
    assert "**Wren** joins" in live(night.ana)
    assert "The rumour is true" in (await night.ana.press()).text
    assert offered(night.ana)[0] == "Go in"


@pytest.mark.parametrize("players", [1, 3])
async def test_first_buttons_alone_make_an_expedition_of_under_40_presses_that_fits_a_phone(night, seeded, players):
    await night.ana.slash("travel scout")
    for friend in (night.bram, night.cleo)[: players - 1]:
        await friend.press("Join", on=friend.card("travel/"))
    presses, told = 0, ""
    while "experience each" not in told:
        player = night.bram if "Waiting for" in live(night.ana) else night.ana
        told += (await player.press()).text
        presses += 1
        assert presses < 40
        assert height(night.ana.card()) <= phone.SCREEN
    assert "room 1 of" in told
    assert offered(night.ana)[0] == "Chase the rumour"


async def test_one_card_follows_a_fight_and_the_journal_keeps_every_round(night, ana, dice):
    dice |= THREAT | {"fighter": 2, "foe": 2}
    await walk(ana, "N")
    assert offered(ana)[-3:] == ["Fight", "Flee", "More…"]
    assert "**Sneak, " in live(ana)
    card = (await press(ana, "Fight")).last
    assert not (await press(ana, "Next round")).messages
    assert ("Round 2" in text(ana.fresh(card)), "Round 1" in text(ana.fresh(card))) == (True, False)
    dice |= {f"fighter#{number}": 8 for number in range(2, 20)}
    await press(ana, "Fight it out")
    assert "Camp" in offered(ana)
    whole = await journal(night, ana)
    assert all(words in whole for words in ("Round 1", "Round 2", "Round 3", "The party slew", "coin"))


async def test_a_grave_choice_is_a_vote_with_the_raids_timer_and_the_next_round_is_not(night, ana, bram, dice):
    dice |= THREAT | {"fighter": 2, "foe": 2}
    await walk(ana, "N")
    await press(ana, "Fight")
    assert "Waiting for Bram" in live(ana)
    await night.wait(61)
    assert "Round 1" in live(ana)
    await press(bram, "Next round")
    assert "Round 2" in live(ana)
    dice["flee"] = 1
    await press(ana, "Fight it out")
    await press(bram, "Flee")
    assert "falls back to **5050**" in text(*ana.sees), "a tie goes to caution"
    assert "Expedition 1" in text(*ana.sees)


async def test_digging_under_a_hoard_states_its_stakes_and_is_a_vote_that_cannot_be_undone(ana, bram, dice):
    dice |= CRYPT | WINNING | {"dig": 1, "damage": 2}
    await walk(ana, "N")
    while "Dig" not in offered(ana):
        await press(bram if "Waiting for Bram" in live(ana) else ana, offered(ana)[0])
    assert all(words in live(ana) for words in ("**Dig, 67%** for", "buries only this hoard's", "with all your coin"))
    await press(ana, "Dig")
    assert "Waiting for Bram" in live(ana)
    await press(bram, "Dig")
    assert "coin is buried for good" in text(*ana.sees)
    assert "Digs cannot be undone." in await refused(ana, "travel undo")


@pytest.mark.parametrize(("met", "choice"), [(THREAT | WINNING, "Fight"), (THREAT, "Sneak"), (HAZARD, "Go through")])
async def test_a_move_can_be_undone_until_the_dice_of_a_fight_or_a_check_fall(ana, dice, met, choice):
    dice |= met
    await walk(ana, "N")
    await ana.slash("travel undo")
    assert "Camp" in offered(ana)
    await walk(ana, "N")
    await press(ana, choice)
    assert f"{'Fights' if choice == 'Fight' else 'Checks'} cannot be undone." in await refused(ana, "travel undo")


async def test_going_round_a_hazard_can_be_undone(ana, dice):
    dice |= HAZARD
    await walk(ana, "N")
    await press(ana, "Go round")
    await ana.slash("travel undo")
    assert "2 hexes left" in live(ana)


async def test_the_dead_are_buried_and_their_player_is_one_press_from_a_new_character(night, ana, bram, dice):
    await walk(ana, "N")
    dice |= THREAT | LOSING | {"death#0": 1}
    await walk(ana, "N")
    for choice in ("Fight", "Fight it out"):
        await press(ana, choice)
        await press(bram, choice)
    assert "Ana is dead" in text(*ana.sees)
    assert "🪦 Ana" in (await ana.slash("character", name="Ana")).text
    await ana.press("New character", on=ana.card("travel/"))
    roster = (await ana.slash("party show")).text
    assert (roster.count(" HP"), "Ana" in roster) == (2, False)
    dice |= QUIET
    assert "**Ana** fell to " in (await press(bram, "Head home")).text


async def test_when_nobody_is_left_one_press_starts_again(ana, dice):
    await walk(ana, "N")
    dice |= THREAT | LOSING | {"death": 1}
    await walk(ana, "N")
    await press(ana, "Fight")
    ending = await press(ana, "Fight it out")
    assert ("Ana is dead" in ending.text, labels(ending.last)) == (True, ["New character"])
    await ana.press("New character")
    assert offered(ana)[0] == "Chase the rumour"
    assert "6/6 HP · 5 rations · 20 coin" in (await ana.slash("party show")).text


async def test_the_shop_serves_a_character_in_a_party_or_out_of_one(night, ana, dice):
    card = (await press(ana, "Shop")).last
    await buy(ana, card, "Hire")
    assert "is coming along" in text(ana.fresh(card))
    assert "costs 120 coin, and this traveller has 10" in (await buy(ana, card, "Buy", "sword")).whisper
    await ana.slash("travel undo")
    assert "20 coin" in await sheet(ana, "Ana")
    await ana.press("Disband", on=(await ana.slash("party disband")).last)
    card = (await ana.press("Shop", on=(await ana.slash("character")).last)).last
    await buy(ana, card, "Buy", "salve")
    await buy(ana, card, "Sell", "salve")
    assert "has **12 coin**" in text(ana.fresh(card))
    await ana.slash("travel go", direction="N")
    assert "out in the wilds" in (await buy(ana, card, "Buy", "rations")).whisper


async def test_a_second_party_finds_the_rooms_as_the_first_left_them(night, ana, dice, second_channel):
    dice |= CRYPT
    await walk(ana, "N")
    await press(ana, "Go in")
    await press(ana, "Leave")
    assert "Go back in" in offered(ana)
    rival = night.cleo.at(second_channel)
    await rival.slash("travel go", direction="N")
    assert "room 3 of 5" in (await press(rival, "Go in")).text


async def test_a_gms_first_command_ends_the_refereeing_and_they_can_hand_things_back(night, ana, dice):
    assert "A GM now runs this campaign" in (await night.gm.slash("gm hex")).whisper
    dice |= THREAT | WINNING
    await walk(ana, "N")
    assert "A GM runs this campaign from now on" in live(ana)
    assert "Fight" not in offered(ana)
    await night.gm.press("🎲 Hand to the bot", on=(await press(night.gm, "Details (GM)")).last)
    await press(ana, "Fight")
    await press(ana, "Fight it out")
    assert "The party slew" in text(*ana.sees)
    dice |= CRYPT
    await walk(ana, "N")
    assert "Go in" not in offered(ana)
    await night.gm.press("🎲 Hand to the bot", on=(await press(night.gm, "Details (GM)")).last)
    assert "room 1 of 5" in live(ana)
    await press(ana, "Leave")
    await edits.configure(night.gm, run_by_gm=False)
    assert "the bot referees from now on" in (await press(ana, "Camp")).text


async def test_a_gms_own_words_are_played_and_a_name_stays_text(night, ana, dice):
    await edits.configure(night.gm, run_by_gm=False)
    await edits.add(night.gm, "hazard", "A pit of eels", hex="5049")
    await ana.slash("party join", name=AWKWARD[4])
    dice["peril"] = 20
    await walk(ana, "N")
    assert "@everyone" not in live(ana).replace("\\@", "")
    await press(ana, "Go through")
    assert "come off worst, for 2 damage" in text(*ana.sees)


async def play_at_random(night, seed, steps):
    """Any player presses any of the card's buttons, the first most often. The bot is now and then killed."""
    whims = random.Random(seed)
    players = [night.ana, night.bram, night.cleo, *map(night.player, ("Dov", "Edda", "Finn"))][: seed % 6 + 1]
    for player in players:
        await player.slash("party join")
    for step in range(steps):
        card, player = night.ana.card(), whims.choice(players)
        choices = [each.label for each in buttons(card) if each.custom_id.startswith(("travel/", "party-new"))]
        if step % 25 == 24:
            await night.restart()
            await night.ana.slash("travel status")
        elif step % 31 == 30:
            await player.slash("travel undo")
        elif choices:
            await player.press(whims.choice([choices[0], whims.choice(choices)]), on=card)
        if "Waiting for" in text(night.ana.card()) and whims.random() < 0.3:
            await night.wait(61)
        assert any(each.custom_id.startswith(("travel/", "party-new")) for each in buttons(night.ana.card()))


async def test_a_fight_goes_on_after_a_restart_and_an_import(night, ana, dice):
    await edits.configure(night.gm, run_by_gm=False)
    dice |= THREAT | {"fighter": 3, "foe": 2}
    await walk(ana, "N")
    await press(ana, "Fight")
    before = live(ana)
    await night.restart()
    await import_(night.gm, await export(night))
    await ana.slash("travel status")
    assert live(ana) == before
    await press(ana, "Fight it out")
    assert "The party slew" in text(*ana.sees)


@pytest.mark.soak
@pytest.mark.parametrize("seed", [0, 2, 5])
async def test_random_presses_meet_no_dead_end(night, seeded, seed):
    await play_at_random(night, seed, 120)


async def test_a_site_that_is_taken_again_is_delved_again(night, ana, dice):
    async def delve():
        await press(ana, "Go in")
        for _ in range(30):
            if "Camp" in offered(ana):
                return
            await press(ana, next(each for each in ("Fight it out", "Fight", offered(ana)[0]) if each in offered(ana)))
        raise AssertionError("the delve has not ended")

    await ana.slash("party adjust", hp="90/90")
    dice |= CRYPT | WINNING
    await walk(ana, "N")
    await delve()
    (crypt,) = records(night, Site, state(night).hex.number)
    dice["exploration"] = 3
    await ana.slash("travel to", destination="home", stop_for="nothing")
    await let_pass(ana, "3 weeks")
    (taken,), purse = records(night, Site, crypt.hex.number), state(night).travellers[0].coin
    assert (crypt.state, taken.state) == (SiteState.CLEARED, SiteState.REOCCUPIED)
    await ana.slash("travel go", direction="N")
    await delve()
    assert taken.occupants_seen in text(*ana.sees)
    assert records(night, Site, crypt.hex.number)[0].state is SiteState.CLEARED
    assert state(night).travellers[0].coin > purse
