"""Digging under a hoard: more coin each time, at a rising risk of burying all that it has given."""

from rules.dice import Dice, d6
from rules.travel.context import TurnContext
from rules.travel.predicaments import Dig
from rules.travel.referee.aids import collect, share_out
from rules.travel.referee.checks import by_turns
from rules.travel.referee.death import wound
from rules.travel.referee.events import Dug
from rules.travel.state import Party, Traveller

NEEDED = (3, 4, 5)
"""The least that a d6 must show, for each dig in turn. It is luck and no check, so that a ward cannot make it sure."""


def digger(party: Party) -> Traveller:
    """Whoever can best bear a cave-in."""
    return max(by_turns(party), key=lambda sheet: sheet.hp)


def dig_deeper(turn: TurnContext, taken: int, prize: int, danger: int) -> None:
    """Each prize is twice the last. The caller then sees to anyone at 0 HP, with `recover`."""
    party, delving = turn.party, turn.party.delving
    assert delving
    for needed in NEEDED:
        dig = delving.dig = Dig(taken, prize, needed, damage_dice=(danger + 1) // 2)
        choice = turn.ask("dig", "dig", "leave")
        delving.dig = None
        if choice == "leave":
            return
        sheet, face = digger(party), turn.roll(d6, "dig")
        if face < needed:
            wound(sheet, damage := turn.roll(Dice(dig.damage_dice, 6), "damage"))
            collect(party, "coin", taken)
            turn.tell(Dug(sheet.number, face, needed, taken, damage))
            return
        share_out(party, "coin", prize)
        turn.tell(Dug(sheet.number, face, needed, prize))
        taken, prize = taken + prize, 2 * prize
