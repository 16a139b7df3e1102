"""A party's events, told as passages."""

from collections.abc import Sequence
from itertools import groupby

from bot.cards.card import Tone
from bot.cards.pages import REWOUND, Passage, Story
from bot.cards.text import fit, listed, plain, sentence, small
from bot.cards.travel import words
from bot.cards.travel.results import fact_text, say, suffering
from bot.cards.travel.words import Names
from bot.play.screen import Revealed
from bot.storage.members import Member
from bot.storage.sight import Told
from rules.play import Event, Rewound
from rules.travel import events as ev
from rules.travel.hexes import TOWN
from rules.travel.world import About

_TONES = {
    About.ENCOUNTER: Tone.BAD,
    About.HAZARD: Tone.WARNING,
    About.FEATURE: Tone.GOOD,
    About.TREASURE: Tone.TREASURE,
}
# One result for each traveller would make a wall of lines, so a run of these is told together.
_GROUPED = (ev.Foraged, ev.Resisted, ev.Suffered, ev.Viewed)


def narrate(told: Sequence[Told], members: Sequence[Member], town: str) -> list[Passage]:
    """Each passage has what happened, and under it the dice that did it."""
    story, names = Story(), Names(members)
    dice: list[str] = []

    def close() -> None:
        story.add(small(f"🎲 {fit(dice, 700, ' · ')}") if dice else "")
        dice.clear()

    for _, run in groupby(told, key=_run_of):
        story_seq, events = zip(*((each.seq, each.event) for each in run), strict=True)
        event = events[0]
        if isinstance(event, ev.Entered | ev.Camped | ev.Founded | ev.Undone | Rewound):
            close()
        story.seq = story_seq[0]
        _tell(story, events, names, town)
        dice += filter(None, (_dice(each, names) for each in events if isinstance(each, ev.Result)))
    close()
    return story.passages


def _run_of(told: Told) -> object:
    event = told.event
    return type(event) if isinstance(event, _GROUPED) and not event.wording else told.seq


def _tell(story: Story, events: Sequence[Event], names: Names, town: str) -> None:
    match event := events[0]:
        case Rewound():
            story.begin("", Tone.WARNING, REWOUND)
        case Revealed(fact):
            text = sentence(plain(fact_text(fact), 1000))
            story.add(f"{words.MARKS[fact.about]} **Revealed at {fact.hex}.** {text}", tone=Tone.SECRET)
        case ev.Founded():
            story.begin("🧭 The expedition begins", Tone.STORY, say(event, names, town), opens_message=True)
        case ev.Entered(hex, terrain, day):
            title = f"Day {day} · {hex}" if hex == TOWN else f"Day {day} · {hex} · {terrain.name}"
            story.begin(title, Tone.STORY, say(event, names, town), opens_message=True)
        case ev.Camped(hex, day):
            wording = say(event, names, town) if event.wording else ""
            story.begin(f"⛺ Night {day} · Camp at {hex}", Tone.QUIET, wording, opens_message=True)
        case ev.Undone():
            story.begin("", Tone.QUIET, say(event, names, town), opens_message=True)
        case ev.Viewed() | ev.Explored():
            pass  # The map shows the one, and what the other led to is told next.
        case ev.Found(fact):
            story.add(say(event, names, town), tone=_TONES.get(fact.about))
        case ev.Result() if len(events) > 1:
            story.add(fit(_together(events, names), 1800))
        case ev.Result():
            story.add(say(event, names, town), tone=Tone.WARNING if isinstance(event, ev.Drained) else None)


def _together(events: Sequence[Event], names: Names) -> list[str]:
    """Travellers to whom the same thing happened share a line."""
    groups: dict[str, list[str]] = {}
    for event in events:
        match event:
            case ev.Foraged(traveller, _, succeeded, rations):
                found = f"🫐 {words.rations(rations)}" if rations else "💧 Only water" if succeeded else "🍂 Nothing"
                groups.setdefault(f"{found} foraged: {{}}.", []).append(names[traveller])
            case ev.Resisted(traveller, _, True):
                groups.setdefault("Unharmed: {}.", []).append(names[traveller])
            case ev.Suffered(traveller):
                groups.setdefault(suffering(event), []).append(names[traveller])
    if isinstance(events[0], ev.Suffered):
        return [f"**{listed(who, 20)}**{': each' if len(who) > 1 else ''} {what}." for what, who in groups.items()]
    return [what.format(listed(who, 20)) for what, who in groups.items()]


def _dice(result: ev.Result, names: Names) -> str:
    faces = "+".join(str(die.face) for die in result.dice)
    match result:
        case ev.Foraged(traveller, target) | ev.Resisted(traveller, target) if result.dice:
            extra = f", then d4: {result.dice[1].face}" if len(result.dice) > 1 else ""
            return f"{names[traveller]} d20: {result.dice[0].face} (under {target:g}){extra}"
        case ev.Viewed(hex) if faces:
            return f"{hex} terrain: {'+'.join(str(die.face) for die in result.dice if die.label == 'terrain')}"
    return words.dice_text(result.dice)
