"""Putting a saved hand right, and Undo."""

import pytest
from playwright.sync_api import expect

from tests.browser.phones import (
    as_shown,
    correct,
    expect_alert,
    expect_saved,
    expect_status,
    expect_stored,
    expect_totals,
    expect_tray,
    hit,
    press,
    seat,
    stored,
    tap,
)
from tests.browser.scenes import TIE
from tests.table import G1, G2, NAMES, G

CY_HIGH = G.replace("4D 5D 7D", "QS KS AS")


def answer(phone, name):
    hit(phone.locator("#notice").get_by_role("button", name=name))


def test_a_wrong_card_is_tapped_in_the_tray_and_the_right_one_on_the_keys(phones, club):
    game = club.play("2S 3S 4H")
    phone = phones.at(club, game)
    hit(seat(phone, "Ann"))
    press(phone, as_shown("Take out 4♥"))
    tap(phone, "KH")
    expect_stored(club, game, "2S 3S KH")


def test_undo_takes_play_again_back_on_every_screen(phones, club):
    game = club.play(G)
    phone, other = phones.at(club, game), phones.at(club, game)
    tv = phones.new(f"/join/{club.key}")
    tv.goto(f"/clubs/{club.id}/tv?live=1")
    for _ in range(2):
        press(phone, "Play again")
        expect_tray(other, "Ann’s cards")
        expect(tv.get_by_role("heading", name="Round 1")).to_be_visible()
        press(phone, "Undo")
        for screen in (phone, other, tv):
            expect_status(screen, "Ann wins")
        assert [stored(club, each) for each in club.ok("GET", "/games")["games"]] == [G]


def test_a_table_that_one_player_has_left_for_another_can_play_again(phones, club):
    game = club.play(G)
    club.play(players=NAMES[3:7])
    phone = phones.at(club, game)
    press(phone, "Play again")
    expect_totals(phone, 0, 0, 0)


@pytest.mark.parametrize("as_rematches", [True, False])
def test_a_corrected_earlier_game_leads_to_tonights_latest(phones, club, as_rematches):
    first = latest = club.play(G)
    for sheet in (G, "2S 3S 4S"):
        rematch = as_rematches and club.ok("POST", f"/games/{latest['id']}/rematch")
        latest = club.go_on(rematch or club.play(), sheet)
    phone = phones.at(club, first)
    correct(phone, 1, 2)
    tap(phone, "3H 5H 7H")
    expect_stored(club, first, G.replace("6H", "7H"))
    hit(phone.locator(".actions .primary"))
    phone.wait_for_url(f"**/games/{latest['id']}")
    expect_tray(phone, "Bob’s cards")
    assert len(club.ok("GET", "/games")["games"]) == 3


@pytest.mark.parametrize(
    ("choice", "sheet", "said"),
    [("Keep as played", CY_HIGH, "Ann wins"), ("Replay", CY_HIGH.split(" / ")[0], "Cy is eaten")],
)
def test_a_correction_is_previewed_and_undo_brings_it_all_back(phones, club, choice, sheet, said):
    game = club.play(G)
    phone, other = phones.at(club, game), phones.at(club, game)
    correct(phone, 1, 3)
    tap(phone, "QS KS AS")
    expect_alert(phone, "Cy would be eaten in round 1 instead of Dee")
    assert stored(club, game) == G
    answer(phone, choice)
    expect_stored(club, game, sheet)
    expect_status(other, said)

    press(phone, "Undo")
    if choice == "Replay":
        expect_alert(phone, "Dee would be eaten in round 1 instead of Cy")
        answer(phone, "Make the change")
    expect_status(phone, "Cy has 4♦ 5♦ 7♦ again")
    expect_stored(club, game, G)
    expect_status(other, "Ann wins")


def test_a_change_of_winner_is_previewed_and_so_is_its_undo(phones, club):
    game = club.play(G)
    phone = phones.at(club, game)
    correct(phone, 3, 1)
    tap(phone, "AS AH AD")
    expect_alert(phone, "Bob would win instead of Ann")
    press(phone, "Make the change")
    expect_stored(club, game, G.replace("4H 5S 6D", "AS AH AD"))
    press(phone, "Undo")
    expect_alert(phone, "Take back Ann’s A♠ A♥ A♦?")
    expect_alert(phone, "Ann would win instead of Bob")
    assert club.reread(game)["winner"] == 2
    press(phone, "Make the change")
    expect_stored(club, game, G)


def test_undo_is_previewed_once_the_rematch_has_begun(phones, club):
    game = club.play(G2)
    phone = phones.at(club, game)
    tap(phone, G.removeprefix(G2))
    expect_saved(phone)
    club.ok("POST", f"/games/{game['id']}/rematch")
    expect_tray(phone, "Ann’s cards")
    phone.goto(f"/games/{game['id']}")
    press(phone, "Undo")
    expect_alert(phone, "Ann would no longer be the winner")
    assert stored(club, game) == G


def test_two_swapped_cards_are_fixed_together_and_undone_together(phones, club):
    game = club.play(G)
    phone = phones.at(club, game)
    correct(phone, 1, 1)
    tap(phone, "2S 3S 5H")
    press(phone, "Fix Bob’s hand")
    tap(phone, "4S")
    expect_stored(club, game, G.replace("2S 3S 4S | 3H 5H 6H", "2S 3S 5H | 3H 6H 4S"))
    assert club.reread(game)["version"] == game["version"] + 1
    press(phone, "Undo")
    expect_status(phone, "Ann has 2♠ 3♠ 4♠ again. Bob has 3♥ 5♥ 6♥ again.")
    expect_stored(club, game, G)


def test_two_hands_of_bare_ranks_are_swapped_from_the_preview(phones, club):
    game = club.play("2 3 4 | 5 6 7 | 8 9 10 | J Q K / 2 3 4")
    phone = phones.at(club, game)
    correct(phone, 1, 4)
    tap(phone, "5 6 7")
    press(phone, "Fix another hand too")
    hit(phone.locator("#hand-1-2"))
    tap(phone, "J Q K")
    expect_alert(phone, "Bob would be eaten in round 1")
    answer(phone, "Replay")
    expect_stored(club, game, "2 3 4 | J Q K | 8 9 10 | 5 6 7")


def test_a_hand_is_taken_back_from_the_games_sheet(phones, club):
    game = club.play(G)
    phone = phones.at(club, game)
    phone.goto(f"/games/{game['id']}/sheet")
    phone.locator("#hand-3-2").click()
    press(phone, "Take the hand back", "Make the change")
    expect_stored(club, game, G2 + " / 4H 5S 6D")
    expect_tray(phone, "Bob’s cards")


def test_a_mistapped_tie_break_is_changed(phones, club):
    game = club.play(TIE)
    phone, other = phones.at(club, game), phones.at(club, game)
    press(phone, "Cy lost")
    expect_status(other, "Cy is eaten")
    press(phone, "Change the tie-break", "Dee lost")
    expect_status(other, "Dee is eaten")


def test_undo_takes_a_card_then_this_phones_hands_and_never_anothers(phones, club):
    game = club.play("2S 3S 4S", NAMES[:5])
    phone = phones.at(club, game)
    tap(phone, "3H 5H 6H | 4D 5D 7D | AS")
    club.send(game, {(1, 5): "8C 9C KC"})
    expect_totals(phone, 9, 14, 16, 0, 30)
    press(phone, "Undo")
    expect_tray(phone, "Dee’s cards")
    for said in ("Cy’s 4♦ 5♦ 7♦", "Bob’s 3♥ 5♥ 6♥", "nothing to undo"):
        press(phone, "Undo")
        expect_status(phone, said)
    expect_stored(club, game, "2S 3S 4S | - | - | - | 8C 9C KC")


@pytest.mark.parametrize(("sheet", "whose"), [(G1, "Dee’s cards"), (G, "Bob’s cards")])
def test_undo_reopens_the_round_that_it_has_just_closed(phones, club, sheet, whose):
    before, _, last = sheet.rpartition(" | ")
    game = club.play(before)
    phone = phones.at(club, game)
    tap(phone, last)
    expect_stored(club, game, sheet)
    press(phone, "Undo")
    expect_tray(phone, whose)
    expect_stored(club, game, before)


def test_undo_clears_half_a_typed_hand_and_a_correction_fills_the_field(phones, club):
    game = club.play()
    phone = phones.at(club, game)
    tap(phone, "2S 3S 4S")
    press(phone, "Type")
    field = phone.get_by_role("textbox")
    field.fill("3h 5")
    press(phone, "Undo")
    expect(field).to_be_empty()
    expect_totals(phone, 9, 0, 0, 0)
    field.fill("3h 5")
    hit(seat(phone, "Ann"))
    expect(field).to_have_value("2S 3S 4S")
    field.fill("2S 3S 5S")
    field.press("Enter")
    expect(field).to_have_value("3h 5")
    expect_stored(club, game, "2S 3S 5S")
