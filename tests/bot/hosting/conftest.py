import pytest

from tests.wire.process import on_a_stand_in


@pytest.fixture
async def hexwing(tmp_path):
    """The real command, pointed at a stand-in Discord and not yet started."""
    async with on_a_stand_in(tmp_path) as process:
        yield process


@pytest.fixture
def queries_in_place():
    """A locked or a slow database has to hold up only its own thread, as it does in the real bot."""
