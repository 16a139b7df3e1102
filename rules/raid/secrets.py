"""Secrets: one-use +1s, declared before a roll that the band makes."""

from collections.abc import Sequence

from rules.dice import Dice
from rules.play import Play, Question
from rules.raid.events import Roll
from rules.raid.questions import Ask, Stake
from rules.raid.state import Raid

TREASURE_STAKES = frozenset({Stake.TREASURE, Stake.CAPTIVES, Stake.ROYAL, Stake.WORTH})


def offer(
    raid: Raid, play: Play, kind: Ask, options: tuple[str, ...], stakes: Sequence[str] = (), about: str = ""
) -> str:
    """Ask a question; while secrets are held, also offer to put them on the rolls that may follow it."""
    if not raid.secrets:
        return play.ask(Question(kind, options, about))
    raid.declared = {stake: raid.declared.get(stake, 0) for stake in stakes}
    while True:
        undeclared = _undeclared(raid)
        menu = tuple(f"secret:{stake}" for stake in stakes if undeclared or raid.declared[stake])
        answer = play.ask(Question(kind, options + menu, about))
        if answer not in menu:
            return answer
        _declare(raid, play, answer.removeprefix("secret:"))


def boost(raid: Raid, play: Play, stake: Stake) -> int:
    """Spend secrets on the coming roll, pausing to ask unless the last card already offered it."""
    if raid.secrets and stake not in raid.declared:
        raid.declared = {stake: 0}
        while (stake in TREASURE_STAKES or not raid.quiet) and not raid.declared[stake]:
            switch = "ask_always" if raid.quiet else "ask_for_treasure"
            answer = play.ask(Question(Ask.ROLL, ("roll", switch, f"secret:{stake}"), stake))
            if answer == "roll":
                break
            if answer == switch:
                raid.quiet = not raid.quiet
            else:
                _declare(raid, play, stake)
    return spend(raid, stake)


def spend(raid: Raid, stake: str) -> int:
    """Use up what was declared on a roll."""
    count = raid.declared.pop(stake, 0)
    raid.secrets -= count
    return count


def boosted_roll(raid: Raid, play: Play, stake: Stake, *dice: Dice, bonus: int = 0) -> Roll:
    """One of the band's rolls that is not Prowess."""
    bonus += boost(raid, play, stake)
    faces = play.throw([handful.sides for handful in dice for _ in range(handful.count)], stake)
    return Roll("+".join(map(str, dice)), faces, bonus)


def _undeclared(raid: Raid) -> int:
    return raid.secrets - sum(raid.declared.values())


def _declare(raid: Raid, play: Play, stake: str) -> None:
    counts = (*range(1, _undeclared(raid) + raid.declared[stake] + 1), 0)
    answer = play.ask(Question(Ask.SECRETS, tuple(f"spend:{count}" for count in counts), stake))
    raid.declared[stake] = int(answer.removeprefix("spend:"))
