"""What Home and its question need of a real browser."""

from playwright.sync_api import expect

from tests.browser.checks import (
    BROKEN_WORDS,
    expect_accessible_in_both_themes,
    expect_to_fit_320_px,
)
from tests.browser.phones import Phones, button
from tests.browser.scenes import CHAMPIONS
from tests.browser.scenes.pages import play_on
from tests.history import FIRST_SEAT_WINS

SIZES = ((375, 553), (740, 340), (820, 1180), (1180, 720), (1280, 720))
LONG = [*CHAMPIONS, "Alexandra K", "Alexandra M", "Jean-Baptiste", "Wilhelmina"]


def test_the_question_before_a_new_club_keeps_through_a_change_of_language(phones, club):
    club.play()
    page = phones.new()
    home = page.url
    button(page, "Start a game").click()
    expect(button(page, "Join")).to_be_in_viewport(ratio=1)
    expect(button(page, "No, start a new club")).to_be_in_viewport(ratio=1)
    page.get_by_text("I own the club").click()
    expect_accessible_in_both_themes(page)
    expect_to_fit_320_px(page)
    for code, language in (("ru", "Русский"), ("en", "English")):
        page.locator(".menu > summary").click()
        page.locator("#language summary").click()
        button(page, language).click()
        expect(page.locator("html")).to_have_attribute("lang", code)
    with page.expect_navigation(url="**/seating"):
        button(page, "No, start a new club").click()

    seating = page.url
    page.goto(home)
    button(page, "Start a game").click()
    expect(page).to_have_url(seating)


def test_an_icon_on_the_home_screen_is_told_how_to_get_its_club_back(phones, club):
    club.play()
    page = phones.new("/rules")
    page.add_init_script("navigator.standalone = true")
    page.goto("/")
    button(page, "Start a game").click()
    expect(page.get_by_role("main")).to_contain_text("Get the code in the browser")


def test_a_game_of_another_club_says_so_accessibly(phones, club):
    page = phones.new(f"/games/{club.play()['id']}", locale="ru")
    expect_accessible_in_both_themes(page)
    expect_to_fit_320_px(page)


def test_start_a_game_is_in_view_at_every_size_whoever_plays(phones, club):
    page = phones.new()

    def expect_in_view():
        page.goto("/")
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            expect(button(page, "Start a game")).to_be_in_viewport(ratio=1)
            assert page.evaluate(BROKEN_WORDS, ".usual") == []

    expect_in_view()
    page.goto(f"/join/{club.key}")
    page.goto("about:blank")
    for first in range(0, 8, 2):
        play_on(club, 3, FIRST_SEAT_WINS, LONG[first : first + 2])
    expect_in_view()
    club.play("", LONG)
    expect_in_view()


def test_restoring_is_one_tap_from_a_first_visitors_home(chromium, own_server):
    with Phones(chromium, own_server) as phones:
        page = phones.new()
        expect(button(page, "Try a practice game")).to_be_in_viewport(ratio=1)
        expect(button(page, "Restore from an archive")).to_be_hidden()
        page.get_by_text("Moving from another server?").click()
        with page.expect_navigation(url="**/data#import"):
            button(page, "Restore from an archive").click()
