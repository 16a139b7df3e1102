"""A first expedition with no GM, on a phone, by the buttons that stand out."""

import os

import pytest

from tests.browser.demo_page import CHROMIUM, open_demo

pytestmark = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("REQUIRE_BROWSER"), reason="no Chromium on PATH, so the demo is not played"
)
MOST_PIXELS, MOST_PRESSES = 700, 40


def height(demo):
    if demo.card.locator("img.embed-image").count():
        demo.wait_for_the_map()
    top = demo.card.locator(".embed-card").first.bounding_box()
    buttons = demo.card.locator(".message-components").bounding_box()
    return round(buttons["y"] + buttons["height"] - top["y"])


@pytest.mark.soak
@pytest.mark.parametrize("friends", [(), ("Bram", "Gwen (GM)")], ids=["alone", "as three"])
def test_every_card_to_the_rumour_and_home_fits_one_screen(friends):
    """Gwen uses no command of a GM's, so she is only a player."""
    heights, offered = [], set()
    with open_demo() as demo:
        demo.command("travel scout")
        for friend in friends:
            demo.view_as(friend)
            demo.press("Join")
            demo.view_as("Ana")
        while "Notice board" not in demo.labels and len(heights) < MOST_PRESSES:
            heights.append(height(demo))
            offered |= set(demo.labels)
            if "Waiting for" in demo.card.inner_text():
                demo.switch_player()
            demo.press("Fight" if "Fight" in demo.labels else None)
        heights.append(height(demo))
    print(heights)
    assert offered >= {"Fight", "Dig"}
    assert 8 < len(heights) <= MOST_PRESSES
    assert max(heights) <= MOST_PIXELS, heights
