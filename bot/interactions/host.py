"""What the cogs share while the bot runs. None of it is needed to carry on a game after a restart."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Iterator
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import discord
from discord.ext import commands

from bot.interactions.forms import OpenForms
from bot.services.job_queue import JobQueue
from bot.services.raid.workers import Worker
from bot.storage.database import Database
from rules.raid.coach.counsel import counsel
from rules.raid.coach.review import review

# How many times one user may do each costly thing in a minute.
RATES = {"odds": 15, "review": 4, "map": 8, "file": 6, "table": 12}
Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])
TIMER_MARK = "timer"


class Host(commands.Bot):
    def __init__(self, db: Database, **options: Any) -> None:
        super().__init__(commands.when_mentioned, help_command=None, **options)
        self.db = db
        self.odds = Worker(counsel, "Odds", stays=True)
        self.reviews = Worker(review, "Review", stays=False)
        self.jobs = JobQueue()
        self.forms = OpenForms()
        self.use_noted_at: dict[int, float] = {}
        """When each server was last recorded as being in use."""
        self.covered_cards: set[int] = set()
        """The games whose live card has a private answer below it, so that their next news is posted afresh."""
        self.running: set[asyncio.Task[Any]] = set()
        """The presses and posts that a shutdown lets finish."""
        self.stopping = False
        self.next_timer = 0.0
        """Until then the clock leaves the database alone."""
        self.cooldowns = {what: commands.CooldownMapping.from_cooldown(rate, 60, int) for what, rate in RATES.items()}
        self._posting: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def track(self, task: asyncio.Task[Any]) -> None:
        self.running.add(task)
        task.add_done_callback(self.running.discard)

    def spawn(self, work: Coroutine[Any, Any, object]) -> None:
        self.track(asyncio.create_task(work))

    def expect(self, *times: float) -> None:
        """Have the clock look at the database again by the first of these times."""
        self.next_timer = min([self.next_timer, *times])

    def may_post_in(self, server: int, channel: int) -> bool:
        """As far as can be told without trying. An archived thread is in no cache, and may yet take a post."""
        guild = self.get_guild(server)
        if guild is None or (found := guild.get_channel_or_thread(channel)) is None:
            return guild is not None
        held = found.permissions_for(guild.me)
        may_send = held.send_messages_in_threads if isinstance(found, discord.Thread) else held.send_messages
        return held.view_channel and held.embed_links and may_send

    def posting(self, game: int) -> asyncio.Lock:
        """Held while a game's messages go out, so that they do so in order."""
        return self._posting.setdefault(game, asyncio.Lock())


def timer(name: str) -> Callable[[Handler], Handler]:
    """Mark a cog's method as what happens when a timer of that name is due. It takes the timer and the time.

    If Discord refuses its post, it should let the failure out: the timer is then tried again.
    """

    def mark(handler: Handler) -> Handler:
        setattr(handler, TIMER_MARK, name)
        return handler

    return mark


def marked_methods(cogs: Iterable[commands.Cog], mark: str) -> Iterator[tuple[Any, Callable[..., Awaitable[None]]]]:
    """Each method on which a decorator has set the attribute `mark`, after that attribute's value."""
    for cog in cogs:
        members = {name: member for base in reversed(type(cog).__mro__) for name, member in vars(base).items()}
        for name, member in members.items():
            if hasattr(member, mark):
                yield getattr(member, mark), getattr(cog, name)


class HostCog(commands.Cog):
    """A cog that holds the bot."""

    def __init__(self, bot: Host) -> None:
        self.bot, self.db = bot, bot.db
