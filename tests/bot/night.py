"""A game night on SimCord: the real bot, a server, a GM and some players, with the few verbs that tests need."""

import re
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from itertools import islice

import discord
import simcord
from simcord.actors import _component_interaction
from simcord.builders import ChannelHandle
from simcord.results import to_discord_message

from bot.app import create_bot
from bot.config import Settings

# SimCord looks every 50 ms to see if the bot has come to rest, which was a third of a test's time. It has no setting.
simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.002


def text(*messages):
    """All that can be read in the messages' embeds, with a link to a command as its name."""
    pieces = []
    for embed in (embed for message in messages for embed in message.embeds):
        pieces += [embed.title, embed.description, *(f"{f.name}\n{f.value}" for f in embed.fields), embed.footer.text]
    return re.sub(r"<(/[a-z -]+):\d+>", r"`\1`", "\n".join(filter(None, pieces)))


def controls(message):
    return [control for row in message.components for control in row.children]


def buttons(message):
    return [each for each in controls(message) if isinstance(each, discord.Button) and not each.disabled]


def menus(message):
    return [each for each in controls(message) if isinstance(each, discord.SelectMenu)]


def labels(message):
    return [button.label for button in buttons(message)]


@dataclass
class Answer:
    """The new messages that one command or press brought."""

    result: simcord.InteractionResult
    messages: list[discord.Message]

    @property
    def private(self):
        return [message for message in self.messages if message.flags.ephemeral]

    @property
    def public(self):
        return [message for message in self.messages if not message.flags.ephemeral]

    @property
    def whisper(self):
        """The text that the caller alone was shown."""
        return text(*self.private)

    @property
    def text(self):
        return text(*self.messages)

    @property
    def last(self):
        return self.messages[-1]


class Player:
    """A member in one channel."""

    def __init__(self, member, channel):
        self.member, self.channel, self.id, self.name = member, channel, member.id, member.name

    def at(self, channel):
        return Player(self.member, channel)

    @property
    def sees(self):
        return self.channel.history(viewer=self.member)

    def _newest_first(self, holds):
        """Reading the whole history at each step would be most of a long test's time."""
        env = self.channel._env
        stored = sorted(env.backend.messages.get(self.channel.id, {}).values(), key=lambda each: -each.id)
        return (to_discord_message(env, each) for each in stored if each.visible_to(self.id) and holds(each))

    def latest(self, count):
        return list(islice(self._newest_first(lambda each: True), count))

    def fresh(self, message):
        """The message as it is now, after any edits."""
        return next(self._newest_first(lambda each: each.id == message.id))

    def card(self, kind=""):
        """The latest public message with a control whose id starts with `kind`."""
        public = (each for each in self._newest_first(lambda each: each.components) if not each.flags.ephemeral)
        return next(m for m in public if any(each.custom_id.startswith(kind) for each in controls(m)))

    async def slash(self, command, /, **options):
        return await self._answer(self.member.slash(self.channel, command, **options))

    async def press(self, label=None, on=None):
        """By default the first button of the latest public card."""
        on = self.fresh(on) if on else self.card()
        found = [each for each in buttons(on) if label in (None, each.label)]
        assert found, f"no {label!r} among {labels(on)} on:\n{text(on)}"
        return await self._answer(self.member.click(on, custom_id=found[0].custom_id))

    async def press_old(self, message, label):
        """A button as `message` had it, as a client that has missed an edit would send it."""
        return await self.press_id(next(each.custom_id for each in buttons(message) if each.label == label), message)

    async def press_id(self, custom_id, on):
        stored = self.channel._env.backend.get_message(self.channel.id, on.id)
        data = {"custom_id": custom_id, "component_type": discord.ComponentType.button.value}
        return await self._answer(_component_interaction(self.member, stored, data))

    async def choose(self, *values, on=None, menu=0):
        on = self.fresh(on) if on else self.card()
        return await self._answer(self.member.select(on, values, custom_id=menus(on)[menu].custom_id))

    async def fill(self, shown, **fields):
        return await self._answer(self.member.submit_modal(shown.result, fields))

    async def suggestions(self, command, option, typed="", /, **filled):
        return await self.member.autocomplete(self.channel, command, option, typed, **filled)

    async def _answer(self, action):
        backend = self.channel._env.backend
        before = max(backend.messages.get(self.channel.id, ()), default=0)
        result = await action
        assert result.acknowledged
        return Answer(result, list(self._newest_first(lambda each: each.id > before))[::-1])


class Night:
    def __init__(self, env, settings, stack):
        self.env, self.settings, self._stack = env, settings, stack
        self.guild = env.create_guild("The club")
        self.channel = self.guild.create_text_channel("game-night")
        self.ana, self.bram, self.cleo = map(self.player, ("Ana", "Bram", "Cleo"))
        self.gm = self.player("Gwen", manage_guild=True, manage_messages=True)

    @property
    def bot(self):
        return self.env.bot

    def player(self, name, channel=None, guild=None, **permissions):
        guild = guild or self.guild
        roles = [guild.create_role(name, permissions=discord.Permissions(**permissions))] if permissions else []
        return Player(guild.add_member(self.env.create_user(name), roles=roles), channel or self.channel)

    async def wait(self, seconds):
        """The bot looks at its deadlines each second, so keep this to minutes."""
        await self.env.advance_time(seconds)

    async def restart(self):
        """A new bot object on the same database; the messages stay."""
        await self.bot.db.close()
        await self.env.restart_bot(await self._stack.enter_async_context(create_bot(self.settings)))


@asynccontextmanager
async def game_night(database):
    # Built without validation, so that the developer's own HEXWING_* variables play no part.
    settings = Settings.model_construct(database=database)
    async with AsyncExitStack() as stack:
        # Not `simcord.run`, which has to start and end in one task, as a fixture does not.
        env = simcord.Env(await stack.enter_async_context(create_bot(settings)), settle_timeout=60)
        await env.start()
        try:
            night = Night(env, settings, stack)
            await env.settle()
            yield night
        finally:
            await env.shutdown()
        env.raise_errors()


def thread_in(night, parent):
    return ChannelHandle(night.env, night.guild, night.env.backend.create_thread(parent.id, "A thread", night.ana.id))
