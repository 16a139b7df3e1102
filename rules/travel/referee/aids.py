"""The party's coin, food, treasures and hirelings, and how they help without being asked."""

from dataclasses import replace
from typing import NamedTuple

from rules.tables.expressions import parse_expression
from rules.tables.traits import Benefit, Power
from rules.travel.context import TurnContext
from rules.travel.predicaments import Supply
from rules.travel.referee.events import Aided, Stowed
from rules.travel.state import MAX_ITEMS, Hireling, Item, Loot, Party, Traveller, Trouble

AFFLICTIONS = (Trouble.DISEASE, Trouble.CURSE, Trouble.LEG_INJURY, Trouble.TRAUMA, Trouble.OMEN, Trouble.MORALE)
"""Each makes every check 1 harder, until it is cured or its bearer reaches a town."""


class Aid(NamedTuple):
    owner: Traveller
    source: Item | Hireling
    power: Power

    @property
    def name(self) -> str:
        source = self.source
        return source.text if isinstance(source, Item) else f"{source.name} the {source.calling}"


def aid_of(sheets: list[Traveller], benefit: Benefit) -> Aid | None:
    """One that never runs out, if they have it."""
    aids = []
    for sheet in sheets:
        sources: list[Item | Hireling] = [*sheet.items, *(each for each in sheet.hirelings if each.hp)]
        aids += [Aid(sheet, each, each.power) for each in sources if each.power and each.power.benefit is benefit]
    return min(aids, key=lambda aid: aid.power.uses > 0, default=None)


def use_up(aid: Aid) -> bool:
    """Take one use. Returns whether it was the last."""
    owner, source, power = aid
    if power.uses > 1:
        source.power = replace(power, uses=power.uses - 1)
    elif power.uses and isinstance(source, Item):
        owner.items = [item for item in owner.items if item is not source]
    elif power.uses:
        source.power = None
    return power.uses == 1


def call_on(turn: TurnContext, benefit: Benefit) -> bool:
    """Use the party's aid of that kind, if it has one."""
    if aid := aid_of(turn.party.travellers, benefit):
        turn.tell(Aided(aid.name, benefit, spent=use_up(aid)))
    return aid is not None


def roll_amount(turn: TurnContext, amount: str, label: str) -> int:
    dice = parse_expression(amount)
    return dice.roll(lambda handful: turn.roll(handful, label)) if dice else int(amount)


def usual_amount(amount: str) -> int:
    dice = parse_expression(amount)
    return dice.roll(lambda handful: handful.count * (handful.sides + 1) // 2) if dice else int(amount)


def tend(turn: TurnContext) -> None:
    """Heal whoever is down to half their HP, the worst hurt first, and cure what can be cured."""
    sheets = turn.party.travellers
    for sheet in sorted(sheets, key=lambda each: each.hp):
        if 2 * sheet.hp <= sheet.max_hp and (aid := aid_of(sheets, Benefit.HEAL)):
            healed = min(roll_amount(turn, aid.power.dice or "1d6", "healing"), sheet.max_hp - sheet.hp)
            sheet.hp += healed
            turn.tell(Aided(aid.name, Benefit.HEAL, sheet.number, healed, use_up(aid)))
        if worst_trouble(sheet) and (aid := aid_of(sheets, Benefit.CURE)):
            cure(sheet)
            turn.tell(Aided(aid.name, Benefit.CURE, sheet.number, spent=use_up(aid)))


def worst_trouble(sheet: Traveller) -> Trouble | None:
    return next((each for each in (Trouble.DEATH_DIE, Trouble.DOOMED, *AFFLICTIONS) if each in sheet.troubles), None)


def cure(sheet: Traveller) -> None:
    """Lift one point of the worst trouble."""
    if trouble := worst_trouble(sheet):
        lift(sheet, trouble)


def lift(sheet: Traveller, trouble: Trouble) -> None:
    if (left := sheet.troubles.pop(trouble, 0) - 1) > 0:
        sheet.troubles[trouble] = left


def held(party: Party, what: Supply) -> int:
    return sum(getattr(sheet, what) for sheet in party.travellers)


def share_out(party: Party, what: Supply, amount: int) -> None:
    """What does not divide goes to those who have least."""
    each, left_over = divmod(amount, len(party.travellers))
    for place, sheet in enumerate(sorted(party.travellers, key=lambda sheet: getattr(sheet, what))):
        setattr(sheet, what, getattr(sheet, what) + each + (place < left_over))
    if what == "coin":
        party.winnings += amount


def collect(party: Party, what: Supply, amount: int) -> None:
    """Take it from everyone alike, as far as each can pay."""
    if what == "coin":
        party.winnings = max(party.winnings - amount, 0)
    for place, sheet in enumerate(sorted(party.travellers, key=lambda sheet: getattr(sheet, what))):
        part = min(getattr(sheet, what), amount // (len(party.travellers) - place))
        setattr(sheet, what, getattr(sheet, what) - part)
        amount -= part


def bearer(party: Party) -> Traveller | None:
    """Whoever has the most room for one more item."""
    able = [sheet for sheet in party.travellers if len(sheet.items) < MAX_ITEMS]
    return max(able, key=lambda sheet: sheet.capacity - sheet.slots, default=None)


def stow(turn: TurnContext, loot: Loot) -> None:
    """Put a treasure on the sheet that has the most room. With none, it stays among the party's loot."""
    if sheet := bearer(turn.party):
        turn.party.loot.remove(loot)
        sheet.items.append(item := loot.as_item())
        turn.party.winnings += item.worth
        turn.tell(Stowed(sheet.number, item.power))
