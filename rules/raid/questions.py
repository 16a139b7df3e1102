"""What a raid asks. These ids are stored in saves and in posted buttons."""

from enum import StrEnum
from functools import lru_cache

from rules.play import Option, Question

NO_PRIZE = "no_prize"


class Ask(StrEnum):
    ONWARD = "onward"
    FIGHT = "fight"
    """About `NO_PRIZE`, where the band only defends itself."""
    ROUND = "round"
    PICK = "pick"
    """Options are `raider:NUMBER`, and the question is about a `Check`."""
    ROLL = "roll"
    """A pause for secrets, about a `Stake`."""
    SECRETS = "secrets"
    """How many: options are `spend:COUNT`, and the question is about a stake."""
    SILPHIUM = "silphium"
    """About the dying character, by name."""
    COVEY = "covey"
    GRUDGE = "grudge"
    PIT = "pit"
    TOLL = "toll"
    BARBARIAN = "barbarian"
    POOL = "pool"
    REGALIA = "regalia"
    BLADDER = "bladder"
    FORETOLD = "foretold"
    HERD = "herd"
    TAMED = "tamed"


CAUTIOUS: dict[str, tuple[str, ...]] = {
    Ask.ONWARD: ("go_home",),
    Ask.FIGHT: ("pass",),
    Ask.ROUND: ("retreat",),
    Ask.SECRETS: ("spend:0",),
    Ask.SILPHIUM: ("drink",),
    Ask.COVEY: ("trade", "pass"),
    Ask.GRUDGE: ("leave",),
    Ask.PIT: ("pass",),
    Ask.TOLL: ("pay",),
    Ask.POOL: ("leave",),
    Ask.REGALIA: ("leave",),
    Ask.HERD: ("leave",),
}
"""The answers to each question that risk nothing."""
ROUTINE: dict[str, tuple[str, ...]] = {
    Ask.ONWARD: ("ask_always",),
    Ask.FIGHT: ("focus", "spread"),
    Ask.ROUND: ("next", "focus", "spread"),
    Ask.ROLL: ("roll", "ask_always", "ask_for_treasure"),
}
"""The answers to each question that commit the band to nothing new."""
SWITCHES = frozenset({"focus", "spread", "ask_always", "ask_for_treasure"})
"""Options that change a setting, and leave the choice itself still to be made."""


@lru_cache(maxsize=16)
def options_of(question: Question) -> tuple[Option, ...]:
    return tuple(
        Option(
            id,
            routine=_is_routine(question, id),
            cautious=id in CAUTIOUS.get(question.kind, ()),
            first_step="next" if id == "fight_out" else "",
        )
        for id in question.options
    )


def _is_routine(question: Question, option: str) -> bool:
    if option == "fight":
        return "pass" not in question.options
    only_picks = option.startswith(("raider:", "secret:"))
    return only_picks or option in ROUTINE.get(question.kind, ()) or len(question.options) == 1


class Check(StrEnum):
    """What one character is sent to do."""

    APHIDS = "aphids"
    DUEL = "duel"
    PIT = "pit"
    THEFT = "theft"
    POOL = "pool"
    CARRY = "carry"
    COLONY = "colony"
    HERD = "herd"


class Stake(StrEnum):
    """A roll that secrets can raise, offered as `secret:STAKE`. A fight adds `raider:NUMBER` and `fireball:INDEX`."""

    ENCOUNTER = "encounter"
    CHECK = "check"
    THEFT = "theft"
    REROLL = "reroll"
    ROUT = "rout"
    ATLANTEAN = "atlantean"
    TREASURE = "treasure"
    CAPTIVES = "captives"
    ROYAL = "royal"
    WORTH = "worth"
