"""Random joins, leaves, gifts and undos in two channels, in which nothing is eaten or found, so no total may change."""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import pytest

from bot.services.actor import Actor
from bot.services.town import characters, trade
from bot.services.town.sheets import edit as edit_sheet
from bot.services.travel import actions, channels, joining, sheets
from bot.services.world.settings import change_settings
from rules.errors import Refusal
from rules.travel.hexes import Direction
from rules.travel.orders.sheets import Edit
from tests.bot.travel.verbs import QUIET, TRACES

NAMES = ["Wren", "Oda", "Pike", "Rue", "Sorrel", "Teal"]
GM = Actor(server=1, channel=1, user=99, name="Gwen", now=0, manages_server=True)


class Club:
    def __init__(self, db, dice, whims):
        self.db, self.dice, self.whims = db, dice, whims
        self.players = {
            name: Actor(server=1, channel=1, user=user, name=name, now=0) for user, name in enumerate(NAMES, 1)
        }

    async def start(self):
        await change_settings(self.db, GM, {"eating": False})
        for rations, (name, player) in enumerate(self.players.items()):
            sheet, _ = await joining.join(self.db, player, name=name)
            edit = Edit(
                traveller=sheet.member.seat, take=(f"{name}'s lamp", "Rope"), numbers={"rations": rations, "coin": 7}
            )
            await edit_sheet(self.db, player, sheet.member.character, lambda *_, edit=edit: edit)
        # Or an undo would rightly take the outfit back.
        await actions.disband(self.db, GM, sheet.game)

    async def belongings(self):
        total = Counter()
        for id in range(1, len(NAMES) + 1):
            sheet = (await characters.profile(self.db, GM, id)).sheet
            total += Counter(item.text for item in sheet.items) + Counter(rations=sheet.rations, coin=sheet.coin)
        return total

    async def join(self, player):
        await joining.join(self.db, player, name=player.name)

    async def leave(self, player):
        sheet = await sheets.editable(self.db, player, None)
        await sheets.leave(self.db, player, sheet.game, sheet.member.seat)

    async def give(self, player):
        """To anyone, in the party or out of it. Each player's character has the player's own number."""
        items = (await characters.profile(self.db, player, player.user)).sheet.items
        key = self.whims.choice([*(trade.item_key(item.text) for item in items), "coin", "rations"])
        await trade.give(self.db, player, player.user, self.whims.randint(1, len(NAMES)), key, self.whims.randint(1, 4))

    async def retire(self, player):
        """With an heir, and straight back out of retirement."""
        own = (await sheets.editable(self.db, player, None)).member.character
        heir = self.whims.choice(await sheets.roster(self.db, player)).member.character
        await characters.set_status(self.db, player, own, "retired", heir)
        await characters.set_status(self.db, player, own, "living")

    async def move(self, player):
        """Traces leave the turn open, so that the other actions have to wait for it."""
        party = await actions.here(self.db, player)
        self.dice |= self.whims.choice([QUIET, TRACES])
        option = "veer_off" if party.question else self.whims.choice([Direction.N, Direction.S])
        await actions.press(self.db, player, party.game.id, party.game.buttons_version, option)

    async def undo(self, player):
        await actions.take_back(self.db, self.whims.choice([player, replace(GM, channel=player.channel)]))

    async def disband(self, player):
        gm = replace(GM, channel=player.channel)
        await actions.disband(self.db, gm, (await actions.here(self.db, gm)).game.id)

    async def bring(self, player):
        number = self.whims.choice(await channels.parties(self.db, GM)).number
        await channels.bring(self.db, replace(GM, channel=player.channel), number)


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(3))
async def test_no_item_ration_or_coin_is_made_or_lost(night, dice, seed):
    whims = random.Random(seed)
    club = Club(night.bot.db, dice, whims)
    await club.start()
    expected, done = await club.belongings(), Counter()
    assert (expected["Rope"], expected["rations"], expected["coin"]) == (6, 15, 42)
    weights = {
        club.join: 8,
        club.leave: 3,
        club.retire: 5,
        club.give: 10,
        club.move: 5,
        club.undo: 6,
        club.disband: 0.4,
        club.bring: 1,
    }
    for step in range(400):
        (action,) = whims.choices(list(weights), list(weights.values()))
        player = replace(whims.choice(list(club.players.values())), channel=whims.choice([1, 1, 2]), now=100 * step)
        with suppress(Refusal):
            await action(player)
            done[action] += 1
            assert await club.belongings() == expected, f"after step {step}, {action.__name__}"
    assert done.keys() == weights.keys()
