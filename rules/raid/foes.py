"""Who can be fought, and how their numbers are rolled."""

from collections.abc import Callable

from rules.dice import Dice, d10
from rules.play import Play
from rules.raid.state import Foe

PIRATE = Foe("pirate", 4)
BARNACLEMAN = Foe("barnacleman", 4, bonus=1)
EARWIGMAN = Foe("earwigman", 6)
EARWIGMAN_LEADER = Foe("earwigman leader", 8)
KNIGHT = Foe("knight", 10)
PARTRIDGEMAN = Foe("partridgeman", 4, flies=True)
PARTRIDGE_LEADER = Foe("partridge leader", 8, flies=True)
GRIMLOCK = Foe("grimlock", 8)
WASP = Foe("wasp", 8, flies=True)
SPIDER = Foe("spider", 10, wins_ties=True)
SWAN = Foe("swan", 10, flies=True)
ZEALOT = Foe("zealot", 4)
CYCLOPS = Foe("cyclops", 12)
ROC = Foe("roc", 20, flies=True)
DRAGON = Foe("dragon", 20, flies=True, breathes=True)
DEMON = Foe("demon", 20, flies=True)

MYCONID_ROW, COVEY_ROW, ARMY_ROW, DRAGON_ROW, DEMON_ROW = 2, 7, 14, 19, 20

Muster = Callable[[Play, int], list[Foe]]
"""Rolls an encounter's foes, strongest first, for a band of the given size."""


def nobody(play: Play, band_size: int) -> list[Foe]:
    return []


def force(*troops: Foe | tuple[Dice, Foe]) -> Muster:
    """Each troop is a lone foe, or the dice for how many and their kind."""

    def muster(play: Play, band_size: int) -> list[Foe]:
        foes = []
        for troop in troops:
            foes += [troop] if isinstance(troop, Foe) else [troop[1]] * play.roll(troop[0], "numbers")
        return foes

    return muster


def covey(play: Play, band_size: int) -> list[Foe]:
    return [PARTRIDGE_LEADER] + [PARTRIDGEMAN] * (play.roll(d10, "numbers") - 1)


def soldiers(play: Play, count: int) -> list[Foe]:
    return [EARWIGMAN_LEADER if face == 6 else EARWIGMAN for face in play.throw([6] * count, "rank")]
