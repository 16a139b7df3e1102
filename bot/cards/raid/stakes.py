"""Each of a raid's questions in words, with what hangs on each answer."""

from bot.cards.raid import words
from bot.cards.raid.figures import HOARD_WORTH
from bot.cards.text import count
from bot.services.raid import stored
from rules.play import Question
from rules.raid.band import candidates, die_for
from rules.raid.fight import KILLS_FOR_A_ROUT_ROLL, ROUT_TARGET, can_retreat
from rules.raid.foes import ARMY_ROW, DEMON_ROW, DRAGON_ROW
from rules.raid.names import encounter_name
from rules.raid.plunder import share
from rules.raid.questions import NO_PRIZE, Ask, Check, Stake
from rules.raid.state import Raid
from rules.raid.treasure import HOARD_ROW

_PICKS = {
    Check.APHIDS: ("Who shows off?", "He gets d6 tries to beat a d4, for 1 💰 each. Losing costs only pride."),
    Check.DUEL: ("Who fights the duel?", "It is to the death, against a d8."),
    Check.PIT: ("Who dives?", "He must beat a d4 three times running. One loss kills him."),
    Check.POOL: ("Who dives?", "He must beat a d4. A loss kills him."),
    Check.CARRY: ("Who carries it?", "Two must go, and they miss the next encounter."),
    Check.COLONY: ("Who goes to dinner?", "He brings back twice his roll in treasure."),
    Check.HERD: ("Who tames them?", "He must beat a d12. A tie or a loss kills him."),
}
_STAKES = {
    Stake.ENCOUNTER: "the encounter roll",
    Stake.CHECK: "his Prowess roll",
    Stake.THEFT: "the thief's roll",
    Stake.REROLL: "the silphium reroll",
    Stake.ROUT: "the roll to rout the army",
    Stake.ATLANTEAN: "the Atlantean's health roll",
    Stake.TREASURE: "the treasure roll",
    Stake.CAPTIVES: "the roll for who is in the cage",
    Stake.ROYAL: "the roll for which royal it is",
    Stake.WORTH: "the roll for what it is worth",
}
_ONLY_DIFFERENT = "Higher is different, and not always better."
_AIMS: dict[str, str] = {
    Stake.ENCOUNTER: f"Higher is mostly deadlier: {DRAGON_ROW} is the dragon, and {DEMON_ROW} or more a demon.",
    Stake.ROUT: f"A total of {ROUT_TARGET} or more routs it.",
    Stake.ATLANTEAN: "He dies only on a total of 1.",
    Stake.TREASURE: f"A total of {HOARD_ROW} or more on its d20 finds a hoard of about {HOARD_WORTH}.",
    Stake.CAPTIVES: _ONLY_DIFFERENT,
    Stake.ROYAL: _ONLY_DIFFERENT,
    Stake.WORTH: "",
}
"""What a higher roll does, for the stakes that are not rolled against a foe."""
_PAUSES = {
    "ask_for_treasure": "stop these pauses for secrets, except when treasure is rolled.",
    "ask_always": "pause for secrets again, and not only when treasure is rolled.",
}


def stake_name(raid: Raid, stake: str) -> str:
    kind, _, number = stake.partition(":")
    if kind == "raider":
        return next(f"{raider.name}'s d{raider.die}" for raider in raid.band if raider.number == int(number))
    if kind == "fireball":
        return f"the fireball at {raid.foes[int(number)].kind} {int(number) + 1}"
    return _STAKES[Stake(stake)]


def stakes(raid: Raid, question: Question) -> tuple[str, list[str]]:
    """The question, and a line for each option or warning that needs one."""
    heading, meanings = _ask(raid, question)
    lines = [
        f"**{words.option_name(option)}:** {meanings[option]}" for option in question.options if option in meanings
    ]
    return heading, [*meanings.get("", "").splitlines(), *lines]


def _ask(raid: Raid, question: Question) -> tuple[str, dict[str, str]]:
    """The meaning under no option is said first."""
    match question.kind:
        case Ask.ONWARD:
            ahead = encounter_name(raid.foretold) if raid.foretold else "another encounter"
            return "Press on, or go home?", {
                "press_on": f"{ahead}{', at +d4' if raid.omen else ''}. If all die, the score is 0.",
                "go_home": f"end with a score of {share(raid)}{', plus the regalia' if raid.regalia else ''}.",
                f"secret:{Stake.ENCOUNTER}": "raise the next encounter's roll, which mostly makes it deadlier.",
                **_PAUSES,
            }
        case Ask.FIGHT | Ask.ROUND:
            return _fight(raid, question)
        case Ask.PICK:
            heading, meaning = _PICKS[Check(question.about)]
            return heading, {"": meaning}
        case Ask.ROLL:
            held = f"You hold {count(raid.secrets, 'secret')}. {_what_secrets_do(raid, question.about)}"
            return f"Spend secrets on {stake_name(raid, question.about)}?", {"": held, "roll": "spend none.", **_PAUSES}
        case Ask.SECRETS:
            each = _what_secrets_do(raid, question.about)
            return f"How many secrets on {stake_name(raid, question.about)}?", {"": each}
        case Ask.SILPHIUM:
            return f"Silphium for {question.about}?", {
                "drink": "he rolls his die again, and may yet live.",
                "fall": "he dies, and you keep the draught (5 💰 at home).",
            }
        case Ask.COVEY:
            return "Trade, or challenge their leader?", {
                "trade": "gain 1 to 4 💰, safely.",
                "duel": f"{_champion(raid, Check.DUEL)} against a d8, to the death. Win, and the rest join you.",
            }
        case Ask.GRUDGE:
            return "Leave, or take revenge?", {"attack": "fight them all for d4 💰. They fly, so there is no retreat."}
        case Ask.PIT:
            return "Go in after it?", {
                "dive": f"{_champion(raid, Check.PIT)} must beat a d4 three times for a treasure roll. A loss kills.",
                "fireball": "spend one to take the treasure safely.",
            }
        case Ask.TOLL:
            return "Pay the dragon?", {
                "pay": f"lose all {words.treasure(raid.treasure)}, and leave alive.",
                "refuse": "fight, with no retreat. It burns d4 raiders a round. Win for a treasure roll at +d8.",
            }
        case Ask.BARBARIAN:
            return "Recruit him, or ransom him?", {"recruit": "a flying d10 joins the band.", "ransom": "gain 5 💰."}
        case Ask.POOL:
            meaning = f"{_champion(raid, Check.POOL)} must beat a d4 for a gem worth d20 💰. A loss kills."
            return "Dive for the gem?", {"dive": meaning}
        case Ask.REGALIA:
            return "Carry it off?", {"carry": "worth 3d12 💰, but two raiders miss the next encounter."}
        case Ask.BLADDER:
            return "Sell it, or read it?", {
                "sell": "gain 3d4 💰.",
                "read": "see the next encounter, and reroll it if you like.",
            }
        case Ask.FORETOLD:
            return f"Face what is foretold: {encounter_name(raid.foretold)}?", {"reroll": "the new roll stands."}
        case Ask.HERD:
            meaning = (
                f"{_champion(raid, Check.HERD)} must beat a d12 or die. Then ride them for +d4, or sell for 6d4 💰."
            )
            return "Try to tame them?", {"tame": meaning}
        case Ask.TAMED:
            return "Ride them, or sell them?", {
                "ride": "everyone here adds a d4 in every fight.",
                "sell": "gain 6d4 💰.",
            }
        case stored.ABANDON.kind:
            return "Abandon this raid?", {"abandon": "it ends here, with no score."}
    raise LookupError(f"no words for the question {question.kind}")


def _what_secrets_do(raid: Raid, stake: str) -> str:
    worth = words.treasure(raid.multiplier) if stake == Stake.WORTH else "+1"
    return f"Each adds {worth} to this one roll, and is used up. {_AIMS.get(stake, 'The higher roll wins.')}".strip()


def _champion(raid: Raid, check: Check) -> str:
    groups = candidates(raid, check)
    return f"{groups[0][0].name} (d{die_for(groups[0][0], check)})" if len(groups) == 1 else "a raider of your choice"


def _fight(raid: Raid, question: Question) -> tuple[str, dict[str, str]]:
    begun = question.kind == Ask.ROUND
    prize = "" if question.about == NO_PRIZE else words.ENCOUNTERS[encounter_name(raid.row)][1]
    warnings = []
    if raid.row == ARMY_ROW:
        warnings.append(f"They never run out. After every {KILLS_FOR_A_ROUT_ROLL} slain, they flee 1 time in 4.")
    if not can_retreat(raid):
        warnings.append("⚠️ **No retreat** from this fight.")
    elif any(foe.flies for foe in raid.foes):
        warnings.append("⚠️ No retreat once only the flyers are left.")
    if any(foe.breathes for foe in raid.foes):
        warnings.append("⚠️ The dragon burns d4 raiders before each round.")
    if any(foe.wins_ties for foe in raid.foes):
        warnings.append("⚠️ The spider wins ties.")
    if raid.fireballs == 1:
        fireball = "your only one; a d20 at each foe"
    else:
        fireball = f"one of {raid.fireballs}; a d20 at each foe"
    tactics = {
        "focus": "send all spare raiders at the strongest foe. Now they are spread out.",
        "spread": "share spare raiders among the foes. Now they gang up on the strongest.",
    }
    if begun:
        return "Fight on?", {
            "": "\n".join(warnings),
            "fight_out": "every round, with no stop.",
            "retreat": "escape safely, without this prize.",
            "fireball": f"{fireball}.",
            **tactics,
        }
    gangs = " A gang that fails to win loses its lowest roller." if len(raid.band) != len(raid.foes) else ""
    return "Fight, or pass?" if "pass" in question.options else "You must fight.", {
        "": "\n".join(warnings),
        "fight": f"pair off; the lower roll dies.{gangs} {f'Win for {prize}.' if prize else 'There is no prize.'}",
        "pass": "fly on safely, without this prize.",
        "fireball": f"{fireball}, at no risk. Then you must fight the rest.",
        **tactics,
        "thief": "beat a d12 with his d8 to steal the prize. Caught, he fights one round alone.",
    }
