"""What the raid engine costs in CPU time. Run it as `python -m benchmarks.raid`."""

import random
import sys
from collections.abc import Callable
from functools import partial
from time import process_time

from rules.raid.band import new_raid
from rules.raid.encounters import ENCOUNTERS
from rules.raid.game import RaidGame, RaidSave
from rules.raid.odds import MARGIN, has_odds, odds
from rules.raid.simulate import simulate
from rules.raid.state import Kind, Raid, Raider

MOST_ODDS_SECONDS = 1.0
MOST_RANDINTS = 2000
RAIDS, RANDINTS = 5000, 500_000


def seconds(work: Callable[[], object]) -> float:
    start = process_time()
    work()
    return process_time() - start


def meet(row: int, raid: Raid) -> RaidGame:
    raid.foretold = row
    return RaidGame(RaidSave(seed="benchmark", checkpoint=raid))


def time_odds(name: str, game: RaidGame, widest: float = MARGIN) -> bool:
    """Print one line, and say whether the targets are met."""
    if game.question is None or not has_odds(game.question):
        print(f"Odds, {name}: nothing at risk")
        return True
    start = process_time()
    chances = odds(game.position()).chances
    taken, margin = process_time() - start, max(chance.margin for chance in chances)
    met = taken <= MOST_ODDS_SECONDS and margin <= widest
    options = ", ".join(chance.option for chance in chances)
    print(f"Odds, {name} ({options}): {taken:.2f} s, ±{100 * margin:.1f} points{'' if met else '  MISSED'}")
    return met


def time_largest_fight() -> list[bool]:
    band = [Raider(number, f"Bugbear {number}", Kind.BUGBEAR, 8) for number in range(1, 61)]
    game = meet(14, Raid(band, recruited=len(band)))
    return [time_odds("a band of 60 at encounter 14", game, widest=1)]


def roll_randints() -> None:
    for _ in range(RANDINTS):
        random.randint(1, 8)


def main() -> int:
    met = [time_odds(f"encounter {row}", meet(row, new_raid())) for row in ENCOUNTERS]
    met += time_largest_fight()

    raid = seconds(partial(simulate, "first", RAIDS, home_after=3, seed="benchmark")) / RAIDS
    careful = seconds(partial(simulate, "careful", RAIDS, seed="benchmark")) / RAIDS
    cost = raid / (seconds(roll_randints) / RANDINTS)
    print(f"Raids a second on one core: {1 / raid:,.0f} for first, home after 3; {1 / careful:,.0f} for careful")
    print(f"One raid of first, home after 3: {cost:,.0f} calls of random.randint(1, 8); at most {MOST_RANDINTS:,}")
    return 0 if all(met) and cost <= MOST_RANDINTS else 1


if __name__ == "__main__":
    sys.exit(main())
