"""What a party did is recorded by a GM's press, remembered by the world, and carried home."""

from dataclasses import replace

import pytest

from bot.services.actor import Actor
from bot.services.world import hex_edits
from rules.tables.builtin import builtin_tables
from rules.travel.records import Encounter, Faction, Holding, Meeting, Person, Room, Site, Visit
from tests.bot.gm import edits
from tests.bot.gm.verbs import alter, export, import_, journal, pick, records, save_table, state
from tests.bot.night import labels, menus, text
from tests.bot.own_world.verbs import taken
from tests.bot.travel.verbs import QUIET, board, disband, go, known, live, press

CRYPT = {"exploration": 6, "features": 5, "small-dungeons": 3, "room-count": 1}
BOSS = {"exploration": 1, "encounter-kind": 6}
LOCALS = {"exploration": 1, "encounter-kind": 2}
MEMBERS = LOCALS | {
    "plains-locals": next(
        n for n, each in enumerate(builtin_tables()["plains-locals"].entries, 1) if each.creature.member
    )
}


@pytest.fixture(autouse=True)
async def run_by_a_gm(seeded, night, dice):
    """One world, whose first Boss is a robber with a faction at his back."""
    dice["plains-bosses"] = next(
        face
        for face, entry in enumerate(builtin_tables()["plains-bosses"].entries, 1)
        if entry.suits(1) and entry.creature.nature == "folk"
    )
    await edits.configure(night.gm, run_by_gm=True)


async def panel(gm):
    return (await gm.press("Details (GM)", on=gm.card("travel/"))).last


async def record(gm, *presses):
    opened = await panel(gm)
    for label in presses:
        await gm.press(next(each for each in labels(gm.fresh(opened)) if each.startswith(label)), on=opened)
    return opened


async def from_the_board(player, label):
    return (await player.press(label, on=(await player.slash("town")).last)).last


async def come_home(player, dice, *directions):
    """Returns the report."""
    dice.update(QUIET)
    await go(player, *directions)
    return text(player.card("report-lines"))


async def person_called(night):
    (person,) = records(night, Person)
    return person


async def test_three_parties_find_the_world_as_the_last_left_it(night, dice, ana):
    gm, bram, cleo = night.gm, night.bram, night.cleo
    dice.update(BOSS)
    await go(ana, "N")
    boss, (faction,) = await person_called(night), records(night, Faction)
    assert f"Known as **{boss.name}**, Boss of **{faction.name}**" in live(ana)
    assert f"HD {boss.band.creature.level}" in text(await panel(gm))
    await record(gm, "Talked")
    assert f"The party talked with {boss.name}." in live(ana)
    dice.update(CRYPT)
    await go(ana, "N")
    (crypt,) = records(night, Site)
    await record(gm, "1.", "2.")
    assert "is done: 2 of 4 rooms" in live(ana)
    assert "Unfinished" not in await board(bram)
    report = await come_home(ana, dice, "S", "S")
    assert f"Words with {boss.name}" in report
    assert "at 5048, and left it with 2 of 4 rooms done" in report
    await disband(ana)

    assert f"**{crypt.name}** at 5048: 2 of 4 rooms done" in await board(bram)
    await bram.slash("travel go")
    await bram.choose("5048", on=await from_the_board(bram, "Places"))
    assert "2 of 4 rooms done. Ana was last here on day 1." in live(bram)
    assert [each[0] for each in labels(await panel(gm)) if each[0].isdigit()] == ["3", "4"]
    dice.update({"exploration": 1, "encounter-kind": 1})
    await go(bram, "S")
    assert boss.name in live(bram)
    assert "remembers" in live(bram)
    opened = await record(gm, "Slain")
    await gm.fill(await gm.press("Add a line…", on=opened), line="He went over the ford *backwards*")
    assert "Dead" not in await known(cleo.at(night.guild.create_text_channel("tavern")), boss.name)
    report = await come_home(bram, dice, "S")
    assert f"The death of {boss.name}" in report
    assert r"He went over the ford \*backwards\*." in report
    assert f"**{faction.name[0].upper()}{faction.name[1:]}:** now hostile." in report
    await disband(bram)

    everyone = text(await from_the_board(cleo, "People"))
    assert "Dead" in everyone
    assert "Hostile" in everyone
    assert "Bram slew them at 5049" in await known(cleo, boss.name.split()[0].lower())
    await cleo.slash("travel go")
    # With nobody left to come back, a 1 is rolled again.
    dice.update(MEMBERS | {"encounter-kind#0": 1})
    await go(cleo, "N")
    assert boss.name not in live(cleo)
    assert f"Of **{faction.name}** · 🔴 hostile to the town" in live(cleo)
    assert "now hostile" in await come_home(cleo, dice, "S")


async def test_a_party_in_the_wilds_learns_a_sites_state_only_by_going_there(night, dice, ana, second_channel):
    bram = night.bram.at(second_channel)
    dice.update(CRYPT)
    await go(ana, "N")
    dice.update(QUIET)
    await go(bram, "N", "N")
    await record(night.gm, "Hoard taken", "Cleared")
    assert "cleared" not in await known(bram, "5049")
    await go(bram, "S")
    assert "cleared, hoard taken. Nobody has said who was here." in live(bram)


async def test_cards_do_not_tell_again_what_a_deed_has_told(night, dice, ana):
    dice.update(CRYPT)
    await go(ana, "N")
    (crypt,), (first, second, *_) = records(night, Site), sorted(records(night, Room), key=lambda room: room.number)
    opened = text(night.gm.fresh(await record(night.gm, "1.")))
    assert f"**{crypt.name}**\n*Room 2:* {second.name}. " in opened
    assert first.name not in opened
    dice.update(LOCALS)
    await night.gm.slash("gm roll", what="encounter")
    assert live(ana).count(f"{crypt.name}:") == 1
    assert "⭐ Here" not in live(ana)
    assert "Met here" not in text(await panel(night.gm))

    report = await come_home(ana, dice, "S")
    assert f"They went into **{crypt.name}**" in report
    assert "They found" not in report
    assert "They tell of an encounter at 5049.\n" in report


async def test_whoever_was_driven_off_has_it_in_their_history(night, dice, ana):
    dice.update(BOSS)
    await go(ana, "N")
    await record(night.gm, "Driven off")
    assert "Ana drove them off at 5049." in await known(ana, (await person_called(night)).name)


async def test_a_deed_is_undone_with_all_that_followed_from_it(night, dice, ana):
    dice.update(BOSS)
    await go(ana, "N")
    before = records(night, Person), records(night, Faction), records(night, Meeting)
    await record(night.gm, "Slain")
    assert (await person_called(night)).dead
    assert f"**The deed is undone:** {before[0][0].name}, slain." in (await night.gm.slash("travel undo")).text
    assert (records(night, Person), records(night, Faction), records(night, Meeting)) == before
    assert "Slain" in labels(await panel(night.gm))


async def test_an_old_panel_records_nothing_twice(night, dice, ana):
    dice.update(LOCALS)
    await go(ana, "N")
    first, second = await panel(night.gm), await panel(night.gm)
    await night.gm.press("Slain", on=first)
    assert "recorded already" in (await night.gm.press("Befriended", on=second)).whisper


async def test_unhiding_a_person_leaves_hidden_a_meeting_that_was_hidden_on_its_own(night, dice, ana):
    dice.update(BOSS)
    await go(ana, "N")
    (met,) = records(night, Encounter)
    await alter(night.gm, "5049", "Hide", met.text[:20])
    card = (await night.gm.slash("gm people", name=(await person_called(night)).name)).last
    await night.gm.press("Hide", on=card)
    await night.gm.press("Unhide", on=card)
    assert met.text[:20] not in await journal(night, ana)
    await alter(night.gm, "5049", "Reveal", met.text[:20])
    assert met.text[:20] in await journal(night, ana)


async def test_a_hazard_beside_an_encounter_is_one_pick_from_a_menu(night, dice, ana):
    dice.update({"exploration": 5})
    await go(ana, "N")
    await night.gm.slash("gm roll", what="encounter")
    opened = await panel(night.gm)
    await night.gm.choose(
        next(each.value for each in menus(opened)[0].options if each.label == "Went round"), on=opened
    )
    assert "The party went round the hazard." in live(ana)


async def test_a_leader_who_is_talked_to_gets_a_name(night, dice, ana):
    dice.update(MEMBERS)
    await go(ana, "N")
    assert not records(night, Person)
    await record(night.gm, "Befriended")
    assert f"You learn a name: **{(await person_called(night)).name}**" in live(ana)


async def test_a_gms_own_entry_gives_its_stats_to_the_gm_alone(night, dice, ana):
    await save_table(night.gm, "plains-encounters", "2d4 gnolls (HD 2, chain, ML 9)")
    dice.update(LOCALS)
    await go(ana, "N")
    assert "4 gnolls." in live(ana)
    assert "HD" not in live(ana)
    assert "4 appearing, HD 2, chain, ML 9" in text(await panel(night.gm))
    await record(night.gm, "Talked")
    assert (await person_called(night)).text == "the leader of “4 gnolls”"


@pytest.mark.parametrize("answer", ["Talked", "Let them go on", None])
async def test_by_post_an_encounter_calls_the_gm_and_holds_the_vote(night, dice, ana, answer):
    await night.gm.slash("travel voting", time="10 minutes")
    dice.update(LOCALS)
    await press(ana, "N")
    assert any("waits for a GM" in message.content for message in ana.latest(3))
    dice.update(QUIET)
    await press(ana, "N")
    assert "Waiting for the GM" in live(ana)
    assert "5048" not in live(ana)
    await (record(night.gm, answer) if answer else night.wait(601))
    assert "5048" in live(ana)


async def test_a_gm_makes_a_person_and_puts_them_before_the_party(night, dice, ana):
    gm = night.gm
    listing = (await gm.slash("gm people")).last
    form = await gm.press("New person", on=listing)
    boxes = {"name": "Old Meg", "text": "A bent old woman", "want": "her goat", "secret": "She is the dragon"}
    await gm.fill(form, **boxes, stats="HD 14+1, AC 17, plate, drains a level")
    assert "HD 14+1, AC 17, plate, drains a level" in text(gm.fresh(listing))
    creature = (await person_called(night)).band.creature
    assert (creature.level, creature.armour) == (12, "plate")
    assert not await known(ana, "meg")
    await gm.fill(await gm.press("Lair", on=listing), hex="5555", seat="a hollow oak")
    await gm.choose("friendly", on=listing)
    await gm.press("Put before the party", on=listing)
    assert "Old Meg: A bent old woman" in live(ana)
    assert "She is the dragon" in text(await panel(gm))
    card = await known(ana, "meg")
    assert "Friendly" in card
    assert not [secret for secret in ("goat", "dragon", "5555", "oak", "HD") if secret in card + live(ana)]

    opened = (await gm.slash("gm people", name="meg")).last
    await gm.press("Hide", on=opened)
    assert not await known(ana, "meg")
    assert "Old Meg" not in (await ana.slash("travel journal")).whisper


async def test_a_gm_renames_and_replaces_a_regions_faction(night, dice, ana):
    gm = night.gm
    card = (await gm.slash("gm hex", hex="5049")).last
    await gm.press("More…", on=card)
    await gm.press("Faction", on=card)
    form = await gm.choose("new", on=card)
    await gm.fill(form, name="the Red Hand", want="tribute", seat="a keep", hex="5252", secret="They are broke")
    dice.update(BOSS)
    await go(ana, "N")
    assert "of **the Red Hand**" in live(ana)
    await gm.fill(await gm.press("Edit", on=card), name="the Open Hand", want="", seat="", hex="5252", secret="Broke")
    assert "The seat of" not in live(ana)
    assert not await known(ana, "open hand")
    await gm.press("Tell the town", on=card)
    await come_home(ana, dice, "S")
    assert "Broke" not in await known(ana, "open hand") != ""


async def test_a_gms_edit_reaches_a_party_when_they_meet_and_the_town_when_it_comes_home(
    night, dice, ana, second_channel
):
    gm, townsman = night.gm, night.cleo.at(second_channel)
    card = (await gm.slash("gm people", name="Old Meg", add="A bent old woman")).last
    await gm.press("Tell the town", on=card)
    await gm.fill(await gm.press("Edit", on=card), name="The Lich", text="A lich", stats="", want="", secret="")
    assert "A lich" in (await gm.slash("gm people", name="lich")).whisper
    assert "A bent old woman" in await known(townsman, "meg")
    assert not await known(townsman, "lich")
    assert "ich" not in text(await from_the_board(townsman, "People"))
    await go(ana, "N")
    await gm.press("Put before the party", on=card)
    assert "**Encounter.** The Lich: A lich" in live(ana)
    assert "A lich" in await known(ana, "lich")
    assert not await known(townsman, "lich")
    await come_home(ana, dice, "S")
    assert "A lich" in await known(townsman, "meg")


async def test_a_report_calls_a_site_by_its_present_name_and_part_of_that_finds_it(night, dice, ana):
    dice.update(CRYPT)
    await go(ana, "N")
    (old,) = records(night, Site)
    await record(night.gm, "1.")
    await hex_edits.edit_site(
        night.bot.db,
        Actor(night.guild.id, 1, 1, "", 0),
        old.hex,
        old.id,
        lambda site: replace(site, name="Withy Vault"),
    )
    report = await come_home(ana, dice, "S")
    assert ("Unfinished business in Withy Vault" in report, old.name in report) == (True, False)
    await ana.slash("travel to", destination="withy")
    assert "5049" in live(ana)


async def test_nobody_is_credited_with_what_a_party_that_never_came_home_did(night, dice, ana, second_channel):
    dice.update(CRYPT)
    await go(ana, "N")
    await record(night.gm, "1.")
    await come_home(ana, dice, "S")
    await go(night.bram.at(second_channel), "N")
    await record(night.gm.at(second_channel), "Cleared")
    await go(ana, "N")
    assert "cleared. Nobody has said who was here." in live(ana)


async def test_states_people_and_factions_are_in_the_gms_key_and_survive_an_export(night, dice, ana):
    dice.update(BOSS)
    await go(ana, "N")
    dice.update(CRYPT)
    await go(ana, "N")
    await record(night.gm, "1.")
    kept = [records(night, kind) for kind in (Person, Faction, Holding, Site, Room, Visit, Meeting)]
    await import_(night.gm, await export(night))
    assert [records(night, kind) for kind in (Person, Faction, Holding, Site, Room, Visit, Meeting)] == kept
    key = (await taken(night, "key")).decode()
    for part in ("State — entered", "(Done)", f"Person — {kept[0][0].name}", f"Faction — {kept[1][0].name}"):
        assert part in key


async def test_terrible_conditions_and_a_boat_are_one_press_of_the_details(night, ana):
    for label, now in [
        ("Terrible conditions", (True, False)),
        ("Give a boat", (True, True)),
        ("Ease conditions", (False, True)),
        ("Take the boat", (False, False)),
    ]:
        await record(night.gm, label)
        assert (state(night).terrible, state(night).boat) == now


async def test_the_board_sets_out_for_an_unfinished_site(night, dice, ana):
    await go(ana, "N")
    dice.update(CRYPT)
    await go(ana, "N")
    (crypt,) = records(night, Site)
    await record(night.gm, "1.")
    await come_home(ana, dice, "S", "S")
    await pick(ana, (await ana.slash("town")).last, "Set out for", crypt.name)
    assert state(night).hex == crypt.hex
