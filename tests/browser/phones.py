"""Phones in Chromium, on a plain-HTTP origin: `localhost` would hide what such origins lack."""

import io
import os
import re
import shutil
import time
from contextlib import contextmanager, suppress
from math import dist
from pathlib import Path
from weakref import WeakKeyDictionary

import zxingcpp
from PIL import Image
from playwright.sync_api import Error, expect

from tests.server import eventually
from tests.table import hands_of

# What Safari leaves of an iPhone SE's screen.
SMALLEST = (375, 553)
RANK_NAMES = {"J": "Jack", "Q": "Queen", "K": "King", "A": "Ace"}
SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
# The game screen takes a second tap as a bounce for up to 0.7 s, within 20 px. These are more.
BOUNCE_SECONDS, BOUNCE_PIXELS = 0.75, 25
TOTALS = ":is(.seat, .big-seat, .eaten-seat, .laid) strong"
TAB_STOPS_AWAY = """(target) => {
    const here = document.activeElement;
    const stops = [...document.querySelectorAll("*")].filter((each) =>
        each === here || (each.tabIndex >= 0 && each.checkVisibility()
            && !each.matches(":disabled, [type=radio]:not(:checked)")));
    return stops.indexOf(target) - stops.indexOf(here);
}"""

_last_taps = WeakKeyDictionary()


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
    return playwright.chromium.launch(**launch_options(playwright))


def launch_options(playwright):
    # Every other name and address fails, so that no test can reach the LAN address in a QR code.
    hosts = "MAP table.test 127.0.0.1, MAP moved.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost"
    args = [f"--host-resolver-rules={hosts}", "--no-proxy-server", "--disable-quic"]
    # A service worker heeds only this flag, and the tests' nginx signs its own certificate.
    args.append("--ignore-certificate-errors")
    return {"executable_path": find_chromium(playwright), "args": args}


class Phones:
    """Makes phones, each with its own cookies. A script error on any of them fails the test."""

    def __init__(self, browser, server):
        self.browser, self.origin = browser, f"http://table.test:{server.port}"
        self.contexts, self.errors = [], []
        self.expected_error = None

    def new(self, path="/", size=SMALLEST, **options):
        viewport = dict(zip(("width", "height"), size, strict=True))
        options = {"locale": "en-US", "color_scheme": "dark"} | options
        context = self.browser.new_context(base_url=self.origin, viewport=viewport, **options)
        self.contexts.append(context)
        context.on("weberror", self._note_error)
        context.on("console", self._note_policy_violation)
        page = context.new_page()
        page.goto(path)
        return page

    def at(self, club, game, **options):
        """A phone that has joined the club, without a name, and opened the game."""
        page = self.new(f"/join/{club.key}", **options)
        if not page.url.endswith(game["id"]):
            page.goto(f"/games/{game['id']}")
        if options.get("java_script_enabled", True):
            wait_for_script(page)
        return page

    def of(self, name, club, game, **options):
        """The same, once it has said that it is that player's."""
        page = self.new(f"/join/{club.key}", **options)
        page.goto(f"/clubs/{club.id}/who?back=/games/{game['id']}")
        page.get_by_role("button", name=name).click()
        page.wait_for_url(lambda url: "/who" not in url)
        wait_for_script(page)
        return page

    def _note_error(self, event):
        if event.error.name != self.expected_error:
            self.errors.append(event.error.stack or event.error.message)

    def _note_policy_violation(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for context in self.contexts:
            context.close()
        assert not self.errors


def wait_for_script(page):
    """The live screen reads the phone's storage first, so it is drawn after the page has loaded."""
    expect(page.locator("body[data-mode]")).to_be_attached()


def expect_mode(page, mode):
    expect(page.locator("body")).to_have_attribute("data-mode", mode)


@contextmanager
def holding(page, address, **options):
    """Holds back the requests that the block starts, until the test continues them."""
    held = []
    page.route(address, lambda route: held.append(route), **options)
    with page.expect_request(address):
        yield held
    # Playwright runs a route's handler only during one of its own calls.
    eventually(lambda: page.evaluate("true") and held, what="the request to be held")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def box(page, seat):
    """One of the lobby's."""
    return page.get_by_role("textbox", name=f"Player {seat}", exact=True)


def key_name(card):
    rank, suit = (card[:-1], card[-1]) if card[-1] in SUIT_NAMES else (card, None)
    name = RANK_NAMES.get(rank, rank)
    return f"{name} of {SUIT_NAMES[suit]}" if suit else name


def key(page, card):
    return button(page, key_name(card))


def middle(control):
    """Looks again if the control is drawn anew meanwhile, as Playwright's own click does."""

    def box_in_view():
        try:
            control.scroll_into_view_if_needed()
        except Error as error:
            if "not attached" not in error.message:
                raise
            return None
        return control.bounding_box()

    found = eventually(box_in_view, what="a control that stays")
    return found["x"] + found["width"] / 2, found["y"] + found["height"] / 2


def hit(control):
    """A tap that is meant: one on the spot of the last first waits until it is no bounce."""
    spot = middle(control)
    last_spot, then = _last_taps.get(control.page, (spot, 0))
    if dist(spot, last_spot) < BOUNCE_PIXELS:
        time.sleep(max(0, then + BOUNCE_SECONDS - time.monotonic()))
    control.click()
    _last_taps[control.page] = spot, time.monotonic()


def press(page, *names):
    for name in names:
        hit(button(page, name))


def by_keyboard(*targets, press="Enter"):
    """Tabs to each in turn, and presses a key on it."""
    for target in targets:
        expect(target).to_be_visible()
        keyboard = target.page.keyboard
        # A count can be off, as when the browser goes on from a control that has gone.
        for _ in range(5):
            if not (away := target.evaluate(TAB_STOPS_AWAY)):
                break
            for _ in range(abs(away)):
                keyboard.press("Tab" if away > 0 else "Shift+Tab")
        expect(target).to_be_focused()
        if press:
            keyboard.press(press)


def seat(page, name):
    return page.locator(".seats").get_by_role("button", name=re.compile(rf"^{name}\b"))


def next_round(page):
    """The main button of a round's result."""
    return page.get_by_role("button", name=re.compile("^(Start|Watch) (round|the final)"))


def tap(page, sheet):
    """Taps hands written as in `table.play`, going on from any round's result that is up."""
    for hand in hands_of(sheet):
        if next_round(page).is_visible():
            hit(next_round(page))
        for card in hand.split():
            if card.startswith("JOKER"):
                press(page, "Joker")
                hit(button(page.get_by_role("dialog"), card.split("=")[1]))
            else:
                hit(key(page, card))


def from_menu(page, name):
    hit(page.get_by_label("Menu"))
    choice = page.locator(".menu nav").get_by_text(name, exact=True)
    if not choice.is_visible():
        hit(page.locator(".menu nav details", has=page.get_by_text(name)).locator("summary"))
    hit(choice)


def correct(page, round, seat):
    """Opens a saved hand in the tray."""
    from_menu(page, "Score sheet")
    hit(page.locator(f"#hand-{round}-{seat}"))


def stored(club, game):
    """The server's hands, written as in `table.play`. A seat that is passed over is a dash."""
    rounds, still_in = [], [each["seat"] for each in game["players"]]
    for played in club.reread(game)["rounds"]:
        hands = {hand["seat"]: " ".join(hand["cards"]) for hand in played["hands"]}
        rounds.append(" | ".join(hands.get(each, "-") for each in still_in))
        still_in = [each for each in still_in if each != played["eaten"]]
    return " / ".join(rounds).rstrip(" |/-")


def expect_stored(club, game, sheet):
    with suppress(AssertionError):
        eventually(lambda: stored(club, game) == sheet, seconds=15)
    assert stored(club, game) == sheet


def expect_saved(page):
    expect(page.locator("#trouble")).to_be_empty()


def expect_alert(page, text):
    expect(page.get_by_role("alert")).to_contain_text(as_shown(text))


def as_shown(text):
    """A sentence's suits are marked as not being emoji."""
    return re.sub("([♠♥♦♣])", "\\1\ufe0e", text)


def expect_status(page, text):
    expect(page.get_by_role("status")).to_contain_text(as_shown(text))


def expect_totals(page, *totals):
    """Of the seats, where an eaten player has a place instead, or of a round's result."""
    expect(page.locator(TOTALS)).to_have_text(list(map(str, totals)))


def scan(page):
    """The text of the QR code, read from a screenshot of the page."""
    picture = page.get_by_role("img", name="QR code")
    expect(picture).not_to_have_js_property("naturalWidth", 0)
    (found,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(page.screenshot())))
    return found.text


def expect_tray(page, whose, *cards):
    expect(page.locator("#whose")).to_have_text(whose)
    expect(page.locator("#slots .card")).to_have_text(list(cards))


def expect_no_keys(page):
    expect_mode(page, "waiting")
    expect(page.locator("[data-card]")).to_have_count(0)


def kept_on(page):
    """Each key and text that the browser keeps, in either of its two copies."""
    return page.evaluate(
        """() => new Promise((resolve) => {
            indexedDB.open("shark").onsuccess = ({ target }) => {
                // A transaction that could write begins only when those before it are committed.
                const transaction = target.result.transaction("entries", "readwrite");
                transaction.objectStore("entries").getAll().onsuccess = ({ target }) => resolve(
                    [...Object.entries(localStorage), ...target.result.map(Object.values)]
                        .filter(([key, text]) => text && key !== "shark:writes"));
            };
        })"""
    )


def start_a_club(page):
    """Opens the lobby from Home, on a server that may hold other tests' games."""
    with page.expect_navigation():
        button(page, "Start a game").click()
    if page.url.endswith("/start"):
        button(page, "No, start a new club").click()
    page.wait_for_url("**/seating")
    wait_for_script(page)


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
