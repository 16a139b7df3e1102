"""The town's notice board."""

from dataclasses import dataclass

from bot.services.actor import Actor
from bot.services.nights.goals import Goal
from bot.services.nights.stored import coming
from bot.services.stored_game import GameSummary, summary_of
from bot.services.stored_party import StoredParty
from bot.services.town.news import headlines
from bot.services.travel import reports
from bot.services.travel.reports import ExpeditionReport
from bot.services.world import calendar, standings
from bot.services.world.maps import heard_by
from bot.services.world.standings import SiteStanding
from bot.storage import characters, expeditions, games, servers, visibility, whereabouts
from bot.storage.characters import Character
from bot.storage.database import Database
from bot.storage.game_nights import GameNight
from bot.storage.games import Listing
from bot.storage.records import Viewer
from rules.travel.records import Happened, Rumour, Stash
from rules.travel.state import CampaignSettings

LATEST_REPORTS = 3
NEWS_SHOWN = 3
UNFINISHED_SHOWN = 3
FREE_SHOWN = 6
JOURNALS_OFFERED = 10
MOST_TREASURES_COUNTED = 10


@dataclass(frozen=True)
class Board:
    settings: CampaignSettings
    day: int
    news: list[Happened]
    rumours: list[Rumour]
    unfinished: list[SiteStanding]
    treasures: int
    """How many wait for someone to take them, up to `MOST_TREASURES_COUNTED`."""
    reports: list[ExpeditionReport]
    """Only their headings."""
    away: list[GameSummary]
    gathering: list[GameSummary]
    """The parties that are in a town."""
    free: list[Character]
    """The newest few of `free_count`."""
    free_count: int
    newest_parties: list[Listing]
    has_party_here: bool
    nights: list[tuple[GameNight, Goal]]


async def board(db: Database, actor: Actor) -> Board:
    async with db.reading() as tx:
        server = await servers.find(tx, actor.server)
        campaign = server.campaign
        positions = await whereabouts.of_parties(tx, server.id)
        in_town = {each.game for each in positions if server.settings.is_town(each.hex)}
        in_play = [summary_of(tx, game) for game in await games.in_play(tx, server.id, StoredParty.kind)]
        newest = await games.newest_parties(tx, server.id, campaign, JOURNALS_OFFERED)
        latest = await expeditions.latest(tx, campaign, LATEST_REPORTS)
        return Board(
            settings=server.settings,
            day=calendar.today(server, positions),
            news=await headlines(tx, campaign, NEWS_SHOWN),
            rumours=await heard_by(tx, Viewer(campaign)),
            unfinished=await standings.unfinished(tx, server, Viewer(campaign), UNFINISHED_SHOWN),
            treasures=await visibility.count(tx, Viewer(campaign), Stash, at_most=MOST_TREASURES_COUNTED),
            reports=[await reports.heading(tx, server, expedition) for expedition in latest],
            away=[party for party in in_play if party.id not in in_town],
            gathering=[party for party in in_play if party.id in in_town and party.roster],
            free=await characters.free(tx, campaign, FREE_SHOWN),
            free_count=await characters.count(tx, campaign, "living", only_free=True),
            newest_parties=newest,
            nights=await coming(tx, server, actor.now),
            has_party_here=any(party.channel == actor.channel and party.roster for party in in_play),
        )
