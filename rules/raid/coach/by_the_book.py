"""The policies that play by a book. They read only what the players can see."""

from rules.dice import Dice, d20
from rules.play import Question
from rules.raid.coach.aims import EXPERT, STEADY
from rules.raid.coach.book import Book, book_for
from rules.raid.coach.prospects import presses_on
from rules.raid.coach.situation import Advice, Situation, foes_of, topic
from rules.raid.encounters import ENCOUNTERS
from rules.raid.fight import ROUT_TARGET, can_retreat
from rules.raid.foes import DRAGON_ROW
from rules.raid.plunder import SILPHIUM_WORTH
from rules.raid.questions import Ask, Stake
from rules.raid.state import Raid
from rules.raid.treasure import HOARD_ROW, Prize


def steady(raid: Raid, question: Question) -> str:
    """The coach's own play: to get home, with a good score."""
    return by_the_book(book_for(STEADY), raid, question)


def expert(raid: Raid, question: Question) -> str:
    """Play for the best mean score."""
    return by_the_book(book_for(EXPERT), raid, question)


def by_the_book(book: Book, raid: Raid, question: Question) -> str:
    options = question.options
    match question.kind:
        case Ask.ONWARD:
            return "press_on" if presses_on(book, raid) else "go_home"
        case Ask.FIGHT | Ask.ROUND:
            return _tactic(book, raid, options)
        case Ask.TOLL:
            return "pay" if _advised(book, raid, Advice.PAY, raid.row) else "refuse"
        case Ask.COVEY:
            return "duel" if _advised(book, raid, Advice.DUEL, raid.row, foes_of(raid)) else "trade"
        case Ask.PIT:
            return _at_the_pit(book, raid, options)
        case Ask.POOL:
            return "dive" if _advised(book, raid, Advice.DIVE) else "leave"
        case Ask.HERD:
            return "tame" if _advised(book, raid, Advice.TAME) else "leave"
        case Ask.TAMED:
            return "ride" if _advised(book, raid, Advice.RIDE) else "sell"
        case Ask.FORETOLD:
            return "reroll" if raid.foretold >= DRAGON_ROW else "keep"
        case Ask.SILPHIUM:
            return "fall" if _would_be_thinner(book, raid) else "drink"
        case Ask.ROLL if _stake(book, raid, question.about):
            return f"secret:{question.about}"
        case Ask.SECRETS:
            # Players may have set some aside for other rolls, leaving too few.
            wanted = f"spend:{_stake(book, raid, question.about)}"
            return wanted if wanted in options else "spend:0"
    return options[0]


def secrets_for_the_hoard(prize: Prize) -> int:
    """How many secrets make the last row of the treasure table certain."""
    least_bonus = prize.plus.count if isinstance(prize.plus, Dice) else prize.plus
    return HOARD_ROW - d20.count - least_bonus


def useful_secrets(raid: Raid, stake: str) -> int:
    """The most secrets that can be of use on a roll for treasure or for its worth."""
    if stake == Stake.TREASURE:
        return min(raid.secrets, secrets_for_the_hoard(ENCOUNTERS[raid.row].prize or Prize()))
    return raid.secrets


def _advised(book: Book, raid: Raid, advice: Advice, row: int = 0, foes: str = "") -> bool:
    return book.advises(topic(advice, row, foes), Situation.of(raid))


def _tactic(book: Book, raid: Raid, options: tuple[str, ...]) -> str:
    if "fight_out" in options and "retreat" not in options and "fireball" not in options:
        return "fight_out"
    if "thief" in options and len(raid.band) > 1:
        return "thief"
    situation, foes = Situation.of(raid), foes_of(raid)
    if raid.regalia:
        situation = situation._replace(raiders=len(raid.band))
    # Foes that the book has no page for are more than it ever met.
    for way_out in ("pass", "retreat"):
        if way_out in options and book.advises(topic(Advice.LEAVE, raid.row, foes), situation, otherwise=True):
            return way_out
    if "fireball" in options and book.advises(
        topic(Advice.FIREBALL, raid.row, foes), situation, otherwise=not can_retreat(raid)
    ):
        return "fireball"
    return options[0]


def _at_the_pit(book: Book, raid: Raid, options: tuple[str, ...]) -> str:
    if "fireball" in options and _advised(book, raid, Advice.FIREBALL, raid.row):
        return "fireball"
    return "dive" if "dive" in options and _advised(book, raid, Advice.DIVE, raid.row) else "pass"


def _would_be_thinner(book: Book, raid: Raid) -> bool:
    """Whether the band gains by a death: it is rich, and can leave the fight that it is in."""
    if len(raid.band) < 3 or (raid.foes and not can_retreat(raid)):
        return False
    now = Situation.of(raid)
    thinner = now._replace(raiders=now.raiders - 1)
    return _worth(book, thinner) > _worth(book, now._replace(takings=now.takings - SILPHIUM_WORTH))


def _worth(book: Book, situation: Situation) -> float:
    home = book.aim.going_home(situation.takings / situation.raiders)
    return max(book.aim.worth(book.pressing_on(situation, omen=False)), book.aim.worth(home))


def _stake(book: Book, raid: Raid, stake: str) -> int:
    """How many secrets to put on a roll."""
    if stake == Stake.TREASURE and _advised(book, raid, Advice.STAKE):
        return useful_secrets(raid, stake)
    if stake == Stake.WORTH and raid.multiplier > 1:
        return raid.secrets
    if stake == Stake.ROUT:
        return min(raid.secrets, ROUT_TARGET - 1)
    return 0
