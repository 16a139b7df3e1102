"""Drawing a result from a table, with the dice and the other tables inside its entry."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from rules.dice import Dice
from rules.tables.table import DICE, LINK, MAX_DICE, MAX_DRAWS, Entry, table_name

MAX_RESULT_LENGTH = 1000
MAX_RESULT_DICE = 1000
"""Past this, a result's dice are left as written, for the GM to roll."""
_INSERT = re.compile(f"{LINK.pattern}|{DICE.pattern}")


@dataclass
class Draw:
    """One result in the making. `pick` rolls on the named table, and gives None if there is none."""

    pick: Callable[[str], Entry | None]
    roll: Callable[[Dice], int]
    rules: set[str] = field(default_factory=set)
    """The rules of the entries drawn."""
    draws: int = 0
    dice: int = 0

    def result(self, name: str) -> str:
        text = self._from(name)
        return text if len(text) <= MAX_RESULT_LENGTH else text[: MAX_RESULT_LENGTH - 1] + "…"

    def _from(self, name: str) -> str:
        # Tables are checked when they are saved; this bound is for one that came in by another way.
        self.draws += 1
        entry = self.pick(name) if self.draws <= MAX_DRAWS else None
        if entry is None:
            return f"[{name}]"
        self.rules.add(entry.rule)
        if entry.rule == "verbatim":
            return entry.text
        return self._hazard() if entry.rule == "hazard" else _INSERT.sub(self._insert, entry.text)

    def _insert(self, match: re.Match[str]) -> str:
        if match["name"]:
            return self._from(table_name(match["name"]))
        count = int(match["count"] or 1)
        if count > min(MAX_DICE, MAX_RESULT_DICE - self.dice):
            return match[0]
        self.dice += count
        return str(self.roll(Dice(count, int(match["sides"]))) + int(match["bonus"] or 0))

    def _hazard(self) -> str:
        """Two hazard words as a phrase that can be said aloud."""
        self.draws += 2
        first, second = self.pick("hazard-words"), self.pick("hazard-words")
        assert first and second, "a built-in table can be replaced, but not removed"
        if first == second:
            return first.intense or f"{_INSERT.sub(self._insert, first.text)}, at its very worst"
        if first.adjective and second.noun:
            return f"{first.adjective} {second.noun}"
        return " and ".join(_INSERT.sub(self._insert, word.text) for word in (first, second))
