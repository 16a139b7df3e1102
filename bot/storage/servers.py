"""A server's campaign settings, its GM role and screens, and erasing it."""

import json
import secrets
from collections.abc import Collection
from dataclasses import dataclass

from bot.storage.database import Tx
from rules.travel.state import CampaignSettings


@dataclass(slots=True)
class Server:
    id: int
    seed: str
    settings: CampaignSettings
    gm_role: int | None = None
    news: int = 0
    last_fact: int = 0


async def find(tx: Tx, server: int) -> Server:
    """A server that has stored nothing yet has the default settings, and no seed."""
    for row in await tx.run("SELECT seed, settings, gm_role, news, last_fact FROM servers WHERE id = ?", (server,)):
        return Server(server, row[0], CampaignSettings.model_validate_json(row[1]), *row[2:])
    return Server(server, "", CampaignSettings())


async def enrol(tx: Tx, server: int) -> None:
    tx.at_once("INSERT OR IGNORE INTO servers (id, seed) VALUES (?, ?)", (server, secrets.token_hex(16)))


async def put(tx: Tx, server: Server) -> None:
    await tx.run(
        "UPDATE servers SET seed = ?, settings = ?, gm_role = ?, news = ?, last_fact = ? WHERE id = ?",
        (server.seed, server.settings.model_dump_json(), server.gm_role, server.news, server.last_fact, server.id),
    )


async def screened(tx: Tx, server: int, channel: int | None) -> bool:
    return bool(await tx.run("SELECT 1 FROM screens WHERE server = ? AND channel = ?", (server, channel)))


async def set_screen(tx: Tx, server: int, channel: int, up: bool) -> None:
    sql = (
        "INSERT OR IGNORE INTO screens VALUES (?, ?)" if up else "DELETE FROM screens WHERE (server, channel) = (?, ?)"
    )
    await tx.run(sql, (server, channel))


async def note_presence(tx: Tx, present: Collection[int], now: float) -> None:
    """Start the clock on each server that the bot is no longer in, and stop it where the bot is back."""
    await tx.run(
        "UPDATE servers SET removed_at = iif(removed_at IS NULL, :now, NULL)"
        " WHERE (removed_at IS NULL) != (id IN (SELECT value FROM json_each(:present)))",
        {"now": now, "present": json.dumps(list(present))},
    )


async def erase_one_removed(tx: Tx, before: float) -> int | None:
    server: int | None = await tx.value("SELECT id FROM servers WHERE removed_at <= ?", (before,))
    await tx.run("DELETE FROM servers WHERE id = ?", (server,))
    return server


async def forget_mentions(tx: Tx, server: int, user: int) -> None:
    """Take a user out of what others have sent: an @mention in a note, an erased note, and a campaign file."""
    # Undo keeps its own copy of any text that it can bring back.
    await tx.run(
        "UPDATE OR REPLACE facts SET text = iif(gone, '', replace(text, :mention, 'someone'))"
        " WHERE server = :server AND about IN ('note', 'name') AND (gone OR instr(text, :mention))",
        {"server": server, "mention": f"<@{user}>"},
    )
    # An import that waits for its confirmation would bring the user back.
    await tx.run("DELETE FROM uploads WHERE server = ? AND name = ''", (server,))


async def commands_digest(tx: Tx) -> str:
    return str(await tx.value("SELECT commands FROM installation"))


async def set_commands_digest(tx: Tx, digest: str) -> None:
    await tx.run("UPDATE installation SET commands = ?", (digest,))
