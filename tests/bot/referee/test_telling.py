"""What a player who has read no manual is told, and asked, with no GM."""

import pytest

from bot.cards import phone
from bot.cards.travel.deeds import who_they_are
from bot.cards.world.words import BARE
from rules.tables.traits import Offer
from rules.travel.events import Found
from rules.travel.facts import About, Fact
from rules.travel.hexes import TOWN
from rules.travel.referee import favours, growth, meeting
from rules.travel.standing import Attitude
from tests.bot.night import text
from tests.bot.referee.test_play import CRYPT, HAZARD, LOSING, THREAT, buy, height
from tests.bot.travel.verbs import QUIET, live, offered, press, refused, walk


async def test_a_gm_who_only_looks_is_one_press_from_leaving_the_referee_and_the_players_hear_at_once(night, ana, dice):
    before = ana.card("travel/").id
    looked = await night.gm.slash("gm hex")
    assert "A GM now runs this campaign" in looked.whisper
    assert ana.card("travel/").id != before
    assert "### 🎩 A GM runs this campaign from now on" in live(ana)
    await night.gm.press("Leave the bot refereeing", on=looked.private[-1])
    assert "A GM runs" not in live(ana)
    assert "A GM now runs" not in (await night.gm.slash("gm hex")).whisper
    dice |= THREAT
    await walk(ana, "N")
    assert "Fight" in offered(ana)


@pytest.mark.parametrize("command", ["gm settings", "gm export"])
async def test_no_command_of_a_gms_takes_the_referee_away_in_silence(night, ana, command):
    assert "A GM now runs this campaign" in (await night.gm.slash(command)).whisper
    assert "A GM runs this campaign from now on" in live(ana)


async def test_under_a_gm_wounds_still_show_and_a_site_says_whose_it_is(night, ana, dice):
    await ana.slash("party adjust", hp="-2")
    await night.gm.slash("gm hex")
    dice |= CRYPT
    await walk(ana, "N")
    assert "❤️ Ana 4/6" in live(ana)
    assert "To go in, tell the GM" in live(ana)
    await night.gm.press("🎲 Hand to the bot", on=(await press(night.gm, "Details (GM)")).last)
    assert "The GM has the bot referee this one" in text(*ana.sees)


async def test_the_dead_keep_their_button_until_they_press_it_and_a_fight_is_summed_up(ana, bram, dice):
    await walk(ana, "N")
    dice |= THREAT | LOSING | {"death#0": 1}
    await walk(ana, "N")
    for choice in ("Fight", "Fight it out"):
        await press(ana, choice)
        await press(bram, choice)
    told = text(*ana.sees)
    assert "rounds: Ana 6 → 0, Bram 6 → 0." in told
    assert "at 0 HP again, death is 31%" in told
    dice |= QUIET
    await press(bram, "Head home")
    await ana.press("New character", on=ana.card("travel/"))
    assert "Ana 2" not in (await ana.slash("party show")).text
    await walk(ana, "N")
    assert "New character" not in offered(ana)


async def test_a_party_that_flees_home_is_reported_home(ana, dice):
    dice |= THREAT | {"flee": 1}
    await walk(ana, "N")
    report = (await press(ana, "Flee")).text
    assert "Expedition 1" in report
    assert "town at" not in report


async def test_a_hazard_that_could_kill_is_a_vote_and_a_lesser_one_is_not(ana, bram, dice):
    dice |= HAZARD
    await walk(ana, "N")
    await press(ana, "Go round")
    assert "Camp" in offered(ana)
    await bram.slash("party adjust", hp="1")
    await walk(ana, "N")
    await press(ana, "Go through")
    assert "Waiting for Bram" in live(ana)


@pytest.mark.parametrize("is_theirs", [True, False])
async def test_only_its_bearer_spends_a_blast_without_a_vote(ana, bram, dice, is_theirs):
    await buy(bram, (await press(bram, "Shop")).last, "Buy", "flask")
    dice |= THREAT | {"fighter": 2, "foe": 2}
    await walk(ana, "N")
    for player in (ana, bram):
        await press(player, "Fight")
    assert "**Blast,** Bram's" in live(ana)
    await press(bram if is_theirs else ana, "Blast")
    assert ("Waiting for Bram" in live(ana), "A flask of fire:" in text(*ana.sees)) == (not is_theirs, is_theirs)


async def test_typed_coin_is_neither_a_haul_nor_experience(ana, dice):
    await walk(ana, "N")
    await ana.slash("party adjust", coin="500", rations="1")
    home = (await press(ana, "Head home")).text
    assert ("brought back" in home, "experience each" in home) == (False, False)
    assert "level 1, 0/200 XP, 500 coin" in home
    assert "The town gives you 4 rations, so each has at least 5" in home


async def test_a_new_level_says_what_it_gives_on_the_last_card(ana, dice, monkeypatch):
    monkeypatch.setattr(growth, "experience_for", lambda level: 1 if level == 2 else 1000)
    dice |= THREAT | {"fighter": 8, "foe": 1}
    await walk(ana, "N")
    await press(ana, "Fight")
    if "Fight it out" in offered(ana):
        await press(ana, "Fight it out")
    assert (await refused(ana, "travel undo")).endswith("Fights cannot be undone.")
    await press(ana, "Head home")
    assert "**Level 2: Ana!** 3 more HP." in live(ana)


async def test_a_long_camp_takes_a_line_for_each_quiet_night(ana, dice):
    await ana.slash("party adjust", rations="10")
    await walk(ana, "N")
    dice["forage"] = 4
    told = (await ana.slash("travel camp", nights=7)).text
    assert (told.count("-# ⛺ Night"), len(told.splitlines()) < 25) == (6, True)


async def test_a_hire_from_the_common_purse_is_a_vote(ana, bram, dice, monkeypatch):
    monkeypatch.setattr(meeting, "grant_one_of", lambda turn, *_: favours.grant_one_of(turn, [Offer.HIRELING]))
    dice |= {"exploration": 1, "encounter-kind": 4, "reaction": 6}
    await walk(ana, "N")
    assert ("in peace, and stop" in text(*ana.sees), "The party talked" in text(*ana.sees)) == (True, False)
    assert "🗳️" not in live(ana)
    await press(ana, hire := next(label for label in offered(ana) if label.startswith("Hire")))
    assert "Waiting for Bram" in live(ana)
    assert "pays for" in (await press(bram, hire)).text + live(ana)


def test_one_who_is_met_again_is_told_apart_from_their_faction():
    found = Found(Fact(TOWN, About.ENCOUNTER, ""), 1, faction="the Boar Compact", attitude=Attitude.NEUTRAL)
    found.faction_attitude = Attitude.HOSTILE
    assert (
        who_they_are(found, BARE) == "Of the Boar Compact · the faction is hostile to the town, but this one is neutral"
    )


async def test_an_encounter_still_fits_a_phone_once_it_has_ballots(night, ana, bram, dice):
    await night.cleo.slash("party join")
    dice |= THREAT | {"encounter-kind": 4, "reaction": 3}
    await walk(ana, "N")
    await press(ana, "Fight")
    await press(bram, "Flee")
    assert "Waiting for Cleo" in live(ana)
    assert height(ana.card("travel/")) <= phone.SCREEN


@pytest.mark.parametrize("can_edit", [True, False])
async def test_news_that_overflows_a_screen_joins_the_pressed_card_and_is_never_lost(
    night, ana, dice, monkeypatch, can_edit
):
    monkeypatch.setattr(phone, "SCREEN", 450)
    dice |= THREAT
    pressed = ana.card("travel/")
    if not can_edit:
        night.env.inject_error("PATCH", "*", status=403, code=50001, times=2)
    answer = await press(ana, "N")
    assert "What do you do?" in text(answer.public[0])
    assert text(*ana.sees).count("Day 1 · 5049") == 1
    assert "Day 1 · 5049" in text(ana.fresh(pressed) if can_edit else answer.public[1])
    await press(ana, "Fight")
    assert text(*ana.sees).count("Day 1 · 5049") == 1
