"""What a GM has sent and not yet confirmed. It is stored so that the confirming button outlives a restart."""

from bot.storage.database import Tx
from rules.errors import Refusal

KEEP_SECONDS = 24 * 60 * 60


async def hold(tx: Tx, server: int, user: int, now: float, name: str, body: bytes) -> int:
    """Each GM has one at a time."""
    sql = "REPLACE INTO uploads (server, user, expires, name, body) VALUES (?, ?, ?, ?, ?) RETURNING id"
    return int(await tx.value(sql, (server, user, now + KEEP_SECONDS, name, body)))


async def peek(tx: Tx, server: int, id: int) -> tuple[str, bytes]:
    for name, body in await tx.run("SELECT name, body FROM uploads WHERE id = ? AND server = ?", (id, server)):
        return name, body
    raise Refusal("That was already confirmed, or it has expired or been replaced. Nothing has changed.")


async def take(tx: Tx, server: int, id: int) -> tuple[str, bytes]:
    upload = await peek(tx, server, id)
    await tx.run("DELETE FROM uploads WHERE id = ?", (id,))
    return upload


async def expire(tx: Tx, now: float) -> None:
    await tx.run("DELETE FROM uploads WHERE expires <= ?", (now,))
