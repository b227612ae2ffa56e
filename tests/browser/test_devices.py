"""What phones' own browsers do. Where Chromium differs from Safari, a stand-in plays Safari."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import expect_on_screen
from tests.browser.phones import (
    expect_status,
    from_menu,
    key,
    set_hidden,
    tap,
    wait_for_script,
)
from tests.table import G2, G

RULES = re.compile(r"/rules\?")
# As in WebKit: refused until it has been asked for in a tap, and released when the tab is hidden.
SAFARI_WAKE_LOCK = """
    let isAllowed = false;
    window.locks = [];
    const request = async () => {
        isAllowed ||= !!window.event?.isTrusted && ["click", "touchend"].includes(event.type);
        if (!isAllowed || document.hidden) throw new DOMException("", "NotAllowedError");
        locks.push({ released: false });
        return locks.at(-1);
    };
    Object.defineProperty(navigator, "wakeLock", { value: { request } });
    document.addEventListener("visibilitychange", () => {
        for (const lock of locks) lock.released ||= document.hidden;
    });
"""


def with_ios_text(page, pixels):
    """Chromium knows neither iOS's name for the text size, nor the property that tells iOS."""

    def translate(route):
        response = route.fetch(url=route.request.url.replace("table.test", "127.0.0.1"))
        css = response.text().replace("(-webkit-touch-callout: none)", "(color: red)")
        css = css.replace("font: -apple-system-body", f"font-size: {pixels}px")
        route.fulfill(body=css, content_type="text/css")

    page.route("**/*.css", translate)


def style(page, selector, name):
    script = "(element, name) => getComputedStyle(element).getPropertyValue(name)"
    return page.locator(selector).first.evaluate(script, name)


def test_a_pull_down_moves_nothing_unless_there_is_something_to_scroll_to(phones, club):
    phone = phones.at(club, club.play(), is_mobile=True, has_touch=True)
    pad, session = phone.locator(".pad"), phone.context.new_cdp_session(phone)
    for root in ("html", "body"):
        assert style(phone, root, "overscroll-behavior-y") == "none"
    expect(pad).to_have_css("touch-action", "pinch-zoom")
    for scale, action in ((2, "auto"), (1, "pinch-zoom")):
        session.send("Emulation.setPageScaleFactor", {"pageScaleFactor": scale})
        expect(pad).to_have_css("touch-action", action)
    session.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    expect(pad).to_have_css("touch-action", "auto")


def test_safari_keeps_the_screen_on_from_the_first_tap_and_after_a_sleep(phones, club):
    phone = phones.at(club, club.play())
    phone.add_init_script(SAFARI_WAKE_LOCK)
    phone.reload()
    wait_for_script(phone)

    def held():
        return phone.evaluate("locks.filter((lock) => !lock.released).length")

    assert held() == 0
    tap(phone, "2S 3S")
    assert held() == 1
    set_hidden(phone, True)
    assert held() == 0
    set_hidden(phone, False)
    assert held() == 1


@pytest.mark.parametrize("pixels", [14, 17, 23, 53])
def test_text_has_the_iphones_size_and_the_pad_still_fits(phones, club, pixels):
    phone = phones.at(club, club.play(G2))
    with_ios_text(phone, pixels)
    phone.reload()
    expect(key(phone, "4H")).to_be_visible()
    expect_on_screen(phone, ".seat, .tray, .keys button")
    tap(phone, G.removeprefix(G2 + " / "))
    expect(phone.get_by_role("button", name="Play again")).to_be_visible()
    assert style(phone, "body", "font-size") == f"{pixels}px"
    phone.goto(f"/clubs/{club.id}/roster")
    assert style(phone, "body", "font-size") == f"{pixels}px"
    # iOS zooms in on a field with smaller text.
    assert float(style(phone, "input[name=name]", "font-size").removesuffix("px")) >= 16


def test_a_link_that_was_followed_earlier_does_not_silence_the_warning(far_phones, wifi, club):
    phone = far_phones.at(club, club.play())
    # The page outlives the link, as it does in the back cache, which Playwright turns off.
    phone.route(RULES, lambda route: route.fulfill(status=204))
    with phone.expect_response(RULES):
        from_menu(phone, "How to play")
    wifi.cut()
    expect_status(phone, "No connection")
    phone.once("dialog", lambda dialog: dialog.dismiss())
    with phone.expect_event("dialog") as warning:
        phone.evaluate("setTimeout(() => location.reload())")
    assert warning.value.type == "beforeunload"
