"""What a GM's largest map costs to import and to walk on. Run it as `python -m benchmarks.own_world`.

The map has 99 by 99 hexes, 2,000 sites that each have a name, a description and a secret, 20 towns, and ten rivers and
ten roads from edge to edge. The import is timed from the upload, through the drawn preview, to the commit.
"""

import asyncio
import random
import sys
from time import perf_counter, process_time

from benchmarks.travel import ACTOR, Walk, compare, report, square, walk
from bot.cards.campaign.map_import import preview_card
from bot.services.campaign import map_import
from rules.errors import Refusal
from rules.maps.reader import MAX_BYTES
from rules.travel.hexes import TOWN

MOST_SECONDS, MOST_RATIO, MOST_REFUSAL_SECONDS = 5.0, 1.2, 0.5
SIDE, SITES, TOWNS, LINES = 99, 2000, 20, 10
LANDS = ("grass", "trees", "hill", "mountains", "swamp", "desert", "forest-hill", "bushes")


def largest_map() -> bytes:
    """A Markdown page with the map in a fence, and its key below."""
    dice, hexes = random.Random(1), square(1, SIDE)
    away = [hex for hex in hexes if hex != TOWN]
    places = dice.sample(away, SITES + TOWNS - 1)
    towns = {hex: f' town "Market {hex}"' for hex in (TOWN, *places[SITES:])}
    lines = ["```text-mapper", *(f"{hex} {dice.choice(LANDS)}{towns.get(hex, '')}" for hex in hexes)]
    for at in range(5, SIDE, SIDE // LINES + 1):
        lines += [f"{at:02}01-{at:02}{SIDE} river", f"01{at:02}-{SIDE}{at:02} trail"]
    lines.append("```")
    for hex in sorted(places[:SITES]):
        lines += [
            f"### {hex} The Barrow of King {hex.number}",
            f"A low green mound, ringed by {hex.number} leaning stones, with a door of black oak on its north side.",
            f"- **Secret:** The king is awake, and has {hex.number} coins with which to pay for news of his heirs.",
        ]
    return "\n".join(lines).encode()


async def time_import(into: Walk) -> bool:
    file, start = largest_map(), process_time()
    preview = await map_import.propose(into.db, ACTOR, file)
    preview_card(preview).drawn()
    previewed = process_time()
    await map_import.accept(into.db, ACTOR, preview.upload, warned=True)
    taken, hexes = process_time() - start, len(preview.fit.world.hexes)
    line = f"Importing {hexes:,} hexes with {SITES:,} sites: {taken:.2f} s"
    return report(f"{line}, of which the preview {previewed - start:.2f} s", taken < MOST_SECONDS)


async def time_refusal(into: Walk) -> bool:
    file, start = largest_map().ljust(MAX_BYTES + 1), perf_counter()
    try:
        await map_import.propose(into.db, ACTOR, file)
    except Refusal as refusal:
        taken = perf_counter() - start
        return report(f"Refused in {1000 * taken:.0f} ms: {refusal}", taken < MOST_REFUSAL_SECONDS)
    return report("A file over the limit was not refused", met=False)


async def compare_moves(what: str, one: Walk, other: Walk, most_ratio: float) -> bool:
    # A lap from the town would end in a homecoming, which cannot be undone.
    for each in (one, other):
        await each.press(await each.party(), "N")
    return await compare(what, one, other, most_ratio)


async def measure() -> list[bool]:
    async with walk() as new, walk() as mapped:
        return [
            await time_import(mapped),
            await compare_moves("on a new world and on the map", new, mapped, MOST_RATIO),
            await time_refusal(mapped),
        ]


def main() -> int:
    return 0 if all(asyncio.run(measure())) else 1


if __name__ == "__main__":
    sys.exit(main())
