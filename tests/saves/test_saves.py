"""What earlier versions stored and posted still opens, and plays on with the same dice."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.cards.pages import REWOUND
from rules import Journey, RaidGame
from tests.bot.catalogue import CONTROLS
from tests.bot.gm.verbs import Draft, import_
from tests.bot.night import game_night
from tests.saves.write import next_questions
from tests.wire.channel import Channel, button, text
from tests.wire.payloads import ANA
from tests.wire.process import on_a_stand_in

FOLDERS = sorted(index.parent for index in Path(__file__).parent.glob("*/index.json"))
assert FOLDERS
pytestmark = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


@pytest.fixture
def index(folder):
    return json.loads((folder / "index.json").read_text())


@pytest.fixture
async def bot(folder, tmp_path):
    """Today's bot on the old database, with the old cards in their channels."""
    async with on_a_stand_in(tmp_path) as bot:
        shutil.copy(folder / "hexwing.db", bot.database)
        for card in map(json.loads, (folder / "cards.jsonl").read_text().splitlines()):
            bot.discord.messages[card["id"]] = card
        await bot.start()
        yield bot
        await bot.stop()
    assert " ERROR " not in bot.log
    assert REWOUND not in text(*bot.discord.messages.values())


async def record(channel, command):
    (page,) = (await channel.slash(command)).created
    channel.discord.files.clear()
    await channel.send_press(page, button(page, "As a file"))
    (file,) = (await channel.discord.until(lambda: channel.discord.files)).values()
    return file.decode()


def end(bot, channel):
    with closing(sqlite3.connect(bot.database)) as database:
        (save,) = database.execute("SELECT save FROM games WHERE channel = ?", (channel.id,)).fetchone()
    state = RaidGame.load(save).state
    return [state.encounters, state.treasure]


@pytest.mark.process
async def test_a_raid_plays_on_from_each_question(bot, index):
    for kind, raid in index["raids"].items():
        channel = Channel(bot.discord, raid["channel"])
        await channel.finish()
        assert end(bot, channel) == raid["end"], kind


@pytest.mark.process
async def test_votes_parties_drafts_and_records_go_on(bot, index):
    at = {name: Channel(bot.discord, id) for name, id in index["channels"].items()}
    # Format 1's overdue vote is on abandoning, which one ballot in three does not carry. A later one's is on a fight.
    await bot.discord.until(lambda: button(at["voting"].card or {"components": []}, "Abandon") is None)
    # A reminder, which has no embed, may follow the card at any moment.
    await bot.discord.until(
        lambda: index.get("overdue", "Encounter 1") in text(*[each for each in at["voting"].public if text(each)][-1:])
    )
    await at["abandoning"].press("Abandon", ANA)
    await bot.discord.until(lambda: at["abandoning"].ending)
    assert "Encounter 1" in await record(at["finished"], "raid log")
    await at["finished"].step()
    assert "Gwen" in text(*(await at["finished"].slash("raid scores")).created)

    await at["asked"].step()
    await at["walking"].step()
    await at["walking"].bring_up("travel undo")
    assert "Day 5" in await record(at["walking"], "travel journal")
    assert "Zoë" in text(*(await at["walking"].slash("party show")).created)
    known = text(*(await at["walking"].slash("gm hex", hex="Élan's Rest")).created)
    assert "A dry cave" in known
    assert "Spies" in known
    assert "2d6 wolves" in text(*(await at["walking"].slash("table show", table="ford")).created)

    waiting, draft = at["screened"].card, at["screened"].messages[-1]
    # Today's tables may tell it otherwise, and then the first press shows it again.
    for _ in range(2):
        if reveal := button(draft, "Reveal"):
            await at["screened"].answered(at["screened"].send_press(dict(draft), reveal))
    await at["screened"].moved_on(waiting)
    assert set(index["controls"]) <= CONTROLS.keys()


async def test_an_export_imports_and_plays_on(folder, tmp_path):
    async with game_night(tmp_path / "hexwing.db") as night:
        await import_(night.gm, (folder / "campaign.hexwing").read_bytes())
        assert "Crow" in (await night.gm.slash("gm settings")).text
        assert "Spies" in (await night.gm.slash("gm hex", hex="Élan's Rest")).text
        await night.gm.slash("gm bring", party="3")
        await (await Draft.open(night.gm)).reveal()
        assert "5150" in (await night.gm.slash("travel journal")).text


@pytest.mark.parametrize("game", [RaidGame, Journey])
def test_the_librarys_saves_play_on(index, game):
    stored = index["library"][game.__name__]
    assert next_questions(game.load(stored["save"])) == stored["next"]
