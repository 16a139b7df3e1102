"""Remakes the README's pictures from the running demo. Run it as `make screenshots`."""

from pathlib import Path

from tests.browser.demo_page import open_demo

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"


def fight(demo):
    demo.view_as("Ana")
    demo.command("raid start", seed="dawn1710")
    demo.view_as("Bram")
    demo.press("Join")
    demo.agree("Pass")
    demo.agree("Press on")
    demo.agree("Fight")
    demo.screenshot(PICTURES / "fight.png")


def expedition(demo):
    demo.command("travel go", direction="ne")
    while "Camp" not in demo.labels:
        demo.answer_as_anyone()
    demo.wait_for_the_map()
    demo.screenshot(PICTURES / "hex.png")

    demo.view_as("Gwen (GM)")
    demo.command("gm people", name="Marl")
    for label in ("Put before the party", "Details (GM)", "Slain"):
        demo.press(label)
    demo.choose("Hoard taken")
    demo.press("Add a line…")
    demo.fill(line="The prior's seal was under the altar")
    demo.view_as("Ana")
    demo.command("travel to", destination="home", stop_for="nothing")
    demo.screenshot(PICTURES / "homecoming.png", demo.messages.filter(has_text="Expedition 4 ·").last)


def main():
    with open_demo("--campaign", scale=2) as demo:
        expedition(demo)
        fight(demo)


if __name__ == "__main__":
    main()
