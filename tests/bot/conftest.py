import asyncio
import logging
import shutil
from functools import cache, partial
from itertools import product
from pathlib import Path

import aiosqlite
import pytest

from bot.cards.pictures.hexmap import draw_map
from bot.cards.world import maps
from bot.storage import files, servers
from rules.travel import regions
from rules.travel.hexes import SIZE, Hex
from rules.travel.land.regions import LaidRegion
from rules.travel.state import CampaignSettings
from tests.bot.night import game_night


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Copying it is much quicker than running every migration for every test."""
    path = tmp_path_factory.mktemp("empty") / "hexwing.db"
    files.migrate(path, 0)
    return path


@cache
def _square_region(across, down):
    lines = (range(max(25 * start - 12, 0), min(25 * start + 13, SIZE)) for start in (across, down))
    hexes = frozenset(Hex(*place) for place in product(*lines))
    return LaidRegion(min(hexes), f"The Shire {across}{down}", None, 1, False, hexes, frozenset())


@pytest.fixture
def land(monkeypatch):
    """No open water, and no border within 12 hexes of town. The tests of the land itself override this fixture."""
    monkeypatch.setattr(servers, "FIRST_SETTINGS", CampaignSettings(land="raw"))
    monkeypatch.setattr(regions, "region_at", lambda _, hex: _square_region(*((line + 12) // 25 for line in hex)))


_PICTURES = {}


@pytest.fixture
def draw_each_map_once(monkeypatch):
    """Drawing is half the cost of a card, and most tests walk the same few plains."""

    def draw(chart):
        if (key := repr(chart)) not in _PICTURES:
            _PICTURES[key] = draw_map(chart)
        return _PICTURES[key]

    monkeypatch.setattr(maps, "draw_map", draw)


@pytest.fixture
def referee(monkeypatch):
    """Most tests walk past whatever they meet, with a GM or without. Those of the referee override this fixture."""
    monkeypatch.setattr(CampaignSettings, "refereed", property(lambda settings: False))


@pytest.fixture
def queries_in_place(monkeypatch):
    """Waking aiosqlite's thread costs more than most queries do. Other tasks still get their turn at each one.

    The tests of hosting override this fixture, and the bot's own process has the thread too.
    """

    async def execute(connection, function, *arguments, **options):
        try:
            return function(*arguments, **options)
        finally:
            await asyncio.sleep(0)

    monkeypatch.setattr(aiosqlite, "connect", partial(aiosqlite.connect, check_same_thread=False))
    monkeypatch.setattr(aiosqlite.Connection, "_execute", execute)


@pytest.fixture
async def night(empty_database, tmp_path, caplog, request, land, referee, draw_each_map_once, queries_in_place):
    """The bot answers its own errors, so a test fails on any that it logs, unless it is marked `logs_errors`."""
    async with game_night(Path(shutil.copy(empty_database, tmp_path))) as night:
        yield night
    if not request.node.get_closest_marker("logs_errors"):
        assert not [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
