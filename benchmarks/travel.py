"""What travel costs in CPU time and disk, from a press to its picture. Run it as `python -m benchmarks.travel`."""

import asyncio
import random
import sys
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from time import process_time

from bot.cards.live import live_pages
from bot.cards.world.maps import map_card
from bot.services import live
from bot.services.actor import Actor
from bot.services.stored_party import StoredParty
from bot.services.travel import actions as parties
from bot.services.travel import joining, turns
from bot.services.travel.view import PartyView
from bot.services.world import maps
from bot.storage import changes, records, servers, whereabouts
from bot.storage.database import Database
from bot.storage.files import Installation
from bot.storage.games import Shown
from rules.travel.events import Walked
from rules.travel.hexes import DIRECTIONS, SIZE, Hex
from rules.travel.orders.travel import Begin
from rules.travel.records import Ground, Record, Site
from rules.travel.terrain import LANDS, Terrain

MOST_RATIO = 1.5
MOST_PICTURE_SECONDS, MOST_PICTURE_BYTES = 0.05, 200_000
MOST_MAP_SECONDS, MOST_UPLOAD_BYTES = 2.0, 10 * 2**20
EARLY_DAY, LATE_DAY = 10, 1000
TRAVELLERS, LAPS = 4, 5
CIRCUIT = [direction for direction in DIRECTIONS for _ in range(2)]
"""Twelve moves that end where they began, and so stay on the smallest map."""
ACTOR = Actor(server=1, channel=1, user=1, name="Ana", now=0)


@dataclass
class Walk:
    """A party on a database of its own. Every one has the same seeds."""

    db: Database
    id: int
    moves: list[float] = field(default_factory=list)
    pictures: list[tuple[float, int]] = field(default_factory=list)

    async def party(self) -> StoredParty:
        async with self.db.reading() as tx:
            return await StoredParty.here(tx, ACTOR)

    async def size(self) -> int:
        async with self.db.reading() as tx:
            return int(await tx.value("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"))

    async def press(self, party: StoredParty, option: str) -> PartyView:
        return await parties.press(self.db, ACTOR, self.id, party.game.buttons_version, option)

    async def answer_questions(self) -> StoredParty:
        while question := (party := await self.party()).save.question:
            await self.press(party, question.options[0])
        return party

    async def wander_until(self, day: int) -> None:
        """In long legs, so that most hexes are new."""
        whims, turn = random.Random(day), 0
        while (party := await self.answer_questions()).save.party.day < day:
            while whims.random() < 0.2 or not party.save.party.hex.step(DIRECTIONS[turn % 6]):
                turn += whims.choice((-1, 1))
            await self.press(party, DIRECTIONS[turn % 6])
        last = party.game.last_event
        await live.mark_shown(self.db, self.id, Shown(1, last + 1, last, party.game.card_version))

    async def chart(self, hexes: list[Hex]) -> None:
        """Make these hexes known, with a feature in every fourth and a route through every third column."""
        async with self.db.transaction() as tx:
            party = await StoredParty.here(tx, ACTOR)
            game, made = party.game, list[Record]()
            rolled = await records.places(tx, party.viewer, hexes)
            for hex in hexes:
                dice = random.Random(hex.number)
                if not rolled[hex.number].terrain:
                    made.append(
                        Ground(id=records.fresh_id(hex), hex=hex, terrain=Terrain.of(*dice.choices(LANDS, k=2)))
                    )
                if dice.random() < 0.25:
                    made.append(Site(id=records.fresh_id(hex), hex=hex, sight="A statue, holding out one empty hand"))
            await records.add(tx, game.campaign, map(records.Stored, made))
            await records.teach(tx, game.campaign, (records.Knowing(record.id, game.number) for record in made))
            legs = (Walked(start, end) for start, end in pairwise(hexes) if start.column == end.column)
            await whereabouts.walk(tx, game, (leg for leg in legs if leg.start.column % 3 == 0))

    async def time_move(self, direction: str) -> None:
        party = await self.answer_questions()
        start = process_time()
        view = await self.press(party, direction)
        last = live_pages(view, view.game.shown.event + 1)[-1]
        await live.mark_shown(self.db, self.id, Shown(1, last.seq, view.game.last_event, view.game.card_version))
        if last.card.upload:
            drawing = process_time()
            size = len(last.card.upload.make())
            self.pictures.append((process_time() - drawing, size))
            self.moves.append(process_time() - start)


@asynccontextmanager
async def walk(seed: str = "benchmark") -> AsyncIterator[Walk]:
    with TemporaryDirectory() as folder:
        db = Database(Path(folder) / "hexwing.db")
        await db.open(Installation(1, 0, 1), changes.triggers())
        try:
            async with db.transaction() as tx:
                # With no GM the bot would play out each fight, and the party would not last.
                await servers.set_settings(tx, await servers.enrol(tx, ACTOR.server), run_by_gm=True)
                await tx.run("UPDATE campaigns SET seed = ?", (seed,))
                party = await StoredParty.create(tx, ACTOR)
                party.save.seed, party.save.party.boat = seed, True
                await turns.give(party, Begin(), ACTOR.now)
            for number in range(TRAVELLERS):
                await joining.join(db, ACTOR, name=f"Traveller {number}")
            yield Walk(db, party.game.id)
        finally:
            await db.close()


def report(line: str, met: bool) -> bool:
    print(line if met else f"{line}  MISSED")
    return met


async def compare(what: str, small: Walk, large: Walk, most_ratio: float = MOST_RATIO) -> bool:
    """They take turns, so that a busy machine slows both alike. Each lap is undone, so that both stay on their day."""
    for _ in range(LAPS):
        for direction in CIRCUIT:
            for each in (small, large):
                await each.time_move(direction)
        for each in (small, large):
            for _ in CIRCUIT:
                await parties.take_back(each.db, ACTOR)
    first, second = mean(small.moves), mean(large.moves)
    line = f"A move {what}: {1000 * first:.1f} ms against {1000 * second:.1f} ms, {second / first:.2f} times"
    return report(line, second / first <= most_ratio)


async def time_whole_map(explored: Walk) -> bool:
    start = process_time()
    chart = await maps.map_of(explored.db, ACTOR, None)
    upload = map_card(chart).upload
    assert upload
    size, taken = len(upload.make()), process_time() - start
    line = f"The whole map of {len(chart.known):,} hexes: {taken:.2f} s, {size / 2**20:.1f} MB"
    return report(line, taken < MOST_MAP_SECONDS and size <= MOST_UPLOAD_BYTES)


def sum_up_pictures(expeditions: Iterable[Walk]) -> bool:
    times, sizes = zip(*(picture for each in expeditions for picture in each.pictures), strict=True)
    taken = f"{1000 * mean(times):.0f} ms on average, {1000 * max(times):.0f} ms at worst"
    line = f"The card's picture: {taken}; {max(sizes) / 1000:.0f} KB at most"
    return report(line, mean(times) < MOST_PICTURE_SECONDS and max(sizes) < MOST_PICTURE_BYTES)


def square(first: int, side: int) -> list[Hex]:
    return [Hex(column, row) for column in range(first, first + side) for row in range(first, first + side)]


async def measure() -> list[bool]:
    async with walk() as small, walk() as large, walk() as young, walk() as old:
        await small.chart(square(47, 10))
        await large.chart(square(0, SIZE))
        for each in (small, large):
            # Undo stops at a homecoming, so the circuit has to keep clear of the town.
            await each.press(await each.party(), "SE")
        met = [await compare("on 100 known hexes and on 10,000", small, large), await time_whole_map(large)]

        await young.wander_until(EARLY_DAY)
        await old.wander_until(LATE_DAY)
        growth = (await old.size() - await young.size()) / (LATE_DAY - EARLY_DAY)
        met.append(await compare(f"on day {EARLY_DAY} and on day {LATE_DAY:,}", young, old))
        met.append(sum_up_pictures((small, large, young, old)))
        print(f"The database grows by {growth / 1000:.1f} KB for each day that {TRAVELLERS} travellers explore")
        return met


def main() -> int:
    return 0 if all(asyncio.run(measure())) else 1


if __name__ == "__main__":
    sys.exit(main())
