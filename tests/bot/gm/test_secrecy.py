"""Nothing hidden reaches a player, by any way in which a player can receive anything."""

import json
import random
import re

import pytest

from bot.storage import visibility
from rules.travel.records import Encounter, Hazard, HexName, Mark, Note, Road, Site, Treasure
from tests.bot.gm import edits
from tests.bot.gm.verbs import (
    Draft,
    alter,
    attached,
    export,
    import_,
    journal,
    records,
    rows_of,
    save_table,
    state,
)
from tests.bot.night import buttons, controls, labels, menus

MARKER = "xyzzy"


async def plant(night):
    """One of each kind of hidden thing that a GM makes by hand, in sight of the party and beyond it."""
    gm = night.gm
    await gm.slash("gm hex", note=f"{MARKER} note")
    await edits.add(gm, what="feature", text=f"{MARKER} feature", hidden=True)
    await edits.add(gm, what="hazard", text=f"{MARKER} hazard", hex="5049", hidden=True)
    await edits.add(gm, what="feature", text=f"{MARKER} unvisited", hex="0101")
    await edits.set_terrain(gm, first="weird", second="weird", hex="0101")
    await edits.lay_road(gm, direction="SE", hex="0101")


async def plant_mistakes(night, player):
    """What was shown and then hidden again."""
    await player.slash("travel note", hex="5150", name=f"{MARKER} name", text=f"{MARKER} remark")
    await edits.add(night.gm, what="hazard", text=f"{MARKER} blurted")
    for hex, words in (("5150", "name"), ("5150", "remark"), ("5050", "blurted")):
        await alter(night.gm, hex, "Hide", words)


async def fudge(night, rng):
    """Change a draft at random. Whatever is marked is then hidden, rerolled or dropped."""
    draft = await Draft.open(night.gm)
    if "Hide" in labels(draft.message):
        await draft.rewrite(f"{MARKER} part")
        how = rng.choice(["Hide", "Hide", "Reroll", "undo"])
        if how == "undo":
            return await night.gm.slash("travel undo")
        await draft.press(how)
    return await draft.reveal()


async def look_around(night, player, rng):
    """All that a curious player asks for, beyond the cards."""
    hex = rng.choice(["5050", "5049", "5150", str(state(night).hex)])
    for asked in (hex, "0101"):
        await player.slash("travel hex", hex=asked)
    await player.slash("travel map")
    await player.slash("party show", traveller="Ana")
    await journal(night, player)
    for control in buttons(card := player.card()):
        if control.custom_id.startswith("loot"):
            await player.press(control.label, on=card)
    return [
        await player.suggestions(command, option)
        for command, option in (("travel hex", "hex"), ("table roll", "table"))
    ]


def received(night, message):
    files = [
        (each.filename, each.description, attached(night, message).decode("latin-1")) for each in message.attachments
    ]
    parts = [message.content, [e.to_dict() for e in message.embeds], [c.to_dict() for c in controls(message)], files]
    return json.dumps(parts).lower()


async def play(night, seed, steps):
    """Returns all that Ana receives. A card is read after each step, so that a later edit cannot cover for it."""
    rng, ana, gm = random.Random(seed), night.ana, night.gm
    await plant(night)
    await save_table(gm, "plots", f"{MARKER} plot")
    await plant_mistakes(night, gm)
    # The messages so far include those mistakes, which no filter can unsay.
    since = ana.sees[-1].id
    await ana.slash("travel status")
    await ana.slash("table show", table="plots")
    for what in ("treasure", "encounter", "feature"):
        draft = await Draft.called(gm, what)
        await draft.rewrite(f"{MARKER} {what} rolled")
        await draft.press("Hide")
        await draft.reveal()
    seen = set()
    for step in range(steps):
        card = ana.card()
        if controls(card)[0].custom_id.startswith("draft-open"):
            await ana.press(on=card)
            await fudge(night, rng)
        elif menus(card) and rng.random() < 0.1:
            await ana.choose(rng.choice(menus(card)[0].options).value, on=card)
        else:
            await ana.press(rng.choice([b.label for b in buttons(card) if b.custom_id.startswith("travel")]), on=card)
        if step % 10 == 0 or step == steps - 1:
            seen.add(json.dumps(await look_around(night, ana, rng)).lower())
        seen |= {received(night, message) for message in ana.sees[-12:] if message.id > since}
    return "\n".join(seen)


@pytest.mark.usefixtures("screen")
async def test_no_player_receives_anything_hidden(night, seeds):
    everything = await play(night, seed=1, steps=30)
    planted = set(map(type, records(night, where=f"hidden AND instr(data, '{MARKER}')")))
    assert planted == {Note, HexName, Site, Hazard, Encounter, Treasure}
    assert [secret for secret in (MARKER, *seeds) if secret in everything] == []
    # What was played at random also has to survive its own file.
    file = await export(night)
    await import_(night.gm, file)
    assert rows_of(await export(night)) == rows_of(file)


@pytest.mark.soak
@pytest.mark.usefixtures("screen")
@pytest.mark.parametrize("clause", ["_VISIBLE", "_IS_TOLD"])
async def test_the_search_finds_the_marker_if_the_filter_is_broken(night, monkeypatch, clause):
    monkeypatch.setattr(visibility, clause, re.sub(r"NOT (\w+\.)?hidden", "true", getattr(visibility, clause)))
    assert MARKER in await play(night, seed=1, steps=1)


@pytest.mark.usefixtures("screen")
async def test_the_players_map_is_the_same_with_and_without_the_hidden_things(night):
    async def maps():
        messages = [(await night.ana.slash(f"travel {name}")).last for name in ("map", "status")]
        return [(attached(night, message), message.attachments[0].description) for message in messages]

    before = await maps()
    await plant(night)
    await plant_mistakes(night, night.ana)
    for what, die, row, list_, item in [
        ("feature", "the kind of feature", "Remains", "from Remains", "road"),
        ("treasure", "the kind of treasure", "Magical", "from Magical", "map"),
    ]:
        draft = await Draft.called(night.gm, what)
        await draft.pick(die, row)
        await draft.pick(list_, item)
        await draft.press("Hide")
        await draft.reveal()
    assert {Road, Mark} <= set(map(type, records(night, where="hidden")))
    await night.ana.slash("travel go", direction="S")
    assert await maps() == before
