"""Play on a GM's own map: its sites, towns, rivers and open water."""

from bot.services.world.known_land import known_hexes
from bot.storage import servers
from bot.storage.records import TOWN_KNOWER, Viewer
from rules.travel.grid import Grid
from rules.travel.hexes import Hex
from rules.travel.records import Encounter, Site
from tests.bot.gm import edits
from tests.bot.gm.verbs import Draft, alter, attached, journal, pick, query, records, state
from tests.bot.night import labels
from tests.bot.own_world.verbs import add_site, bring, gm_view, preview, search
from tests.bot.travel.verbs import STATUE, known, live, offered, press, refused, walk


async def test_a_site_is_the_headline_and_no_rolled_feature_upstages_it(night, marches, dice):
    await walk(marches, "N")
    assert "Gull Watch" not in live(marches) + await known(marches, "0301")
    dice.update(STATUE)
    await walk(marches, "N")
    for told in (live(marches), await journal(night, marches)):
        assert "Day 1 · 0301 · Gull Watch" in told
        assert "**Gull Watch.** A signal tower with no door." in told
        assert "Feature:" not in told
    assert "0301" in await known(marches, "gull watch")
    assert "tower" in marches.card("travel/").attachments[0].description


async def test_undo_forgets_a_site_and_its_name_and_hiding_takes_them_from_the_journal(night, marches):
    await walk(marches, "N", "N")
    await marches.slash("travel undo")
    assert "Gull" not in await known(marches, "0301")
    await walk(marches, "N")
    await alter(night.gm, "0301", "Hide", "signal tower")
    assert "Gull" not in await journal(night, marches) + await known(marches, "0301") + live(marches)


async def test_a_landmark_is_seen_from_next_door_and_described_on_arrival(night, marches):
    await add_site(night.gm, "0301", "landmark", "The Needle", "Black glass.")
    await walk(marches, "N")
    assert "The Needle, in plain sight at 0301" in live(marches)
    await walk(marches, "N")
    assert "**The Needle.** Black glass." in live(marches)


async def test_a_feature_result_finds_a_concealed_site(night, marches, dice):
    await bring(
        night.gm,
        "Hex,Kind,Name,Description\n0302,Concealed cave,Fox Hole,A gap in the roots.",
        "key.csv",
        for_players=True,
    )
    await walk(marches, "N")
    assert "Fox" not in live(marches) + await known(marches, "0302")
    await walk(marches, "S")
    dice.update(STATUE)
    await walk(marches, "N")
    assert "**Discovered: Fox Hole.** A gap in the roots." in live(marches)
    assert "Feature:" not in live(marches)


async def test_a_search_spends_a_hex_finds_one_site_and_rolls_the_die(night, marches):
    for name in ("Fox Hole", "Owl Hole"):
        await add_site(night.gm, "0302", "concealed", name)
    await walk(marches, "N")
    await search(marches)
    assert "Discovered: Fox Hole" in live(marches)
    assert "Owl" not in live(marches)
    assert "exploration d6" in live(marches)
    assert (state(night).day, state(night).today.hexes) == (1, 2)
    await search(marches)
    assert "Discovered: Owl Hole" in live(marches)
    assert (state(night).day, state(night).today.hexes) == (2, 1)
    await search(marches)
    assert "turns up nothing" in live(marches)
    for _ in range(2):
        await marches.slash("travel undo")
    assert "Owl" not in await known(marches, "0302")


async def test_one_party_finding_a_concealed_site_leaves_it_concealed_from_another(night, marches):
    await add_site(night.gm, "0302", "concealed", "Fox Hole")
    rival = night.bram.at(night.guild.create_text_channel("rivals"))
    await rival.slash("travel go", direction="NW")
    await walk(marches, "N")
    await search(marches)
    await walk(rival, "NE")
    assert state(night, 2).hex == Hex(3, 2)
    assert "Fox" not in live(rival) + await known(rival, "0302")


async def test_what_is_hidden_is_never_found(night, marches, dice):
    await add_site(night.gm, "0302", "concealed", "Fox Hole")
    await alter(night.gm, "0302", "Hide", "Fox Hole")
    dice.update(STATUE)
    await walk(marches, "N")
    await search(marches)
    assert "Fox" not in await journal(night, marches) + await known(marches, "0302")


async def test_a_gm_can_keep_a_search_from_finding(night, marches):
    await add_site(night.gm, "0302", "concealed", "Fox Hole")
    await walk(marches, "N")
    await night.gm.slash("gm screen")
    await search(marches)
    draft = await Draft.open(night.gm)
    await draft.mark("Discovered")
    await draft.press("Hide")
    await draft.reveal()
    assert "turns up nothing" in live(marches)
    assert "Fox" not in await journal(night, marches) + await known(marches, "0302")


async def test_the_draft_shows_everything_on_the_hex(night, marches):
    await add_site(night.gm, "0302", "open", "Mill", "It turns.", "The miller is a wolf.")
    await add_site(night.gm, "0302", "concealed", "Fox Hole", secret="Gold inside.")
    await night.gm.slash("gm hex", hex="0302", note="Ambush here")
    await night.gm.slash("gm screen")
    await walk(marches, "N")
    draft = await Draft.open(night.gm)
    for said in ("Mill. It turns.", "miller is a wolf", "*Concealed:* ⭐ **Here.** Fox Hole", "Gold inside", "Ambush"):
        assert said in draft.text


async def test_the_gms_button_is_the_same_with_and_without_secrets(night, marches):
    await walk(marches, "N")
    card = marches.card("travel/")
    before = live(marches), labels(card), attached(night, card)
    await add_site(night.gm, "0302", "concealed", "Fox Hole", secret="Gold inside.")
    await night.gm.slash("gm hex", hex="0302", note="Ambush here")
    await marches.slash("travel undo")
    await walk(marches, "N")
    card = marches.card("travel/")
    assert (labels(card), attached(night, card)) == before[1:]
    assert live(marches).endswith(before[0])
    whisper = (await night.gm.press("Details (GM)", on=card)).whisper
    assert all(said in whisper for said in ("Fox Hole", "Gold inside", "Ambush here"))
    assert "Fox" not in (await marches.press("Details (GM)", on=card)).text


async def test_open_water_takes_a_boat(night, marches):
    await night.gm.slash("gm move", hex="0404")
    assert "S" not in offered(marches)
    assert "no boat" in await refused(marches, "travel go", direction="S")
    await marches.press("Give a boat (GM)")
    assert not state(night).boat
    await night.gm.press("Give a boat (GM)")
    assert "Give a boat (GM)" not in offered(marches)
    await walk(marches, "S")
    assert state(night).hex == Hex(4, 5)
    await edits.rule(night.gm, "no_boat")
    assert "NE" not in offered(marches)
    assert "N" in offered(marches)


async def test_a_party_adrift_with_no_boat_can_still_camp(night, dice):
    sea = "\n".join(f"0{column}0{row} ocean" for column in range(2, 5) for row in range(2, 5))
    await bring(night.gm, f"0101 grass town\n{sea}")
    await night.ana.slash("travel go")
    await night.gm.slash("gm move", hex="0303")
    assert "no boat" in live(night.ana)
    await night.ana.press(on=night.ana.card("travel/"))
    assert state(night).day == 2


async def test_a_river_gives_water_at_camp_and_on_the_march(night, marches):
    await walk(marches, "N")
    await press(marches, "Camp")
    assert state(night).today.waterless
    await walk(marches, "SW")
    assert not state(night).today.waterless
    await press(marches, "Camp")
    assert not state(night).today.waterless


async def test_a_second_town_is_a_town(night, marches, dice):
    await walk(marches, "SE")
    dice["exploration"] = 1
    assert "A town" in (await press(marches, "NE")).text
    assert "0503 · Saltmarket" in live(marches)
    assert records(night, Encounter) == []
    at_home = night.bram.at(night.guild.create_text_channel("tavern"))
    assert "Coast" in await known(at_home, "0504")
    await press(marches, "Camp")
    assert not state(night).today.waterless


async def test_a_town_is_described_on_arrival_and_not_on_every_card(night, marches):
    await bring(night.gm, "## 0503 Saltmarket\n- Sandy beaches\n- Gulls", "key.md", for_players=True)
    await walk(marches, "SE")
    assert "Sandy beaches. Gulls." in (await press(marches, "NE")).text
    await press(marches, "Camp")
    assert "Sandy beaches" not in live(marches)
    assert "Sandy beaches. Gulls." in await known(marches, "0503")


async def test_the_home_town_is_described_as_the_party_gathers(night, dice):
    await bring(night.gm, "## 0303 Crowhaven\n- Kind: town\n- Rooks\n- Bells", "key.md", for_players=True)
    await night.ana.slash("travel go")
    assert "Rooks. Bells." in live(night.ana)
    await press(night.ana, "Camp")
    assert "Rooks" not in live(night.ana)


async def test_a_rolled_site_labels_its_hex_on_the_map(night, marches, dice):
    dice.update(STATUE)
    await walk(marches, "N")
    [name] = [site.name for site in records(night, Site, 302) if site.name]
    async with night.bot.db.reading() as tx:
        server = await servers.find(tx, night.guild.id)
        for party, label in ((1, name), (TOWN_KNOWER, "")):
            land = await known_hexes(tx, Viewer(server.campaign, party), server.settings, [Hex(3, 2)])
            assert land.name_of(Hex(3, 2)) == label


async def test_a_swamp_is_called_a_swamp(night, marches):
    assert " Swamp " in await gm_view(night.gm, "0305")
    assert "dry + wet" not in await gm_view(night.gm, "0305")


async def test_a_players_name_lies_over_the_gms_and_does_not_erase_it(night, marches):
    await walk(marches, "N", "N")
    await marches.slash("travel note", name="Our Tower")
    assert "### Our Tower" in await known(marches, "0301")
    await marches.slash("travel note", erase=True)
    assert "### Gull Watch" in await known(marches, "0301")


async def test_the_gms_map_marks_a_keys_secrets(night, marches):
    assert "hidden from the players" in (await night.gm.slash("gm map", hex="0102")).last.attachments[0].description


async def test_the_gms_button_is_there_during_a_question(night, marches, dice):
    await walk(marches, "N")
    await add_site(night.gm, "0301", "concealed", "Fox Hole")
    dice["exploration"] = 2
    await walk(marches, "N")
    assert "Fox Hole" in (await night.gm.press("Details (GM)", on=marches.card("travel/"))).whisper


async def test_a_route_goes_round_open_water_or_ends_at_it(night, dice):
    strait = [f"{column:02}03 ocean" for column in range(100) if column != 7]
    land = [f"{column:02}{row:02} grass" for column in range(3, 10) for row in (1, 2, 4, 5)]
    island = [f"{hex} ocean" for hex in Grid.EVEN.neighbours(Hex(5, 9)).values()]
    card = await preview(night.gm, "\n".join([*strait, *land, *island, "0703 grass", "0502 town"]))
    await pick(night.gm, card, "What is common", "all the land")
    await night.gm.press(on=card)
    await night.ana.slash("travel go")
    assert "no boat" in await refused(night.ana, "travel to", destination="0509")
    await night.ana.slash("travel to", destination="0504")
    assert state(night).hex == Hex(5, 4)
    assert query(night, "SELECT hex FROM trail WHERE hex % 100 = 3") == [(703,)]

    await bring(night.gm, "\n".join(f"{hex} ocean" for hex in Grid.EVEN.within(Hex(12, 5), 1)))
    await night.ana.slash("travel to", destination="1205")
    await night.wait(30)  # It walks all round the lake first, which takes more than one stretch.
    assert "Open water bars the way to 1205" in live(night.ana)
    assert state(night).route is None
    await edits.rule(night.gm, "boat")
    await night.ana.slash("travel to", destination="1205")
    assert state(night).hex == Hex(12, 5)
