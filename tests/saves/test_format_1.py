"""The first release had no characters, and one grid. Its travellers become characters, and its labels stay."""

import shutil
from pathlib import Path

import pytest

from tests.bot.gm.verbs import import_
from tests.bot.night import game_night
from tests.wire.channel import Channel, text
from tests.wire.payloads import TRICKSTER
from tests.wire.process import on_a_stand_in

FOLDER = Path(__file__).with_name("format-1")
WALKING = 5022
"""Party 1's channel."""


async def check_characters_and_labels(ask):
    assert (await ask("character")).splitlines()[1:] == [
        "**Gwen** · With party 1",
        "**Zoë** (Ana) · With party 1",
        "**Gwen** · With party 2",
        "**Gwen** · With party 3",
    ]
    zoe = await ask("character", name="Zoë")
    assert "6 HP · 5 rations" in zoe
    assert "Played by Ana" in zoe
    assert "Gwen and Zoë (party 1)" in await ask("town")

    # As the first release's cards in `cards.jsonl` have them.
    cave = await ask("travel hex", hex="Élan's Rest")
    assert all(words in cave for words in ("Hex 5049", "Thornwood", "1 hex from **Crow**"))
    assert "3341 · Colourful Hills" in await ask("travel status")
    for label, terrain in {"3340": "Swamp", "3342": "Steppe", "3441": "Swamp", "3442": "Draconic Desolation"}.items():
        assert terrain in await ask("travel hex", hex=label)


@pytest.mark.process
async def test_its_database(tmp_path):
    async with on_a_stand_in(tmp_path) as bot:
        shutil.copy(FOLDER / "hexwing.db", bot.database)
        await bot.start()
        channel = Channel(bot.discord, WALKING)

        async def ask(command, **options):
            return text(await channel.shown(await channel.slash(command, TRICKSTER, **options)))

        await check_characters_and_labels(ask)
        await bot.stop()


async def test_its_export(tmp_path):
    async with game_night(tmp_path / "hexwing.db") as night:
        await import_(night.gm, (FOLDER / "campaign.hexwing").read_bytes())
        await night.gm.slash("gm bring", party="1")

        async def ask(command, **options):
            return (await night.gm.slash(command, **options)).text

        await check_characters_and_labels(ask)
