"""Phones in Chromium, on a plain-HTTP origin: `localhost` would hide what such origins lack."""

import io
import os
import shutil
from pathlib import Path

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.table import hands_of

RANK_NAMES = {"J": "Jack", "Q": "Queen", "K": "King", "A": "Ace"}
SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}


def find_chromium(playwright):
    # The shell draws no window, which makes the tests several times quicker.
    names = (
        "chromium-headless-shell",
        "chromium",
        "chromium-browser",
        "google-chrome",
        "chrome",
        "msedge",
    )
    places = (
        os.environ.get("SCOREKEEPER_TEST_BROWSER"),
        *map(shutil.which, names),
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        playwright.chromium.executable_path,
    )
    return next((place for place in places if place and Path(place).exists()), None)


def launch(playwright):
    # Every other name and address fails, so that no test can reach the LAN address in a QR code.
    hosts = "MAP table.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost"
    return playwright.chromium.launch(
        executable_path=find_chromium(playwright),
        args=[f"--host-resolver-rules={hosts}", "--no-proxy-server", "--disable-quic"],
    )


class Phones:
    """Makes phones, each with its own cookies. A script error on any of them fails the test."""

    def __init__(self, browser, server):
        self.browser, self.origin = browser, f"http://table.test:{server.port}"
        self.contexts, self.errors = [], []

    def new(self, path="/", size=(360, 640), **options):
        viewport = dict(zip(("width", "height"), size, strict=True))
        options = {"locale": "en-US", "color_scheme": "dark"} | options
        context = self.browser.new_context(base_url=self.origin, viewport=viewport, **options)
        self.contexts.append(context)
        context.on("weberror", lambda event: self.errors.append(event.error.stack))
        context.on("console", self._note_policy_violation)
        page = context.new_page()
        page.goto(path)
        return page

    def at(self, club, game, **options):
        """A phone that has joined the club, without a name, and opened the game."""
        page = self.new(f"/join/{club.key}", **options)
        if not page.url.endswith(game["id"]):
            page.goto(f"/games/{game['id']}")
        return page

    def _note_policy_violation(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for context in self.contexts:
            context.close()
        assert not self.errors


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def key(page, card):
    rank, suit = (card[:-1], card[-1]) if card[-1] in SUIT_NAMES else (card, None)
    name = RANK_NAMES.get(rank, rank)
    return button(page, f"{name} of {SUIT_NAMES[suit]}" if suit else name)


def tap(page, sheet):
    """Taps each card of hands written as in `table.play`."""
    for card in " ".join(hands_of(sheet)).split():
        if card.startswith("JOKER"):
            button(page, "Joker").click()
            button(page.get_by_role("dialog"), card.split("=")[1]).click()
        else:
            key(page, card).click()


def expect_status(page, text):
    expect(page.get_by_role("status")).to_contain_text(text)


def expect_totals(page, *totals):
    expect(page.locator(".seat strong")).to_have_text(list(map(str, totals)))


def scan(page):
    """The text of the QR code, read from a screenshot of the page."""
    picture = page.get_by_role("img", name="QR code")
    expect(picture).not_to_have_js_property("naturalWidth", 0)
    (found,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(page.screenshot())))
    return found.text


def expect_tray(page, whose, *cards):
    expect(page.locator("#whose")).to_have_text(whose)
    expect(page.locator("#slots .card")).to_have_text(list(cards))


def say_who(page, name):
    page.get_by_label("Your name").fill(name)
    button(page, "Join").click()
    page.wait_for_url(lambda url: "/who" not in url)


def set_hidden(page, hidden):
    """What a page is told when its phone goes to sleep or wakes."""
    page.evaluate(
        """(hidden) => {
            Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )
