"""Dice, and faces that follow from a key."""

from dataclasses import dataclass
from hashlib import blake2b


@dataclass(frozen=True, slots=True)
class Dice:
    """A handful of like dice, written as in a rulebook: `2 * d4`."""

    count: int
    sides: int

    def __rmul__(self, count: int) -> "Dice":
        return Dice(count * self.count, self.sides)

    def __str__(self) -> str:
        return f"{self.count if self.count > 1 else ''}d{self.sides}"


d2, d3, d4, d6, d8, d10, d12, d20 = (Dice(1, sides) for sides in (2, 3, 4, 6, 8, 10, 12, 20))


def keyed_face(sides: int, key: str) -> int:
    """The face that this key always shows. Saves hold no dice, so this function must never change."""
    return int.from_bytes(blake2b(key.encode(), digest_size=8).digest()) % sides + 1
