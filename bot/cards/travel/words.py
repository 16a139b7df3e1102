"""What travel's cards call things."""

from collections.abc import Mapping, Sequence

from bot.cards.text import count, fit, plain
from bot.storage.members import Member
from rules.replay import Die
from rules.travel.state import CampaignSettings, Pace, Trouble
from rules.travel.world import About

SKIES = {"sun": "☀️ Sunny", "rain": "🌧️ Rain", "dust": "🌪️ Dust-storm"}
PACES = {Pace.GO: "Steady pace", Pace.SCOUT: "Scouting", Pace.RUSH: "Rushing"}
PACE_EFFECTS = {
    "go": "2 hexes a day",
    "scout": "1 hex a day, +4 to forage; you surprise foes, and find more features",
    "rush": "3 hexes a day, −4 to forage; foes surprise you, and you miss features",
    "hunt": "Hunting costs a hex a day, for +8 to forage",
}
MARKS = {
    About.FEATURE: "⭐",
    About.LANDMARK: "⭐",
    About.HAZARD: "⚠️",
    About.ENCOUNTER: "⚔️",
    About.TREASURE: "💰",
    About.MARK: "❌",
    About.ROAD: "🛣️",
    About.NOTE: "📝",
    About.NAME: "🏷️",
    About.TERRAIN: "🗺️",
}
TROUBLES = {trouble: trouble.capitalize() for trouble in Trouble} | {
    Trouble.MORALE: "Morale lost",
    Trouble.LEG_INJURY: "Minor leg injury",
    Trouble.DEATH_DIE: "Death Die",
    Trouble.DISEASE: "Disease threatens",
    Trouble.DOOMED: "Fails the next save",
    Trouble.OMEN: "Ill omen",
    Trouble.CURSE: "Minor curse threatens",
}
TERMS = {
    "day": "hexes a day",
    "scout": "scouting",
    "rush": "rushing",
    "hunt": "hunting",
    "mounted": "mounted",
    "road": "road",
    "familiar": "familiar ground",
    "terrible": "terrible conditions",
    "slowed": "slow on foot",
    "cap": "over the cap",
    "lost": "lost bearings",
    "first_hex": "for the first hex, which is never lost",
    "soldier_on": "soldiering on",
}
_DICE = {
    "encounter-kind": "kind",
    "drain-victim": "who",
    "drain-column": "amount or column",
    "weather-while-sunny": "weather",
    "weather-while-raining": "weather",
    "weird-adjectives": "weird",
    "hazard-words": "words",
    "half": "which terrain",
}


class Names(dict[int, str]):
    """Travellers' names by seat, ready for a description."""

    def __init__(self, members: Sequence[Member]) -> None:
        super().__init__((member.seat, plain(member.name, 32)) for member in members)

    def __missing__(self, seat: int) -> str:
        return "A traveller"


def pace_name(pace: Pace, hunting: bool) -> str:
    return PACES[pace] if not hunting else "Hunting" if pace is Pace.GO else f"{PACES[pace]} and hunting"


def town_in_a_sentence(name: str) -> str:
    return "the town" if name == CampaignSettings().town_name else f"**{plain(name)}**"


def troubles_text(troubles: Mapping[Trouble, int]) -> str:
    return ", ".join(TROUBLES[trouble] + (f" ×{amount}" if amount > 1 else "") for trouble, amount in troubles.items())


def rations(number: int) -> str:
    return count(number, "ration")


def die_name(die: Die) -> str:
    return _DICE.get(die.label, die.label.replace("-", " "))


def dice_text(dice: Sequence[Die], limit: int = 300) -> str:
    """`kind d6: 3 · words d20: 4, 17`."""
    runs: list[tuple[Die, list[str]]] = []
    for die in dice:
        if runs and (runs[-1][0].label, runs[-1][0].sides) == (die.label, die.sides):
            runs[-1][1].append(str(die.face))
        else:
            runs.append((die, [str(die.face)]))
    return fit((f"{plain(die_name(die))} d{die.sides}: {', '.join(faces)}" for die, faces in runs), limit, " · ")
