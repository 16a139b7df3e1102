"""The dice of a fight: the raid's opposed rolls, with wounds in place of deaths. Play and the odds both run this."""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from operator import attrgetter

from pydantic import TypeAdapter

from rules.opposed import LOST, WON, judge, pair_off
from rules.tables.traits import Benefit, Trick
from rules.travel.predicaments import Standoff, Surprised
from rules.travel.referee.aids import aid_of
from rules.travel.referee.checks import Attempt
from rules.travel.referee.events import NerveTried, Opponents, RoundFought, Ruled, Scuffle, Swing, TrickPlayed, Who
from rules.travel.referee.growth import fighting_die
from rules.travel.state import CampaignSettings, Hireling, Party, Traveller

Roller = Callable[[int, str], int]
"""Rolls one die of that many sides, under that label."""
DIE_SIZES = (4, 6, 8, 10, 12, 20)
_FOES_DICE = (4, 6, 8, 8, 10, 10, 12, 12, 12)
_WOUNDS = {Trick.TOUGH: -1, Trick.WEAK_SPOT: 1}
_TRICKS_OF_NERVE = (Trick.TIMID, Trick.LED)
_HP = attrgetter("hp")
_STANDOFFS = TypeAdapter(Standoff)
SAMPLES, FEWEST_SAMPLES = 800, 10
SURE_AFTER = 120
"""So many fights with one ending are enough to call it."""
SAMPLED_DICE = 100_000
"""Very large fights get fewer samples, so that a card never waits long."""


def foes_die(level: int) -> int:
    return _FOES_DICE[level] if level < len(_FOES_DICE) else 20


def stepped(die: int, steps: int) -> int:
    return DIE_SIZES[min(max(DIE_SIZES.index(die) + steps, 0), len(DIE_SIZES) - 1)]


@dataclass(slots=True)
class Fighter:
    who: Who
    die: int
    hp: int
    armour: int = 0
    hardy: int = 9
    steady: int = 9
    """The faces of a d20 that pass a Constitution check, and a Wisdom check."""
    shaken: bool = False
    body: Traveller | Hireling | None = None
    """Whose HP this is."""


def with_an_edge(party: Party, foes: Standoff) -> list[int]:
    """The travellers who will roll a larger die. What can run out is kept for foes who are a match for the party."""
    if foes.rounds:
        return foes.edged
    is_serious = 2 * sum(foes.hp) > sum(sheet.hp for sheet in party.travellers)
    aids = [aid_of([sheet], Benefit.EDGE) for sheet in party.travellers]
    return [aid.owner.number for aid in aids if aid and (is_serious or not aid.power.uses)]


def line_up(party: Party, settings: CampaignSettings, foes: Standoff) -> list[Fighter]:
    """The party and its hirelings, the strongest first."""
    fighters, edged = [], with_an_edge(party, foes)
    for sheet in party.travellers:
        die = stepped(fighting_die(sheet.level), sheet.number in edged)
        hardy, steady = (round(20 * Attempt(sheet, each).bare_chance(settings)) for each in ("constitution", "wisdom"))
        armour = int(aid_of([sheet], Benefit.ARMOUR) is not None)
        fighters.append(Fighter(sheet.number, die, sheet.hp, armour, hardy, steady, body=sheet))
        fighters += [Fighter(each.name, foes_die(each.level), each.hp, body=each) for each in sheet.hirelings]
    return sorted(fighters, key=lambda fighter: -fighter.die)


class Melee:
    """It changes the fighters and the foes that it is given. With no `tell`, it builds no events."""

    def __init__(self, ours: list[Fighter], foes: Standoff, roll: Roller, tell: Callable[[Ruled], object] | None):
        self.ours, self.foes, self._roll, self._tell = ours, foes, roll, tell
        self._trick = foes.creature.trick
        self._travellers = [each for each in ours if isinstance(each.who, int)]
        self._hp_at_first = [each.hp for each in ours]
        self._fell_in: dict[Who, int] = {}
        self.routed = False

    @property
    def losses(self) -> list[tuple[Who, int, int]]:
        return [(each.who, hp, each.hp) for each, hp in zip(self.ours, self._hp_at_first, strict=True) if each.hp < hp]

    @property
    def won(self) -> bool:
        return self.routed or not any(self.foes.hp)

    @property
    def lost(self) -> bool:
        """Hirelings do not fight on alone."""
        return not any(map(_HP, self._travellers)) and not self.won

    def round(self, *, parting: bool = False) -> None:
        """In the parting blows of a failed escape, the party deals no damage."""
        foes = self.foes
        foes.rounds += 1
        is_first = foes.rounds == 1
        if is_first and not parting:
            self._opening_trick()
            if self.lost:
                return
        surprise: Surprised = "theirs" if parting else foes.surprise if is_first else ""
        if is_first and not surprise and self._trick is Trick.STRIKES_FIRST:
            surprise = "theirs"
        scuffles = self._blows(surprise, is_first=is_first)
        if self._tell:
            standing = (sum(each.hp > 0 for each in self.ours), sum(hp > 0 for hp in foes.hp))
            fallen = (len(self.ours) - standing[0], len(foes.hp) - standing[1])
            kind = Opponents(foes.creature.one, foes.creature.many, foes.creature.nature, foes.name)
            losses, earlier = self.losses, list(self._fell_in.items())
            self._tell(RoundFought(foes.rounds, kind, scuffles, standing, fallen, surprise, parting, losses, earlier))
            self._fell_in |= {who: foes.rounds for who, _, hp in losses if not hp and who not in self._fell_in}
        if not parting:
            self.try_nerve(fire=is_first and self._trick is Trick.FEARS_FIRE)
        if self._trick is Trick.REGENERATES and not foes.burnt:
            foes.hp = [hp and min(hp + 1, foes.full_hp) for hp in foes.hp]

    def try_nerve(self, *, fire: bool) -> None:
        """Foes check morale once at half their HP, and for whatever else their trick says."""
        foes, trick = self.foes, self._trick
        left, full = sum(foes.hp), foes.full_hp * len(foes.hp)
        is_unshaken = not fire and trick not in _TRICKS_OF_NERVE and (2 * left > full or "half" in foes.nerve_tried)
        if is_unshaken or self.won or self.lost or trick is Trick.FEARLESS:
            return
        reasons = {"half": 2 * left <= full, "wound": trick is Trick.TIMID and left < full}
        new = [reason for reason, holds in reasons.items() if holds and reason not in foes.nerve_tried]
        foes.nerve_tried += new
        if trick is Trick.LED and not foes.hp[0]:
            roll, self.routed = 0, True
        elif (new or fire) and foes.creature.morale < 12:
            roll = self._roll(6, "morale") + self._roll(6, "morale")
            self.routed = roll > foes.creature.morale
        else:
            return
        if self._tell:
            self._tell(NerveTried(foes.called, roll, foes.creature.morale, self.routed))

    def _opening_trick(self) -> None:
        trick, damage = self._trick, 0
        if trick is Trick.BLAST:
            damage = self.foes.danger
            victims = [each for each in self.ours if each.hp and self._roll(20, "blast") > each.hardy]
        elif trick is Trick.DREAD:
            victims = [each for each in self.ours if each.hp and self._roll(20, "dread") > each.steady]
        else:
            return
        for victim in victims:
            victim.hp, victim.shaken = max(victim.hp - damage, 0), trick is Trick.DREAD
        if self._tell:
            self._tell(TrickPlayed(self.foes.called, trick, [each.who for each in victims], damage))

    def _blows(self, surprise: Surprised, *, is_first: bool) -> list[Scuffle]:
        foes, roll = self.foes, self._roll
        line, enemies = [each for each in self.ours if each.hp], [place for place, hp in enumerate(foes.hp) if hp]
        dice = [stepped(each.die, -1) if is_first and each.shaken else each.die for each in line]
        their_die = foes_die(foes.creature.level)
        if is_first and self._trick is Trick.CHARGES:
            their_die = stepped(their_die, 1)
        ours, theirs = [roll(die, "fighter") for die in dice], [roll(their_die, "foe") for _ in enemies]
        scuffles = []
        for us, them in pair_off(len(line), len(enemies)):
            outcome, loser = judge((us, them), ours, theirs)
            gap = abs(_best(ours, us) - _best(theirs, them))
            victim, wound, felled = None, 0, False
            if gap and outcome is WON and surprise != "theirs":
                wound = gap + _WOUNDS.get(self._trick, 0)
                foes.hp[enemies[loser]] = max(foes.hp[enemies[loser]] - wound, 0)
                felled = not foes.hp[enemies[loser]]
            elif gap and outcome is LOST and surprise != "ours":
                victim, wound = line[loser].who, gap - line[loser].armour
                line[loser].hp = max(line[loser].hp - wound, 0)
                felled = not line[loser].hp
            if self._tell:
                swings = [Swing(line[place].who, dice[place], ours[place]) for place in us]
                scuffles.append(Scuffle(swings, [theirs[place] for place in them], victim, wound, felled))
        return scuffles


def _best(rolls: list[int], places: tuple[int, ...]) -> int:
    return rolls[places[0]] if len(places) == 1 else max([rolls[place] for place in places])


@dataclass(frozen=True)
class FightOdds:
    """Of fighting it out, with no blast and no flight."""

    won: float
    someone_down: float
    """A traveller, in a fight that is won or lost."""
    hp_lost: float
    """By all the travellers together, on average."""


def fight_odds(party: Party, settings: CampaignSettings, foes: Standoff, samples: int = SAMPLES) -> FightOdds:
    """The same position always has the same answer."""
    fighters = line_up(party, settings, foes)
    ours = tuple((each.who, each.die, each.hp, each.armour, each.hardy, each.steady) for each in fighters)
    return _sampled(ours, _STANDOFFS.dump_json(foes), samples)


@lru_cache(maxsize=256)
def _sampled(fighters: tuple[tuple[Who, int, int, int, int, int], ...], standoff: bytes, samples: int) -> FightOdds:
    """It is kept, since each ballot draws the card again."""
    foes, dice = _STANDOFFS.validate_json(standoff), random.Random(0).random
    wins = downs = wounds = fought = rolled = 0
    enemies = replace(foes)
    while fought < samples and (rolled < SAMPLED_DICE or fought < FEWEST_SAMPLES):
        ours = [Fighter(*each) for each in fighters]
        enemies.hp, enemies.nerve_tried, enemies.rounds = foes.hp[:], foes.nerve_tried[:], foes.rounds
        melee = Melee(ours, enemies, lambda sides, _: int(dice() * sides) + 1, None)
        while not (melee.won or melee.lost):
            melee.round()
        fought, rolled = fought + 1, rolled + (enemies.rounds - foes.rounds) * (len(ours) + len(foes.hp))
        wins += melee.won
        wounds += sum(before - now for who, before, now in melee.losses if isinstance(who, int))
        downs += any(not each.hp for each in ours if isinstance(each.who, int))
        if fought == SURE_AFTER and {wins, downs} <= {0, fought}:
            break
    return FightOdds(wins / fought, downs / fought, wounds / fought)
