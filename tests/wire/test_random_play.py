import random

from tests.wire.channel import SEED
from tests.wire.monkey import Monkey
from tests.wire.stand_in import blank


async def test_whatever_is_typed_or_pressed_is_answered_within_discords_limits(bot):
    raid, party = bot.channel(), bot.channel()
    await raid.bring_up("raid start", seed=SEED)
    await party.bring_up("travel scout")
    monkey = Monkey([raid, party], random.Random(1))
    for _ in range(150):
        await monkey.act()
    await bot.stop()

    standing = bot.discord.messages
    thinking = [
        it.what for it in bot.discord.interactions.values() for m in it.created if blank(m) and m["id"] in standing
    ]
    assert not thinking
