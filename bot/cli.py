"""The `hexwing` command. Each subcommand imports what it needs, so that workers and small jobs start quickly."""

import asyncio
import json
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Literal

import typer

app = typer.Typer(
    help="Hexwing: a raid and a hex-crawl for Discord.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

Config = Annotated[Path | None, typer.Option(help="The settings file.", show_default="config.toml, if it exists")]
Seed = Annotated[str | None, typer.Option(help="The same seed gives the same result.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(version("hexwing"))
        raise typer.Exit


@app.callback()
def main(
    _: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    pass


@contextmanager
def _explaining() -> Iterator[None]:
    """What the user can mend is said in a line or two, with no traceback."""
    from bot.config import ConfigError
    from bot.storage.files import StorageError
    from rules.errors import Refusal

    try:
        yield
    except (ConfigError, StorageError, Refusal) as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None
    except OSError as error:
        if error.filename is None:
            raise
        typer.echo(f"Cannot use {error.filename}: {error.strerror}.", err=True)
        raise typer.Exit(1) from None


@app.command()
def run(config: Config = None) -> None:
    """Run the bot against Discord."""
    from bot import process
    from bot.config import load_settings

    with _explaining():
        settings = load_settings(config)
        process.start_logging(settings.log_level)
        asyncio.run(process.run(settings))


@app.command()
def demo(browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True) -> None:
    """Play the real bot on a local page, with no token."""
    from bot import process
    from rules.errors import Refusal

    with _explaining():
        try:
            from bot.demo import demo
        except ModuleNotFoundError:
            raise Refusal("The demo needs SimCord. In the project's folder, run: pip install '.[demo]'") from None
        process.start_logging("warning")
        typer.echo("Open this address, and type /help. Ctrl-C ends the demo.", err=True)
        asyncio.run(demo(browser=browser))


@app.command()
def check(config: Config = None) -> None:
    """Check the settings, the database and the token, and print the invite link."""
    from bot import process
    from bot.config import load_settings

    with _explaining():
        settings = load_settings(config)
        process.start_logging(settings.log_level)
        typer.echo("\n".join(asyncio.run(process.check(settings))))


@app.command()
def backup(file: Annotated[Path, typer.Argument(help="A new file.")], config: Config = None) -> None:
    """Copy the database consistently, even while the bot runs."""
    from bot.config import load_settings
    from bot.storage.files import Installation, back_up

    with _explaining():
        settings = load_settings(config)
        back_up(settings.database, file, Installation(None, settings.shard_id, settings.shard_count))
    typer.echo(f"Copied {settings.database} to {file}")


@app.command()
def restore(file: Annotated[Path, typer.Argument(help="A backup.")], config: Config = None) -> None:
    """Put a backup in the database's place, with the bot stopped."""
    from bot import process
    from bot.config import load_settings

    with _explaining():
        settings = load_settings(config)
        replaced = process.restore(settings, file)
    typer.echo(
        f"Restored {file} to {settings.database}" + (f"\nThe old database is now {replaced}" if replaced else "")
    )


@app.command()
def simulate(
    policy: Annotated[
        Literal["first", "careful"], typer.Option(help="first takes each first option; careful plays well.")
    ] = "first",
    home_after: Annotated[int, typer.Option(help="With first: go home after this many encounters.")] = 3,
    raids: Annotated[int, typer.Option(help="How many raids to play.")] = 10_000,
    seed: Seed = None,
    jobs: Annotated[int, typer.Option(help="How many cores to use.")] = 1,
    as_json: Json = False,
) -> None:
    """Play many raids with the bot's own rules, and report how they went."""
    from bot import simulation

    with _explaining():
        simulation.run(policy, raids, home_after, seed, jobs, as_json)


@app.command()
def fights(
    fights: Annotated[int, typer.Option(help="How many of each fight to play.")] = 20_000, seed: Seed = None
) -> None:
    """Print a fresh band's odds in each fight, as a Markdown table."""
    from bot import simulation

    with _explaining():
        simulation.print_fight_table(fights, seed)


@app.command()
def table(file: Annotated[Path, typer.Argument(help="A text, CSV or Markdown list.")], as_json: Json = False) -> None:
    """Read a list as /gm table would, and print what was understood."""
    from rules.errors import Refusal
    from rules.tables.reader import MAX_BYTES, read_table

    with _explaining():
        try:
            with file.open("rb") as opened:
                understood = read_table(opened.read(MAX_BYTES + 1))
        except OSError as error:
            raise Refusal(f"Cannot read {file}: {error.strerror}.") from None
    if as_json:
        typer.echo(json.dumps([{"weight": entry.weight, "text": entry.text} for entry in understood.entries]))
        return
    rows = [f"{f'{low}-{high}' if high > low else low:>7}  {entry.text}" for low, high, entry in understood.spans()]
    typer.echo("\n".join([f"{understood.title or file.name} (d{understood.sides})", *rows]))
