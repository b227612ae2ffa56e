"""Screen readers, keyboards, stillness and languages."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.phones import (
    as_shown,
    button,
    by_keyboard,
    expect_alert,
    expect_saved,
    expect_status,
    expect_stored,
    expect_totals,
    expect_tray,
    from_menu,
    hit,
    press,
    seat,
    tap,
)
from tests.browser.scenes import TIE, tap_codes
from tests.table import G1, G


def test_the_keyboard_does_everything(phones, club):
    game = club.play(TIE.removesuffix("8D 9D KD"), jokers=True)
    phone = phones.at(club, game)

    def use(*names):
        for name in names:
            by_keyboard(button(phone, name))
            assert phone.evaluate("document.activeElement !== document.body"), name

    use("8 of diamonds", "9 of diamonds", "King of diamonds", "Dee lost", "Start round 2")
    by_keyboard(seat(phone, "Cy"))
    use("Ace of spades", "Ace of hearts", "King of clubs", as_shown("Take out K♣"), "Joker", "15")
    use("Big keys", "5", "5", "6", "Undo", "5", "6", "7", "Type")
    phone.keyboard.type("7 7 10\n")
    use("Start the final")
    for hand in ("2 2 3", "Q Q J"):
        phone.keyboard.type(f"{hand}\n")
    by_keyboard(phone.get_by_label("Menu"))
    use("Score sheet")
    by_keyboard(phone.locator("#hand-3-1"))
    use("Back to the keys", "King", "King", "Ace")
    expect_stored(club, game, f"{TIE} / 5 6 7 | 7 7 10 | AS AH JOKER=15 / K K A | Q Q J")
    use("Play again")
    expect_tray(phone, "Ann’s cards")


def test_a_tap_leaves_the_focus_where_it_was_and_save_leaves_the_field_ready(phones, club):
    game = club.play()
    phone = phones.at(club, game)
    tap(phone, "2S 3S")
    expect_tray(phone, "Ann’s cards", "2♠", "3♠")
    assert phone.evaluate("document.activeElement === document.body")
    tap(phone, "4S")
    from_menu(phone, "Type the cards")
    hit(phone.locator("#whose"))
    hit(phone.locator("#typed"))
    expect(phone.locator("#typed")).to_be_focused()
    phone.keyboard.type("3h 5h 6h")
    press(phone, "Save")
    phone.keyboard.type("4d 5d 7d\n")
    expect_stored(club, game, "2S 3S 4S | 3H 5H 6H | 4D 5D 7D")


@pytest.mark.parametrize(
    ("sheet", "mode"), [(G1, "result"), (TIE, "tied"), (G, "over")], ids=["result", "tie", "win"]
)
def test_typing_on_past_the_last_hand_presses_no_button(phones, club, sheet, mode):
    before, last = sheet.rsplit(" | ", 1)
    phone = phones.at(club, club.play(before))
    from_menu(phone, "Type the cards")
    phone.keyboard.type(f"{last}\n")
    expect(phone.locator("body")).to_have_attribute("data-mode", mode)
    phone.keyboard.type("\n5h 6h 7h\n")
    expect_saved(phone)
    expect(phone.locator("body")).to_have_attribute("data-mode", mode)
    expect(phone.locator(".actions")).to_be_focused()


def test_typing_on_answers_no_question(phones, club):
    game = club.play()
    phone = phones.at(club, game)
    from_menu(phone, "Type the cards")
    phone.keyboard.type("ks qs js")
    club.go_on(game, "2S 3S 4S")
    expect_totals(phone, 9, 0, 0, 0)
    phone.keyboard.type("\n\n5h 6h 7h\n")
    expect(phone.locator("#notice")).to_be_focused()
    expect_stored(club, game, "2S 3S 4S")
    by_keyboard(phone.get_by_role("button", name="Save K♠"))
    expect_stored(club, game, "KS QS JS")


def test_a_panel_takes_the_focus_and_none_of_its_buttons_does(phones, club):
    phone = phones.at(club, club.play(jokers=True))
    for opener in ("More for", "Joker"):
        by_keyboard(phone.get_by_role("button", name=opener))
        expect(phone.get_by_role("dialog")).to_be_focused()
        phone.keyboard.press("Escape")
        expect(phone.get_by_role("dialog")).to_have_count(0)


def test_the_shark_keeps_still_when_asked_to(phones, club):
    before, last = G.rsplit(" | ", 1)
    phone = phones.at(club, club.play(before), reduced_motion="reduce")
    tap(phone, last)
    expect(phone.locator(".shark")).to_have_css("animation-name", "none")
    phone.emulate_media(reduced_motion="no-preference")
    expect(phone.locator(".shark")).not_to_have_css("animation-name", "none")


def test_each_phone_has_its_own_language(phones, club):
    game = club.play(G1.removesuffix("8C 9C KC"))
    english, russian = phones.at(club, game), phones.at(club, game, locale="ru-RU")
    expect(russian.locator(".rank")).to_contain_text(["В", "Д", "К", "Т"])
    tap_codes(russian, "8C 9C KC")
    expect_status(english, "Dee is eaten")
    expect(russian.get_by_role("status")).to_have_text(re.compile("[а-я].*Dee|Dee.*[а-я]"))
    hit(russian.locator(".actions .primary"))
    tap_codes(russian, "KC 2H 6S")
    expect(russian.get_by_role("alert")).to_have_text(re.compile("К♣.*[а-я]"))

    hit(russian.locator(".menu > summary"))
    hit(russian.locator("#language summary"))
    press(russian, "English")
    expect_alert(russian, "Dee already laid K♣")
    from_menu(english, "Русский")
    expect(english.locator("html")).to_have_attribute("lang", "ru")
    russian.reload()
    expect(russian.locator("html")).to_have_attribute("lang", "en")
