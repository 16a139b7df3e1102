"""The campaign's files: its export, and a GM's own map and key, in and out."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import PurePath

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.cards.campaign.map_import import ANOTHER_HEX, NO_TERRAIN, home_form, map_imported_card, preview_card
from bot.cards.campaign.map_places import places_card
from bot.cards.campaign.settings import copies_card, going_back_card, import_card, imported_card
from bot.cards.card import Card
from bot.interactions.answering import answers_a_gm
from bot.interactions.host import HostCog
from bot.interactions.posting import Placement, retire, show, show_all
from bot.interactions.reply import Reply
from bot.interactions.router import control
from bot.interactions.takeover import note_gm
from bot.services.art import picture
from bot.services.campaign import map_export, map_import, transfer
from bot.services.campaign.map_choices import Knowledge, MapChoices
from bot.services.campaign.map_import import MapPreview, WouldStartAnew
from bot.services.campaign.transfer import Imported
from bot.services.world.settings import server_of
from bot.storage.export.reading import MAX_BYTES
from rules.errors import Refusal
from rules.maps.map_file import MAX_BYTES as MAX_MAP_BYTES
from rules.maps.other_formats import is_gzipped_json
from rules.travel.grid import Grid
from rules.travel.hexes import Hex
from rules.travel.terrain import Terrain

_CAMPAIGN_FILE = PurePath("campaign.hexwing")
_FORMS = [
    Choice(name="The whole campaign, to back up or move", value="campaign"),
    Choice(name="A Text Mapper map", value="map"),
    Choice(name="A Markdown key, to print", value="key"),
]
_EDITIONS = [Choice(name="The GM's, with secrets", value="gm"), Choice(name="The players'", value="players")]


class FileCommands(HostCog):
    """`/gm export` and `/gm import`."""

    @app_commands.command(description="Take the whole campaign as one file, or its world as a map or a key")
    @app_commands.describe(
        form="What to take (default: the whole campaign)", edition="Whose map or key (default: the GM's)"
    )
    @app_commands.choices(form=_FORMS, edition=_EDITIONS)
    @answers_a_gm
    async def export(self, reply: Reply, form: str = "campaign", edition: str = "gm") -> None:
        if form == "campaign" and edition != "gm":
            raise Refusal(
                "The whole campaign always has its secrets. For the players, choose a map or a key as the form."
            )
        reply.throttle("file")
        if form != "campaign":
            await _send_world(reply, form, gm=edition == "gm")
            return
        # Before the file is made, so that it has the setting as this command leaves it.
        await note_gm(reply)
        async with reply.slow_job():
            file = await transfer.export(self.db, reply.actor)
        caption = "The whole campaign, **secrets included**. `/gm import` puts it on any server."
        await reply.file(_CAMPAIGN_FILE.name, file, caption)

    @app_commands.command(
        name="import",
        description="Bring in your own map or hex key, or an exported campaign; or go back to before an import",
    )
    @app_commands.describe(
        file="A picture of your map, a Text Mapper map, a hex key, or an export (default: list the ways back)"
    )
    @answers_a_gm
    async def import_(self, reply: Reply, file: discord.Attachment | None = None) -> None:
        if file is None:
            has_picture = bool((await server_of(self.db, reply.actor)).settings.picture)
            await reply.private(copies_card(await transfer.copies(self.db, reply.actor), has_picture=has_picture))
            return
        if PurePath(file.filename).suffix.lower() in (".png", ".jpg", ".jpeg", ".webp"):
            picture.check_size(file.size)
        elif file.size > MAX_BYTES:
            raise Refusal(
                f"That file is {file.size / 2**20:.1f} MB, and the limit is {MAX_BYTES >> 20} MB for a campaign"
                f" and {MAX_MAP_BYTES >> 20} MB for a map or a key."
            )
        reply.throttle("file")
        async with reply.slow_job():
            data = await reply.download(file)
            if PurePath(file.filename).suffix == _CAMPAIGN_FILE.suffix or is_gzipped_json(data):
                card = import_card(await transfer.propose_import(self.db, reply.actor, data, _channels(reply)))
            else:
                card = await _drawn(await map_import.propose(self.db, reply.actor, data))
        await reply.private(card)

    @control("import", gm=True)
    async def confirm_import(self, reply: Reply, id: str) -> None:
        await _replace_campaign(reply, partial(transfer.confirm_import, self.db, reply.actor, int(id)))

    @control("import-back", gm=True)
    async def go_back(self, reply: Reply, copy: str = "", sure: str = "") -> None:
        if sure:
            await _replace_campaign(reply, partial(transfer.go_back, self.db, reply.actor, int(copy)))
        else:
            await reply.private(going_back_card(int(copy or reply.values[0])))

    @control("map-choose", gm=True)
    async def choose_for_map(self, reply: Reply, id: str, what: str, number: str = "") -> None:
        if reply.values == [ANOTHER_HEX]:
            await reply.open(home_form(int(id)))
            return

        def settle(choices: MapChoices, words: list[str]) -> None:
            if what == "word":
                [code] = reply.values
                choices.meanings[words[int(number)]] = None if code == NO_TERRAIN else Terrain.decode(code)
            elif what == "home":
                choices.home = _label(reply.values[0] if reply.values else reply.fields["hex"])
            elif what == "grid":
                choices.grid = Grid(reply.values[0])
            elif what == "knowledge":
                choices.knowledge = Knowledge(reply.values[0])
            elif what == "prose":
                choices.for_players = number == "1"

        await reply.hold()
        async with reply.slow_job():
            preview = await map_import.choose(self.db, reply.actor, int(id), settle)
            card = await _drawn(preview, int(number) if what == "page" else None)
        await reply.update(card)

    @control("map-places", gm=True)
    async def show_places(self, reply: Reply, id: str) -> None:
        async with reply.slow_job():
            card = await asyncio.to_thread(places_card, await map_import.world_proposed(self.db, reply.actor, int(id)))
        await reply.private(card)

    @control("map-accept", gm=True)
    async def accept_map(self, reply: Reply, id: str, how: str) -> None:
        await reply.hold()
        async with reply.slow_job():
            try:
                imported = await map_import.accept(self.db, reply.actor, int(id), warned=how == "anew")
            except WouldStartAnew:
                await reply.update(await _drawn(await map_import.choose(self.db, reply.actor, int(id), None)))
                raise
        await reply.update(map_imported_card(imported.fit, imported.copy))
        await show_all(self.bot, imported.touched, reply)


async def _drawn(preview: MapPreview, page: int | None = None) -> Card:
    return await asyncio.to_thread(lambda: preview_card(preview, page).drawn())


def _label(typed: str) -> Hex:
    if hex := Hex.parse(typed):
        return hex
    raise Refusal("Give a label from 0000 to 9999, such as 0303.")


async def _replace_campaign(reply: Reply, switch: Callable[[], Awaitable[Imported]]) -> None:
    await reply.update("Replacing the campaign…")
    async with reply.slow_job():
        imported = await switch()
    await reply.update(imported_card(imported.parties, imported.copy))
    for party in imported.parties:
        if party.channel == reply.actor.channel:
            await show(reply.bot, party.id, reply, Placement.FOOT)
    for replaced in imported.replaced:
        await retire(reply.bot, replaced)
    async with reply.slow_job():
        await transfer.erase_unused(reply.db, reply.actor)


async def _send_world(reply: Reply, form: str, *, gm: bool) -> None:
    from rules.maps.writer import write_key, write_text_mapper  # Late, since it brings the key's readers.

    async with reply.slow_job():
        edition = await map_export.edition(reply.db, reply.actor, gm=gm)
        if form == "map":
            name, text = "map.txt", await asyncio.to_thread(write_text_mapper, edition.world)
        else:
            name, text = "key.md", await asyncio.to_thread(write_key, edition.world, edition.town_name)
    if gm:
        caption = f"The GM's {form}, with **what the players have not found**."
    else:
        knower = f"party {edition.party}" if edition.party else "the town"
        caption = f"The players' {form}: only what {knower} knows."
    await reply.file(f"{'gm' if gm else 'players'}-{name}", text.encode(), caption)


def _channels(reply: Reply) -> list[int]:
    """Those that are known to be this server's."""
    guild = reply.interaction.guild
    known = (*guild.channels, *guild.threads) if guild else ()
    return [reply.actor.channel, *(channel.id for channel in known)]
