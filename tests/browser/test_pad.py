import pytest
from playwright.sync_api import expect

from tests.browser.phones import button, expect_status, expect_totals, expect_tray, key, tap
from tests.table import G1, G2, G


def test_undo_takes_a_card_then_this_phones_hand_and_never_anothers(phones, club):
    game = club.play("2S 3S 4S")
    phone = phones.at(club, game)
    tap(phone, "3H 5H 6H 4D")
    expect_totals(phone, 9, 14, 0, 0)
    club.send(game, {(1, 4): "8C 9C KC"})
    expect_totals(phone, 9, 14, 0, 30)
    button(phone, "Undo").click()
    expect_tray(phone, "Cy’s cards")
    button(phone, "Undo").click()
    expect_totals(phone, 9, 0, 0, 30)
    expect(phone.locator("#hint")).to_have_text("Taken back: 3♥ 5♥ 6♥")
    button(phone, "Undo").click()
    tap(phone, "2H 3H 4H")
    expect_totals(phone, 9, 9, 0, 30)


def test_undo_brings_the_eaten_back_and_reopens_a_finished_game(phones, club):
    phone = phones.at(club, club.play())
    tap(phone, G1)
    expect_status(phone, "Dee is eaten")
    button(phone, "Undo").click()
    tap(phone, "2C 3C 4C")
    expect_status(phone, "Cy is eaten")
    tap(phone, "5S 6S 7S | 8H 9H 10H | AC KC QC / 8S 9S 10S | JH QH KH")
    expect_status(phone, "Ann wins")
    button(phone, "Undo").click()
    expect_totals(phone, 54, 41, 16, 49)
    expect_tray(phone, "Bob’s cards")


def test_the_pad_skips_seats_with_their_own_phone_until_one_is_tapped(phones, club):
    game = club.play()
    ann, bob = phones.at(club, game), phones.at(club, game)
    button(ann, "I’m Ann").click()
    button(bob, "I’m Bob").click()
    expect_tray(bob, "Bob’s cards")
    tap(bob, "3H 5H 6H | 4D 5D 7D | 8C 9C KC")
    expect_totals(bob, 0, 14, 16, 30)
    expect_tray(bob, "Waiting for the others")
    bob.get_by_role("button", name="Ann 0").click()
    tap(bob, "2S 3S 4S")
    expect_status(ann, "Dee is eaten")


def test_cards_tapped_for_nobody_are_never_saved_as_the_next_hand(phones, club):
    game = club.play("2S 3S 4S | 3H 5H 6H | 4D 5D 7D", deal="reshuffle")
    ann, dee = phones.at(club, game), phones.at(club, game)
    button(dee, "I’m Dee").click()
    expect_tray(dee, "Dee’s cards")
    button(ann, "I’m Ann").click()
    expect_tray(ann, "Waiting for the others")
    for phone in (ann, dee):
        tap(phone, "8C 9C KC")
    expect_status(ann, "Dee is eaten")
    expect_tray(ann, "Whose cards?", "8♣", "9♣", "K♣")
    ann.locator("#seat-2").click()
    expect_totals(ann, 9, 44, 16, 30)


def test_a_card_that_is_out_says_who_laid_it_and_its_refusal_keeps_the_entry(phones, club):
    phone = phones.at(club, club.play(G1))
    expect(key(phone, "KC")).to_have_accessible_description("Dee laid that card")
    tap(phone, "2H KC 6S")
    expect(phone.get_by_role("alert")).to_contain_text("K♣ is already out: Dee laid it in round 1")
    tap(phone, "9S")
    expect_tray(phone, "Ann’s cards", "2♥", "K♣", "6♠")
    button(phone, "Take out K♣").click()
    tap(phone, "7S")
    expect_totals(phone, 24, 14, 16, 30)
    expect(phone.get_by_role("alert")).to_be_hidden()


def test_a_refusal_leads_to_the_older_hand(phones, club):
    phone = phones.at(club, club.play(G1))
    tap(phone, "2H KC 6S")
    button(phone, "Fix Dee’s hand in round 1").click()
    expect_tray(phone, "Round 1: Dee", "8♣", "9♣")
    tap(phone, "QC")
    expect_totals(phone, 30, 14, 16, 29)


def test_a_refusal_leads_in_one_tap_to_the_deal_that_allows_it(phones, club):
    game = club.play(G2)
    phone = phones.at(club, game)
    tap(phone, "KC 5S 6D")
    button(phone, "Change the deal: Fresh hands").click()
    expect_totals(phone, 48, 34, 49, 30)
    assert club.reread(game)["rules"]["deal"] == "fresh"


def test_a_joker_offers_to_turn_jokers_on_and_asks_what_it_counts(phones, club):
    phone = phones.at(club, club.play())
    tap(phone, "2S")
    button(phone, "Joker").click()
    button(phone, "Turn jokers on").click()
    button(phone.get_by_role("dialog"), "12").click()
    tap(phone, "3S")
    expect_totals(phone, 17, 0, 0, 0)


@pytest.mark.parametrize(
    ("choice", "totals", "said"),
    [("Keep as played", (39, 53, 73, 30), "Ann wins"), ("Replay", (9, 14, 40, 30), "Cy is eaten")],
)
def test_a_correction_is_previewed_and_every_phone_follows(phones, club, choice, totals, said):
    game = club.play(G)
    phone, other = phones.at(club, game), phones.at(club, game)
    phone.locator("#hand-1-3").click()
    tap(phone, "QS KS AS")
    expect(phone.get_by_role("alert")).to_contain_text(
        "Cy would be eaten in round 1 instead of Dee"
    )
    assert club.reread(game)["version"] == game["version"]
    phone.get_by_role("button", name=choice).click()
    for each in (phone, other):
        expect_totals(each, *totals)
        expect_status(each, said)


def test_a_change_of_winner_is_previewed(phones, club):
    phone = phones.at(club, club.play(G))
    phone.locator("#hand-3-1").click()
    tap(phone, "AS AH AD")
    expect(phone.get_by_role("alert")).to_contain_text("Bob would win instead of Ann")
    button(phone, "Make the change").click()
    expect_status(phone, "Bob wins")


def test_two_swapped_cards_are_fixed_together(phones, club):
    game = club.play(G)
    phone = phones.at(club, game)
    phone.locator("#hand-1-1").click()
    button(phone, "Take out 4♠").click()
    tap(phone, "5H")
    button(phone, "Fix Bob’s hand in round 1").click()
    tap(phone, "4S")
    expect_totals(phone, 40, 52, 49, 30)
    assert club.reread(game)["version"] == game["version"] + 1


def test_two_hands_of_bare_ranks_are_swapped_from_the_preview(phones, club):
    phone = phones.at(club, club.play("2 3 4 | 5 6 7 | 8 9 10 | J Q K / 2 3 4"))
    button(phone, "Big keys").click()
    phone.locator("#hand-1-4").click()
    tap(phone, "5 6 7")
    button(phone, "Fix another hand too").click()
    phone.locator("#hand-1-2").click()
    tap(phone, "J Q K")
    expect(phone.get_by_role("alert")).to_contain_text("Bob would be eaten in round 1")
    phone.get_by_role("button", name="Replay").click()
    expect_totals(phone, 9, 36, 27, 18)


def test_a_hand_is_taken_back_from_the_games_sheet(phones, club):
    game = club.play(G)
    phone = phones.at(club, game)
    phone.goto(f"/games/{game['id']}/sheet")
    phone.locator("#hand-3-2").click()
    button(phone, "Take the hand back").click()
    button(phone, "Make the change").click()
    expect_totals(phone, 39, 34, 49, 30)
    expect_tray(phone, "Bob’s cards")


def test_a_mistapped_tie_break_is_changed(phones, club):
    phone = phones.at(club, club.play("2 3 4 | 3 5 6 | 9 10 J | 8 9 K", ties="ask"))
    button(phone, "Cy lost").click()
    expect_status(phone, "Cy is eaten")
    phone.get_by_text("Change the tie-break").click()
    button(phone, "Dee lost").click()
    expect_status(phone, "Dee is eaten")


def test_different_cards_for_one_place_are_a_visible_conflict(phones, club):
    game = club.play()
    phone = phones.at(club, game)
    tap(phone, "2S 3S")
    club.send(game, {(1, 1): "5H 6H 7H"})
    expect_totals(phone, 18, 0, 0, 0)
    tap(phone, "4S")
    expect(phone.get_by_role("alert")).to_contain_text("Someone else entered 5♥ 6♥ 7♥ for Ann")
    button(phone, "Use mine instead").click()
    expect_totals(phone, 9, 0, 0, 0)


def test_a_hand_begun_here_and_finished_on_another_phone_clears_itself(phones, club):
    game = club.play()
    phone = phones.at(club, game)
    tap(phone, "2S 3S")
    club.send(game, {(1, 1): "2S 3S 4S"})
    expect_tray(phone, "Bob’s cards")


def test_a_game_is_abandoned_and_resumed(phones, club):
    game = club.play(G1)
    phone, other = phones.at(club, game), phones.at(club, game)
    phone.get_by_label("Menu").click()
    phone.get_by_role("link", name="abandon").click()
    button(phone, "Abandon the game").click()
    expect_status(other, "abandoned")
    button(other, "Resume the game").click()
    expect_tray(phone, "Ann’s cards")


def test_big_keys_are_remembered_and_enter_ranks_alone(phones, club):
    game = club.play()
    phone = phones.at(club, game)
    button(phone, "Big keys").click()
    phone.reload()
    tap(phone, "7 7 A")
    expect_totals(phone, 29, 0, 0, 0)
    assert club.reread(game)["rounds"][0]["hands"][0]["cards"] == ["7", "7", "A"]


def test_typed_cards_are_read_back_before_saving_and_kept_when_refused(phones, club):
    phone = phones.at(club, club.play())
    button(phone, "Type").click()
    field = phone.get_by_role("textbox")
    field.fill("дама пик, seven of hearts; A♦")
    expect(phone.get_by_text("Read as Q♠ 7♥ A♦. Points: 34.")).to_be_visible()
    field.press("Enter")
    field.fill("2 3 T")
    field.press("Enter")
    expect(phone.get_by_role("alert")).to_contain_text("Bob’s cards were not saved. “T” could be")
    expect(field).to_have_value("2 3 T")
    field.fill("2 3 10")
    field.press("Enter")
    expect_totals(phone, 34, 15, 0, 0)


def test_the_bite_is_not_played_again_when_a_finished_game_is_corrected(phones, club):
    phone = phones.at(club, club.play(G2))
    tap(phone, G.removeprefix(G2))
    expect_status(phone, "Ann wins")
    expect(phone.locator(".shark")).to_have_count(0)
    phone.locator("#hand-1-3").click()
    assert phone.locator("#seat-2").evaluate("seat => seat.getAnimations().length") == 0
