"""What happens with nobody pressing anything: timers, and erasing old data."""

import logging
from collections.abc import Awaitable, Callable

import discord
from discord.ext import commands, tasks

from bot.interactions.host import TIMER_MARK, Host, HostCog, marked_methods, timer
from bot.interactions.posting import post_what_is_due, show
from bot.interactions.roll_call import call_the_roll
from bot.interactions.sending import DISCORD_FAILURES, describe
from bot.services import erasure, timers
from bot.services.refusals import Damaged
from bot.storage.games import GameTimer
from bot.storage.timers import Timer

log = logging.getLogger(__name__)

RETRY_SECONDS = 30


class Clock(HostCog):
    """An exception ends a discord.py loop for good, so each loop catches its own."""

    def __init__(self, bot: Host) -> None:
        super().__init__(bot)
        self._handlers: dict[str, Callable[[Timer, float], Awaitable[None]]] = {}
        self._not_before: dict[Timer, float] = {}
        """The timers that are running, or whose work has failed."""

    async def cog_load(self) -> None:
        self._handlers = dict(marked_methods([*self.bot.cogs.values(), self], TIMER_MARK))
        self.tick.start()

    async def cog_unload(self) -> None:
        self.tick.cancel()
        self.sweep.cancel()

    @tasks.loop(seconds=1)
    async def tick(self) -> None:
        """Timers are read from the database, so those that came due while the bot was down run too."""
        now = discord.utils.utcnow().timestamp()
        if now < self.bot.next_timer or self.bot.stopping:
            return
        self.bot.next_timer = now + RETRY_SECONDS
        self._not_before = {each: time for each, time in self._not_before.items() if time > now}
        try:
            coming = await timers.coming(self.db, now + RETRY_SECONDS)
        except Exception:
            log.exception("could not read the timers")
            return
        for each, time in coming:
            if time > now:
                self.bot.expect(time)
            elif each not in self._not_before:
                self._not_before[each] = now + RETRY_SECONDS
                self.bot.spawn(self._run(each, now))

    async def _run(self, due: Timer, now: float) -> None:
        failed = False
        try:
            try:
                await self._handlers[due.name](due, now)
            except DISCORD_FAILURES as failure:
                log.warning("the timer “%s” of %d could not post: %s", due.name, due.subject, describe(failure))
                failed = True
            except Damaged:
                pass
            await timers.settle(self.db, due, now, failed=failed)
        except Exception:
            log.exception("the timer “%s” of %d failed", due.name, due.subject)

    @timer(GameTimer.VOTE)
    async def close_vote(self, due: Timer, now: float) -> None:
        await timers.close_vote(self.db, due, now)
        await show(self.bot, due.subject)

    @timer(GameTimer.LAST_CALL)
    async def make_last_call(self, due: Timer, now: float) -> None:
        if await timers.vote_is_open(self.db, due, now):
            await post_what_is_due(self.bot, due.subject, closing=True)

    @timer(GameTimer.ROLL_CALL)
    async def see_who_has_left(self, due: Timer, now: float) -> None:
        if await call_the_roll(self.bot, due.subject):
            await show(self.bot, due.subject)

    @timer(GameTimer.OVERDUE_CHOICE)
    async def open_own_choice(self, due: Timer, now: float) -> None:
        await timers.open_own_choice(self.db, due)
        await show(self.bot, due.subject)

    @timer(GameTimer.WALK_ON)
    async def walk_on(self, due: Timer, now: float) -> None:
        await timers.walk_on(self.db, due, now, self.bot.may_post_in)
        await show(self.bot, due.subject)

    @timer(timers.POST)
    async def post_again(self, due: Timer, now: float) -> None:
        await post_what_is_due(self.bot, due.subject)

    @tasks.loop(hours=1)
    async def sweep(self) -> None:
        # A server that is having an outage stays in this list; one that removed the bot does not.
        present = [guild.id for guild in self.bot.guilds]
        try:
            await erasure.sweep(self.db, self.bot.jobs, present, discord.utils.utcnow().timestamp())
        except Exception:
            log.exception("could not erase old data")

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self.sweep.is_running():
            self.sweep.start()

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def on_membership_change(self, guild: discord.Guild) -> None:
        if self.bot.is_ready():
            self.bot.use_noted_at.pop(guild.id, None)
            await self.sweep()
