"""What a GM can record of a party's doings, and recording it. The caller has checked that this is a GM."""

from dataclasses import dataclass

from bot.services.actor import Actor
from bot.services.stored_game import game_transaction
from bot.services.travel import details, turns
from bot.services.travel.decisions import PlayingParty
from bot.services.travel.details import DetailedFind
from bot.services.travel.view import PartyView
from bot.services.world.viewpoint import HexDetails, Viewpoint
from bot.storage import visibility
from bot.storage.database import Database
from rules.errors import Refusal
from rules.travel.orders.deeds import RecordDeed, Remark, WaveOn
from rules.travel.orders.refereed import HandOver
from rules.travel.records import Encounter, Hazard, Person, R, Room, Site, Tellable


@dataclass(frozen=True)
class AtHand:
    """All that is where the party stands, as a GM reads and runs it."""

    game: int
    here: HexDetails
    finds: list[DetailedFind]
    rooms: list[Room]
    people: list[Person]
    """Those whom it has just met."""
    dealt_with: list[int]
    last_deed: int | None
    """What the latest deed here was done to."""
    is_waiting: bool
    """The party's vote waits for the GM."""
    is_queued: bool
    """A deed waits for the open turn to end."""
    terrible: bool
    boat: bool

    def open_to_deeds(self, kind: type[R]) -> list[R]:
        """What the party knows to be here. Of encounters, only the latest move's."""
        at_hand = (find.seen for find in self.finds) if kind is Encounter else self.here.seen
        return [seen.record for seen in at_hand if seen.known and not seen.hidden and isinstance(seen.record, kind)]


async def at_hand(db: Database, actor: Actor, id: int, version: int | None = None) -> AtHand:
    async with game_transaction(db, writes=False) as tx:
        return await _at_hand(await PlayingParty.of_button(tx, actor, id, version))


async def record(
    db: Database, actor: Actor, id: int, order: RecordDeed | Remark | WaveOn | HandOver
) -> tuple[PartyView, AtHand]:
    async with game_transaction(db) as tx:
        party = await PlayingParty.of_button(tx, actor, id)
        if not isinstance(order, WaveOn):
            await _check(party, order)
        if isinstance(order, HandOver):
            party.withdraw_ballots()
        await turns.give(party, order, actor.now)
        if party.game.deadline is not None:
            await party.count_ballots(actor.now)
        return await party.view(), await _at_hand(party)


async def _check(party: PlayingParty, order: RecordDeed | Remark | HandOver) -> None:
    """A panel can be an old one, and a deed that is told must not tell of what the party does not know."""
    gm = party.viewer._replace(gm=True)
    found = await visibility.by_id(party.tx, gm, [order.subject], Encounter, Hazard, Site, Room)
    subject = found[0].record if found else None
    told_of = subject.parent if isinstance(subject, Room) else order.subject
    if subject is None or not await visibility.by_id(party.tx, party.viewer, [told_of or 0], Tellable):
        raise Refusal("The party does not know of that now, so nothing was recorded. /gm hex can reveal it.")
    if party.in_town and subject.hex != party.save.party.hex:
        raise Refusal("That expedition is over, so nothing was recorded. /gm hex and /gm people can still edit it.")
    is_settled = (isinstance(subject, Encounter) and subject.outcome) or (isinstance(subject, Room) and subject.done)
    if isinstance(order, RecordDeed) and (is_settled or order in party.save.waiting):
        raise Refusal("That is recorded already. /travel undo takes it back.")


async def _at_hand(party: PlayingParty) -> AtHand:
    tx, state, gm = party.tx, party.save.party, party.viewer._replace(gm=True)
    here = await Viewpoint(tx, party.server, party, gm).details(state.hex)
    finds = await details.at_hand(party, gm)
    met = [find.seen.record for find in finds if isinstance(find.seen.record, Encounter)]
    unrecorded = {each.id for each in met if not each.outcome}
    rooms = await visibility.parts_of(tx, gm, [site.id for site in here.all(Site)], Room)
    people = await visibility.by_id(tx, gm, [each.parent or 0 for each in met], Person)
    return AtHand(
        party.game.id,
        here,
        finds,
        rooms=sorted((seen.record for seen in rooms), key=lambda room: room.number),
        people=[seen.record.as_they_are() for seen in people],
        dealt_with=state.dealt_with,
        last_deed=next((id for id in reversed(state.dealt_with) if id not in unrecorded), None),
        is_waiting=party.waits_for_a_gm,
        is_queued=any(isinstance(order, RecordDeed | Remark) for order in party.save.waiting),
        terrible=state.terrible,
        boat=state.boat,
    )


async def latest_encounter(db: Database, actor: Actor, id: int, version: int) -> Encounter:
    async with game_transaction(db, writes=False) as tx:
        party = await PlayingParty.of_button(tx, actor, id, version)
        met = await visibility.by_id(tx, party.viewer._replace(gm=True), party.save.party.facing, Encounter)
    if not met:
        raise Refusal("There is no encounter on this card.")
    return met[-1].record
