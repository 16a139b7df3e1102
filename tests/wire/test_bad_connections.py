"""What only a real socket can do to a post. The refusals that SimCord can make are in tests/bot/hosting."""

import pytest

from tests.wire import troubles
from tests.wire.channel import SEED, button, text


async def test_a_broken_connection_rolls_nothing_twice_and_loses_nothing(bot):
    calm = bot.channel()
    ending = await calm.raid(SEED)
    for trouble in (troubles.reset, troubles.gibberish, troubles.rate_limit(0.01)):
        channel = bot.channel()
        card = await channel.bring_up("raid start", seed=SEED)
        bot.discord.trouble("POST */callback", trouble)
        await channel.press()
        while channel.card == card:
            await channel.answered(channel.send_press(card, button(card)))
        await channel.moved_on(card)
        assert await channel.finish() == ending
        assert text(*channel.public) == text(*calm.public)
    assert "game 2: a post failed" in bot.log


async def test_a_post_that_arrives_unconfirmed_leaves_one_playable_game(bot):
    calm, channel = bot.channel(), bot.channel()
    ending = await calm.raid(SEED)
    await channel.bring_up("raid start", seed=SEED)
    bot.discord.trouble("POST */callback", troubles.reset_on_the_way_back)
    await channel.step()
    assert await channel.finish() == ending
    await bot.stop()
    assert text(*channel.public) == text(*calm.public)
    # The bot cannot know that its answer arrived, so it tries to tell the player that it may not have.
    assert "answered twice" in bot.discord.faults.pop()


async def test_a_long_rate_limit_on_a_channel_does_not_hold_up_its_game(bot):
    channel = bot.channel()
    card = await channel.bring_up("raid start", seed=SEED)
    bot.discord.trouble("POST */callback", troubles.refusal(404, 10062))
    bot.discord.trouble("PATCH */channels/*", troubles.rate_limit(3600))
    await channel.send_press(card, button(card))
    await channel.moved_on(card)
    assert await channel.finish()


@pytest.mark.logs_errors
async def test_a_traceback_that_quotes_a_url_leaves_out_its_token(bot):
    channel = bot.channel()
    stall = bot.discord.trouble("POST */callback", troubles.Stall(then=troubles.gibberish))
    await channel.send_command("travel go", [{"name": "direction", "type": 3, "value": "n", "focused": True}], kind=4)
    await stall.wait()
    stall.release()
    await bot.logs("/.../callback")
    assert "interaction-token" not in bot.log
