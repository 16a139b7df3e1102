"""A party's events, told as passages."""

from collections.abc import Sequence
from itertools import groupby

from bot.cards.card import Tone
from bot.cards.pages import REWOUND, Passage, Story
from bot.cards.text import fit, plain, prose, sentence, small
from bot.cards.travel.decisions import who_chose
from bot.cards.travel.referee.story import starts_a_passage, tell_ruled, without_echoes
from bot.cards.travel.results import MAX_TOLD, Personal, say, say_of
from bot.cards.travel.undo import turn_undone
from bot.cards.world import words
from bot.cards.world.words import Names, fact_text
from bot.storage.members import Member
from bot.storage.visibility import Told
from rules.play import Chose, Event, Rewound
from rules.travel import events as ev
from rules.travel.events import Revealed
from rules.travel.facts import About
from rules.travel.referee.events import Fateful, Ruled, SteppedIn

_TONES = {
    About.ENCOUNTER: Tone.BAD,
    About.HAZARD: Tone.WARNING,
    About.FEATURE: Tone.GOOD,
    About.LANDMARK: Tone.GOOD,
    About.CONCEALED: Tone.GOOD,
    About.TREASURE: Tone.TREASURE,
}
_REAL_DICE = (2, 3, 4, 6, 8, 10, 12, 20, 100)
_Opener = ev.Entered | ev.Searched | ev.Resettled | ev.Camped | ev.Founded | ev.Undone | Rewound
_OnTheSpot = (
    ev.Paced
    | ev.SoldieredOn
    | ev.Rested
    | ev.Restocked
    | ev.Waited
    | ev.SheetChanged
    | ev.Adjusted
    | ev.Edited
    | ev.Passed
    | ev.VotingSet
    | ev.Deed
    | ev.Remarked
)
"""Done on the spot. The dice and the chooser of what came before are told before it."""


def narrate(
    told: Sequence[Told], members: Sequence[Member], town: str, room: int | None = None, *, in_beats: bool = False
) -> list[Passage]:
    """Each passage has what happened, and under it the dice that did it.

    `room` is in pixels, for the dice of a fight's round. `in_beats` makes shorter passages, for a refereed card.
    """
    story, names = Story(), Names(members)
    dice: list[str] = []

    chosen: list[Chose] = []

    def close() -> None:
        parts = [f"🎲 {fit(dice, 900, ' · ')}"] if dice else []
        parts += filter(None, (who_chose(each, members) for each in chosen))
        story.add(small(" · ".join(parts)) if parts else "")
        dice.clear()
        chosen.clear()

    for _, group in groupby(without_echoes(told), key=_run_of):
        run = list(group)
        events = [each.event for each in run]
        if isinstance(events[0], _Opener | _OnTheSpot | Fateful | SteppedIn):
            close()
        story.seq = run[0].seq
        if in_beats and starts_a_passage(events[0]):
            close()
            story.begin("", Tone.STORY)
        if isinstance(events[0], Ruled) and not events[0].wording:
            tell_ruled(story, events[0], names, room)
            continue
        _tell(story, events, names, town)
        if in_beats and isinstance(events[0], ev.Founded):
            # The rumour that follows is a better opening, and the card has no room for both.
            story.passages[-1].lines.clear()
        if isinstance(events[0], Chose):
            story.add(small(who_chose(events[0], members)))
        elif isinstance(events[0], ev.Result) and events[0].chosen:
            chosen.append(events[0].chosen)
        dice += filter(None, [_dice(events, names, real_only=in_beats)])
    close()
    return story.passages


def last_scene(told: Sequence[Told]) -> list[Told]:
    """What has happened since the party last arrived somewhere, camped or undid a turn."""
    starts = [
        index for index, each in enumerate(told) if isinstance(each.event, _Opener) and not _is_a_redo(each.event)
    ]
    return list(told[max(starts, default=0) :])


def _is_a_redo(event: Event) -> bool:
    return isinstance(event, ev.Undone) and event.redone


def _run_of(told: Told) -> object:
    """One line for each traveller would make a wall of text, so a run of like results is told together."""
    event = told.event
    return type(event) if isinstance(event, Personal) and not event.wording else told.seq


def _tell(story: Story, events: Sequence[Event], names: Names, town: str) -> None:
    match event := events[0]:
        case Rewound():
            story.begin("", Tone.WARNING, REWOUND)
        case Revealed(fact):
            text = sentence(plain(fact_text(fact), 1000))
            story.add(f"{words.MARKS[fact.about]} **Revealed at {fact.hex}.** {text}", tone=Tone.SECRET)
        case ev.Described(fact, name):
            story.add(
                f"⭐ **{plain(name or 'Here', 70)}.** {sentence(plain(prose(fact.text), MAX_TOLD))}", tone=Tone.GOOD
            )
        case ev.Noted(fact):
            what = f"Hex {fact.hex} is named" if fact.about is About.NAME else f"A note on {fact.hex}:"
            story.add(f"{words.MARKS[fact.about]} **{what}** {plain(fact.text, 500)}")
        case ev.WentIn(_, name):
            story.add(f"🚪 The party goes in: **{plain(name, 70)}**.")
        case ev.Reported(number):
            story.add(small(f"📜 Expedition {number} is over, and its report is in the chronicle."))
        case ev.Founded():
            story.begin("🧭 The expedition begins", Tone.STORY, say(event, names, town), opens_message=True)
        case ev.Entered(hex, terrain, day):
            title = f"Day {day} · {hex} · {'Home' if event.place == 'home' else terrain.name}"
            story.begin(title, Tone.STORY, say(event, names, town), opens_message=True)
        case ev.Reached(fact, name, day) if story.passages:
            story.passages[-1].title = f"Day {day} · {fact.hex} · {name}"
        case ev.Searched(hex, day):
            story.begin(f"🔎 Day {day} · Searching {hex}", Tone.STORY, say(event, names, town), opens_message=True)
        case ev.Resettled():
            story.begin("🗺️ A new world", Tone.STORY, say(event, names, town), opens_message=True)
        case ev.Camped(hex, day):
            title = f"⛺ Night {day} · {f'Camp at {hex}' if event.place == 'wilds' else 'In town'}"
            story.begin(title, Tone.QUIET, say(event, names, town) if event.wording else "", opens_message=True)
        case ev.Undone(redone=True):
            story.add(small("↪️ The undo is taken back, so all of this stands."))
        case ev.Undone():
            story.begin("", Tone.QUIET, turn_undone(event, names), opens_message=True)
        case ev.Viewed() | ev.Explored():
            pass  # The map shows the one, and what the other led to is told next.
        case ev.Found(fact):
            story.add(say(event, names, town), tone=_TONES.get(fact.about))
        case ev.Result() if isinstance(event, Personal) and not event.wording:
            story.add(fit(personal_lines([each for each in events if isinstance(each, Personal)], names), 3000))
        case ev.Result():
            story.add(say(event, names, town), tone=Tone.WARNING if isinstance(event, ev.Drained | ev.Warned) else None)


def personal_lines(results: Sequence[Personal], names: Names) -> list[str]:
    """Travellers to whom the same thing happened share a line."""
    groups: dict[str, tuple[Personal, dict[int, str]]] = {}
    for result in results:
        # What a plain failure costs is told next.
        if not isinstance(result, ev.Resisted) or result.saved or result.doomed:
            _, who = groups.setdefault(say_of(result, ["anyone"]), (result, {}))
            who[result.traveller] = names[result.traveller]
    return [say_of(result, list(who.values())) for result, who in groups.values()]


def _dice(events: Sequence[Event], names: Names, *, real_only: bool) -> str:
    """`exploration d6: 6`, `feature d6: 5, d4: 1`, or `forage d20 under 6: Ana 12, Bram 2 (+3)`.

    `real_only` leaves out such as a d17, which picks a row of a table that players never see.
    """
    checks = [each for each in events if isinstance(each, ev.Foraged | ev.Resisted) and each.dice]
    if checks:
        targets: dict[float, list[str]] = {}
        for check in checks:
            roll, *extra = check.dice
            said = f"{names[check.traveller]} {roll.face}" + "".join(f" (+{die.face})" for die in extra)
            targets.setdefault(check.target, []).append(said)
        rolls = [f"under {target:g}: {', '.join(who)}".replace("under -", "under −") for target, who in targets.items()]
        return f"{'forage' if isinstance(checks[0], ev.Foraged) else 'save'} d20 {fit(rolls, 800, '; ')}"
    # The two halves of a hex on the map are its terrain dice.
    dice = [
        die for each in events if isinstance(each, ev.Result) and not isinstance(each, ev.Viewed) for die in each.dice
    ]
    dice = [die for die in dice if die.sides in _REAL_DICE or not real_only]
    if not dice:
        return ""
    runs = groupby(
        (die for die in dice if die.label not in ("half", "number", "room-count")), key=lambda die: die.sides
    )
    faces = ", ".join(f"d{sides}: {', '.join(str(die.face) for die in run)}" for sides, run in runs)
    return faces and f"{_rolled_for(events[0]) or words.die_name(dice[0])} {faces}"


def _rolled_for(event: Event) -> str:
    if isinstance(event, ev.Found):
        return "feature" if event.fact.about is About.LANDMARK else event.fact.about
    return "drain" if isinstance(event, ev.Drained) else "weather" if isinstance(event, ev.WeatherRolled) else ""
