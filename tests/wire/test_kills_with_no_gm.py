"""An expedition with no GM against the real process, which is killed at each kind of the referee's questions."""

import asyncio
import shutil
import sys

from rules.travel.save import PartySave
from tests.bot.hosting.rigging import sql
from tests.seeded import seeded_hexwing
from tests.wire.channel import button, controls, text
from tests.wire.stand_in import PATIENCE
from tests.wire.troubles import Stall

SEED = 4
"""Its first expedition meets every one of `KINDS`, and comes home."""
KINDS = {"delve", "trap", "encounter", "round", "dig"}
MOST_PRESSES = 40


def saved(bot):
    saves = sql(bot.database, "SELECT save FROM games")
    assert len(saves) == 1, "the traveller has died, so the test needs another seed"
    return PartySave.model_validate_json(saves[0][0])


def kind_of_question(bot):
    question = saved(bot).question
    return question and question.kind


def shown(card):
    return text(card), [item.get("label") for item in controls(card)]


async def settled(bot):
    """A card is marked as shown just after it is posted, and a kill between the two would have it told again."""
    async with asyncio.timeout(PATIENCE):
        while sql(bot.database, "SELECT 1 FROM games WHERE shown_version < version"):
            await asyncio.sleep(0.02)


async def restart(bot):
    await bot.kill()
    await bot.start()


async def expedition(bot, channel, *, with_kills):
    """To the rumour and home, by Fight or else the first button. Returns each card, and the kinds of question."""
    cards, kinds = [], set()
    await channel.bring_up("travel status")
    while not button(channel.card, "Notice board"):
        assert len(cards) < MOST_PRESSES
        card, kind = channel.card, kind_of_question(bot)
        choice, is_new = button(card, "Fight") if kind == "encounter" else button(card), kind and kind not in kinds
        if with_kills and is_new:
            await restart(bot)
        if with_kills and is_new and kind == "encounter":
            # The first round is fought and stored, but nobody has seen it. The player presses again.
            stall = bot.discord.trouble("POST */callback", Stall())
            await channel.send_press(card, choice)
            await stall.wait()
            await restart(bot)
            assert kind_of_question(bot) == "round"
        await channel.send_press(card, choice)
        await channel.moved_on(card)
        await settled(bot)
        cards.append(shown(channel.card))
        kinds.add(kind)
    await bot.stop()
    return cards, kinds


def outcome(bot):
    return saved(bot).party, sql(bot.database, "SELECT data FROM events ORDER BY seq")


async def test_a_kill_at_any_question_plays_on_to_the_same_cards_and_sheets(bot, tmp_path):
    channel, copy = bot.channel(), tmp_path / "before.db"
    # Only the campaign's making is rigged: once its seeds are stored, the bot as it ships rolls every die from them.
    await bot.stop()
    await bot.start((sys.executable, "-c", seeded_hexwing(SEED), "run"))
    await channel.bring_up("travel scout")
    await bot.stop()
    shutil.copy(bot.database, copy)

    await bot.start()
    cards, kinds = await expedition(bot, channel, with_kills=False)
    calm = outcome(bot)
    assert kinds >= KINDS

    shutil.copy(copy, bot.database)
    await bot.start()
    assert await expedition(bot, channel, with_kills=True) == (cards, kinds)
    assert outcome(bot) == calm
