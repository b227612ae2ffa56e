"""Entering hands."""

from playwright.sync_api import expect

from tests.browser.phones import (
    as_shown,
    button,
    expect_alert,
    expect_no_keys,
    expect_saved,
    expect_status,
    expect_stored,
    expect_totals,
    expect_tray,
    from_menu,
    hit,
    key,
    middle,
    press,
    seat,
    tap,
)
from tests.table import G1, G2, NAMES


def test_a_round_closes_with_its_result_and_one_tap_goes_on(phones, club):
    game = club.play()
    phone, other = phones.at(club, game), phones.at(club, game)
    tap(phone, "2S 3S")
    expect(phone.get_by_text("5 so far")).to_be_visible()
    tap(phone, "4S | 3H 5H 6H | 4D 5D 7D")
    expect(phone.get_by_text("Dee must lay under 16")).to_be_visible()
    tap(phone, "8C 9C KC")
    for each in (phone, other):
        expect_status(each, "Dee is eaten")
        expect_totals(each, 9, 14, 16, 30)
        expect(each.get_by_text("The others keep their 3 unplayed cards")).to_be_visible()
    press(phone, "Start round 2")
    expect_totals(phone, 9, 14, 16, "4th")
    tap(phone, "2H 6S 7S")
    expect_stored(club, game, G1 + " / 2H 6S 7S")
    expect(button(other, "Start round 2")).to_be_visible()


def test_with_a_phone_each_the_keys_give_way_to_my_cards_and_the_missing_hands(phones, club):
    game = club.play()
    ann, bob, _, dee = (phones.of(name, club, game) for name in NAMES[:4])
    neighbours_keys = [middle(key(ann, card)) for card in ("3", "4", "6")]
    tap(ann, "2S 3S 4S")
    expect_no_keys(ann)
    for spot in neighbours_keys:
        ann.mouse.click(*spot)
    mine = ann.get_by_role("region", name="My cards")
    expect(mine).to_have_text("2♠3♠4♠✓ 9 points")
    expect(ann.get_by_text("Waiting for Bob, Cy and Dee.")).to_be_visible()
    place = button(ann, "Enter Cy’s cards").bounding_box()
    tap(bob, "3H 5H 6H")
    expect(button(ann, "Enter Bob’s cards")).to_be_hidden()
    assert button(ann, "Enter Cy’s cards").bounding_box() == place
    press(ann, "Enter Cy’s cards")
    tap(ann, "4D 5D 7D")
    expect_no_keys(ann)
    tap(dee, "8C 9C KC")
    expect_stored(club, game, G1)

    press(dee, "Watch round 2")
    expect_no_keys(dee)
    expect_status(ann, "Dee is eaten")
    tap(ann, "2H 6S 7S")
    expect(dee.locator(".turns .in")).to_have_text("Ann 2♥6♠7♠")


def test_the_banner_has_the_players_name_and_colour(phones, club):
    phone = phones.at(club, club.play())
    for name, hand in (("Ann", "2S 3S 4S"), ("Bob", "3H 5H 6H")):
        expect_tray(phone, f"{name}’s cards")
        colour = seat(phone, name).evaluate("(seat) => getComputedStyle(seat).borderTopColor")
        expect(phone.locator(".tray")).to_have_css("background-color", colour)
        tap(phone, hand)


def test_a_card_that_is_out_says_who_laid_it_and_the_next_key_replaces_it(phones, club):
    game = club.play(G1)
    phone = phones.at(club, game)
    expect(key(phone, "KC")).to_have_accessible_description("Dee laid that card")
    tap(phone, "2H KC 6S")
    expect_alert(phone, "Dee already laid K♣ in round 1. Tap the right card.")
    expect(phone.locator(".slot.wrong")).to_have_accessible_name(as_shown("Take out K♣"))
    tap(phone, "7S")
    expect_stored(club, game, G1 + " / 2H 7S 6S")
    expect(phone.get_by_role("alert")).to_be_hidden()


def test_a_refusal_leads_to_the_older_hand(phones, club):
    game = club.play(G1)
    phone = phones.at(club, game)
    tap(phone, "2H KC 6S")
    press(phone, "Fix Dee’s hand")
    expect_tray(phone, "Round 1: Dee", "8♣", "9♣")
    tap(phone, "QC")
    expect_stored(club, game, G1.replace("KC", "QC") + " / 2H KC 6S")


def test_a_second_refusal_leads_to_the_deal_that_allows_it(phones, club):
    game = club.play(G2)
    phone = phones.at(club, game)
    tap(phone, "KC 5S 6D")
    expect(phone.locator("#notice button")).to_have_text(["Fix Dee’s hand"])
    tap(phone, "KC")
    press(phone, "Change the deal")
    hit(phone.get_by_role("button", name="Fresh hands 6 new cards each round."))
    expect_stored(club, game, G2 + " / KC 5S 6D")
    assert club.reread(game)["rules"]["deal"] == "fresh"


def test_a_joker_offers_to_turn_jokers_on_and_a_third_is_refused_in_plain_words(phones, club):
    game = club.play()
    phone = phones.at(club, game)
    tap(phone, "2S")
    press(phone, "Joker", "Turn jokers on", "12")
    tap(phone, "JOKER=1 | JOKER=3 3H 4H")
    expect_stored(club, game, "2S JOKER=12 JOKER=1")
    expect_alert(phone, "Both jokers are already played, by Ann.")


def test_a_game_is_abandoned_and_resumed(phones, club):
    game = club.play(G1)
    phone, other = phones.at(club, game), phones.at(club, game)
    from_menu(phone, "Change the rules or abandon")
    press(phone, "Abandon the game")
    expect_status(other, "abandoned")
    press(other, "Resume the game")
    expect_tray(phone, "Ann’s cards")


def test_a_tiles_number_enters_the_rank_alone_and_big_keys_are_remembered(phones, club):
    game = club.play()
    phone = phones.at(club, game)
    tap(phone, "2 3S 4")
    press(phone, "Big keys")
    expect_saved(phone)
    phone.reload()
    expect(key(phone, "7S")).to_be_hidden()
    tap(phone, "7 7 A")
    expect_stored(club, game, "2 3S 4 | 7 7 A")


def test_typed_cards_are_read_back_before_saving_and_kept_when_refused(phones, club):
    game = club.play()
    phone = phones.at(club, game)
    press(phone, "Type")
    field = phone.get_by_role("textbox")
    field.fill("дама пик, seven of hearts; A♦")
    expect(phone.get_by_text(as_shown("Read as Q♠ 7♥ A♦. Points: 34."))).to_be_visible()
    field.press("Enter")
    field.fill("2 3 T")
    field.press("Enter")
    expect(phone.get_by_text("“T” could be")).to_be_visible()
    expect(field).to_have_value("2 3 T")
    for typed in ("7d 10s k.", "２ｈ　３ｈ　Ｊ"):
        field.fill(typed)
        field.press("Enter")
        expect(field).to_be_empty()
    expect_stored(club, game, "QS 7H AD | 7D 10S K | 2H 3H J")


def test_the_chomp_is_off_until_switched_on(phones, club):
    phone = phones.at(club, club.play(G1.removesuffix("8C 9C KC")))
    phone.evaluate(
        """() => {
            window.sounds = 0;
            for (const { prototype } of [AudioScheduledSourceNode, AudioBufferSourceNode]) {
                prototype.start = () => sounds++;
            }
        }"""
    )
    tap(phone, "8C 9C KC")
    assert phone.evaluate("sounds") == 0
    from_menu(phone, "Chomp sound")
    sample = phone.evaluate("sounds")
    tap(phone, G2.removeprefix(G1))
    assert phone.evaluate("sounds") > sample > 0
