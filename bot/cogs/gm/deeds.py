"""**Details (GM)** on a party's card, and recording deeds from it."""

from bot.cards.text import line
from bot.cards.travel.gm_panel import gm_panel, remark_form
from bot.interactions.host import HostCog
from bot.interactions.posting import show
from bot.interactions.reply import Reply
from bot.interactions.router import control
from bot.services.travel import deeds
from rules.errors import Refusal
from rules.travel.orders.deeds import MAX_LINE_LENGTH, RecordDeed, Remark, WaveOn
from rules.travel.orders.refereed import HandOver
from rules.travel.standing import Upshot


class DeedControls(HostCog):
    @control("details-read", gm=True)
    async def read_details(self, reply: Reply, id: str, version: str) -> None:
        await reply.private(gm_panel(await deeds.at_hand(self.db, reply.actor, int(id), int(version))))

    @control("details-page", gm=True)
    async def turn_details_page(self, reply: Reply, id: str, page: str) -> None:
        await reply.update(gm_panel(await deeds.at_hand(self.db, reply.actor, int(id)), page=int(page)))

    @control("deed", gm=True)
    async def record(self, reply: Reply, id: str, *pressed: str) -> None:
        """A button names the deed in its id, and a menu in its value."""
        subject, upshot = reply.values[0].split("/") if reply.values else pressed
        if upshot == "bot":
            await _give(reply, id, HandOver(subject=int(subject)), "The bot referees it, on the party's card.")
            return
        order = RecordDeed(subject=int(subject), outcome=Upshot(upshot))
        await _give(reply, id, order, "Recorded. /travel undo takes it back.")

    @control("deed-remark", gm=True)
    async def open_remark(self, reply: Reply, id: str, subject: str) -> None:
        await reply.open(remark_form(int(id), int(subject)))

    @control("deed-line", gm=True)
    async def remark(self, reply: Reply, id: str, subject: str) -> None:
        if not (words := line(reply.fields["line"], MAX_LINE_LENGTH)):
            raise Refusal("There is nothing in the box to add.")
        await _give(reply, id, Remark(subject=int(subject), line=words), "Your line is added.")

    @control("deed-wave", gm=True)
    async def wave_on(self, reply: Reply, id: str) -> None:
        await _give(reply, id, WaveOn(), "The party's vote no longer waits for you.")


async def _give(reply: Reply, id: str, order: RecordDeed | Remark | WaveOn | HandOver, news: str) -> None:
    party, at_hand = await deeds.record(reply.db, reply.actor, int(id), order)
    await reply.update(gm_panel(at_hand, news))
    await show(reply.bot, party, reply)
