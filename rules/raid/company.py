"""The players of a raid, by seat: whose raider is whose, and who has been there. No rule depends on either."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import dropwhile

from pydantic import BaseModel, Field

from rules.opposed import Outcome
from rules.play import Event
from rules.raid.events import Breath, Contest, Drank, Fell, Joined, Round
from rules.raid.state import Raid


@dataclass
class Excelled(Event):
    """A player's raider won the clash or the contest just told."""

    seat: int
    name: str


@dataclass
class Bereaved(Event):
    """The raider who has just fallen was a player's."""

    seat: int
    name: str
    heir: str = ""
    """The raider that the player has taken over, if one was free."""


@dataclass
class Regrouped(Event):
    """These players kept their seats from the raid before."""

    seats: list[int]


@dataclass
class CalledOff(Event):
    """A moderator abandoned the raid."""

    seat: int


class Company(BaseModel):
    raiders: dict[int, str] = Field(default_factory=dict)
    """The name of each player's own raider."""
    choices: int = 0
    attended: dict[int, int] = Field(default_factory=dict)
    """For how many of those choices each player was there."""

    def attend(self, seats: Collection[int]) -> None:
        """Count one choice, and those who were there for it."""
        self.choices += 1
        for seat in seats:
            self.attended[seat] = self.attended.get(seat, 0) + 1

    def credited(self) -> list[int]:
        """Those who were there for half of the choices or more; if nobody was, those who were there the longest."""
        enough = min(self.choices / 2, max(self.attended.values(), default=0))
        return sorted(seat for seat, choices in self.attended.items() if choices >= enough)

    def follow(self, happened: Sequence[Event], raid: Raid) -> Iterator[Event]:
        """The events that have led to `raid`, each followed by what it means for the players' own raiders."""
        for place, event in enumerate(happened, 1):
            yield event
            owners = {name: seat for seat, name in self.raiders.items()}
            yield from (Excelled(owners[name], name) for name in _victors(event) if name in owners)
            if isinstance(event, Fell) and (seat := owners.get(event.name)):
                del self.raiders[seat]
                if heir := self._heir(happened[place:], raid):
                    self.raiders[seat] = heir
                yield Bereaved(seat, event.name, heir)

    def share_out(self, raid: Raid, seats: Collection[int]) -> None:
        """Leave each of these players with a raider, and nobody else, while there are raiders to go round."""
        self.raiders = {seat: name for seat, name in self.raiders.items() if seat in seats}
        if waiting := [seat for seat in seats if seat not in self.raiders]:
            self.raiders.update(zip(waiting, self._free(raid), strict=False))

    def _heir(self, later: Sequence[Event], raid: Raid) -> str:
        """A free raider who outlives the blow just struck. One press may play many more, so he may die in those."""
        newcomers = {name for event in later if isinstance(event, Joined) for name in event.names}
        next_blows = dropwhile(lambda event: not isinstance(event, Round | Breath | Contest), later)
        doomed = [event.name for event in next_blows if isinstance(event, Fell)]
        unavailable = newcomers | set(self.raiders.values())
        return next((name for name in (*self._free(raid), *reversed(doomed)) if name not in unavailable), "")

    def _free(self, raid: Raid) -> list[str]:
        return [raider.name for raider in raid.survivors if raider.name not in self.raiders.values()]


def _victors(event: Event) -> list[str]:
    match event:
        case Contest(ours=throw, outcome=Outcome.WON):
            return [throw.name]
        case Round(clashes=clashes):
            return [clash.champion.name for clash in clashes if clash.outcome is Outcome.WON]
        case Drank(clash=clash) if clash and clash.outcome is Outcome.WON:
            return [clash.champion.name]
    return []
