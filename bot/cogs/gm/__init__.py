"""`/gm`. Every command here is checked when it runs, since a GM may be one by a role that Discord knows nothing of."""

from bot.cogs.gm import campaign, overrides, secrets, tables
from bot.cogs.gm.group import gm

__all__ = ["campaign", "gm", "overrides", "secrets", "tables"]
