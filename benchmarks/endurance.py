"""The real process on a stand-in Discord, raid after raid. Run it as `python -m benchmarks.endurance`."""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.wire.process import on_a_stand_in

PRESSES, LAPS, CHANNELS = 50_000, 10, 20
MOST_GROWTH = 1.05
"""From the end of the first lap, when the caches are warm, to the end of the last."""


async def raid(channel, seed):
    """Returns how many presses it took."""
    await channel.bring_up("raid start", seed=seed)
    presses = 1
    while not channel.ending:
        await channel.step()
        presses += 1
    return presses


async def measure():
    with TemporaryDirectory() as folder:
        async with on_a_stand_in(Path(folder)) as bot:
            await bot.start(log_level="warning")
            process, channels = psutil.Process(bot.pid), [bot.channel() for _ in range(CHANNELS)]
            presses, raids, sizes = 0, 0, []
            cpu = sum(process.cpu_times()[:2])
            for lap in range(1, LAPS + 1):
                while presses < lap * PRESSES // LAPS:
                    presses += sum(await asyncio.gather(*(raid(each, f"{raids} {each.id}") for each in channels)))
                    raids += CHANNELS
                    # The stand-in's own memory is not under test, and it searches what it holds.
                    bot.discord.messages.clear()
                    bot.discord.files.clear()
                sizes.append(process.memory_info().rss / 2**20)
            cpu = sum(process.cpu_times()[:2]) - cpu
            await bot.stop()
            stored = bot.database.stat().st_size
    flat = sizes[-1] <= MOST_GROWTH * sizes[0]
    print(
        f"Memory in MB after each {PRESSES // LAPS:,} presses:",
        *(f"{size:.1f}" for size in sizes),
        "MISSED" * (not flat),
    )
    print(f"{presses:,} presses in {CHANNELS} channels: {1000 * cpu / presses:.1f} ms of CPU each")
    print(f"The database grows by {stored / raids / 1000:.1f} KB for each raid of {presses / raids:.0f} presses")
    return flat


def main():
    return 0 if asyncio.run(measure()) else 1


if __name__ == "__main__":
    sys.exit(main())
