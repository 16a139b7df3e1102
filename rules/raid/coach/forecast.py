"""What an option leads to: a book's policy finishes the turn many times, and the book values where each one ends."""

from collections.abc import Sequence
from functools import partial
from math import sqrt
from statistics import fmean

from rules.play import Event, Question
from rules.raid.autoplay import DiceBag
from rules.raid.coach.aims import Prospect
from rules.raid.coach.book import Book
from rules.raid.coach.by_the_book import by_the_book
from rules.raid.coach.prospects import prospect
from rules.raid.estimate import Z_95
from rules.raid.events import Discovered
from rules.raid.game import Position
from rules.raid.questions import SWITCHES, Ask, Stake
from rules.raid.samples import Sample
from rules.raid.treasure import HOARD_ROW
from rules.raid.turn import take_turn

BATCH = 20
MOST_SAMPLES = 1500
VALUING_COST = 120
"""What the book's advice and its value add to a sample's cost."""


def is_the_hoard(event: Event) -> bool:
    """Whether it is the finding of the treasure table's last row, Welsh Dorado."""
    return type(event) is Discovered and event.table == Stake.TREASURE and event.row == HOARD_ROW


def weighed(question: Question) -> list[str]:
    """The options that are choices in their own right, and not switches or ways into a menu."""
    if question.kind == Ask.ROLL and question.about in (Stake.TREASURE, Stake.WORTH):
        return ["roll", f"secret:{question.about}"]
    return [
        option
        for option in question.options
        if option not in SWITCHES and not option.startswith("secret:") and option != "spend:0"
    ]


def shortlist(question: Question, advised: str) -> list[str]:
    """The weighed options that are worth sampling. Of the ways to spend secrets, that is only a few."""
    options = weighed(question)
    if question.kind == Ask.SECRETS:
        return [option for option in options if option in (options[0], advised, options[-1])]
    return options


class _RestOfTurn(Sample):
    """A sample that plays on to the end of the turn, and notes what its first treasure roll finds."""

    first_find: Discovered | None = None

    def tell(self, event: Event) -> None:
        if type(event) is Discovered and not (self.answers or self.first_find):
            self.first_find = event


class Forecast:
    """The samples of one option so far. The same position always gives the same samples."""

    def __init__(self, book: Book, position: Position, option: str, *then: str) -> None:
        """`then` are answers to the questions that follow the option at once, such as how many secrets."""
        self.book, self.position, self.option, self._then = book, position, option, then
        self.work = 0
        self.prospects: list[Prospect] = []
        self._bag = DiceBag(f"long view|{option}|{position.model_dump_json()}")
        self._wipe_outs = self._hoards = 0
        self._rolled = False

    def run(self, samples: int) -> None:
        policy = partial(by_the_book, self.book)
        for _ in range(samples):
            sample = _RestOfTurn(self.position, self.option, policy, self._bag)
            sample.answers[:0] = reversed(self._then)
            raid = sample.raid
            take_turn(raid, sample)
            if raid.foretold and not raid.fate:
                # The book knows nothing of what the gall bladder has shown.
                take_turn(raid, sample)
            self.prospects.append(prospect(self.book, raid))
            self.work += sample.work + VALUING_COST
            self._wipe_outs += not raid.survivors
            self._hoards += bool(sample.first_find and is_the_hoard(sample.first_find))
            self._rolled = self._rolled or sample.rolled
            if not self._rolled:
                return

    @property
    def finished(self) -> bool:
        """Whether more samples would add nothing worth having."""
        return len(self.prospects) >= (MOST_SAMPLES if self._rolled else 1)

    @property
    def mean(self) -> Prospect:
        return Prospect(fmean([each.merit for each in self.prospects]), fmean([each.home for each in self.prospects]))

    @property
    def worth(self) -> float:
        return self.book.aim.worth(self.mean)

    @property
    def margin(self) -> float:
        """The worth's 95% margin, leaving out the book's own error."""
        return margin_of_mean([self.book.aim.worth(each) for each in self.prospects])

    @property
    def wiped(self) -> float:
        """The chance of being wiped out before the turn ends."""
        return self._wipe_outs / len(self.prospects)

    @property
    def hoard(self) -> float:
        """The chance that the turn's next treasure roll finds the hoard."""
        return self._hoards / len(self.prospects)


def refine(forecasts: Sequence[Forecast], work: int) -> None:
    """Sample in turns, once at least, until all are finished or so much more work has been done."""
    limit = work + sum(forecast.work for forecast in forecasts)
    while unfinished := [forecast for forecast in forecasts if not forecast.finished]:
        for forecast in unfinished:
            forecast.run(BATCH)
        if sum(forecast.work for forecast in forecasts) >= limit:
            return


def margin_of_mean(values: Sequence[float]) -> float:
    """The 95% margin of the values' mean."""
    if len(values) == 1:
        return 0.0
    mean = fmean(values)
    return Z_95 * sqrt(sum((value - mean) ** 2 for value in values) / (len(values) - 1) / len(values))
