"""What was tapped survives a killed browser, or the page says that it cannot."""

import os
import signal
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from tests.browser.phones import (
    expect_status,
    expect_stored,
    expect_tray,
    kept_on,
    launch_options,
    tap,
)
from tests.server import eventually
from tests.table import G1

REFUSE = "() => { throw new DOMException('Refused') }"
FAULTS = {
    "full": f"Storage.prototype.setItem = {REFUSE}",
    "blocked": f"""for (const name of ["localStorage", "indexedDB"])
        Object.defineProperty(window, name, {{ get: {REFUSE} }})""",
    "no database": f"IDBFactory.prototype.open = {REFUSE}",
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_phone_that_cannot_store_its_hands_says_to_keep_it_open(far_phones, wifi, club, fault):
    game = club.play()
    phone = far_phones.at(club, game)
    phone.add_init_script(FAULTS[fault])
    phone.reload()
    warning = phone.get_by_text("Keep this page open")
    expect_tray(phone, "Ann’s cards")
    expect(warning).to_be_hidden()
    wifi.cut()
    tap(phone, "2S 3S 4S")
    expect(warning).to_be_in_viewport(ratio=1)
    wifi.mend()
    expect_stored(club, game, "2S 3S 4S")
    expect(warning).to_be_hidden()


@pytest.mark.skipif(os.name == "nt", reason="It has no SIGKILL.")
@pytest.mark.parametrize("first_page", ["/rules", "/games/{id}"])
def test_hands_outlast_a_killed_browser(driver, chromium, wifi, club, tmp_path, first_page):
    def opened():
        options = {"base_url": f"http://table.test:{wifi.port}", "locale": "en-US"}
        browser = driver.chromium.launch_persistent_context(
            tmp_path / "profile", **launch_options(driver), **options
        )
        return browser, browser.new_page()

    game = club.play()
    browser, phone = opened()
    phone.goto(f"/join/{club.key}")
    # Cookies, too, reach the disk late, but a real phone has had its own for a while.
    browser.close()

    browser, phone = opened()
    phone.goto(f"/games/{game['id']}")
    expect_tray(phone, "Ann’s cards")
    wifi.cut()
    tap(phone, G1 + " / 2H 6S")
    expect_status(phone, "Not saved yet")
    assert kept_on(phone)
    kill(browser)
    wifi.mend()

    browser, phone = opened()
    try:
        phone.goto(first_page.format(**game))
        expect_stored(club, game, G1)
        phone.goto(f"/games/{game['id']}")
        expect_tray(phone, "Ann’s cards", "2♥", "6♠")
    finally:
        browser.close()


def test_the_next_page_copies_to_disk_what_the_last_one_had_no_time_to(phones, club):
    phone = phones.at(club, club.play())
    tap(phone, "2S")
    assert kept_on(phone)
    phone.goto("/healthz")
    phone.evaluate(
        """() => {
            const writes = Number(localStorage["shark:writes"]);
            localStorage.clear();
            Object.assign(localStorage, { "shark:big": "true", "shark:writes": writes + 1 });
        }"""
    )
    phone.goto("/rules")
    eventually(lambda: kept_on(phone) == [["shark:big", "true"]] * 2)


def kill(context):
    """Ends all of its processes at once, as a phone does when it needs the memory."""
    session = context.browser.new_browser_cdp_session()
    found = session.send("SystemInfo.getProcessInfo")["processInfo"]
    for how in (signal.SIGSTOP, signal.SIGKILL):
        for process in found:
            with suppress(ProcessLookupError):
                os.kill(process["id"], how)
    with suppress(Error):
        context.close()
    eventually(lambda: not context.browser.is_connected(), what="the browser to go")
