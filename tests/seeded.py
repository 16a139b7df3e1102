"""The `hexwing` command with its seeds fixed, so that every run has the same world and party."""

_PROGRAM = """
import random, secrets
seeds = random.Random({seed})
secrets.token_hex = lambda size: seeds.randbytes(size).hex()
from bot.cli import app
app()
"""


def seeded_hexwing(seed):
    """For `python -c`."""
    return _PROGRAM.format(seed=seed)
