"""Undo and redo: which change in the log the caller may take back, and what that does to a party."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.services.actor import Actor
from bot.services.stored_party import StoredParty
from bot.services.travel import turns
from bot.services.travel.undo_conflicts import check_no_conflicts
from bot.services.world import calendar
from bot.services.world.change import redraw
from bot.services.world.notes import ERASURE
from bot.storage import changes, events, games, records, servers, visibility, whereabouts
from bot.storage.changes import Change, History, Rewritten, Turn
from bot.storage.database import Tx
from bot.storage.servers import Server
from bot.storage.whereabouts import Whereabouts
from rules.errors import Refusal
from rules.play import Chose, Event
from rules.travel.events import Camped, Deed, Found, Passed, Reported, Result, SheetChanged, Undone
from rules.travel.facts import About
from rules.travel.orders.bookkeeping import Adjust, Pay
from rules.travel.orders.deeds import RecordDeed
from rules.travel.orders.order import Override
from rules.travel.orders.overrides import CallRoll
from rules.travel.orders.sheets import A_GM, Edit, SheetOrder
from rules.travel.orders.travel import Move
from rules.travel.records import Site
from rules.travel.referee.events import Attempted, Dug, Fateful, Harmed, LayDying, Parleyed
from rules.travel.sites import Presence

_MOST_LISTED = 200


@dataclass(frozen=True)
class ChangeUndone:
    """A change that was no turn, with all that it did to the world's records."""

    change: Change
    records: list[Rewritten]
    touched: list[int]
    """The games whose cards have changed."""


@dataclass(frozen=True)
class Exposure:
    """Nothing has been undone, because it would show the players what a GM has taken from them."""

    change: Change
    records: list[Rewritten]


class Target(NamedTuple):
    """What an undo or a redo comes to."""

    change: Change | None
    passed_over: list[Change]
    """The later changes to the sheets, newest first. They are taken back with it, and then made again."""
    barrier: Event | None = None
    """With no change to take back, the latest event that undo cannot pass."""


async def latest(tx: Tx, actor: Actor, server: Server, party: StoredParty | None, *, redo: bool) -> Target:
    history = party.history if party else History(server.campaign, actor.channel, None)
    if redo:
        change = await anext(changes.latest(tx, history, undone=True), None)
        later = [each async for each in changes.latest(tx, history) if each.turn]
        return Target(change, later[: change.turn.made_again] if change and change.turn else [])
    seats = {0, *(member.seat for member in party.members if member.user in (actor.user, None))} if party else set()
    is_gm, passed_over = actor.is_gm(server), list[Change]()
    async for change in changes.latest(tx, history):
        if change.turn is None:
            if _is_theirs(change, actor, server) and not (party and await _draft_is_stuck(party)):
                return Target(change, [])
        elif (
            not isinstance(order := change.turn.order, SheetOrder)
            or order.author in seats
            or (order.author == A_GM and is_gm)
        ):
            return Target(change, passed_over)
        else:
            passed_over.append(change)
    barriers: list[type[Event]] = [Reported, *Fateful.__subclasses__()]
    return Target(None, passed_over, await visibility.last_of_kind(tx, party.game.id, *barriers) if party else None)


async def open_turn(party: StoredParty) -> Target:
    return Target(await anext((each async for each in changes.latest(party.tx, party.history) if each.turn), None), [])


def _is_theirs(change: Change, actor: Actor, server: Server) -> bool:
    return change.user == actor.user or (actor.is_gm(server) and (change.user is None or change.what == ERASURE))


async def _draft_is_stuck(party: StoredParty) -> bool:
    """A draft that can no longer be played goes first, so that the GM's change which stopped it can stay."""
    try:
        if party.save.drafting:
            await party.campaign().run(party.save.model_copy(deep=True).draft)
    except Refusal:
        return True
    return False


# Changes that are no turn
async def reverse_change(
    tx: Tx, actor: Actor, server: Server, change: Change, *, confirmed: bool
) -> ChangeUndone | Exposure:
    if not _is_theirs(change, actor, server):
        raise Refusal("The last thing that was undone here is someone else's to redo.")
    rewritten = await changes.records_of(tx, change, _MOST_LISTED)
    if _took_from_the_players(change, rewritten) and not (confirmed or change.undone):
        return Exposure(change, rewritten)
    positions, audience = await whereabouts.of_parties(tx, server.id), await changes.audience(tx, change)
    reversal = await changes.begin(tx, change._replace(undone=not change.undone))
    if await changes.reverse(tx, change, _news_abroad(server, positions)):
        raise Refusal(_CANNOT_REDO if change.undone else _STAYS)
    afterwards = await servers.find(tx, server.id)
    if afterwards.day < min(server.day, calendar.today(afterwards, positions)):
        raise Refusal("Those days stay, because a party in town has played on since.")
    audience |= await changes.audience(tx, reversal) if change.undone else set()
    audience |= await _look_around(tx, afterwards, positions)
    return ChangeUndone(change, rewritten, await redraw(tx, positions, audience))


def _took_from_the_players(change: Change, rewritten: Sequence[Rewritten]) -> bool:
    if change.what == "remove":
        return not any(each.was_hidden for each in rewritten)
    return change.what in ("hide", "conceal", "unshare", "hush") or any(
        before.sight not in after.sight or (after.presence is Presence.CONCEALED and before.presence != after.presence)
        for before, after, _, is_hidden in rewritten
        if isinstance(before, Site) and isinstance(after, Site) and not is_hidden
    )


_STAYS = (
    "The last change here stays, because others have learnt of it or changed it since, and undo cannot reach past it."
    " A GM can change or remove it with /gm hex."
)
_BEYOND_UNDO: dict[type[Fateful], str] = {
    Attempted: "Checks",
    Harmed: "Checks",
    Dug: "Digs",
    Parleyed: "Talks",
    LayDying: "Fights and rolls for life",
}
_CANNOT_REDO = "The world has changed since that was undone, so it cannot be redone. Do it afresh."


def _news_abroad(server: Server, positions: Iterable[Whereabouts]) -> int:
    return max((each.news for each in positions if not server.settings.is_town(each.hex)), default=0)


async def _look_around(tx: Tx, server: Server, positions: Iterable[Whereabouts]) -> set[int]:
    """A road that comes back, or the terrain below, may be new to a party that has come since. Returns those."""
    return {each.party for each in positions if await records.learn_surroundings(tx, server, each.party, each.hex)}


# Turns
def check_turn(party: StoredParty, actor: Actor, target: Target, *, redo: bool) -> None:
    """Refuse unless the actor may take back the turn that they have reached."""
    turn, is_gm = target.change.turn if target.change else None, actor.is_gm(party.server)
    if (party.game.screened or party.save.drafting or (turn and turn.screened)) and not is_gm:
        raise Refusal("Only a GM can undo what is played behind the screen.")
    if turn is None and redo:
        raise Refusal("There is nothing to redo. That has to come before anything else is done.")
    if turn is None and party.save.drafting:
        return
    if turn is None and isinstance(target.barrier, Fateful):
        raise Refusal(f"{_BEYOND_UNDO.get(type(target.barrier), 'Fights')} cannot be undone.")
    if turn is None:
        raise Refusal(
            f"There is nothing for you to undo. It goes back at most {changes.KEPT} changes, and stops at a homecoming,"
            " at a fight, a check or a death, and where someone left the party. /character takes back a burial."
        )
    if isinstance(turn.order, Override) and not is_gm:
        raise Refusal("The last turn was a GM's, so only a GM can undo it.")
    if not redo:
        check_no_conflicts(party, turn, [each.turn for each in target.passed_over if each.turn])


async def was_voted_for(party: StoredParty, turn: Turn) -> bool:
    return any(isinstance(event, Result) and event.chosen and event.chosen.voted for event in await _told(party, turn))


async def reverse_turn(party: StoredParty, actor: Actor, target: Target, chosen: Chose | None = None) -> None:
    """Take back a turn, or the undo of one. Others' later changes to the sheets are made again afterwards."""
    tx, game, save, change = party.tx, party.game, party.save, target.change
    if change is None or change.turn is None:
        # A draft that came with an import or an upgrade is in no log, and has changed nothing yet.
        save.turn = None
        await turns.record(party, [Undone("override")])
        await turns.finish_step(party, actor.now)
        return
    turn, redo = change.turn, change.undone
    if not isinstance(turn.order, SheetOrder):
        party.withdraw_ballots()
    notice = await _described(party, turn)
    others = [each for each in await whereabouts.of_parties(tx, game.server) if each.game != game.id]
    abroad, audience, open_turn = _news_abroad(party.server, others), await changes.audience(tx, change), save.turn
    await changes.end(tx)
    await events.drop_notices_of_undo(tx, game.id, turn.first_event)
    later = [each.turn for each in target.passed_over if each.turn]
    for passed, its_turn in zip(target.passed_over, later, strict=True):
        # One at a time, since a traveller who joined later is in only some of the checkpoints.
        await changes.reverse(tx, passed, abroad)
        save.restore(its_turn.party)
    save.waiting[:0] = [each.order for each in reversed(later)]
    again = sum(order.undoable for order in save.waiting)
    way_back = turn.model_copy(
        update={"party": save.party, "open_turn": open_turn, "news": game.news, "made_again": again}
    )
    await changes.begin(tx, change._replace(turn=way_back, undone=not redo))
    if await changes.reverse(tx, change, abroad) and redo:
        raise Refusal(_CANNOT_REDO)
    save.restore(turn.party, turn.open_turn if redo else None)
    # Days in town go back with the turn, unless another party there has played on since.
    party.server.day = (await servers.find(tx, game.server)).day
    await turns.keep_the_date(party, max(calendar.today(party.server, others), save.party.day if party.in_town else 0))
    await events.bring_back_to(tx, game.id, save.party.day)
    await records.learn_surroundings(tx, party.server, game.number, save.party.hex)
    await changes.end(tx)
    party.also_changed.update(await redraw(tx, others, audience - {game.number}))
    game.news, game.turn, game.asked_at = turn.news, game.turn + 1, actor.now
    if redo:
        notice = Undone(turn.order.kind, redone=True)
        await games.retell_from(tx, game, turn.first_event)
    can_redo = await anext(changes.latest(tx, party.history, undone=True), None) is not None
    await turns.record(party, [replace(notice, chosen=chosen, can_redo=can_redo)])
    await turns.finish_step(party, actor.now, is_new=False)


async def _told(party: StoredParty, turn: Turn) -> list[Event]:
    since = await visibility.since(party.tx, party.game.id, turn.first_event)
    return [each.event for each in since if each.turn == turn.number]


async def _described(party: StoredParty, turn: Turn) -> Undone:
    """It says all that the players were told of the turn, and no more, since all of them read it."""
    order, told, reached = turn.order, await _told(party, turn), party.save.party.hex
    if isinstance(order, Override) and not told:
        return Undone("override")
    undone = Undone(
        order.kind,
        hex=reached if reached != turn.party.hex else None,
        traveller=order.traveller if isinstance(order, SheetOrder) else 0,
        nights=sum(isinstance(event, Camped) for event in told),
        paced=isinstance(order, Move) and order.first is not None,
        treasures=sum(isinstance(event, Found) and event.fact.about is About.TREASURE for event in told),
    )
    match order, told:
        case Move(direction=direction), _:
            undone.direction = direction
        case RecordDeed(), [Deed() as deed, *_]:
            undone.subjects = [each for each in (deed.room or deed.called, deed.outcome.replace("-", " ")) if each]
        case CallRoll(roll=roll), _:
            undone.subjects = [roll]
        case Adjust(others=others, amounts=amounts), _:
            undone.others = list(others)
            undone.subjects = [
                f"{what} {number:+,}" if relative else f"{what} {number:,}"
                for what, (number, relative, _) in amounts.items()
            ]
        case Pay(taker=taker, what=what, amount=amount), _:
            undone.others, undone.subjects = [taker], [f"{what} {amount:,}"]
        case Edit() as edit, _:
            undone.subjects = [*edit.numbers, *edit.traits, *edit.drop, *edit.take, *edit.suffer, *edit.clear]
        case _, [Passed(taker=taker, item=item), *_]:
            undone.others, undone.subjects = [taker], [item]
        case _, [SheetChanged(item=item), *_]:
            undone.subjects = [item]
    return undone
