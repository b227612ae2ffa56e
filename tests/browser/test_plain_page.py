"""The page that the server draws, for a browser whose script does not take over."""

import pytest
from playwright.sync_api import expect

from tests.browser.old_browsers import BROKEN_SCRIPTS, break_scripts
from tests.browser.phones import (
    as_shown,
    button,
    expect_alert,
    expect_status,
    key,
    start_a_club,
    stored,
)
from tests.browser.scenes import TIE
from tests.table import NAMES, G, hands_of


def test_a_whole_game_is_played_and_corrected_without_javascript(phones):
    phone = phones.new(java_script_enabled=False)
    start_a_club(phone)
    for number, name in enumerate(NAMES[:4], 1):
        phone.get_by_role("textbox", name=f"Player {number}").fill(name)
    button(phone, "Deal").click()
    phone.get_by_role("textbox", name="Ann’s cards").fill("2s 3s joker")
    button(phone, "Save").click()
    expect_alert(phone, "Say what the joker counts")
    expect(phone.get_by_label("Ann")).to_have_value("2s 3s joker")
    phone.get_by_label("Ann").fill("2s 3s 4s")
    button(phone, "Check first").click()
    expect(phone.get_by_text(as_shown("Read as 2♠ 3♠ 4♠. Points: 9."))).to_be_visible()
    phone.get_by_label("Ann").press("Enter")
    for cards in hands_of(G)[1:]:
        phone.get_by_role("textbox").fill(cards)
        button(phone, "Save").click()
    expect_status(phone, "Ann wins")

    phone.get_by_role("link", name="Correct hands").click()
    phone.locator("#hand-1-3").fill("QS KS AS")
    button(phone, "Save").click()
    phone.get_by_role("button", name="Keep as played").click()
    expect(phone.locator(".sheet strong")).to_have_text(["39", "53", "73", "30"])
    button(phone, "Play again").click()
    expect(phone.get_by_role("textbox", name="Ann’s cards")).to_be_visible()


@pytest.mark.parametrize("fault", BROKEN_SCRIPTS)
def test_a_failed_script_leaves_a_field_and_no_dead_pad(phones, club, fault):
    game = club.play(TIE.removesuffix("8D 9D KD"))
    phone = phones.at(club, game)
    break_scripts(phones, phone, fault)
    phone.reload()
    expect(key(phone, "2S")).to_have_count(0)
    expect(phone.locator("meta[http-equiv=refresh]")).to_have_count(0)
    phone.get_by_role("textbox", name="Dee’s cards").fill("8d 9d kd")
    button(phone, "Save").click()
    button(phone, "Dee lost").click()
    expect_status(phone, "Dee is eaten")
    assert stored(club, game) == TIE


def test_a_stale_hand_sent_with_a_change_of_rules_changes_nothing(phones, club):
    game = club.play()
    phone = phones.at(club, game, java_script_enabled=False)
    phone.get_by_role("textbox", name="Ann’s cards").fill("2s 3s joker=4")
    button(phone, "Save").click()
    turn_on = phone.get_by_role("button", name="Turn jokers on")
    expect(turn_on).to_be_visible()
    club.send(game, {(1, 1): "5H 6H 7H"})
    turn_on.click()
    expect_alert(phone, "Someone else entered")
    assert (stored(club, game), club.reread(game)["rules"]["jokers"]) == ("5H 6H 7H", False)
