"""In Chromium: what a first visit weighs, and how soon a tapped key shows."""

from contextlib import closing
from statistics import median

from playwright.sync_api import expect, sync_playwright

from tests.bench.tools import report, unlimited_server
from tests.browser.phones import Phones, launch
from tests.browser.wifi import WiFi
from tests.clients import Club
from tests.table import G1

WATCH_TAPS = """() => {
    window.taps = [];
    addEventListener("click", (event) => {
        const began = performance.now(), key = event.target.closest("[data-card]");
        const was = key.classList.contains("chosen");
        requestAnimationFrame(() => (tap.shown = key.classList.contains("chosen") !== was));
        const tap = {};
        addEventListener("click", () => (tap.ms = performance.now() - began), { once: true });
        taps.push(tap);
    }, true);
}"""


def measure(folder):
    with (
        unlimited_server(folder / "data") as server,
        sync_playwright() as playwright,
        closing(WiFi(server)) as wifi,
        Phones(launch(playwright), wifi) as phones,
    ):
        club = Club(server)
        club.play(G1)
        for locale in ("en", "ru"):
            wifi.replies.clear()
            page = phones.new(f"/join/{club.key}", locale=locale)
            expect(page.locator("#whose")).to_contain_text("Ann")
            page.wait_for_timeout(1000)
            weight = sum(map(len, wifi.replies)) / 1000
            report(f"From the scan to the pad, {locale}", f"{weight:.1f} KB", "30 KB", weight <= 30)

        wifi.replies.clear()
        page.goto(f"/join/{club.key}")
        page.wait_for_timeout(1000)
        again = sum(b"immutable" in reply for reply in wifi.replies)
        report("A second visit", f"{again} static files fetched", "none", not again)

        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        page.evaluate(WATCH_TAPS)
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        for card in ["5S", "9H", "9H", "5S"] * 10:
            page.locator(f"[data-card='{card}']").click()
            page.wait_for_timeout(100)
        taps = page.evaluate("taps")
        shown, script = sum(tap["shown"] for tap in taps), median(tap["ms"] for tap in taps)
        found = (
            f"{shown} of {len(taps)} in the next frame, {len(requests)} requests, "
            f"{script:.1f} ms of script"
        )
        met = shown == len(taps) and not requests and script < 1000 / 60
        report("A tapped key, CPU slowed 4×", found, "the next frame, no request", met)
