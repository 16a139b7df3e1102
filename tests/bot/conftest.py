import logging

import pytest

from tests.bot.night import game_night


@pytest.fixture
async def night(tmp_path, caplog, request):
    """The bot answers its own errors, so a test fails on any that it logs, unless it is marked `logs_errors`."""
    async with game_night(tmp_path / "hexwing.db") as night:
        yield night
    if not request.node.get_closest_marker("logs_errors"):
        assert not [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
