"""What a fight's card says, and whether it is true."""

import re
from dataclasses import replace

import pytest

from bot.cards.raid import words
from bot.cards.raid.stakes import stakes
from bot.cards.raid.story import narrate
from bot.storage.visibility import Told
from rules.play import Question
from rules.raid import format_1
from rules.raid.company import Bereaved, Company
from rules.raid.events import Encountered
from rules.raid.foes import SWAN, ZEALOT
from rules.raid.names import TABLES, row_name
from rules.raid.state import Kind
from rules.tables.builtin import builtin_tables
from tests.bot.night import labels, text
from tests.bot.raid.staging import play_out, stage
from tests.rules.raid.script import band, loot, meet

CYCLOPS, SPIDER, GUARDS, ARMY = 17, 15, 6, 14


def told_as(events, room=400):
    passages = narrate([Told(seq, 1, event) for seq, event in enumerate(events, 1)], [], room)
    return {passage.title: passage.lines for passage in passages}


def first_round(raid, row, script):
    return next(lines for title, lines in told_as(meet(raid, row, script).events).items() if title.startswith("Round"))


def test_a_round_opens_with_both_sides_and_has_a_line_for_each_clash_with_deaths_first():
    assert first_round(band(3), GUARDS, "d4=1,2 fight d8=7,4,2 d6=3,4,5 retreat")[:6] == [
        "🦋🦋💀",
        "🦂🦂❌",
        "**1 earwigman slain. 3 falls.**",
        "-# 💀 3 fell to earwigman: 2 v 5",
        "-# ⚔️ 1 slew earwigman: 7 v 3",
        "-# 🛡️ 2 tied earwigman: 4 v 4",
    ]


@pytest.mark.parametrize(
    ("raiders", "row", "script", "line"),
    [
        (
            4,
            CYCLOPS,
            "fight d8=8,6,2,5 d12=8 retreat",
            "💀 3 fell to cyclops: 2, 8, 6, 5 v 8 (a tie does not save a gang's lowest)",
        ),
        (1, SPIDER, "fight d8=8 d10=8", "💀 1 fell to spider: 8 v 8 (it wins ties)"),
        (
            1,
            GUARDS,
            "d4=1,2 fight d8=5 d6=5,2,3 retreat",
            "⚔️ 1 slew earwigman: 5 v 2, 5, 3 (a tie does not save a gang's lowest)",
        ),
    ],
)
def test_a_clash_names_who_died_with_his_roll_and_explains_level_rolls(raiders, row, script, line):
    assert f"-# {line}" in first_round(band(raiders), row, script)


def test_earlier_rounds_fold_on_the_card_and_stay_whole_in_the_log():
    events = meet(band(3), CYCLOPS, "fight d8=1,2,3 d12=9 next d8=4,5 d12=10 retreat").events
    card, log = told_as(events), told_as(events, room=None)
    assert list(card) == ["Encounter 1 · Cyclops", "Round 2: 2 against 1 cyclops"]
    assert card["Encounter 1 · Cyclops"][-1] == "-# **Round 1** · 1 falls."
    clash = "-# 💀 1 fell to cyclops: 1, 3, 2 v 9 (none beat it; the lowest dies)"
    assert clash in log["Round 1: 3 against 1 cyclops"]


def test_a_large_band_is_drawn_to_scale_and_its_clashes_are_all_in_the_log():
    events = meet(band(0, *[Kind.CULTIST] * 60), ARMY, "d6=1*60 fight d4=1*60 d6=1*58,6,6 retreat").events
    card, log = (told_as(events, room)["Round 1: 60 against 60 earwigmen"] for room in (400, None))
    assert card[0] == "🦋🦋🦋🦋🦋🦋🦋🦋🦋🦋💀 **58** left"
    assert f"-# … and {60 - len([line for line in card if 'earwigman' in line])} more clashes, in the log" in card
    assert len([line for line in log if "earwigman" in line]) == 60


def test_a_scene_goes_by_what_was_met_and_not_by_its_row():
    (lines,) = told_as([Encountered(1, CYCLOPS, None, name="Roc")]).values()
    assert "It is a roc" in lines[0]


@pytest.mark.parametrize("table", TABLES)
def test_every_name_that_an_event_can_hold_has_its_words(table):
    rows = range(1, len(builtin_tables()[TABLES[table]].entries) + 1)
    names = {row_name(table, row) for row in rows} | set(format_1.NAMES[table].values())
    assert names <= words.FINDS.get(table, words.ENCOUNTERS).keys()


@pytest.mark.parametrize(
    ("option", "meaning"),
    [
        ("focus", "**Gang up:** send all spare raiders at the strongest foe. Now they are spread out."),
        ("spread", "**Spread out:** share spare raiders among the foes. Now they gang up on the strongest."),
        ("fireball", "**Fireball:** your only one;"),
    ],
)
@pytest.mark.parametrize("kind", ["fight", "round"])
def test_each_tactic_says_what_it_does_and_what_is_in_force(kind, option, meaning):
    raid = replace(band(9, fireballs=1), row=16, foes=[SWAN, ZEALOT])
    assert meaning in "\n".join(stakes(raid, Question(kind, (option,)))[1])


def test_an_opening_fireball_says_that_the_fight_must_follow():
    raid = replace(band(9, fireballs=1), row=16, foes=[SWAN, ZEALOT])
    assert stakes(raid, Question("fight", ("fireball",)))[1][-1].endswith("Then you must fight the rest.")


async def test_the_silphium_prompt_says_who_is_about_to_die_and_no_old_counts(night):
    await night.ana.slash("raid start", seed="s44")
    for label in ("Fight", "Press on", "Fight"):
        await night.ana.press(label)
    *_, round_, prompt = night.ana.card().embeds
    victim = re.search(r"Silphium for (\w+)", prompt.description)[1]
    assert f"**{victim} is about to die.**" in prompt.description
    assert not re.search("Band|Foes", prompt.description)
    assert "🩸" in round_.description.splitlines()[0]
    await night.ana.press("Drink")
    assert f"Silphium for {victim}! His " in text(night.ana.card())


async def test_the_chart_ends_at_the_sum(night):
    await night.ana.slash("raid start", seed="s80")
    for label in ("Fight", "Carry", "Go home"):
        await night.ana.press(label)
    assert "**57\N{NO-BREAK SPACE}💰 ÷" in text(night.ana.card())
    assert "Treasure began at 0 and ended at 57." in night.ana.card().attachments[0].description


async def test_the_chart_counts_princes_and_silphium_as_the_sum_does(night):
    await stage(night, band=band(11, Kind.PRINCE).band, treasure=100, silphium=1, atlanteans=[1])
    await night.ana.press("Press on")
    await night.ana.press("Pass")
    await night.ana.press("Go home")
    assert "100 plunder + 10 Atlantean ransom + 5 princely reward + 5 silphium sold" in text(night.ana.card())
    assert "and ended at 120." in night.ana.card().attachments[0].description


async def test_each_member_has_a_raider_who_is_named_and_replaced(night):
    await stage(night, night.bram)
    assert "Ana flies as Sorrel · Bram flies as Tansy" in text(night.ana.card())
    await night.bram.slash("raid leave")
    await night.restart()
    assert "Tansy" not in text(night.ana.card())
    await play_out(night.ana)
    (file,) = (await night.ana.press("As a file", on=(await night.ana.slash("raid log")).last)).last.attachments
    story = (await file.read()).decode()
    assert re.search(r"⚔️ Ana's \w+ slew", story)
    assert re.search(r"💀 Ana's Sorrel fell to|Ana's Sorrel.* falls?\.", story)
    assert re.search(r"Ana takes over \w+\.", story)
    assert "Bram's" not in story


async def test_no_card_shows_the_sign_that_reads_as_a_zero(night):
    await night.ana.slash("raid start", seed="meadow")
    assert "Review" in labels(await play_out(night.ana))
    assert "❂" not in text(*night.ana.sees)
    assert "💰" in text(*night.ana.sees)


def test_a_player_takes_over_a_raider_who_dies_later_in_the_same_press():
    raid = band(3)
    events = meet(raid, CYCLOPS, "fight d8=3,1,2 d12=9 fight_out d8=1,2 d12=9 d8=1 d12=9").events
    losses = [each for each in Company(raiders={7: "1"}).follow(events, raid) if isinstance(each, Bereaved)]
    assert losses == [Bereaved(7, "1", "3"), Bereaved(7, "3", "")]


def test_but_not_one_who_falls_in_the_same_round():
    raid = band(2)
    events = meet(raid, GUARDS, "d4=1,1 fight d8=1,1 d6=5,5").events
    assert Bereaved(7, "1", "") in Company(raiders={7: "1"}).follow(events, raid)


@pytest.mark.parametrize(("raiders", "is_said"), [(2, False), (3, True), (1, True)])
def test_the_rule_for_gangs_is_given_where_the_sides_are_uneven(raiders, is_said):
    raid = replace(band(raiders), row=16, foes=[SWAN, ZEALOT])
    assert ("loses its lowest roller" in " ".join(stakes(raid, Question("fight", ("fight",)))[1])) == is_said


@pytest.mark.parametrize("kind", ["roll", "secrets"])
@pytest.mark.parametrize(
    ("stake", "aim"),
    [("treasure", "21 or more"), ("encounter", "Higher is mostly deadlier"), ("rout", "4 or more"), ("check", "wins")],
)
def test_secrets_say_that_they_cover_one_roll_and_what_it_needs(kind, stake, aim):
    (meaning,) = stakes(band(3, secrets=4), Question(kind, ("spend:0",), stake))[1]
    assert "+1 to this one roll" in meaning
    assert aim in meaning


@pytest.mark.parametrize(("kind", "switch"), [("roll", "ask_for_treasure"), ("onward", "ask_always")])
def test_the_switch_for_secrets_is_explained(kind, switch):
    assert "for secrets" in stakes(band(3, secrets=4), Question(kind, (switch,), "encounter"))[1][-1]


def test_a_raised_treasure_roll_that_misses_the_hoard_says_what_it_needed():
    events = loot(band(3, secrets=4), "secret:treasure spend:4 d20=16 leave").events
    assert "-# d20: 16 + 4 bonus = 20 · the hoard needs 21" in told_as(events)["Treasure · Hippogriffs"]


def test_the_dragons_dice_say_what_they_are_for():
    told = told_as(meet(band(1), 19, "d4=4 fight d4=2 d1=1").events)
    assert "Its mood, d4: 4" in "".join(told["Encounter 1 · Dragon"])
    assert "-# How many it burns, d4: 2" in told["🔥 The dragon breathes"]
