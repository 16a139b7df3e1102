"""What a run of samples says about a mean or a chance, and how surely."""

from collections import Counter
from math import sqrt
from typing import NamedTuple

Z_95 = 1.96


class Estimate(NamedTuple):
    mean: float
    error: float
    """The mean's standard error."""

    @classmethod
    def of(cls, counts: Counter[int]) -> "Estimate":
        """From how often each value came up. The sums are whole numbers, so their order cannot matter."""
        size = counts.total()
        total = sum(value * count for value, count in counts.items())
        squares = sum(value * value * count for value, count in counts.items())
        variance = (size * squares - total * total) / (size * (size - 1)) if size > 1 else 0.0
        return cls(total / size, sqrt(variance / size))


def margin(hits: int, size: int) -> float:
    """How far `hits / size` is from the further end of Wilson's 95% interval, which holds near 0 and 1 too."""
    centre = (hits + Z_95**2 / 2) / (size + Z_95**2)
    half_width = Z_95 * sqrt(hits * (size - hits) / size + Z_95**2 / 4) / (size + Z_95**2)
    return abs(centre - hits / size) + half_width
