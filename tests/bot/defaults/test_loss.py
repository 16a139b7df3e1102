"""With no setting changed, nobody loses what they made or won."""

import pytest

from tests.bot.gm import edits
from tests.bot.gm.verbs import export, import_, journal, pick, save_table
from tests.bot.night import labels, menus, text
from tests.bot.own_world.verbs import EEL_MARCHES, bring, gm_view, open_site, preview
from tests.bot.travel.verbs import QUIET, SILK, board, disband, go, known, live, press, sheet, write_on_sheet


async def go_back(gm):
    card = (await pick(gm, (await gm.slash("gm import")).last, "Go back to", "")).last
    await gm.press("Go back", on=card)


async def test_a_replaced_campaign_can_be_gone_back_to(night, ana):
    older = await export(night)
    await go(ana, "N")
    await ana.slash("travel note", text="Good water")
    await import_(night.gm, older)
    assert "Good water" not in await known(ana, "5049")
    await night.restart()
    await go_back(night.gm)
    assert "Good water" in await known(ana, "5049")
    await go(ana, "N")
    assert "5048" in live(ana)


async def test_so_can_a_world_that_was_started_anew(night, ana):
    await go(ana, "N")
    await ana.slash("travel note", text="Good water")
    card = await preview(night.gm, EEL_MARCHES)
    await night.gm.press("Accept, and start anew", on=card)
    assert "0303" in live(ana)
    await night.gm.press("Go back", on=(await night.gm.press("Go back to before this", on=card)).last)
    assert "5049" in live(ana)
    assert "Good water" in await known(ana, "5049")


@pytest.mark.parametrize("where", ["in the party", "with no party"])
async def test_only_its_writer_or_a_gm_erases_a_note_or_a_name(night, ana, bram, second_channel, where):
    await ana.slash("travel note", hex="5049", name="Lark Rise", text="Good water")
    meddler = bram if where == "in the party" else night.cleo.at(second_channel)
    assert "writer or a GM" in (await meddler.slash("travel note", hex="5049", erase=True)).whisper
    assert "only they or a GM" in (await meddler.slash("travel note", hex="5049", name="Mine")).whisper
    await meddler.slash("travel note", hex="5049", text="Bad water")
    await meddler.slash("travel note", hex="5049", erase=True)
    left = await known(ana, "5049")
    assert ("Lark Rise" in left, "Good water" in left, "Bad water" in left) == (True, True, False)


async def test_a_gm_undoes_anyones_erasure(night, ana, second_channel):
    writer = night.cleo.at(second_channel)
    await writer.slash("travel note", hex="5049", name="Lark Rise", text="Good water")
    await writer.slash("travel note", hex="5049", erase=True)
    assert "Good water" not in await known(ana, "5049")
    said = (await night.gm.at(second_channel).slash("travel undo")).whisper
    for written in ("Lark Rise", "Good water"):
        assert written in said
        assert written in await known(ana, "5049")


async def forget(player):
    await player.press("Forget me", on=(await player.slash("forget-me")).last)


async def test_forgetting_a_player_changes_nobody_elses_words(night, ana):
    will = night.player("Will")
    await will.slash("party join", name="Ash")
    await will.slash("travel note", hex="5051", text="I buried my diary here")
    await ana.slash("travel note", hex="5049", name="The Ash Wood", text="Will it rain?")
    await night.gm.slash("gm hex", hex="5049", note="Entering takes a Will save")
    await forget(will)
    there = await gm_view(night.gm, "5049")
    assert all(words in there for words in ("The Ash Wood", "Will it rain?", "a Will save"))
    assert "diary" not in await gm_view(night.gm, "5051") + await journal(night, ana)


async def test_a_character_that_was_handed_on_loses_its_first_players_own_name(night, ana):
    zeph = night.player("Zephyrine")
    await zeph.slash("party join")
    await night.gm.slash("character", name="Zephyrine", player=night.bram.member)
    await forget(zeph)
    shown = (await ana.slash("party show")).text + (await night.gm.slash("character")).text + await journal(night, ana)
    assert "Zephyrine" not in shown
    assert "Bram" in shown


async def find_silk(player, dice, direction):
    dice |= SILK
    await go(player, direction)
    await press(player, "Carry on")
    dice |= QUIET


async def test_treasure_that_reaches_town_waits_there_for_a_taker(night, ana, dice, second_channel):
    await find_silk(ana, dice, "N")
    await go(ana, "S")
    await disband(ana)
    assert "1 unshared treasure" in await board(ana)
    cleo = night.cleo.at(second_channel)
    await cleo.slash("travel go")
    await cleo.choose("1", on=(await press(cleo, "Share treasure")).last)
    assert "spider silk" in await sheet(cleo, "Cleo")
    assert "unshared treasure" not in await board(ana)


@pytest.mark.parametrize(("finds", "told"), [(9, "9 unshared treasures,"), (12, "10 unshared treasures or more,")])
async def test_the_board_stops_counting_treasure_at_ten(night, ana, finds, told):
    await go(ana, "N")
    await save_table(night.gm, "treasure", "A tin cup\nA tin spoon")
    for _ in range(finds):
        await night.gm.slash("gm roll", what="treasure")
    await go(ana, "S")
    await disband(ana)
    assert told in await board(ana)


async def test_no_find_pushes_out_an_earlier_one(night, ana, dice):
    await find_silk(ana, dice, "N")
    await save_table(night.gm, "treasure", "A tin cup\nA tin spoon")
    for _ in range(26):
        await night.gm.slash("gm roll", what="treasure")
    card = (await press(ana, "Share treasure")).last
    for _ in range(27):
        await ana.choose("1", on=card, menu=len(menus(ana.fresh(card))) - 1)
    assert "spider silk" in await sheet(ana, "Ana")


async def test_an_heir_who_cannot_carry_everything_is_told(ana, bram):
    await write_on_sheet(ana, items="\n".join(f"Pebble {number}" for number in range(39)))
    await write_on_sheet(bram, items="A lamp\nA crown")
    card = (await bram.slash("character", name="Bram")).last
    await bram.press("Bury", on=card)
    await pick(bram, card, "Bury, and pass", "Ana")
    assert "no room" in live(ana)
    assert "A crown" in (await bram.slash("character", name="Bram")).text


async def test_a_map_leaves_the_towns_name(night, dice):
    await night.gm.slash("gm settings", town_name="Crowhaven")
    await bring(night.gm, '5049 forest\n5050 hill town "Ashford"')
    assert "Crowhaven" in await board(night.gm)


async def test_a_map_with_another_home_town_says_that_it_replaces_the_name(night, dice):
    await night.gm.slash("gm settings", town_name="Crowhaven")
    said = text(await preview(night.gm, '0101 forest\n0102 hill town "Ashford"'))
    assert "Crowhaven" in said
    assert "replaces nothing" not in said


async def test_a_second_import_of_a_key_leaves_what_was_edited_since(night, ana):
    key = "Hex,Name,Read aloud,GM notes\n5049,Old Mill,Its wheel turns.,{}"
    await bring(night.gm, key.format("Rats"), "key.csv")
    card = await open_site(night.gm, "5049", "Old Mill")
    form = await night.gm.press(labels(night.gm.fresh(card))[0], on=card)
    await night.gm.fill(form, name="Old Mill", sight="Its wheel is broken.", secret="Rats")
    await bring(night.gm, key.format("Ghouls"), "key.csv")
    there = await gm_view(night.gm, "5049")
    assert ("is broken" in there, "Ghouls" in there, "Rats" in there) == (True, True, False), text(card)


async def test_a_run_of_imports_does_not_push_out_the_copy_from_before_the_first(night, ana):
    await night.gm.slash("gm settings", town_name="Crowhaven")
    older = await export(night)
    await night.gm.slash("gm settings", town_name="Rookhaven")
    for _ in range(11):
        night.bot.cooldowns["file"]._cache.clear()
        await import_(night.gm, older)
    card = (await night.gm.slash("gm import")).last
    copies = menus(card)[0].options
    assert len(copies) == 10
    await night.gm.press("Go back", on=(await night.gm.choose(copies[-1].value, on=card)).last)
    assert "Rookhaven" in await board(night.gm)


async def test_an_old_menu_of_a_hex_removes_nothing_that_was_made_after_going_back(night, ana):
    older = await export(night)
    await edits.add(night.gm, what="hazard", text="Wasps", hex="5049")
    card = (await night.gm.slash("gm hex", hex="5049")).last
    await import_(night.gm, older)
    await edits.add(night.gm, what="hazard", text="Hornets", hex="5049")
    await pick(night.gm, card, "Remove", "Wasps")
    assert "Hornets" in await gm_view(night.gm, "5049")
