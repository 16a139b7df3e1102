"""Undo takes back one thing, exactly, and says what it was."""

import json
import random
from contextlib import suppress

import pytest

from bot.services.actor import Actor
from bot.services.campaign import transfer
from bot.services.town import sheets
from bot.services.travel import actions
from bot.services.travel.undo import Exposure
from bot.services.world import hex_edits, notes, secrets
from bot.storage import servers, visibility
from bot.storage.records import Viewer
from rules.errors import Refusal
from rules.travel.hexes import DIRECTIONS, TOWN, Hex
from rules.travel.orders.overrides import CallRoll, SetWeather, Teleport
from rules.travel.orders.sheets import Edit
from rules.travel.orders.world import Add, LayRoad, SetTerrain
from rules.travel.records import Road, Tellable
from rules.travel.terrain import LANDS, WET, Terrain
from tests.bot.gm import edits
from tests.bot.gm.verbs import alter, journal, query, rows_of
from tests.bot.night import text
from tests.bot.travel.verbs import STATUE, known, live, press, sheet, walk, write_on_sheet
from tests.soak import quick_and_soaked


@pytest.fixture
async def rival(night, ana):
    """A second party, in the town."""
    cleo = night.cleo.at(night.guild.create_text_channel("rivals"))
    await cleo.slash("travel go")
    return cleo


@pytest.fixture
def study(night):
    """The GM, in a channel with no party."""
    return night.gm.at(night.guild.create_text_channel("study"))


async def test_a_gm_changes_the_world_with_no_party_at_all(night, study):
    await edits.set_terrain(study, first="wet", second="plains", hex="1010")
    await edits.add(study, what="feature", text="A gallows", hex="1010")
    await edits.lay_road(study, direction="N", hex="1010")
    for undone, gone in [("road from 1010", "road"), ("addition to 1010", "gallows"), ("terrain at 1010", "River")]:
        assert gone in (await study.slash("gm hex", hex="1010")).whisper
        assert f"{undone} is undone" in (await study.slash("travel undo")).whisper
        assert gone not in (await study.slash("gm hex", hex="1010")).whisper
    assert "nothing to undo" in (await study.slash("travel undo")).whisper


async def test_a_gms_undo_takes_back_the_latest_change_made_in_that_channel(night, study):
    await edits.add(study, what="feature", text="A gallows", hex="1010")
    await edits.add(night.gm, what="feature", text="A well", hex="1010")
    await study.slash("travel undo")
    left = (await study.slash("gm hex", hex="1010")).whisper
    assert "gallows" not in left
    assert "A well" in left


async def test_a_players_undo_leaves_terrain_that_a_gm_set_from_elsewhere(ana, study):
    await walk(ana, "N")
    await edits.set_terrain(study, first="wet", second="plains", hex="5048")
    await ana.slash("travel undo")
    assert "River" in (await study.slash("gm hex", hex="5048")).whisper
    await study.slash("travel undo")
    assert "Nothing is known" in (await study.slash("gm hex", hex="5048")).whisper


async def test_two_changes_to_one_hex_are_undone_in_either_order(night, ana, rival):
    here, there = night.gm, night.gm.at(rival.channel)
    for undoers in [(here, there), (there, here)]:
        await edits.set_terrain(here, first="wet", second="plains", hex="5049")
        await edits.set_terrain(there, first="dry", second="hills", hex="5049")
        assert "Badlands" in await known(ana, "5049")
        for gm in undoers:
            await gm.slash("travel undo")
        assert "Plains" in await known(ana, "5049")


async def test_undoing_a_road_hides_again_what_it_uncovered(night, ana):
    await edits.lay_road(night.gm, direction="N")
    await alter(night.gm, "5050", "Hide", "road")
    await edits.lay_road(night.gm, direction="N", length=2)
    assert "road" in await known(ana, "5050")
    await night.gm.slash("travel undo")
    assert "road" not in await known(ana, "5050")
    assert "north 🔒" in (await night.gm.slash("gm hex")).whisper


async def test_undoing_a_roll_leaves_hidden_the_road_that_it_ran_along(night, ana, dice):
    await edits.lay_road(night.gm, direction="N")
    await alter(night.gm, "5050", "Hide", "road")
    dice |= {"features": 2, "remains": 1, "direction": 1}
    await night.gm.slash("gm roll", what="feature")
    assert "It runs north and south" in live(ana)
    await night.gm.slash("travel undo")
    assert "road" not in await known(ana, "5050")
    assert "north 🔒" in (await night.gm.slash("gm hex")).whisper


@pytest.mark.parametrize("action", ["Hide", "Remove"])
async def test_the_same_move_again_does_not_show_what_a_gm_has_since_withheld(night, ana, dice, action):
    dice |= STATUE
    await walk(ana, "N")
    await alter(night.gm, "5049", action, "statue")
    await ana.slash("travel undo")
    await walk(ana, "N")
    assert "statue" not in live(ana) + await known(ana, "5049") + await journal(night, ana)


async def test_undo_keeps_anothers_edit_and_takes_back_the_move(ana, bram):
    await walk(ana, "N")
    await write_on_sheet(bram, items="Rope")
    assert "The move north to 5049 is undone" in (await ana.slash("travel undo")).text
    assert "Rope" in await sheet(ana, "Bram")
    assert "nothing for you to undo" in (await ana.slash("travel undo")).whisper
    assert "The change to Bram's sheet is undone" in (await bram.slash("travel undo")).text
    assert "Rope" not in await sheet(ana, "Bram")


async def test_the_edit_of_one_who_joined_after_the_move_is_kept_once(night, ana):
    await walk(ana, "N")
    await night.bram.slash("party join")
    await write_on_sheet(night.bram, items="Rope")
    await ana.slash("travel undo")
    assert (await sheet(ana, "Bram")).count("Rope") == 1


async def test_undo_after_a_rename_takes_back_the_name_and_not_the_move(ana):
    await walk(ana, "N")
    await write_on_sheet(ana, name="Anneke")
    await ana.slash("travel note", name="Old Mill")
    await ana.slash("travel note", name="New Mill")
    assert "Now back: Old Mill\n> Now gone: New Mill" in (await ana.slash("travel undo")).whisper
    assert "Old Mill" in await known(ana, "5049")
    await ana.slash("travel undo")
    assert "name, class or link is undone" in (await ana.slash("travel undo")).whisper
    assert "Anneke" not in live(ana)
    assert "Day 1 · 5049" in live(ana)


async def test_a_hex_that_has_been_named_stays_on_the_map(ana, bram):
    await walk(ana, "N")
    await bram.slash("travel note", name="Far Field", hex="5048")
    await ana.slash("travel undo")
    assert "Plains" in await known(ana, "Far Field")
    assert not await known(ana, "5148")


async def test_undos_leave_one_notice_on_the_card_and_none_in_the_journal(night, ana):
    for _ in range(6):
        await press(ana, "Camp")
    for _ in range(6):
        await ana.slash("travel undo")
    assert text((await ana.slash("travel status")).last).count("is undone") == 1
    assert "undone" not in await journal(night, ana)


def without_counters(file):
    header, *rows = rows_of(file)
    kept = []
    for kind, *values in rows:
        if kind == "parties":
            values = [values[0], json.loads(values[-1])]
        elif kind == "members":
            values = values[:6]
        kept.append([kind, *values])
    return [header["settings"], *kept]


def assert_same(rows, expected):
    extra, missing = [row for row in rows if row not in expected], [row for row in expected if row not in rows]
    assert (extra, missing) == ([], [])


class Mix:
    """Two parties and a GM, who do whatever comes into their heads."""

    def __init__(self, db, seed):
        self.db, self.whims = db, random.Random(seed)
        self.server = seed + 1
        self.players = [Actor(self.server, 10 * seed + channel, channel, f"P{channel}", 0) for channel in (1, 2)]

    def gm_with(self, player):
        return Actor(self.server, player.channel, 9, "GM", 0, manages_server=True)

    async def answer(self, player):
        """Returns whether there was a question."""
        view = await actions.here(self.db, player)
        if view.question:
            await actions.press(self.db, player, view.game.id, view.game.buttons_version, view.question.options[0])
        return bool(view.question)

    async def undo(self, who):
        if isinstance(asked := await actions.take_back(self.db, who), Exposure):
            await actions.take_back(self.db, who, confirmed=asked.change.id)

    async def anything(self):
        """Returns who did it, or None if nothing was done that one undo should take back."""
        whims, db = self.whims, self.db
        player = whims.choice(self.players)
        if await self.answer(player):
            return None
        gm, view = self.gm_with(player), await actions.here(db, player)
        hex, way = whims.choice(view.party.hex.within(2)), whims.choice(DIRECTIONS)
        fact = whims.choice([seen.record.id for seen in await self.on([hex])] or [0])
        # Chance alone seldom picks a hidden fact to reveal.
        hidden = [seen.record for seen in await self.on(view.party.hex.within(3)) if seen.hidden]
        secret = whims.choice([(each.hex, each.id) for each in hidden] or [(hex, fact)])
        words = whims.choice(["A well", "A pit", ""])
        who, deed = whims.choice(
            [
                *[(player, lambda: actions.travel(db, player, "rush", way))] * 6,
                (player, lambda: sheets.edit(db, player, 1, lambda *_: Edit(traveller=1, take=("Rope",)))),
                (player, lambda: notes.write(db, player, str(hex), name=f"Name {whims.random()}")),
                (player, lambda: notes.write(db, player, str(hex), note=f"Note {whims.random()}", erase=not words)),
                (gm, lambda: actions.overrule(db, gm, CallRoll(roll=whims.choice(["feature", "treasure"])))),
                (gm, lambda: actions.overrule(db, gm, SetWeather(raining=True))),
                (
                    gm,
                    lambda: hex_edits.give_order(
                        db, gm, SetTerrain(hex=hex, terrain=Terrain.of(whims.choice(LANDS), WET))
                    ),
                ),
                (
                    gm,
                    lambda: hex_edits.give_order(db, gm, Add(hex=hex, what="feature", text=words, hidden=way < "S")),
                ),
                (gm, lambda: hex_edits.give_order(db, gm, LayRoad(hex=hex, direction=way, length=3))),
                (gm, lambda: hex_edits.set_ways(db, gm, hex, Road, [way])),
                (gm, lambda: hex_edits.remove(db, gm, hex, fact)),
                (gm, lambda: secrets.hide(db, gm, hex, fact)),
                (gm, lambda: secrets.reveal(db, gm, *secret, whims.choice([1, 2, "town", "everyone"]))),
            ]
        )
        with suppress(Refusal):
            await deed()
            came_home = view.party.hex != TOWN and (await actions.here(db, player)).party.hex == TOWN
            return None if came_home else who
        return None

    async def on(self, hexes):
        async with self.db.reading() as tx:
            gm = Viewer((await servers.find(tx, self.server)).campaign, gm=True)
            return await visibility.on_hexes(tx, gm, hexes, Tellable)

    async def export(self):
        return without_counters(await transfer.export(self.db, self.players[0]))


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(3))
async def test_doing_anything_and_undoing_it_leaves_the_same_export(night, seeded, seed):
    mix, checked = Mix(night.bot.db, seed), 0
    for player in mix.players:
        await actions.travel(mix.db, player, "rush", None)
    for _ in range(110):
        if mix.whims.random() < 0.5:
            await mix.anything()
            continue
        before = await mix.export()
        if who := await mix.anything():
            await mix.undo(who)
            assert_same(await mix.export(), before)
            checked += 1
    assert checked > 20


@pytest.mark.parametrize("seed", quick_and_soaked(range(12)))
async def test_undoing_everything_gives_the_world_as_it_began_and_redoing_it_as_it_ended(night, seeded, seed):
    def last_change():
        return query(night, "SELECT max(id) FROM changes")

    mix, doers = Mix(night.bot.db, seed), []
    for player in mix.players:
        await actions.travel(mix.db, player, "rush", None)
        # Side by side, and too far out for a homecoming, which cannot be undone.
        await actions.overrule(mix.db, mix.gm_with(player), Teleport(hex=Hex(20, 20)))
    began = await mix.export()
    while len(doers) < 40:
        before = last_change()
        if (who := await mix.anything()) and last_change() != before:
            doers.append(who)
        for player in mix.players:
            while await mix.answer(player):
                pass
    ended = await mix.export()
    assert len(ended) > len(began) + 40

    for who in reversed(doers):
        await mix.undo(who)
    assert_same(await mix.export(), began)
    for who in doers:
        await actions.take_back(mix.db, who, redo=True)
    assert_same(await mix.export(), ended)
