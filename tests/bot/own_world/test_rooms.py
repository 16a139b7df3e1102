"""A GM's own rooms, from a key or typed, are ticked off as rolled ones are."""

import pytest

from rules.travel.records import Room
from tests.bot.gm.verbs import export, import_, journal, records
from tests.bot.night import labels, text
from tests.bot.own_world.verbs import bring, open_site
from tests.bot.travel.verbs import board, go, known

KEY = """### 5050 Crowhaven (town)
### 5049 The Weeping Adit (dungeon)
- **Read aloud:** A mine mouth.
- **Rooms:**
  1. Winch house: 4 cultists
  2. Flooded gallery: pit trap
  3. Ash chapel: 300 gp
"""


@pytest.fixture(autouse=True)
async def keyed(night, dice):
    await bring(night.gm, KEY, "key.md")


async def write_rooms(gm, alter=lambda offered: offered):
    card = await open_site(gm, "5049", "Weeping Adit")
    form = await gm.press("Rooms", on=card)
    offered = form.result.modal["components"][0]["component"].get("value", "")
    answer = await gm.fill(form, rooms=alter(offered))
    return answer.whisper or text(gm.fresh(card))


def rooms(night):
    return sorted((room.number, room.text, room.done) for room in records(night, Room))


async def tick(gm, label):
    details = (await gm.press("Details (GM)", on=gm.card("travel/"))).last
    await gm.press(next(each for each in labels(details) if each.startswith(label)), on=details)


async def test_a_keys_rooms_are_ticked_off_and_players_learn_only_how_many(night):
    ana = night.ana
    assert "3 rooms" in await write_rooms(night.gm)
    await go(ana, "N")
    await tick(night.gm, "1. Winch house")
    await go(ana, "S")
    told = "\n".join([await board(ana), await known(ana, "5049"), await journal(night, ana), text(*ana.sees)])
    assert "1 of 3 rooms" in told
    assert not any(word in told for word in ("Winch", "cultists", "gallery", "chapel"))
    before = rooms(night)
    await import_(night.gm, await export(night))
    assert set(before) == set(rooms(night))


async def test_a_room_stays_done_when_it_is_moved_or_reworded_and_an_edit_is_undone(night):
    ana = night.ana
    await write_rooms(night.gm)
    await go(ana, "N")
    for label in ("1.", "2."):
        await tick(night.gm, label)
    before = rooms(night)
    await write_rooms(night.gm, lambda _: "Gate\n\n2) Dry gallery\n  1. Winch house:  4 cultists")
    assert rooms(night) == [(1, "Gate", False), (2, "Dry gallery", True), (3, "Winch house: 4 cultists", True)]
    await night.gm.slash("travel undo")
    assert rooms(night) == before


async def test_too_many_rooms_are_refused_and_an_empty_box_removes_them_all(night):
    await write_rooms(night.gm)
    assert "at most 40" in await write_rooms(night.gm, lambda _: "Cell\n" * 41)
    assert len(rooms(night)) == 3
    await write_rooms(night.gm, lambda _: "")
    assert not rooms(night)
