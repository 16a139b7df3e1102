"""Importing a GM's map, picture or key: holding it, previewing it and writing it. Each call is a job for the queue."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from pydantic import BaseModel

from bot.services.actor import Actor
from bot.services.art.picture import working_copy
from bot.services.campaign.map_choices import NEARBY, Fit, Knowledge, MapChoices, fit
from bot.services.campaign.map_merge import Merge, Replaced
from bot.services.campaign.survey import PictureSurvey, first_survey, tiles_of
from bot.services.campaign.transfer import copy_campaign
from bot.services.refusals import Damaged
from bot.services.stored_party import StoredParty
from bot.services.travel import turns
from bot.services.travel.homecoming import leave_loot_in_town
from bot.services.world.change import WorldChange, redraw
from bot.services.world.region_edits import store_regions
from bot.storage import art, changes, events, expeditions, game_nights, games, records, servers, uploads
from bot.storage.database import Database, Tx, task_has_committed
from bot.storage.export import staging
from bot.storage.records import TOWN_KNOWER, Stored
from bot.storage.servers import Server
from rules.errors import Refusal
from rules.maps.map_file import MapFile
from rules.text_files import media_type
from rules.travel.campaign import Campaign
from rules.travel.hexes import Hex
from rules.travel.orders.overrides import Resettle
from rules.travel.records import Ground, Region
from rules.travel.redrawing import lay_over
from rules.travel.state import CampaignSettings
from rules.travel.terrain import Terrain

MAX_RECORDS = 50_000
"""One import is one transaction, for which every other server waits."""
_UPLOAD_NAME = "(map)"


@lru_cache(maxsize=1)
def _read(file: bytes) -> MapFile:
    """Each press on a preview needs its file again, and a large one takes a second to read."""
    from rules.maps.reader import read_map  # Late, since most runs read no map.

    return read_map(file)


class HeldFile(BaseModel, ser_json_bytes="base64", val_json_bytes="base64", defer_build=True):
    """An upload: a file of text, or the survey of a picture that is held beside it."""

    file: bytes = b""
    survey: PictureSurvey | None = None
    choices: MapChoices = MapChoices()

    async def world(self) -> MapFile:
        return await asyncio.to_thread(lambda: self.survey.world if self.survey else _read(self.file))


class _Basis(NamedTuple):
    """The campaign that a plan was worked out for."""

    seed: str
    settings: CampaignSettings
    fingerprint: tuple[int, ...]
    charted: bool
    walked: bool


class Redrawn(NamedTuple):
    """A campaign's regions, by id."""

    before: dict[int, Region]
    after: dict[int, Region]


class _Plan(NamedTuple):
    basis: _Basis
    fit: Fit
    stored: list[Stored]
    merge: Merge


@dataclass(frozen=True)
class MapPreview:
    upload: int
    words: list[str]
    """The file's unknown words, settled or not."""
    choices: MapChoices
    fit: Fit
    replaced: Counter[Replaced]
    survey: PictureSurvey | None
    jpeg: bytes
    """The picture that the survey is of."""


@dataclass(frozen=True)
class MapImported:
    fit: Fit
    touched: list[int]
    """The games whose cards have changed."""
    copy: int
    """The campaign as it was before."""


class WouldStartAnew(Refusal):
    """A party has set out since a preview that gave no warning."""


async def propose(db: Database, actor: Actor, data: bytes) -> MapPreview:
    held, jpeg = HeldFile(file=data), b""
    if media_type(data).startswith("image/"):
        jpeg = await asyncio.to_thread(working_copy, data)
        async with db.snapshot() as tx:
            keyed = await records.hexes_with_terrain_from_a_gm(tx, (await servers.find(tx, actor.server)).campaign)
        held = HeldFile(survey=await asyncio.to_thread(first_survey, jpeg, keyed))
    words, plan = await _try_out(db, actor, held)
    async with db.transaction() as tx:
        await servers.enrol(tx, actor.server)
        id = await uploads.hold(tx, actor.server, actor.user, actor.now, _UPLOAD_NAME, held.model_dump_json().encode())
        if jpeg:
            await uploads.hold_picture(tx, id, jpeg)
    task_has_committed.set(False)  # Nothing counts until it is accepted.
    return MapPreview(id, words, held.choices, plan.fit, plan.merge.replaced, held.survey, jpeg)


async def choose(
    db: Database, actor: Actor, id: int, settle: Callable[[MapChoices, list[str]], None] | None
) -> MapPreview:
    """`settle` changes the choices, given the file's unknown words. With none, the preview is only made afresh."""
    held = await held_upload(db, actor, id)
    file = await held.world()
    if settle:
        settle(held.choices, file.unknown)
    return await revise(db, actor, id, held, file)


async def revise(db: Database, actor: Actor, id: int, held: HeldFile, file: MapFile | None = None) -> MapPreview:
    """`file` spares reading it again."""
    words, plan = await _try_out(db, actor, held, file)
    async with db.transaction() as tx:
        await uploads.revise(tx, id, held.model_dump_json().encode())
        jpeg = await uploads.picture(tx, id)
    return MapPreview(id, words, held.choices, plan.fit, plan.merge.replaced, held.survey, jpeg)


async def world_proposed(db: Database, actor: Actor, id: int) -> MapFile:
    held = await held_upload(db, actor, id)
    file = await held.world()
    return file.for_players() if held.choices.for_players else file


async def accept(db: Database, actor: Actor, id: int, *, warned: bool) -> MapImported:
    """All or nothing. `warned` says that the GM has agreed to start the world anew."""
    held = await held_upload(db, actor, id)
    file = await held.world()
    _read.cache_clear()
    # Other servers wait for the transaction, so the plan is made before it, and again only if play has overtaken it.
    _, plan = await _try_out(db, actor, held, file)
    regions = await asyncio.to_thread(_regions, plan)
    picture = await _store_picture(db, actor, id, held.survey, plan.fit.world) if held.survey else 0
    copy = await copy_campaign(db, actor)
    async with db.transaction() as tx:
        await uploads.take(tx, actor.server, id)
        server = await servers.enrol(tx, actor.server)
        if plan.basis != await _basis(tx, server):
            plan = await _plan(tx, server, file, held.choices)
            regions = await asyncio.to_thread(_regions, plan)
        fitted = plan.fit
        if fitted.anew and not warned:
            raise WouldStartAnew("The campaign has changed since that preview, so nothing was imported.")
        await staging.keep(tx, server, copy, actor.now, f"the import of a {file.kind}")
        if picture:
            fitted = replace(fitted, after=fitted.after.model_copy(update={"picture": picture}))
        if fitted.anew:
            for game in await games.in_play(tx, server.id, StoredParty.kind):
                with suppress(Damaged):
                    await leave_loot_in_town(await StoredParty.load(tx, game))
            server = await servers.find(tx, server.id)
            await records.clear_the_land(tx, server)
            await expeditions.forget_routes(tx, server.campaign)
            await game_nights.forget_hexes(tx, server.campaign)
            await game_nights.post_at(
                tx, server.id, await game_nights.coming(tx, server.campaign, actor.now), actor.now
            )
        change = await WorldChange.begin(tx, actor, "import")
        if fitted.anew:
            await changes.seal_all(tx, server.campaign)  # This ends the logging too, which would only be thrown away.
        await _write(change, fitted, plan.merge, held.choices.knowledge)
        await store_regions(change, *regions)
        if fitted.anew:
            await _send_parties_home(tx, change.server, actor.now)
            return MapImported(fitted, [position.game for position in change.positions], copy)
        for position in change.positions:
            await records.learn_surroundings(tx, change.server, position.party, position.hex)
        touched = await change.finish()
        return MapImported(fitted, await redraw(tx, change.positions, [TOWN_KNOWER]) if picture else touched, copy)


async def held_upload(db: Database, actor: Actor, id: int) -> HeldFile:
    async with db.reading() as tx:
        _, body = await uploads.peek(tx, actor.server, id)
    return await asyncio.to_thread(HeldFile.model_validate_json, body)


async def _store_picture(db: Database, actor: Actor, id: int, survey: PictureSurvey, world: MapFile) -> int:
    """Returns its number. Nothing draws with it until the campaign's settings name it."""
    async with db.snapshot() as tx:
        server = await servers.find(tx, actor.server)
        editions = [await uploads.picture(tx, id, for_players=for_players) for for_players in (False, True)]
    tiles = await asyncio.to_thread(tiles_of, survey, world.hexes, *editions)
    return await art.add(db, server.campaign, server.settings.picture, tiles)


async def _try_out(db: Database, actor: Actor, held: HeldFile, file: MapFile | None = None) -> tuple[list[str], _Plan]:
    """Also returns the file's unknown words. Given no `file`, it first looks up which hexes of a picture are keyed."""
    async with db.snapshot() as tx:
        server = await servers.find(tx, actor.server)
        if held.survey and file is None:
            is_erased = held.survey.lattice.grid is not server.settings.grid and (await _basis(tx, server)).walked
            held.survey.keyed = set() if is_erased else await records.hexes_with_terrain_from_a_gm(tx, server.campaign)
        file = file or await held.world()
        return file.unknown, await _plan(tx, server, file, held.choices)


async def _basis(tx: Tx, server: Server) -> _Basis:
    _, on_hexes, _ = fingerprint = await records.fingerprint(tx, server.campaign)
    walked = bool(await games.party_ids(tx, server.id, server.campaign))
    return _Basis(server.seed, server.settings, fingerprint, charted=bool(on_hexes), walked=walked)


async def _plan(tx: Tx, server: Server, file: MapFile, choices: MapChoices) -> _Plan:
    basis = await _basis(tx, server)
    fitted = await asyncio.to_thread(fit, file, choices, basis.settings, charted=basis.charted, walked=basis.walked)
    rows = () if fitted.anew else await records.everything(tx, server.campaign)
    stored: list[Stored] = await asyncio.to_thread(list, rows)
    merge = await asyncio.to_thread(Merge, fitted.world, fitted.after, stored, regrid=fitted.changes_grid)
    if len(merge.added) > MAX_RECORDS:
        raise Refusal(
            f"That file makes {len(merge.added):,} terrains, names, sites and pieces of river and road, and"
            f" the limit for one import is {MAX_RECORDS:,}. Send it in two parts."
        )
    return _Plan(basis, fitted, stored, merge)


def _regions(plan: _Plan) -> Redrawn:
    """They are drawn again only if the file brings land, or says something new of them. No preview needs them."""
    basis, fitted, stored, merge = plan
    world = [each.record for each in (*stored, *merge.added) if not each.removed]
    before = {record.id: record for record in world if isinstance(record, Region)}
    names = {hex: place.region for hex, place in fitted.world.hexes.items() if place.region}
    dangers = {hex: place.danger for hex, place in fitted.world.hexes.items() if place.danger}
    campaign = Campaign(basis.seed, fitted.after, regions=dict(before))
    if _says_more(before.values(), names, dangers) or _terrains(merge.added).items() - _terrains(stored).items():
        lay_over(campaign, world, names, dangers)
    return Redrawn(before, campaign.regions)


def _says_more(regions: Iterable[Region], names: Mapping[Hex, str], dangers: Mapping[Hex, int]) -> bool:
    """An exported key names each region on only a few of its hexes, and must not redraw it from those."""
    owners = {Hex.numbered(number): region for region in regions for number in region.hexes}
    return any(hex not in owners or owners[hex].name != name for hex, name in names.items()) or any(
        hex not in owners or owners[hex].danger != danger for hex, danger in dangers.items()
    )


def _terrains(records: Iterable[Stored]) -> dict[Hex, Terrain]:
    return {each.record.hex: each.record.terrain for each in records if isinstance(each.record, Ground)}


async def _write(change: WorldChange, fitted: Fit, merge: Merge, knowledge: Knowledge) -> None:
    tx, campaign, after = change.tx, change.campaign, fitted.after
    if fitted.moves_home or fitted.changes_grid:
        await records.unteach_the_land(tx, campaign)
    await servers.set_settings(tx, change.server, **after.model_dump())
    await records.delete(tx, campaign, merge.deleted)
    await records.add(tx, campaign, merge.added)
    await records.update(tx, campaign, merge.updated)
    await events.reword(tx, change.server, merge.updated)
    known = await change.knowers(merge.successors)
    await records.teach(tx, campaign, [each._replace(record=merge.successors[each.record]) for each in known])
    in_view = set(after.grid.within(after.home, NEARBY if knowledge is Knowledge.NEARBY else 1))
    on_the_map = {*fitted.world.hexes, *(hex for line in fitted.world.lines for hex in line.hexes)}
    in_view |= on_the_map if knowledge in (Knowledge.LAND, Knowledge.OPEN_SITES) else set()
    up_close = {after.home, *(on_the_map if knowledge is Knowledge.OPEN_SITES else ())}
    await records.learn_the_land(
        tx, campaign, TOWN_KNOWER, await servers.spread_news(tx, change.server), in_view, up_close
    )


async def _send_parties_home(tx: Tx, server: Server, now: float) -> None:
    """The disbanded too, since a GM can bring one back. A turn that was open is dropped."""
    for id in await games.party_ids(tx, server.id, server.campaign):
        game = await games.get(tx, id)
        assert game
        with suppress(Damaged):
            party = await StoredParty.load(tx, game)
            party.save.turn, party.save.party.loot = None, []
            party.clear_ballots()
            await turns.give(party, Resettle(), now)
