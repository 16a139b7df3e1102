"""`hexwing demo` in Chromium at a phone's width, played as a person would play it."""

import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.seeded import seeded_hexwing

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
PHONE = {"width": 390, "height": 844}
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
_SEEDED_HEXWING = seeded_hexwing(1)


class DemoPage:
    def __init__(self, page):
        self.page = page
        self.messages = page.locator("#channel-message-list > [data-message-id]")
        self._settle()

    def view_as(self, name):
        """Ana, Bram, Cleo or Gwen (GM)."""
        self.page.locator("#viewer-picker").select_option(label=name)
        self._settle()

    def go_to(self, channel):
        with self.page.expect_navigation():
            self.page.get_by_label("Channel", exact=True).select_option(channel)
        self._settle()

    def switch_player(self):
        """Between Ana and Bram."""
        viewer = self.page.locator("#viewer-picker option:checked").text_content()
        self.view_as("Bram" if viewer == "Ana" else "Ana")

    def agree(self, label=None):
        """Press a raid's button, and have a second player press it too if that opens a vote."""
        self.press(label)
        if "Waiting for" in self.card.inner_text():
            self.switch_player()
            self.press(label)

    def command(self, name, /, **options):
        self.type_command(name, **options)
        with self._acting():
            self.page.locator("#channel-composer").evaluate("form => form.requestSubmit()")

    def type_command(self, name, /, **options):
        """A `Path` is attached; anything else is typed."""
        page = self.page
        page.locator("#channel-composer-input").fill(f"/{name}")
        page.locator("[data-entry-key]").filter(has=page.get_by_text(f"/{name}", exact=True)).first.click()
        for option, value in options.items():
            pill = page.locator(f'.command-row > [data-option="{option}"]')
            if not pill.count():
                page.locator(".command-ghost").click()
                page.locator(f'.command-suggestion[data-value="{option}"]').click()
            if isinstance(value, Path):
                pill.locator("input[type=file]").set_input_files(value)
            else:
                pill.locator("input").fill(str(value))
                # The page asks for suggestions after a pause, and sends nothing else meanwhile.
                page.wait_for_timeout(300)
            self._settle()
        self._settle()

    @property
    def card(self):
        """The latest message that has buttons."""
        return self.messages.filter(has=self.page.locator(".message-components button")).last

    @property
    def labels(self):
        return [label.strip() for label in self.card.locator(".message-components button").all_inner_texts()]

    def press(self, label=None):
        """The latest button with this label; by default the latest card's first."""
        buttons = self.messages.get_by_role("button", name=label, exact=True)
        with self._acting():
            (buttons.last if label else self.card.locator(".message-components button").first).click()

    def answer_as_anyone(self):
        """Take the first answer to a party's question, as Ana or Bram, whichever may."""
        if owner := re.search(r"(Ana|Bram) chooses", self.card.inner_text()):
            self.view_as(owner[1])
        self.press()

    def wait_for_the_map(self):
        picture = self.card.locator("img.embed-image").element_handle()
        self.page.wait_for_function("map => map.naturalWidth > 300", arg=picture)

    def choose(self, option, menu=0):
        self.card.get_by_role("combobox").nth(menu).click()
        with self._acting():
            self.page.get_by_role("listbox").get_by_role("option", name=option).first.click()

    def open_menu_at_the_foot(self):
        """Scroll to the end and tap the card's last menu where it stands, as a finger would."""
        self.page.locator("#channel-timeline").evaluate("timeline => timeline.scrollTop = timeline.scrollHeight")
        self._settle()
        box = self.card.get_by_role("combobox").last.bounding_box()
        self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self._settle()

    def fill(self, **fields):
        """A `Path` is attached, a choice is picked by its label, and anything else is typed."""
        for name, value in fields.items():
            field = self.page.locator(f'.modal-field[data-custom-id="{name}"]')
            if isinstance(value, Path):
                field.locator("input[type=file]").set_input_files(value)
            elif field.get_by_role("radio").count():
                field.get_by_text(value).click()
            else:
                field.get_by_role("textbox").fill(str(value))
        with self._acting():
            self.page.locator("#modal-root").get_by_role("button", name="Submit").click()

    def screenshot(self, path, message=None):
        """One whole message, however tall; by default the latest."""
        message = message or self.messages.last
        self.page.set_viewport_size(PHONE | {"height": int(message.bounding_box()["height"]) + 400})
        self._settle()
        self.page.mouse.move(0, 0)
        self.page.evaluate("document.activeElement.blur()")
        message.screenshot(path=path)
        self.page.set_viewport_size(PHONE)
        self._settle()

    @contextmanager
    def _acting(self):
        with self.page.expect_response(lambda response: response.request.method == "POST"):
            yield
        self._settle()

    def _settle(self):
        self.page.wait_for_timeout(100)
        self.page.wait_for_function("() => window.simcordPreview?.ready")


@contextmanager
def open_demo(*flags, scale=1):
    command = [sys.executable, "-c", _SEEDED_HEXWING, "demo", "--no-browser", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as demo:
        try:
            url = demo.stdout.readline().strip()
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=CHROMIUM, args=[*_OFFLINE, "--disable-gpu"])
                page = browser.new_page(viewport=PHONE, device_scale_factor=scale)
                page.goto(url)
                yield DemoPage(page)
        finally:
            demo.send_signal(signal.SIGINT)
            log = demo.communicate(timeout=60)[1]
            print(log, file=sys.stderr)
    assert demo.returncode == 0
    assert "Traceback" not in log
