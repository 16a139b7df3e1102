"""The raid's dice, as small print."""

from collections import Counter
from collections.abc import Iterable, Sequence

from bot.cards.text import count, fit, listed, small
from rules.raid.events import Clash, Outcome, Roll, Throw
from rules.raid.state import Foe

ONE_TO_A_LINE = 4
_MARKS = {Outcome.WON: ("⚔️", "beat"), Outcome.TIED: ("🛡️", "tied"), Outcome.LOST: ("💀", "lost to")}


def rolled(roll: Roll, times: int = 1) -> str:
    """`2d4: 3 + 1 = 4`."""
    terms = [*map(str, roll.faces), *([f"{roll.bonus} bonus"] if roll.bonus else [])]
    total = f" = {roll.total}" if len(terms) > 1 else ""
    return f"{roll.dice}: {' + '.join(terms)}{total}" + (f", × {times}" if times > 1 else "")


def thrown(throw: Throw) -> str:
    return f"{throw.face}+{throw.bonus}" if throw.bonus else str(throw.face)


def troops(foes: Iterable[tuple[Foe, int]]) -> str:
    """`2 swans (d10) and 7 zealots (d4)`."""
    return listed([f"{count(n, foe.kind)} (d{foe.die}{f'+{foe.bonus}' if foe.bonus else ''})" for foe, n in foes])


def by_kind(kinds: Iterable[str]) -> str:
    return listed([count(number, kind) for kind, number in Counter(kinds).items()])


def clash_lines(clashes: Sequence[Clash]) -> list[str]:
    """Wins, then ties, then losses; in a big fight, each kind runs together as one paragraph."""
    lines = []
    for outcome, (mark, _) in _MARKS.items():
        told = [clash_text(clash) for clash in clashes if clash.outcome is outcome]
        if len(clashes) <= ONE_TO_A_LINE:
            lines += [small(f"{mark} {fit([text], 500)}") for text in told]
        elif told:
            lines.append(small(f"{mark} {_run_together(told, 700)}"))
    return lines


def clash_text(clash: Clash) -> str:
    ours = sorted(clash.ours, key=lambda throw: -throw.total)
    if len(ours) <= 3:
        us = " & ".join(f"{throw.name} {thrown(throw)}" for throw in ours)
    else:
        us = f"{ours[0].name} {thrown(ours[0])} & {len(ours) - 1} more ({' '.join(str(t.total) for t in ours[1:])})"
    them = " & ".join(str(throw.total) for throw in sorted(clash.theirs, key=lambda throw: -throw.total))
    return f"{us} {_MARKS[clash.outcome][1]} {them}"


def fireball_line(clashes: Sequence[Clash]) -> str:
    hits = (
        f"{thrown(clash.ours[0])} {'burns' if clash.outcome is Outcome.WON else 'misses'} {clash.theirs[0].total}"
        for clash in clashes
    )
    return small("d20 each: " + _run_together(hits, 900))


def _run_together(clashes: Iterable[str], limit: int) -> str:
    """A narrow screen breaks the line between clashes, and not inside a short one."""
    return fit((text.replace(" ", "\N{NO-BREAK SPACE}") if len(text) < 32 else text for text in clashes), limit, " · ")
