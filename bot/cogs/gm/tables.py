"""`/gm table`: the campaign's own lists."""

import asyncio

import discord
from discord import ButtonStyle, app_commands

from bot.cards.card import Tone, button, note
from bot.cards.tables.editing import FORM_LENGTH, paste_form, too_long_card
from bot.cards.tables.preview import places_on, saved_card
from bot.cards.tables.uses import chosen_use
from bot.cards.text import plain
from bot.interactions import options
from bot.interactions.answering import answers_a_gm
from bot.interactions.host import HostCog
from bot.interactions.options import Typed
from bot.interactions.reply import Reply
from bot.interactions.router import control
from bot.interactions.tables import preview_page, proposal_page, table_page
from bot.services.tables import own as tables
from bot.services.tables import proposals, uses
from rules.errors import Refusal
from rules.tables.builtin import builtin_tables
from rules.tables.reading import MAX_BYTES
from rules.tables.table import MAX_TABLES_IN_FILE
from rules.tables.writing import as_list
from rules.text_files import decode

_FILE = "A list, CSV, Markdown page, or an export of Foundry or Roll20 (default: paste into a form)"


class TableCommands(HostCog):
    """The part of `/gm` that keeps the campaign's own lists."""

    table_group = app_commands.Group(name="table", description="The campaign's own tables")

    @table_group.command(name="add", description="Add tables from a pasted list or a file, or replace one")
    @app_commands.describe(table="A new name, or the table to replace or edit (default: its heading)", file=_FILE)
    @app_commands.autocomplete(table=options.replaceable_tables)
    @answers_a_gm
    async def add_table(self, reply: Reply, table: Typed | None = None, file: discord.Attachment | None = None) -> None:
        # Discord may send a suggestion's text in place of its value.
        name = tables.checked_name(table.rpartition(tables.LABEL_MARK)[2]) if table else ""
        await (_read_file(reply, name, file) if file else _offer_form(reply, name))

    @control("table-open", gm=True)
    async def open_table(self, reply: Reply, _menu: str) -> None:
        await reply.update(await table_page(reply, reply.values[0]))

    @control("table-edit", gm=True)
    async def edit_table(self, reply: Reply, name: str) -> None:
        await _offer_form(reply, name)

    @control("table-remove", gm=True)
    async def remove_table(self, reply: Reply, name: str = proposals.EVERY_TABLE) -> None:
        """Only the removal of them all is confirmed, since undo brings one back."""
        id = await proposals.propose_removal(self.db, reply.actor, name)
        if name == proposals.EVERY_TABLE:
            remove = button("Remove", "table-confirm", id, style=ButtonStyle.danger)
            question = "Remove **every** table of this campaign's?"
            await reply.update(note(question, remove, button("Cancel", "cancel"), tone=Tone.WARNING))
        else:
            await proposals.confirm(self.db, reply.actor, id)
            sequel = ", and the built-in one returns" if name in builtin_tables() else ""
            await reply.update(f"Your **{plain(name)}** is removed{sequel}. `/travel undo` brings it back.")

    @control("table-blank", gm=True)
    async def open_blank_form(self, reply: Reply, name: str) -> None:
        await reply.open(paste_form(name))

    @control("table-paste", gm=True)
    async def paste(self, reply: Reply, name: str) -> None:
        if file := reply.attached:
            await _read_file(reply, name, file)
            return
        proposal = await proposals.propose(self.db, reply.actor, name, reply.fields["list"])
        await reply.private(await proposal_page(reply, proposal))

    @control("table-proposal", gm=True)
    async def turn_proposal_page(self, reply: Reply, id: str, page: str) -> None:
        proposal = await proposals.proposed(self.db, reply.actor, int(id))
        await reply.update(await proposal_page(reply, proposal, int(page)))

    @control("table-look", gm=True)
    async def look_at_table(self, reply: Reply, id: str) -> None:
        await self.turn_preview_page(reply, id, reply.values[0], "0")

    @control("table-preview", gm=True)
    async def turn_preview_page(self, reply: Reply, id: str, at: str, page: str) -> None:
        proposal = await proposals.proposed(self.db, reply.actor, int(id))
        await reply.update(await preview_page(reply, proposal, int(at), int(page)))

    @control("table-keep", gm=True)
    async def keep_tables(self, reply: Reply, id: str, page: str) -> None:
        ticked = set(map(int, reply.values))
        proposal = await proposals.keep(self.db, reply.actor, int(id), places_on(int(page)), ticked)
        await reply.update(await proposal_page(reply, proposal, int(page)))

    @control("table-untick", gm=True)
    async def untick_all(self, reply: Reply, id: str) -> None:
        proposal = await proposals.keep(self.db, reply.actor, int(id), range(MAX_TABLES_IN_FILE), set())
        await reply.update(await proposal_page(reply, proposal))

    @control("table-columns", gm=True)
    async def switch_columns(self, reply: Reply, id: str, at: str) -> None:
        reply.throttle("table")
        proposal = await proposals.switch_columns(self.db, reply.actor, int(id), int(at))
        await reply.update(await proposal_page(reply, proposal))

    @control("table-use", gm=True)
    async def choose_use(self, reply: Reply, id: str, at: str, menu: str) -> None:
        proposal = await proposals.choose_use(self.db, reply.actor, int(id), int(at), chosen_use(reply.values[0]))
        await reply.update(await preview_page(reply, proposal, int(at)))

    @control("table-used", gm=True)
    async def change_use(self, reply: Reply, name: str, menu: str) -> None:
        await uses.change_use(self.db, reply.actor, name, chosen_use(reply.values[0]))
        await reply.update(await table_page(reply, name))

    @control("table-share", gm=True)
    async def share(self, reply: Reply, name: str, shared: str) -> None:
        await tables.share(self.db, reply.actor, name, shared=shared == "yes")
        await reply.update(await table_page(reply, name))

    @control("table-confirm", gm=True)
    async def confirm(self, reply: Reply, id: str) -> None:
        saved = await proposals.confirm(self.db, reply.actor, int(id))
        await reply.update(saved_card(saved) if saved else "Removed.")


async def _read_file(reply: Reply, name: str, file: discord.Attachment) -> None:
    """`name` is empty if the tables are to be named by their headings."""
    if file.size > MAX_BYTES:
        raise Refusal(f"That file is {file.size / 1024:,.0f} KB, and the limit is {MAX_BYTES // 1024} KB.")
    reply.throttle("table")
    async with reply.slow_job():
        text = decode(await reply.download(file))
        proposal = await proposals.propose(reply.db, reply.actor, name, text, file.filename)
    await reply.private(await proposal_page(reply, proposal))


async def _offer_form(reply: Reply, name: str) -> None:
    """A campaign's own table starts filled in."""
    present = await tables.find(reply.db, reply.actor, name)
    text = await asyncio.to_thread(as_list, present.table) if present and present.own else ""
    if len(text) > FORM_LENGTH:
        await reply.private(too_long_card(name, text))
    else:
        await reply.open(paste_form(name, text))
