"""A finished raid's choices, each judged by the coach on what was known when it was made."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from rules.errors import Refusal
from rules.raid.band import new_raid
from rules.raid.coach.aims import STEADY
from rules.raid.coach.book import book_for
from rules.raid.coach.counsel import FAR_DEADLIER, FIGHTS, Counsel, Dilemma
from rules.raid.coach.forecast import Forecast, refine, weighed
from rules.raid.coach.luck import RaidLuck, Step, luck_of
from rules.raid.events import Fell
from rules.raid.fight import can_retreat
from rules.raid.game import RAIDS, Position, RaidGame
from rules.raid.plunder import share
from rules.raid.questions import Ask
from rules.raid.state import Fate, Raid

MOMENTS, MOST_MISTAKES = 3, 2
FINALISTS = 4
"""How many good choices, and how many poor ones, get a close look after a quick one at all of them."""
QUICK_WORK, CLOSE_WORK = 2_000_000, 3_000_000
MOST_ANSWERS = 1000
"""A ranked raid has far fewer. The work of a review grows with their number."""
SMALLEST_MISTAKE = 0.08
"""In worth: about 8% of the final score. Anything less is not held against the players."""
SCORE_WORTH_KEEPING = 8
OPENING_SAMPLES = 400


@dataclass(frozen=True)
class Moment:
    """A choice that was clearly better, or clearly worse, than another that was offered."""

    answer: int
    """Its place among the raid's answers, from 0."""
    counsel: Counsel
    chosen: str
    rival: str
    """The best of the other options."""
    lead: float
    """How much more the chosen option was worth than its rival: below 0 for a mistake."""
    fallen: int
    """How many raiders had died since the band last pressed on."""

    @property
    def was_good(self) -> bool:
        return self.lead > 0


class Loss(NamedTuple):
    """The deaths of one encounter."""

    encounter: int
    row: int
    dead: int
    was_forced: bool
    had_a_mistake: bool


@dataclass(frozen=True)
class Review:
    moments: tuple[Moment, ...]
    """In the order in which they came."""
    luck: RaidLuck
    states: tuple[Raid, ...]
    """The raid as it stood at each choice."""
    heaviest_loss: Loss | None
    secrets_taken_home: int


class Played(NamedTuple):
    seed: str
    answers: tuple[str, ...]
    score: int


def review(played: Played) -> Review:
    """Play a raid again and judge it. It is refused if today's rules do not bring these answers to this score."""
    if len(played.answers) > MOST_ANSWERS:
        raise Refusal(f"This raid is too long to review: it has more than {MOST_ANSWERS:,} choices.")
    steps, end = _replay(played)
    decisions = [_Decision(answer, step) for answer, step in enumerate(steps) if _decides_something(step)]
    decisions = [decision for decision in decisions if len(decision.dilemma.forecasts) > 1]
    _refine(decisions, QUICK_WORK)
    finalists = _weightiest(_where_it_went_wrong([each for each in decisions if each.is_a_mistake]), FINALISTS)
    finalists += _weightiest([each for each in decisions if each.deserves_praise], FINALISTS)
    _refine(finalists, CLOSE_WORK)

    slips = (each.moment() for each in _weightiest([each for each in finalists if each.is_a_mistake], FINALISTS))
    mistakes = list(islice((moment for moment in slips if not _was_far_safer(moment)), MOST_MISTAKES))
    praised = _weightiest([each for each in finalists if each.deserves_praise], MOMENTS - len(mistakes))
    moments = sorted([*mistakes, *(each.moment() for each in praised)], key=lambda moment: moment.answer)
    risks_of_pressing_on = [each.dilemma.forecasts["press_on"].wiped for each in decisions if each.chosen == "press_on"]
    luck = luck_of(steps, [_risk_of_setting_out(), *risks_of_pressing_on])
    states, unspent = tuple(step.raid for step in steps), end.secrets if end.fate is Fate.HOME else 0
    return Review(tuple(moments), luck, states, _heaviest_loss(steps, decisions), unspent)


def _heaviest_loss(steps: Sequence[Step], decisions: Sequence["_Decision"]) -> Loss | None:
    deaths = Counter(event.encounter for step in steps for event in step.happened if isinstance(event, Fell))
    if not deaths:
        return None
    ((encounter, dead),) = deaths.most_common(1)
    # Nobody dies before a question has been asked, so every deadly encounter has a step.
    there = [step for step in steps if step.raid.encounters == encounter]
    opening = next(step.question for step in there if step.question.kind not in (Ask.ROLL, Ask.SECRETS))
    was_forced = opening.kind == Ask.FIGHT and "pass" not in opening.options
    choices = [each for each in decisions if each.dilemma.raid.encounters == encounter]
    had_a_mistake = any(each.is_a_mistake for each in choices if each.dilemma.question.kind in FIGHTS)
    return Loss(encounter, there[0].raid.row, dead, was_forced, had_a_mistake)


def _was_far_safer(moment: Moment) -> bool:
    """Nobody is blamed for shunning a deadly fight that pays only with a well-timed retreat or fireball."""
    appraisals = moment.counsel.appraisals
    return appraisals[moment.rival].peril - appraisals[moment.chosen].peril >= FAR_DEADLIER


def _risk_of_setting_out() -> float:
    """The chance of a wipe-out at the first encounter, which is that of a fresh band that presses on."""
    fresh = Position(checkpoint=RAIDS.dump_json(replace(new_raid(), encounters=1)), faces=(), answers=())
    forecast = Forecast(book_for(STEADY), fresh, "press_on")
    forecast.run(OPENING_SAMPLES)
    return forecast.wiped


def _replay(played: Played) -> tuple[list[Step], Raid]:
    """Each answer, and the raid as it ended."""
    game, steps = RaidGame.start(played.seed), []
    changed = Refusal("The rules have been corrected since this raid, so it cannot be played again for a review.")
    for chosen in played.answers:
        if not (question := game.question) or chosen not in question.options:
            raise changed
        position, raid = game.position(), game.state
        steps.append(Step(position, raid, question, chosen, game.answer(chosen)))
    if game.question or game.state.score != played.score:
        raise changed
    return steps, game.state


def _decides_something(step: Step) -> bool:
    """Opening the menu of secrets decides nothing: the count that follows does."""
    return step.chosen in weighed(step.question) and not step.chosen.startswith("secret:")


class _Decision:
    """One answer, beside what else could have been done."""

    def __init__(self, answer: int, step: Step) -> None:
        # Fighting it out differs from the next round only in giving up a retreat or a fireball.
        gives_up_nothing = step.chosen == "fight_out" and not (can_retreat(step.raid) or step.raid.fireballs)
        self.answer, self.chosen = answer, "next" if gives_up_nothing else step.chosen
        self.dilemma = Dilemma(step.position, self.chosen)

    @property
    def rival(self) -> str:
        dilemma = self.dilemma
        rival = dilemma.best_but(self.chosen) or "next"
        if self.chosen == "fight_out" and dilemma.beats("next", self.chosen) and not dilemma.beats(rival, "next"):
            return "next"
        return rival

    @property
    def lead(self) -> float:
        return self.dilemma.lead(self.chosen, self.rival)

    @property
    def is_a_mistake(self) -> bool:
        """What the coach's own book advises is never one."""
        is_beaten = self.lead <= -SMALLEST_MISTAKE and self.dilemma.beats(self.rival, self.chosen)
        return is_beaten and self.chosen != self.dilemma.advised

    @property
    def deserves_praise(self) -> bool:
        """Going on with a fight, pressing on with little to lose, and a plain roll are too ordinary to praise."""
        is_ordinary = self.chosen in ("next", "fight_out", "roll") or (
            self.chosen == "press_on" and share(self.dilemma.raid) < SCORE_WORTH_KEEPING
        )
        return not is_ordinary and self.dilemma.beats(self.chosen, self.rival)

    def moment(self) -> Moment:
        fallen = self.dilemma.raid.dead - RAIDS.validate_json(self.dilemma.position.checkpoint).dead
        return Moment(self.answer, self.dilemma.counsel(), self.chosen, self.rival, self.lead, fallen)


def _refine(decisions: Sequence[_Decision], work: int) -> None:
    refine([forecast for decision in decisions for forecast in decision.dilemma.forecasts.values()], work)


def _where_it_went_wrong(mistakes: Sequence[_Decision]) -> list[_Decision]:
    """Leave out those that only follow an earlier one in the same fight, unless they cost twice as much."""
    return [
        mistake
        for place, mistake in enumerate(mistakes)
        if not any(_in_one_fight(earlier, mistake) and 2 * earlier.lead < mistake.lead for earlier in mistakes[:place])
    ]


def _weightiest(decisions: Sequence[_Decision], count: int) -> list[_Decision]:
    """Those that gained or lost the most: one from each fight at most, and none that repeats another's choice."""
    chosen: list[_Decision] = []
    for decision in sorted(decisions, key=lambda each: -abs(each.lead)):
        if len(chosen) < count and not any(_are_alike(decision, other) for other in chosen):
            chosen.append(decision)
    return chosen


def _in_one_fight(one: _Decision, other: _Decision) -> bool:
    are_fights = one.dilemma.question.kind in FIGHTS and other.dilemma.question.kind in FIGHTS
    return are_fights and one.dilemma.raid.encounters == other.dilemma.raid.encounters


def _are_alike(one: _Decision, other: _Decision) -> bool:
    kinds = {one.dilemma.question.kind, other.dilemma.question.kind}
    return _in_one_fight(one, other) or kinds <= {Ask.ROLL, Ask.SECRETS} or one.chosen == other.chosen
