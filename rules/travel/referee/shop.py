"""What a town sells, and what it pays for treasure."""

from copy import deepcopy
from zlib import crc32

from rules.dice import keyed_face
from rules.errors import Refusal
from rules.tables.builtin import builtin_tables
from rules.tables.traits import Benefit, Power
from rules.travel.referee.aids import aid_of, lift
from rules.travel.referee.events import Shopped
from rules.travel.state import MAX_ITEMS, Hireling, Item, Traveller, Trouble, Ware

FULL_PACK = 10
"""Rations, at a coin each."""
MOST_HIRELINGS = 3
"""For one traveller."""
HIRELINGS_A_DAY = 4


def _goods(id: str, name: str, price: int, note: str, power: Power, slots: int = 1) -> Ware:
    return Ware(id, name, price, note, Item(name, slots, note=note, worth=price // 2, power=power))


SUPPLIES = (
    _goods("skins", "Spare waterskins", 4, "water for 3 dry nights", Power(Benefit.WATER, 3)),
    _goods("salve", "A pot of salve", 16, "heals 1d6 between fights, twice", Power(Benefit.HEAL, 2, "1d6")),
    _goods("flask", "A flask of fire", 20, "2d6 damage to one foe", Power(Benefit.BLAST, 1, "2d6")),
    _goods("smoke", "A smoke pot", 14, "one certain escape", Power(Benefit.FLEE)),
)
ARMS = (
    _goods("sword", "A fine sword", 120, "fight with the next larger die", Power(Benefit.EDGE, 0)),
    _goods("mail", "A mail shirt", 150, "each blow in a fight does 1 less", Power(Benefit.ARMOUR, 0), slots=2),
)
MOUNT = Ware("mount", "A riding horse", 80, "if all ride, a hex more a day and easier escapes outdoors")
RITES = Ware("rites", "The temple's rites", 40, "lifts one Death Die")


def wares(sheet: Traveller, day: int) -> list[Ware]:
    """What is of use to this traveller, whether or not they can pay. The hirelings change with the day."""
    rations = min(FULL_PACK - sheet.rations, max(sheet.coin, 1))
    found = [Ware("rations", f"{rations} ration{'s' * (rations > 1)}", rations, "one a night")] if rations > 0 else []
    if len(sheet.hirelings) < MOST_HIRELINGS:
        hired = {each.name for each in sheet.hirelings}
        found += [ware for ware in _for_hire(day, sheet.number) if ware.hireling and ware.hireling.name not in hired]
    if len(sheet.items) < MAX_ITEMS:
        found += [*SUPPLIES, *(ware for ware in ARMS if not _has_for_good(sheet, ware))]
    return found + [MOUNT] * (not sheet.mounted) + [RITES] * (Trouble.DEATH_DIE in sheet.troubles)


def sales(sheet: Traveller) -> list[Ware]:
    """What the shop would buy, each at a price below 0."""
    items = {f"sell{crc32(f'{item.text}{item.worth}'.encode()):x}": item for item in sheet.items if item.worth}
    return [Ware(id, item.text, -item.worth, item=item) for id, item in items.items()]


def on_offer(sheet: Traveller, day: int, id: str) -> Ware:
    ware = next((each for each in (*wares(sheet, day), *sales(sheet)) if each.id == id), None)
    if ware is None:
        raise Refusal("That is not on offer now.")
    return ware


def trade(sheet: Traveller, day: int, id: str) -> Shopped:
    """Buy or sell the ware with that id."""
    ware = on_offer(sheet, day, id)
    if ware.price > sheet.coin:
        raise Refusal(f"That costs {ware.price} coin, and this traveller has {sheet.coin}.")
    sheet.coin -= ware.price
    if ware.price < 0:
        sheet.items = [item for item in sheet.items if item is not ware.item]
    else:
        hand_over(sheet, ware)
    return Shopped(sheet.number, ware.name, ware.price)


def hand_over(sheet: Traveller, ware: Ware) -> None:
    if ware.item:
        sheet.items.append(deepcopy(ware.item))
    elif ware.hireling:
        sheet.hirelings.append(deepcopy(ware.hireling))
    elif ware == MOUNT:
        sheet.mounted = True
    elif ware == RITES:
        lift(sheet, Trouble.DEATH_DIE)
    else:
        sheet.rations += ware.price


def hire(id: str, hireling: Hireling, fee: int) -> Ware:
    hireling.hp = hireling.max_hp
    return Ware(id, f"{hireling.name} the {hireling.calling}", fee, hireling=hireling)


def some_name(kind: str, key: str) -> str:
    """From one of the built-in lists of names."""
    names = builtin_tables()[f"names-{kind}"]
    return names.row(keyed_face(names.sides, key)).text


def _for_hire(day: int, seat: int) -> list[Ware]:
    """The first is always a fighter whom a newcomer can afford."""
    entries = builtin_tables()["hirelings"].entries
    rows = sorted(range(len(entries)), key=lambda row: keyed_face(10**6, f"hirelings|{day}|{row}"))
    cheap = next(row for row in rows if (each := entries[row].creature) and each.level and entries[row].worth <= 10)
    found = []
    for row in list(dict.fromkeys([cheap, *rows]))[:HIRELINGS_A_DAY]:
        entry = entries[row]
        assert entry.creature and entry.persona
        name, stats = some_name(entry.persona.names, f"{day}|{seat}|{row}"), entry.creature
        found.append(
            hire(f"hire{row}", Hireling(name, stats.one, stats.level, 0, stats.morale, entry.power), entry.worth)
        )
    return found


def _has_for_good(sheet: Traveller, ware: Ware) -> bool:
    assert ware.item and ware.item.power
    aid = aid_of([sheet], ware.item.power.benefit)
    return aid is not None and not aid.power.uses
