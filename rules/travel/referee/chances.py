"""The chance of each option of a referee's question, as the card shows it."""

from rules.play import Question
from rules.tables.traits import Benefit
from rules.travel.referee.aids import aid_of
from rules.travel.referee.melee import FightOdds, fight_odds
from rules.travel.referee.terms import crossing, escape, stealth, talk_chances
from rules.travel.state import CampaignSettings, Party


def odds_of_a_fight(party: Party, settings: CampaignSettings) -> FightOdds | None:
    """None if the party faces nobody."""
    return fight_odds(party, settings, party.standoff) if party.standoff else None


def chances(party: Party, settings: CampaignSettings, question: Question, fight: FightOdds | None) -> dict[str, float]:
    """Of ending a talk in peace, passing a check, or winning a fight that is fought out. Only the last is sampled."""
    found: dict[str, float] = {}
    if (foes := party.standoff) and fight:
        is_sure = aid_of(party.travellers, Benefit.FLEE)
        found = {
            "talk": 1 - talk_chances(party, foes).get("attack", 0),
            "sneak": stealth(party, foes).chance(party, settings),
            "fight": fight.won,
            "fight_out": fight.won,
            "flee": 1 if is_sure else escape(party, foes).chance(party, settings),
        }
    elif party.obstacle:
        found = dict.fromkeys(
            ("go_through", "try_it"), crossing(party, settings, party.obstacle).chance(party, settings)
        )
    elif party.delving and party.delving.dig:
        found = {"dig": party.delving.dig.chance}
    return {option: found[option] for option in question.options if option in found}
