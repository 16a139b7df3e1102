"""The private answer to the Odds button: what each option risks and could bring, and what the coach would do."""

from enum import Enum

from bot.cards.card import Card, Tone, embed
from bot.cards.raid import words
from bot.cards.raid.figures import (
    HOARD,
    HOARD_WORTH,
    LIKELY_DEATH,
    RARE,
    about_treasure,
    as_told,
    costs,
    hoard_chance,
    how_often,
    is_wiped_out,
    more_at_home,
    score_after,
)
from bot.cards.raid.reasons import case_for
from bot.cards.raid.stakes import stake_name
from bot.cards.text import count, listed
from rules.raid.band import die_for
from rules.raid.coach.counsel import FIGHTS, Appraisal, Counsel
from rules.raid.fight import can_retreat
from rules.raid.names import encounter_name
from rules.raid.odds import Chance
from rules.raid.plunder import expected_takings
from rules.raid.questions import Ask, Check, Stake
from rules.raid.state import Raid

SLIGHT_RISK, GRAVE_RISK = 0.04, 0.25
"""The chances of a wipe-out at which an option becomes risky, and then deadly."""
HEAVY_TOLL = 0.3
"""An option that kills this share of the band is risky too."""
FEW_DEATHS = 0.02
"""A fight that kills fewer raiders than this, on average, is almost safe."""

_SAFE_GAINS = {
    (Ask.COVEY, "trade"): "It gains 1 to 4 💰.",
    (Ask.BARBARIAN, "recruit"): "A strong fighter joins, and takes a share of the treasure.",
    (Ask.BARBARIAN, "ransom"): "It gains 5 💰.",
    (Ask.BLADDER, "sell"): "It gains about 8 💰.",
    (Ask.BLADDER, "read"): "It gains no treasure, but shows the next encounter, which can then be rerolled.",
    (Ask.TAMED, "ride"): "Everyone here adds 1 to 4 to every roll in a fight, for the rest of the raid.",
    (Ask.TAMED, "sell"): "It gains about 15 💰.",
}
_REWARDS: dict[str, str] = {
    Check.DUEL: "the other partridgemen join the band",
    Check.POOL: "the gem is worth about 10 💰",
    Check.HERD: "the band can ride them, for 1 to 4 more on every roll in a fight",
}


class Risk(Enum):
    SAFE = "🟢", "safe"
    ALMOST_SAFE = "🟢", "almost safe"
    SLIGHT = "🟡", "a small risk"
    RISKY = "🟠", "risky"
    DEADLY = "🔴", "deadly"


def odds_card(counsel: Counsel) -> Card:
    lines = [_what_they_share(counsel)]
    for option, appraisal in counsel.appraisals.items():
        risk, meaning = _weigh(counsel, appraisal)
        name = _name(counsel.raid, option)
        heading = f"{risk.value[0]} {name}: {_verdict(counsel, appraisal, risk)}" if risk else name
        lines += [f"### {heading}", meaning]
    return Card([embed("🎲 The odds", lines, Tone.CHOICE), embed("", _advice(counsel), Tone.STORY)])


def _name(raid: Raid, option: str) -> str:
    return "Fight on" if option == "next" else words.choice_name(raid, option)


def _verdict(counsel: Counsel, appraisal: Appraisal, risk: Risk) -> str:
    """The risk's name, unless that would seem to belie the figures or the coach."""
    chance, is_a_fight = appraisal.chance, counsel.question.kind in FIGHTS and appraisal.option != "thief"
    if chance and not is_a_fight and risk is Risk.SLIGHT:
        return "risks one raider"
    if appraisal.option == "fall" and risk is Risk.RISKY:
        return "costs a raider"
    if appraisal.option == "drink":
        return "may save him"
    if chance and is_a_fight and can_retreat(counsel.raid) and risk in (Risk.RISKY, Risk.DEADLY):
        return f"{risk.value[1]}, if fought to the end"
    return risk.value[1]


def _advice(counsel: Counsel) -> list[str]:
    if counsel.runner_up is None:
        return ["🎓 **There is nothing to choose** just now."]
    raid, best = counsel.raid, _name(counsel.raid, counsel.best)
    reason = case_for(counsel, counsel.best).sentence
    if counsel.best in ("fight", "next", "pass") and "fireball" in counsel.appraisals and "fireball" not in reason:
        reason += " The fireball is kept for a worse moment."
    if not counsel.as_good:
        return [f"🎓 **The coach's choice: {best}.**", reason]
    equals = listed([best, *(_name(raid, option) for option in counsel.as_good)])
    return [f"⚖️ **Too close to call** between {equals}.", f"🎓 **The coach leans to {best}.**", reason]


def _what_they_share(counsel: Counsel) -> str:
    sentences = []
    if haul := counsel.haul:
        secrets = ", with secrets spent on it," if counsel.raid.secrets and haul.hoard >= RARE else ""
        sentences.append(f"**The prize**{secrets} is usually {about_treasure(haul.usual)}.")
        if RARE <= haul.hoard < 0.5:
            sentences.append(f"But {how_often(haul.hoard)} it is a hoard of about {HOARD_WORTH}.")
    if counsel.question.kind in FIGHTS:
        can_leave = can_retreat(counsel.raid)
        sentences.append("The band may retreat after any round." if can_leave else "This fight allows no retreat.")
        if more := more_at_home(counsel.raid):
            sentences.append(f"Shares include {more}.")
    return " ".join(sentences)


def _weigh(counsel: Counsel, appraisal: Appraisal) -> tuple[Risk | None, str]:
    """An option's risk, unless that hangs on a choice still to come, and what it means."""
    raid, question, option = counsel.raid, counsel.question, appraisal.option
    if chance := appraisal.chance:
        if option == "thief":
            return _theft(counsel, chance)
        return _fight(counsel, chance) if question.kind in FIGHTS else _dare(counsel, chance)
    if question.kind in (Ask.ROLL, Ask.SECRETS):
        return None, _secrets(counsel, appraisal)
    match option:
        case "press_on":
            return _risk(appraisal.wiped), _pressing_on(raid, appraisal)
        case "go_home":
            score = f"about **{score_after(raid)}**" if raid.regalia else f"**{score_after(raid)}**"
            return Risk.SAFE, f"The raid ends now, with a score of {score}."
        case "pay":
            left = score_after(raid, -raid.treasure)
            return (
                Risk.SAFE,
                f"Nobody dies. The dragon takes {words.treasure(raid.treasure)}, which leaves a score of {left}.",
            )
        case "keep" | "reroll":
            met = encounter_name(raid.foretold) if option == "keep" else "A fresh encounter"
            return _risk(appraisal.wiped), f"{met} comes next, and there the band **{is_wiped_out(appraisal.wiped)}**."
        case "drink":
            return Risk.SLIGHT, "He rolls again, and may live. The draught is used up."
        case "fall":
            is_last = len(raid.survivors) == 1 and raid.survivors[0].name == question.about
            meaning = "He dies, and the raid ends with a score of 0." if is_last else "He dies. The draught is kept."
            return Risk.DEADLY if is_last else Risk.RISKY, meaning
        case "carry":
            return Risk.SLIGHT, "It gains about 20 💰, but two raiders miss the next encounter."
    if question.kind == Ask.PICK:
        return Risk.SAFE, _errand(raid, option, Check(question.about))
    gain = _SAFE_GAINS.get((Ask(question.kind), option), f"Nothing is gained, and the score stays {score_after(raid)}.")
    return Risk.SAFE, f"Nobody dies. {gain}"


def _risk(wiped: float, share_lost: float = 0.0) -> Risk:
    """It goes by the chance as the card tells it, so that equal figures never get different names."""
    if as_told(wiped) >= GRAVE_RISK:
        return Risk.DEADLY
    return Risk.RISKY if as_told(wiped) >= SLIGHT_RISK or share_lost >= HEAVY_TOLL else Risk.SLIGHT


def _pressing_on(raid: Raid, appraisal: Appraisal) -> str:
    ahead = f"the next encounter ({encounter_name(raid.foretold)})" if raid.foretold else "the next encounter"
    return (
        f"At {ahead}, the band **{is_wiped_out(appraisal.wiped)}**."
        f" Over the whole raid, played the coach's way, it gets home {how_often(appraisal.home)},"
        f" usually with a score of about **{appraisal.usual_score}**."
    )


def _fight(counsel: Counsel, chance: Chance) -> tuple[Risk, str]:
    raid, defeat, deaths = counsel.raid, 1 - chance.wins, chance.lost_in_a_win
    risk = _risk(defeat, deaths / len(raid.band))
    if chance.lost < FEW_DEATHS and defeat < RARE:
        risk = Risk.ALMOST_SAFE
    lead = "With the fireball first" if chance.option == "fireball" else "Fighting to the end"
    if counsel.appraisals[chance.option].holds_back_a_fireball:
        lead = "With the fireball in a later round if need be"
    doom = "loses all but its carriers" if raid.regalia else "is wiped out"
    fate = "wins almost every time" if defeat < RARE else f"{doom} {how_often(defeat)}"
    outcome = f"{lead}, the band **{fate}**."
    return risk, outcome if chance.wins < RARE else f"{outcome} {_a_win(counsel, deaths)}"


def _a_win(counsel: Counsel, deaths: float) -> str:
    """It shows the sum, since a costlier win can score more, and a small prize may not move the score."""
    raid, gain = counsel.raid, counsel.haul.usual if counsel.haul else 0
    dead = round(deaths) if deaths >= LIKELY_DEATH else 0
    left, score = max(len(raid.survivors) - dead, 1), score_after(raid, gain, dead)
    if not (treasure := round(expected_takings(raid) + gain)):
        return f"A win {costs(deaths)}, and brings no treasure."
    result = f"{'still ' if score == score_after(raid) else ''}a score of {score}"
    if len(raid.survivors) == 1:
        return f"A win leaves the last raider with {about_treasure(treasure)}: {result}."
    if not dead:
        return f"A win {costs(deaths)}. If none dies, {left} share {about_treasure(treasure)}: {result}."
    return f"A win {costs(deaths)}, leaving {left} to share {about_treasure(treasure)}: {result}."


def _theft(counsel: Counsel, chance: Chance) -> tuple[Risk, str]:
    risk = _risk(chance.wiped, chance.lost / len(counsel.raid.band))
    if "pass" in counsel.question.options:
        fate = f"He gets the prize {how_often(chance.wins)}, and **dies {how_often(chance.lost)}**."
        return risk, f"{fate} {_who_else_dies(counsel.raid)}"
    return risk, (
        f"He may steal the prize with no fight. If he fails the band must fight, so in all it"
        f" **{is_wiped_out(chance.wiped)}**."
    )


def _dare(counsel: Counsel, chance: Chance) -> tuple[Risk, str]:
    """One raider's deadly check, or the fireball that clears the pit."""
    raid, question = counsel.raid, counsel.question
    if chance.option == "fireball":
        return Risk.SAFE, "Nobody dies, and the prize is certain. The fireball is used up."
    check = {Ask.COVEY: Check.DUEL, Ask.PICK: question.about}.get(Ask(question.kind), question.kind)
    outcome = f"The raider **dies {how_often(chance.lost)}**. {_who_else_dies(raid)}"
    reward = _REWARDS.get(check, "takes the prize")
    success = f"He succeeds {how_often(chance.wins)}, and {'then ' if check in _REWARDS else ''}{reward}."
    return _risk(chance.wiped, chance.lost / len(raid.band)), f"{outcome} {success}"


def _who_else_dies(raid: Raid) -> str:
    return "He is the last, so that would end the raid." if len(raid.survivors) == 1 else "Nobody else is at risk."


def _errand(raid: Raid, option: str, check: Check) -> str:
    raider = next(raider for raider in raid.band if option == f"raider:{raider.number}")
    if check is Check.CARRY:
        return f"The band does without his d{raider.die} for one encounter."
    return f"He rolls a d{die_for(raider, check)}, and cannot be hurt."


def _secrets(counsel: Counsel, appraisal: Appraisal) -> str:
    raid, stake, option = counsel.raid, counsel.question.about, appraisal.option
    spent = counsel.secrets_spent(option)
    cost = "Every secret is kept for later."
    if spent:
        cost = f"It uses {count(spent, 'secret')}, and leaves {raid.secrets - spent or 'none'}."
    if stake == Stake.TREASURE and not appraisal.hoard:
        return f"It brings an ordinary find, with no chance of the hoard. {cost}"
    if stake == Stake.TREASURE:
        return f"The roll finds {HOARD}, worth about {HOARD_WORTH}, **{hoard_chance(appraisal)}**. {cost}"
    if not spent:
        return cost
    if stake == Stake.WORTH:
        return f"It adds **{words.treasure(spent * raid.multiplier)}**, for certain. {cost}"
    return f"It adds **+{spent}** to {stake_name(raid, stake)}. {cost}"
