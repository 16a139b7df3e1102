"""`/gm import` of a map or a key, and `/gm export` of them."""

import gzip
import re

import pytest

from bot.services.campaign import map_import
from bot.services.world import hex_edits
from rules.maps.lines import ways_of
from rules.maps.map_file import LineKind
from rules.maps.reader import read_map
from rules.maps.writer import write_text_mapper
from rules.travel.grid import Grid
from rules.travel.hexes import Hex
from rules.travel.records import Ground, Hazard, Note, Site
from tests.bot.gm import edits
from tests.bot.gm.verbs import alter, attached, export, import_, journal, paste, pick, query, records, rows_of, state
from tests.bot.night import buttons, labels, text
from tests.bot.own_world.verbs import EEL_MARCHES, KEY, SAMPLES, add_site, bring, gm_view, preview, random_world, taken
from tests.bot.travel.verbs import STATUE, known, live, walk

pytestmark = pytest.mark.usefixtures("dice")


IN_PLAY = "SELECT * FROM campaigns WHERE kept_at OR id IN (SELECT campaign FROM servers)"


def land(night):
    return [records(night, where=state) for state in ("true", "hidden", "removed") if records(night, where=state)]


async def test_the_preview_says_what_was_understood_and_changes_nothing(night):
    card = await preview(night.gm, EEL_MARCHES)
    for said in ("30 hexes, 2 towns, 5 sites, 1 river and 1 road", "**glasswaste**", "Crowhaven, at 0303", "canyon"):
        assert said in text(card)
    assert "0101 to 0605" in text(card)
    assert "ends at 0000" in text(card)
    assert card.flags.ephemeral
    assert labels(card)[0] == "Accept"
    assert attached(night, card).startswith(b"\x89PNG")
    assert land(night) == []


async def test_a_note_of_a_vault_gives_its_hex_each_of_its_sites_once(night):
    note = (SAMPLES / "key-vault-Hex-0203.md").read_bytes()
    assert "1 hex, 3 sites and 1 secret" in text(await preview(night.gm, note, "Hex 0203.md"))
    await bring(night.gm, note, "Hex 0203.md")
    await bring(night.gm, note.replace(b"split logs", b"split oaks"), "Hex 0203.md")
    seen = await gm_view(night.gm, "0203")
    assert [seen.count(f"⭐ {name}.") for name in ("Eelpout Mere", "The Drowned Bell", "The Plank Walk")] == [1, 1, 1]
    assert "The Drowned Bell. · *concealed" in seen
    assert "split oaks" in seen
    assert "split logs" not in seen


async def test_the_menus_settle_a_word_the_home_and_common_knowledge_across_a_restart(night):
    gm = night.gm
    card = await preview(gm, EEL_MARCHES)
    await pick(gm, card, "What is “glasswaste”", "Desert")
    await pick(gm, card, "Which town", "Saltmarket")
    await night.restart()
    await pick(gm, card, "What is common", "Players know all the land")
    assert "Not understood" not in text(gm.fresh(card))
    await gm.press(on=card)
    assert "Glasswaste" in await known(night.ana, "0501")
    assert "Crowhaven" in await known(night.ana, "0303")
    assert "Adit" not in await known(night.ana, "0102")
    await night.ana.slash("travel go")
    assert state(night).hex == Hex(5, 3)


async def test_every_unknown_word_gets_a_menu_and_one_left_alone_is_rolled(night):
    gm = night.gm
    card = await preview(gm, "0101 grass town\n" + "\n".join(f"020{n} odd{'abcde'[n]}" for n in range(5)))
    for letter in "abc":
        await pick(gm, card, f"What is “odd{letter}”", "Swamp")
    await gm.press("Other words (2/3)", on=card)
    await pick(gm, card, "What is “odde”", "No terrain")
    assert "Not understood: **oddd**." in text(gm.fresh(card))
    await gm.press(on=card)
    assert "Oddc" in await gm_view(gm, "0202")
    assert "Nothing is known" in await gm_view(gm, "0203")


async def test_a_key_stands_alone_on_the_grid_and_with_the_home_that_the_gm_gives(night):
    gm = night.gm
    card = await preview(gm, KEY, "key.csv")
    await pick(gm, card, "How do the hexes lie", "Odd")
    await gm.fill(await pick(gm, card, "Which town", "Another hex"), hex="0202")
    await gm.press(on=card)
    await night.ana.slash("travel go", direction="NE")
    assert "0301 · Gull Watch" in live(night.ana)


@pytest.mark.parametrize("name", ["key.csv", "key-list.md", "key-headings.md"])
async def test_a_key_adds_to_a_map(night, name):
    await bring(night.gm, EEL_MARCHES)
    await bring(night.gm, (SAMPLES / name).read_bytes(), name)
    world = read_map(await taken(night, "map"))
    assert (world.hexes[Hex(3, 1)].name, world.hexes[Hex(3, 1)].site) == ("Gull Watch", "tower")
    assert (world.hexes[Hex(1, 2)].name, world.hexes[Hex(1, 2)].site) == ("The Weeping Adit", "cave")
    assert world.hexes[Hex(3, 3)].name == "Crowhaven"
    assert len(records(night, Site)) == 5


async def test_players_know_only_what_surrounds_home(night):
    await bring(night.gm, EEL_MARCHES)
    players = read_map(await taken(night, "map", "players"))
    assert set(players.hexes) == set(Grid.EVEN.within(Hex(3, 3), 1))
    assert {place.name for place in players.hexes.values()} == {"", "Crowhaven"}


async def test_the_same_file_again_replaces_nothing_and_a_changed_one_is_counted(night):
    await bring(night.gm, EEL_MARCHES)
    before = land(night)
    assert "replaces nothing" in text(await preview(night.gm, EEL_MARCHES))
    await bring(night.gm, EEL_MARCHES)
    assert land(night) == before
    assert "replaces nothing" in text(await preview(night.gm, KEY, "key.csv"))
    changed = EEL_MARCHES.replace(b"0402 soil", b"0402 hill").replace(b"Gull", b"Tern").replace(b"0303-0503 trail", b"")
    said = text(await preview(night.gm, changed.replace(b"Saltmarket", b"Saltgate")))
    assert "the terrain of 1 hex, your site in 1 hex, your name for 1 hex and a river or a road in 3 hexes" in said


async def test_a_file_that_fits_merges_under_the_partys_feet(night):
    await night.ana.slash("travel go", direction="N")
    card = await preview(night.gm, "Hex,Terrain,Name\n5049,Crags and hills,\n5048,Mountains,Old Barrow", "key.csv")
    assert "the terrain of 2 hexes" in text(card)
    await night.gm.press(on=card)
    assert state(night).hex == Hex(50, 49)
    assert "Mountains" in await known(night.ana, "5048")
    await night.ana.slash("travel undo")
    await walk(night.ana, "N", "N")
    assert "5048 · Old Barrow" in live(night.ana)


async def test_another_grid_starts_a_walked_world_anew_after_a_warning(night, dice):
    ana, gm = night.ana, night.gm
    await ana.slash("travel go", direction="N")
    await ana.slash("travel note", name="Old Mill")
    dice["exploration"] = 2
    await walk(ana, "N")
    await night.bram.slash("party join")
    card = await preview(gm, EEL_MARCHES)
    assert "starts the world anew" in text(card)
    await gm.press(on=card)

    assert state(night).hex == Hex(3, 3)
    assert len(state(night).travellers) == 2
    assert "A new world" in live(ana)
    assert await known(ana, "5049") == ""
    assert "5049" in await journal(night, ana)
    assert "Crowhaven" in await known(ana, "0303")
    await ana.slash("travel undo")
    assert state(night).hex == Hex(3, 3)
    new = await export(night)
    await import_(gm, new)
    assert rows_of(await export(night)) == rows_of(new)

    await gm.press("Go back", on=(await gm.press("Go back to before this", on=card)).last)
    assert "Old Mill" in await known(ana, "5049")


async def test_a_party_that_sets_out_after_the_preview_is_not_sent_home_without_the_warning(night):
    card = await preview(night.gm, EEL_MARCHES)
    await night.ana.slash("travel go", direction="N")
    assert "nothing was imported" in (await night.gm.press(on=card)).whisper
    assert state(night).hex == Hex(50, 49)
    assert "starts the world anew" in text(night.gm.fresh(card))


async def test_an_import_that_fails_part_way_changes_nothing(night, monkeypatch):
    await night.ana.slash("travel go", direction="N")
    card, before = await preview(night.gm, EEL_MARCHES), (land(night), query(night, IN_PLAY))

    async def fail(*_):
        raise map_import.Refusal("The disk is full.")

    monkeypatch.setattr(map_import, "_send_parties_home", fail)
    assert "disk is full" in (await night.gm.press(on=card)).whisper
    assert (land(night), query(night, IN_PLAY)) == before


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (gzip.compress("<map type='WORLD'>".encode("utf-16")), "Worldographer"),
        (b'{"layers": []}', "Hex Kit"),
        (b"\x89PNG\r\n", "picture"),
        (b"0101 grass\n" * 200_000, "limit of 2 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_other_files_are_refused_by_name(night, file, cause):
    assert cause in text(await preview(night.gm, file))
    assert query(night, "SELECT * FROM uploads") == []


async def test_too_much_for_one_import_is_refused_with_the_limit(night, monkeypatch):
    monkeypatch.setattr(map_import, "MAX_RECORDS", 40)
    assert "the limit for one import is 40" in text(await preview(night.gm, EEL_MARCHES))


@pytest.mark.soak
@pytest.mark.parametrize("grid", Grid)
@pytest.mark.parametrize("seed", range(3))
async def test_a_world_survives_text_mapper_out_and_in_again(night, grid, seed):
    def essentials(world):
        lines = [ways_of(world.lines, kind, grid) for kind in LineKind]
        return world.grid, {hex: (place.terrain, place.name) for hex, place in world.hexes.items()}, lines

    world = random_world(seed, grid)
    await bring(night.gm, write_text_mapper(world))
    exported = await taken(night, "map")
    assert essentials(read_map(exported)) == essentials(world)

    guild = night.env.create_guild("Another club")
    other = night.player("Hal", guild.create_text_channel("hall"), guild, manage_guild=True)
    await bring(other, exported)
    assert attached(night, (await other.slash("gm export", form="map")).last) == exported


async def test_a_rolled_world_survives_it_too(night, dice):
    dice.clear()
    await night.ana.slash("travel go")
    await edits.lay_road(night.gm, direction="N", length=3)
    exported = await taken(night, "map")
    guild = night.env.create_guild("Another club")
    other = night.player("Hal", guild.create_text_channel("hall"), guild, manage_guild=True)
    await bring(other, exported)
    assert attached(night, (await other.slash("gm export", form="map")).last) == exported


async def test_the_key_has_two_editions(night, marches):
    await walk(marches, "N", "N")
    gms, players = (await taken(night, "key")).decode(), (await taken(night, "key", "players")).decode()
    assert "A signal tower with no door." in players
    for secret in ("Weeping Adit", "still digging", "her bell"):
        assert secret in gms
        assert secret not in players
    assert read_map(gms.encode()).hexes[Hex(1, 2)].secret == "The miners are still inside and still digging."
    assert "always has its secrets" in (await night.gm.slash("gm export", edition="players")).whisper


async def test_the_gms_key_comes_back_and_changes_nothing(night, marches, dice):
    gm = night.gm
    dice["exploration"] = 5
    await walk(marches, "N", "N")
    await marches.slash("travel note", name="Our Tower", text="Cleo fell || here. Treasure: hers <!--")
    dice.update(STATUE)
    await walk(marches, "NE")
    await marches.slash("travel note", text="Good camp")
    await gm.slash("gm move", hex="0101")
    await walk(marches, "N")
    await add_site(gm, "0102", "concealed", "Fox Hole", "A gap.", "Gold inside.")
    await add_site(gm, "0402", "open", "Mill", "It turns.", "A wolf.")
    await alter(gm, "0402", "Hide", "Mill")
    await gm.slash("gm hex", hex="0301", note="Ambush here")

    def all_but_the_ground():
        """Terrain that was rolled gets a layer of the file's, which looks the same."""
        return [[record for record in each if not isinstance(record, Ground)] for each in land(night)]

    drawn = await taken(night, "map")
    before, key = all_but_the_ground(), await taken(night, "key")
    assert {Hazard, Note} <= set(map(type, records(night)))
    assert any(site.presence == "concealed" and site.details for site in records(night, Site))

    assert "replaces nothing" in text(await preview(gm, key, "key.md"))
    await bring(gm, key, "key.md")
    assert (all_but_the_ground(), await taken(night, "map")) == (before, drawn)

    edited = key.replace(b"no door", b"one door")
    assert "**replaces** your site in 1 hex." in text(await preview(gm, edited, "key.md"))
    await bring(gm, edited, "key.md")
    assert [(site.name, site.sight) for site in records(night, Site, 301)] == [
        ("Gull Watch", "A signal tower with one door.")
    ]


async def test_the_gm_can_read_who_is_told_what_before_accepting(night):
    key = "## 0102 Wolf Den\n- Type: hidden lair\n- Bones\n- Flies\n- Monsters: 2d6 wolves\n## 0103\nSecret - a troll"
    card = await preview(night.gm, key, "key.md")
    said = (await night.gm.press("Who is told what", on=card)).whisper
    assert "**0102 Wolf Den** · lair, concealed until it is found\n🔒 Bones. Flies. Monsters: 2d6 wolves" in said
    await night.gm.press("Descriptions are for players", on=card)
    said = (await night.gm.press("Who is told what", on=card)).whisper
    assert "**0102 Wolf Den** · lair, concealed until it is found\n👥 Bones. Flies.\n🔒 Monsters: 2d6 wolves" in said
    assert "**0103** · private note\n🔒 a troll" in said
    assert land(night) == []
    await night.gm.press(on=card)
    assert "Import a key" not in text(night.gm.fresh(card))

    card = await preview(night.gm, "\n".join(f"## 05{row:02} Mill\n{'Wet. ' * 20}||No. {row}||" for row in range(99)))
    assert attached(night, (await night.gm.press("Who is told what", on=card)).last).endswith(b"No. 98")


async def test_a_corrected_key_corrects_the_journal_too(night, marches):
    await bring(night.gm, "## 0302 Den\nBones\n\nA werewolf", "key.md", for_players=True)
    await walk(marches, "N")
    assert "**Den.** Bones. A werewolf." in live(marches)
    await walk(marches, "S")
    await bring(night.gm, "## 0302 Den\nMonsters: A werewolf", "key.md")
    assert "werewolf" not in await journal(night, marches) + await known(marches, "0302")
    await bring(night.gm, "## 0302 Hollow\nFlies", "key.md", for_players=True)
    told = await journal(night, marches)
    assert "**Hollow.** Flies." in told
    assert "Den" not in told
    await alter(night.gm, "0302", "Hide", "Hollow")
    assert "Hollow" not in await journal(night, marches)


async def test_a_keys_longest_entry_is_played_shown_and_exported_whole(night):
    sight, secret = "*long* " * 1427 + "END", "_deep_ " * 1427 + "FIN"
    await bring(night.gm, EEL_MARCHES)
    await bring(night.gm, f"Hex,Name,Read aloud,Secret\n0302,Tale,{sight},{secret}", "key.csv")
    await night.ana.slash("travel go", direction="N")
    whole = attached(night, (await night.gm.slash("gm hex")).last)
    assert b"END" in whole
    assert b"FIN" in whole
    await import_(night.gm, await export(night))
    assert "Tale" in await known(night.ana, "0302")


async def test_a_change_between_the_plan_and_the_write_is_merged_too(night, monkeypatch):
    await bring(night.gm, EEL_MARCHES)
    card, try_out = await preview(night.gm, KEY, "key.csv"), map_import._try_out

    async def overtaken(db, actor, *arguments):
        plan = await try_out(db, actor, *arguments)
        await hex_edits.name_hex(db, actor, Hex(4, 2), "Late", secret=True)
        return plan

    monkeypatch.setattr(map_import, "_try_out", overtaken)
    await night.gm.press(on=card)
    assert "0402" in await gm_view(night.gm, "Late")
    assert "still digging" in await gm_view(night.gm, "0102")


async def test_a_map_and_a_table_wait_side_by_side_and_a_dead_preview_says_what_became_of_it(night):
    gm = night.gm
    table = (await paste(gm, "eels", "An eel")).last
    first, second = await preview(gm, EEL_MARCHES), await preview(gm, EEL_MARCHES)
    assert "A newer preview of the same kind has replaced" in (await gm.press(on=first)).whisper
    accept = buttons(second)[0].custom_id
    await gm.press(on=second)
    assert "Imported" in text(gm.fresh(second))
    assert "confirmed already" in (await gm.press_id(accept, on=second)).whisper
    await gm.press("Save", on=table)
    assert "Saved **eels**" in text(gm.fresh(table))


async def test_a_line_that_may_be_an_entry_is_named_in_full_size(night):
    card = await preview(night.gm, "### 0704 Vault\n#### Exits\n0405 Gallows Oak", "key.md")
    assert re.search(r"^⚠️ Line 3: “0405 Gallows Oak” was kept as part of the entry above", text(card), re.M)
