"""After an upgrade, the GM, the town and each party are told of the same things that the old release told them."""

import json
import re
import shutil

import pytest

from tests.saves.write_views import SAVES, TOWN, rows, servers_of, shown
from tests.wire.channel import Channel
from tests.wire.payloads import SERVER, server_of
from tests.wire.process import on_a_stand_in

RECORDED = sorted((SAVES / "views").glob("*.json"))
assert RECORDED
pytestmark = pytest.mark.parametrize("recorded", RECORDED, ids=lambda path: path.stem)
RENAMED = {"gm character show": "gm people"}
"""Today's command for each that the old releases had under another name."""
EXPORTS = {SERVER: "campaign.hexwing", 6000: "season.hexwing"}
WORDED = "'feature', 'landmark', 'concealed', 'hazard', 'encounter', 'treasure', 'rumour', 'name', 'note', 'detail'"


def phrases_of(folder):
    """How each sentence of the old world starts: its sites, secrets, notes, rumours, people and travellers' lines."""
    texts = [text for (text,) in rows(folder, f"SELECT text FROM facts WHERE about IN ({WORDED})")]
    texts = [re.sub(r"^[a-z-]+/[a-z]+/", "", text) for text in texts if not text.startswith("kind/")]
    for (body,) in rows(folder, "SELECT body FROM own_tables WHERE name = 'recurring-characters'"):
        texts += [entry["text"] for entry in json.loads(body)["entries"]]
    texts += [name for (name,) in rows(folder, "SELECT name FROM members")]
    if rows(folder, "PRAGMA user_version") != [(1,)]:
        texts += [text for (text,) in rows(folder, "SELECT text FROM accounts")]
    return {sentence[:40].rstrip(". ").casefold() for text in texts for sentence in text.split(". ")[:2]} - {""}


def told_of(phrases, text):
    text = text.replace("\\", "").casefold()
    return {phrase for phrase in phrases if phrase in text}


def figures(text):
    return re.findall(r"\d+ (?:HP|rations?|coin)\b", text)


async def compare(discord, views, phrases):
    for view in views:
        command = RENAMED.get(view["command"], view["command"])
        before, now = view["shown"], await shown(discord, view | {"command": command})
        if command == "town" and not view["presses"]:
            await compare_boards(discord, view, phrases, now)
            continue
        assert told_of(phrases, now) == told_of(phrases, before), (view, now)
        if view["command"] == "travel hex":
            # The title has the terrain, and a refusal has neither.
            assert set(re.findall(r"\w+", before.splitlines()[0])) <= set(re.findall(r"\w+", now)), (view, now)
        elif view["command"] in ("party show", "character"):
            assert set(figures(before)) <= set(figures(now)), (view, now)
    assert len(set().union(*(told_of(phrases, view["shown"]) for view in views))) > 10


async def compare_boards(discord, view, phrases, now):
    """A board has only what fits a screen, so its rumours are compared in full, and the rest may be fewer."""

    def told(text, *, rumours):
        return told_of(phrases, "\n".join(line for line in text.splitlines() if line.startswith("❓") == rumours))

    every_rumour = await shown(discord, view | {"presses": ["All rumours"]})
    assert told(view["shown"], rumours=True) <= told(every_rumour, rumours=True), (view, every_rumour)
    assert told(now, rumours=False) <= told(view["shown"], rumours=False), (view, now)


@pytest.mark.process
async def test_a_database(recorded, tmp_path):
    folder, views = SAVES / recorded.stem, json.loads(recorded.read_text("utf-8"))
    async with on_a_stand_in(tmp_path) as bot:
        shutil.copy(folder / "hexwing.db", bot.database)
        bot.discord.servers = servers_of(views)
        await bot.start()
        await compare(bot.discord, views, phrases_of(folder))
        await bot.stop()
    assert " ERROR " not in bot.log


@pytest.mark.process
async def test_its_exports(recorded, tmp_path):
    folder, views = SAVES / recorded.stem, json.loads(recorded.read_text("utf-8"))
    exported = {server: folder / name for server, name in EXPORTS.items() if (folder / name).exists()}
    views = [view for view in views if server_of(view["channel"]) in exported]
    async with on_a_stand_in(tmp_path) as bot:
        bot.discord.servers = servers_of(views)
        await bot.start()
        for server, file in exported.items():
            town = Channel(bot.discord, server + TOWN)
            await town.confirm(await town.upload("gm import", file.name, file.read_bytes()))
            await bot.discord.until(lambda: "has been replaced" in str(town.messages))  # noqa: B023
        await compare(bot.discord, views, phrases_of(folder))
        await bot.stop()
    assert " ERROR " not in bot.log
