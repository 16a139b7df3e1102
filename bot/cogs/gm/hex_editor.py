"""Editing a hex from a GM's card of it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from bot.cards.card import Card
from bot.cards.world import hex_editor
from bot.cards.world.hex_editor import FORM_TEXT_LENGTH
from bot.cards.world.words import DONE
from bot.interactions.host import HostCog
from bot.interactions.posting import show_all
from bot.interactions.reply import Reply
from bot.interactions.router import control
from bot.interactions.travel import gm_hex_card
from bot.services.world import hex_edits, maps, rooms
from bot.storage.records import fresh_id
from rules.errors import Refusal
from rules.names import place_name, tidy_name
from rules.travel.facts import Aspect
from rules.travel.hexes import Direction, Hex
from rules.travel.orders.world import Add, LayRoad, SetTerrain
from rules.travel.records import River, Road, Site, Source
from rules.travel.sites import Presence, SiteKind
from rules.travel.terrain import Terrain


class HexEditor(HostCog):
    """The buttons at the foot of `/gm hex`, and what they open."""

    @control("hex-edit", gm=True)
    async def open_editor(self, reply: Reply, number: str, what: str, site_id: str = "") -> None:
        hex = Hex.numbered(int(number))
        match what:
            case "site":
                await reply.update(await _site_panel(reply, int(reply.values[0])))
            case "rewrite":
                seen = await hex_edits.site(self.db, reply.actor, int(site_id))
                await reply.open(hex_editor.site_form(seen.record))
            case "rooms":
                site = (await hex_edits.site(self.db, reply.actor, int(site_id))).record
                lines = rooms.as_lines(site, await rooms.of_site(self.db, reply.actor, site.id))
                await reply.open(hex_editor.rooms_form(site, lines))
            case "new-site":
                await reply.open(hex_editor.site_form(Site(id=0, hex=hex, presence=Presence(reply.values[0]))))
            case "open-name" | "secret-name":
                await reply.open(hex_editor.name_form(hex, secret=what == "secret-name"))
            case "add":
                await reply.open(hex_editor.adding_form(hex))
            case "long-road":
                await reply.open(hex_editor.road_form(await maps.look_up(self.db, reply.actor, str(hex), gm=True)))
            case "word":
                await reply.open(hex_editor.word_form(await maps.look_up(self.db, reply.actor, str(hex), gm=True)))
            case _:
                await reply.update(hex_editor.PANELS[what](await maps.look_up(self.db, reply.actor, str(hex), gm=True)))

    @control("hex-set", gm=True)
    async def edit(self, reply: Reply, number: str, what: str, argument: str = "") -> None:
        hex = Hex.numbered(int(number))
        if what == "new-site":
            site = Site(id=fresh_id(hex), hex=hex, source=Source.GM, presence=Presence(argument))
            touched = await hex_edits.add_site(self.db, reply.actor, _rewritten(site, reply.fields))
            card = await _site_panel(reply, site.id)
        elif what in ("rewrite", "kind", "presence"):
            touched = await hex_edits.edit_site(self.db, reply.actor, hex, int(argument), partial(_edited, reply, what))
            card = await _site_panel(reply, int(argument))
        elif what == "rooms":
            touched = await rooms.set_rooms(self.db, reply.actor, hex, int(argument), reply.fields["rooms"])
            card = await _site_panel(reply, int(argument))
        else:
            touched = await _edit_hex(reply, hex, what, argument)
            card = await gm_hex_card(reply, str(hex))
        card.embeds[0].set_footer(text=DONE)
        await reply.update(card)
        await show_all(self.bot, touched, reply)


async def _site_panel(reply: Reply, id: int) -> Card:
    site = await hex_edits.site(reply.db, reply.actor, id)
    return hex_editor.site_panel(site, len(await rooms.of_site(reply.db, reply.actor, id)))


async def _edit_hex(reply: Reply, hex: Hex, what: str, argument: str) -> list[int]:
    db, actor = reply.db, reply.actor
    match what:
        case "terrain":
            return await hex_edits.give_order(db, actor, SetTerrain(hex=hex, terrain=Terrain.decode(reply.values[0])))
        case "add":
            boxes = reply.fields
            text, hidden = " ".join(boxes["text"].split()), boxes["hidden"] == "yes"
            order = Add(hex=hex, what="hazard" if boxes["what"] == "hazard" else "feature", text=text, hidden=hidden)
            return await hex_edits.give_order(db, actor, order)
        case "long-road":
            length = reply.fields["length"].strip()
            if not (length.isdecimal() and 1 <= int(length) <= hex_editor.LONGEST_ROAD):
                raise Refusal(f"A road's length is a number of hexes, from 1 to {hex_editor.LONGEST_ROAD}.")
            road = LayRoad(hex=hex, direction=Direction(reply.fields["direction"]), length=int(length))
            return await hex_edits.give_order(db, actor, road)
        case "word":
            return await hex_edits.set_terrain(db, actor, hex, partial(_called, tidy_name(reply.fields["word"])))
        case "open-name" | "secret-name":
            return await hex_edits.name_hex(db, actor, hex, reply.fields["name"], secret=what == "secret-name")
        case "town":
            return await hex_edits.set_town(db, actor, hex, town=argument == "yes")
        case "common":
            return await hex_edits.make_common_knowledge(db, actor, hex, int(reply.values[0]))
        case _:
            return await hex_edits.set_ways(
                db, actor, hex, River if what == "river" else Road, [Direction(way) for way in reply.values]
            )


def _called(word: str, terrain: Terrain | None) -> Terrain:
    if terrain is None:
        raise Refusal("The hex has no terrain now. Choose what it plays as first.")
    return terrain.called(word)


def _edited(reply: Reply, what: str, site: Site) -> Site:
    if what == "kind":
        return replace(site, kind=SiteKind(reply.values[0]))
    return replace(site, presence=Presence(reply.values[0])) if what == "presence" else _rewritten(site, reply.fields)


def _rewritten(site: Site, fields: Mapping[str, str]) -> Site:
    def box(name: str) -> str:
        """A text that was too long for its box, and came back untouched, keeps its end."""
        was: str = getattr(site, name)
        typed = fields.get(name, was).strip()
        return was if typed == was[:FORM_TEXT_LENGTH].strip() else typed

    name = place_name(fields["name"]) if fields["name"].strip() not in ("", site.name) else fields["name"].strip()
    if not (name or box("sight") or box("description")):
        raise Refusal("Give the site a name, or say what the players see.")
    edits = {Aspect.NAME: name != site.name, Aspect.SIGHT: box("sight") != site.sight}
    edits[Aspect.SECRET] = box("secret") != site.secret
    written = tuple(dict.fromkeys([*site.written, *(aspect for aspect, edited in edits.items() if edited)]))
    return replace(
        site, name=name, sight=box("sight"), description=box("description"), secret=box("secret"), written=written
    )
