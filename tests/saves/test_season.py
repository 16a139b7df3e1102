"""The campaign in mid-season and the daily raid, which each folder since format 1 has, open and play on."""

import json
import shutil
import time
from pathlib import Path

import pytest

from bot.cards.pages import REWOUND
from bot.services.erasure import DAY
from tests.bot.gm.verbs import import_
from tests.bot.hosting.rigging import sql
from tests.bot.night import game_night
from tests.saves.write_season import appears, latest, press_latest
from tests.wire.channel import Channel, button, controls, text
from tests.wire.payloads import ANA, BRAM
from tests.wire.process import on_a_stand_in

FOLDERS = sorted(export.parent for export in Path(__file__).parent.glob("*/season.hexwing"))
pytestmark = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


async def check_the_campaign(ask):
    board = await ask("town")
    assert "Tansy Cross" in board
    assert "Eels sing in the priory" in board
    assert "A bell rings at dusk" not in board
    wren = await ask("character", name="Wren")
    assert "41 coin" in wren
    assert "Played by Ana" in wren
    tower = await ask("gm hex", hex="The Bell Stump")
    assert "0302" in tower
    assert "Ringing the bell" in tower
    assert "encounters in every land" in await ask("table show", table="bees")


def check_the_report(report):
    assert "What was said of 0302 is true" in report
    assert "The rope was warm." in report


@pytest.mark.process
async def test_its_database_plays_on(folder, tmp_path):
    season = json.loads((folder / "index.json").read_text())["season"]
    async with on_a_stand_in(tmp_path) as bot:
        shutil.copy(folder / "hexwing.db", bot.database)
        # A try lapses with its day.
        for table in ("daily_dice", "daily_tries"):
            sql(bot.database, f"UPDATE {table} SET day = ?", int(time.time() // DAY))
        for card in map(json.loads, (folder / "cards.jsonl").read_text().splitlines()):
            bot.discord.messages[card["id"]] = card
        bot.discord.servers[season["server"]] = season["channels"].values()
        await bot.start()
        at = {name: Channel(bot.discord, id) for name, id in season["channels"].items()}

        async def ask(command, **options):
            return text(await at["town"].shown(await at["town"].slash(command, **options)))

        await check_the_campaign(ask)
        check_the_report(text(await at["town"].shown(await press_latest(at["town"], "Chronicle"))))
        assert "The rope was warm." in str((await press_latest(at["town"], "Add your lines", ANA)).form)

        assert "Your reminders are on" in await ask("reminders", player=BRAM)
        await press_latest(at["voting"], "SW", BRAM)
        await appears(at["voting"], "South-west: Ana and Bram")
        await appears(at["voting"], "The party heads south-west")

        stopped = latest(at["on a route"], "Continue")
        await press_latest(at["on a route"], "Continue")
        await at["on a route"].moved_on(stopped)

        card, player = bot.discord.messages[season["daily"]["message"]], season["daily"]["player"]
        while (pressed := button(card))["custom_id"].startswith("daily/"):
            await at["daily"].send_press(dict(card), pressed, player)
            await bot.discord.until(lambda: pressed not in controls(card))
        await appears(at["daily"], "scored")
        await bot.stop()
    assert " ERROR " not in bot.log
    assert REWOUND not in text(*bot.discord.messages.values())


async def test_its_export_imports_and_plays_on(folder, tmp_path):
    async with game_night(tmp_path / "hexwing.db") as night:
        await import_(night.gm, (folder / "season.hexwing").read_bytes())

        async def ask(command, **options):
            return (await night.gm.slash(command, **options)).text

        await check_the_campaign(ask)
        check_the_report((await night.gm.press("Chronicle")).text)
        await night.gm.slash("gm bring", party="3")
        assert "The party heads" in (await night.gm.press("Continue")).text
