"""What a raid asks. These ids are stored in saves and in posted buttons."""

from enum import StrEnum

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
