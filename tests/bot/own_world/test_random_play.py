"""Random play, and the search for leaked secrets, on an imported map of each grid."""

import random

import pytest

from rules.maps.writer import write_text_mapper
from rules.travel.grid import Grid
from rules.travel.hexes import TOWN, Hex
from tests.bot.gm.test_secrecy import MARKER, play
from tests.bot.gm.verbs import query
from tests.bot.own_world.verbs import bring, random_world, taken
from tests.bot.travel.test_random_play import Table

DAYS = 25


class Searchers(Table):
    """They also search, which is in the panel behind the card."""

    def _option(self, whim):
        at_dawn = not (self.party.today.hexes or self.view.question)
        if at_dawn and whim < 0.7 and any(way.open for way in self.view.ways.values()):
            return "search"
        return super()._option(whim)


@pytest.mark.soak
@pytest.mark.parametrize("grid", Grid)
async def test_two_parties_wander_over_a_map_and_off_its_edge(night, grid):
    world, whims = random_world(2, grid), random.Random(1)
    await bring(night.gm, write_text_mapper(world))
    rows = [f"{hex},{whims.choice(['landmark', 'concealed'])},Keyed {hex}" for hex in list(world.hexes)[::3]]
    await bring(night.gm, "\n".join(["Hex,Kind,Name", *rows]), "key.csv")
    tables = [Searchers(night.bot.db, channel, whims, night.guild.id) for channel in (1, 2)]
    for table in tables:
        await table.start(2)
    walked = set()
    while going := [table for table in tables if table.party.day <= (DAYS if walked - world.hexes.keys() else 99)]:
        table = whims.choice(going)
        await table.play()
        walked.add(table.party.hex)
        assert not table.view.map.at(table.party.hex).terrain.open_water
        assert all(grid.distance(*leg) == 1 for leg in table.view.map.route)

    assert walked - world.hexes.keys()
    for table in tables:
        assert all(table.terrain[hex] == world.hexes[hex].terrain for hex in table.terrain.keys() & world.hexes.keys())
    assert query(night, "SELECT 1 FROM known JOIN records ON record = id WHERE data ->> 'presence' = 'concealed'")


@pytest.mark.soak
@pytest.mark.parametrize("grid", Grid)
async def test_no_player_receives_a_keys_secrets(night, grid):
    hexes = grid.within(TOWN, 4)
    swap = "option swap-even-odd\n" * grid.odd + "option horizontal" * grid.pointy
    await bring(
        night.gm, "\n".join([swap, *(f"{hex} trees" for hex in hexes), f"{TOWN} town", f'0102 hill town "{MARKER}"'])
    )
    rows = [
        *(f"{hex},,Mound {hex},A mound.,{MARKER} within" for hex in hexes if hex not in (TOWN, Hex(50, 49))),
        f"5049,,,,{MARKER} aside",
        f"{TOWN},concealed,,{MARKER} cellar,",
        f"0202,landmark,{MARKER} spire,{MARKER} far off,",
    ]
    await bring(night.gm, "\n".join(["Hex,Kind,Name,Read aloud,Secret", *rows]), "key.csv")
    await night.ana.slash("travel go")
    await night.gm.slash("gm screen")

    everything = await play(night, seed=1, steps=12)
    assert "a mound" in everything
    assert MARKER not in everything
    for form in ("map", "key"):
        assert MARKER.encode() in await taken(night, form)
        assert MARKER.encode() not in await taken(night, form, "players")
