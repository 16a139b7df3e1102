"""Who gets to read what was rolled for the GM, and how."""

import pytest

from tests.bot.gm import edits
from tests.bot.gm.verbs import Draft, alter, attached, export, import_, journal, paste, save_table
from tests.bot.night import labels, menus, text
from tests.bot.travel.verbs import ENCOUNTER, QUIET, STATUE, TRACES, live, offered, press, sheet, walk

CRYPT = {"exploration": 6, "features": 5, "small-dungeons": 3}
FOLK, SECRET = "Old Pim scrubs", "The plinth is hollow"


async def replace_table(gm, name, lines):
    await gm.press("Save", on=(await paste(gm, name, lines, "gm table add")).last)


async def behind_the_screen(night, ana, direction="N"):
    await night.gm.slash("gm screen", on=True)
    await walk(ana, direction)
    return await Draft.open(night.gm)


async def test_a_gms_first_command_puts_their_details_on_the_card(night, ana, dice):
    dice |= STATUE
    await walk(ana, "N")
    await ana.slash("gm hex")
    assert "Details (GM)" not in offered(ana)

    card = (await night.gm.slash("gm hex")).text
    assert FOLK in card
    assert SECRET in card
    await ana.slash("travel status")
    assert "for a GM" in (await press(ana, "Details (GM)")).whisper
    answer = await press(night.gm, "Details (GM)")
    assert SECRET in answer.whisper
    assert not answer.public
    deeds, rulings = ["Entered", "Hoard taken", "Cleared", "🎲 Hand to the bot"], ["Terrible conditions", "Give a boat"]
    assert labels(answer.last) == [*deeds, "Read on ▶", "Edit this hex", *rulings]
    await night.gm.press("Edit this hex", on=answer.last)
    assert menus(night.gm.fresh(answer.last))
    await edits.configure(night.gm, run_by_gm=False)
    assert "Hexwing referees" in (await night.gm.slash("gm settings")).text


async def test_the_screen_shows_and_changes_each_part_and_keeps_what_a_gm_wrote_from_the_players(night, ana, dice):
    dice |= STATUE
    await replace_table(night.gm, "site-statue-folk", "- A plugh\n- A plugh too")
    draft = await behind_the_screen(night, ana)
    assert f"🎩 *Secret:* {SECRET}" in draft.text
    for part, wording in (("Secret:", "Xyzzy"), ("Name:", "Old Nosey")):
        await draft.mark(part)
        await draft.rewrite(wording)
    told = text(*(await draft.reveal()).public)
    assert "**Feature: Old Nosey.**" in told
    assert "Xyzzy" not in told + await journal(night, ana)
    await import_(night.gm, await export(night))
    assert "*Secret:* Xyzzy" in (await night.gm.slash("gm hex")).text


async def test_a_feature_that_a_gm_has_rolled_onto_a_hex_is_a_site_with_its_details(night, dice):
    dice |= STATUE
    await edits.add(night.gm, what="feature", hex="0101")
    assert SECRET in (await night.gm.slash("gm hex", hex="0101")).text


async def test_details_that_overflow_a_card_come_as_a_file(night, ana, dice):
    dice |= CRYPT
    for _ in range(8):
        await night.gm.slash("gm roll", what="feature")
    card = (await night.gm.slash("gm hex")).last
    assert sum(map(len, card.embeds)) <= 6000
    assert attached(night, card).decode().count("*Room 4:*") == 8


async def test_the_gm_sees_what_the_traces_lead_to_and_the_clue_follows_the_die(night, ana, dice):
    dice |= TRACES
    draft = await behind_the_screen(night, ana)
    assert "**Traces of something alive.** A hare bolts" in draft.text
    await draft.mark("Ahead: Encounter")
    await draft.pick("what the traces lead to", "Treasure")
    told = text(*(await draft.reveal()).public)
    assert "**Traces of something still.** The hare runs" in told
    assert "Ahead" not in told


async def test_a_rewritten_encounter_has_only_the_gms_words(night, ana, dice):
    dice |= ENCOUNTER | {"encounter-kind": 6}
    draft = await behind_the_screen(night, ana)
    await draft.rewrite("A sleepy farmer")
    assert "Strength" not in draft.text
    told = text(*(await draft.reveal()).public)
    assert "**Encounter.** A sleepy farmer." in told
    assert "Reaction" not in told


@pytest.mark.parametrize("table", ["plains-encounters", "plains-bosses"])
async def test_an_encounter_from_a_gms_own_table_has_no_heading_from_the_die(night, ana, dice, table):
    await replace_table(night.gm, table, "- A sleepy farmer")
    dice |= ENCOUNTER | {"encounter-kind": 6}
    await walk(ana, "N")
    assert "**Encounter.** A sleepy farmer." in live(ana)


async def test_words_that_a_reroll_replaces_are_offered_again(night, ana, dice):
    dice |= ENCOUNTER
    draft = await behind_the_screen(night, ana)
    await draft.rewrite("A sleepy farmer")
    await draft.press("Reroll")
    assert "farmer" not in draft.marked
    assert "New dice replaced your words: “A sleepy farmer”" in draft.text
    form = await draft.press("Rewrite")
    (box,) = [label["component"] for label in form.result.modal["components"]]
    await night.gm.fill(form, text=box["value"])
    assert "A sleepy farmer" in draft.marked
    assert "New dice" not in draft.text


async def test_rewrite_offers_and_keeps_the_whole_of_a_long_result(night, ana, dice):
    await save_table(night.gm, "verse", f"- {'la ' * 150}end")
    await replace_table(night.gm, "hazard", "- [verse] [verse]")
    dice |= {"exploration": 5}
    draft = await behind_the_screen(night, ana)
    form = await draft.press("Rewrite")
    (box,) = [label["component"] for label in form.result.modal["components"]]
    assert box["value"].count("end") == 2
    assert box["max_length"] > len(box["value"]) > 900
    await night.gm.fill(form, text=box["value"] + " at last")
    assert "la end at last" in text(*(await draft.reveal()).public)


async def test_what_lies_in_the_hex_entered_is_in_the_draft_the_card_and_the_journal(night, ana, dice):
    await edits.add(night.gm, what="feature", text="A red barrow", hex="5049")
    await edits.add(night.gm, what="hazard", text="Xyzzy", hex="5049", hidden=True)
    draft = await behind_the_screen(night, ana)
    assert "⭐ **Here.** A red barrow." in draft.text
    assert "🔒 *Hidden:* ⚠️ **Here.** Xyzzy." in draft.text
    told = text(*(await draft.reveal()).public)
    assert told.count("A red barrow") == 1
    assert "Xyzzy" not in told
    assert "A red barrow" in await journal(night, ana)
    await alter(night.gm, "5049", "Hide", "barrow")
    assert "A red barrow" not in await journal(night, ana)


async def test_a_draft_has_the_details_of_a_site_that_was_rolled_earlier(night, ana, dice):
    dice |= STATUE
    await walk(ana, "N")
    dice |= QUIET
    await walk(ana, "N")
    draft = await behind_the_screen(night, ana, "S")
    assert "**Here.** The Blackmarl Watcher" in draft.text
    assert f"🎩 *Secret:* {SECRET}" in draft.text


async def test_a_herb_is_described_when_it_is_taken_and_on_the_sheet(ana, dice):
    await walk(ana, "N")
    dice |= {"forage@1": 1}
    await press(ana, "Camp")
    await press(ana, "Strange Herb")
    note = "a fat grey leaf, furred like a mouse. As a tea, it lifts one trouble"
    assert f"**Strange Herb.** Ana finds {note}." in live(ana)
    assert f"- Strange Herb ({note})" in await sheet(ana, "Ana")
