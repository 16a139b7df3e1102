"""What a party learns of a site, a person or a faction, in the form in which it carries that home."""

from typing import Any

from rules.travel.context import TurnContext
from rules.travel.records import Inhabitant, Meeting, Person, Record, Site, Tidings, Visit
from rules.travel.standing import Upshot


def meet(
    turn: TurnContext, them: Inhabitant, outcome: Upshot | None = None, line: str = "", *, through: Person | None = None
) -> None:
    """The party knows of them, and of how they stand now. A faction may be met `through` one of its people."""
    dead, boss = isinstance(them, Person) and them.dead, through.id if through and through.boss else None
    when = _when(turn, them, outcome, line)
    turn.see(them)
    _gather(turn, Meeting(**when, attitude=them.attitude, dead=dead, face=them.new_face, boss=boss))


def visit(turn: TurnContext, site: Site, outcome: Upshot | None = None, line: str = "") -> Visit:
    """The party knows the site as it is now."""
    rooms = turn.rooms_of(site)
    done = sum(room.done for room in rooms)
    when = _when(turn, site, outcome, line)
    made = Visit(**when, state=site.state, rooms_done=done, rooms=len(rooms), hoard_taken=site.hoard_taken)
    turn.see(site)
    _gather(turn, made)
    return made


def _when(turn: TurnContext, subject: Record, outcome: Upshot | None, line: str) -> dict[str, Any]:
    party = turn.party
    party.tidings += 1
    return {
        "id": turn.new_id(party.hex, f"tidings {party.tidings}"),
        "hex": subject.hex if isinstance(subject, Site) else party.hex,
        "parent": subject.id,
        "day": party.day,
        "party": turn.party_number,
        "seats": tuple(sheet.number for sheet in party.travellers),
        "outcome": outcome,
        "line": line,
    }


def _gather(turn: TurnContext, tidings: Tidings) -> None:
    turn.make(tidings)
    turn.see(tidings)
