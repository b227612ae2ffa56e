import sqlite3
from contextlib import closing

import playwright.sync_api
import pytest
from playwright.sync_api import expect

from tests.browser.phones import (
    Phones,
    button,
    expect_status,
    expect_totals,
    expect_tray,
    key,
    set_hidden,
    tap,
)
from tests.browser.wifi import WiFi
from tests.clients import Club
from tests.table import G1, G2, G


def test_no_tap_is_lost_while_saves_are_under_way(far_phones, wifi, club):
    game = club.play()
    phone = far_phones.at(club, game)
    wifi.delay = 0.3
    cards = G.replace("|", "").replace("/", "").split()
    phone.evaluate(
        "cards => cards.forEach(card => document.querySelector(`[data-card='${card}']`).click())",
        cards,
    )
    expect_status(phone, "Ann wins")
    expect_totals(phone, 39, 53, 49, 30)


def test_a_half_entered_hand_survives(phones, club):
    game = club.play()
    phone = phones.at(club, game)
    tap(phone, "2S 3S")
    phone.reload()
    phone.get_by_role("link", name="Rules").click()
    phone.go_back()
    phone.go_forward()
    phone.go_back()
    phone.set_viewport_size({"width": 640, "height": 360})
    set_hidden(phone, True)
    set_hidden(phone, False)
    club.send(game, {(1, 2): "3H 5H 6H"})
    expect_totals(phone, 0, 14, 0, 0)
    expect_tray(phone, "Ann’s cards", "2♠", "3♠")
    tap(phone, "4S")
    expect_totals(phone, 9, 14, 0, 0)


def test_a_round_entered_offline_is_sent_once_across_a_restart_and_a_reload(chromium, own_server):
    club = Club(own_server)
    game = club.play()
    with closing(WiFi(own_server)) as wifi, Phones(chromium, wifi) as phones:
        phone = phones.at(club, game)
        wifi.cut()
        tap(phone, G1)
        expect_status(phone, "Not saved yet")
        own_server.stop()
        own_server.start()
        assert club.reread(game)["version"] == 1
        phone.goto("about:blank")
        wifi.mend()
        phone.goto(f"/games/{game['id']}")
        expect_status(phone, "Dee is eaten")
        expect(phone.get_by_role("status")).not_to_contain_text("Not saved yet")
        assert club.reread(game)["version"] == 5


def test_a_hand_whose_reply_is_lost_is_stored_once(far_phones, wifi, club):
    game = club.play()
    phone = far_phones.at(club, game)
    wifi.loses_replies = True
    tap(phone, "2S 3S 4S")
    expect_status(phone, "Not saved yet")
    assert club.reread(game)["version"] == 2
    wifi.mend()
    expect(phone.get_by_role("status")).to_have_text("")
    expect(phone.get_by_role("alert")).to_be_hidden()
    assert club.reread(game)["version"] == 2


def test_undo_works_offline(far_phones, wifi, club):
    game = club.play()
    phone = far_phones.at(club, game)
    wifi.cut()
    tap(phone, "2S 3S 4S | AH KH QH")
    button(phone, "Undo").click()
    tap(phone, "3H 5H 6H | 4D 5D 7D")
    wifi.mend()
    expect_totals(phone, 9, 14, 16, 0)
    expect(phone.get_by_role("alert")).to_be_hidden()


def test_a_queued_hand_that_is_refused_is_shown_and_the_others_are_saved(far_phones, wifi, club):
    game = club.play()
    phone = far_phones.at(club, game)
    wifi.cut()
    tap(phone, "2S 3S 4S | 3H 5H 6H")
    club.send(game, {(1, 4): "2S 9C KC"})
    wifi.mend()
    expect_totals(phone, 0, 14, 0, 24)
    phone.reload()
    expect(phone.get_by_role("alert")).to_contain_text("2♠ is already out: Dee laid it")
    expect_tray(phone, "Ann’s cards", "2♠", "3♠", "4♠")


def test_a_phone_that_slept_through_two_games_wakes_at_the_newest(phones, club):
    game = club.play()
    phone = phones.at(club, game)
    set_hidden(phone, True)
    for sheet in (G, G):
        game = club.ok("POST", f"/games/{club.go_on(game, sheet)['id']}/rematch")
    club.go_on(game, G1)
    expect_totals(phone, 0, 0, 0, 0)
    set_hidden(phone, False)
    expect_status(phone, "Dee is eaten")
    assert phone.url.endswith(game["id"])


def test_a_silent_stream_is_reopened_and_the_page_works_after_twelve_hours(far_phones, wifi, club):
    game = club.play()
    phone = far_phones.at(club, game)
    phone.clock.install()
    phone.reload()
    game = club.go_on(game, "2S 3S 4S")
    expect_totals(phone, 9, 0, 0, 0)
    wifi.silence()
    club.go_on(game, "3H 5H 6H")
    phone.wait_for_timeout(300)
    expect_totals(phone, 9, 0, 0, 0)
    phone.clock.fast_forward("12:00:00")
    expect_totals(phone, 9, 14, 0, 0)
    tap(phone, "4D 5D 7D")
    expect_totals(phone, 9, 14, 16, 0)


def test_the_screen_is_kept_awake_where_the_browser_allows(phones, club, server):
    game = club.play()
    phone = phones.new("/rules")
    phone.add_init_script("WakeLock.prototype.request = async (kind) => { window.locked = kind; }")
    phone.goto(f"http://localhost:{server.port}/join/{club.key}")
    assert phone.url.endswith(game["id"])
    assert phone.evaluate("window.locked") == "screen"


def test_a_hand_that_the_server_cannot_save_is_kept_and_sent_again(chromium, own_server):
    club = Club(own_server)
    with Phones(chromium, own_server) as phones:
        phone = phones.at(club, club.play())
        with closing(sqlite3.connect(own_server.data_dir / "scorekeeper.db")) as other_program:
            other_program.execute("BEGIN IMMEDIATE")
            with phone.expect_response(lambda response: response.status == 503):
                tap(phone, "2S 3S 4S")
            expect_status(phone, "Not saved yet")
        expect_totals(phone, 9, 0, 0, 0)


def test_a_final_entered_offline_is_said_to_be_kept_and_takes_no_more(far_phones, wifi, club):
    phone = far_phones.at(club, club.play(G2))
    kept = phone.get_by_text("This phone keeps what you enter")
    expect(kept).to_be_hidden()
    wifi.cut()
    tap(phone, G.removeprefix(G2) + " | AH")
    expect(kept).to_be_visible()
    expect_tray(phone, "That was the last hand")
    assert phone.locator("#whose").evaluate("label => label.scrollWidth <= label.clientWidth")
    wifi.mend()
    expect_status(phone, "Ann wins")
    expect(kept).to_be_hidden()


def test_the_pad_is_not_shown_before_it_takes_taps(phones, club):
    club.play()
    phone, held = phones.new("/rules"), []
    phone.route("**/outbox.js", lambda route: held.append(route))
    phone.goto(f"/join/{club.key}", wait_until="commit")
    with pytest.raises(playwright.sync_api.TimeoutError):
        key(phone, "2S").click(timeout=1500)
    held.pop().continue_()
    tap(phone, "2S 3S")
    expect_tray(phone, "Ann’s cards", "2♠", "3♠")
