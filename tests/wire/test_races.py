import asyncio

from tests.wire.channel import SEED, button, controls, text
from tests.wire.payloads import ANA, BRAM, OWNER
from tests.wire.troubles import Stall


async def test_a_press_sent_three_times_at_once_counts_once(bot):
    once, thrice = bot.channel(), bot.channel()
    assert await once.raid(SEED) == await thrice.raid(SEED, copies=3)
    await bot.stop()
    assert [text(message) for message in thrice.public] == [text(message) for message in once.public]
    assert not any(controls(message) for message in thrice.public[:-1])


async def test_starts_at_the_same_moment_make_one_raid(bot):
    channel = bot.channel()
    starts = await asyncio.gather(*(channel.slash("raid start", player, seed=SEED) for player in (OWNER, ANA, BRAM)))
    await bot.stop()
    assert len(channel.public) == 1
    assert sum("already under way" in text(*start.created) for start in starts) == 2


async def test_a_post_in_flight_is_not_doubled_and_holds_up_no_other_game(bot):
    held, other = bot.channel(), bot.channel()
    card = await held.bring_up("raid start", seed=SEED)
    stall = bot.discord.trouble("POST */callback", Stall())
    await held.send_press(card, button(card))
    await stall.wait()

    impatient = await held.press()
    assert "moved on" in text(*impatient.created)
    ending = await other.raid(SEED)
    assert held.card == card

    stall.release()
    await held.moved_on(card)
    assert await held.finish() == ending
    assert text(*held.public) == text(*other.public)
