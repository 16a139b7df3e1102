"""The coach's figures in everyday words."""

from fractions import Fraction
from math import ceil

from bot.cards.raid import words
from bot.cards.text import count, listed
from rules.raid.coach.counsel import Appraisal
from rules.raid.plunder import expected_takings, takings
from rules.raid.state import Raid

HOARD = "the hoard of Welsh Dorado"
HOARD_WORTH = words.treasure(200)
"""Near enough: its mean is 195."""
RARE = 0.007
"""A chance below this is "almost never", because samples cannot tell it from none."""
LIKELY_DEATH = 0.75
"""From this mean number of deaths, a fight is told as costing raiders."""
HEAVY_LOSS = 3
"""An encounter that killed fewer is left out when a raid is summed up."""
_SMALL_CHANCES = [Fraction(1, of) for of in (100, 50, 30, 20, 15, 10, 8, 6, 5, 4, 3, 2)] + [Fraction(2, 5)]


def how_often(chance: float) -> str:
    """`1 time in 5`. A chance and its opposite always add up: the opposite of that is `4 times in 5`."""
    if min(chance, 1 - chance) < RARE:
        return "almost never" if chance < 0.5 else "almost every time"
    told = as_told(chance)
    return f"{count(told.numerator, 'time')} in {told.denominator}"


def as_told(chance: float) -> Fraction:
    """The simple fraction that stands for a chance."""
    nearest = min(_SMALL_CHANCES, key=lambda fraction: abs(fraction - min(chance, 1 - chance)))
    return nearest if chance < 0.5 else 1 - nearest


def hoard_chance(appraisal: Appraisal) -> str:
    """A roll that can miss the hoard does so often enough to show, so samples that all found it mean a certainty."""
    return "for certain" if appraisal.hoard == 1 else how_often(appraisal.hoard)


def is_wiped_out(chance: float) -> str:
    return "is almost never wiped out" if chance < RARE else f"is wiped out {how_often(chance)}"


def costs(deaths: float) -> str:
    """What a win does to the band, given the mean number killed."""
    if deaths < LIKELY_DEATH:
        return "seldom costs a raider" if deaths < 0.3 else "may cost a raider"
    return f"costs about {count(round(deaths), 'raider')}"


def score_after(raid: Raid, gain: int = 0, deaths: int = 0) -> int:
    """The score for going home, after so much more treasure and so many deaths. Regalia counts at its mean."""
    return ceil((expected_takings(raid) + gain) / max(len(raid.survivors) - deaths, 1))


def more_at_home(raid: Raid) -> str:
    """What a score counts besides the treasure in hand, which is all that a card's 💰 shows. Empty if nothing."""
    worth = takings(raid)
    sources = {
        "silphium": raid.silphium,
        "princes": worth["atlanteans"] + worth["princes"],
        "regalia": raid.regalia,
    }
    if not (held := [name for name, amount in sources.items() if amount]):
        return ""
    more = round(expected_takings(raid)) - raid.treasure
    return f"{about_treasure(more) if raid.regalia else words.treasure(more)} more at home for {listed(held)}"


def about_treasure(amount: int) -> str:
    return f"about {words.treasure(amount)}"
