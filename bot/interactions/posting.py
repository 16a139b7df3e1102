"""Bringing a channel up to date with its game. This runs after the commit, so a failure here loses nothing."""

import logging
import sqlite3
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from zlib import crc32

import discord

from bot.cards.card import Card, Tone, note
from bot.cards.live import live_pages, retired_card, retired_with, story_pages, updated_page
from bot.cards.pages import Page
from bot.cards.reminders import reminder_text
from bot.interactions.host import Host
from bot.interactions.reply import Reply
from bot.interactions.reports import copy_report, post_report
from bot.interactions.roll_call import call_the_roll, reach_gms
from bot.interactions.sending import DISCORD_FAILURES, deliver, describe
from bot.services import live, reminders, timers
from bot.services.refusals import Damaged
from bot.services.stored_game import GameView
from bot.services.travel.view import PartyView
from bot.services.votes import REMINDED_FROM_SECONDS
from bot.storage.games import Shown
from rules.travel.events import Reported

log = logging.getLogger(__name__)

# Invalid, too large, or blocked by AutoMod or the link filter: sending it again would not help.
_UNSENDABLE = frozenset({50035, 40005, 200000, 240000})
_PERMISSIONS = {"view_channel": "View Channel", "embed_links": "Embed Links", "attach_files": "Attach Files"}

Sender = Callable[[Card], Awaitable[int | None]]
"""One way to get a card to Discord. It returns the message's id."""


class Placement(Enum):
    IN_PLACE = auto()
    """Edit the live card, unless the news needs a new one."""
    FOOT = auto()
    """Post it afresh at the foot of the channel."""
    FOOT_IF_NEWS = auto()


async def show(
    bot: Host,
    game: GameView | int,
    reply: Reply | None = None,
    placement: Placement = Placement.IN_PLACE,
    *,
    by_channel: bool = False,
    keep_pressed: bool = False,
) -> None:
    """Show a game, given its id or a view that a service has just returned.

    With `by_channel` the reply only hears of a failure: a follow-up would show the players whose command it answers.
    With `keep_pressed` the message that was pressed keeps its buttons, though it is not this game's live card.
    """
    id = game if isinstance(game, int) else game.game.id
    if reply:
        reply.has_shown = True
    try:
        await _update(bot, game, reply, placement, by_channel=by_channel, keep_pressed=keep_pressed)
    except Damaged:
        if reply:
            raise
    except Exception as failure:
        if isinstance(failure, DISCORD_FAILURES):
            log.warning("game %d: a post failed, and will be tried again: %s", id, describe(failure))
            await _try_again_later(bot, id)
        else:
            log.exception("game %d: its card could not be made or marked", id)
        if reply:
            await reply.private(note(_excuse(failure), tone=Tone.WARNING))
    if reply:
        await reply.hold()
    if isinstance(game, GameView):
        await show_all(bot, game.game.also_changed)


async def _update(
    bot: Host, game: GameView | int, reply: Reply | None, placement: Placement, *, by_channel: bool, keep_pressed: bool
) -> None:
    id, always = game if isinstance(game, int) else game.game.id, placement is Placement.FOOT
    async with bot.posting(id):
        is_current = isinstance(game, GameView) and live.is_current(bot.db, game)
        view = game if is_current else await live.view(bot.db, id, only_if_stale=not always)
        if not isinstance(view, GameView) or not (always or view.game.shown.card_version < view.game.card_version):
            return
        bot.expect(*view.game.timers.values())
        await _Post(bot, view, reply, by_channel=by_channel, keep_pressed=keep_pressed).send(placement)
        if view.game.vote_seconds >= REMINDED_FROM_SECONDS:
            try:
                await _remind(bot, id, reply.interaction.user.id if reply else None, closing=False)
            except DISCORD_FAILURES as failure:
                log.warning("game %d: a reminder was not sent: %s", id, describe(failure))
                await _try_again_later(bot, id)


async def post_what_is_due(bot: Host, id: int, *, closing: bool = False) -> None:
    """A game's card if that is behind, and then any reminder, which links to it. A failure is raised."""
    await _update(bot, id, None, Placement.IN_PLACE, by_channel=False, keep_pressed=False)
    async with bot.posting(id):
        await _remind(bot, id, None, closing=closing)


async def _remind(bot: Host, id: int, present: int | None, *, closing: bool) -> None:
    """A message of its own, since an edit, or a mention in an embed, notifies nobody."""
    due = partial(reminders.due, bot.db, id, present, partial(reach_gms, bot), closing=closing)
    reminder = await due()
    if reminder and await call_the_roll(bot, id):
        # The new card waits for the lock that this holds, and brings its own call to the choice.
        bot.spawn(show(bot, id))
        reminder = await due() if closing else None
    if reminder is None:
        return
    game, (_, users, role) = reminder.game, reminder.awaited
    assert game.channel
    if users or role:
        roles = [discord.Object(role)] if role else []
        pinged = discord.AllowedMentions(
            everyone=False, users=[discord.Object(user) for user in users], roles=roles or False
        )
        # With the same nonce, Discord drops a second copy that is sent after a crash or a lost answer.
        nonce = f"{game.id}-{crc32(f'{reminder.choice} {game.buttons_version} {closing and game.deadline}'.encode()):x}"
        await bot.get_partial_messageable(game.channel).send(
            reminder_text(reminder), allowed_mentions=pinged, nonce=nonce
        )
    await reminders.mark_sent(bot.db, reminder)


async def _try_again_later(bot: Host, id: int) -> None:
    now = discord.utils.utcnow().timestamp()
    with suppress(sqlite3.Error):  # The next press shows it all the same.
        await timers.post_later(bot.db, id, now)
        bot.expect(now + timers.FIRST_WAIT_SECONDS)


async def show_all(bot: Host, ids: Iterable[int], reply: Reply | None = None) -> None:
    """Bring up to date the cards that a change has touched. The reply only hears of a failure."""
    for id in ids:
        await show(bot, id, reply, Placement.FOOT_IF_NEWS, by_channel=True)


async def retire(bot: Host, view: GameView) -> None:
    """Take the prompt off the card that a game had in a channel which it has left."""
    if view.game.channel and view.game.shown.message:
        await _Post(bot, view, None).retire(view.game.shown.message)


async def catch_up(reply: Reply, id: int | None = None) -> None:
    """A press that changed nothing still brings out what a failed post left unseen, of game `id` or of its card."""
    card, bot = reply.interaction.message, reply.bot
    # Neither is this press's doing, and the next one that changes the game reports it.
    with suppress(Damaged, sqlite3.Error):
        if id is None and card and not reply.has_shown and not reply.from_private:
            id = await live.game_on(bot.db, card.channel.id, card.id)
        if id and not bot.posting(id).locked():
            await show(bot, id, reply)


async def warn_of_missing_permissions(reply: Reply) -> None:
    """Answers to commands need no permission, but a vote's deadline and an edit to an older card do."""
    in_thread = isinstance(reply.interaction.channel, discord.Thread)
    send = {"send_messages_in_threads": "Send Messages in Threads"} if in_thread else {"send_messages": "Send Messages"}
    held = reply.interaction.app_permissions
    if missing := [name for flag, name in (send | _PERMISSIONS).items() if not getattr(held, flag)]:
        warning = (
            f"⚠️ Hexwing lacks **{', '.join(missing)}** in this channel. You can play, but what it has to post unasked,"
            " such as a vote that runs out of time, will show only at the next press. Ask an admin to allow it."
        )
        await reply.private(note(warning, tone=Tone.WARNING))


def _excuse(failure: Exception) -> str:
    if isinstance(failure, discord.Forbidden):
        return (
            "That is saved, but **Hexwing may not post in the game's channel**, so the players have not seen it."
            " In a private thread, @mention Hexwing to let it in; elsewhere, let it view the channel and send messages."
            " `/travel status` or `/raid status` shows the card either way."
        )
    return "That is saved, but its card may not have come through. Press again, or ask for `status`."


class _Post:
    """Sends by the interaction where there is one, and by the channel where there is not or where that is refused."""

    def __init__(
        self, bot: Host, view: GameView, reply: Reply | None, *, by_channel: bool = False, keep_pressed: bool = False
    ) -> None:
        assert view.game.channel
        self.bot, self.view, self.by_channel = bot, view, by_channel
        self.keep_pressed = keep_pressed
        self.reply = reply if reply and reply.interaction.channel_id == view.game.channel else None
        self.channel = bot.get_partial_messageable(view.game.channel)
        self.shown = view.game.shown
        """How far the channel has been told."""

    async def send(self, placement: Placement) -> None:
        """A report follows the journey that it ends, and goes before the live card, which is the last message."""
        reports = self.view.reports if isinstance(self.view, PartyView) else []
        for report in reports:
            end = next(
                each.seq
                for each in self.view.told
                if isinstance(each.event, Reported) and each.event.expedition == report.expedition.number
            )
            start = self.shown.event + 1
            await self._post_pages(story_pages(self.view, start, end), start, end)
            await post_report(self.bot, report, self.channel.id, lambda card: self._deliver(card, self._post_senders()))
        try:
            await self._send_live_card(Placement.FOOT if reports else placement)
        finally:
            for report in reports:
                await copy_report(self.bot, report, self.channel.id)

    async def _send_live_card(self, placement: Placement) -> None:
        """The card that the players are waiting for goes first, and the old one is tidied afterwards."""
        game, old = self.view.game, self.view.game.shown
        news = any(told.seq > old.event for told in self.view.told)
        news_goes_to_foot = placement is Placement.FOOT_IF_NEWS or game.id in self.bot.covered_cards
        at_foot = placement is Placement.FOOT or (news and news_goes_to_foot)
        page = updated_page(self.view) if old.message and not at_foot else None
        if page and old.message:
            # A card that is deleted, or in an archived thread, cannot be edited: play goes on in a new message.
            message = await self._deliver(page.card, self._edit_senders(old.message) + self._post_senders())
            await live.mark_shown(
                self.bot.db, game.id, Shown(message, old.page_start, game.last_event, game.card_version)
            )
        else:
            self.bot.covered_cards.discard(game.id)
            # By post, the old card may be far up the channel, where nobody would see what was added to it.
            is_in_view = news and not at_foot and game.vote_seconds < REMINDED_FROM_SECONDS
            await self._replace_card(self.shown.event + 1 if news else old.page_start, may_lengthen=is_in_view)
        is_outdated = self._pressed not in (None, old.message) and not (self.by_channel or self.keep_pressed)
        if is_outdated and self.reply and not self.reply.from_private:
            # An ending's buttons, or a copy of the card that a crash left before its post was marked.
            with suppress(*DISCORD_FAILURES):
                await self.reply.edit_pressed(view=None)

    async def retire(self, message: int) -> None:
        with suppress(*DISCORD_FAILURES):
            await self._deliver(retired_card(self.view), self._edit_senders(message))

    @property
    def _pressed(self) -> int | None:
        pressed = self.reply.interaction.message if self.reply else None
        return pressed.id if pressed else None

    async def _replace_card(self, start: int, *, may_lengthen: bool) -> None:
        """News that the new card has no room for goes on the one that was pressed, so no post waits for another."""
        game, old = self.view.game, self.view.game.shown.message
        *earlier, last = pages = live_pages(self.view, start)
        longer = retired_with(self.view, earlier) if earlier and may_lengthen and old == self._pressed else None
        if not (old and longer):
            await self._post_pages(pages, start)
            if old:
                await self.retire(old)
            return
        message = await self._deliver(last.card, self._post_senders())
        try:
            await self._deliver(longer, self._edit_senders(old))
        except DISCORD_FAILURES:
            for page in earlier:
                await self._deliver(page.card, self._post_senders())
        # Only now, so that a crash repeats the news and never loses it.
        await live.mark_shown(self.bot.db, game.id, Shown(message, last.seq, game.last_event, game.card_version))

    async def _post_pages(self, pages: list[Page], start: int, end: int | None = None) -> None:
        """They tell the events from `start` on, and the last is the live card; or only those before `end`."""
        game, before = self.view.game, self.shown
        try:
            for number, page in enumerate(pages, 1):
                message = await self._deliver(page.card, self._post_senders())
                if following := pages[number].seq if number < len(pages) else end:
                    start = following
                    self.shown = Shown(None, start, start - 1, before.card_version)
                else:
                    self.shown = Shown(message, start, game.last_event, game.card_version)
        finally:
            if self.shown != before:
                await live.mark_shown(self.bot.db, game.id, self.shown)

    def _edit_senders(self, message: int) -> list[Sender]:
        async def edit(send: Callable[..., Awaitable[object]], card: Card) -> int:
            await deliver(card, send, edit=True)
            return message

        by_channel = partial(edit, self.channel.get_partial_message(message).edit)
        if self.reply and self._pressed == message:
            return [partial(edit, self.reply.edit_pressed), by_channel]
        return [by_channel]

    def _post_senders(self) -> list[Sender]:
        async def by_channel(card: Card) -> int:
            return (await deliver(card, self.channel.send)).id

        if self.reply is None or self.by_channel:
            return [by_channel]
        if self.reply.follows_private:
            # A follow-up to a private message would show as a reply to something that others cannot see.
            return [by_channel, self.reply.public]
        return [self.reply.public, by_channel]

    async def _deliver(self, card: Card, senders: list[Sender]) -> int | None:
        try:
            return await _first_that_works(card, senders)
        except discord.HTTPException as refused:
            if refused.code not in _UNSENDABLE:
                raise
            log.error("game %d: Discord refused a card: %s", self.view.game.id, describe(refused))
            excuse = note(
                "Discord would not take this card. The game goes on, and the log or journal has what happened."
            )
            return await _first_that_works(Card(excuse.embeds, card.rows), senders)


async def _first_that_works(card: Card, senders: list[Sender]) -> int | None:
    *others, last = senders
    for sender in others:
        try:
            return await sender(card)
        except discord.RateLimited:
            continue
        except discord.HTTPException as refused:
            # After any other failure the message may have arrived, and another try would double it.
            if refused.status not in (400, 401, 403, 404, 429) or refused.code in _UNSENDABLE:
                raise
    return await last(card)
