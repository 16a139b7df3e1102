"""Who can be fought, and how many of them each encounter brings."""

from rules.dice import Dice, d4, d10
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

COVEY_ROW, ARMY_ROW, DEMON_ROW = 7, 14, 20

# By encounter row, strongest first. No dice means just one.
_FORCES: dict[int, list[tuple[Dice | None, Foe]]] = {
    4: [(2 * d4, PIRATE)],
    5: [(2 * d4, BARNACLEMAN)],
    6: [(2 * d4, EARWIGMAN)],
    8: [(3 * d4, EARWIGMAN)],
    10: [(4 * d4, EARWIGMAN)],
    11: [(3 * d4, GRIMLOCK)],
    12: [(4 * d4, WASP)],
    13: [(2 * d4, KNIGHT)],
    15: [(None, SPIDER)],
    16: [(d4, SWAN), (3 * d4, ZEALOT)],
    17: [(None, CYCLOPS)],
    18: [(None, ROC)],
    19: [(None, DRAGON)],
}


def muster(play: Play, row: int, band_size: int) -> list[Foe]:
    """The foes of an encounter row, whether they are met in their own right or as a demon's backup."""
    if row == COVEY_ROW:
        return [PARTRIDGE_LEADER] + [PARTRIDGEMAN] * (play.roll(d10, "numbers") - 1)
    if row == ARMY_ROW:
        return soldiers(play, band_size)
    foes = []
    for dice, foe in _FORCES.get(row, ()):
        foes += [foe] * (play.roll(dice, "numbers") if dice else 1)
    return foes


def soldiers(play: Play, count: int) -> list[Foe]:
    return [EARWIGMAN_LEADER if face == 6 else EARWIGMAN for face in play.throw([6] * count, "rank")]
