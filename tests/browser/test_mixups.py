"""Awkward orders of taps and updates, none of which may file cards under the wrong hand."""

from playwright.sync_api import expect

from tests.browser.phones import button, expect_status, expect_totals, expect_tray, set_hidden, tap
from tests.table import G1, G2, G


def test_a_correction_opened_and_forgotten_closes_with_its_round(phones, club):
    game = club.play("2S 3S 4S")
    phone = phones.at(club, game)
    phone.locator("#seat-1").click()
    expect_tray(phone, "Round 1: Ann", "2♠", "3♠", "4♠")
    club.go_on(game, G1.removeprefix("2S 3S 4S"))
    expect_tray(phone, "Ann’s cards")


def test_a_forgotten_correction_keeps_no_phone_from_the_next_game(phones, club):
    game = club.play(G)
    phone = phones.at(club, game)
    phone.locator("#hand-3-1").click()
    club.ok("POST", f"/games/{game['id']}/rematch")
    expect_totals(phone, 0, 0, 0, 0)


def test_a_seat_tapped_after_an_offline_round_replaces_nothing(far_phones, wifi, club):
    phone = far_phones.at(club, club.play())
    wifi.cut()
    tap(phone, G1)
    phone.locator("#seat-1").click()
    tap(phone, "2H 6S 7S")
    wifi.mend()
    expect_totals(phone, 24, 14, 16, 30)


def test_a_typed_hand_that_waits_for_its_round_cannot_be_typed_over(far_phones, wifi, club):
    phone = far_phones.at(club, club.play(G1.removesuffix("8C 9C KC")))
    wifi.cut()
    button(phone, "Type").click()
    field = phone.get_by_role("textbox")
    for cards in ("8c 9c kc", "2h 6s 7s"):
        field.fill(cards)
        field.press("Enter")
    expect(field).not_to_be_editable()
    wifi.mend()
    expect_totals(phone, 24, 14, 16, 30)
    expect(field).to_be_editable()


def test_cards_tapped_ahead_wait_while_a_refused_hand_is_entered_again(far_phones, wifi, club):
    phone = far_phones.at(club, club.play())
    wifi.cut()
    tap(phone, "2S 3S 4S | 2S 5H 6H | 4D 5D 7D | 8C 9C KC / 2H 6S")
    wifi.mend()
    expect_totals(phone, 9, 0, 16, 30)
    expect_tray(phone, "Bob’s cards", "2♠", "5♥", "6♥")
    button(phone, "Discard").click()
    tap(phone, "3H 5H 6H")
    expect_totals(phone, 9, 14, 16, 30)
    expect_tray(phone, "Ann’s cards", "2♥", "6♠")


def test_a_hidden_second_tab_files_nothing(far_phones, wifi, club):
    hidden = far_phones.at(club, club.play())
    set_hidden(hidden, True)
    phone = hidden.context.new_page()
    phone.goto(hidden.url)
    tap(phone, G1.removesuffix("8C 9C KC"))
    expect_totals(phone, 9, 14, 16, 0)
    wifi.cut()
    tap(phone, "8C 9C KC / 2H 6S 7S")
    wifi.mend()
    expect_totals(phone, 24, 14, 16, 30)
    expect(phone.get_by_role("alert")).to_be_hidden()


def test_own_cards_tapped_before_the_round_was_heard_to_close(far_phones, wifi, club):
    game = club.play(G1.removesuffix("8C 9C KC"))
    ann, dee = far_phones.at(club, game), far_phones.at(club, game)
    button(dee, "I’m Dee").click()
    expect_tray(dee, "Dee’s cards")
    button(ann, "I’m Ann").click()
    expect_tray(ann, "Waiting for the others")
    wifi.cut()
    club.go_on(game, "8C 9C KC")
    tap(ann, "2H 6S 7S")
    wifi.mend()
    expect_totals(ann, 24, 14, 16, 30)


def test_a_refused_hand_outlasts_a_cancelled_fix_and_another_seats_turn(phones, club):
    phone = phones.at(club, club.play("2S 3S 4S"))
    tap(phone, "2S 5H 6H")
    button(phone, "Fix Ann’s hand in round 1").click()
    button(phone, "Cancel").click()
    expect_tray(phone, "Bob’s cards", "2♠", "5♥", "6♥")
    phone.locator("#seat-3").click()
    tap(phone, "4D 5D 7D")
    expect_totals(phone, 9, 0, 16, 0)
    expect_tray(phone, "Bob’s cards", "2♠", "5♥", "6♥")


def test_undo_puts_back_the_cards_that_a_correction_replaced(phones, club):
    phone = phones.at(club, club.play(G2))
    tap(phone, "4H 5S 6D")
    expect_totals(phone, 39, 34, 49, 30)
    phone.locator("#hand-1-2").click()
    tap(phone, "3H 5H 7H")
    expect_totals(phone, 39, 35, 49, 30)
    button(phone, "Undo").click()
    expect_totals(phone, 39, 34, 49, 30)
    button(phone, "Undo").click()
    expect_totals(phone, 24, 34, 49, 30)


def test_a_tie_break_tapped_twice_offline_is_sent_once(far_phones, wifi, club):
    phone = far_phones.at(club, club.play("2 3 4 | 3 5 6 | 9 10 J | 8 9 K", ties="ask"))
    wifi.cut()
    for choice in ("Cy lost", "Dee lost"):
        button(phone, choice).click()
    expect(button(phone, "Cy lost")).to_have_attribute("aria-pressed", "true")
    wifi.mend()
    expect_status(phone, "Cy is eaten")
    expect(phone.get_by_role("alert")).to_be_hidden()


def test_an_update_that_lands_under_the_finger_loses_no_tap(phones, club):
    game = club.play()
    phone = phones.at(club, game)
    phone.locator("#seat-3").hover()
    phone.mouse.down()
    club.send(game, {(1, 2): "3H 5H 6H"})
    expect_totals(phone, 0, 14, 0, 0)
    phone.mouse.up()
    expect_tray(phone, "Cy’s cards")
