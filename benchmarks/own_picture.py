"""What a GM's picture costs to import and to walk on. Run it as `python -m benchmarks.own_picture`.

Two campaigns have the largest map of `own_world`, and one then gets a JPEG of 60 by 60 hexes and 15 million pixels.
While that is imported, another task asks for the database every 10 ms, as another server's press would.
"""

import asyncio
import sys
from time import perf_counter, process_time

from benchmarks.own_world import compare_moves, largest_map
from benchmarks.travel import ACTOR, Walk, report, walk
from bot.cards.campaign.map_import import preview_card
from bot.services.campaign import map_import
from tests.bot.own_world.drawn_maps import DrawnMap

MOST_SECONDS, MOST_RATIO, LONGEST_WAIT = 10.0, 1.3, 1.0


async def bring(into: Walk, file: bytes) -> None:
    preview = await map_import.propose(into.db, ACTOR, file)
    await asyncio.to_thread(lambda: preview_card(preview).drawn())
    await map_import.accept(into.db, ACTOR, preview.upload, warned=True)


async def time_import(into: Walk) -> bool:
    file, waits = DrawnMap(60, 60, size=40, numbered=True).file("JPEG"), []
    start, importing = process_time(), asyncio.create_task(bring(into, file))
    while not importing.done():
        asked = perf_counter()
        await asyncio.sleep(0.01)
        async with into.db.reading():
            waits.append(perf_counter() - asked - 0.01)
    await importing
    taken = process_time() - start
    line = f"Importing a picture of 3,600 hexes: {taken:.2f} s; others waited at most {1000 * max(waits):.0f} ms"
    return report(line, taken < MOST_SECONDS and max(waits) < LONGEST_WAIT)


async def measure() -> list[bool]:
    async with walk() as drawn, walk() as pictured:
        for each in (drawn, pictured):
            await bring(each, largest_map())
        return [
            await time_import(pictured),
            await compare_moves("on the drawn map and on the picture", drawn, pictured, MOST_RATIO),
        ]


def main() -> int:
    return 0 if all(asyncio.run(measure())) else 1


if __name__ == "__main__":
    sys.exit(main())
