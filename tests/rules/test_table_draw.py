import pytest

from rules.tables.builtin import builtin_tables
from rules.tables.draw import MAX_RESULT_LENGTH, Draw
from rules.tables.reader import parse_table


def drawing(*faces, **lists):
    """A draw that takes these faces and then first rows, and whose other dice all roll their highest."""
    tables = builtin_tables() | {name.replace("_", "-"): parse_table(text) for name, text in lists.items()}
    script = iter(faces)
    return Draw(
        pick=lambda name: tables[name].row(next(script, 1)) if name in tables else None,
        roll=lambda dice: dice.count * dice.sides,
    )


@pytest.mark.parametrize(
    ("entry", "result"),
    [
        ("2d6 wolves", "12 wolves"),
        ("D4 wolves and 1d4+1 cubs", "4 wolves and 5 cubs"),
        ("2d6-2 wolves", "10 wolves"),
        ("Room 4d, by the old20 sign, d0", "Room 4d, by the old20 sign, d0"),
        ("[Big Beast] and [big-beast]", "6 elk and 6 elk"),
        ("See [big beast](page)", "See [big beast](page)"),
        ("[lost]", "[lost]"),
    ],
)
def test_dice_and_tables_in_an_entry_are_rolled(entry, result):
    assert drawing(own=entry, big_beast="d6 elk").result("own") == result


def test_weights_share_out_the_faces():
    table = parse_table("1-3 Wolves\n4 Bear\n5-6 Elk")
    assert [table.row(face).text for face in range(1, 8)] == ["Wolves"] * 3 + ["Bear"] + ["Elk"] * 3


def test_a_hazard_is_a_phrase():
    assert drawing(1, 1, 16).result("hazard") == "Slippery crawlways"
    assert drawing(1, 18, 18).result("hazard") == builtin_tables()["hazard-words"].row(18).intense


def test_a_campaigns_own_hazard_words_are_joined():
    assert drawing(1, 1, 2, hazard_words="Fire\n2d4 wasps").result("hazard") == "Fire and 8 wasps"
    assert drawing(1, 1, 1, hazard_words="Fire\nIce").result("hazard") == "Fire, at its very worst"


@pytest.mark.parametrize(
    ("table", "faces", "rule"),
    [("features", (2, 1), "road"), ("treasure", (3, 2), "map"), ("treasure", (4, 7), "shifting")],
)
def test_a_rule_is_noticed_through_a_link(table, faces, rule):
    draw = drawing(*faces)
    draw.result(table)
    assert rule in draw.rules


def test_a_cycle_that_was_never_checked_still_ends():
    assert len(drawing(own="Again and again [own] [own]").result("own")) == MAX_RESULT_LENGTH


def test_dice_past_a_thousand_in_one_result_are_left_as_written():
    assert drawing(own="[many] [many]", many="100d6 " * 6).result("own").split() == ["600"] * 10 + ["100d6"] * 2
