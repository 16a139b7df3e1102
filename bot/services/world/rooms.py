"""A GM's own rooms for a site. The caller has checked that this is a GM."""

import re
from dataclasses import replace

from bot.services.actor import Actor
from bot.services.stored_game import game_transaction
from bot.services.world.change import WorldChange
from bot.storage import records, servers, visibility
from bot.storage.database import Database, Tx
from bot.storage.records import Viewer, fresh_id
from rules.errors import Refusal
from rules.travel.hexes import Hex
from rules.travel.records import Room, Site, Source

MAX_ROOMS = 40
_NUMBER = re.compile(r"^\d{1,2}[.)]\s+")


async def of_site(db: Database, actor: Actor, site: int) -> list[Room]:
    async with db.reading() as tx:
        return await _rooms(tx, Viewer((await servers.find(tx, actor.server)).campaign, gm=True), site)


def as_lines(site: Site, rooms: list[Room]) -> list[str]:
    """A line for each room. A site with none has the numbered lines of its key, which are likely to be its rooms."""
    keyed = [line for line in f"{site.description}\n{site.secret}".splitlines() if _NUMBER.match(line)]
    return [f"{room.number}. {_on_one_line(room.text)}" for room in rooms] or keyed


async def set_rooms(db: Database, actor: Actor, hex: Hex, site: int, typed: str) -> list[int]:
    """One room to a line, numbered in order. Returns the games whose cards it has touched."""
    lines = [_on_one_line(line) for line in typed.splitlines() if line.strip()]
    texts = [_NUMBER.sub("", line) for line in lines]
    if len(texts) > MAX_ROOMS:
        raise Refusal(f"That is {len(texts)} rooms, and a site holds at most {MAX_ROOMS}.")
    async with game_transaction(db) as tx:
        change = await WorldChange.begin(tx, actor, "site", hex)
        await change.get(site, Site)
        spare = await _rooms(tx, change.gm, site)
        # A room whose words are the same is the same room, wherever it now stands.
        kept = [_take(spare, [room for room in spare if _on_one_line(room.text) == text]) for text in texts]
        for number, (text, room) in enumerate(zip(texts, kept, strict=True), 1):
            if room:
                await records.update(tx, change.campaign, [replace(room, number=number)])
                continue
            # One that was reworded where it stands is still done, if it was.
            old = _take(spare, [room for room in spare if room.number == number])
            new = Room(id=fresh_id(hex), hex=hex, parent=site, source=Source.GM, number=number, text=text, written=True)
            if old:
                await records.update(tx, change.campaign, [replace(new, id=old.id, done=old.done)])
            else:
                await change.add(new)
        await records.remove(tx, change.campaign, [room.id for room in spare])
        return await change.finish()


async def _rooms(tx: Tx, gm: Viewer, site: int) -> list[Room]:
    return sorted(
        (seen.record for seen in await visibility.parts_of(tx, gm, [site], Room)), key=lambda room: room.number
    )


def _take(spare: list[Room], candidates: list[Room]) -> Room | None:
    """The first of the candidates, which is then no longer spare."""
    return spare.pop(spare.index(candidates[0])) if candidates else None


def _on_one_line(text: str) -> str:
    return " ".join(text.split())
