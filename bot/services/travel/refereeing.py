"""What the bot's refereeing asks of a stored party: which choices take a vote, and what follows a death."""

from collections.abc import Sequence
from dataclasses import replace

from bot.services.stored_party import StoredParty
from bot.storage import changes, characters
from bot.storage.characters import FREE, sheet_json
from rules.play import Event
from rules.tables.traits import Benefit
from rules.travel.events import SheetChanged
from rules.travel.referee.aids import aid_of
from rules.travel.referee.events import Fateful
from rules.travel.referee.perils import is_grave
from rules.travel.save import PartySave

VOTE_SECONDS = 60
"""For a party that has set no time of its own. It is the raid's."""
_VOTED_ON = {
    "encounter": ("talk", "sneak", "fight", "flee"),
    "toll": ("pay", "fight", "flee"),
    "round": ("fight_out", "blast", "flee"),
    "delve": ("leave",),
    "dig": ("dig", "leave"),
}


def grave_options(save: PartySave) -> tuple[str, ...]:
    """Those that stake a life, the haul or what is someone else's, and so take a vote in any party."""
    party, question = save.party, save.question
    if question is None:
        return ("bargain",) if party.bargain else ()
    if question.kind == "delve" and party.delving and party.delving.ahead in ("guards", "occupants"):
        return question.options
    if party.obstacle and is_grave(party, party.obstacle):
        return question.options
    return _VOTED_ON.get(question.kind, ())


def takes_a_vote(save: PartySave, seat: int, id: str) -> bool:
    """Whoever carries a blast may spend it."""
    blast = aid_of(save.party.travellers, Benefit.BLAST)
    return id in grave_options(save) and not (id == "blast" and blast and blast.owner.number == seat)


async def has_a_bereaved_player(party: StoredParty) -> bool:
    absent = {member.user for member in party.members} - {member.user for member in party.roster}
    for user in filter(None, absent):
        own = await characters.of_user(party.tx, party.game.campaign, user, "living", "dead")
        if own and all(character.status == "dead" for character in own):
            return True
    return False


async def abide_by_the_dice(party: StoredParty, happened: Sequence[Event]) -> bool:
    """Put a fight, a check or a death beyond undo, and bury the dead. Returns whether that leaves nobody."""
    if not any(isinstance(event, Fateful) for event in happened):
        return False
    await changes.seal(party.tx, party.history)
    campaign, state = party.game.campaign, party.save.party
    for event in happened:
        if isinstance(event, SheetChanged) and event.change == "died" and event.sheet:
            member = party.members[event.traveller - 1]
            member.gone, member.ballot = True, None
            if character := await characters.get(party.tx, campaign, member.character):
                buried = replace(character, status="dead", fell_hex=state.hex.number, fell_day=state.day)
                await characters.put(party.tx, campaign, [replace(buried, party=FREE, sheet=sheet_json(event.sheet))])
    return not state.travellers
