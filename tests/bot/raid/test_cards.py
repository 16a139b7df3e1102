"""Random raids, with every card that they make held against Discord's limits."""

import random
import re
from dataclasses import replace
from itertools import permutations

import pytest

from bot.cards.live import live_pages
from bot.cards.logbook import record_card
from bot.cards.raid.odds import odds_card
from bot.cards.raid.reasons import case_for, why
from bot.cards.raid.stakes import stakes
from bot.interactions.sending import payload
from bot.services import live, logbooks
from bot.services.actor import Actor
from bot.services.raid import actions as raids
from bot.storage import changes, games
from bot.storage.database import Database
from bot.storage.files import Installation
from bot.storage.games import Shown
from rules.raid.band import new_raid
from rules.raid.coach.counsel import counsel
from rules.raid.foes import COVEY_ROW
from rules.raid.game import RaidGame
from rules.raid.odds import has_odds
from rules.raid.questions import Ask
from rules.raid.state import Kind, Raider
from tests.bot.raid.staging import a_raid_at_each_question, save_of
from tests.wire.limits import message_faults

RAW = re.compile(r"[a-z]_[a-z]|\b(None|True|False)\b|[a-z]{2}:\d|\b1 (raiders|foes|secrets|fireballs|encounters)\b")


@pytest.fixture
async def db(tmp_path):
    db = Database(tmp_path / "hexwing.db")
    await db.open(Installation(1, 0, 1), changes.triggers())
    yield db
    await db.close()


def voter(number):
    return Actor(1, 1, number, "*|~" * 10 + f"{number:02}", 0.0)


def band_of(size, rng):
    kinds = [rng.choice(list(Kind)) for _ in range(size)]
    band = [
        Raider(n, f"Meadowsweet {n}", kind, rng.choice((4, 6, 8)), rides=n % 2 > 0) for n, kind in enumerate(kinds, 1)
    ]
    raid = replace(new_raid(), band=band, recruited=size, secrets=size, silphium=2, fireballs=2, earwax=1, treasure=999)
    raid.line_up()
    return raid


async def check(card):
    view = (await payload(replace(card, upload=None), edit=True))["view"]
    body = {"embeds": [embed.to_dict() for embed in card.embeds], "components": view.to_components()}
    assert not list(message_faults(body))
    shown = [piece for embed in card.embeds for piece in (embed.title, embed.description)]
    shown += [getattr(control, "label", None) for row in card.rows for control in row]
    assert not RAW.search("\n".join(filter(None, shown)))


async def play(db, rng, save, voters):
    """Plays only through the controls on the cards. Returns the kinds of question that came up."""
    id, asked = (await raids.start(db, voters[0])).game.id, set()
    for each in voters[1:]:
        await raids.join(db, each)
    async with db.transaction() as tx:
        game = await games.get(tx, id)
        game.save = save
        await games.put(tx, game)
    for _ in range(30):
        view = await live.view(db, id, only_if_stale=False)
        pages = live_pages(view, view.game.shown.page_start)
        for page in pages:
            await check(page.card)
        await live.mark_shown(db, id, Shown(1, pages[-1].seq, view.game.last_event, view.game.card_version))
        if not (question := view.question):
            break
        asked.add(question.kind)
        controls = [each for row in pages[-1].card.rows for each in row if each.custom_id.startswith("raid/")]
        control = rng.choice([*controls, *controls[:1] * 3])
        option = rng.choice(control.options).value if hasattr(control, "options") else control.custom_id.split("/")[-1]
        assert option in question.options
        await raids.press(db, rng.choice(voters), id, view.game.buttons_version, option)
    else:
        await raids.call_off(db, replace(voters[0], manages_messages=True), id)
    for number in range(1, (await logbooks.chapter(db, voters[0], id, None))[1] + 1):
        opened, _, told = await logbooks.chapter(db, voters[0], id, number)
        for part in (0, -1):
            await check(record_card(opened, number, part, told))
    return asked


@pytest.mark.soak
async def test_every_question_makes_a_card_within_the_limits(db):
    rng, asked = random.Random("cards"), set()
    for kind, save in a_raid_at_each_question().items():
        asked |= await play(db, rng, save, [voter(1)])
        assert kind in asked
    assert asked == set(Ask)


@pytest.mark.soak
async def test_every_question_has_its_odds_and_a_reason_for_any_option_over_any_other(monkeypatch):
    for name, little in {"FIRST_WORK": 0, "CLOSE_WORK": 0, "CHANCE_WORK": 1, "HAUL_SAMPLES": 5}.items():
        monkeypatch.setattr(f"rules.raid.coach.counsel.{name}", little)
    games = [RaidGame.load(save) for save in a_raid_at_each_question().values()]
    for row, size in ((14, 60), (16, 5), (19, 1), (20, 2)):
        games.append(RaidGame.load(save_of(band_of(size, random.Random(row)), foretold=row)))
        games[-1].answer("press_on")
    weighed = [counsel(game.position()) for game in games if has_odds(game.question)]
    assert len({found.question.kind for found in weighed}) >= len(Ask) - 2
    for found in weighed:
        await check(odds_card(found))
        for better, worse in permutations(found.appraisals, 2):
            assert not RAW.search(why(found, better, worse).sentence + case_for(found, better).sentence)


@pytest.mark.soak
async def test_a_band_of_sixty_makes_cards_within_the_limits_in_every_encounter(db):
    rng = random.Random("sixty")
    for row in range(1, 21):
        assert await play(db, rng, save_of(band_of(60, rng), f"row {row}", foretold=row), [voter(1)])


async def test_and_a_vote_of_fifty_long_names(db):
    assert await play(db, random.Random("fifty"), save_of(new_raid()), [voter(n) for n in range(1, 51)])


def test_a_covey_that_attacks_promises_no_prize_however_few_are_left():
    raid = replace(new_raid(), fireballs=2)
    raid.band = raid.band[:3]
    thinned = 0
    for seed in range(40):
        game = RaidGame.load(save_of(raid, str(seed), foretold=COVEY_ROW))
        game.answer("press_on")
        if game.question.kind == Ask.FIGHT and game.answer("fireball") and game.question.kind == Ask.FIGHT:
            thinned += len(game.state.foes) <= 3
            assert "There is no prize" in " ".join(stakes(game.state, game.question)[1])
    assert thinned
