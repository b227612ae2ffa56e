"""Slow, lost and repeated requests, stalled streams, reloads and sleep."""

import random
import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.phones import (
    Phones,
    expect_saved,
    expect_status,
    expect_stored,
    expect_totals,
    expect_tray,
    from_menu,
    hit,
    next_round,
    press,
    seat,
    set_hidden,
    stored,
    tap,
)
from tests.clients import Club
from tests.table import G1, NAMES, G, hands_of


def test_no_tap_is_lost_while_saves_are_under_way(far_phones, wifi, club):
    game = club.play()
    phone = far_phones.at(club, game)
    wifi.delay = 0.5
    tap(phone, G)
    expect_status(phone, "Ann wins")
    expect_stored(club, game, G)


@pytest.mark.parametrize(("seed", "owners"), [(1, ["Ann"]), (2, ["Bob", "Dee"]), (3, NAMES[:4])])
def test_a_table_that_does_not_wait_for_bad_wifi_gets_its_game_right(
    far_phones, wifi, club, seed, owners
):
    luck = random.Random(seed)
    game = club.play()
    table = {name: far_phones.of(name, club, game) for name in owners}
    for phone in table.values():
        phone.reload()  # so that each knows of the others' phones
    faults = [wifi.cut, wifi.silence, wifi.lose_replies, wifi.mend, wifi.mend]
    for number, hands in enumerate(G.split("/"), 1):
        laid = list(zip(NAMES, hands_of(hands), strict=False))
        luck.shuffle(laid)
        for name, hand in laid:
            luck.choice(faults)()
            wifi.delay = luck.choice([0, 0.4])
            enter(table.get(name, table[owners[0]]), number, name, hand, wifi)
    wifi.mend()
    expect_stored(club, game, G)


def enter(phone, number, name, hand, wifi):
    """A phone that has yet to hear of the round gets its connection back."""
    title = "Final" if number == 3 else f"Round {number} of 3"
    if not phone.get_by_role("heading", name=title).is_visible():
        wifi.mend()
        expect_status(phone, f"{NAMES[5 - number]} is eaten")
    if next_round(phone).is_visible():
        hit(next_round(phone))
    hit(seat(phone, name))
    tap(phone, hand)


def test_a_half_entered_hand_survives(phones, club):
    game = club.play()
    phone = phones.at(club, game)
    tap(phone, "2S 3S")
    phone.reload()
    from_menu(phone, "Rules")
    phone.wait_for_url(re.compile("/rules"))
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
    expect_stored(club, game, "2S 3S 4S | 3H 5H 6H")


def test_a_round_entered_offline_is_sent_once_after_the_page_was_closed(far_phones, wifi, club):
    game = club.play()
    phone = far_phones.at(club, game)
    wifi.cut()
    tap(phone, G1)
    expect_status(phone, "Not saved yet")
    phone.goto("about:blank")
    assert stored(club, game) == ""
    wifi.mend()
    phone.goto(f"/games/{game['id']}")
    expect_status(phone, "Dee is eaten")
    expect_saved(phone)
    assert (stored(club, game), club.reread(game)["version"]) == (G1, 5)


def test_a_hand_whose_reply_is_lost_is_stored_once(far_phones, wifi, club):
    game = club.play()
    phone = far_phones.at(club, game)
    wifi.lose_replies()
    tap(phone, "2S 3S 4S")
    expect_stored(club, game, "2S 3S 4S")
    expect_status(phone, "Not saved yet")
    wifi.mend()
    expect_saved(phone)
    expect(phone.get_by_role("alert")).to_be_hidden()
    assert club.reread(game)["version"] == 2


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


def test_a_stalled_stream_is_reopened_and_the_page_works_after_twelve_hours(far_phones, wifi, club):
    game = club.play()
    phone = far_phones.at(club, game)
    phone.clock.install()
    phone.reload()
    game = club.go_on(game, "2S 3S 4S")
    expect_totals(phone, 9, 0, 0, 0)
    wifi.silence()
    club.go_on(game, "3H 5H 6H")
    expect_totals(phone, 9, 14, 0, 0)
    phone.clock.fast_forward("12:00:00")
    press(phone, "Enter Cy’s cards")
    tap(phone, "4D 5D 7D")
    expect_stored(club, game, "2S 3S 4S | 3H 5H 6H | 4D 5D 7D")


def test_the_screen_is_kept_awake_where_the_browser_allows(phones, club, server):
    game = club.play()
    phone = phones.new("/rules")
    phone.add_init_script("WakeLock.prototype.request = async (kind) => { window.locked = kind; }")
    phone.goto(f"http://localhost:{server.port}/join/{club.key}")
    phone.goto(f"http://localhost:{server.port}/games/{game['id']}")
    expect_tray(phone, "Ann’s cards")
    assert phone.evaluate("window.locked") == "screen"


def test_a_hand_that_the_server_cannot_save_is_kept_and_sent_again(chromium, own_server):
    club = Club(own_server)
    game = club.play()
    with Phones(chromium, own_server) as phones:
        phone = phones.at(club, game)
        with closing(sqlite3.connect(own_server.data_dir / "scorekeeper.db")) as other_program:
            other_program.execute("BEGIN IMMEDIATE")
            with phone.expect_response(lambda response: response.status == 503):
                tap(phone, "2S 3S 4S")
            expect_status(phone, "Not saved yet")
        expect_stored(club, game, "2S 3S 4S")
