"""Each button, menu and form that an earlier release left unanswered does its job today."""

import json
import re
import shutil
from contextlib import suppress
from copy import deepcopy
from pathlib import Path

import pytest

from bot.cards.pages import REWOUND
from tests.saves.write_unanswered import add_servers
from tests.wire.channel import Channel, text
from tests.wire.process import on_a_stand_in

GONE = "That preview has expired, and nothing was changed"

# Words that each has to bring, as a pattern: in a line that its message did not have, a form's title or a file's name.
FIRST = {
    "a vote's deciding ballot": "Fight: Ana and Bram",
    "the abandon vote's deciding ballot": "Raid over · Abandoned",
    "odds": "coach",
    "joining a raid": "Ana flies as",
    "joining from a refusal": "Bram flies as",
    "a log's page": "The raid sets out",
    "a log as a file": "raid-4.md",
    "reading the log": "The raid sets out",
    "raiding again": "The raid sets out",
    "traces": "traces d6: 6",
    "a windfall": "Strange Herb.*Porter 1",
    "a burden": "takes 4 Thirst",
    "a direction": "Day 1 · 5049 · Swamp",
    "camping": "Day 2 dawns",
    "soldiering on": "3 hexes left",
    "the pace": "Rushing from now on",
    "resting": "Every burden is cleared",
    "traces in the night": "You douse the fire",
    "the sheets": "Odo · 6 HP",
    "one's own sheet": "🎒 Gwen",
    "a sheet from the menu": "🎒 Odo",
    "opening a sheet's form": "Form: Gwen",
    "the stats form": "Str 17",
    "the pack form": "A brass lantern",
    "traits": "Mounted",
    "adding a burden": "Mud, Thirst",
    "clearing a burden": "Mounted · Thirst",
    "leaving": "Odo leaves the party",
    "cancelling": "Cancelled",
    "disbanding": "has disbanded",
    "joining a party": "Played by Bram",
    "a hex's menu: reveal": "Who learns it?",
    "a hex's menu: hide": "A salt well. 🔒",
    "a hex's menu: remove": "Removed",
    "opening the recurring character's form": "Form: ",
    "the recurring character's form": "Old Tam the tinker",
    "sharing treasure": "Who carries it?",
    "picking a treasure": "A skein of spider silk",
    "giving a treasure": "Gwen takes: A potion",
    "opening a draft": "Behind the screen",
    "rerolling": "Hazard",
    "opening the rewrite form": "Form: Rewrite",
    "the rewrite form": "A field of glass",
    "hiding": "Hidden:",
    "picking a row": "1 on the d20",
    "the dice form": "1 on the d6",
    "revealing a rewritten draft": "A rain of frogs",
    "revealing a draft that asks a question": "Traces",
    "choosing a draft's line": "> The party makes camp",
    "lowering the screen: reveal": "Day 2 dawns",
    "lowering the screen: drop": "the draft is dropped",
    "a proposal's page": GONE,
    "saving a table": GONE,
    "the table form": "2 Eels",
    "a table's page": "Heron number 26",
    "removing a table": "Removed",
    "importing": GONE,
    "help": "🧭 Travel",
    "forgetting": "You are forgotten",
}
SECOND = {
    "the chronicle": "The rope was warm",
    "a party's journal": "8 gnolls",
    "the GM's details": "The smith wants a new heart",
    "giving a treasure": "Odo Fenn takes: A clone",
    "a site's kind": "Village",
    "opening a site's form": "Form: A site in 0808",
    "traces": "traces d6: 6",
    "a windfall": "Strange Herb.*Porter 1",
    "a burden": "takes 2 Thirst",
    "traces on a route": "You swing wide",
    **{name: words for name, words in FIRST.items() if name.startswith("a hex's menu")},
    "a draft of a site": ("GM's name for the site", "GM's secret of the site", "GM's fifth room.*and a bell"),
    "a draft of an encounter": ("GM's first thought", "GM's count of their strength"),
    "a draft after an answer": "GM's words for where the traces lead",
    "a draft of a route": "GM's words on the way",
    "traces in the night": "You douse the fire",
    "going into a site": "room 1 of 4",
    "importing": "The campaign has been replaced",
}


def lines(channel):
    return {(message["id"], line) for message in channel.messages for line in text(message).splitlines()}


async def send(discord, name, sent, message, outcome):
    """As a client would that still shows the old message."""
    channel = Channel(discord, sent["channel"])
    before = lines(channel)
    discord.files.clear()
    interaction = await discord.interact(name, sent["kind"], sent["player"], channel.id, sent["data"], message)

    def news():
        form = [f"Form: {interaction.form['title']}"] if interaction.form else []
        # A draft that today's tables have changed is shown again in place of being revealed.
        again = [text(interaction.message)] if "revealing" in name and interaction.answered else []
        return "\n".join([*(line for _, line in lines(channel) - before), *form, *again, *discord.files])

    def missing():
        patterns = [outcome] if isinstance(outcome, str) else outcome
        return [pattern for pattern in patterns if not re.search(pattern, news().replace("*", ""))]

    with suppress(TimeoutError):
        await discord.until(lambda: not missing())
    assert not missing(), (name, news())


@pytest.mark.parametrize(
    ("release", "outcomes"), [("first-release", FIRST), ("second-release", SECOND)], ids=["1.0", "1.1"]
)
@pytest.mark.process
async def test_all_that_was_left_unanswered_plays_on(release, outcomes, tmp_path):
    folder = Path(__file__).with_name(release)
    unanswered = json.loads((folder / "unanswered.json").read_text())
    cards = {card["id"]: card for card in map(json.loads, (folder / "cards.jsonl").read_text().splitlines())}
    assert unanswered.keys() == outcomes.keys()
    async with on_a_stand_in(tmp_path) as bot:
        add_servers(bot.discord)
        shutil.copy(folder / "hexwing.db", bot.database)
        bot.discord.messages.update(deepcopy(cards))
        await bot.start()
        for name, sent in unanswered.items():
            await send(bot.discord, name, sent, cards.get(sent["message"]), outcomes[name])
        await bot.stop()
    assert " ERROR " not in bot.log
    assert REWOUND not in text(*bot.discord.messages.values())
