"""`/gm people`: making and editing people and factions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from discord import app_commands
from discord.app_commands import Range

from bot.cards.card import Card
from bot.cards.text import line
from bot.cards.world.people import (
    NEW_FACTION,
    NO_FACTION,
    PEOPLE_TO_A_PAGE,
    faction_form,
    gm_dossier_card,
    holder_card,
    lair_form,
    people_card,
    person_form,
)
from bot.cards.world.words import DONE
from bot.interactions import options
from bot.interactions.answering import answers_a_gm
from bot.interactions.host import HostCog
from bot.interactions.options import Typed
from bot.interactions.posting import Placement, show, show_all
from bot.interactions.reply import Reply
from bot.interactions.router import control
from bot.interactions.travel import gm_look_up, offer_draft
from bot.services.travel import actions, deeds
from bot.services.world import look_up, maps, people
from bot.storage.records import fresh_id
from rules.errors import Refusal
from rules.maps.map_file import MAX_NAME_LENGTH
from rules.tables.readers.draft import DraftRow
from rules.tables.reading import check_entry
from rules.tables.table import MAX_ENTRY_LENGTH
from rules.text_files import visible
from rules.travel.hexes import Hex
from rules.travel.orders.deeds import Introduce
from rules.travel.records import Faction, Inhabitant, Person, Someone, Source
from rules.travel.standing import Attitude, band_for, restated

_KINDS: dict[str, type[Inhabitant]] = {"person": Person, "faction": Faction}


class _Boxes(NamedTuple):
    """What a form says of a person or a faction."""

    fields: dict[str, Any]
    """By the record's own names for them."""
    stats: str | None
    """None if the form has no such box."""


class PeopleCommands(HostCog):
    @app_commands.command(name="people", description="See, make and edit the people and factions of the world")
    @app_commands.describe(
        name="Open one, by part of their name (default: list them all)", add="Someone new, as you would read it out"
    )
    @app_commands.autocomplete(name=options.gm_people)
    @answers_a_gm
    async def list_people(
        self, reply: Reply, name: Typed | None = None, add: Range[str, 1, MAX_ENTRY_LENGTH] | None = None
    ) -> None:
        if add is None:
            await reply.private(await gm_look_up(reply, name) if name else await _page(reply, 0))
        else:
            await _create(reply, _rewritten(_blank(Person), await _read(reply, {"name": name or "", "text": add})))

    @control("people", gm=True)
    async def turn_people_page(self, reply: Reply, page: str) -> None:
        await reply.update(await _page(reply, int(page)))

    @control("person-open", gm=True)
    async def open_person(self, reply: Reply, id: str = "", apart: str = "") -> None:
        card = await gm_look_up(reply, f"#{id}" if id else reply.values[0])
        await (reply.private(card) if apart else reply.update(card))

    @control("person-form", gm=True)
    async def open_person_form(self, reply: Reply, id: str, part: str = "") -> None:
        """For one who is new, `id` is a key of `_KINDS`."""
        them = _blank(_KINDS[id]) if id in _KINDS else (await people.dossier(self.db, reply.actor, int(id))).them
        if isinstance(them, Faction):
            await reply.open(faction_form(them, "person-save", id))
        elif isinstance(them, Person):
            await reply.open(lair_form(them) if part else person_form(them, "person-save", id))

    @control("person-save", gm=True)
    async def save_person(self, reply: Reply, id: str) -> None:
        boxes = await _read(reply, reply.fields)
        if id in _KINDS:
            await _create(reply, _rewritten(_blank(_KINDS[id]), boxes))
        else:
            touched = await people.edit(self.db, reply.actor, int(id), lambda them: _rewritten(them, boxes))
            await _show(reply, int(id), touched)

    @control("person-set", gm=True)
    async def alter_person(self, reply: Reply, id: str, what: str) -> None:
        db, actor, number = self.db, reply.actor, int(id)
        if what == "remove":
            touched = await people.remove(db, actor, number)
            card = await _page(reply, 0)
            card.embeds[0].set_footer(text="Removed. /travel undo in this channel brings them back.")
            await reply.update(card)
            await show_all(self.bot, touched, reply)
        elif what == "tell":
            await _show(reply, number, await people.tell_the_town(db, actor, number), "The town has heard.")
        elif what in ("hide", "show"):
            await _show(reply, number, await people.set_hidden(db, actor, number, hidden=what == "hide"))
        else:
            await _show(reply, number, await people.edit(db, actor, number, partial(_altered, what, reply.values)))

    @control("person-meet", gm=True)
    async def introduce(self, reply: Reply, id: str) -> None:
        party = await actions.overrule(self.db, reply.actor, Introduce(person=int(id)))
        await reply.update("They step out in front of the party.")
        await show(self.bot, party, reply, Placement.FOOT)
        await offer_draft(reply, party)

    @control("character-save", gm=True)
    async def keep_encounter(self, reply: Reply, id: str, version: str) -> None:
        met = await deeds.latest_encounter(self.db, reply.actor, int(id), int(version))
        if met.parent:
            await reply.private(await gm_look_up(reply, f"#{met.parent}"))
        else:
            await reply.open(person_form(Person(id=0, text=met.text, band=met.band), "character-form"))

    @control("character-form", gm=True)
    async def save_encounter(self, reply: Reply) -> None:
        await self.save_person(reply, "person")

    @control("region-holder", gm=True)
    async def show_holder(self, reply: Reply, number: str) -> None:
        hex = Hex.numbered(int(number))
        region, holder = await people.holder_of(self.db, reply.actor, hex)
        await reply.update(holder_card(hex, region, holder, await people.factions(self.db, reply.actor)))

    @control("region-give", gm=True)
    async def give_region(self, reply: Reply, number: str) -> None:
        """A menu names the faction, or opens the form for a new one, which comes back here."""
        if reply.values == [NEW_FACTION]:
            await reply.open(faction_form(Faction(id=0), "region-give", number))
            return
        to = int(reply.values[0]) if reply.values else _rewritten(_blank(Faction), await _read(reply, reply.fields))
        holder = await people.give_region(self.db, reply.actor, Hex.numbered(int(number)), to)
        await _show(reply, holder, [])


async def _page(reply: Reply, number: int) -> Card:
    return people_card(*await look_up.people(reply.db, reply.actor, number, PEOPLE_TO_A_PAGE, gm=True), gm=True)


def _blank(kind: type[Someone]) -> Someone:
    return kind(id=fresh_id(), source=Source.GM)


async def _show(reply: Reply, id: int, touched: list[int], news: str = DONE) -> None:
    dossier, factions = await people.dossier(reply.db, reply.actor, id), await people.factions(reply.db, reply.actor)
    await reply.in_private(gm_dossier_card(dossier, factions, news))
    await show_all(reply.bot, touched, reply)


def _altered(what: str, picked: Sequence[str], them: Inhabitant) -> Inhabitant:
    if what == "attitude":
        return replace(them, attitude=Attitude(picked[0]))
    assert isinstance(them, Person), "a faction's card has no other control"
    if what == "faction":
        return them.secretly(replace(them.ties, faction=None if picked[0] == NO_FACTION else int(picked[0])))
    if what in ("boss", "demote"):
        return them.secretly(replace(them.ties, boss=what == "boss"))
    return replace(them, dead=what == "dead")


async def _create(reply: Reply, new: Inhabitant) -> None:
    await people.create(reply.db, reply.actor, new)
    news = "Saved. A 1 on the encounter die may now bring them." if isinstance(new, Person) else DONE
    await _show(reply, new.id, [], news)


async def _read(reply: Reply, typed: Mapping[str, str]) -> _Boxes:
    fields: dict[str, Any] = {name: visible(text).strip() for name, text in typed.items()}
    stats = fields.pop("stats", None)
    if "hex" in fields:
        place = fields["hex"]
        fields["hex"] = (await maps.look_up(reply.db, reply.actor, place, gm=True)).hex if place else None
    if "name" in fields:
        fields["name"] = line(fields["name"], MAX_NAME_LENGTH)
        if not (fields["name"] or fields.get("text")):
            raise Refusal("Give them a name, or say what the players are told.")
    if fields.get("text"):
        check_entry(DraftRow(1, " ".join(fields["text"].split())))
    return _Boxes(fields, stats)


def _rewritten(them: Someone, boxes: _Boxes) -> Someone:
    fields, stats = dict(boxes.fields), boxes.stats
    if isinstance(them, Person):
        if stats is not None and stats != them.stat_line:
            fields["band"] = restated(them.band or band_for("", 1), stats) if stats else None
        if fields.get("text", them.text) != them.text:
            # Play works a rolled text into a sentence, and tells a GM's as it stands.
            fields["source"] = Source.GM
    return replace(them, **fields)
