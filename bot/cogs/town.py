"""`/town`: the notice board, letting days pass, the chronicle, and writing in or awarding a report."""

from contextlib import aclosing, suppress

from discord import app_commands

from bot.cards.card import Card, note
from bot.cards.town.awards import award_card, award_form
from bot.cards.town.board import (
    PLACES_TO_A_PAGE,
    board_card,
    days_passed_card,
    heard_card,
    journals_card,
    places_card,
    rumours_card,
    waiting_form,
)
from bot.cards.town.reports import (
    BOXES_IN_A_FORM,
    WORDING,
    chronicle_card,
    chronicle_part,
    editing_choice_card,
    editing_form,
    lines_form,
    report_card,
    writers,
)
from bot.cards.town.world_turn import NEWS_TO_A_PAGE, agenda_card, news_card
from bot.cards.world.people import PEOPLE_TO_A_PAGE, people_card
from bot.interactions.answering import answers
from bot.interactions.host import HostCog
from bot.interactions.logbooks import record_page
from bot.interactions.posting import Placement, show, show_all
from bot.interactions.reply import Reply
from bot.interactions.router import control
from bot.interactions.sending import DISCORD_FAILURES, deliver
from bot.interactions.travel import offer_draft
from bot.services import logbooks
from bot.services.town import awards, board, downtime, news, places, rumours
from bot.services.town.downtime import DaysPassed
from bot.services.travel import actions, reports
from bot.services.world import look_up
from rules.errors import Refusal
from rules.travel.weeks.turn import WEEK


class TownCog(HostCog):
    @app_commands.command(description="Read the notice board: rumours, reports, and who is free to go")
    @answers
    async def town(self, reply: Reply) -> None:
        await self.post_board(reply)
        await _offer_agenda(reply)

    @control("town-post")
    async def post_board(self, reply: Reply) -> None:
        await reply.public(board_card(await board.board(self.db, reply.actor)))

    @control("town-news")
    async def read_news(self, reply: Reply, page: str = "") -> None:
        """The board's own button names no page, and takes a GM first to what waits for them."""
        if page or not await _offer_agenda(reply):
            gm = await reply.is_gm()
            pieces = await news.page_of(self.db, reply.actor, int(page or 0), NEWS_TO_A_PAGE, gm=gm)
            await reply.in_private(news_card(pieces, gm=gm))

    @control("town")
    async def open_board(self, reply: Reply) -> None:
        await reply.private(board_card(await board.board(self.db, reply.actor)))

    @control("town-ask")
    async def ask_around(self, reply: Reply) -> None:
        rumour, touched = await rumours.ask_around(self.db, reply.actor)
        await reply.public(heard_card(rumour))
        await show_all(self.bot, touched, reply)

    @control("town-set-out")
    async def set_out(self, reply: Reply, hex: str = "") -> None:
        """A button names the hex in its id, and the board's menu in its value."""
        hex = hex or reply.values[0]
        party = await actions.set_out(self.db, reply.actor, hex, None)
        await reply.in_private(
            note(f"The party makes for {hex}." if party.vote.deadline is None else "Your ballot is cast.")
        )
        await show(self.bot, party, reply, Placement.FOOT, by_channel=True)
        await offer_draft(reply, party)

    @control("town-wait")
    async def ask_how_long(self, reply: Reply) -> None:
        await downtime.check_may_wait(self.db, reply.actor)
        await reply.open(waiting_form())

    @control("town-days")
    async def let_days_pass(self, reply: Reply) -> None:
        passed = await downtime.let_days_pass(self.db, reply.actor, downtime.days_in(reply.fields["days"]))
        if isinstance(passed, DaysPassed):
            await reply.public(days_passed_card(passed.days, await board.board(self.db, reply.actor)))
            await show_all(self.bot, passed.touched, reply)
            await _offer_agenda(reply, weeks_passed=passed.days >= WEEK)
            return
        await reply.in_private(
            note("Your ballot is cast.")
            if passed.vote.deadline
            else board_card(await board.board(self.db, reply.actor))
        )
        await show(self.bot, passed, reply, Placement.FOOT, by_channel=True)

    @control("award-open", gm=True)
    async def open_award(self, reply: Reply, number: str) -> None:
        await reply.open(award_form(int(number), await awards.earners(self.db, reply.actor, int(number))))

    @control("award", gm=True)
    async def award(self, reply: Reply, number: str) -> None:
        ticked = [int(id) for id in reply.fields["who"].split()]
        awarded = await awards.award(self.db, reply.actor, int(number), reply.fields, ticked)
        await reply.public(award_card(awarded))
        await show_all(self.bot, awarded.touched, reply)

    @control("town-rumours")
    async def list_rumours(self, reply: Reply, page: str) -> None:
        await reply.in_private(rumours_card((await board.board(self.db, reply.actor)).rumours, int(page)))

    @control("town-places")
    async def list_places(self, reply: Reply, page: str) -> None:
        await reply.in_private(places_card(*await places.page_of(self.db, reply.actor, int(page), PLACES_TO_A_PAGE)))

    @control("town-people")
    async def list_people(self, reply: Reply, page: str) -> None:
        await reply.in_private(people_card(*await look_up.people(self.db, reply.actor, int(page), PEOPLE_TO_A_PAGE)))

    @control("town-journals")
    async def list_journals(self, reply: Reply) -> None:
        await reply.private(journals_card(await board.board(self.db, reply.actor)))

    @control("town-journal")
    async def open_journal(self, reply: Reply, party: str = "") -> None:
        id = await logbooks.find(self.db, reply.actor, "party", int(party or reply.values[0]))
        await reply.private(await record_page(reply, id))

    @control("chronicle")
    async def turn_page(self, reply: Reply, number: str, _button: str) -> None:
        wanted = int(next(iter(reply.values), number))
        await reply.in_private(await _chronicle_page(reply, wanted))

    @control("chronicle-file")
    async def send_chronicle(self, reply: Reply) -> None:
        reply.throttle("file")
        file = bytearray()
        async with reply.slow_job(), aclosing(reports.whole_chronicle(self.db, reply.actor)) as every_report:
            async for report in every_report:
                file += chronicle_part(report)
                reply.check_file_size(len(file))
        await reply.file("chronicle.md", bytes(file), "Every report, as Markdown.")

    @control("report-lines")
    async def open_own_lines(self, reply: Reply, number: str) -> None:
        report, travellers = await reports.for_writing(self.db, reply.actor, int(number))
        if not travellers:
            raise Refusal("Only those who went on this expedition can add lines to its report.")
        await reply.open(lines_form(report, travellers))

    @control("report-edit", gm=True)
    async def open_editor(self, reply: Reply, number: str, start: str = "") -> None:
        report, _ = await reports.for_writing(self.db, reply.actor, int(number))
        if not start and len(writers(report)) >= BOXES_IN_A_FORM:
            await reply.private(editing_choice_card(report))
        else:
            await reply.open(editing_form(report, int(start or 0)))

    @control("report-save")
    async def save(self, reply: Reply, number: str) -> None:
        texts = {None if box == WORDING else int(box): text for box, text in reply.fields.items()}
        report, posts = await reports.write(self.db, reply.actor, int(number), texts)
        pressed = reply.interaction.message.id if reply.interaction.message else None
        if reply.from_private:
            await reply.update(await _chronicle_page(reply, int(number)))
        else:
            await reply.update(report_card(report))
        for channel, message in posts:
            # A post that has been deleted is no loss: the chronicle has the report.
            with suppress(*DISCORD_FAILURES):
                if message != pressed:
                    edit = self.bot.get_partial_messageable(channel).get_partial_message(message).edit
                    await deliver(report_card(report), edit, edit=True)


async def _chronicle_page(reply: Reply, number: int) -> Card:
    report, total = await reports.chronicle_page(reply.db, reply.actor, number)
    return chronicle_card(report, total, for_a_gm=await reply.is_gm())


async def _offer_agenda(reply: Reply, *, weeks_passed: bool = False) -> bool:
    """Show a GM what waits for their word, if anything does, or why the weeks that have passed brought nothing."""
    if not await reply.is_gm():
        return False
    agenda = await news.agenda(reply.db, reply.actor)
    was_quiet = weeks_passed and agenda.is_quiet
    if not (agenda.waiting or was_quiet):
        return False
    await reply.private(agenda_card(agenda, was_quiet=was_quiet))
    return True
