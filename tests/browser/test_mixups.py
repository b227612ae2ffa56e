"""Awkward orders of taps and updates, none of which may file cards under the wrong hand."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.phones import (
    BOUNCE_SECONDS,
    button,
    correct,
    expect_alert,
    expect_no_keys,
    expect_saved,
    expect_status,
    expect_stored,
    expect_totals,
    expect_tray,
    hit,
    holding,
    key,
    middle,
    press,
    seat,
    set_hidden,
    stored,
    tap,
)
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


def test_a_double_tap_on_end_the_night_is_one_tap_however_busy_the_phone(phones, club):
    game = club.play(G)
    phone = phones.at(club, game)
    x, y = middle(button(phone, "End the night"))
    bounce(button(phone, "End the night"), handled_after=0.6)
    expect(phone.get_by_text("Ann takes the night")).to_be_visible()
    assert phone.url.endswith(game["id"])
    # The second tap did fall on Undo or on a link.
    assert phone.evaluate(f"document.elementFromPoint({x}, {y}).textContent") in (
        "Undo",
        "The race",
    )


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


def test_a_tap_meant_for_a_key_that_has_just_gone_hits_no_button(phones, club):
    game = club.play()
    ann, _ = (phones.of(name, club, game) for name in NAMES[:2])
    ann.clock.install()
    ann.reload()
    x, y = middle(button(ann, "Type"))
    tap(ann, "2S 3S")
    ann.clock.pause_at(time.time() + 60)
    tap(ann, "4S")
    ann.mouse.click(x, y)
    ann.clock.resume()
    expect(ann.locator(".shield")).to_have_count(0)
    assert ann.evaluate(f"document.elementFromPoint({x}, {y}).textContent") == "Undo"
    expect_stored(club, game, "2S 3S 4S")
    expect_no_keys(ann)


@pytest.mark.parametrize("hand", ["2S 3S 4S", "2 3 4"])
def test_a_bounce_on_the_third_card_is_one_card(phones, club, hand):
    game = club.play()
    phone = phones.at(club, game)
    first_two, _, third = hand.rpartition(" ")
    tap(phone, first_two)
    bounce(key(phone, third))
    expect_tray(phone, "Bob’s cards")
    expect_stored(club, game, hand)


def test_a_real_pair_works_at_any_speed(phones, club):
    game = club.play()
    phone = phones.at(club, game)
    bounce(key(phone, "5"))
    tap(phone, "7")
    expect_stored(club, game, "5 5 7")


def test_a_bounce_neither_leaves_the_result_nor_begins_the_next_game(phones, club):
    phone = phones.at(club, club.play(G2 + " / 4H 5S 6D"))
    tap(phone, "2C 7C")
    last = key(phone, "AS")
    x, y = middle(last)
    bounce(last)
    expect_status(phone, "Ann wins")
    # The second tap did fall on a button.
    assert phone.evaluate(f"!!document.elementFromPoint({x}, {y}).closest('.actions')")
    assert len(club.ok("GET", "/games")["games"]) == 1
    bounce(button(phone, "Play again"))
    expect_tray(phone, "Ann’s cards")


def test_a_half_entered_hand_outlasts_the_undoing_of_the_round_before(phones, club):
    game = club.play(G1.removesuffix("8C 9C KC"))
    ann, bob = phones.of("Ann", club, game), phones.of("Bob", club, game)
    press(bob, "Enter Dee’s cards")
    tap(bob, "8C 9C KC")
    expect_status(ann, "Dee is eaten")
    tap(ann, "2H 6S")
    press(bob, "Undo")
    expect_no_keys(ann)
    tap(bob, "8C 9C QC")
    press(ann, "Start round 2")
    tap(ann, "7S")
    expect_stored(club, game, G1.replace("KC", "QC") + " / 2H 6S 7S")


def test_two_phones_that_settle_a_tie_differently_both_follow_play_again(
    phones, far_phones, wifi, club
):
    game = club.play("2S 3S KS | 2H 3H KH", NAMES[:2])
    near, far = phones.at(club, game), far_phones.at(club, game)
    wifi.cut()
    press(far, "Ann lost")
    press(near, "Bob lost")
    expect_saved(near)
    wifi.mend()
    expect_status(far, "Another phone settled that tie first")
    press(near, "Play again")
    for phone in (near, far):
        expect_tray(phone, "Ann’s cards")
    assert club.reread(game)["winner"] == 1


def test_different_cards_for_one_turn_are_a_question(phones, club):
    game = club.play()
    phone = phones.at(club, game)
    tap(phone, "2S 3S")
    club.send(game, {(1, 1): "5H 6H 7H"})
    expect_totals(phone, 18, 0, 0, 0)
    tap(phone, "4S")
    expect_alert(phone, "Someone else entered 5♥ 6♥ 7♥ for Ann")
    assert stored(club, game) == "5H 6H 7H"
    press(phone, "Use mine instead")
    expect_stored(club, game, "2S 3S 4S")


def test_the_same_cards_from_two_phones_are_one_hand(phones, club):
    game = club.play()
    phone = phones.at(club, game)
    tap(phone, "4 3")
    club.send(game, {(1, 1): "2S 3S 4S"})
    expect_totals(phone, 9, 0, 0, 0)
    tap(phone, "2")
    expect_tray(phone, "Bob’s cards")
    expect_saved(phone)
    assert stored(club, game) == "2S 3S 4S"


def test_a_seat_tapped_for_its_next_hand_replaces_nothing_unasked(phones, club):
    game = club.play("2S 3S 4S")
    phone = phones.at(club, game)
    hit(seat(phone, "Ann"))
    tap(phone, "2H 6S 7S")
    expect_alert(phone, "Ann already has 2♠ 3♠ 4♠ in round 1")
    assert stored(club, game) == "2S 3S 4S"


def test_a_forgotten_correction_keeps_no_phone_from_the_next_game(phones, club):
    game = club.play(G)
    phone = phones.at(club, game)
    correct(phone, 3, 1)
    club.ok("POST", f"/games/{game['id']}/rematch")
    expect_totals(phone, 0, 0, 0, 0)


def test_a_hidden_second_tab_files_nothing(far_phones, wifi, club):
    game = club.play()
    hidden = far_phones.at(club, game)
    set_hidden(hidden, True)
    phone = hidden.context.new_page()
    phone.goto(hidden.url)
    wifi.cut()
    tap(phone, G1 + " / 2H 6S 7S")
    wifi.mend()
    expect_saved(phone)
    set_hidden(hidden, False)
    expect_status(hidden, "Dee is eaten")
    assert stored(club, game) == G1 + " / 2H 6S 7S"
    assert club.reread(game)["version"] == 6


def test_a_refused_hand_outlasts_a_cancelled_fix(phones, club):
    phone = phones.at(club, club.play("2S 3S 4S"))
    tap(phone, "2S 5H 6H")
    press(phone, "Fix Ann’s hand", "Cancel")
    expect_tray(phone, "Bob’s cards", "2♠", "5♥", "6♥")


def test_an_update_that_lands_under_the_finger_loses_no_tap(phones, club):
    game = club.play()
    phone = phones.at(club, game)
    seat(phone, "Cy").hover()
    phone.mouse.down()
    club.send(game, {(1, 2): "3H 5H 6H"})
    expect_totals(phone, 0, 14, 0, 0)
    phone.mouse.up()
    expect_tray(phone, "Cy’s cards")


@pytest.mark.parametrize(
    ("before", "main_action", "then"),
    [([], "Play again", "Joker"), (["The cards"], "Back to the game", "Play again")],
)
def test_a_script_that_lands_under_the_finger_loses_no_tap(phones, club, before, main_action, then):
    game = club.play(G)
    phone = phones.new(f"/join/{club.key}")
    with holding(phone, "**/pages/extras.js") as held:
        phone.goto(f"/games/{game['id']}")
    press(phone, *before)
    # Past the time in which the next tap could be a bounce.
    phone.wait_for_timeout(BOUNCE_SECONDS * 1000)
    button(phone, main_action).hover()
    phone.mouse.down()
    held[0].continue_()
    expect(button(phone, "End the night").or_(button(phone, "Share the picture"))).to_be_visible()
    phone.mouse.up()
    expect(button(phone, then)).to_be_visible()
