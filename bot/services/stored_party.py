"""One stored party: its save, who may speak for it, and what it knows."""

import secrets
from typing import Self

from bot.services.actor import Actor
from bot.services.refusals import Outsider
from bot.services.stored_campaign import StoredCampaign
from bot.services.stored_game import GameWords, StoredGame
from bot.storage import expeditions, servers, visibility
from bot.storage.changes import History
from bot.storage.database import Tx
from bot.storage.games import Game
from bot.storage.members import Member
from bot.storage.records import ALL_NEWS, Viewer
from bot.storage.servers import Server
from rules.errors import Refusal
from rules.travel.orders.sheets import A_GM
from rules.travel.records import Stash, Treasure
from rules.travel.save import PartySave
from rules.travel.state import Loot, Party

OWN_CHOICE_SECONDS = 60


class StoredParty(StoredGame):
    """`travel/turns.py` gives it orders, and `travel/decisions.py` has its votes."""

    kind = "party"
    words = GameWords(
        start_command="/travel scout",
        status_command="/travel status",
        end_command="/party disband",
        none_here="There is no party in this channel. /travel scout starts one.",
        over="That party has disbanded.",
    )

    def __init__(self, tx: Tx, game: Game, save: PartySave, server: Server) -> None:
        super().__init__(tx, game)
        self.save, self.server = save, server
        self.catch_up()

    @classmethod
    async def _open(cls, tx: Tx, game: Game) -> Self:
        return cls(tx, game, PartySave.load(game.save), await servers.find(tx, game.server))

    @classmethod
    async def create(cls, tx: Tx, actor: Actor) -> Self:
        """A party at the town, which has yet to look about or to have anyone in it."""
        server = await servers.enrol(tx, actor.server)
        game = await cls._create_row(tx, actor, server.campaign)
        game.parent_channel = actor.parent_channel
        return cls(tx, game, PartySave(seed=secrets.token_hex(16), party=Party(hex=server.settings.home)), server)

    @classmethod
    async def readable_until(cls, tx: Tx, actor: Actor, game: Game) -> int:
        """While a party is in the wilds, the town reads its journal only as far as its last homecoming."""
        is_insider = actor.channel == game.channel or any(member.user == actor.user for member in game.members)
        if is_insider or actor.is_gm(await servers.find(tx, game.server)):
            return game.last_event
        if game.status != "damaged" and (await cls.load(tx, game)).in_town:
            return game.last_event
        if expedition := await expeditions.latest_return(tx, game.campaign, game.number):
            return expedition.last_event
        raise Refusal(f"Party {game.number} has never come home, so the town has not read its journal.")

    def _serialise(self) -> str:
        return self.save.save()

    def catch_up(self) -> None:
        """Go behind the screen of the channel, and in a town take the town's date."""
        self.game.screened |= self.server.is_screened(self.game.channel, self.game.parent_channel)
        if self.game.status == "live" and self.in_town and self.save.turn is None:
            self.save.party.wait_until(self.server.day)

    @property
    def in_town(self) -> bool:
        return self.server.settings.is_town(self.save.party.hex)

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.game.campaign, self.game.number, ALL_NEWS if self.in_town else self.game.news)

    @property
    def history(self) -> History:
        return History(self.game.campaign, self.game.channel, self.game.id)

    def campaign(self) -> StoredCampaign:
        return StoredCampaign(self.tx, self.server, self.viewer, self.save.party.hex)

    def admit(self, actor: Actor) -> None:
        if not actor.is_gm(self.server) and not self.seat_of(actor.user):
            raise Outsider("Only the party's travellers, or a GM, can do that. Join, and then try again.", self.game)
        for member in self.roster:
            if member.user == actor.user:
                member.left_server = False
        if actor.channel == self.game.channel:
            self.game.parent_channel = actor.parent_channel
            self.catch_up()

    def author(self, actor: Actor) -> int:
        """Who a change to a sheet is put down to: the actor's seat, or `A_GM`."""
        member = self.seat_of(actor.user)
        return member.seat if member else A_GM

    @property
    def chooser(self) -> Member | None:
        """The traveller to whom the open question is put, if a player still has that traveller."""
        about = self.save.question.about if self.save.question else ""
        played = (member for member in self.roster if member.user and not member.left_server)
        return next((member for member in played if str(member.seat) == about), None)

    @property
    def own_choice_ends(self) -> float:
        """When anyone may answer the question that is one traveller's own."""
        return self.game.asked_at + (self.game.vote_seconds or OWN_CHOICE_SECONDS)

    def withdraw_ballots(self) -> None:
        """Clear the ballots, because their choice has gone. A vote on disbanding keeps its own."""
        if not self.game.abandoning:
            self.clear_ballots()

    async def loot(self) -> list[Loot]:
        """The party's unshared treasure that the players know of."""
        if not (loot := self.save.party.loot):
            return []
        seen = await visibility.by_id(self.tx, self.viewer, [each.fact.id for each in loot], Treasure)
        known = {each.record.id for each in seen}
        return [each for each in loot if each.fact.id in known]

    async def stashes(self) -> list[Stash]:
        """The treasure that waits in town, if that is where the party is."""
        return [seen.record for seen in await visibility.of_kind(self.tx, self.viewer, Stash)] if self.in_town else []

    async def has_stashes(self) -> bool:
        return self.in_town and await visibility.count(self.tx, self.viewer, Stash, at_most=1) > 0
