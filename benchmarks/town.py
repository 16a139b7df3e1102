"""What `/town` and a homecoming cost in CPU time as a campaign grows. Run it as `python -m benchmarks.town`.

Four characters walk a hex out and back, in each direction in turn, and form a new party after every five expeditions.
"""

import asyncio
import sys
from dataclasses import dataclass, field
from statistics import median
from time import process_time

from benchmarks.travel import ACTOR, TRAVELLERS, Walk, report, walk
from bot.cards.live import live_pages
from bot.cards.town.board import board_card
from bot.cards.town.reports import report_card
from bot.services import live
from bot.services.stored_party import StoredParty
from bot.services.town.board import board
from bot.services.travel import actions, joining
from bot.storage.games import Shown
from rules.travel.hexes import DIRECTIONS

FEW, MANY, TIMED = 10, 1000, 30
YOUNG_TOWNS = 4
"""Timing a town ages it, so more samples need more towns."""
EXPEDITIONS_OF_A_PARTY = 5
MOST_RATIO = 1.2


@dataclass
class Town:
    walk: Walk
    expeditions: int = 0
    boards: list[float] = field(default_factory=list)
    homecomings: list[float] = field(default_factory=list)

    async def grow(self, expeditions: int) -> None:
        for _ in range(expeditions):
            await self.go_out_and_back()

    async def go_out_and_back(self, *, timed: bool = False) -> None:
        direction = DIRECTIONS[self.expeditions % len(DIRECTIONS)]
        await self.walk.press(await self.walk.party(), direction)
        party = await self.walk.answer_questions()
        await self._mark_shown(party.game.last_event, party.game.card_version)
        start = process_time()
        view = await self.walk.press(party, direction.opposite)
        if timed and view.reports:
            for card in (report_card(view.reports[0]), live_pages(view, view.game.shown.event + 1)[-1].card):
                card.drawn()
            self.homecomings.append(process_time() - start)
        party = await self.walk.answer_questions()
        await self._mark_shown(party.game.last_event, party.game.card_version)
        self.expeditions += 1
        if self.expeditions % EXPEDITIONS_OF_A_PARTY == 0:
            await self._form_a_new_party()

    async def time_board(self) -> None:
        start = process_time()
        board_card(await board(self.walk.db, ACTOR))
        self.boards.append(process_time() - start)

    async def _mark_shown(self, last_event: int, card_version: int) -> None:
        await live.mark_shown(self.walk.db, self.walk.id, Shown(1, last_event + 1, last_event, card_version))

    async def _lighten_the_packs(self) -> None:
        """Or years of herbs and injuries would slow the old town's party, and add a night's camp to each homecoming."""
        async with self.walk.db.transaction() as tx:
            party = await StoredParty.here(tx, ACTOR)
            for sheet in party.save.party.travellers:
                sheet.items, sheet.troubles = [], {}
            await party.store()

    async def _form_a_new_party(self) -> None:
        await self._lighten_the_packs()
        await actions.disband(self.walk.db, ACTOR, self.walk.id)
        for number in range(TRAVELLERS):
            sheet, _ = await joining.join(self.walk.db, ACTOR, name=f"Traveller {number}")
        self.walk.id = sheet.game


async def measure() -> bool:
    young_boards, young_homecomings = [], []
    async with walk() as long:
        old = Town(long)
        await old.grow(MANY)
        for _ in range(YOUNG_TOWNS):
            async with walk() as short:
                young = Town(short)
                await young.grow(FEW)
                await _time_in_turns(young, old)
            young_boards += young.boards
            young_homecomings += young.homecomings
    results = [
        _compare("/town", young_boards, old.boards),
        _compare("A homecoming", young_homecomings, old.homecomings),
    ]
    return all(results)


async def _time_in_turns(young: Town, old: Town) -> None:
    """In turns, so that a busy machine slows both alike."""
    for _ in range(10 * TIMED):
        await young.time_board()
        await old.time_board()
    for _ in range(TIMED):
        await young.go_out_and_back(timed=True)
        await old.go_out_and_back(timed=True)


def _compare(what: str, young: list[float], old: list[float]) -> bool:
    first, second = median(young), median(old)
    costs = f"{1000 * first:.1f} ms against {1000 * second:.1f} ms, {second / first:.2f} times"
    return report(f"{what} after {FEW} and after {MANY:,} expeditions: {costs}", second / first <= MOST_RATIO)


def main() -> int:
    return 0 if asyncio.run(measure()) else 1


if __name__ == "__main__":
    sys.exit(main())
