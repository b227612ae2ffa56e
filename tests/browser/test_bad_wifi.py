"""Reloads, stalled streams and sleep. The simulation has the slow, lost and repeated requests."""

import re

from playwright.sync_api import expect

from tests.browser.hosted import phones_at, wait_until_kept
from tests.browser.phones import (
    expect_saved,
    expect_status,
    expect_stored,
    expect_totals,
    expect_tray,
    from_menu,
    press,
    set_hidden,
    tap,
    wait_for_script,
)
from tests.clients import Club
from tests.table import G1, G


def test_a_half_entered_hand_survives(phones, club):
    game = club.play()
    phone = phones.at(club, game)
    tap(phone, "2S 3S")
    phone.reload()
    from_menu(phone, "How to play")
    phone.wait_for_url(re.compile("/rules"))
    phone.go_back()
    wait_for_script(phone)
    phone.go_forward()
    expect(phone.get_by_role("heading", name="How to play")).to_be_visible()
    phone.go_back()
    wait_for_script(phone)
    phone.set_viewport_size({"width": 640, "height": 360})
    set_hidden(phone, True)
    set_hidden(phone, False)
    club.send(game, {(1, 2): "3H 5H 6H"})
    expect_totals(phone, 0, 14, 0, 0)
    expect_tray(phone, "Ann’s cards", "2♠", "3♠")
    tap(phone, "4S")
    expect_stored(club, game, "2S 3S 4S | 3H 5H 6H")


def test_a_phone_catches_up_after_a_stalled_stream_and_after_sleep(far_phones, wifi, club):
    game = club.play()
    phone = far_phones.at(club, game)
    phone.clock.install()
    phone.reload()
    game = club.go_on(game, "2S 3S 4S")
    expect_totals(phone, 9, 0, 0, 0)
    wifi.silence()
    club.go_on(game, "3H 5H 6H")
    phone.clock.fast_forward(7000)
    expect_totals(phone, 9, 14, 0, 0)
    phone.clock.fast_forward("12:00:00")
    press(phone, "Enter Cy’s cards")
    tap(phone, "4D 5D 7D")
    expect_stored(club, game, "2S 3S 4S | 3H 5H 6H | 4D 5D 7D")
    expect_saved(phone)

    set_hidden(phone, True)
    for sheet in (G.partition("7D")[2], G):
        game = club.ok("POST", f"/games/{club.go_on(club.reread(game), sheet)['id']}/rematch")
    club.go_on(game, G1)
    expect_totals(phone, 9, 14, 16, 0)
    set_hidden(phone, False)
    expect_status(phone, "Dee is eaten")
    assert phone.url.endswith(game["id"])


def test_the_kept_page_gives_way_to_a_late_game_of_another_club(chromium, wifi, club, server):
    other = Club(server)
    game = other.play(players=["Xia", "Yan"])
    with phones_at(chromium, wifi, with_worker=True) as phones:
        phone = phones.at(club, club.play())
        wait_until_kept(phone)
        phone.evaluate("(address) => fetch(address).then(String)", f"/join/{other.key}")
        with wifi.stalled():
            phone.goto(f"/games/{game['id']}")
            expect_status(phone, "No connection")
        expect_tray(phone, "Xia’s cards")
        assert phone.url.endswith(game["id"])
