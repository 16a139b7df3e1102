"""One round of a party's fight, laid out as the raid's are."""

from collections import Counter

from bot.cards.card import Tone
from bot.cards.rounds import IN_PERIL, SLAIN, clashes_within, ranks
from bot.cards.text import count, fit, listed, plain, small
from bot.cards.travel.referee.results import name_of
from bot.cards.travel.referee.words import NATURES, TRAVELLER
from bot.cards.world.words import MARKED_UP, Names
from rules.travel.referee.events import RoundFought, Scuffle

_SURPRISES = {"ours": "Caught unawares, they do no harm this round.", "theirs": "They strike before you can."}


def title(fought: RoundFought) -> str:
    """Unescaped. It has no numbers, which would differ from the ranks below it once anyone fell."""
    if fought.parting:
        return "Blows at your backs"
    foes, is_alone = fought.foes, fought.standing[1] + fought.fallen[1] == 1
    against = (foes.name or f"the {foes.one}") if is_alone else f"the {foes.many}"
    return f"Round {fought.number} against {against}"


def tone(fought: RoundFought) -> Tone:
    dealt, taken = _wounds(fought, ours=False), _wounds(fought, ours=True)
    if any(each.felled and each.victim is not None for each in fought.scuffles) or taken > dealt:
        return Tone.BAD
    return Tone.GOOD if dealt else Tone.QUIET


def lines(fought: RoundFought, names: Names, room: int | None) -> list[str]:
    (ours, theirs), (down, slain) = fought.standing, fought.fallen
    sides = [Counter({TRAVELLER: ours, IN_PERIL: down}), Counter({NATURES[fought.foes.nature]: theirs, SLAIN: slain})]
    scuffles = sorted(fought.scuffles, key=lambda each: (not each.felled, each.victim is None, -each.wound))
    dice = clashes_within([small(_dice(each, names)) for each in scuffles], room, "/travel journal")
    surprise = "" if fought.parting else _SURPRISES.get(fought.surprise, "")
    headline = f"**{_headline(fought, names)}** {surprise}".strip()
    # The live card shows only the latest round, and the journal all of them.
    toll = _toll(fought, names) if room is not None and fought.number > 1 and not fought.parting else ""
    rule = small("The best roll wins, by the gap.") if fought.number == 1 else ""
    return list(filter(None, [*ranks(sides), headline, toll, *dice, rule]))


def _toll(fought: RoundFought, names: Names) -> str:
    losses = [f"{name_of(who, names, MARKED_UP)} {before} → {now}" for who, before, now in fought.losses]
    fell = [f"{name_of(who, names, MARKED_UP)} fell in round {number}" for who, number in fought.fell_earlier]
    earlier = f" {fit(fell, 80, ', ')}." if fell else ""
    return f"{IN_PERIL} HP over {fought.number} rounds: {fit(losses, 200, ', ')}.{earlier}" if losses else ""


def _wounds(fought: RoundFought, *, ours: bool) -> int:
    return sum(each.wound for each in fought.scuffles if (each.victim is not None) == ours)


def _headline(fought: RoundFought, names: Names) -> str:
    fallen = [each.victim for each in fought.scuffles if each.felled]
    down, parts = [name_of(who, names, MARKED_UP) for who in fallen if who is not None], []
    if slain := fallen.count(None):
        parts.append(f"{plain(count(slain, fought.foes.one, fought.foes.many))} slain.")
    if down:
        parts.append(f"{listed(down, 3)} {'is' if len(down) == 1 else 'are'} down!")
    if parts:
        return " ".join(parts)
    dealt, taken = _wounds(fought, ours=False), _wounds(fought, ours=True)
    wounds = [*([f"deal {dealt}"] if dealt else []), *([f"take {taken}"] if taken else [])]
    return f"You {listed(wounds)} damage." if wounds else "Nobody is hurt."


def _dice(scuffle: Scuffle, names: Names) -> str:
    """Who did what, and each side's rolls, the best first."""
    swings = sorted(scuffle.ours, key=lambda swing: -swing.face)
    ours, theirs = ", ".join(str(each.face) for each in swings), ", ".join(map(str, sorted(scuffle.theirs)[::-1]))
    rolls = f"🎲 {ours} v their {theirs}"
    name = name_of(swings[0].who if scuffle.victim is None else scuffle.victim, names, MARKED_UP)
    if not scuffle.wound:
        return f"🛡️ {name}, no wound: {rolls}"
    if scuffle.victim is None:
        return f"⚔️ {name} deals {scuffle.wound}{' and slays' * scuffle.felled}: {rolls}"
    return f"{IN_PERIL} {name} takes {scuffle.wound}{' and falls' * scuffle.felled}: {rolls}"
