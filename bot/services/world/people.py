"""A GM's making and editing of people and factions. The caller has checked that this is a GM.

Each edit returns the games whose cards it has touched.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace

from bot.services.actor import Actor
from bot.services.stored_game import game_transaction
from bot.services.world import hex_edits, standings
from bot.services.world.change import WorldChange
from bot.services.world.standings import Dossier
from bot.storage import records, servers, visibility
from bot.storage.database import Database
from bot.storage.records import Stored, Viewer, fresh_id
from bot.storage.visibility import Seen
from rules.errors import Refusal
from rules.travel.factions import holding_id, seat_id, seat_name
from rules.travel.hexes import Hex
from rules.travel.orders.world import Populate
from rules.travel.records import Faction, Holding, Inhabitant, Meeting, Person, Region, Site, Source

MAX_PEOPLE = 5000
MAX_FACTIONS = 1000
FACTIONS_OFFERED = 23
_GONE = "They have been removed since. /gm people lists everyone."


async def dossier(db: Database, actor: Actor, id: int) -> Dossier:
    async with db.reading() as tx:
        server = await servers.find(tx, actor.server)
        if found := await standings.dossier(tx, server, Viewer(server.campaign, gm=True), id):
            return found
    raise Refusal(_GONE)


async def factions(db: Database, actor: Actor) -> list[Faction]:
    """The newest, as many as a menu has room for."""
    async with db.reading() as tx:
        gm = Viewer((await servers.find(tx, actor.server)).campaign, gm=True)
        return [seen.record.as_they_are() for seen in await visibility.newest(tx, gm, FACTIONS_OFFERED, Faction)]


async def create(db: Database, actor: Actor, new: Inhabitant) -> None:
    async with db.transaction() as tx:
        change = await WorldChange.begin(tx, actor, "person")
        await _check_room(change, type(new), 1)
        if await visibility.called(tx, change.gm, new.called, type(new)):
            raise Refusal("There is already one of that name. /gm people opens them.")
        await change.add(new)
        await change.finish()


async def add(change: WorldChange, texts: Iterable[str]) -> None:
    """Make a person of each entry of a GM's list that is not one already."""
    known = {seen.record.introduction for seen in await visibility.of_kind(change.tx, change.gm, Person)}
    new = [Person(id=fresh_id(), source=Source.GM, text=text) for text in dict.fromkeys(texts) if text not in known]
    await _check_room(change, Person, len(new))
    await records.add(change.tx, change.campaign, map(Stored, new))


async def _check_room(change: WorldChange, kind: type[Inhabitant], more: int) -> None:
    most, called = (MAX_PEOPLE, "people") if kind is Person else (MAX_FACTIONS, "factions")
    if await records.count(change.tx, change.campaign, kind) + more > most:
        raise Refusal(f"A campaign holds at most {most:,} {called}. Remove some first.")


async def edit(db: Database, actor: Actor, id: int, alter: Callable[[Inhabitant], Inhabitant]) -> list[int]:
    """Every change is the GM's secret, until a party meets them or the town is told."""
    async with game_transaction(db) as tx:
        change = await WorldChange.begin(tx, actor, "person")
        old = (await _get(change, id)).record
        new = replace(alter(old.as_they_are()), new_face=None)
        if new.face != old.face and await change.knowers([id]):
            new = replace(new.wearing(old.face), new_face=new.face)
        await records.update(tx, change.campaign, [new])
        return await change.finish()


async def tell_the_town(db: Database, actor: Actor, id: int) -> list[int]:
    """It learns of them, and of how they stand now. Their ties stay secret while their faction is."""
    async with game_transaction(db) as tx:
        change = await WorldChange.begin(tx, actor, "person")
        seen, server = await _get(change, id), change.server
        them = seen.record
        if seen.hidden:
            await records.set_hidden(tx, change.campaign, [id], hidden=False)
        now = replace(them.as_they_are(), new_face=None)
        if isinstance(now, Person):
            factions = await visibility.by_id(tx, change.gm, [now.ties.faction or 0], Faction)
            now = now.unmasked() if all(each.known and not each.hidden for each in factions) else now
        await records.update(tx, change.campaign, [now])
        if isinstance(them, Faction) and isinstance(now, Faction):
            seats = (each.record for each in await visibility.by_id(tx, change.gm, [seat_id(them)], Site))
            unedited = (site for site in seats if site.name == seat_name(them))
            await records.update(tx, change.campaign, (replace(site, name=seat_name(now)) for site in unedited))
        dead, home = isinstance(them, Person) and them.dead, server.settings.home
        word = Meeting(id=fresh_id(home), hex=home, parent=id, day=server.day, attitude=them.attitude, dead=dead)
        await change.add(word)
        await change.teach_town([id, word.id])
        return await change.finish()


async def set_hidden(db: Database, actor: Actor, id: int, *, hidden: bool) -> list[int]:
    """Play does not bring back one who is hidden, and their meetings leave the journals."""
    async with game_transaction(db) as tx:
        change = await WorldChange.begin(tx, actor, "conceal" if hidden else "person")
        await _get(change, id)
        await records.set_hidden(tx, change.campaign, [id], hidden)
        return await change.finish()


async def remove(db: Database, actor: Actor, id: int) -> list[int]:
    async with game_transaction(db) as tx:
        change = await WorldChange.begin(tx, actor, "person")
        await _get(change, id)
        await records.remove(tx, change.campaign, [id])
        return await change.finish()


async def holder_of(db: Database, actor: Actor, hex: Hex) -> tuple[Region, Faction | None]:
    """A hex's region and its faction, which are stored now if play has yet to reach them."""
    async with game_transaction(db) as tx:
        change = await WorldChange.begin(tx, actor, "person")
        region = await _populated(change, hex)
        await change.finish(undoable=False)
        holdings = await visibility.by_id(tx, change.gm, [holding_id(region.id)], Holding)
        holders = await visibility.by_id(tx, change.gm, [seen.record.parent or 0 for seen in holdings], Faction)
        return region, holders[0].record.as_they_are() if holders else None


async def give_region(db: Database, actor: Actor, hex: Hex, to: int | Faction) -> int:
    """To the faction with that id, or to a new one. Returns its id."""
    async with game_transaction(db) as tx:
        change = await WorldChange.begin(tx, actor, "person")
        region = await _populated(change, hex)
        if isinstance(to, Faction):
            await _check_room(change, Faction, 1)
            await change.add(replace(to, hex=to.hex or region.seat))
        holder = await _get(change, to.id if isinstance(to, Faction) else to)
        holding = Holding(id=holding_id(region.id), parent=holder.record.id, source=Source.GM, region=region.id)
        await records.delete(tx, change.campaign, [holding.id])
        await change.add(holding, hidden=holder.hidden)
        await change.finish()
        return holder.record.id


async def _populated(change: WorldChange, hex: Hex) -> Region:
    await hex_edits.carry_out(change, Populate(hex=hex))
    return (await visibility.regions(change.tx, change.gm, [hex]))[0].record


async def _get(change: WorldChange, id: int) -> Seen[Inhabitant]:
    for seen in await visibility.by_id(change.tx, change.gm, [id], Inhabitant):
        return seen
    raise Refusal(_GONE)
