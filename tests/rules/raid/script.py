"""Raids played from a script of dice and answers.

A script is words, in the order in which the rules must want them:

    d8=5,6              two d8s, showing 5 and 6
    d8=1*12             twelve d8s that all show 1
    pass                an answer
    fight/[pass]/thief  an answer, to a question that has exactly these options
"""

import re
from collections import deque

from rules.play import Play
from rules.raid.state import Kind, Raid, Raider
from rules.raid.turn import take_turn

DICE = {
    Kind.BUTTERFLYMAN: 8,
    Kind.WOODPECKERMAN: 8,
    Kind.PARTRIDGEMAN: 4,
    Kind.BARBARIAN: 10,
    Kind.PRINCE: 12,
    Kind.WIZARD: 4,
    Kind.VISIONARY: 12,
    Kind.CULTIST: 4,
    Kind.THIEF: 8,
    Kind.BUGBEAR: 8,
    Kind.WOODWOSE: 6,
    Kind.RINGLEADER: 4,
}


class Script(Play):
    def __init__(self, text):
        self.steps = deque(step for word in text.split() for step in _steps(word))
        self.events, self.questions = [], []

    def throw(self, sides, label):
        return [self._face(size, label) for size in sides]

    def _face(self, size, label):
        assert self.steps, f"the script ends before a d{size} for {label}"
        step = self.steps.popleft()
        assert step[0] == size, f"a d{size} is rolled for {label}, but the script has {step}, then {list(self.steps)}"
        assert 1 <= step[1] <= size
        return step[1]

    def ask(self, question):
        assert self.steps, f"the script ends before {question}"
        answer = self.steps.popleft()
        assert isinstance(answer, str), f"{question} is asked, but the script has the die {answer}"
        if "[" in answer:
            assert list(question.options) == re.sub(r"[][]", "", answer).split("/")
            answer = re.search(r"\[(.*)\]", answer)[1]
        assert answer in question.options, f"{answer} is not an option of {question}"
        self.questions.append(question)
        return answer

    def tell(self, event):
        self.events.append(event)

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]


def _steps(word):
    if not (dice := re.fullmatch(r"d(\d+)=(.+)", word)):
        return [word]
    runs = (run.partition("*") for run in dice[2].split(","))
    return [(int(dice[1]), int(face)) for face, _, times in runs for _ in range(int(times or 1))]


def band(butterflymen, *recruits, rides=False, fireballs=0, **state):
    """Raiders named `1`, `2`… in order of joining. A recruit is a kind, or a kind and a die."""
    members = [Kind.BUTTERFLYMAN] * butterflymen + list(recruits)
    members = [member if isinstance(member, tuple) else (member, DICE[member]) for member in members]
    raiders = [Raider(number, str(number), kind, die, rides=rides) for number, (kind, die) in enumerate(members, 1)]
    raid = Raid(raiders, recruited=len(raiders), fireballs=fireballs, **state)
    raid.line_up()
    return raid


def turn(raid, text):
    """Play one turn, which must use the whole script."""
    script = Script(text)
    take_turn(raid, script)
    assert not script.steps, f"left over: {list(script.steps)}"
    return script


def meet(raid, row, text=""):
    """Play a turn at this row of the encounter table, from just after its roll."""
    raid.foretold = row
    return turn(raid, f"press_on {text}" if raid.encounters and not raid.surprises else text)


def loot(raid, text):
    """Play a turn that is one plain treasure roll, by burning out the pit with a borrowed fireball."""
    raid.fireballs += 1
    return meet(raid, 9, f"fireball {text}")


def rest(raid, text=""):
    """Play a turn in which the band passes the cyclops by, so that only its aftermath matters."""
    return meet(raid, 17, f"pass {text}")


def names(raid):
    return [raider.name for raider in raid.band]


def roster(raid):
    return [(raider.kind, raider.die) for raider in raid.band]
