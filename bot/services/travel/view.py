"""All that a party's live card is made from."""

import asyncio
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from bot.services.stored_game import GameView
from bot.services.stored_party import StoredParty
from bot.services.travel import proposals, reports
from bot.services.travel.refereeing import has_a_bereaved_player
from bot.services.travel.reports import ExpeditionReport
from bot.services.votes import Vote
from bot.services.world import standings
from bot.services.world.known_land import known_land, names_of
from bot.services.world.map_view import MapView, Picture
from bot.services.world.standings import SiteStanding
from bot.storage import game_nights, visibility
from bot.storage.members import Member
from bot.storage.visibility import Told
from rules.play import Question
from rules.travel.events import Found, Founded
from rules.travel.facts import About
from rules.travel.hexes import Direction, Hex
from rules.travel.movement import Way
from rules.travel.orders import choices
from rules.travel.planner import Plan
from rules.travel.referee.chances import odds_of_a_fight
from rules.travel.referee.delve import site_to_enter
from rules.travel.referee.melee import FightOdds
from rules.travel.standing import SiteState
from rules.travel.state import CampaignSettings, Party

CARD_RADIUS = 2


@dataclass(frozen=True)
class PartyView(GameView):
    party: Party
    """As the players last saw it, with only the loot that they know of."""
    has_treasure_to_share: bool
    """Its own loot, or what waits in the town where it is."""
    settings: CampaignSettings
    question: Question | None
    chooser: Member | None
    """The traveller to whom the question is put, if a player still has that traveller."""
    drafting: bool
    disbanding: bool
    """The vote is on whether to disband."""
    waiting_changes: int
    map: MapView
    ways: Mapping[Direction, Way]
    plans: Mapping[Hex, Plan | None]
    """The way to the route's destination, and to those that have a ballot. None where there is no way."""
    place_names: Mapping[Hex, str]
    """Of those destinations, and of home."""
    goal: str
    """On a new party's card, that of its game night, if the town knows no way there."""
    own_choice_ends: float
    """When anyone may answer for the chooser."""
    site_name: str
    """Of the site to enter."""
    site_to_enter: int | None
    """The id of the one here that the bot would referee."""
    fight: FightOdds | None
    has_a_bereaved_player: bool
    """One whose traveller has died, and who has yet to make another."""
    standings: list[SiteStanding]
    """Of the sites where it stands."""
    reports: list[ExpeditionReport]
    """Those that have yet to be posted."""

    @property
    def is_barred_by_water(self) -> bool:
        return len(self.ways) < len(self.settings.grid.neighbours(self.party.hex))

    @property
    def choices(self) -> tuple[str, ...]:
        """What the party can do between turns. The first moves the game on, so it is never a route with no way on."""
        offered, route = choices(self.party, self.settings, self.ways), self.party.route
        if route and self.plans[route.destination] is None:
            return tuple(choice for choice in offered if choice != "continue")
        return offered


async def view_of(stored: StoredParty, vote: Vote) -> PartyView:
    tx, game, party, settings = stored.tx, stored.game, stored.save.party, stored.server.settings
    campaign, loot = stored.campaign(), await stored.loot()
    land = await known_land(tx, stored.viewer, settings, party.hex, CARD_RADIUS, party.hex)
    ahead = await campaign.ways(party)
    site = await campaign.run(lambda campaign: site_to_enter(party, settings, campaign.place(party.hex)))
    routes = [party.route, *(proposals.route_of(member.ballot or "") for member in stored.roster)]
    plans = await campaign.plans(party, [route.destination for route in routes if route])
    told = await visibility.since(tx, game.id, game.shown.page_start)
    is_worked = land.at(party.hex).progress is not SiteState.SEEN
    is_new = any(isinstance(each.event, Founded) for each in told)
    return PartyView(
        game=stored.summary(),
        told=tuple(told),
        reports=await reports.unposted(tx, stored.server, (each for each in told if each.seq > game.shown.event)),
        vote=vote,
        site_name=site.name if site else "",
        site_to_enter=site.id if site else None,
        has_a_bereaved_player=await has_a_bereaved_player(stored),
        fight=await asyncio.to_thread(odds_of_a_fight, party, settings) if party.standoff else None,
        standings=await standings.on_hex(tx, stored.server, stored.viewer, party.hex) if is_worked else [],
        party=replace(party, loot=loot),
        has_treasure_to_share=bool(loot) or await stored.has_stashes(),
        settings=settings,
        question=stored.save.question,
        chooser=stored.chooser,
        drafting=stored.save.drafting,
        disbanding=game.abandoning,
        waiting_changes=len(stored.save.waiting),
        map=card_map(land, ahead, next(iter(plans.values()), None)),
        plans=plans,
        place_names=await names_of(tx, stored.viewer, settings, plans),
        goal=await game_nights.goal_with_no_hex(tx, stored.server.campaign, game.number) if is_new else "",
        own_choice_ends=stored.own_choice_ends,
        ways=ahead,
    )


def card_map(land: MapView, ways: Mapping[Direction, Way], plan: Plan | None) -> MapView:
    """The land around a party as its card shows it, with a word on each way whose going is not the usual."""
    going = {}
    for direction, way in ways.items():
        if "terrible" in way.ground:
            going[direction] = "slow"
        elif "familiar" in way.ground:
            going[direction] = "familiar"
    return replace(land, picture=Picture.CARD, going=going, plan=list(plan.hexes) if plan else [])


def encounters(told: Iterable[Told]) -> list[str]:
    found = (each.event.fact for each in told if isinstance(each.event, Found))
    return [fact.text for fact in found if fact.about is About.ENCOUNTER]
