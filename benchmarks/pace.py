"""How many round trips to Discord pass before a press shows the next card. Run it as `python -m benchmarks.pace`."""

import asyncio
import statistics
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.wire.process import on_a_stand_in

ROUND_TRIP = 0.2
"""Seconds. This far from Discord, a player waits for the network and not for the CPU."""
PRESSES = 20
MOST_TRIPS = 1.5


async def trips_to_the_next_card(channel):
    await channel.discord.quiet(1.2 * ROUND_TRIP)
    start = perf_counter()
    await channel.step()
    return (perf_counter() - start) / ROUND_TRIP


async def measure(folder):
    """The round trips that each press took, for each game."""
    trips = {"raid": [], "travel": []}
    async with on_a_stand_in(folder) as bot:
        await bot.start()
        refereed, party, raid = bot.channel(), bot.channel(), bot.channel()
        await refereed.bring_up("travel scout")
        bot.discord.delay = ROUND_TRIP
        trips["refereed"] = [await trips_to_the_next_card(refereed) for _ in range(PRESSES)]
        bot.discord.delay = 0
        await party.slash("gm panel")
        await party.bring_up("travel scout")
        await raid.bring_up("raid start", seed="a")
        bot.discord.delay = ROUND_TRIP
        for number in range(PRESSES):
            if raid.ending:
                raid = bot.channel()
                await raid.bring_up("raid start", seed=f"a-{number}")
            trips["raid"].append(await trips_to_the_next_card(raid))
            trips["travel"].append(await trips_to_the_next_card(party))
        await bot.stop()
    return trips


def main():
    with TemporaryDirectory() as folder:
        trips = asyncio.run(measure(Path(folder)))
    four_in_five = {game: statistics.quantiles(each, n=5)[-1] for game, each in trips.items()}
    for game, figure in four_in_five.items():
        print(f"Round trips to the next {game} card, for 4 presses in 5: {figure:.1f}; at most {MOST_TRIPS}")
    return 0 if max(four_in_five.values()) <= MOST_TRIPS else 1


if __name__ == "__main__":
    sys.exit(main())
