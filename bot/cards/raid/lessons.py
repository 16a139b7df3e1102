"""Which lesson a review ends with: one that fits the raid, and that the review's own verdicts do not gainsay."""

from bot.cards.raid.figures import score_after
from bot.cards.raid.reasons import RICH_SCORE, SMALL_BAND, Lesson, Reason, case_for, why
from bot.services.raid.reviews import FinishedRaid
from rules.raid.coach.review import Moment, Review
from rules.raid.foes import DRAGON_ROW, MYCONID_ROW

_PRACTISED = {
    "fireball": (Lesson.KEEP_THE_FIREBALL, Lesson.USE_THE_FIREBALL),
    "retreat": (Lesson.RETREAT,),
    "pass": (Lesson.LONE_MONSTERS,),
    "pay": (Lesson.PAY,),
    "dive": (Lesson.DARES,),
    "tame": (Lesson.DARES,),
    "spend": (Lesson.SECRETS, Lesson.MYCONIDS),
}
"""What need not be taught to players who took an option, and made no mistake."""


def reason_for(moment: Moment) -> Reason:
    counsel = moment.counsel
    return case_for(counsel, moment.chosen) if moment.was_good else why(counsel, moment.rival, moment.chosen)


def lesson_for(raid: FinishedRaid, review: Review) -> Lesson:
    """It answers the worst mistake, or unspent secrets, or else is one that the raid has not shown."""
    unfit = _out_of_place(review).union(*map(_gainsaid_by, review.moments))
    mistakes = sorted((moment for moment in review.moments if not moment.was_good), key=lambda moment: moment.lead)
    unspent = (Lesson.UNSPENT,) if review.secrets_taken_home else ()
    answers = [unspent if each.chosen == "go_home" and unspent else reason_for(each).lessons for each in mistakes]
    shown = {lesson for moment in review.moments for lesson in reason_for(moment).lessons}
    shown |= {lesson for chose in raid.choices for lesson in _PRACTISED.get(chose.option.partition(":")[0], ())}
    choices = (*answers, unspent, tuple(lesson for lesson in Lesson if lesson not in shown), tuple(Lesson))
    lessons: list[Lesson] = next(fit for each in choices if (fit := [lesson for lesson in each if lesson not in unfit]))
    return lessons[raid.game.number % len(lessons)]


def _out_of_place(review: Review) -> set[Lesson]:
    """Those that speak of what this band never had, or send it after what it had already found."""
    states = review.states
    fits = {
        Lesson.MYCONIDS: all(raid.row != MYCONID_ROW for raid in states),
        Lesson.SECRETS: any(raid.secrets for raid in states),
        Lesson.UNSPENT: review.secrets_taken_home > 0,
        Lesson.HOARD_WORTH: any(raid.secrets and raid.multiplier > 1 for raid in states),
        Lesson.SHARES: any(score_after(raid) >= RICH_SCORE and len(raid.survivors) > 2 for raid in states),
        Lesson.GO_HOME: any(len(raid.band) <= SMALL_BAND for raid in states),
        Lesson.PAY: any(raid.row == DRAGON_ROW for raid in states),
    }
    return {lesson for lesson, does_fit in fits.items() if not does_fit}


def _gainsaid_by(moment: Moment) -> set[Lesson]:
    """Those that advise against the option which the review has just called the better one."""
    raid, better = moment.counsel.raid, moment.chosen if moment.was_good else moment.rival
    is_one_foe = len(raid.foes) == 1
    against = {
        "go_home": {Lesson.STAY_OUT, Lesson.MYCONIDS, Lesson.UNSPENT},
        "press_on": {Lesson.GO_HOME} if len(raid.band) <= SMALL_BAND else set(),
        "pass": {Lesson.LONE_MONSTERS, Lesson.BONUSES} if is_one_foe else set(),
        "fight": set() if is_one_foe else {Lesson.LONE_MONSTERS},
        "fireball": {Lesson.KEEP_THE_FIREBALL} if raid.row < DRAGON_ROW else set(),
        "refuse": {Lesson.PAY},
        "leave": {Lesson.DARES},
    }
    return against.get(better, set())
