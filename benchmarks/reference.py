"""The engine against figures from a separate model of the rulings. Run it as `python -m benchmarks.reference`."""

import sys
from collections.abc import Iterator
from math import hypot, inf, sqrt
from typing import NamedTuple

from rules.play import Play
from rules.raid.fight import Fight, face
from rules.raid.foes import EARWIGMAN
from rules.raid.simulate import fight_figures, fight_table, simulate
from rules.raid.state import Raid

SAMPLES = 50_000
MOST_ERRORS = 4
CAREFUL_SCORE, CAREFUL_WIPED = 20, 0.30

FIGHTS = {
    4: (1.0000, 0.448),
    5: (0.9998, 0.914),
    6: (0.9997, 1.085),
    8: (0.9929, 2.412),
    10: (0.9570, 4.090),
    11: (0.8989, 4.988),
    12: (0.7037, 7.490),
    13: (0.9135, 4.459),
    14: (0.331, 10.49),
    15: (1.0000, 0.484),
    16: (0.936, 4.24),
    17: (0.9998, 0.785),
    18: (0.9865, 1.998),
    19: (0.659, 7.22),
    20: (0.734, 6.38),
}
"""By encounter row: how often twelve fresh raiders win, and their mean dead."""
TWO_AGAINST_FIVE = (0.1821, 1.742)
SAMPLED_ROWS, SAMPLED_FIGHTS = frozenset({14, 16, 19, 20}), 60_000
"""The other rows are exact."""

RAIDS = {
    1: {
        "wiped": (0.0992, 0.299),
        "treasure": (15.52, 46.9),
        "survivors": (9.012, 3.94),
        "score": (2.899, 12.9),
        "encounters": (1.025, 0.160),
    },
    3: {
        "wiped": (0.3940, 0.489),
        "treasure": (26.41, 63.3),
        "survivors": (4.635, 4.53),
        "score": (6.111, 21.6),
        "encounters": (2.690, 0.663),
    },
}
"""By when the policy `first` goes home: each measure's mean, and its standard deviation for one raid."""
SAMPLED_RAIDS = 400_000


class Comparison(NamedTuple):
    name: str
    measured: float
    reference: float
    distance: float
    """In standard errors of the difference."""


def compare(name: str, measured: float, reference: float, spread: float, ours: int, theirs: float) -> Comparison:
    error = hypot(spread / sqrt(ours), spread / sqrt(theirs))
    return Comparison(name, measured, reference, (measured - reference) / error)


def five_earwigmen(raid: Raid, play: Play) -> None:
    face(raid, play, [EARWIGMAN] * 5)
    Fight(raid, play).won()


def compare_fights(fights: int, seed: str) -> Iterator[Comparison]:
    rows = [
        (f"Encounter {row}", figures, FIGHTS[row], SAMPLED_FIGHTS if row in SAMPLED_ROWS else inf)
        for row, figures in fight_table(fights, seed).items()
    ]
    rows.append(("2 raiders, 5 d6s", fight_figures(five_earwigmen, fights, seed, raiders=2), TWO_AGAINST_FIVE, inf))
    for name, figures, (wins, dead), theirs in rows:
        # A rate of 1.0000 has been rounded, and a run with hardly any losses says little about their spread.
        losses = max(1 - wins, 1 / fights)
        yield compare(f"{name}, wins", figures.wins.mean, wins, sqrt(losses * (1 - losses)), fights, theirs)
        yield compare(f"{name}, dead", figures.dead.mean, dead, figures.dead.error * sqrt(fights), fights, theirs)


def compare_raids(raids: int, seed: str) -> Iterator[Comparison]:
    for home_after, measures in RAIDS.items():
        report = simulate("first", raids, home_after=home_after, seed=seed)
        for name, (mean, spread) in measures.items():
            measured = getattr(report, name).mean
            yield compare(f"Home after {home_after}, {name}", measured, mean, spread, raids, SAMPLED_RAIDS)


def main() -> int:
    furthest = 0.0
    for comparisons in (compare_fights, compare_raids):
        for name, measured, reference, distance in comparisons(SAMPLES, "reference"):
            print(f"{name:26} {measured:8.4f} against {reference:8.4f}: {distance:+.1f} standard errors")
            furthest = max(furthest, abs(distance))
    print(f"Furthest: {furthest:.1f} standard errors; at most {MOST_ERRORS}")

    careful = simulate("careful", SAMPLES, seed="reference")
    score, wiped = careful.score, careful.wiped
    print(f"Careful, score: {score.mean:.2f} ± {score.error:.2f}; above {CAREFUL_SCORE}")
    print(f"Careful, wiped out: {wiped.mean:.1%} ± {wiped.error:.1%}; at most {CAREFUL_WIPED:.0%}")
    return 0 if furthest <= MOST_ERRORS and score.mean > CAREFUL_SCORE and wiped.mean <= CAREFUL_WIPED else 1


if __name__ == "__main__":
    sys.exit(main())
