"""One round of a fight: who faces whom, the dice, and who dies."""

from collections.abc import Sequence
from functools import lru_cache

from rules.dice import d4
from rules.play import Play
from rules.raid.band import drinks, kill
from rules.raid.checks import reroll
from rules.raid.events import Clash, Drank, Outcome, Round, Throw
from rules.raid.secrets import spend
from rules.raid.state import Foe, Raid, Raider

Group = tuple[tuple[int, ...], tuple[int, ...]]
"""Who fights together: places in our line, and places in theirs."""

WON, TIED, LOST = Outcome.WON, Outcome.TIED, Outcome.LOST


@lru_cache(maxsize=1024)
def pair_off(raiders: int, foes: int, focus: bool = False) -> tuple[Group, ...]:
    """Pair two lines that stand in strength order, and deal out the longer one's spares."""
    count = min(raiders, foes)
    if focus and raiders > foes:
        return (((0, *range(count, raiders)), (0,)), *(((place,), (place,)) for place in range(1, count)))
    return tuple((tuple(range(first, raiders, count)), tuple(range(first, foes, count))) for first in range(count))


def judge(group: Group, ours: Sequence[float], theirs: Sequence[float]) -> tuple[Outcome, int]:
    """How a group fared, and the loser's place in his line: the lowest roller, the weakest among equals."""
    us, them = group
    our_best = our_worst = ours[our_loser := us[0]]
    for place in us[1:]:
        if (roll := ours[place]) <= our_worst:
            our_worst, our_loser = roll, place
        elif roll > our_best:
            our_best = roll
    their_best = their_worst = theirs[their_loser := them[0]]
    for place in them[1:]:
        if (roll := theirs[place]) <= their_worst:
            their_worst, their_loser = roll, place
        elif roll > their_best:
            their_best = roll
    # Where the best rolls are level, a group still loses anyone who rolled lower.
    if our_best > their_best or (our_best == their_best and their_worst < our_best):
        return WON, their_loser
    if our_worst < their_best:
        return LOST, our_loser
    return TIED, 0


def fight_round(
    raid: Raid, play: Play, number: int, band: list[Raider], foes: list[Foe], groups: Sequence[Group]
) -> list[tuple[Outcome, int]]:
    """Roll a round and bury our dead. Returns each group's verdict, so that the caller can strike off the foes."""
    faces = play.throw([raider.die for raider in band], "raider")
    ours = [face + raid.earwax for face in faces] if raid.earwax else faces[:]
    for place, raider in enumerate(band):
        if raider.rides:
            ours[place] += play.roll(d4, "hippogriff")
        if raid.declared:
            ours[place] += spend(raid, f"raider:{raider.number}")
    foe_faces = play.throw([foe.die for foe in foes], "foe")
    # Half a point is enough to win a tie, and too little to change anything else.
    theirs = [face + (0.5 if foe.wins_ties else foe.bonus) for face, foe in zip(foe_faces, foes, strict=True)]

    def throw(place: int) -> Throw:
        return Throw(band[place].name, band[place].die, faces[place], ours[place] - faces[place])

    def clash(group: Group, outcome: Outcome, loser: int) -> Clash:
        name = foes[loser].kind if outcome is WON else band[loser].name if outcome is LOST else ""
        against = [Throw(foes[place].kind, foes[place].die, foe_faces[place], foes[place].bonus) for place in group[1]]
        return Clash([throw(place) for place in group[0]], against, outcome, name)

    verdicts = [judge(group, ours, theirs) for group in groups]
    if play.listening:
        play.tell(Round(number, [clash(group, *verdict) for group, verdict in zip(groups, verdicts, strict=True)]))
    for index, (outcome, loser) in enumerate(verdicts):
        while outcome is LOST:
            group = groups[index]
            if band[loser].shielded or not drinks(raid, play, band[loser].name):
                kill(raid, play, band[loser], foes[max(group[1], key=theirs.__getitem__)].kind)
                break
            again = reroll(raid, play, throw(loser))
            faces[loser], ours[loser] = again.face, again.total
            outcome, loser = verdicts[index] = judge(group, ours, theirs)
            play.tell(Drank(again.name, clash(group, outcome, loser)))
    return verdicts
