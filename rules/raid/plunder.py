"""Taking treasure in hand, and what it all comes to at home."""

from rules.dice import Dice, d12
from rules.play import Play
from rules.raid.events import Gained
from rules.raid.questions import Stake
from rules.raid.secrets import boosted_roll
from rules.raid.state import Kind, Raid

REGALIA_WORTH = 3 * d12


def gain(raid: Raid, play: Play, amount: int, source: str = "") -> None:
    raid.treasure += amount
    play.tell(Gained("treasure", amount, source))


def gain_worth(raid: Raid, play: Play, *dice: Dice, times: int = 1, source: str = "") -> None:
    roll = boosted_roll(raid, play, Stake.WORTH, *dice)
    raid.treasure += roll.total * times
    play.tell(Gained("treasure", roll.total * times, source, roll, times))


def takings(raid: Raid) -> dict[str, int]:
    """What the band would bring home now, by source, leaving out regalia that has yet to be valued."""
    return {
        "plunder": raid.treasure,
        "atlanteans": 10 * len(raid.atlanteans),
        "princes": 5 * sum(raider.kind is Kind.PRINCE for raider in raid.survivors),
        "silphium": 5 * raid.silphium,
    }


def share(raid: Raid) -> int:
    """Each survivor's share of the takings, rounded up: the score."""
    survivors = len(raid.survivors)
    return -(-sum(takings(raid).values()) // survivors) if survivors else 0
