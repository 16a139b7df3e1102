"""The encounter table."""

from collections.abc import Callable

from rules.dice import Dice, d4, d6, d8, d20
from rules.play import Play
from rules.raid.band import candidates, pick, recruit
from rules.raid.checks import contest, decisive_contest
from rules.raid.events import DragonStirred, Gained, Outcome, Paid, Settled
from rules.raid.fight import Army, Fight, face
from rules.raid.foes import DEMON, DEMON_ROW, muster
from rules.raid.plunder import gain, gain_worth
from rules.raid.questions import Ask, Check, Stake
from rules.raid.secrets import offer
from rules.raid.state import Kind, Raid
from rules.raid.treasure import roll_treasure

Encounter = Callable[[Raid, Play], None]


def meet_foes(raid: Raid, play: Play) -> None:
    face(raid, play, muster(play, raid.row, len(raid.band)))


def guarded_treasure(*, rolls: int = 1, plus: Dice | int = 0) -> Encounter:
    """The commonest encounter: foes whom the band may fight for rolls on the treasure table."""

    def encounter(raid: Raid, play: Play) -> None:
        meet_foes(raid, play)
        if Fight(raid, play).won():
            roll_treasure(raid, play, rolls, plus)

    return encounter


def aphidwomen(raid: Raid, play: Play) -> None:
    if not candidates(raid, Check.APHIDS):
        play.tell(Settled(Outcome.PASSED, Check.APHIDS))
        return
    suitor = pick(raid, play, Check.APHIDS)
    outcomes = [contest(raid, play, suitor, Check.APHIDS, d4, deadly=False) for _ in range(play.roll(d6, "contests"))]
    gain(raid, play, outcomes.count(Outcome.WON), "nectar")


def myconid_city(raid: Raid, play: Play) -> None:
    if earlier := raid.encounters - 1:
        raid.secrets += earlier
        raid.quiet = False
    play.tell(Gained("secrets", earlier))


def prophet(raid: Raid, play: Play) -> None:
    raid.omen = True
    raid.visions += 1


def partridgemen(raid: Raid, play: Play) -> None:
    meet_foes(raid, play)
    if len(raid.foes) > len(raid.band):
        Fight(raid, play, forced=True, prize=False).won()
        return
    choice = offer(raid, play, Ask.COVEY, ("trade", "duel", "pass"), [Stake.WORTH])
    if choice == "trade":
        gain_worth(raid, play, d4, source="trade")
    elif choice == "duel":
        _duel(raid, play)
    else:
        play.tell(Settled(Outcome.PASSED))


def _duel(raid: Raid, play: Play) -> None:
    outcome = decisive_contest(raid, play, pick(raid, play, Check.DUEL), Check.DUEL, d8, deadly=True)
    play.tell(Settled(outcome, Check.DUEL))
    if outcome is Outcome.WON:
        recruit(raid, play, Kind.PARTRIDGEMAN, 4, len(raid.foes) - 1)
    elif raid.band and offer(raid, play, Ask.GRUDGE, ("leave", "attack")) == "attack":  # noqa: SIM102
        if Fight(raid, play, forced=True).won():
            gain_worth(raid, play, d4, source="spoils")


def centipede_pit(raid: Raid, play: Play) -> None:
    outcome = Outcome.TIED
    while raid.band and outcome is not Outcome.WON:
        options = ["dive"] * any(raider.flies for raider in raid.band) + ["fireball"] * bool(raid.fireballs)
        choice = offer(raid, play, Ask.PIT, (*options, "pass"))
        if choice == "dive":
            outcome = _dive(raid, play)
        elif choice == "fireball":
            raid.fireballs -= 1
            play.tell(Settled(outcome := Outcome.WON, "burnt_pit"))
        else:
            play.tell(Settled(Outcome.PASSED, Check.PIT))
            return
    roll_treasure(raid, play)


def _dive(raid: Raid, play: Play) -> Outcome:
    diver = pick(raid, play, Check.PIT)
    for _ in range(3):
        if (outcome := contest(raid, play, diver, Check.PIT, d4, deadly=True)) is not Outcome.WON:
            break
    play.tell(Settled(outcome, Check.PIT))
    return outcome


def earwigman_army(raid: Raid, play: Play) -> None:
    meet_foes(raid, play)
    if Army(raid, play).won():
        roll_treasure(raid, play, rolls=4, plus=d4)


def dragon(raid: Raid, play: Play) -> None:
    meet_foes(raid, play)
    mood = play.roll(d4, "mood")
    play.tell(DragonStirred(mood, penniless=not raid.treasure))
    if mood in (2, 3) and raid.treasure and offer(raid, play, Ask.TOLL, ("pay", "refuse")) == "pay":
        play.tell(Paid(raid.treasure))
        raid.treasure = 0
    elif Fight(raid, play, forced=mood > 1).won():
        roll_treasure(raid, play, plus=d8)


def demon(raid: Raid, play: Play) -> None:
    foes = [DEMON]
    while (row := play.roll(d20, "backup") + 4) >= DEMON_ROW:
        foes.append(DEMON)
    foes += muster(play, row, len(raid.band))
    face(raid, play, sorted(foes, key=lambda foe: -foe.die))
    Fight(raid, play, forced=True, prize=False).won()


ENCOUNTERS: dict[int, Encounter] = {
    1: aphidwomen,
    2: myconid_city,
    3: prophet,
    4: guarded_treasure(),  # pirates
    5: guarded_treasure(),  # barnaclemen
    6: guarded_treasure(),  # earwigman guards
    7: partridgemen,
    8: guarded_treasure(),  # reavers
    9: centipede_pit,
    10: guarded_treasure(plus=d4),  # warband
    11: guarded_treasure(plus=d4),  # grimlocks
    12: guarded_treasure(plus=4),  # wasps
    13: guarded_treasure(rolls=2),  # knights
    14: earwigman_army,
    15: guarded_treasure(),  # spider
    16: guarded_treasure(plus=1),  # swans
    17: guarded_treasure(plus=2),  # cyclops
    18: guarded_treasure(plus=4),  # roc
    19: dragon,
    20: demon,
}
