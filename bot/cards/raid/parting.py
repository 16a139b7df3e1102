"""A daily try beside the coach's raid on the same dice: where the two parted, and what became of each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.cards.card import Card, Tone, button, embed
from bot.cards.raid import words
from bot.cards.raid.figures import HEAVY_LOSS, HOARD
from bot.cards.text import count, listed, plain
from bot.services.raid.daily_results import ToldTry
from rules.play import Chose, Event
from rules.raid.coach.forecast import is_the_hoard
from rules.raid.events import Encountered, Fell, RaidEnded, Round
from rules.raid.state import Fate

_DEEDS = {
    "fight": "fought",
    "next": "fought on",
    "pass": "passed",
    "retreat": "retreated",
    "fireball": "threw the fireball",
    "thief": "sent the thief",
    "press_on": "pressed on",
    "go_home": "went home",
    "pay": "paid",
    "refuse": "refused to pay",
    "trade": "traded",
    "duel": "fought the duel",
    "dive": "dived",
    "leave": "left it alone",
    "tame": "tried to tame the hippogriffs",
    "carry": "carried off the regalia",
    "drink": "used the silphium",
    "fall": "kept the silphium",
    "focus": "ganged up on the strongest foe",
}
_NO_DEEDS = ("next", "fight_out", "roll", "spend:0", "ask_always", "ask_for_treasure", "secret:")
"""Answers that change nothing by themselves. The rounds that a band fought stand for the first two."""


class ChoiceMade(NamedTuple):
    option: str
    met: Encountered
    """The latest encounter."""
    place: int
    """Among the raid's events."""


def parting_card(theirs: ToldTry, coachs: ToldTry) -> Card:
    attempt, player = theirs.attempt, plain(theirs.attempt.player, 32)
    pairs = zip(_deeds(theirs.events), _deeds(coachs.events), strict=False)
    if parting := next(((ours, his) for ours, his in pairs if ours.option != his.option), None):
        ours, his = parting
        lines = [
            _where_they_parted(player, ours, his),
            f"\n🦋 **{player}** {_sequel(theirs.events, ours)}",
            f"\n🎓 **The coach** {_sequel(coachs.events, his)}",
        ]
    else:
        same = "until the try lapsed" if attempt.score is None else "from first to last"
        lines = [f"**{player}** made the coach's own choices, {same}.", f"\n🎓 **The coach** {_end(coachs.events)}"]
    buttons = [
        button("Read the log", "daily-log", attempt.game),
        button("The coach's log", "daily-log", coachs.attempt.game),
    ]
    if attempt.score is not None:
        buttons.append(button("Review", "review", attempt.game))
    return Card([embed(f"Beside the coach · {words.day_name(attempt.day)}", lines, Tone.STORY)], [buttons])


def _deeds(events: Sequence[Event]) -> Iterator[ChoiceMade]:
    met = None
    for place, event in enumerate(events):
        if isinstance(event, Encountered):
            met = event
        elif met and isinstance(event, Round):
            yield ChoiceMade("next", met, place)
        elif met and isinstance(event, Chose) and not event.option.startswith(_NO_DEEDS):
            yield ChoiceMade(event.option, met, place)


def _where_they_parted(player: str, ours: ChoiceMade, his: ChoiceMade) -> str:
    extras = [deed for deed in (ours, his) if _is_an_extra(deed)]
    met = extras[0].met if extras else ours.met
    is_between = not extras and ours.option in ("press_on", "go_home")
    where = f"after encounter {met.number}" if is_between else f"at encounter {met.number}, the {met.name.lower()}"
    if len(extras) == 1:
        doer, other = (player, "the coach") if extras[0] is ours else ("The coach", player)
        deeds = f"{doer} {_told(extras[0])}, and {other} did not"
    elif ours.option.startswith("raider:"):
        deeds = f"{player} sent one raider, and the coach another"
    else:
        deeds = f"{player} {_told(ours)}, and the coach {_told(his)}"
    return f"**They parted {where}.** {deeds}."


def _is_an_extra(deed: ChoiceMade) -> bool:
    """Whether a band may do it as well as its choice, so that the other band has no deed to set against it."""
    return deed.option.startswith(("spend:", "focus", "spread"))


def _told(deed: ChoiceMade) -> str:
    if deed.option.startswith("spend:"):
        return f"spent {count(int(deed.option.removeprefix('spend:')), 'secret')}"
    return _DEEDS.get(deed.option) or f"chose {words.option_name(deed.option)}"


def _sequel(events: Sequence[Event], parting: ChoiceMade) -> str:
    """The heaviest loss and the first hoard after the parting, in their order, and then the end."""
    met, hoard, deaths = parting.met, None, Counter[tuple[int, str]]()
    for event in events[parting.place :]:
        if isinstance(event, Encountered):
            met = event
        elif isinstance(event, Fell):
            deaths[met.number, met.name] += 1
        elif is_the_hoard(event):
            hoard = hoard or met.number
    highlights = [
        (number, f"lost {count(dead, 'raider')} to the {name.lower()} at encounter {number}")
        for (number, name), dead in deaths.most_common(1)
        if dead >= HEAVY_LOSS and not (number == met.number and _was_wiped_out(events))
    ]
    if hoard:
        highlights.append((hoard, f"found {HOARD} at encounter {hoard}"))
    told = [text for _, text in sorted(highlights, key=lambda each: each[0])]
    return f"{listed(told)}, and then {_end(events)}" if told else _end(events)


def _was_wiped_out(events: Sequence[Event]) -> bool:
    return any(isinstance(event, RaidEnded) and event.fate is Fate.WIPED_OUT for event in events)


def _end(events: Sequence[Event]) -> str:
    last = next(event for event in reversed(events) if isinstance(event, Encountered))
    ended = next((event for event in events if isinstance(event, RaidEnded)), None)
    if ended is None:
        return f"let the try lapse at encounter {last.number}, with no score."
    if ended.fate is Fate.WIPED_OUT:
        return f"was wiped out by the {last.name.lower()} at encounter {last.number}: a score of **0**."
    takings = f"{words.treasure(sum(ended.takings.values()))} for {count(len(ended.survivors), 'survivor')}"
    return f"came home after {count(ended.encounters, 'encounter')} with {takings}: a score of **{ended.score}**."
