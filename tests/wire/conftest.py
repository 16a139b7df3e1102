import pytest

from tests.wire.process import on_a_stand_in


@pytest.fixture
async def bot(tmp_path, request):
    """The running process. A test fails on any error in its log, unless it is marked `logs_errors`."""
    async with on_a_stand_in(tmp_path) as process:
        await process.start(log_level="debug")
        yield process
    if not request.node.get_closest_marker("logs_errors"):
        assert " ERROR " not in process.log
        assert "Traceback" not in process.log
