"""In Chromium: what a first visit weighs, and how soon a tapped key and a result show."""

from contextlib import closing
from statistics import median

from playwright.sync_api import expect, sync_playwright

from tests.browser.phones import Phones, expect_saved, hit, key, launch, press, tap
from tests.browser.wifi import WiFi
from tests.clients import Club
from tests.table import G1
from tests.tools.bench.tools import report, unlimited_server

# For each tap: how long its script ran, whether the next frame has more or fewer of `selector`,
# and when that frame is painted.
WATCH_TAPS = """(selector) => {
    const count = () => document.querySelectorAll(selector).length;
    window.taps = [];
    addEventListener("click", ({ target }) => {
        if (!target.closest("[data-card]")) return;
        const tap = {}, before = count(), began = performance.now();
        addEventListener("click", () => (tap.ms = performance.now() - began), { once: true });
        requestAnimationFrame(() => {
            tap.shown = count() !== before;
            setTimeout(() => (tap.painted = performance.now() - began));
        });
        taps.push(tap);
    }, true);
}"""
FRAME_MS = 1000 / 60


def measure(folder):
    with (
        unlimited_server(folder / "data") as server,
        sync_playwright() as playwright,
        closing(WiFi(server)) as wifi,
        Phones(launch(playwright), wifi) as phones,
    ):
        club = Club(server)
        game = club.play(G1)
        for locale, name in (("ru", "Bob"), ("en", "Ann")):
            wifi.replies.clear()
            page = phones.new(f"/join/{club.key}", locale=locale)
            page.get_by_role("button", name=name).click()
            expect(page.locator("#whose")).to_contain_text(name)
            page.wait_for_timeout(1000)
            weight = sum(map(len, wifi.replies)) / 1000
            print(f"       From the scan to the pad, {locale}: {weight:.1f} KB")

        wifi.replies.clear()
        page.goto(f"/games/{game['id']}")
        page.wait_for_timeout(1000)
        again = sum(b"immutable" in reply for reply in wifi.replies)
        report("Opening the game again", f"{again} static files fetched", "none", not again)

        measure_keys(phones, Club(server))
        measure_results(phones, Club(server), wifi)


def slowed_phone(phones, club, sheet, watched):
    page = phones.at(club, club.play(sheet))
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    page.evaluate(WATCH_TAPS, watched)
    return page


def measure_keys(phones, club):
    page = slowed_phone(phones, club, G1, ".lit")
    for card in ["5S", "9H", "9H", "5S"] * 10:
        hit(key(page, card))
    page.wait_for_timeout(100)
    report_taps("A tapped key", page.evaluate("taps"))


def measure_results(phones, club, wifi):
    """The server is cut off at each closing tap, so the phone itself works the result out."""
    page = slowed_phone(phones, club, G1.removesuffix("8C 9C KC"), ".bitten")
    for _ in range(20):
        tap(page, "8C 9C")
        wifi.cut()
        tap(page, "KC")
        wifi.mend()
        press(page, "Undo")
        expect_saved(page)
    report_taps("A round's result", page.evaluate("taps")[2::3])


def report_taps(what, taps):
    shown, script = sum(each["shown"] for each in taps), median(each["ms"] for each in taps)
    painted = median(each["painted"] for each in taps)
    found = (
        f"{shown} of {len(taps)} in the next frame, {script:.1f} ms of script, "
        f"painted after {painted:.0f} ms"
    )
    met = shown == len(taps) and script < FRAME_MS
    report(f"{what}, CPU slowed 4×", found, "the next frame", met)
