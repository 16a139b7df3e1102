"""Why one option is better than another, in a sentence, and the lesson that a player can take from it."""

from collections import Counter
from enum import Enum
from typing import NamedTuple

from bot.cards.raid import words
from bot.cards.raid.figures import (
    HOARD,
    HOARD_WORTH,
    RARE,
    about_treasure,
    costs,
    hoard_chance,
    how_often,
    is_wiped_out,
    score_after,
)
from bot.cards.text import count, listed
from rules.raid.coach.counsel import Counsel
from rules.raid.fight import can_retreat
from rules.raid.foes import ARMY_ROW, DEMON_ROW, DRAGON_ROW, EARWIGMAN
from rules.raid.names import encounter_name
from rules.raid.odds import Chance
from rules.raid.questions import Ask, Stake
from rules.raid.state import Raid

EASY, DANGEROUS = 0.03, 0.09
"""An easy fight is lost less often than the first, and a dangerous one more often than the second."""
SMALL_BAND, MANY_SECRETS = 4, 5
RICH_SCORE = 10
"""From this score on, what a death adds to each share is a reason to fight."""


class Lesson(Enum):
    """What the coach knows. A review ends with one."""

    LONE_MONSTERS = (
        "Fight lone monsters and pass crowds. The whole band gangs up on a spider, a cyclops or a roc,"
        " but every foe in a crowd can kill."
    )
    STAY_OUT = (
        "Stay out longer while the band is strong. Almost any fight can be passed, so pressing on risks"
        " little more than a demon or a dragon."
    )
    MYCONIDS = (
        "Stay out until the band meets the myconids, 1 encounter in 20. They give a secret for each encounter"
        f" so far, and secrets on a treasure roll lead to a hoard of about {HOARD_WORTH}."
    )
    BONUSES = (
        "Among easy fights, such as a lone cyclops, favour those whose prize has a bonus. Without secrets, only"
        f" a bonus can reach the hoard of about {HOARD_WORTH}. A deadly crowd is still best passed."
    )
    SECRETS = (
        f"Put secrets on a treasure roll, many at once. A total of 21 or more finds {HOARD}, worth about {HOARD_WORTH}."
    )
    UNSPENT = (
        "Spend secrets before going home. Win one more easy fight and put them all on its treasure roll,"
        f" where a total of 21 or more finds a hoard of about {HOARD_WORTH}."
    )
    KEEP_THE_FIREBALL = (
        "Keep the fireball for a demon or a dragon. Other fights can be passed, but those two can force one."
    )
    USE_THE_FIREBALL = (
        "Throw the fireball as soon as a fight looks like killing the band. It risks nobody, and kills most small foes."
    )
    SHARES = (
        "Once the band is rich, take on fights that it can retreat from. The score is each survivor's share,"
        " so two raiders score six times what twelve would."
    )
    RETREAT = "Fight a round at a time, and retreat as soon as it turns bad. That costs only the one prize."
    GO_HOME = "Go home when the band is down to two or three raiders. So few seldom survive a demon or a dragon."
    PAY = "Pay the dragon unless the band is very strong. It wipes out even twelve fresh raiders 1 time in 3."
    DARES = "Dare the pool and the hippogriffs while the band is large. Only one raider is at risk each time."
    HOARD_WORTH = (
        "Put every spare secret on the worth of the hoard. There each one adds 10 💰, where elsewhere it adds 1 💰."
    )


class Reason(NamedTuple):
    sentence: str
    """It names no player and has no past tense, so that it suits advice and any reader of a review."""
    lessons: tuple[Lesson, ...] = ()


_WAYS_OUT = {
    "pass": "passing is free",
    "retreat": "retreating is free",
    "leave": "leaving is free",
    "trade": "trading is safe",
    "pay": "paying costs only treasure",
}
_PLAIN_REASONS = {
    (Ask.BARBARIAN, "recruit"): "So strong a fighter does more for the band than 5 💰 would.",
    (Ask.BARBARIAN, "ransom"): "He would take a share of the treasure, and the band can do without him.",
    (Ask.BLADDER, "sell"): "About 8 💰 is worth more than a look ahead, since most encounters can be passed anyway.",
    (Ask.BLADDER, "read"): "The band has much to lose, and a look ahead lets it dodge a demon or a dragon.",
    (Ask.REGALIA, "carry"): "About 20 💰 is good pay, and its two carriers miss only one encounter.",
    (Ask.REGALIA, "leave"): "The band cannot spare two raiders, if the next encounter forces a fight.",
    (Ask.TAMED, "ride"): "Mounts add 1 to 4 to every roll in a fight, which wins far more than their price of 15 💰.",
    (Ask.TAMED, "sell"): "The band has few fights left in it, so about 15 💰 is worth more than mounts.",
    (Ask.SILPHIUM, "drink"): "A raider's life is worth more to this band than the 5 💰 that the draught sells for.",
    (Ask.SILPHIUM, "fall"): "The band can spare him: each share grows, and the draught is kept for a worse moment.",
}


def case_for(counsel: Counsel, option: str) -> Reason:
    """The case for a good option, against the one that a player would most likely have taken instead."""
    chance = counsel.appraisals[option].chance
    fights, ways_out = ("fight", "next", "dive", "duel"), ("pass", "retreat")
    fireball_is_enough = option == "fireball" and chance and 1 - chance.wins < EASY
    likely = fights if option in _WAYS_OUT or fireball_is_enough else ways_out
    others = [each for each in (*likely, counsel.best, counsel.runner_up) if each != option]
    return why(counsel, option, next(each for each in others if each in counsel.appraisals))


def why(counsel: Counsel, better: str, worse: str) -> Reason:
    """The case for one option over another, in the figures of the counsel."""
    raid, kind = counsel.raid, Ask(counsel.question.kind)
    if sentence := _PLAIN_REASONS.get((kind, better)):
        return Reason(sentence)
    match kind:
        case Ask.ONWARD:
            return _for_pressing_on(counsel) if better == "press_on" else _for_going_home(counsel)
        case Ask.ROLL | Ask.SECRETS:
            return _for_secrets(counsel, better, worse)
        case Ask.PICK:
            return _for_a_raider(counsel, better)
        case Ask.FORETOLD:
            verdict = "no worse than most encounters" if better == "keep" else "worse than most encounters"
            return Reason(f"For this band, what is foretold ({encounter_name(raid.foretold)}) is {verdict}.")
        case Ask.FIGHT | Ask.ROUND | Ask.TOLL | Ask.GRUDGE:
            return _in_a_fight(counsel, better, worse)
    return _at_a_dare(counsel, better, worse)


def _chance(counsel: Counsel, option: str) -> Chance:
    chance = counsel.appraisals[option].chance
    assert chance
    return chance


def _for_pressing_on(counsel: Counsel) -> Reason:
    raid, onward = counsel.raid, counsel.appraisals["press_on"]
    if raid.secrets >= MANY_SECRETS:
        return Reason(
            f"{count(raid.secrets, 'secret')} are worth nothing at home, but on a treasure roll they may find"
            f" a hoard of about {HOARD_WORTH}.",
            (Lesson.SECRETS,),
        )
    score, band = score_after(raid), _means(raid)
    if score >= RICH_SCORE and len(raid.survivors) > SMALL_BAND:
        return Reason(
            f"More treasure and fewer raiders both raise each share: with {band}, raiding on usually turns"
            f" a score of {score} into about {onward.usual_score}.",
            (Lesson.SHARES,),
        )
    return Reason(
        f"A score of {score} is little to lose: with {band}, raiding on usually scores about {onward.usual_score}.",
        (Lesson.STAY_OUT, Lesson.MYCONIDS, Lesson.BONUSES, Lesson.LONE_MONSTERS),
    )


def _means(raid: Raid) -> str:
    """What the usual score of raiding on hangs on, so that two bands of one size can see why theirs differ."""
    means = [
        (True, count(len(raid.survivors), "raider")),
        (True, count(raid.fireballs, "fireball") if raid.fireballs else "no fireball"),
        (any(raider.rides for raider in raid.survivors), "hippogriffs"),
        (raid.secrets, count(raid.secrets, "secret")),
        (raid.omen, "the prophet's +d4 ahead"),
        (True, f"{count(raid.encounters, 'encounter')} done"),
    ]
    return listed([text for has_it, text in means if has_it], len(means))


def _for_going_home(counsel: Counsel) -> Reason:
    raid, onward = counsel.raid, counsel.appraisals["press_on"]
    if raid.foretold >= DRAGON_ROW:
        return Reason(
            f"A {encounter_name(raid.foretold).lower()} is next, and the score of {score_after(raid)} is safe."
        )
    return Reason(
        f"A score of {score_after(raid)} is certain now, and raiding on with {count(len(raid.survivors), 'raider')}"
        f" loses it all {how_often(1 - onward.home)}, for too little gain.",
        (Lesson.GO_HOME,),
    )


def _for_secrets(counsel: Counsel, better: str, worse: str) -> Reason:
    raid, stake = counsel.raid, counsel.question.about
    spends_more = counsel.secrets_spent(better) > counsel.secrets_spent(worse)
    if stake == Stake.TREASURE:
        with_them, without = (hoard_chance(counsel.appraisals[option]) for option in (better, worse))
        if spends_more and with_them != without:
            spent = count(counsel.secrets_spent(better), "secret")
            otherwise = f"instead of {without}" if counsel.appraisals[worse].hoard else "where otherwise it cannot"
            return Reason(f"With {spent}, the roll finds the hoard {with_them}, {otherwise}.", (Lesson.SECRETS,))
        if spends_more:
            return Reason("Each secret moves the roll towards the hoard, and none is worth anything at home.")
        if counsel.appraisals[better].hoard == 1:
            return Reason(
                "That makes the hoard certain, and each spare secret adds 10 💰 to it.", (Lesson.HOARD_WORTH,)
            )
        return Reason(
            "Secrets do the most when many go on one roll, and there is time to gather more.", (Lesson.SECRETS,)
        )
    if stake == Stake.WORTH and spends_more:
        lessons = (Lesson.HOARD_WORTH,) if raid.multiplier > 1 else ()
        return Reason(f"Each secret adds {words.treasure(raid.multiplier)} here, and nothing at home.", lessons)
    if spends_more:
        return Reason("Much hangs on this one roll, and each secret adds 1 to it.")
    return Reason("Secrets do far more on a treasure roll, where they can find the hoard.", (Lesson.SECRETS,))


def _for_a_raider(counsel: Counsel, better: str) -> Reason:
    if better != next(iter(counsel.appraisals)) or counsel.question.about == "carry":
        return Reason("He is the one whom the band can best spare.")
    return Reason("Nobody has a better die for it.")


def _in_a_fight(counsel: Counsel, better: str, worse: str) -> Reason:
    if better in _WAYS_OUT:
        return _against_a_fight(counsel, _chance(counsel, worse), better)
    if better == "thief":
        return Reason("The thief risks only himself, and may take the whole prize with no fight.")
    if worse == "thief":
        return Reason("The thief is caught more often than not, and the whole band has a better chance than he has.")
    if (better, worse) == ("next", "fight_out"):
        may_retreat = can_retreat(counsel.raid)
        way_out = "retreat" if may_retreat else "throw the fireball"
        lesson = Lesson.RETREAT if may_retreat else Lesson.USE_THE_FIREBALL
        return Reason(f"A round at a time, the band can still {way_out} if the fight turns bad.", (lesson,))
    if worse in _WAYS_OUT:
        return _for_a_fight(counsel, better)
    if better == "fireball":
        return _for_the_fireball(counsel, worse)
    return _for_keeping_the_fireball(counsel, better)


def _band_beats(raid: Raid) -> str:
    """`6 raiders beat a dragon`. One army differs from another only in its leaders."""
    kinds = Counter(foe.kind for foe in raid.foes)
    foes = listed([count(number, kind) if number > 1 else words.with_article(kind) for kind, number in kinds.items()])
    if raid.row == ARMY_ROW:
        leaders = len(raid.foes) - kinds[EARWIGMAN.kind]
        foes = f"the army ({count(leaders, 'leader')} in front)" if leaders else "the army"
    return f"{count(len(raid.band), 'raider')} {'beats' if len(raid.band) == 1 else 'beat'} {foes}"


def _prize(counsel: Counsel) -> str:
    if (haul := counsel.haul) is None:
        return "so small a prize"
    hoard = f", or {how_often(haul.hoard)} a hoard" if RARE <= haul.hoard < 0.5 else ""
    return about_treasure(haul.usual) + hoard


def _against_a_fight(counsel: Counsel, fight: Chance, option: str) -> Reason:
    raid, way_out, deaths = counsel.raid, _WAYS_OUT[option], round(fight.lost_in_a_win)
    lesson = {"retreat": Lesson.RETREAT, "pay": Lesson.PAY}.get(option, Lesson.LONE_MONSTERS)
    if len(raid.foes) == 1 and lesson is Lesson.LONE_MONSTERS:
        lesson = Lesson.GO_HOME if len(raid.band) <= SMALL_BAND else Lesson.STAY_OUT
    if fight.option == "thief":
        return Reason(f"The thief dies {how_often(fight.lost)}, which is too often for {_prize(counsel)}; {way_out}.")
    even = "Even with the fireball, " if fight.option == "fireball" else ""
    if counsel.appraisals[fight.option].holds_back_a_fireball:
        even = "Even with a fireball to throw, "
    if fight.wins < RARE:
        return Reason(f"{even}{_band_beats(raid)} almost never, and {way_out}.", (lesson,))
    if fight.wins < 0.45:
        return Reason(f"{even}{_band_beats(raid)} only {how_often(fight.wins)}, and {way_out}.", (lesson,))
    if 1 - fight.wins >= (DANGEROUS if deaths > 1 else EASY):
        wins = f"only {how_often(fight.wins)}" if even else f"{how_often(fight.wins)}, but defeat is death"
        sentence = f"{even}{_band_beats(raid)} {wins}, and {way_out}."
        return Reason(sentence, (lesson,))
    if fight.option == "fireball":
        sentence = f"The fireball is too much to pay for {_prize(counsel)}: it is needed for a demon or a dragon."
        return Reason(sentence, (Lesson.KEEP_THE_FIREBALL,))
    no_hoard = " and no chance of a hoard" if counsel.haul and counsel.haul.hoard < RARE else ""
    return Reason(
        f"A win {costs(fight.lost_in_a_win)} for {_prize(counsel)}{no_hoard}: the band can find better bargains.",
        (lesson, Lesson.BONUSES) if option == "pass" else (lesson,),
    )


def _for_a_fight(counsel: Counsel, option: str) -> Reason:
    raid, haul, fight = counsel.raid, counsel.haul, _chance(counsel, option)
    may_go_badly = 1 - fight.wins >= EASY and can_retreat(raid)
    in_time = f"a band that retreats in time {is_wiped_out(counsel.appraisals[option].wiped)}"
    proviso = f", and {in_time}" if may_go_badly else ""
    if counsel.question.kind == Ask.TOLL:
        peril = counsel.appraisals[option].peril
        return Reason(f"Paying costs {words.treasure(raid.treasure)}, and the band wins {how_often(1 - peril)}.")
    if option == "fireball" and counsel.question.kind == Ask.ROUND and may_go_badly:
        sentence = "The fireball itself risks nobody, and the band can still retreat if too many foes survive it."
        return Reason(sentence, (Lesson.USE_THE_FIREBALL,))
    if haul and haul.hoard >= 0.5 and raid.secrets:
        sentence = f"With secrets on the treasure roll, a win finds a hoard {how_often(haul.hoard)}{proviso}."
        return Reason(sentence, (Lesson.SECRETS,))
    if fight.lost >= 1 and score_after(raid) >= RICH_SCORE and len(raid.survivors) > 2:
        return Reason(f"With so much treasure, each death raises the survivors' shares{proviso}.", (Lesson.SHARES,))
    if may_go_badly:
        return Reason(f"It is worth a try for {_prize(counsel)}, since {in_time}.", (Lesson.RETREAT,))
    if 1 - fight.wins >= EASY:
        return Reason(f"{_band_beats(raid)} {how_often(fight.wins)}, which is good enough for {_prize(counsel)}.")
    lesson = Lesson.LONE_MONSTERS if len(raid.foes) == 1 else Lesson.BONUSES
    easily = "easily with the fireball" if option == "fireball" else "easily"
    sentence = f"{_band_beats(raid)} {easily}: it {costs(fight.lost_in_a_win)}, and brings {_prize(counsel)}."
    return Reason(sentence, (lesson,))


def _for_the_fireball(counsel: Counsel, rival: str) -> Reason:
    fireball, fight = _chance(counsel, "fireball"), _chance(counsel, rival)
    with_it, without = how_often(fireball.wins), how_often(fight.wins)
    saved = round(fight.lost_in_a_win) - round(fireball.lost_in_a_win)
    if fireball.wins - fight.wins >= EASY and with_it != without:
        otherwise = "by waiting" if counsel.appraisals[rival].holds_back_a_fireball else "without it"
        only = "only " if fight.wins >= RARE else ""
        sentence = f"With the fireball now the band wins {with_it}, and {otherwise} {only}{without}."
    elif saved > 0:
        sentence = f"The fireball now saves about {count(saved, 'raider')}, and is worth nothing at home."
    else:
        sentence = "The fireball makes this fight a little safer, and is worth nothing at home."
    return Reason(sentence, (Lesson.USE_THE_FIREBALL,))


def _for_keeping_the_fireball(counsel: Counsel, option: str) -> Reason:
    raid, fight = counsel.raid, _chance(counsel, option)
    if counsel.appraisals[option].holds_back_a_fireball:
        fireball = _chance(counsel, "fireball")
        dead = round(fight.lost_in_a_win) - round(fireball.lost_in_a_win)
        prices = ["is riskier"] if how_often(fight.wins) != how_often(fireball.wins) else []
        prices += [f"costs about {count(dead, 'raider')} more"] if dead > 0 else []
        price = f"{listed(prices)}, but" if prices else "is about as safe, and"
        sentence = f"Waiting {price} may save the fireball for the next demon or dragon."
        return Reason(sentence, (Lesson.KEEP_THE_FIREBALL,))
    if raid.row >= DRAGON_ROW or 1 - fight.wins >= EASY:
        later = "a later round, if this fight turns bad"
    else:
        later = "a demon or a dragon"
    if raid.row == DEMON_ROW and 1 - fight.wins < EASY:
        later = "a worse demon than this"
    return Reason(
        f"The band wins {how_often(fight.wins)} without the fireball, which is better kept for {later}.",
        (Lesson.KEEP_THE_FIREBALL,),
    )


def _at_a_dare(counsel: Counsel, better: str, worse: str) -> Reason:
    """The duel, the pit, the pool or the hippogriffs."""
    raid, band = counsel.raid, len(counsel.raid.survivors)
    prize = {
        Ask.COVEY: "the partridgemen, who would join as weak fighters",
        Ask.POOL: "a gem of about 10 💰",
        Ask.HERD: "mounts that help in every fight",
    }.get(Ask(counsel.question.kind)) or _prize(counsel)
    if better == "duel" and band > 1 and score_after(raid) < RICH_SCORE:
        return Reason("Only one raider is at risk, and a win adds fighters for every later fight, and so more prizes.")
    if worse == "fireball":
        sentence = f"The fireball is worth more against a demon or a dragon than {prize}."
        return Reason(sentence, (Lesson.KEEP_THE_FIREBALL,))
    if better == "fireball":
        return Reason(f"The fireball takes {prize} with no risk, and is worth nothing at home.")
    if better not in _WAYS_OUT:
        if score_after(raid) >= RICH_SCORE and band > 1:
            return Reason(
                "Only one raider is at risk, and in a rich band his death raises each share.", (Lesson.SHARES,)
            )
        if band == 1:
            return Reason(f"With a score of {score_after(raid)}, the last raider has little to lose.")
        return Reason(f"A band of {band} can afford to risk one raider for {prize}.", (Lesson.DARES,))
    if worse in _WAYS_OUT:
        return Reason("Trading is as safe as passing, and gains a little treasure.")
    dies = how_often(_chance(counsel, worse).lost)
    if band == 1:
        return Reason(f"The last raider would die {dies}, and {_WAYS_OUT[better]}.", (Lesson.GO_HOME,))
    return Reason(f"A raider would die {dies}, and a band of {band} needs him more than {prize}.")
