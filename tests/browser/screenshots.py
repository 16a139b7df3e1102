"""Remakes the README's pictures from the running demo. Run it as `make screenshots`."""

from pathlib import Path

from tests.browser.demo_page import open_demo

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"
ROUTE = ("n", "ne", "n", "nw", "sw", "nw")


def main():
    PICTURES.mkdir(exist_ok=True)
    with open_demo(scale=2) as demo:
        demo.command("raid start", seed="dawn1710")
        for friend in ("Gwen (GM)", "Bram"):
            demo.view_as(friend)
            demo.press("Join")
        demo.agree("Pass")
        demo.agree("Press on")
        demo.agree("Fight")
        demo.screenshot(PICTURES / "fight.png")
        while "Go home" not in demo.labels:
            demo.agree()
        demo.press("Go home")
        demo.switch_player()
        demo.press("Press on")
        demo.command("raid status")
        demo.screenshot(PICTURES / "vote.png")

        for direction in ROUTE:
            demo.command("travel scout", direction=direction)
            while "Camp" not in demo.labels:
                demo.press()
        demo.screenshot(PICTURES / "map.png")


if __name__ == "__main__":
    main()
