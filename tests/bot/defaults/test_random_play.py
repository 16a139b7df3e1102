"""Two parties, a bystander and a GM do whatever comes into their heads, and three promises are checked at each step."""

import random
from collections import Counter

import pytest

from bot.services.actor import Actor
from bot.services.town import characters
from rules.travel.hexes import DIRECTIONS, TOWN
from rules.travel.records import Person, Stash, Treasure, Writing
from rules.travel.save import PartySave
from tests.bot.gm.test_secrecy import MARKER, received
from tests.bot.gm.verbs import journal, query, records, save_table
from tests.bot.night import labels, menus
from tests.bot.own_world.verbs import bring
from tests.bot.travel.verbs import ENCOUNTER, QUIET, disband, press

CUP = "A tin cup"
NEARBY = [str(hex) for hex in TOWN.within(1) if hex != TOWN]


class Evening:
    def __init__(self, night, dice, second_channel, whims):
        self.night, self.dice, self.whims = night, dice, whims
        self.travellers = [night.ana, night.bram, night.cleo.at(second_channel)]
        self.players = [*self.travellers, night.player("Dee", night.guild.create_text_channel("tavern"))]
        self.authors, self.sent = {}, []

    async def start(self):
        gm = self.night.gm
        rows = [f"{hex},Mound {hex},{MARKER} prose,{MARKER} secret" for hex in TOWN.within(3) if hex != TOWN]
        await bring(gm, "\n".join(["Hex,Name,Description,GM notes", *rows]), "key.csv")
        for name, entries in [(f"{MARKER}-plots", f"{MARKER} plot"), ("herb-looks", MARKER), ("treasure", CUP)]:
            await save_table(gm, name, entries)
        await gm.slash("gm people", add=f"{MARKER} the spy")
        await gm.slash("gm hex", hex=NEARBY[0], note="Ana, Bram, Cleo and Dee are being followed")
        self.authors = dict.fromkeys(self.texts(), gm.id)
        for player in self.travellers:
            await player.slash("party join")
        # One expedition is over already, so that its find waits in town.
        for action in (self.move, self.find, self.go_home):
            await action(self.night.ana)

    def texts(self):
        return {record.id: record.text for kind in (Writing, Person) for record in records(self.night, kind)}

    async def treasures(self):
        """How many are unshared, waiting in town, and on sheets."""
        night = self.night
        gm = Actor(night.guild.id, night.channel.id, night.gm.id, "Gwen", 0, manages_server=True)
        ids = query(night, "SELECT id FROM characters")
        sheets = [(await characters.profile(night.bot.db, gm, id)).sheet for (id,) in ids]
        return Counter(
            unshared=sum(len(PartySave.load(save).party.loot) for (save,) in query(night, "SELECT save FROM games")),
            in_town=len(records(night, Stash)),
            carried=sum(item.text.startswith(CUP) for sheet in sheets for item in sheet.items),
        )

    async def move(self, player):
        self.dice |= self.whims.choice([QUIET, ENCOUNTER])
        await player.slash("travel go", direction=self.whims.choice(DIRECTIONS).value)

    async def go_home(self, player):
        self.dice |= QUIET
        await player.slash("travel to", destination="home")

    async def find(self, player):
        await self.night.gm.at(player.channel).slash("gm roll", what="treasure")

    async def share(self, player):
        await player.slash("party join")
        if "Share treasure" in labels(player.card("travel/")):
            card = (await press(player, "Share treasure")).last
            if offered := menus(card):
                await player.choose(offered[-1].options[0].value, on=card, menu=len(offered) - 1)

    async def regroup(self, player):
        await disband(self.night.gm.at(player.channel))
        await player.slash("party join")

    async def write(self, player):
        words = f"{self.whims.choice(self.players).name} {self.whims.randrange(1000)}"
        what = self.whims.choice([{"text": words}, {"name": words}, {"erase": True}])
        await player.slash("travel note", hex=self.whims.choice(NEARBY[:2]), **what)

    async def undo(self, player):
        await player.slash("travel undo")

    async def be_forgotten(self, player):
        await player.press("Forget me", on=(await player.slash("forget-me")).last)

    async def pry(self, player):
        self.sent.append(repr(await player.suggestions("table roll", "table")))
        for table in ("herb-looks", "recurring-characters", "plots"):
            await player.slash(self.whims.choice(["table roll", "table show"]), table=table)
        await player.slash("travel hex", hex=self.whims.choice(NEARBY))
        await player.slash("town")


@pytest.mark.soak
@pytest.mark.parametrize(("seed", "steps"), [(0, 60), (1, 200), (2, 200)])
async def test_no_prose_leaks_no_text_is_changed_and_no_treasure_is_lost(night, dice, second_channel, seed, steps):
    whims = random.Random(seed)
    evening, places = Evening(night, dice, second_channel, whims), set()
    await evening.start()
    of_a_party = {evening.move: 5, evening.go_home: 3, evening.find: 4, evening.share: 3, evening.regroup: 1}
    weights = of_a_party | {evening.write: 7, evening.undo: 3, evening.be_forgotten: 1, evening.pry: 1}
    for step in range(steps):
        (action,) = whims.choices(list(weights), list(weights.values()))
        player, before = whims.choice(evening.travellers if action in of_a_party else evening.players), evening.texts()
        await action(player)
        when = f"at step {step}, {player.name}'s {action.__name__}"

        evening.sent += [received(night, message) for each in evening.players for message in each.latest(8)]
        assert MARKER not in "".join(evening.sent), when
        evening.sent.clear()

        after = evening.texts()
        evening.authors = dict.fromkeys(after, player.id) | evening.authors
        assert {evening.authors[id] for id, _ in before.items() ^ after.items()} <= {player.id}, when

        treasures = await evening.treasures()
        assert treasures.total() == len(records(night, Treasure)), when
        places |= set(+treasures)

    assert places == {"unshared", "in_town", "carried"}
    assert len(set(evening.authors.values())) > 2
    told = await journal(night, night.gm)
    assert MARKER not in told
