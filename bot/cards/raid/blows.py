"""One round, fireball or breath of fire, together with what came of it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from bot.cards.card import Tone
from bot.cards.raid import dice, words
from bot.cards.rounds import FALLEN, IN_PERIL, SLAIN, clashes_within, ranks
from bot.cards.text import count, listed, small
from rules.opposed import Outcome
from rules.play import Chose, Event
from rules.raid import events as ev
from rules.raid.company import Bereaved, Excelled
from rules.raid.events import Clash, Throw

RAIDER = "🦋"
FIREBALL_ON_A_CARD, FIREBALL_IN_THE_LOG = 300, 3000
"""How many characters of its dice are shown."""
NAMED_DEAD = 3
"""In a headline. The lines below it name the rest."""

Strike = ev.Round | ev.Fireball | ev.Breath


@dataclass(frozen=True)
class Blow:
    strike: Strike
    aftermath: Sequence[Event]
    """The deaths, rerolls and choices that it led to."""
    players: Mapping[int, str]
    """Names by seat, safe to show."""

    @classmethod
    def at(cls, events: Sequence[Event], index: int, players: Mapping[int, str]) -> "Blow":
        strike = events[index]
        assert isinstance(strike, Strike)
        later = (events[place] for place in range(index + 1, len(events)))
        return cls(strike, list(takewhile(_follows_a_blow, later)), players)

    @cached_property
    def clashes(self) -> list[Clash]:
        """As they stand after any silphium."""
        if isinstance(self.strike, ev.Breath):
            return []
        rejudged = {e.clash.ours[0].name: e.clash for e in self.aftermath if isinstance(e, ev.Drank) and e.clash}
        return [rejudged.get(clash.ours[0].name, clash) for clash in self.strike.clashes]

    @cached_property
    def fallen(self) -> list[str]:
        return [event.name for event in self.aftermath if isinstance(event, ev.Fell)]

    @cached_property
    def slain(self) -> list[str]:
        return [clash.loser for clash in self.clashes if clash.outcome is Outcome.WON]

    @cached_property
    def about_to_die(self) -> list[str]:
        """Those who lost, and whose fate waits on the choice of silphium."""
        settled = {event.name for event in self.aftermath if isinstance(event, ev.Fell | ev.Resized)}
        return [clash.loser for clash in self.clashes if clash.outcome is Outcome.LOST and clash.loser not in settled]

    @property
    def name(self) -> str:
        match self.strike:
            case ev.Round(number):
                return f"Round {number}" if number else "Caught!"
            case ev.Fireball():
                return "🔥 Fireball"
        return "🔥 The dragon breathes"

    @property
    def title(self) -> str:
        if not isinstance(self.strike, ev.Round):
            return self.name
        kinds = [throw.name for clash in self.clashes for throw in clash.theirs]
        foes = count(len(kinds), kinds[0] if len(set(kinds)) == 1 else "foe")
        if not self.strike.number:
            return f"{self.name} The thief alone against {foes}"
        return f"{self.name}: {sum(len(clash.ours) for clash in self.clashes)} against {foes}"

    @property
    def tone(self) -> Tone:
        losses = len(self.fallen) + len(self.about_to_die)
        if isinstance(self.strike, ev.Fireball):
            return Tone.WARNING
        if len(self.slain) > losses:
            return Tone.GOOD
        return Tone.BAD if losses else Tone.QUIET

    def rows(self) -> list[str]:
        """Each side as emoji, with those who have just fallen at the end."""
        if isinstance(self.strike, ev.Breath):
            return []
        foes = Counter(throw.name for clash in self.clashes for throw in clash.theirs) - Counter(self.slain)
        theirs = Counter(words.foe_emoji(kind) for kind in foes.elements())
        theirs[SLAIN] = len(self.slain)
        if isinstance(self.strike, ev.Fireball):
            return ranks([theirs])
        fallen, in_peril = len(self.fallen), len(self.about_to_die)
        unhurt = sum(len(clash.ours) for clash in self.clashes) - fallen - in_peril
        return ranks([Counter({RAIDER: unhurt, IN_PERIL: in_peril, FALLEN: fallen}), theirs])

    def headline(self) -> str:
        parts = []
        if self.slain:
            parts.append(f"{dice.by_kind(self.slain)} slain.")
        if fallen := self._named(self.fallen):
            parts.append(f"{fallen} {'falls' if len(self.fallen) == 1 else 'fall'}.")
        if doomed := self._named(self.about_to_die):
            parts.append(f"{doomed} {'is' if len(self.about_to_die) == 1 else 'are'} about to die.")
        if parts:
            return " ".join(parts)
        if isinstance(self.strike, ev.Fireball):
            return "The smoke clears, and they are all still there."
        if isinstance(self.strike, ev.Breath) or any(clash.outcome is Outcome.LOST for clash in self.clashes):
            return "Nobody falls."
        return "Nobody gives an inch."

    def dice_lines(self, room: int | None) -> list[str]:
        """A line for each clash: deaths, kills and then ties, and within each the players' own raiders first.

        With a `room` in pixels, the lines that do not fit it are left to the log.
        """
        if isinstance(self.strike, ev.Breath):
            return [small(f"How many it burns, d4: {self.strike.count}")]
        if isinstance(self.strike, ev.Fireball):
            return [dice.fireball_line(self.clashes, FIREBALL_IN_THE_LOG if room is None else FIREBALL_ON_A_CARD)]
        order, owners = [Outcome.LOST, Outcome.WON, Outcome.TIED], self._owners()
        clashes = sorted(self.clashes, key=lambda clash: (order.index(clash.outcome), _lead(clash).name not in owners))
        return clashes_within([small(self._clash_line(clash, owners)) for clash in clashes], room, "the log")

    def rerolls(self) -> list[str]:
        """A line for each draught of silphium, with the roll that it replaced."""
        if isinstance(self.strike, ev.Breath):
            return []
        throws, lines = {throw.name: throw for clash in self.strike.clashes for throw in clash.ours}, []
        for event in self.aftermath:
            if isinstance(event, ev.Drank) and event.clash:
                old = throws[event.name]
                new = throws[event.name] = next(throw for throw in event.clash.ours if throw.name == event.name)
                lines.append(f"🧪 Silphium for {event.name}! His {dice.thrown(old)} becomes {dice.thrown(new)}.")
        return lines

    def _clash_line(self, clash: Clash, owners: Mapping[str, str]) -> str:
        """Who did what to whom, and each side's rolls, with those of the two who are named first."""
        ours = _lead(clash)
        if clash.outcome is Outcome.WON:
            mark, verb = "⚔️", "slew"
            theirs = min((throw for throw in clash.theirs if throw.name == clash.loser), key=lambda each: each.total)
        else:
            mark, verb = self._setback(clash)
            theirs = max(clash.theirs, key=lambda each: each.total)
        our_rolls = [dice.thrown(ours), *dice.other_totals(clash.ours, ours)]
        their_rolls = [str(theirs.total), *dice.other_totals(clash.theirs, theirs)]
        rolls = f"{', '.join(our_rolls)} v {', '.join(their_rolls)}"
        line = f"{mark} {owners.get(ours.name, ours.name)} {verb} {theirs.name}: {rolls}"
        is_level = clash.champion.total == max(throw.total for throw in clash.theirs)
        if is_level and clash.outcome is not Outcome.TIED and ours.total != theirs.total:
            return f"{line} (a tie does not save a gang's lowest)"
        if clash.outcome is Outcome.LOST and len(clash.ours) > 1:
            return f"{line} (none beat it; the lowest dies)"
        if clash.outcome is Outcome.LOST and ours.total == theirs.total:
            return f"{line} (it wins ties)"
        return line

    def _setback(self, clash: Clash) -> tuple[str, str]:
        if clash.outcome is Outcome.TIED:
            return "🛡️", "tied"
        if clash.loser in self.fallen:
            return FALLEN, "fell to"
        return IN_PERIL, "lost to"

    def _owners(self) -> dict[str, str]:
        return owners_in(self.aftermath, self.players)

    def _named(self, raiders: list[str]) -> str:
        owners = self._owners()
        own_first = sorted(raiders, key=lambda name: name not in owners)
        return listed([owners.get(name, name) for name in own_first], NAMED_DEAD)


def owners_in(events: Sequence[Event], players: Mapping[int, str]) -> dict[str, str]:
    """What to call each player's raider that these events speak of: `Ana's Sorrel`."""
    owned = [event for event in events if isinstance(event, Excelled | Bereaved)]
    return {event.name: f"{players.get(event.seat, '?')}'s {event.name}" for event in owned}


def _follows_a_blow(event: Event) -> bool:
    if isinstance(event, Chose):
        return event.option in ("drink", "fall") or event.option.startswith(("secret:", "spend:"))
    if isinstance(event, ev.Resized):
        return not event.grew
    return isinstance(event, ev.Fell | ev.Drank | Excelled | Bereaved)


def _lead(clash: Clash) -> Throw:
    """The raider whom a clash is about: its loser, or else its best roller."""
    if clash.outcome is Outcome.LOST:
        return next(throw for throw in clash.ours if throw.name == clash.loser)
    return clash.champion
