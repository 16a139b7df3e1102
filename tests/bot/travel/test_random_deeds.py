"""Two parties roam on real dice while a GM records, edits, hides and undoes at random. No player is sent a secret."""

import random

import pytest

from rules.travel.records import Faction, Inhabitant, Person, Site, Visit
from tests.bot.gm import edits
from tests.bot.gm.test_secrecy import received
from tests.bot.gm.verbs import records
from tests.bot.night import buttons, labels, menus


class Season:
    def __init__(self, night, second_channel, whims):
        self.night, self.whims = night, whims
        self.travellers = [night.ana, night.bram.at(second_channel)]
        self.townsman = night.player("Dee", night.guild.create_text_channel("tavern"))
        self.secrets, self.recorded = set(), set()

    async def roam(self, player, gm):
        card = player.card("travel/")
        ways = [each for each in labels(card) if each.split()[0] in ("N", "NE", "SE", "S", "SW", "NW")]
        await player.press(self.whims.choice(ways) if ways else None, on=card)

    async def go_home(self, player, gm):
        await player.slash("travel to", destination="home", stop_for="nothing")

    async def happen(self, player, gm):
        await gm.slash("gm roll", what=self.whims.choice(["encounter", "encounter", "feature", "hazard"]))

    async def record(self, player, gm):
        panel = (await gm.press("Details (GM)", on=gm.card("travel/"))).last
        for _ in range(self.whims.randint(1, 3)):
            if deeds := [each for each in buttons(gm.fresh(panel)) if each.custom_id.startswith("deed/")]:
                chosen = self.whims.choice(deeds)
                await gm.press(chosen.label, on=panel)
                self.recorded.add(chosen.custom_id.rpartition("/")[2])

    async def meddle(self, player, gm):
        listing = (await gm.slash("gm people")).last
        if menus(listing):
            await gm.choose(self.whims.choice(menus(listing)[0].options).value, on=listing)
            offered = {"Put before the party", "Dead", "Alive", "Tell the town", "Hide", "Unhide"}
            await gm.press(self.whims.choice(sorted(offered & set(labels(gm.fresh(listing))))), on=listing)

    async def undo(self, player, gm):
        await gm.slash("travel undo")

    async def pry(self, player, gm):
        """Also, whoever is hidden cannot be found."""
        reader = self.whims.choice([player, self.townsman])
        board = (await reader.slash("town")).last
        for label in ("People", "Places"):
            listing = (await reader.press(label, on=board)).last
            if menus(listing):
                about = menus(listing)[-1]
                await reader.choose(self.whims.choice(about.options).value, on=listing, menu=len(menus(listing)) - 1)
        for hidden in records(self.night, Inhabitant, where="hidden"):
            assert not (await reader.slash("travel hex", hex=f"#{hidden.id}")).public

    def check(self):
        people, sites = records(self.night, Person), records(self.night, Site)
        self.secrets |= {words for each in people for words in (each.secret, each.want, each.seat)}
        self.secrets -= {faction.want for faction in records(self.night, Faction)}
        self.secrets |= {each.folk for each in sites} | {"appearing, HD"}
        readers = [*self.travellers, self.townsman]
        sent = "".join(received(self.night, message) for each in readers for message in each.latest(5))
        assert not [words for words in self.secrets if len(words) > 12 and words[:40].lower() in sent]
        visits = {visit.parent: visit for visit in records(self.night, Visit)}
        for site in sites:
            assert site.state == (visits[site.id].state if site.id in visits else "seen")


@pytest.mark.soak
@pytest.mark.parametrize(("seed", "steps"), [(0, 90), (1, 400), (2, 400)])
async def test_no_secret_is_sent_and_the_gms_map_stays_true(night, seeded, second_channel, seed, steps):
    season = Season(night, second_channel, whims := random.Random(seed))
    await edits.configure(night.gm, run_by_gm=True)
    for player in season.travellers:
        await player.slash("travel go", direction="N")
    weights = {
        season.roam: 4, season.go_home: 1, season.happen: 5, season.record: 6, season.meddle: 2, season.undo: 1,
        season.pry: 1,
    }  # fmt: skip
    for _ in range(steps):
        (action,), player = whims.choices(list(weights), list(weights.values())), whims.choice(season.travellers)
        await action(player, night.gm.at(player.channel))
        season.check()
    assert len(season.recorded) > 4
    assert records(night, Person)
