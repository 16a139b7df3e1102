"""How travel with no GM plays, on the library alone: `python -m benchmarks.expeditions [EXPEDITIONS]`.

An expedition goes to the rumour, goes in, and walks home. The careful player reads nothing that a card does not show.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from random import Random
from statistics import mean, median, quantiles

from rules.play import Event
from rules.travel.campaign import Campaign
from rules.travel.events import Deed, SheetChanged
from rules.travel.hexes import TOWN, Hex
from rules.travel.journey import Journey, JourneySave
from rules.travel.orders.sheets import Enlist
from rules.travel.orders.travel import Begin
from rules.travel.records import Region
from rules.travel.referee.events import Attempted, Dug, Parleyed, Welcomed
from rules.travel.save import PartySave
from rules.travel.standing import Upshot
from rules.travel.state import CampaignSettings

EXPEDITIONS = 600
"""For each of the four parties. A tenth as many play on to level 3."""
MOST_STEPS = 400
CHOICES = ("talk", "sneak", "fight", "flee")
DEATH_IN_COIN, RETREAT_IN_COIN, HP_IN_COIN = 200, 15, 2
"""What an outcome is taken to be worth, in comparing the four choices."""
TRIALS = 40
GAMBLES = {"encounter": ("fight", ("talk", "sneak")), "round": ("fight_out", ("flee",)), "dig": ("dig", ("leave",))}
"""The richest option of each kind of question, and the safer ones."""
WORTH_A_TRY, ALL_BUT_SAFE = 0.4, 0.9

Player = Callable[[Journey], str]


def health(journey: Journey) -> float:
    sheets = journey.state.travellers
    return sum(sheet.hp for sheet in sheets) / sum(sheet.max_hp for sheet in sheets)


def careful(journey: Journey) -> str:
    assert journey.question
    kind, options, _ = journey.question
    if kind in ("encounter", "toll", "round"):
        chances = journey.chances
        won = chances.get("fight", chances.get("fight_out", 0))
        if kind == "round":
            return "blast" if "blast" in options and won < 0.9 else "next" if won > 0.6 else "flee"
        if won > 0.97:
            return "fight"
        if kind == "toll":
            return "pay"
        # A failed talk or sneak is a fight, which can still be fled from.
        quiet = max((each for each in ("talk", "sneak") if each in options), key=chances.__getitem__, default="fight")
        return quiet if 1 - (1 - chances[quiet]) * (1 - won) > 0.7 else "flee"
    if kind in ("hazard", "trap", "offer"):
        is_fit = max(sheet.hp for sheet in journey.state.travellers) > 4
        # One alone cannot spare the HP, with the keepers still to come.
        can_spare = kind == "offer" or (kind == "trap" and len(journey.state.travellers) > 1)
        return options[0 if is_fit and (can_spare or journey.chances[options[0]] > 0.6) else 1]
    if kind == "dig":
        assert journey.state.delving
        dig = journey.state.delving.dig
        pays = dig and dig.chance * dig.prize > (1 - dig.chance) * dig.at_stake
        return "dig" if pays and max(sheet.hp for sheet in journey.state.travellers) > 4 else "leave"
    if kind == "delve":
        assert journey.state.delving
        return "press_on" if health(journey) > 0.5 or journey.state.delving.ahead in ("hoard", "treasure") else "leave"
    return "veer_off" if kind == "traces" else options[0]


def reckless(journey: Journey) -> str:
    assert journey.question
    return next(
        (each for each in ("fight", "fight_out") if each in journey.question.options), journey.question.options[0]
    )


def is_close(journey: Journey) -> bool:
    """The richest option is neither foolish nor safe, and a safer one gives less. Only a fight's first round counts."""
    assert journey.question
    kind, options, _ = journey.question
    foes = journey.state.standoff
    if kind not in GAMBLES or (foes and foes.rounds > 1):
        return False
    richest, safer = GAMBLES[kind]
    return WORTH_A_TRY <= journey.chances[richest] <= ALL_BUT_SAFE and any(each in options for each in safer)


@dataclass
class Expedition:
    steps: int = 0
    close_choices: int = 0
    deaths: int = 0
    experience: int = 0
    choices: Counter[str] = field(default_factory=Counter)


@dataclass
class Forecasts:
    """For each option, the chance that was shown and whether it came off."""

    made: dict[str, list[tuple[float, bool]]] = field(default_factory=lambda: defaultdict(list))

    def note(self, option: str, chance: float, events: list[Event]) -> None:
        for event in events:
            if option == "talk" and isinstance(event, Parleyed):
                self.made[option].append((chance, event.answer != "attack"))
            elif option in ("sneak", "flee", "go_through") and isinstance(event, Attempted) and 0 < chance < 1:
                self.made[option].append((chance, event.passed))
            elif option == "dig" and isinstance(event, Dug):
                self.made[option].append((chance, not event.damage))
            elif option == "fight_out" and isinstance(event, Deed):
                self.made[option].append((chance, event.outcome is not Upshot.BEATEN))
            else:
                continue
            return


def towards(journey: Journey, goal: Hex, avoiding: Counter[Hex]) -> str:
    assert journey.question
    ways = {way.value: hex for way, hex in journey.state.hex.neighbours().items() if way in journey.question.options}
    way = min(ways, key=lambda way: ways[way].distance(goal) + avoiding[ways[way]] * (ways[way] != goal))
    avoiding[ways[way]] += 1
    return way


def equip(journey: Journey) -> None:
    """Sell what does nothing, and buy food, arms and, for a small party, hirelings."""
    for sheet in journey.state.travellers:
        for ware in journey.wares(sheet.number):
            if ware.price < 0 and ware.item and not ware.item.power:
                journey.trade(sheet.number, ware.id)
        for wanted in ("hire", "hire", "sword", "mail", "rations"):
            now, wares = journey.state.traveller(sheet.number), journey.wares(sheet.number)
            assert now
            if wanted == "hire":
                is_short = len(journey.state.travellers) == 1
                wares = [each for each in wares if is_short and each.hireling and each.hireling.level]
            if ware_id := next((w.id for w in wares if w.id.startswith(wanted) and w.price <= now.coin), None):
                journey.trade(sheet.number, ware_id)


def play(
    journey: Journey,
    player: Player,
    forecasts: Forecasts | None = None,
    positions: list[str] | None = None,
    *,
    shopping: bool = True,
) -> Expedition:
    """One expedition, until the party is home or dead."""
    if shopping:
        equip(journey)
    trip, walked, has_left = Expedition(), Counter[Hex](), False
    assert journey.state.quest
    goal = journey.state.quest.hex
    while (question := journey.question) and trip.steps < MOST_STEPS:
        party = journey.state
        if question.kind != "where":
            option = player(journey)
        elif party.hex == TOWN and has_left:
            return trip
        elif party.hex == goal and "go_in" in question.options and not party.been_in:
            option = "go_in"
        else:
            if goal != TOWN and (party.hex == goal or (player is careful and health(journey) < 0.5)):
                goal, walked = TOWN, Counter()
            option, has_left = towards(journey, goal, walked), True
        trip.close_choices += is_close(journey)
        if question.kind == "encounter":
            trip.choices[option] += 1
            if positions is not None and len(question.options) == len(CHOICES):
                positions.append(journey.save())
        chance = journey.chances.get(option) if forecasts and question.kind != "where" else None
        events = journey.answer(option)
        if forecasts and chance is not None:
            forecasts.note(option, chance, events)
        trip.steps += 1
        trip.deaths += sum(isinstance(event, SheetChanged) and event.change == "died" for event in events)
        trip.experience += sum(event.experience for event in events if isinstance(event, Welcomed))
    assert journey.question is None, f"the expedition of {journey.seed} did not end"
    return trip


def in_danger(seed: str, travellers: int, danger: int) -> Journey:
    """A town in the middle of a region of that danger."""
    region = Region(id=1, hex=TOWN, name="Far", danger=danger, hexes=tuple(hex.number for hex in TOWN.within(8)))
    campaign, save = (
        Campaign(seed, CampaignSettings(land="raw"), regions={1: region}, referee=True),
        PartySave(seed=seed),
    )
    for order in (Begin(), *(Enlist(traveller=number + 1) for number in range(travellers))):
        save.begin(order)
        for event in save.publish(campaign):
            campaign.record(event)
    return Journey(JourneySave(party=save, campaign=campaign))


def expeditions_to_level_3(seed: str, travellers: int) -> int | None:
    """None if all die first."""
    journey = Journey.start(seed, travellers, referee=True)
    for number in range(1, 100):
        play(journey, careful)
        if journey.question is None:
            return None
        if journey.state.leader.level >= 3:
            return number
    return 100


def worth_of(position: str, option: str, dice: Random, forecasts: Forecasts) -> float:
    """Of one choice, on average, with the rest of the encounter played with care."""
    total, chance = 0.0, Journey.load(position).chances[option]
    for _ in range(TRIALS):
        save = JourneySave.model_validate_json(position)
        assert save.party.turn
        # Only the dice that are yet to be rolled change, so the encounter is the same.
        labels = ("talk", "sneak", "flee", "fighter", "foe", "morale", "death", "spoils", "blast", "dread")
        salt = dice.randrange(1, 10**9)
        save.party.turn.tape.rerolls = {f"{label}#{number}": salt for label in labels for number in range(60)}
        journey = Journey(save)
        before, events = _wealth(journey), journey.answer(option)
        forecasts.note(option, chance, events)
        while journey.question and journey.question.kind in ("toll", "round"):
            events = events + journey.answer("pay" if journey.question.kind == "toll" else _by_wounds(journey))
        deeds = [event.outcome for event in events if isinstance(event, Deed)]
        dead = sum(isinstance(event, SheetChanged) and event.change == "died" for event in events)
        total += _wealth(journey) - before - DEATH_IN_COIN * dead - RETREAT_IN_COIN * (Upshot.FLED in deeds)
    return total / TRIALS


def _by_wounds(journey: Journey) -> str:
    return "next" if health(journey) > 0.5 else "flee"


def _wealth(journey: Journey) -> int:
    return sum(sheet.coin + sheet.rations + HP_IN_COIN * sheet.hp for sheet in journey.state.travellers)


def report(name: str, figure: str, *, met: bool) -> bool:
    print(f"{name}: {figure}{'' if met else '  MISSED'}", flush=True)
    return met


def _described(trips: list[Expedition]) -> str:
    steps, choices = [trip.steps for trip in trips], sum((trip.choices for trip in trips), Counter[str]())
    return (
        f" of {len(trips):,}; median {median(steps):.0f} presses, 9 in 10 within {quantiles(steps, n=10)[-1]:.0f};"
        f" {mean(trip.experience for trip in trips):.0f} experience; chose {dict(choices.most_common())}"
    )


def measure(count: int) -> Iterator[bool]:
    forecasts, positions = Forecasts(), list[str]()
    parties = (("Four new travellers", 4, 0.9), ("Three new travellers", 3, 0.9), ("One new traveller", 1, 0.75))
    for name, travellers, least in parties:
        journeys = (Journey.start(f"{travellers}-{seed}", travellers, referee=True) for seed in range(count))
        trips = [
            play(journey, careful, forecasts, positions if seed < count / 20 else None)
            for seed, journey in enumerate(journeys)
        ]
        share = mean(not trip.deaths for trip in trips)
        yield report(f"{name}, with care, all come home", f"{share:.1%}{_described(trips)}", met=share >= least)
        share, usual = mean(trip.close_choices >= 2 for trip in trips), mean(trip.close_choices for trip in trips)
        yield report(f"{name}, two close choices or more", f"{share:.1%}; {usual:.1f} on average", met=share >= 0.75)
    trips = [
        play(in_danger(f"far-{seed}", 4, 4), reckless, forecasts, positions if seed < count / 50 else None)
        for seed in range(count)
    ]
    share = mean(trip.deaths > 0 for trip in trips)
    yield report("Four who fight all in danger 4 lose someone", f"{share:.1%}{_described(trips)}", met=share > 0.5)
    for travellers in (4, 1):
        careers = [expeditions_to_level_3(f"career-{travellers}-{seed}", travellers) for seed in range(count // 10)]
        lived = [each for each in careers if each]
        low, middle, high = quantiles(lived)
        figure = f"median {middle:g}, quartiles {low:g} and {high:g}; {len(lived)} of {len(careers)} parties got there"
        yield report(f"Expeditions to level 3 for a party of {travellers}", figure, met=5 <= middle <= 10)
    dice = Random(1)
    best = Counter(max(CHOICES, key=lambda option: worth_of(each, option, dice, forecasts)) for each in positions)
    yield report("The best of the four choices", str(dict(best.most_common())), met=len(best) == len(CHOICES))
    for option, made in forecasts.made.items():
        shown, seen = mean(chance for chance, _ in made), mean(happened for _, happened in made)
        figure = f"{shown:.1%} shown, {seen:.1%} seen, in {len(made):,}"
        yield report(f"Chance of {option}", figure, met=abs(shown - seen) <= 0.05)


def main(count: int = EXPEDITIONS) -> int:
    return 0 if all(list(measure(count))) else 1


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:2])))
