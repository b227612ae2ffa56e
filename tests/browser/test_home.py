"""What Home and its question need of a real browser."""

from playwright.sync_api import expect

from tests.browser.checks import expect_accessible_in_both_themes, expect_to_fit_320_px
from tests.browser.phones import button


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
