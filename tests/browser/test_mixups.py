"""Awkward orders of taps and updates, none of which may file cards under the wrong hand."""

import time

from playwright.sync_api import expect

from tests.browser.phones import (
    BOUNCE_SECONDS,
    button,
    expect_no_keys,
    expect_saved,
    expect_status,
    expect_stored,
    expect_totals,
    expect_tray,
    hit,
    key,
    middle,
    press,
    seat,
    set_hidden,
    stored,
    tap,
    wait_for_script,
)
from tests.server import eventually
from tests.table import G1, G2, NAMES, G


def bounce(control, handled_after=0):
    """Two taps on one spot, whatever lies there by the second.

    They carry their own times, as a touch screen's do, so a busy machine cannot part them.
    """
    page, (x, y), then = control.page, middle(control), time.time()
    mouse = page.context.new_cdp_session(page)
    for delay in (0, 0.1):
        click = {"x": x, "y": y, "button": "left", "clickCount": 1, "timestamp": then + delay}
        for kind in ("mousePressed", "mouseReleased"):
            mouse.send("Input.dispatchMouseEvent", {"type": kind, **click})
        page.wait_for_timeout(handled_after * 1000)
    page.wait_for_timeout(BOUNCE_SECONDS * 1000)


def test_a_double_tap_is_one_tap_however_busy_the_phone(phones, club):
    game = club.play(G2 + " / 4H 5S 6D")
    phone = phones.at(club, game)

    def lies_at(spot):
        return phone.evaluate_handle("([x, y]) => document.elementFromPoint(x, y)", list(spot))

    # Two taps on a rank are a pair, at any speed.
    bounce(key(phone, "7"))
    expect_tray(phone, "Bob’s cards", "7", "7")
    spot = middle(key(phone, "AS"))
    bounce(key(phone, "AS"))
    expect_status(phone, "Ann wins")
    # The second tap did fall on a button.
    assert lies_at(spot).evaluate("(found) => !!found.closest('.actions')")
    assert len(club.ok("GET", "/games")["games"]) == 1

    spot = middle(button(phone, "End the night"))
    bounce(button(phone, "End the night"), handled_after=0.6)
    expect(phone.get_by_text("Ann takes the night")).to_be_visible()
    assert phone.url.endswith(game["id"])
    # This one fell on a control of the podium.
    assert lies_at(spot).text_content() in ("Play on", "Tonight’s wins")

    eventually(lambda: club.ok("GET", "/nights/tonight")["ended"])
    press(phone, "Play on")
    expect(button(phone, "End the night")).to_be_visible()
    eventually(lambda: not club.ok("GET", "/nights/tonight")["ended"])
    assert stored(club, game) == G2 + " / 4H 5S 6D | 7 7 AS"


def test_keys_that_are_asked_for_just_after_they_went_take_the_first_tap(phones, club):
    game = club.play()
    phone = phones.at(club, game)
    phone.clock.install()
    phone.reload()
    spot = middle(key(phone, "8S"))
    phone.clock.pause_at(time.time() + 60)
    club.send(game, {(1, 1): "2S 3S 4S"})
    expect_no_keys(phone)
    hit(seat(phone, "Dee"))
    phone.mouse.click(*spot)
    expect_tray(phone, "Dee’s cards", "8♠")

    # Nor is a tap lost to an update that lands under the finger.
    seat(phone, "Cy").hover()
    phone.mouse.down()
    club.send(game, {(1, 2): "3H 5H 6H"})
    expect_totals(phone, 9, 14, 0, 0)
    phone.mouse.up()
    expect_tray(phone, "Cy’s cards")


def test_a_tap_meant_for_a_key_that_has_just_gone_hits_no_button(phones, club):
    game = club.play()
    ann, _ = (phones.of(name, club, game) for name in NAMES[:2])
    ann.clock.install()
    ann.reload()
    x, y = middle(button(ann, "Big keys"))
    tap(ann, "2S 3S")
    ann.clock.pause_at(time.time() + 60)
    tap(ann, "4S")
    ann.mouse.click(x, y)
    ann.clock.run_for(1000)
    ann.clock.resume()
    expect(ann.locator(".shield")).to_have_count(0)
    assert ann.evaluate(f"document.elementFromPoint({x}, {y}).textContent") == "Undo"
    expect_stored(club, game, "2S 3S 4S")
    expect_no_keys(ann)


def test_a_late_tap_on_play_again_enters_no_card(phones, club):
    game = club.play(G)
    phone = phones.at(club, game)
    expect(button(phone, "End the night")).to_be_visible()
    x, y = middle(button(phone, "Play again"))
    # The page's timers stand still, so the tap comes at the very moment of the other phone's deal.
    phone.evaluate("() => { window.timers = []; setTimeout = (run, ms) => timers.push([run, ms]) }")
    club.ok("POST", f"/games/{game['id']}/rematch", {})
    expect_tray(phone, "Ann’s cards")
    for spot in ((x + 30, y - 20), middle(key(phone, "Q"))):
        phone.mouse.click(*spot)
    expect_tray(phone, "Ann’s cards")
    phone.evaluate("timers.filter(([, ms]) => ms < 1500).forEach(([run]) => run())")
    phone.mouse.click(x + 30, y - 20)
    expect(phone.locator("#slots .card")).to_have_count(1)


def test_a_hidden_second_tab_files_nothing(far_phones, wifi, club):
    game = club.play("2S 3S 4S | 3H 5H 6H | 4D 5D 7D")
    hidden = far_phones.at(club, game)
    set_hidden(hidden, True)
    phone = hidden.context.new_page()
    phone.goto(hidden.url)
    wait_for_script(phone)
    wifi.cut()
    tap(phone, "8C 9C KC / 2H 6S 7S")
    wifi.mend()
    expect_saved(phone)
    set_hidden(hidden, False)
    expect_status(hidden, "Dee is eaten")
    assert stored(club, game) == G1 + " / 2H 6S 7S"
    assert club.reread(game)["version"] == 6
