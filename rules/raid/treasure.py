"""The treasure table, and the captives on it."""

from collections.abc import Callable
from typing import NamedTuple

from rules.dice import Dice, d4, d6, d8, d12, d20
from rules.opposed import Outcome
from rules.play import Play
from rules.raid.band import candidates, pick, recruit
from rules.raid.checks import contest, prowess
from rules.raid.events import Carried, Discovered, Foretold, Gained, Mounted, Roll, Settled
from rules.raid.foes import DEMON_ROW
from rules.raid.names import encounter_name, row_name
from rules.raid.plunder import gain, gain_worth
from rules.raid.questions import Ask, Check, Stake
from rules.raid.secrets import boosted_roll, offer
from rules.raid.state import Kind, Raid, Regalia

HOARD_TIMES = 10

Find = Callable[[Raid, Play], None]


class Prize(NamedTuple):
    """Rolls on the treasure table, and what is added to each."""

    rolls: int = 1
    plus: Dice | int = 0


def roll_treasure(raid: Raid, play: Play, rolls: int = 1, plus: Dice | int = 0) -> None:
    if raid.band:
        rolls, raid.visions = rolls + raid.visions, 0
    for _ in range(rolls):
        if not raid.band:
            return
        if isinstance(plus, Dice):
            _find(raid, play, Stake.TREASURE, TREASURE, d20, plus)
        else:
            _find(raid, play, Stake.TREASURE, TREASURE, d20, bonus=plus)


def roll_encounter(raid: Raid, play: Play) -> tuple[int, Roll]:
    """The next encounter's row. It is rolled here because the gall bladder can roll it early."""
    dice = (d20, d4) if raid.omen else (d20,)
    roll = boosted_roll(raid, play, Stake.ENCOUNTER, *dice)
    raid.omen = False
    return min(roll.total, DEMON_ROW), roll


def _find(raid: Raid, play: Play, stake: Stake, table: dict[int, Find], *dice: Dice, bonus: int = 0) -> None:
    roll = boosted_roll(raid, play, stake, *dice, bonus=bonus)
    row = min(roll.total, len(table))
    play.tell(Discovered(stake, row, roll, row_name(stake, row)))
    table[row](raid, play)
    raid.declared.clear()


def worth(*dice: Dice, times: int = 1) -> Find:
    return lambda raid, play: gain_worth(raid, play, *dice, times=times)


def joins(kind: Kind, die: int) -> Find:
    return lambda raid, play: recruit(raid, play, kind, die)


def surprise(raid: Raid, play: Play) -> None:
    raid.surprises += 1


def earwax(raid: Raid, play: Play) -> None:
    raid.earwax_saved += 1
    play.tell(Gained("earwax", 1))


def pots(raid: Raid, play: Play) -> None:
    if play.roll(d4, "pots") % 2:
        gain(raid, play, 0, "spoiled")
    else:
        gain_worth(raid, play, 4 * d4)


def gem_pool(raid: Raid, play: Play) -> None:
    outcome = Outcome.TIED
    while raid.band and outcome is not Outcome.WON:
        if offer(raid, play, Ask.POOL, ("dive", "leave")) == "leave":
            play.tell(Settled(Outcome.PASSED, Check.POOL))
            return
        outcome = contest(raid, play, pick(raid, play, Check.POOL), Check.POOL, d4, deadly=True)
        play.tell(Settled(outcome, Check.POOL))
    if outcome is Outcome.WON:
        gain_worth(raid, play, d20)


def silphium(raid: Raid, play: Play) -> None:
    raid.silphium += 1
    play.tell(Gained("silphium", 1))


def regalia(raid: Raid, play: Play) -> None:
    if len(raid.band) < 3 or offer(raid, play, Ask.REGALIA, ("carry", "leave")) == "leave":
        play.tell(Settled(Outcome.PASSED if len(raid.band) >= 3 else Outcome.LOST, Check.CARRY))
        return
    raid.regalia.append(load := Regalia([], raid.encounters))
    for _ in range(2):
        load.carriers.append(carrier := pick(raid, play, Check.CARRY))
        raid.band.remove(carrier)
    play.tell(Carried([carrier.name for carrier in load.carriers], back=False))


def colony(raid: Raid, play: Play) -> None:
    if not candidates(raid, Check.COLONY):
        play.tell(Settled(Outcome.PASSED, Check.COLONY))
        return
    throw = prowess(raid, play, pick(raid, play, Check.COLONY), Check.COLONY)
    raid.treasure += 2 * throw.total
    play.tell(Gained("treasure", 2 * throw.total, "dowry", Roll(f"d{throw.die}", [throw.face], throw.bonus), times=2))


def gall_bladder(raid: Raid, play: Play) -> None:
    stakes = [Stake.WORTH] if raid.foretold else [Stake.WORTH, Stake.ENCOUNTER]
    if offer(raid, play, Ask.BLADDER, ("sell", "read"), stakes) == "sell":
        gain_worth(raid, play, 3 * d4)
        return
    if not raid.foretold:
        _foretell(raid, play)
    if offer(raid, play, Ask.FORETOLD, ("keep", "reroll"), [Stake.ENCOUNTER]) == "reroll":
        _foretell(raid, play)


def _foretell(raid: Raid, play: Play) -> None:
    raid.foretold, roll = roll_encounter(raid, play)
    play.tell(Foretold(raid.foretold, roll, encounter_name(raid.foretold)))


def hippogriffs(raid: Raid, play: Play) -> None:
    if offer(raid, play, Ask.HERD, ("tame", "leave")) == "leave":
        play.tell(Settled(Outcome.PASSED, Check.HERD))
        return
    outcome = contest(raid, play, pick(raid, play, Check.HERD), Check.HERD, d12, deadly=True)
    play.tell(Settled(outcome, Check.HERD))
    if outcome is not Outcome.WON:
        return
    if offer(raid, play, Ask.TAMED, ("ride", "sell"), [Stake.WORTH]) == "sell":
        gain_worth(raid, play, 6 * d4)
        return
    for raider in raid.band:
        raider.rides = True
    play.tell(Mounted(len(raid.band)))


def barbarian(raid: Raid, play: Play) -> None:
    if offer(raid, play, Ask.BARBARIAN, ("recruit", "ransom")) == "recruit":
        recruit(raid, play, Kind.BARBARIAN, 10)
    else:
        gain(raid, play, 5, "ransom")


def wizard(raid: Raid, play: Play) -> None:
    recruit(raid, play, Kind.WIZARD, 4)
    raid.fireballs += 1
    play.tell(Gained("fireball", 1))


ROYALS: dict[int, Find] = {
    1: lambda raid, play: roll_treasure(raid, play, plus=d4),  # the princess
    2: lambda raid, play: raid.atlanteans.append(raid.encounters),
    3: barbarian,
    4: joins(Kind.PRINCE, 12),
}

CAPTIVES: dict[int, Find] = {
    1: lambda raid, play: recruit(raid, play, Kind.WOODPECKERMAN, 8, play.roll(d4, "numbers") + 1),
    2: lambda raid, play: _find(raid, play, Stake.ROYAL, ROYALS, d4),
    3: wizard,
    4: joins(Kind.VISIONARY, 12),
    5: joins(Kind.THIEF, 8),
    6: lambda raid, play: recruit(raid, play, Kind.BUGBEAR, 8, play.roll(d6, "numbers")),
    7: joins(Kind.WOODWOSE, 6),
    8: joins(Kind.RINGLEADER, 4),
}

TREASURE: dict[int, Find] = {
    1: lambda raid, play: None,
    2: surprise,
    3: lambda raid, play: gain(raid, play, 1),  # larder
    4: earwax,
    5: worth(2 * d4),  # sheep
    6: lambda raid, play: _find(raid, play, Stake.CAPTIVES, CAPTIVES, d8),
    7: worth(2 * d6),  # cloak
    8: pots,
    9: worth(3 * d4),  # pearls
    10: worth(4 * d4),  # moth
    11: worth(3 * d6),  # tablets
    12: worth(d12, d4),  # relics
    13: gem_pool,
    14: worth(3 * d6),  # weapon
    15: silphium,
    16: worth(5 * d4),  # larvae
    17: regalia,
    18: colony,
    19: gall_bladder,
    20: hippogriffs,
    21: worth(3 * d12, times=HOARD_TIMES),  # Dorado
}
HOARD_ROW = len(TREASURE)
