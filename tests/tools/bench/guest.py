"""In Chromium, on a slow phone: how long a guest waits between the scan and the pad."""

import time
from contextlib import ExitStack
from statistics import median

from playwright.sync_api import sync_playwright

from tests.browser.phones import Phones, button, launch
from tests.clients import Club
from tests.server import UNLIMITED, Server
from tests.table import G1
from tests.tools.bench.tools import report, unlimited_server

GUESTS = 9
TYPING_MS = 4000
BYTES_A_SECOND = 10_000_000 / 8
LINK = {"offline": False, "latency": 40}
LINK |= {"downloadThroughput": BYTES_A_SECOND, "uploadThroughput": BYTES_A_SECOND}
# Notes the time of the first frame with the name box, of the tap, and of the first with the pad.
# Playwright's own waiting looks too seldom.
NOTE_TIMES = """
    const note = (name) => (sessionStorage[name] ??= Date.now());
    addEventListener("click", () => note("tap"), true);
    requestAnimationFrame(function look() {
        if (document.querySelector("input[name=name]")) note("box");
        if (document.querySelector("[data-card]")) note("pad");
        requestAnimationFrame(look);
    });
"""


class OtherRelease(Server):
    """From another checkout, with the `.venv` that its `run.py` has made."""

    def command(self):
        return [str(self.popen["cwd"] / ".venv/bin/python"), *super().command()[1:]]


def measure(folder, against):
    servers = [unlimited_server(folder / "data")]
    if against:
        env = UNLIMITED | {"PYTHONPATH": ""}
        servers.append(OtherRelease(folder / "other", env=env, cwd=against.resolve()))
    with sync_playwright() as playwright, ExitStack() as running:
        browser = launch(playwright)
        servers = [running.enter_context(server) for server in servers]
        # They take turns, so that the machine's moods fall on both alike.
        rounds = [[_waits(browser, server) for server in servers] for _ in range(GUESTS)]
    totals, said = [], []
    for waits in zip(*rounds, strict=True):
        totals.append(median(map(sum, waits)))
        box, pad = map(median, zip(*waits, strict=True))
        said.append(f"{totals[-1]:.0f} ms: {box:.0f} to the name box, {pad:.0f} to the pad")
    if against:
        report("A guest's whole wait", said[0], f"the other's {said[1]}", totals[0] <= totals[1])
    else:
        print(f"       A guest's whole wait: {said[0]}")


def _waits(browser, server):
    club = Club(server)
    club.play(G1)
    with Phones(browser, server) as phones:
        page = phones.new("about:blank")
        page.add_init_script(NOTE_TIMES)
        phone = page.context.new_cdp_session(page)
        phone.send("Network.enable")
        phone.send("Network.emulateNetworkConditions", LINK)
        phone.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        scanned = time.time() * 1000
        page.goto(f"/join/{club.key}", wait_until="commit")
        shown = _noted(page, "box")
        page.get_by_label("Your name").fill("Ann")
        page.wait_for_timeout(max(0, shown + TYPING_MS - time.time() * 1000))
        button(page, "Join").click()
        page.locator("[data-card]").first.wait_for()
        return shown - scanned, _noted(page, "pad") - _noted(page, "tap")


def _noted(page, name):
    return int(page.wait_for_function("(name) => sessionStorage[name]", arg=name).json_value())
