from pathlib import Path

import pytest

from rules.maps.map_file import MapHex
from rules.maps.reader import read_map
from rules.travel.hexes import Hex

SAMPLES = Path(__file__).parent / "samples"
CSV = (SAMPLES / "key.csv").read_text(encoding="utf-8")


def entries(text):
    """Terrain, name, text and secret, by label, once the GM has said that the descriptions are for the players."""
    hexes = read_map(text.encode()).for_players().hexes
    return {str(hex): (each.terrain_word, each.name, each.text, each.secret) for hex, each in hexes.items()}


def test_the_csv_sample():
    assert read_map(CSV.encode()).grid is None
    assert entries(CSV) == {
        "0102": (
            "Wooded hills",
            "The Weeping Adit",
            "A mine mouth, dripping rust-red water.",
            "The miners are still inside and still digging.",
        ),
        "0301": ("Hills", "Gull Watch", "A signal tower with no door.", ""),
        "0305": ("Swamp", "Old Eelgate", "", "Hidden: a drowned gatehouse. Its keeper wants her bell back."),
        "0701": ("Mountains", "", "", ""),
    }


def test_the_markdown_samples():
    assert entries((SAMPLES / "key-headings.md").read_text(encoding="utf-8")) == {
        "0102": ("Hills", "", "A mine mouth, dripping rust-red water", "The miners are still inside"),
        "0301": ("", "Gull Watch", "A signal tower with no door.\nIts lamp is lit on moonless nights.", ""),
    }
    assert entries((SAMPLES / "key-list.md").read_text(encoding="utf-8")) == {
        "0102": ("", "The Weeping Adit", "(explored)", ""),
        "0301": ("", "Gull Watch", "", ""),
        "0305": ("", "Old Eelgate", "A gatehouse, sunk to its battlements.", ""),
    }


@pytest.mark.parametrize(
    "text",
    [
        'Hex,Terrain,Name,Description,Secret\n0301,Hills,Gull Watch,"No door, no stair.",A spy.',
        'sep=;\nMy key;;\n\n"HEX #";"terrain";"NAME";"Players see";"DM Notes"\n'
        "301;hills;Gull Watch;No door, no stair.;A spy.",
        "\tNotes (GM)\tText\tPlace\tBiome\tHex ID\t\n\tA spy.\tNo door, no stair.\tGull Watch\tHills\t301.0\t",
        "Column|Row|Type|Name|Feature|Notes\n3|1|Hills|Gull Watch|No door, no stair.|A spy.",
        "Notes\n\n| Hex | Terrain | Name | Feature | GM |\n|-|-|-|-|-|\n"
        "| 0301 | Hills | **Gull Watch** | No door, no stair. | A spy. |",
        "## Hex 0301: Gull Watch (Hills)\nNo door,\nno stair.\n\n**Secret:** A spy.\n\n## Rules\nNone.",
        "## Gull Watch (hex 03.01)\n### Terrain\nHills\n### GM notes\nA spy.\n### Description\nNo door, no stair.",
        "0301 — Hills — Gull Watch\n---\nNo door, no stair. <!-- A spy. -->",
        "## 0301\n| Name | Gull Watch |\n|-|-|\n| Terrain | Hills |\n\nNo door, no stair.\n\n> [!secret]\n> A spy.",
        "- **0301** Hills: [[Gull Watch]]. No door, no stair. Secret: A spy.\n- Buy dice",
        "1. **Gull Watch (0301):** No door, no stair.\n   - Terrain: Hills\n   - Secrets:\n     - A spy.",
        "### 0301 Hills: Gull Watch\nNo door, no stair.\n---\nSecret: A spy.\n---\n",
        "0301. Gull Watch (Hills)\n\nNo door, no stair.\n\nSecret: A spy.",
        "0301 Hills\nName: Gull Watch\nNo door, no stair.\nSecret: A spy.",
        "\x1b[32m- 0301 Gull Watch\x1b[0m\n  - Terrain: Hills\n  - No door, no stair.\n  - GM: A spy.",
        "## Gull Watch\nHex: 0301\nTerrain: Hills\nNo door, no stair.\nSecret: A spy.",
        "---\nhex: 0301\nterrain: [hills]\ntags: [hex]\ngm_notes: A spy.\n---\n# Gull Watch\nNo door, no stair.",
        "0301. Gull Watch (Hills). No door, no stair. ||A spy.||",
        "The Fells\n\nHex 3,1 Hills: Gull Watch\nNo door, no stair.\nGM only: A spy.",
        "# 2024 campaign\n\n- [x] 0301 Gull Watch - Hills - No door, no stair. (GM: A spy.)\n\n"
        "## 2024-03-01\n1500 gp won.",
    ],
)
def test_one_entry_as_gms_write_it(text):
    assert entries(text) == {"0301": ("Hills", "Gull Watch", "No door, no stair.", "A spy.")}


def test_plain_lines_are_entries():
    assert entries("1108 St. Orrin's Well\n1109 Swamp: Bridge, Mill\n1110, 1111: Forest") == {
        "1108": ("", "St. Orrin's Well", "", ""),
        "1109": ("Swamp", "", "Bridge, Mill", ""),
        "1110": ("Forest", "", "", ""),
        "1111": ("Forest", "", "", ""),
    }


def test_numbers_within_an_entry_stay_in_it():
    text = "## 0301 Gull Watch\n- 1500 gp\n- 0302: the road goes on\n\n1066 Was the year.\n## 0302 Ford"
    assert entries(text) == {
        "0301": ("", "Gull Watch", "1500 gp\n0302: the road goes on\n1066 Was the year.", ""),
        "0302": ("", "Ford", "", ""),
    }
    assert read_map(text.encode()).remarks[0].startswith("Line 3: ")


VAULT = "### 0909 Vault\nA slab under the turf.\n"


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize(
    ("line", "hex", "entry"),
    [
        ("0207 Drowned Bell, lake. It rings.", "0207", ("Lake", "Drowned Bell", "It rings.", "")),
        ("Hex 406 – Eel Weir. Fisherfolk.", "0406", ("", "Eel Weir", "Fisherfolk.", "")),
        ("- 05.03 forest, Charcoal Camp\n  - DM: deserters", "0503", ("Forest", "Charcoal Camp", "", "deserters")),
        ("**1110** Gull Watch", "1110", ("", "Gull Watch", "", "")),
        ("1110 Gull Watch", "1110", ("", "Gull Watch", "", "")),
        ("0207: a bell rings at dusk", "0207", ("", "", "a bell rings at dusk", "")),
    ],
)
def test_an_entry_in_another_form_is_not_swallowed_by_the_heading_above(gap, line, hex, entry):
    assert entries(VAULT + gap + line) == {"0909": ("", "Vault", "A slab under the turf.", ""), hex: entry}


def test_an_entry_goes_on_after_an_item_that_is_another():
    key = entries(VAULT + "- 0207 Drowned Bell\n- Secret: wights")
    assert (key["0909"][3], key["0207"][3]) == ("wights", "")


@pytest.mark.parametrize(
    "lines",
    [
        "0405 has the key.",
        "Its tunnels come up in these places:\n- 0405 Gallows Oak",
        "Secret: there is a way out\n- 0405 Hidden Stair",
        "#### Exits\n0405 Gallows Oak",
    ],
)
def test_a_reference_to_another_hex_stays_put_and_is_named(lines):
    key = read_map((VAULT + lines).encode())
    [vault] = key.hexes.values()
    assert "0405" in vault.description + vault.secret
    if "has the key" not in lines:
        assert "was kept as part of the entry above" in key.remarks[-1]


def test_a_reference_stays_put_among_plain_lines_too():
    assert entries("0101 Mill. It is locked.\n0405 has the key.\n0102 Ford") == {
        "0101": ("", "Mill", "It is locked.\n0405 has the key.", ""),
        "0102": ("", "Ford", "", ""),
    }


@pytest.mark.parametrize(
    ("title", "said"),
    [
        ("0505 Saltmarket (town). Walled.", ("", "Saltmarket", "town", None)),
        ("0505 Saltmarket, walled town", ("", "Saltmarket", "town", None)),
        ("### 0505 Town: Saltmarket", ("", "Saltmarket", "town", None)),
        ("### 0505 Ruined Tower", ("", "Ruined Tower", None, None)),
        ("0505 Old Stones (hidden tomb)", ("", "Old Stones", "dungeon", "concealed")),
        ("### 0505 - glass peaks - Wyrm's Stair (landmark)", ("Glass peaks", "Wyrm's Stair", None, "landmark")),
        ("0505 Wyrm's Stair - glass peaks", ("Glass peaks", "Wyrm's Stair", None, None)),
        ("0505 Gallows Oak - six nooses", ("", "Gallows Oak", None, None)),
    ],
)
def test_a_title_gives_a_terrain_a_name_and_a_kind(title, said):
    [place] = read_map(title.encode()).hexes.values()
    assert (place.terrain_word, place.name, "town" if place.town else place.site, place.presence) == said


def test_full_width_letters_and_escaped_colour_codes_make_no_other_region():
    key = read_map('---\n"0101":\n  region: "\\e[31mFen\\e[0m"\n"0102":\n  region: Ｆｅｎ\n---\n'.encode())
    assert [place.region for place in key.hexes.values()] == ["Fen", "Fen"]


def test_a_wrapped_line_that_starts_with_a_label_is_no_entry():
    assert entries("**0301** A road runs to\n0302 and beyond.") == {
        "0301": ("", "", "A road runs to 0302 and beyond.", "")
    }


def test_a_title_that_sounds_like_terrain_is_a_name_if_the_terrain_is_given():
    assert entries("## 0301 High Meadow\nTerrain: swamp") == {"0301": ("Swamp", "High Meadow", "", "")}


@pytest.mark.parametrize(
    "text",
    [
        "## Secrets\n- 0301: A spy.",
        "## GM only\n| Hex | Text |\n|-|-|\n| 0301 | A spy. |",
        "## 0301\n**Secret:** Hush.\n\nA spy.",
        "## 0301\n- Secret: Hush.\n  - Description: A spy.",
        "## 0301\n- Treasure: A spy.",
        "## 0301\n%% Hush.\n\nA spy. %%",
        "## 0301 Secret: A spy.",
        "## 0301 Gull Watch (GM only)\nA spy.",
        "## 0301\n- **Monsters:** A spy.",
        "## 0301\nA tower. **Who is here:** A spy.",
        "## 0301\n- **Feature:** A tower **NPC**: A spy.",
        "- 0301: A tower. Inhabitants: A spy.",
        "## 0301\n### Who lives in the tower\nA spy.",
        "## 0301\nNotes: A spy.",
        "## 0301\n| Feature | A tower |\n|-|-|\n| Folk | A spy. |",
        "## 0301\n<details><summary>GM notes</summary>\nA spy.\n</details>",
        "## 0301\n<details>\n<details>Hush.</details>\n\n- Description: A spy.\n\n</details>",
        '## 0301\nA tower. <span class="secret">A spy.</span>',
        "## 0301\nSecret - A spy.",
        "## 0301\nA tower. GM's note — A spy.",
        "0301 Hills - Secret - A spy.",
        "## 0301\nA tower. [GM] A spy.",
        "## 0301\n**Treasure.** A spy.",
        "## 0301\n> [!warning]- Hush\n> A spy.",
        "## 0301\n> [!gm-only]\n> A spy.",
        "## 0301\n```ad-secret\nA spy.\n```",
        "## 0301\n:::spoiler\nA spy.\n:::",
        "## 0301\n>!A spy.!<",
        "## 0301\n[spoiler]A spy.[/spoiler]",
        "## 0301\n%% Name: A spy. %%",
        "## 0301 Gull Watch %%A spy.%%",
        "## 0301\n- Secret: Hush. <!--\n- A spy. -->",
        "## 0201 Ford\n<!--\n## 0301 The spy\nA spy.\n-->",
        "<details>\n\n| Hex | Text |\n|-|-|\n| 0301 | A spy. |\n\n</details>",
        "- 0301: Gull Watch\n## Secrets\n### 0301 The spy\nA spy.",
        "Hex,Name\n0301,Gull Watch ||A spy.||",
        "Hex,Text\n0301,A tower. Treasure: A spy.",
        "Hex,Name,Faction\n0301,Gull Watch,A spy.",
        "Hex,Text,GM notes,Notes\n0301,,,A spy.",
    ],
)
def test_what_may_be_secret_is_kept_from_the_players(text):
    *public, secret = entries(text)["0301"]
    assert "A spy." in secret
    assert "spy" not in "".join(public)


@pytest.mark.parametrize(
    "text",
    [
        "Hex,Description\n0301,A wereboar.",
        "Hex,Notes\n0301,A wereboar.",
        "Hex,Text\n0301,A wereboar.",
        "Hex,Contents\n0301,A wereboar.",
        "## 0301\nA wereboar.",
        "## 0301\n- **Feature:** A wereboar.",
        "- 0301: A wereboar.",
    ],
)
def test_unmarked_prose_is_not_for_the_players_until_the_gm_says_so(text):
    key = read_map(text.encode())
    assert key.hexes == {Hex(3, 1): MapHex(description="A wereboar.")}
    assert key.for_players().hexes == {Hex(3, 1): MapHex(text="A wereboar.")}


@pytest.mark.parametrize(
    "text",
    [
        "Hex,Read aloud,Description\n0301,A hut. Smoke rises.,A wereboar.",
        "Hex,Notes,Players\n0301,A wereboar.,A hut. Smoke rises.",
        "Hex,Description (players),Description\n0301,A hut. Smoke rises.,A wereboar.",
        "## 0301\nBoxed text: A hut. Smoke\nrises.\nA wereboar.",
        "## 0301\n**Read aloud:** A hut. Smoke rises.\n\nA wereboar.",
        "## 0301\nRead aloud:\n\n> A hut.\n> Smoke rises.\n\nA wereboar.",
        "## 0301\n> [!read-aloud]\n> A hut.\n> Smoke rises.\n\nA wereboar.",
        "## 0301\nA wereboar.\n### For the players\nA hut.\n\nSmoke rises.",
        "## 0301\n### Players\nA hut. Smoke rises.\n### Details\nA wereboar.",
        "## 0301\n> [!read-aloud]\n> A hut. Smoke rises.\n\n> A wereboar.",
        "## 0301\nRead aloud: A hut. Smoke rises.\n- A wereboar.",
        "## 0301\nRead aloud:\n*A hut.\nSmoke rises.*\n\n- A wereboar.",
        "## 0301\n- Players:\n  - A hut.\n  - Smoke rises.\n- A wereboar.",
    ],
)
def test_only_prose_that_is_marked_for_the_players_is_theirs(text):
    [place] = read_map(text.encode()).hexes.values()
    assert (place.text.split(), place.description) == (["A", "hut.", "Smoke", "rises."], "A wereboar.")


def test_the_players_words_go_on_after_what_is_kept_from_them():
    text = (
        "## 0301\n- **Monsters:** Wolves\n- No door.\n\n<details><summary>GM</summary>\nA spy.\n</details>\n\n"
        "The sign on the gate reads: keep out. Hidden paths - two of them - lead up."
    )
    told = "No door.\nThe sign on the gate reads: keep out. Hidden paths - two of them - lead up."
    assert entries(text) == {"0301": ("", "", told, "Monsters: Wolves\nGM\nA spy.")}


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Hex,Name,Kind\n0301,Pit,hidden lair", "lair"),
        ("Hex,Name,Kind\n0301,Pit,Secret dungeon", "dungeon"),
        ("Hex,Name,Kind\n0301,Pit,Cave (hidden)", "cave"),
        ("Hex,Name,Kind\n0301,Pit,hidden town", "village"),
        ("Hex,Name,Hidden\n0301,Pit,yes", None),
        ("Hex,Name,Secret?,Kind\n0301,Pit,TRUE,landmark", None),
        ("## 0301 Pit\n- **Type:** hidden shrine", "shrine"),
        ("## 0301 Pit\n- Hidden: yes", None),
        ("## 0301 Pit (hidden)", None),
        ("# Secrets\n## 0301 Pit\nKind: cave", "cave"),
    ],
)
def test_a_site_that_is_called_hidden_is_concealed(text, kind):
    assert read_map(text.encode()).hexes == {Hex(3, 1): MapHex(name="Pit", site=kind, presence="concealed")}


def test_a_column_of_yes_and_no_holds_no_secret():
    hexes = read_map(b"Hex,Name,Hidden,Status\n0101,Inn,no,\n0102,Pit,,hidden").hexes
    assert [(place.presence, place.secret) for place in hexes.values()] == [(None, ""), ("concealed", "Status: hidden")]


def test_accents_are_the_same_however_they_were_keyed():
    assert entries("## 0301 Cha\u0302teau") == entries("## 0301 Château")


def test_towns_and_kinds_of_site():
    hexes = read_map(b"Hex,Terrain,Kind\n0101,Town,\n0102,Hills,Ruins\n0103,Hills,Oddity").hexes
    assert [(place.town, place.site, place.description) for place in hexes.values()] == [
        (True, None, ""),
        (False, "ruin", ""),
        (False, None, "Oddity"),
    ]


def test_terrain_that_is_only_partly_known_is_asked_about():
    world = read_map(b"Hex,Terrain\n0101,Glass Forest\n0102,glass forest\n0103,Dense pine forest")
    assert world.unknown == ["Glass Forest"]
    assert world.hexes[Hex(1, 3)].terrain.plays_as.name == "Forest"


def test_two_entries_for_a_hex_are_joined():
    assert entries("- 0301: Gull Watch. No door.\n- 0301: Gull Cave. Wet.") == {
        "0301": ("", "Gull Watch", "No door.\nGull Cave\nWet.", "")
    }


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("- 0301: Gull Watch\n\n# Log\nThe mill is in hex 0404.", "Line 4: a hex may be meant"),
        ("Hex,Name\nThe north,\n0301,Gull Watch", "Line 2: passed over"),
        ("#,Hex,Name\n1,0301,Gull Watch\n2,,", "Line 3: passed over"),
        ("- 0301: Gull Watch\n\nNo door.\n\n- 0302: Ford", "Line 3: this stands between"),
        ("- 0301: Gull Watch\n- Bring rope — see the mill (0404)", "Line 2: a hex may be meant"),
        ("Hex,Name,Notes\n0301,Gull Watch,\n,,To finish", "Line 3: passed over"),
        ("Hex,Name,Mood\n0301,Gull Watch,High", "The column “Mood” was not understood"),
        ("## 0301\n- Mood: High", "Kept for the GM, under a label that was not understood: “Mood”"),
        ("## 0301 Ford || Mill\n## 0302 Tower", "Line 2: this entry is in a comment or a spoiler"),
        ("- 0301: Gull Watch\n- 0301: No door.", "Line 2: the hex has an earlier entry"),
    ],
)
def test_what_was_decided_is_said(text, said):
    assert read_map(text.encode()).remarks[-1].startswith(said)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Hex,Name\n0101,Mill\n3.1,Ford", "Line 3: passed over, because “3.1” could be hex 0301 or 0310"),
        ("Hex;Name\n1,01;Mill\n3,1;Ford", "“3,1” could be hex 0301 or 0310"),
        ("Hex,Name\n0101,Mill\n7,Ford", "“7” is not a hex"),
        ("Hex,Name\n0101,Mill\nB12,Ford", "“B12” is not a hex"),
        ("Hex,Name\n0101,Mill\n100100,Ford", "“100100” is not a hex"),
        ('Hex,Name,Text\n0101,Mill,"Two\nlines"\n,Ford', "Line 4: passed over, as a row with no hex"),
        ("Hex,Coordinates,Name\n0101,0102,Mill", "“Coordinates” was passed over"),
        ("## 0101 Mill\n## 012 Ford\nWet.", "“012 Ford” does not start with one hex"),
        ("- 0101: Mill\n- 0102-0105: Forest", "does not start with one hex"),
        ("Hex 0101 Mill\n\nHex 12 Ford\nWet.", "Line 3: passed over"),
        ("---\nhex: 0101\nname: Mill\nnotes: [\n---\n", "the front matter cannot be read"),
    ],
)
def test_a_bad_row_is_named_and_the_rest_are_read(text, said):
    key = read_map(text.encode())
    assert [(str(hex), place.name) for hex, place in key.hexes.items()] == [("0101", "Mill")]
    assert "Wet" not in repr(key.hexes)
    assert said in " ".join(key.remarks)


def test_prose_past_the_limit_is_cut_with_a_remark():
    key = read_map(f"Hex,Read aloud,Text\n0101,A hut.,{'a' * 10_001}".encode())
    assert len(key.for_players().hexes[Hex(1, 1)].text) == 10_000
    assert key.remarks[0].startswith("Line 2: cut short")


def test_cells_that_may_have_slipped_are_never_for_the_players():
    key = read_map(b"Hex,Description,Read aloud\n0101,A boar,with 350 gp,A hut.\n0102,Old, and wet,A ford.")
    assert key.hexes == {
        Hex(1, 1): MapHex(secret="with 350 gp\nA boar\nA hut."),
        Hex(1, 2): MapHex(description="Old, and wet", text="A ford."),
    }


def sample(name):
    return read_map((SAMPLES / name).read_bytes())


@pytest.mark.parametrize(
    ("name", "places", "said"),
    [
        ("key-stats-in-description.csv", [("Forest", ""), ("Hills", "")], ""),
        ("key-footer-row.csv", [("Forest", ""), ("Hills", "")], "Line 4: passed over"),
        ("key-two-terrains.csv", [("Woodland", ""), ("Hills", "")], "Line 5: hex 0102 stays “Hills”"),
        ("key-no-header.csv", [("", ""), ("", "Oxley")], "4 as the hex, 6 as the name, 9 as the description"),
        ("key-settlement-and-wikilinks.csv", [("Plains", "Oxley"), ("Hills", "")], "“Author” was passed over"),
        ("key-feature-is-a-name.csv", [("Hills", "Crow Stair"), ("Plains", "")], ""),
    ],
)
def test_untidy_sheets(name, places, said):
    key = sample(name)
    assert [(place.terrain_word, place.name) for place in key.hexes.values()] == places
    assert all(place.description and not (place.text or place.secret) for place in key.hexes.values())
    assert said in " ".join(key.remarks)


def test_a_settlement_and_links():
    oxley, road = sample("key-settlement-and-wikilinks.csv").hexes.values()
    assert (oxley.site, road.description) == ("village", "A carter asks the way to OXLEY; her brother lives at 0101.")


@pytest.mark.parametrize("form", ["Hex,Text\n0101,{}", "| Hex | Text |\n|-|-|\n| 0101 | {} |", "## 0101\n{}"])
def test_markup_is_read_as_in_a_table(form):
    assert entries(form.format("<b>Old</b> [[Barrows|Barrow]] ==mound==")) == {"0101": ("", "", "Old Barrow mound", "")}


def test_a_note_about_one_hex():
    key = sample("key-vault-Hex-0203.md")
    [(hex, place)] = key.hexes.items()
    assert (str(hex), place.terrain_word, place.name, key.remarks) == ("0203", "Swamp", "Eelpout Mere", [])
    assert place.description == "The Low Meres\nBrown water stands between the alders."
    assert place.secret == "Ringing the bell wakes the pike."
    assert place.other_sites == (
        MapHex(name="The Plank Walk", presence="landmark", description="A causeway of split logs."),
        MapHex(name="The Drowned Bell", presence="concealed", description="A bronze bell under the mud."),
    )


def test_a_concealed_site_on_a_second_row_stays_apart_from_the_open_one():
    [place] = read_map(b"Hex,Name,Kind\n0101,Mill,house\n0101,Pit,hidden cave").hexes.values()
    assert place == MapHex(
        name="Mill", site="house", other_sites=(MapHex(name="Pit", site="cave", presence="concealed"),)
    )


@pytest.mark.parametrize(
    "hexes",
    [
        '  - "0101: Old Mill. It turns."\n  - "0102: Ford"',
        "  - {id: 0101, name: Old Mill, description: It turns.}\n  - name: Ford\n    hex: '0102'",
        "  0101:\n    name: Old Mill\n    description: >\n      It\n      turns.\n  0102: Ford",
    ],
)
def test_a_list_of_hexes_in_front_matter(hexes):
    page = f"---\ntitle: The Fells\nhexes:\n{hexes}\nrumours:\n  - The miller is a spy.\n---\nWelcome."
    assert entries(page) == {"0101": ("", "Old Mill", "It turns.", ""), "0102": ("", "Ford", "", "")}


@pytest.mark.parametrize(
    ("text", "danger", "secret"),
    [
        ("Hex,Region,Danger\n0101,The Fells,3", 3, ""),
        ("Hex,Region,Threat level\n0101,The Fells,Deadly", 5, ""),
        ("## 0101\n- **Region:** The Fells\n- **Danger:** 1/5", 1, ""),
        ("## 0101\nRegion: The Fells\nDanger: 2d6 wolves", 0, "Danger: 2d6 wolves"),
        ("Hex,Region,Danger\n0101,The Fells,7", 0, "Danger: 7"),
    ],
)
def test_region_and_danger(text, danger, secret):
    assert read_map(text.encode()).hexes == {Hex(1, 1): MapHex(region="The Fells", danger=danger, secret=secret)}


@pytest.mark.parametrize(
    ("word", "plays_as", "site"),
    [
        ("Cliffs/Forest", "Wooded Hills", None),
        ("Swamp/Forest", "Swamp", None),
        ("swamp forest", "Forest", None),
        ("Haunted Forest", "Haunted Forest", None),
        ("Cursed swamp", "Swamp", None),
        ("snow", "Steppe", None),
        ("hill_caves", "Hills", "cave"),
        ("Forest ruins", "Forest", "ruin"),
    ],
)
def test_words_for_terrain(word, plays_as, site):
    [place] = read_map(f"Hex,Terrain\n0101,{word}".encode()).hexes.values()
    assert (place.terrain.plays_as.name, place.site, place.unknown) == (plays_as, site, ())


def test_with_no_header_a_column_of_the_gms_own_terrains_is_still_the_terrain():
    lands = ["Hills", "Glass Waste", "Sludge Forest"] * 4
    world = read_map("\n".join(f"01{row:02},{land},A cairn stands here." for row, land in enumerate(lands)).encode())
    assert [place.terrain_word for place in world.hexes.values()] == lands


@pytest.mark.parametrize(("cells", "secrets"), [(["Odo"] * 3, 0), (["Odo lies.", "A trap", "Gold"], 3)])
def test_a_column_headed_gm_is_no_secret_if_it_only_says_who_wrote_the_row(cells, secrets):
    world = read_map("\n".join(["Hex,DM", *(f"010{row},{cell}" for row, cell in enumerate(cells))]).encode())
    assert sum(bool(place.secret) for place in world.hexes.values()) == secrets


@pytest.mark.parametrize("above", ["- **Rooms:**", "Rooms:", "- **Secret:**", ""])
def test_numbered_rooms_keep_their_numbers_and_are_the_gms(above):
    rooms = ["1. Winch house: 4 cultists", "2. Trap: a pit", "3. **Ash chapel:** 300 gp"]
    key = "\n".join(["### 0402 The Adit", "- **Read aloud:** A mine.", above, *(f"  {room}" for room in rooms)])
    _, _, text, secret = entries(key)["0402"]
    assert text == "A mine."
    assert secret.splitlines()[-3:] == [room.replace("*", "") for room in rooms]
