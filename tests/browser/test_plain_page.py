"""The page that the server draws, for a browser whose script does not take over."""

import pytest
from playwright.sync_api import expect

from tests.browser.old_browsers import BROKEN_SCRIPTS, break_scripts
from tests.browser.phones import box, button, expect_status, key, say_who, stored
from tests.browser.scenes import TIE
from tests.table import NAMES
from tests.web.people import seated


def test_a_name_and_the_seats_lead_to_a_game_and_enter_deals_nothing(phones, club):
    ann, bob = (phones.new(f"/join/{club.key}", java_script_enabled=False) for _ in range(2))
    say_who(ann, "Ann")
    say_who(bob, "Bob")
    ann.get_by_role("link", name="Start a game").click()
    ann.get_by_text("More players").click()
    for seat, name in enumerate(NAMES[2:5], 3):
        box(ann, seat).fill(name)
        box(ann, seat).press("Enter")
    button(ann, "Start game").click()
    expect(ann.get_by_role("textbox", name="Ann’s cards")).to_be_visible()
    assert [seated(game) for game in club.ok("GET", "/games")["games"]] == [NAMES[:5]]
    bob.get_by_role("link", name="Refresh").click()
    expect(bob.get_by_role("textbox", name="Bob’s cards")).to_be_visible()


def test_enter_saves_a_mended_hand_and_takes_none_of_the_offers(phones, club):
    game = club.play()
    phone = phones.at(club, game, java_script_enabled=False)
    phone.get_by_role("textbox", name="Ann’s cards").fill("2s 3s joker=4")
    button(phone, "Save").click()
    expect(phone.get_by_role("button", name="Turn jokers on")).to_be_visible()
    phone.get_by_label("Ann").fill("2s 3s 4s")
    phone.get_by_label("Ann").press("Enter")
    expect(phone.get_by_role("textbox", name="Bob’s cards")).to_be_visible()
    assert (stored(club, game), club.reread(game)["rules"]["jokers"]) == ("2S 3S 4S", False)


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
