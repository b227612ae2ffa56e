"""Entering hands."""

from playwright.sync_api import expect

from tests.browser.checks import boxes
from tests.browser.phones import (
    as_shown,
    button,
    expect_alert,
    expect_no_keys,
    expect_saved,
    expect_stored,
    expect_tray,
    from_menu,
    hit,
    key,
    middle,
    press,
    seat,
    tap,
)
from tests.table import NAMES


def test_the_keys_the_banner_and_a_refusal(phones, club):
    game = club.play(jokers=True)
    phone = phones.at(club, game)
    for name, hand in (("Ann", "2 3S 4"), ("Bob", "3H 5H 6H")):
        expect_tray(phone, f"{name}’s cards")
        colour = seat(phone, name).evaluate("(seat) => getComputedStyle(seat).borderTopColor")
        expect(phone.locator(".tray")).to_have_css("background-color", colour)
        tap(phone, hand)

    expect(key(phone, "3S")).to_have_accessible_description("Ann laid that card")
    tap(phone, "3S")
    press(phone, "Joker", "12")
    tap(phone, "7D")
    expect_alert(phone, "Ann already laid 3♠. Tap the right card.")
    expect(phone.locator(".slot.wrong")).to_have_accessible_name(as_shown("Take out 3♠"))
    tap(phone, "3D")
    expect(phone.get_by_role("alert")).to_be_hidden()

    press(phone, "Big keys")
    expect_saved(phone)
    phone.reload()
    expect_tray(phone, "Dee’s cards")
    expect(key(phone, "7S")).to_be_hidden()
    tap(phone, "K Q A")
    expect_stored(club, game, "2 3S 4 | 3H 5H 6H | 3D JOKER=12 7D | K Q A")


def test_with_a_phone_each_a_neighbours_taps_hit_nothing_and_no_button_moves(phones, club):
    game = club.play()
    ann, bob = (phones.of(name, club, game) for name in NAMES[:2])
    neighbours_keys = [middle(key(ann, card)) for card in ("3", "4", "6")]
    tap(ann, "2S 3S 4S")
    expect_no_keys(ann)
    for spot in neighbours_keys:
        ann.mouse.click(*spot)
    expect(ann.get_by_role("region", name="My cards")).to_have_text("2♠3♠4♠✓ 9 points")
    place = button(ann, "Enter Cy’s cards").bounding_box()
    tap(bob, "3H 5H 6H")
    expect(button(ann, "Enter Bob’s cards")).to_be_hidden()
    assert button(ann, "Enter Cy’s cards").bounding_box() == place
    expect_stored(club, game, "2S 3S 4S | 3H 5H 6H")


def test_typed_cards_are_read_back_before_saving_and_kept_when_refused(phones, club):
    game = club.play()
    phone = phones.at(club, game)
    from_menu(phone, "Type the cards")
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

    field.fill("3c 5")
    press(phone, "Undo")
    expect(field).to_be_empty()
    field.fill("3c 5")
    hit(seat(phone, "Ann"))
    expect(field).to_have_value("QS 7H AD")
    field.fill("QS 7H AS")
    field.press("Enter")
    expect(field).to_have_value("3c 5")
    expect_stored(club, game, "QS 7H AS | 7D 10S K | 2H 3H J")


def test_the_corners_are_explained_until_a_first_hand_is_in_and_no_key_moves(phones, club):
    phone = phones.at(club, club.play(jokers=True))
    hint = phone.get_by_text("Tap a corner for the suit, or just the number.")
    tap(phone, "2S 3S")
    expect(hint).to_be_in_viewport(ratio=1)
    before = boxes(phone, ".keys button")
    tap(phone, "4S")
    expect(hint).to_be_hidden()
    assert boxes(phone, ".keys button") == before
    expect_saved(phone)
    phone.reload()
    expect_tray(phone, "Bob’s cards")
    expect(hint).to_be_hidden()


def test_typing_is_offered_on_a_laptop_or_once_a_key_is_pressed(phones, club):
    game = club.play()
    laptop = phones.at(club, game, size=(1280, 720))
    expect(button(laptop, "Type")).to_be_visible()
    tablet = phones.at(club, game, size=(1180, 720), has_touch=True, is_mobile=True)
    expect(button(tablet, "Big keys")).to_be_visible()
    expect(button(tablet, "Type")).to_be_hidden()
    tablet.keyboard.press("Tab")
    expect(button(tablet, "Type")).to_be_visible()


def test_a_card_typed_at_the_keys_opens_the_field_and_is_not_lost(phones, club):
    game = club.play()
    laptop = phones.at(club, game, size=(1280, 720))
    laptop.keyboard.type("3h 5c 7d\n")
    expect_stored(club, game, "3H 5C 7D")


def test_the_chomp_is_off_until_switched_on(phones, club):
    phone = phones.at(club, club.play("2S 3S 4S | 3H 5H 6H", NAMES[:3]))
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
    tap(phone, "2H 6S 7S | 3D 8H 9H")
    assert phone.evaluate("sounds") > sample > 0
