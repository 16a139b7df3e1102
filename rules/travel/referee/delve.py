"""Going into a site: room by room where it has them, and otherwise its folk and what it offers."""

from collections.abc import Callable
from typing import NamedTuple

from rules.dice import d6
from rules.tables.table import Entry
from rules.tables.traits import HOARD_COINS, Offer
from rules.travel import deeds
from rules.travel.campaign import Place
from rules.travel.context import TurnContext
from rules.travel.encounters import REACTION_SHIFTS
from rules.travel.facts import Aspect
from rules.travel.finds import treasure
from rules.travel.predicaments import Delving, Obstacle
from rules.travel.records import Encounter, Faction, Room, Rumour, Site
from rules.travel.referee.aids import roll_amount, share_out, stow, usual_amount
from rules.travel.referee.dig import dig_deeper
from rules.travel.referee.events import CameOut, Favoured, Noticed, Pocketed, SteppedIn
from rules.travel.referee.favours import grant_one_of, is_of_use
from rules.travel.referee.keepers import matched, mustered
from rules.travel.referee.meeting import DRIVEN_BACK, WON, play_encounter
from rules.travel.referee.perils import brave, choose_a_way, go_round, recover
from rules.travel.referee.terms import CALM, FRIENDLY
from rules.travel.sites import SiteKind
from rules.travel.standing import Band, SiteState, Upshot, band_for
from rules.travel.state import CampaignSettings, Party
from rules.travel.tidings import visit

_GUARDED_KINDS = (SiteKind.LAIR, SiteKind.DUNGEON, SiteKind.CAVE, SiteKind.TOWER, SiteKind.RUIN, SiteKind.CASTLE)
_HOSPITALITY = Entry(text="", offers=(Offer.HEAL, Offer.WATER, Offer.RATIONS))


class Stage(NamedTuple):
    """A room as it is played. A site that has no rooms with typed parts is given its stages."""

    holds: str
    parts: Entry = Entry(text="")
    room: Room | None = None

    @property
    def is_quiet(self) -> bool:
        """There is nothing to decide before it, so the party walks on through."""
        return self.holds in ("nothing", "offer") and not self.parts.peril

    @property
    def is_the_prize(self) -> bool:
        return self.holds in ("hoard", "treasure")

    def coin(self, unless_set: Callable[[], int]) -> int:
        """Beside a treasure there is half as much."""
        return ((self.room and self.room.coins) or unless_set()) // (1 + (self.holds == "treasure"))


def is_worth_entering(site: Site) -> bool:
    return site.state is not SiteState.CLEARED and not (site.door and site.hoard_taken)


def site_to_enter(party: Party, settings: CampaignSettings, place: Place) -> Site | None:
    """Of those that the party has not just been in, a rumoured one or the newest; or else the one left longest ago."""
    if settings.is_town(party.hex) or not party.travellers:
        return None
    rumoured = {rumour.target for rumour in place.all(Rumour)}
    sites = sorted(filter(is_worth_entering, reversed(place.sites)), key=lambda site: site.id not in rumoured)
    return min(sites, key=lambda site: party.been_in.index(site.id) if site.id in party.been_in else -1, default=None)


def delve(turn: TurnContext, site: Site) -> None:
    """Raises `NobodyLeft`."""
    party = turn.party
    recover(turn)
    party.bargain, party.delving = None, Delving(site.name or "the site")
    party.been_in = [*(id for id in party.been_in if id != site.id), site.id]
    rooms = turn.rooms_of(site)
    if rooms or (not site.offer and site.kind in _GUARDED_KINDS):
        _Delve(turn, site, party.delving).play(_stages(site, rooms))
    else:
        _call_at(turn, site)
    party.delving = None


def _stages(site: Site, rooms: list[Room]) -> list[Stage]:
    stages = []
    for room in (each for each in rooms if not each.done):
        if room.parts and room.parts.room:
            stages.append(Stage(room.parts.room.holds, room.parts, room))
        else:
            holds = {0: "hoard", 1: "occupants"}.get(rooms[-1].number - room.number, "nothing")
            stages.append(Stage(holds, Entry(text="", sight="" if room.written else room.text), room))
    return stages or [Stage("occupants"), *[Stage("hoard")] * (not site.hoard_taken)]


class _Delve:
    def __init__(self, turn: TurnContext, site: Site, progress: Delving) -> None:
        self.turn, self.site, self.progress = turn, site, progress
        self.danger = turn.region(site.hex).danger

    def play(self, stages: list[Stage]) -> None:
        turn, progress, total = self.turn, self.progress, len(self.turn.rooms_of(self.site))
        prizes = (each for each in stages if each.is_the_prize and not self.site.hoard_taken)
        progress.hoard = next((each.coin(lambda: usual_amount(HOARD_COINS[self.danger])) for each in prizes), 0)
        for place, stage in enumerate(stages):
            progress.rooms_left, progress.ahead = len(stages) - place, stage.holds
            if place and not stage.is_quiet and turn.ask("delve", "press_on", "leave") == "leave":
                turn.tell(CameOut(progress.name, id=self.site.id))
                return
            room, sight = stage.room, stage.parts.sight
            if stage.holds == "occupants":
                sight = ". ".join(filter(None, [sight, _folk_as_seen(self.site)]))
            name = stage.parts.room.name if stage.parts.room else ""
            if sight or not (place and stage.is_quiet):
                turn.tell(SteppedIn(progress.name, sight, name, room.number if room else 0, total))
            if not self._play_room(stage):
                turn.tell(CameOut(progress.name, id=self.site.id))
                return
        if not (stages[0].room or progress.guarded):
            self.site = deeds.mark_site(turn, self.site, Upshot.CLEARED)
        has_secret = self.site.state is SiteState.CLEARED and Aspect.SECRET not in self.site.written
        is_rolled = self.site.occupants is not None
        secret = self.site.secret if has_secret and is_rolled else ""
        turn.tell(CameOut(progress.name, self.site.door, secret, progress.guarded, self.site.id))

    def _play_room(self, stage: Stage) -> bool:
        """False if the party goes no farther."""
        turn = self.turn
        if stage.holds in ("guards", "occupants"):
            return self._meet(stage)
        if stage.parts.peril and not self._cross(Obstacle(stage.parts.peril, self.danger)):
            return False
        if stage.holds == "offer":
            grant_one_of(turn, stage.parts.offers)
        elif stage.is_the_prize and not self.site.hoard_taken:
            self._plunder(stage)
        self._finish(stage)
        recover(turn)
        return True

    def _meet(self, stage: Stage) -> bool:
        band = (stage.room and stage.room.guards) or self.site.occupants or band_for(self.site.folk, self.danger)
        keeps_the_hoard = stage.holds == "occupants"
        if keeps_the_hoard:
            band = self._keepers(band)
        met = _come_upon(self.turn, self.site, band, unawares=not self.progress.heard, wary=keeps_the_hoard)
        # The room is marked before anyone rolls for their life, since there may be nobody left afterwards.
        ending = play_encounter(self.turn, met, once_won=lambda: self._finish(stage))
        self.progress.heard |= ending in WON
        self.progress.guarded |= ending not in WON
        return ending not in DRIVEN_BACK

    def _keepers(self, band: Band) -> Band:
        """In the safest land they are a match for whoever comes, unless a GM has said who they are."""
        is_a_gms = band.written or self.site.occupants is None or Aspect.FOLK in self.site.written
        if self.danger > 1 or is_a_gms:
            return mustered(band, self.turn.party)
        return matched(band, self.turn.party, self.site.growth)

    def _cross(self, obstacle: Obstacle) -> bool:
        choice = choose_a_way(self.turn, obstacle, "trap", "go_through", "go_round", "turn_back")
        if choice == "go_through":
            brave(self.turn, obstacle)
        elif choice == "go_round":
            go_round(self.turn, obstacle)
        return choice != "turn_back"

    def _plunder(self, stage: Stage) -> None:
        """With its keepers still about, there is time to take only half of the coin."""
        turn, guarded = self.turn, self.progress.guarded
        coin = stage.coin(lambda: roll_amount(turn, HOARD_COINS[self.danger], "hoard")) // (1 + guarded)
        share_out(turn.party, "coin", coin)
        turn.tell(Pocketed("pilfered" if guarded else "hoard", coin))
        if stage.holds == "treasure":
            treasure(turn)
            stow(turn, turn.party.loot[-1])
        self.site, self.progress.hoard = deeds.mark_site(turn, self.site, Upshot.HOARD_TAKEN), 0
        # The prize goes partly by what there is to lose, so that neither answer is plainly right.
        prize = (coin + roll_amount(turn, HOARD_COINS[self.danger], "deeper")) // 2
        turn.dice.take_untold()
        dig_deeper(turn, coin, prize, self.danger)

    def _finish(self, stage: Stage) -> None:
        if stage.room and self.site.door and self.site.hoard_taken:
            # What lies behind its door is for a GM to run, so the dungeon is not cleared.
            self.turn.amend(stage.room, done=True)
            visit(self.turn, self.site, Upshot.ROOM_DONE)
        elif stage.room:
            self.site = deeds.finish_room(self.turn, self.site, stage.room)


def _call_at(turn: TurnContext, site: Site) -> None:
    """Its offer is taken once. One that the party has no use for waits for another day."""
    party, offer, folk = turn.party, site.offer or _HOSPITALITY, site.occupants
    turn.tell(SteppedIn(site.name or "the site", _folk_as_seen(site)))
    if folk and folk.creature.reactions[0] < CALM:
        ending = play_encounter(turn, _come_upon(turn, site, folk, unawares=False))
        if ending in WON:
            site = turn.amend(site, occupants=None, occupants_seen="", folk="")
        if ending in DRIVEN_BACK:
            return
    if offer.sight:
        turn.tell(Noticed(offer.sight))
    wanted = [each for each in offer.offers if is_of_use(party, each)]
    if not wanted:
        turn.tell(Favoured(None))
        return
    risk = Obstacle(offer.peril, turn.region(site.hex).danger) if offer.peril else None
    if risk and choose_a_way(turn, risk, "offer", "try_it", "leave") == "leave":
        turn.tell(CameOut(site.name or "the site"))
        return
    if risk is None or brave(turn, risk):
        if offer.outcome:
            turn.tell(Noticed(offer.outcome))
        grant_one_of(turn, wanted)
    visit(turn, turn.amend(site, state=SiteState.CLEARED), Upshot.ENTERED)
    recover(turn)


def _folk_as_seen(site: Site) -> str:
    """A site that was rolled with no stat line has only its words, which are shown unless a GM wrote them."""
    return site.occupants_seen if site.occupants or Aspect.FOLK in site.written else site.folk


def _come_upon(turn: TurnContext, site: Site, band: Band, *, unawares: bool, wary: bool = False) -> Encounter:
    """The wary do not make friends at sight, unless it is their nature or their faction's goodwill."""
    faction, (worst, best) = turn.get(site.faction, Faction), band.creature.reactions
    roll = turn.roll(2 * d6, "reaction")
    total = (min(roll, FRIENDLY - 1) if wary else roll) + (REACTION_SHIFTS[faction.attitude] if faction else 0)
    turn.dice.take_untold()
    met = Encounter(
        id=turn.new_id(site.hex, f"met in {site.id}"),
        hex=site.hex,
        text=f"{band.called[0].upper()}{band.called[1:]}, at {site.name or 'a site'}",
        band=band,
        called=band.called,
        reaction=min(max(total, worst), best),
        surprise="ours" if unawares else "",
        faction=faction.id if faction else None,
    )
    turn.make(met)
    turn.see(met)
    return met
