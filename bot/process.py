"""Running and checking the bot as a process, with each way in which that can fail said in a line."""

import asyncio
import gc
import logging
import math
import re
import signal
import textwrap
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import aiohttp
import discord

from bot.app import create_bot, invite_link, point_at_discord
from bot.config import ConfigError, Settings
from bot.services import erasure
from bot.storage import backups, changes, erasures, files, games, resharding
from bot.storage.database import Database
from bot.storage.files import Installation, StorageError
from rules.tables.builtin import builtin_tables

log = logging.getLogger(__name__)

_PORTAL = "on the Bot page of https://discord.com/developers/applications"
_INTERACTION_TOKEN = re.compile(r"(/(?:interactions|webhooks)/\d+/)[\w.-]+")
_NO_BOT_SCOPE = (
    "Discord's Add App button installs the commands without the bot, which then cannot post when a vote's time runs"
    " out. On the portal's Installation page, add the `bot` scope under Guild Install."
)
BACKUP_CHECK_SECONDS = 10 * 60
SPARE_LOGINS = 100
"""Of Discord's thousand a day. Past the last it resets the token, which a restart loop could otherwise bring about."""


class _Redacting(logging.Formatter):
    """A network error's traceback can quote a URL with an interaction's token in it."""

    def format(self, record: logging.LogRecord) -> str:
        return _INTERACTION_TOKEN.sub(r"\1...", super().format(record))


def start_logging(level: str) -> None:
    """The libraries stay at warning whatever the level, since their debug lines hold tokens."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("bot").setLevel(level.upper())
    # Hexwing has no voice, so it needs no warning that the libraries for it are missing.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


async def run(settings: Settings) -> None:
    token, bot = _token(settings), create_bot(settings)
    async with bot:
        # Before logging in, so that a restart loop over a bad file spends none of Discord's daily logins.
        bot.db.claim()
        files.inspect(settings.database, bot.installation)
        stopping: list[asyncio.Task[None]] = []
        for each in (signal.SIGTERM, signal.SIGINT):
            with suppress(NotImplementedError):  # Windows has Ctrl-C only, as KeyboardInterrupt.
                asyncio.get_running_loop().add_signal_handler(
                    each, lambda: stopping.append(asyncio.create_task(bot.close()))
                )
        # discord.py logs a traceback if the first connection fails, where the line below says enough.
        logging.getLogger("discord.client").addFilter(lambda record: bot.ws is not None or not record.exc_info)
        try:
            with _reaching_discord():
                await bot.login(token)
                assert bot.application
                if _installs_without_the_bot(bot.application):
                    log.warning(_NO_BOT_SCOPE)
                await _check_logins(bot)
                bot.odds.warm_up()
                await _load_travel(bot.db)
                # All that is loaded by now stays for good, and looking through it would pause play for 50 ms at a time.
                gc.freeze()
                # Each press leaves discord.py's objects in a cycle. A full collection is now cheap, so have it sooner.
                gc.set_threshold(*gc.get_threshold()[:2], 1)
                backing_up = asyncio.create_task(back_up_daily(settings.database))
                try:
                    await bot.connect()
                finally:
                    backing_up.cancel()
        except AttributeError:
            # discord.py 2.7.1 trips over its missing socket when the first connection fails.
            if bot.ws is not None:
                raise
            if not stopping:
                raise ConfigError(
                    "Cannot reach Discord's gateway. Check the network, and gateway_url if it is set."
                ) from None
        except Exception:
            if not stopping:
                raise


async def _load_travel(db: Database) -> None:
    """Or the first move would read the tables while every server waits. A bot with only raids is spared their 7 MB."""
    async with db.reading() as tx:
        has_parties = await games.any_in_play(tx, "party")
    if has_parties:
        builtin_tables()


async def back_up_daily(database: Path) -> None:
    """Runs until it is cancelled, which also stops a backup that is under way."""
    stop = threading.Event()
    try:
        while True:
            try:
                if copy := await asyncio.to_thread(backups.back_up_if_due, database, discord.utils.utcnow(), stop):
                    log.info("Backed up to %s", copy)
            except (StorageError, OSError) as error:
                log.error("the daily backup failed, and will be tried again: %s", error)
            await asyncio.sleep(BACKUP_CHECK_SECONDS)
    finally:
        stop.set()


async def check(settings: Settings) -> list[str]:
    """Reads only, so it is safe beside a running bot."""
    files.check_sqlite()
    token, path = _token(settings), settings.database
    installation = Installation(None, settings.shard_id, settings.shard_count)
    files.check_folder(path)
    if version := files.inspect(path, installation):
        files.verify(path)
    point_at_discord(settings)
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        with _reaching_discord():
            await client.login(token)
    assert client.application
    files.inspect(path, installation._replace(application=client.application.id))
    if client.application.interactions_endpoint_url:
        raise ConfigError("The application has an Interactions Endpoint URL, so the bot would hear nothing. Clear it.")
    install = f"needs mending. {_NO_BOT_SCOPE}" if _installs_without_the_bot(client.application) else "good"
    made = backups.daily_backups(path)
    return [
        "Settings: good",
        f"Database: {path}, " + (f"format {version}, sound" if version else "to be created at the first run"),
        f"Backups: {files.backup_folder(path)}, " + (f"the latest of {max(made):%F %R} UTC" if made else "none yet"),
        f"Token: good, for {client.application.name}",
        f"Installation: {install}",
        f"Invite link: {invite_link(client.application.id)}",
    ]


async def restore(settings: Settings, copy: Path) -> tuple[Path | None, int]:
    """Returns where the database that it replaces has gone, and how many erasures had to be repeated."""
    database, installation = Database(settings.database), Installation(None, settings.shard_id, settings.shard_count)
    database.claim()
    try:
        erasures.gather(database.path, copy)
        replaced = files.restore(database.path, copy, installation)
        await database.open(installation, changes.triggers())
        return replaced, await erasure.repeat_erasures(database, time.time())
    finally:
        await database.close()


def reshard(old: Sequence[Path], count: int, folder: Path) -> list[resharding.Shard]:
    """Refused while a bot runs on any of the old databases, since its next press would be left behind."""
    with ExitStack() as claims:
        for path in {path.resolve(): path for path in old}.values():
            files.installation_of(path)
            database = Database(path)
            database.claim()
            claims.callback(database.release)
        return resharding.reshard(old, count, folder)


def _installs_without_the_bot(application: discord.AppInfo) -> bool:
    """Whether the portal's default install for a server lacks the `bot` scope."""
    if application.custom_install_url:
        return False
    for_servers = application.guild_integration_config
    defaults = for_servers.oauth2_install_params if for_servers else None
    defaults = defaults or application.install_params
    return defaults is not None and "bot" not in defaults.scopes


async def _check_logins(bot: discord.Client) -> None:
    # The public form of this is on `AutoShardedClient` only.
    _, _, logins = await bot.http.get_bot_gateway()
    if logins["remaining"] < SPARE_LOGINS:
        raise ConfigError(
            f"Only {logins['remaining']} of today's Discord logins are left, so something keeps restarting the bot.\n"
            f"Mend that, and start it again in {math.ceil(logins['reset_after'] / 60_000)} minutes."
        )


def _token(settings: Settings) -> str:
    if token := settings.token.get_secret_value():
        return token
    raise ConfigError(f"No token is set. Get one {_PORTAL},\nand set HEXWING_TOKEN, or `token` in config.toml.")


@contextmanager
def _reaching_discord() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise ConfigError(f"Discord rejected the token. Reset it {_PORTAL}, and set the new one.") from None
    except discord.ConnectionClosed as closed:
        raise ConfigError(f"Discord closed the connection (code {closed.code}). Check the token and shards.") from None
    except discord.HTTPException as error:
        answer = f"HTTP {error.status} (code {error.code})"
        if isinstance(error, discord.DiscordServerError):
            raise ConfigError(f"Discord answered {answer}. Try again shortly.") from None
        request, reason = f"{error.response.method} {error.response.url.path}", textwrap.shorten(error.text, 500)
        raise ConfigError(f"Discord refused {request} with {answer}:\n{reason}") from None
    except discord.RateLimited as limit:
        raise ConfigError(f"Discord asks the bot to wait. Try again in {limit.retry_after:.0f} seconds.") from None
    except discord.GatewayNotFound:
        raise ConfigError("Discord would not say where its gateway is. Try again shortly.") from None
    except aiohttp.ClientConnectorCertificateError as error:
        reason = getattr(error.certificate_error, "verify_message", "") or "no reason given"
        raise ConfigError(
            f"Discord answered, but its certificate cannot be verified ({reason}).\n"
            "Install the root certificates (ca-certificates on Linux, Python's Install Certificates.command on macOS),"
            " or name a proxy's in SSL_CERT_FILE, and check the clock."
        ) from None
    except (aiohttp.ClientError, TimeoutError) as error:
        cause = type(error).__name__
        raise ConfigError(f"Cannot reach Discord ({cause}). Check the network, and api_url if it is set.") from None
