"""How many of those who live in a site are at home, for the party that comes."""

import itertools
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache

from rules.tables.traits import Creature
from rules.travel.predicaments import Standoff
from rules.travel.referee.melee import fight_odds
from rules.travel.standing import Band
from rules.travel.state import CampaignSettings, Hireling, Party, Traveller

MOST_MUSTERED_FOR = 6
"""A larger party finds no more than this many would."""
FAIR_FIGHT = 0.75
"""The chance that new travellers, with the surprise, beat keepers who are a match for them."""
MOST_FOR_EACH = 3
"""Keepers for each fighter of the party. Where that many are too few, they are of a higher level."""
ALL_BUT_SURE = 0.87
STRONGEST = 8
"""A higher level would roll a d20, which turns a sure win into a sure loss."""
TRIAL_FIGHTS = 150


def mustered(band: Band, party: Party) -> Band:
    """A site's numbers are for two travellers. More find more at home, unless there was only ever the one."""
    travellers = min(max(len(party.travellers), 2), MOST_MUSTERED_FOR)
    return replace(band, count=band.count * travellers // 2) if band.count > 1 else band


def matched(band: Band, party: Party, growth: int) -> Band:
    """A match for as many new travellers and hirelings, so that levels and arms still tell. A lair's growth adds."""
    travellers = min(len(party.travellers), MOST_MUSTERED_FOR)
    hirelings = min(sum(len(sheet.hirelings) for sheet in party.travellers), MOST_MUSTERED_FOR)
    count, level = _a_match(band.creature, travellers, hirelings, is_alone=band.count == 1)
    count, level = (count, level + growth) if band.count == 1 else (count + growth, level)
    return replace(band, count=count, creature=replace(band.creature, level=min(level, STRONGEST)))


@lru_cache(maxsize=256)
def _a_match(creature: Creature, travellers: int, hirelings: int, *, is_alone: bool) -> tuple[int, int]:
    """How many, and of what level. It is kept, since every press in a site plays the turn again."""
    party = Party(travellers=[Traveller(number + 1) for number in range(travellers)])
    party.leader.hirelings = [Hireling("", "", level=1, hp=3, morale=7)] * hirelings

    @cache
    def chance(count: int, level: int) -> float:
        foes = Standoff(replace(creature, level=level), [], surprise="ours")
        foes.hp = [foes.full_hp] * count
        return fight_odds(party, CampaignSettings(), foes, TRIAL_FIGHTS).won

    if is_alone:
        # It has company only if no one creature could stand up to the party.
        count = next(each for each in itertools.count(1) if chance(each, STRONGEST) <= ALL_BUT_SURE)
        return count, _fairest(STRONGEST, lambda level: chance(count, level))
    most = MOST_FOR_EACH * (travellers + hirelings) + 2
    level = next((each for each in range(creature.level, STRONGEST) if chance(most, each) <= FAIR_FIGHT), STRONGEST)
    return _fairest(most, lambda count: chance(count, level)), level


def _fairest(most: int, chance: Callable[[int], float]) -> int:
    """From 1 to `most`, over which the chance falls. One that is all but sure is no match, however near it comes."""
    hard = 1 + bisect_left(range(1, most), True, key=lambda size: chance(size) < FAIR_FIGHT)
    easy = max(hard - 1, 1)
    return hard if chance(easy) > ALL_BUT_SURE else min(easy, hard, key=lambda size: abs(chance(size) - FAIR_FIGHT))
