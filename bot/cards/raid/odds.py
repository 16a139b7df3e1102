"""The private answer to the Odds button."""

from bot.cards.card import Card, Tone, embed
from bot.cards.raid import words
from bot.cards.text import small
from rules.play import Question
from rules.raid.odds import Chance, Odds
from rules.raid.questions import Ask
from rules.raid.state import Raid

_FIGHTS = (Ask.FIGHT, Ask.ROUND, Ask.GRUDGE, Ask.TOLL)


def odds_card(raid: Raid, question: Question, odds: Odds) -> Card:
    lines = []
    for chance in odds.chances[:12]:
        lines += [f"### {_name(raid, question, chance.option)}", _figures(chance)]
    if odds.home_score is not None:
        score = f"**{odds.home_score}**"
        lines += [
            "### Go home",
            f"Mean score {score}, regalia included" if raid.regalia else f"Score {score}, for certain",
        ]
    margin = max((chance.margin for chance in odds.chances), default=0)
    precision = f" Give or take {margin * 100:.1f} points, 19 times in 20." if margin else ""
    lines.append(small(_assumptions(raid, question) + precision))
    return Card([embed("🎲 The odds", lines, Tone.CHOICE)])


def _name(raid: Raid, question: Question, option: str) -> str:
    if raider := next((raider for raider in raid.band if option == f"raider:{raider.number}"), None):
        return f"Send {raider.name}, d{raider.die}"
    if option == "fireball" and question.kind != Ask.PIT:
        return "Fireball, then fight"
    return "Fight on" if option == "next" else words.option_name(option)


def _figures(chance: Chance) -> str:
    def percent(share: float) -> str:
        # A sample cannot show that something never happens.
        return (
            "<1%" if chance.margin and share < 0.005 else ">99%" if chance.margin and share >= 0.995 else f"{share:.0%}"
        )

    risk = f"wiped out **{percent(chance.wiped)}**\nAbout **{chance.lost:.1f}** raiders lost"
    if chance.score is None:
        return f"Win **{percent(chance.wins)}** · {risk}"
    return f"Mean score **{chance.score:.1f}** (±{chance.score_margin:.1f}) · {risk}"


def _assumptions(raid: Raid, question: Question) -> str:
    if question.kind == Ask.ONWARD:
        return "Assumes one more encounter, played with care, and then home."
    assumed = ["a fight to the end, with no retreat or further fireball"] if question.kind in _FIGHTS else []
    assumed += ["that a caught thief's band passes if it may"] * ("thief" in question.options)
    assumed += ["that one raider goes, and tries again after a tie if he may"] * (question.kind not in _FIGHTS)
    assumed += ["that silphium is drunk"] * bool(raid.silphium) + ["no more secrets spent"] * bool(raid.secrets)
    return f"Assumes {'; '.join(assumed)}."
