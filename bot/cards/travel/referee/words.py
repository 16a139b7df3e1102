"""What the referee's cards call tricks, powers and prices."""

from bot.cards.text import count
from rules.tables.traits import Benefit, Nature, Power, Trick
from rules.travel.predicaments import Price
from rules.travel.referee.melee import foes_die
from rules.travel.state import BURDENS, CARRIED_SLOTS, Hireling, Trouble, Ware

TRAVELLER = "🧍"
NATURES = {
    Nature.BEAST: "🐾",
    Nature.FOLK: "🥷",
    Nature.WILDFOLK: "👺",
    Nature.MONSTER: "👹",
    Nature.UNDEAD: "🧟",
    Nature.SPIRIT: "👻",
    Nature.CONSTRUCT: "🗿",
}
TRICKS = {
    Trick.STRIKES_FIRST: "Quick: first blood, unless surprised",
    Trick.CHARGES: "Charging: a larger die in round 1",
    Trick.BLAST: "A blast opens the fight",
    Trick.VENOM: "Venomous: a wound may bring Fatigue",
    Trick.DREAD: "Dreadful: the shaken roll less in round 1",
    Trick.TOUGH: "Tough: your blows do 1 less",
    Trick.WEAK_SPOT: "A weak spot: your blows do 1 more",
    Trick.REGENERATES: "Regains 1 HP a round, until burnt",
    Trick.FAST: "Fast: hard to outrun",
    Trick.SLOW: "Slow: easy to outrun",
    Trick.ALERT: "Alert: hard to sneak past",
    Trick.UNWARY: "Unwary: easy to sneak past",
    Trick.FEARS_FIRE: "Afraid of fire, and of your torches",
    Trick.GREEDY: "Greedy: can be bought",
    Trick.HUNGRY: "Hungry: food will do",
    Trick.VAIN: "Vain: open to flattery",
    Trick.TIMID: "Timid: may run at the first wound",
    Trick.LED: "Led: lost without the leader",
    Trick.FEARLESS: "Fearless: will never run",
}

AFFLICTIONS_TOLD: dict[str, str] = {
    Trouble.MORALE: "lose{s} heart",
    Trouble.TRAUMA: "can't forget it",
    Trouble.LEG_INJURY: "turn{s} an ankle",
    Trouble.DISEASE: "fall{s} ill",
    Trouble.OMEN: "see{s} an ill omen",
    Trouble.CURSE: "pick{s} up a curse",
}
_BENEFITS = {
    Benefit.HEAL: "heals {dice} at half HP or less, never mid-fight",
    Benefit.CURE: "lifts a Death Die or an affliction",
    Benefit.EDGE: "a larger die for its bearer in a {hard}fight",
    Benefit.ARMOUR: "its wearer takes 1 less from each blow in a fight",
    Benefit.BLAST: "{dice} damage to one foe",
    Benefit.SNEAK: "easier sneaking",
    Benefit.TALK: "easier talking",
    Benefit.FLEE: "a certain escape",
    Benefit.WARD: "saves a failed sneak, escape or hazard check",
    Benefit.WATCH: "spoils an ambush",
    Benefit.CARRY: f"carries {CARRIED_SLOTS} slots",
    Benefit.WATER: "water on a dry night",
    Benefit.RATIONS: "a meal when food runs out",
}


def power_text(power: Power) -> str:
    """An edge that can run out is kept for a hard fight."""
    effect = _BENEFITS[power.benefit].format(dice=power.dice or "1d6", hard="hard " * bool(power.uses))
    return f"{effect}, {({1: 'once', 2: 'twice'}).get(power.uses, f'{power.uses} times')}" if power.uses else effect


def how_it_is_used(power: Power) -> str:
    return "A fight has a button for it." if power.benefit is Benefit.BLAST else "It works by itself, when needed."


def trouble_meaning(trouble: Trouble) -> str:
    if trouble in BURDENS:
        return f"{trouble.capitalize()} fills pack slots until town, and an overfull pack is slow."
    return {
        Trouble.DEATH_DIE: "A Death Die is one more chance of dying at 0 HP.",
        Trouble.DOOMED: "The doomed fail their next check.",
    }.get(trouble, "That makes checks 1 harder until town.")


def hireling_text(hireling: Hireling) -> str:
    parts = [f"fights with a d{foes_die(hireling.level)}", f"{hireling.hp} HP"]
    return ", ".join([*parts, power_text(hireling.power)] if hireling.power else parts)


def ware_text(ware: Ware) -> str:
    if ware.hireling:
        return hireling_text(ware.hireling)
    return power_text(ware.item.power) if ware.item and ware.item.power else ware.note


def goods(coin: int, rations: int) -> list[str]:
    return [*([f"{coin:,} coin"] if coin else []), *([count(rations, "ration")] if rations else [])]


def price_text(price: Price) -> str:
    return goods(*price.as_coin_and_rations)[0]


def percent(chance: float) -> str:
    """Only what is certain is 0% or 100%."""
    return f"{min(max(round(100 * chance), 1), 99) if 0 < chance < 1 else round(100 * chance)}%"
