"""The daily raid: one try, the same dice, and nothing given away before 02:00."""

import asyncio
import re

import discord
import pytest

from bot.cards import phone
from bot.cards.raid.daily import strip
from bot.cards.raid.parting import parting_card
from bot.services import erasure
from bot.services.actor import Actor
from bot.services.raid import daily
from bot.services.raid.daily_results import ToldTry
from bot.storage import retention
from bot.storage.daily import Try
from rules import RaidGame
from rules.play import Chose
from rules.raid.coach.by_the_book import steady
from tests.bot.hosting.rigging import sql
from tests.bot.night import controls, labels, menus, text
from tests.bot.raid.daily_play import begin, finish, play, public, rows, table
from tests.bot.raid.staging import stage

pytestmark = pytest.mark.usefixtures("clock")


async def test_everyone_gets_the_same_dice_in_private_and_another_server_gets_its_own(night):
    first, second = await begin(night.ana), await begin(night.bram)
    assert text(first).replace("Ana", "Bram") == text(second)
    assert not public(night)
    assert not {"Odds", "Join"} & set(labels(first))
    guild = night.env.create_guild("Another club")
    stranger = night.player("Dov", guild.create_text_channel("games"), guild)
    await night.env.settle()
    await begin(stranger)
    (one,), (other,) = rows(night, "SELECT seed FROM daily_dice")
    assert one != other
    assert len(one) >= 32


async def test_the_result_is_posted_once_and_there_is_no_second_try(night, known_dice):
    await play(night.ana, "Fight", "Carry")
    (result,) = public(night)
    assert "🦋🦋🦋🦋🦋💀 🏡💰💰\n**Ana** scored **6** · 🔥 1-day streak" in text(result)
    assert not controls(result)
    assert "Raid over · Score 6" in text(await begin(night.ana))
    assert len(public(night)) == len(rows(night, "SELECT 1 FROM daily_tries")) == 1


async def test_a_result_that_was_never_posted_comes_with_the_next_command(night, known_dice):
    await play(night.ana)
    sql(night.settings.database, "UPDATE daily_tries SET announced = 0")
    assert "**Ana** scored" in text(*(await night.ana.slash("raid daily")).public)


async def test_two_devices_share_one_try_and_a_stale_press_changes_nothing(night, known_dice):
    phone, laptop = await begin(night.ana), await begin(night.ana)
    await night.ana.press("Fight", on=phone)
    before = rows(night, "SELECT save FROM games")
    await night.ana.press("Pass", on=laptop)
    assert rows(night, "SELECT save FROM games") == before
    assert "your press changed nothing" in text(night.ana.fresh(laptop))
    assert labels(night.ana.fresh(laptop)) == labels(night.ana.fresh(phone))


async def test_two_presses_at_the_same_moment_count_once(night, known_dice):
    actor = Actor(night.guild.id, night.channel.id, night.ana.id, "Ana", discord.utils.utcnow().timestamp())
    one, other = await asyncio.gather(*(daily.begin_or_resume(night.bot.db, actor) for _ in range(2)))
    assert one.game.id == other.game.id
    button = (night.bot.db, actor, one.game.id, one.game.buttons_version)
    presses = await asyncio.gather(daily.press(*button, "fight"), daily.press(*button, "pass"))
    assert [press.stale for press in presses] == [False, True]


async def test_it_resumes_after_a_restart_and_in_another_channel_beside_a_group_raid(night, known_dice):
    card = await begin(night.ana)
    await night.ana.press("Fight", on=card)
    await night.restart()
    await stage(night, treasure=12)
    elsewhere = night.ana.at(night.guild.create_text_channel("elsewhere"))
    assert text(await begin(elsewhere)) == text(night.ana.fresh(card))
    assert "Score 6" in text(await finish(night.ana, card, "Carry"))
    await night.ana.press("Go home")
    assert "Raid 1 placed" in text(night.ana.card())


async def test_a_try_begun_before_midnight_can_be_finished_until_two(night, known_dice, clock):
    clock.set(day=0, hour=23, minute=59)
    early, late = await begin(night.ana), await begin(night.bram)
    clock.set(day=1, hour=1, minute=59)
    assert text(await begin(night.ana)) == text(early)
    await finish(night.ana, early)
    assert text(await begin(night.ana)) != text(early)
    assert "**Yet to finish:** Bram" in text(await table(night.cleo, "yesterday"))
    clock.set(day=1, hour=2)
    assert "lapsed" in (await night.bram.press(on=late)).whisper
    assert "**Lapsed:** Bram" in text(await table(night.cleo, "yesterday"))
    assert text(await begin(night.bram)).replace("Bram", "Ana") == text(await begin(night.ana))


async def test_nothing_that_another_player_can_see_reveals_the_dice(night, known_dice, clock):
    ending = await play(night.ana, "Fight", "Carry")
    ((id,),) = rows(night, "SELECT game FROM daily_tries")
    met = "Earwigman army"
    seen = []
    for day, hour, minute in ((0, 13, 0), (1, 1, 59)):
        clock.set(day, hour, minute)
        card = await table(night.gm, "yesterday" if day else "today")
        assert "**6** · Ana" in text(card)
        assert not menus(card)
        for command, options in (("raid log", {}), ("raid log", {"raid": 1}), ("raid status", {}), ("raid scores", {})):
            seen.append((await night.gm.slash(command, **options)).text)
        for action in ("daily-log/{}", "log/{}/1/0/open", "log-file/{}", "review/{}", "odds/{}/3", "daily/{}/0/fight"):
            answer = await night.gm.press_id(action.format(id), card)
            assert not answer.last.attachments
            seen.append(answer.text)
        seen.append(text(*night.gm.sees))
    for secret in (met, "regalia", "s80", "The coach,"):
        assert secret not in "\n".join(seen)
    log = await night.ana.press("Read the log", on=ending)
    assert met in log.whisper
    assert "s80" not in text(*night.ana.sees)


async def test_odds_are_off_while_it_is_played(night, known_dice):
    card = await begin(night.ana)
    _, id, version, _ = controls(card)[0].custom_id.split("/")
    assert "The odds" not in (await night.ana.press_id(f"odds/{id}/{version}", card)).text
    assert "played to its end" in (await night.ana.press_id(f"review/{id}", card)).whisper


@pytest.mark.soak
async def test_yesterdays_raids_can_be_read_beside_the_coachs(night, known_dice, clock):
    await play(night.ana, "Fight", "Carry")
    game = RaidGame.start("s80")
    while game.question:
        game.answer(steady(game.state, game.question))
    clock.set(day=1, hour=2)
    card = await table(night.bram, "yesterday")
    assert f"**{game.state.score}** · The coach" in text(card)
    assert "Seed: s80" in text(card)
    assert text(await table(night.cleo, "yesterday")) == text(card)
    (anas,) = menus(card)[0].options
    assert anas.label == "Ana"
    beside = (await night.bram.choose(anas.value, on=card)).last
    assert "**They parted at encounter 1, the earwigman army.** Ana fought, and the coach passed." in text(beside)
    assert re.search(
        r"\*\*Ana\*\* came home after 1 encounter with \d+.💰 for 10 survivors: a score of \*\*6", text(beside)
    )
    assert text(beside).endswith(f"a score of **{game.state.score}**.")
    assert "Carry: Ana" in (await night.bram.press("Read the log", on=beside)).whisper
    assert "Encounter 1 ·" in (await night.bram.press("The coach's log", on=beside)).whisper
    assert "For their next raid" in (await night.bram.press("Review", on=beside)).whisper


async def test_streaks_and_standings(night, known_dice, clock):
    for day, players in enumerate([(night.ana, night.bram), (night.ana,), (night.ana, night.bram)]):
        clock.set(day, hour=12)
        for player in players:
            await play(player)
    await begin(night.cleo)
    today = text(await table(night.cleo))
    assert "Ana · 🔥 3-day streak" in today
    assert "Bram · 🔥 1-day streak" in today
    assert "**Yet to finish:** Cleo" in today
    scores = (await night.ana.slash("raid scores")).text
    assert re.search(r"The daily raid, this month\n.* · Ana · 3 days\n.* · Bram · 2 days\n", scores)
    assert "streak: **3 days**" in scores
    assert "No ranked raid yet" in scores
    clock.set(day=4, hour=13)
    assert "No daily raid streak" in (await night.ana.slash("raid scores")).text


async def test_being_forgotten_covers_it_and_is_no_second_try(night, known_dice, clock):
    await play(night.ana)
    await night.ana.press("Forget me", on=(await night.ana.slash("forget-me")).last)
    assert "Ana" not in text(await table(night.bram)) + (await night.bram.slash("raid scores")).text
    assert "have had today's try" in (await night.ana.slash("raid daily")).whisper
    now = discord.utils.utcnow().timestamp()
    await erasure.sweep(night.bot.db, night.bot.jobs, [night.guild.id], now + erasure.DAY)
    assert rows(night, "SELECT user, ticket FROM daily_tries") == [(None, None)]
    assert rows(night, "SELECT user FROM members") == [(None,)]


async def test_a_servers_erasure_covers_it(night, known_dice):
    await play(night.ana)
    await retention.erase_server(night.bot.db, night.guild.id)
    assert rows(night, "SELECT 1 FROM daily_tries UNION SELECT 1 FROM daily_dice") == []


@pytest.mark.parametrize(
    ("survivors", "dead", "takings", "shown"),
    [
        (0, 12, 0, "💀💀💀💀💀💀 🪦"),
        (1, 20, 1200, "🦋💀💀💀💀💀 🏡💰💰💰💰💰"),
        (6, 6, 25, "🦋🦋🦋💀💀💀 🏡💰💰"),
        (11, 1, 0, "🦋🦋🦋🦋🦋💀 🏡"),
        (40, 1, 0, "🦋🦋🦋🦋🦋💀 🏡"),
        (40, 0, 0, "🦋🦋🦋🦋🦋🦋 🏡"),
    ],
)
def test_the_strip(survivors, dead, takings, shown):
    assert strip(Try(1, 1, 1, False, 0, survivors, dead, takings, 1, False, 0, 0, "Ana")) == shown


async def test_one_death_in_twelve_shows_a_skull(night, monkeypatch):
    monkeypatch.setattr("bot.storage.daily.token_hex", lambda length: "a-0")
    await play(night.ana, "Fight")
    assert rows(night, "SELECT survivors FROM daily_tries") == [(11,)]
    assert "🦋🦋🦋🦋🦋💀" in text(*public(night))


def told(seed, policy):
    game = RaidGame.start(seed)
    events = list(game.events)
    while game.question:
        option = policy(game.state, game.question)
        events += [Chose(option), *game.answer(option)]
    return ToldTry(Try(1, 1, 1, False, game.state.score, 1, 0, 0, 1, False, 0, 0, "Ana"), events)


def fights_once(raid, question):
    return {"fight": "fight", "round": "retreat", "onward": "go_home"}.get(question.kind) or question.options[0]


def goes_round_by_round(raid, question):
    answer = steady(raid, question)
    return "next" if answer == "fight_out" else answer


@pytest.mark.parametrize(
    ("policy", "story"),
    [
        (
            fights_once,
            r"parted at encounter 1, the earwigman army.\*\* Ana fought, and the coach passed.\s+.*lost \d+ raiders",
        ),
        (goes_round_by_round, "made the coach's own choices, from first to last"),
    ],
)
def test_the_story_of_where_a_try_and_the_coach_parted(policy, story):
    assert re.search(story, parting_card(told("s2", policy), told("s2", steady)).embeds[0].description)


@pytest.mark.parametrize(
    ("seed", "presses", "news"), [("s80", ("Fight", "Carry"), "Came home"), ("s16", ("Fight",), "The fight is lost")]
)
async def test_an_ending_fits_a_phone_and_keeps_the_last_blow(night, monkeypatch, seed, presses, news):
    monkeypatch.setattr("bot.storage.daily.token_hex", lambda length: seed)
    ending = await play(night.ana, *presses)
    assert news in text(ending)
    assert sum(map(phone.embed_height, ending.embeds)) + 2 * phone.CONTROL_ROW <= phone.SCREEN
