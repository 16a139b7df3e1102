import itertools
import secrets

import pytest


@pytest.fixture(autouse=True)
def seeds(monkeypatch):
    """Campaigns and parties get the same seeds in every run. The list holds those given out so far."""
    given, numbers = [], itertools.count()

    def token_hex(length):
        given.append(f"5eed{next(numbers):0{2 * length - 4}x}")
        return given[-1]

    monkeypatch.setattr(secrets, "token_hex", token_hex)
    return given


@pytest.fixture
async def party(night):
    """Ana alone, in town, at the open table."""
    await night.ana.slash("travel go")


@pytest.fixture
async def screen(night, party):
    await night.gm.slash("gm screen")
