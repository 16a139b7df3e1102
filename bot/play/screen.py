"""The GM's screen: drafts, and hiding and revealing what is on a hex. The caller has checked that this is a GM."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.play.actor import Actor
from bot.play.atlas import Gazetteer, Lookout
from bot.play.party import StoredParty, digest
from bot.play.press import playing, pressed
from bot.storage import events, servers, world
from bot.storage.database import Database, Tx
from bot.storage.events import Entry
from bot.storage.games import Game
from bot.storage.members import Member
from rules.errors import Refusal
from rules.play import Event
from rules.tables.builtin import builtin_tables
from rules.tables.table import Table
from rules.travel.campaign import Campaign
from rules.travel.events import Result
from rules.travel.hexes import Hex
from rules.travel.orders import Remove
from rules.travel.trek import Draft, Trek
from rules.travel.world import About, Fact

Fudge = Callable[[Trek, Campaign, Result], None]


@dataclass
class Revealed(Event):
    fact: Fact


class DraftOpen(Refusal):
    def __init__(self, game: Game) -> None:
        super().__init__("A draft is still open behind the screen. Reveal it as it stands, or drop that move?")
        self.game = game


@dataclass
class DraftView:
    game: Game
    members: list[Member]
    town_name: str
    draft: Draft
    overtaken: bool
    """Something outside it has changed it since a GM last saw it."""
    selected: Result | None = None
    tables: dict[str, Table] | None = None
    """Those that the selected result was rolled on."""


async def set_screen(db: Database, actor: Actor, up: bool | None) -> bool:
    """Put this channel's screen up or down, or switch it; returns whether it is now up."""
    async with playing(db) as tx:
        await servers.enrol(tx, actor.server)
        if up is None:
            up = not await servers.screened(tx, actor.server, actor.channel)
        party = await StoredParty.find(tx, actor)
        if party and party.trek.drafting and not up:
            raise DraftOpen(party.game)
        await servers.set_screen(tx, actor.server, actor.channel, up)
    return up


async def lower(db: Database, actor: Actor, id: int, revision: int, *, reveal: bool) -> None:
    async with playing(db) as tx:
        party = await _drafting(tx, actor, id, revision)
        await servers.set_screen(tx, actor.server, actor.channel, up=False)
        await (party.publish(actor.now, screened=True) if reveal else party.undo(actor))


async def open_draft(db: Database, actor: Actor, id: int) -> DraftView | None:
    async with playing(db, writes=False) as tx:
        party = await StoredParty.find(tx, actor)
    if party is None or party.game.id != id or not party.trek.drafting:
        return None
    return await look(db, actor, id, party.game.revision)


async def look(
    db: Database, actor: Actor, id: int, revision: int, part: str = "", fudge: Fudge | None = None
) -> DraftView:
    """The draft, with one part selected and perhaps changed."""
    async with playing(db) as tx:
        party = await _drafting(tx, actor, id, revision)
        campaign, view = party.campaign(), await _view(party, part)
        if fudge:
            if (selected := view.selected) is None:
                raise Refusal("That result is no longer in the draft. Open the draft again.")

            def change(campaign: Campaign) -> Trek:
                # On a copy, since this may be started again.
                fudge(trek := party.trek.model_copy(deep=True), campaign, selected)
                return trek

            party.trek = await campaign.run(change)
            view = replace(await _view(party, part), overtaken=view.overtaken)
        return view


async def reveal(db: Database, actor: Actor, id: int, revision: int, seen: str) -> DraftView | None:
    """Publish the draft if it is the one that the GM has seen; otherwise return it as it now stands."""
    async with playing(db) as tx:
        party = await _drafting(tx, actor, id, revision)
        view = await _view(party)
        if party.game.draft != seen:
            return replace(view, overtaken=True)
        await party.publish(actor.now, screened=True)
    return None


async def alter(db: Database, actor: Actor, hex: Hex, id: int, action: str) -> tuple[Gazetteer, int | None]:
    """`reveal`, `hide` or `remove` one fact. Also returns this channel's party, whose card may have changed."""
    async with playing(db) as tx:
        lookout = await Lookout.of(tx, actor, gm=True)
        party = lookout.party
        fact = next((seen.fact for seen in (await lookout.gazetteer(hex)).facts if seen.id == id), None)
        if fact is None:
            raise Refusal("That is no longer on the hex.")
        if action == "remove" and party and fact.about not in (About.NAME, About.NOTE):
            await party.give(Remove(fact=fact), actor.now)
        elif action == "remove":
            await world.erase(tx, actor.server, fact)
        else:
            await world.set_hidden(tx, actor.server, id, hidden=action == "hide")
            if action == "reveal":
                await lookout.learn(fact)
            if party:
                told = [Entry(Revealed(fact), party.trek.party.day, fact=id)] * (action == "reveal")
                await events.append(tx, party.game, told)
                party.game.version += 1
                await party.store()
        return await lookout.gazetteer(hex), party.game.id if party else None


async def _drafting(tx: Tx, actor: Actor, id: int, revision: int) -> StoredParty:
    party = await StoredParty.load(tx, await pressed(tx, actor, id, revision))
    if not party.trek.drafting:
        raise Refusal("No draft is open.")
    return party


async def _view(party: StoredParty, part: str = "") -> DraftView:
    draft, before = await party.draft(), party.game.draft
    party.game.draft = digest(draft)
    await party.store()
    view = DraftView(
        party.game, party.members, party.server.settings.town_name, draft, before not in ("", party.game.draft)
    )
    view.selected = next((result for result in draft.results if result.part == part), None)
    labels = {die.label for die in view.selected.dice} if view.selected else set()
    view.tables = await party.campaign().run(
        lambda campaign: {
            label: table for label in labels if (table := campaign.own_table(label) or builtin_tables().get(label))
        }
    )
    return view
