import asyncio
import multiprocessing
import re
import subprocess
import sys
from dataclasses import replace
from math import ceil

import psutil
import pytest

from bot.cards.raid.figures import how_often
from bot.cards.raid.odds import odds_card
from bot.services.raid.workers import Worker
from rules.errors import Refusal
from rules.raid.band import new_raid
from rules.raid.coach.counsel import counsel
from rules.raid.game import RAIDS, Position, RaidGame, RaidSave
from rules.raid.odds import odds
from tests.bot.night import labels, text
from tests.bot.raid.staging import save_of, stage, stored
from tests.rules.raid.script import band

PIRATES, PIT, CYCLOPS = 4, 9, 17


def position(treasure=0):
    checkpoint = replace(new_raid(), encounters=1, foretold=1, treasure=treasure)
    return RaidGame(RaidSave(format=1, seed="odds", checkpoint=checkpoint)).position()


@pytest.fixture
async def worker():
    worker = Worker(odds, "Odds", stays=True)
    yield worker
    worker.close()


def odds_at(seed):
    return "\n".join(embed.description for embed in odds_card(counsel(RaidGame.start(seed).position())).embeds)


@pytest.mark.process
async def test_odds_answer_anyone_privately_and_leave_the_raid_as_it_was(night):
    await stage(night, treasure=120, foretold=0)
    before = await stored(night)
    answer = await night.cleo.press("Odds")
    assert not answer.public
    assert re.search(r"Press on: a small risk\n.*\*\*is wiped out 1 time in \d+\*\*", answer.whisper)
    assert "Go home: safe\nThe raid ends now, with a score of **10**." in answer.whisper
    assert "The coach's choice: Press on" in answer.whisper
    assert await stored(night) == before


@pytest.mark.process
async def test_the_round_after_odds_is_posted_below_them_and_the_next_is_drawn_in_place(night):
    await stage(night)
    await night.ana.press("Press on")
    old = night.ana.card()
    await night.ana.press("Odds")
    await night.ana.press("Fight")
    latest = night.ana.sees[-1]
    assert "Round 1" in text(latest)
    assert not labels(night.ana.fresh(old))
    assert not (await night.ana.press("Next round")).messages
    assert "Round 2" in text(night.ana.fresh(latest))


def test_a_safe_option_reads_as_safe_and_the_coach_says_why():
    card = odds_at("s2")
    assert "Fight: deadly, if fought to the end\nFighting to the end, the band **is wiped out 2 times in 3**." in card
    assert "Pass: safe\nNobody dies. Nothing is gained, and the score stays 0.\n" in card
    assert "choice: Pass.**\n12 raiders beat the army (4 leaders in front) only 1 time in 3, and passing is" in card


def test_an_easy_fight_never_looks_safer_than_passing():
    assert re.findall(r"### \S+ (.*)", odds_at("s9")) == ["Fight: a small risk", "Pass: safe", "Fireball: a small risk"]


def card_at(raid, row, faces=()):
    raid.foretold = row
    found = counsel(Position(checkpoint=RAIDS.dump_json(raid), faces=faces, answers=("press_on",)))
    return "\n".join(embed.description for embed in odds_card(found).embeds)


def test_a_cornered_bands_figures_count_on_the_fireball_and_the_coach_owns_what_waiting_costs():
    found = counsel(RaidGame.start("ff7dfe17df4fea2f").position())
    fight, fireball = (found.appraisals[option].chance for option in ("fight", "fireball"))
    assert fireball.wiped <= fight.wiped < 0.22  # With no fireball at all, the dragon wins 1 time in 3.
    more = round(fight.lost_in_a_win) - round(fireball.lost_in_a_win)
    advice = odds_card(found).embeds[-1].description
    assert re.search(rf"Waiting .*costs about {more} raiders? more, but may save the fireball", advice)


def test_the_coach_sets_the_fireball_against_the_figure_that_the_card_gives_for_waiting():
    card = odds_at("0bc59c1dbed2c731")
    times, of = map(int, re.search(r"if need be, the band \*\*is wiped out (\d+) times? in (\d+)", card).groups())
    assert f"by waiting only {of - times} times in {of}." in card


@pytest.mark.parametrize("seed", ["s2", "s9"])
def test_the_score_of_a_win_is_a_sum_that_a_reader_can_check(seed):
    wins = re.findall(
        r"costs about (\d+) raiders, leaving (\d+) to share about (\d+).💰: a score of (\d+)", odds_at(seed)
    )
    assert wins
    for dead, left, treasure, score in (map(int, win) for win in wins):
        assert (dead + left, score) == (12, ceil(treasure / left))


def test_a_fight_that_hardly_ever_kills_is_green_and_its_prize_shows_though_the_score_stays():
    card = card_at(band(30, treasure=31, fireballs=1, encounters=3), PIRATES, (1, 1))
    assert "🟢 Fireball: almost safe" in card
    assert re.search(r"If none dies, 30 share about (3[2-9]|4\d).💰: still a score of 2", card)


def test_a_hopeless_fight_that_can_be_left_is_deadly_only_if_fought_to_the_end():
    assert "Fight: deadly, if fought to the end" in card_at(band(1, encounters=3), CYCLOPS)


def test_options_that_are_too_close_to_call_are_said_to_be():
    game = RaidGame.load(save_of(new_raid(), treasure=20, foretold=PIT))
    game.answer("press_on")
    advice = odds_card(counsel(game.position())).embeds[-1].description
    assert re.search(r"\*\*Too close to call\*\* between (Pass and Dive|Dive and Pass)\.\n.*The coach leans to", advice)


def test_a_dare_that_mostly_kills_its_raider_is_not_called_a_small_risk():
    game = RaidGame.load(save_of(new_raid(), foretold=PIT))
    game.answer("press_on")
    assert "Dive: risks one raider\nThe raider **dies" in odds_card(counsel(game.position())).embeds[0].description


@pytest.mark.parametrize(
    ("chance", "told", "opposite"),
    [
        (0.2, "1 time in 5", "4 times in 5"),
        (0.41, "2 times in 5", "3 times in 5"),
        (0, "almost never", "almost every time"),
    ],
)
def test_a_chance_and_its_opposite_add_up(chance, told, opposite):
    assert (how_often(chance), how_often(1 - chance)) == (told, opposite)


@pytest.mark.process
async def test_fifty_presses_share_one_answer_from_one_spawned_worker(worker):
    before = set(multiprocessing.active_children())
    answers = await asyncio.gather(*(worker.answer(position()) for _ in range(50)))
    assert all(answer is answers[0] for answer in answers)
    assert await worker.answer(position()) is answers[0]
    (child,) = set(multiprocessing.active_children()) - before
    assert isinstance(child, multiprocessing.get_context("spawn").Process)


@pytest.mark.process
async def test_a_worker_that_dies_is_replaced(worker):
    before = set(multiprocessing.active_children())
    await worker.answer(position())
    (child,) = set(multiprocessing.active_children()) - before
    child.kill()
    assert (await worker.answer(position(treasure=24))).home_score == 2


@pytest.mark.process
async def test_a_worker_that_freezes_is_given_up_on_and_replaced(worker, monkeypatch):
    before = set(multiprocessing.active_children())
    await worker.answer(position())
    (child,) = set(multiprocessing.active_children()) - before
    psutil.Process(child.pid).suspend()
    with monkeypatch.context() as impatient, pytest.raises(Refusal, match=r"not ready after 0\.1 seconds"):
        impatient.setattr(f"{Worker.__module__}.ANSWER_SECONDS", 0.1)
        await worker.answer(position(treasure=24))
    assert (await worker.answer(position(treasure=24))).home_score == 2
    assert not child.is_alive()


PARENT = """
import asyncio, sys
from bot.services.raid.workers import Worker
from rules.raid.odds import odds
from rules.raid.game import Position

async def main():
    worker = Worker(odds, "Odds", stays=True)
    await worker.answer(Position.model_validate_json(sys.argv[1]))
    print("ready", flush=True)
    await asyncio.Event().wait()

asyncio.run(main())
"""


@pytest.mark.process
def test_the_worker_exits_with_a_killed_parent():
    command = [sys.executable, "-c", PARENT, position().model_dump_json()]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as parent:
        assert parent.stdout.readline() == "ready\n"
        parent.kill()
        # The worker holds the same pipe, so it ends only when the worker has.
        assert parent.communicate(timeout=60)[0] == ""


def test_a_share_that_counts_unsold_silphium_says_so():
    assert re.search(
        r"Shares include 5.💰 more at home for silphium", card_at(band(9, silphium=1, encounters=3), CYCLOPS)
    )


def test_the_usual_score_of_raiding_on_names_what_it_hangs_on():
    game = RaidGame.load(save_of(replace(new_raid(), fireballs=0), encounters=4, foretold=0))
    advice = odds_card(counsel(game.position())).embeds[-1].description
    assert "with 12 raiders, no fireball and 4 encounters done, raiding on" in advice
