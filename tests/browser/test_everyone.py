import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import double_text, expect_accessible, expect_no_sideways_scroll
from tests.browser.phones import button, expect_status, expect_totals, key, tap
from tests.browser.scenes import EIGHT, press, scenes, tv_scenes
from tests.table import G1, G2, NAMES, G, hands_of

LONG_NAMES = ["W" * 40, "سارة", "Бабушка 🦈", "<b>Al</b>", *NAMES[4:]]


def boxes(page, selector):
    script = "found => found.map(each => each.getBoundingClientRect().toJSON())"
    return [box for box in page.eval_on_selector_all(selector, script) if box["width"]]


@pytest.mark.parametrize(("theme", "locale"), [("light", "en"), ("dark", "ru")])
def test_axe_finds_nothing_in_any_state(phones, club, theme, locale):
    options = {"color_scheme": theme, "locale": locale, "reduced_motion": "reduce"}
    for walk in (scenes, tv_scenes):
        for _, page in walk(phones, club, **options):
            expect_accessible(page)


@pytest.mark.parametrize("doubled", [False, True])
def test_nothing_scrolls_sideways_at_320_px_and_every_total_shows(phones, club, doubled):
    for name, page in scenes(phones, club, LONG_NAMES, size=(320, 568), locale="ru"):
        if doubled and name == "home":
            double_text(page)
        assert page.evaluate("getComputedStyle(document.body).fontSize") == f"{16 << doubled}px"
        expect_no_sideways_scroll(page)
        for seat, total in zip(boxes(page, ".seat"), boxes(page, ".seat strong"), strict=True):
            assert seat["left"] <= total["left"] < total["right"] <= seat["right"], name


@pytest.mark.parametrize("locale", ["en", "ru"])
@pytest.mark.parametrize("size", [(360, 640), (640, 360), (768, 1024), (1024, 768), (1280, 720)])
def test_the_scores_and_all_keys_fit_one_screen(phones, club, size, locale):
    games = [club.play(), club.play(G1), club.play(G2, deal="finalists"), club.play(EIGHT, NAMES)]
    phone = phones.new(f"/join/{club.key}", size=size, locale=locale)
    for game in games:
        phone.goto(f"/games/{game['id']}")
        keys = boxes(phone, ".keys [data-card]")
        assert len(keys) == 53
        assert min(min(box["width"], box["height"]) for box in keys) >= 44
        assert max(box["bottom"] for box in keys + boxes(phone, ".seat")) <= size[1]
    phone.locator("#big").click()
    keys = boxes(phone, ".keys [data-card]")
    assert len(keys) == 14
    assert min(min(box["width"], box["height"]) for box in keys) >= 64


def test_a_hand_is_entered_and_corrected_by_keyboard(phones, club):
    phone = phones.at(club, club.play())

    def tab_to(target):
        for _ in range(100):
            phone.keyboard.press("Tab")
            if target.evaluate("each => each === document.activeElement"):
                return phone.keyboard.press("Enter")
        raise AssertionError(f"Tab never reaches {target}")

    for card in ("2S", "3S", "4S"):
        tab_to(key(phone, card))
    expect_totals(phone, 9, 0, 0, 0)
    expect(key(phone, "4S")).to_be_focused()
    tab_to(phone.locator("#hand-1-1"))
    tab_to(button(phone, "Take out 4♠"))
    tab_to(key(phone, "5S"))
    expect_totals(phone, 10, 0, 0, 0)


def test_the_shark_keeps_still_when_asked_to(phones, club):
    game = club.play(G2)
    phone = phones.at(club, game, reduced_motion="reduce")
    tap(phone, G.removeprefix(G2))
    expect_status(phone, "Ann wins")
    assert phone.evaluate("document.getAnimations().length") == 0


def test_a_whole_game_is_played_and_corrected_without_javascript(phones):
    phone = phones.new(java_script_enabled=False)
    button(phone, "Start a game").click()
    for seat, name in enumerate(NAMES[:4], 1):
        phone.get_by_role("textbox", name=f"Player {seat}").fill(name)
    button(phone, "Deal").click()
    phone.get_by_role("textbox", name="Ann’s cards").fill("2s 3s joker")
    button(phone, "Save").click()
    expect(phone.get_by_role("alert")).to_contain_text("Say what the joker counts")
    expect(phone.get_by_label("Ann")).to_have_value("2s 3s joker")
    phone.get_by_label("Ann").fill("2s 3s 4s")
    button(phone, "Check first").click()
    expect(phone.get_by_text("Read as 2♠ 3♠ 4♠. Points: 9.")).to_be_visible()
    phone.get_by_label("Ann").press("Enter")
    for cards in hands_of(G)[1:]:
        phone.get_by_role("textbox").fill(cards)
        button(phone, "Save").click()
    expect_status(phone, "Ann wins")

    phone.get_by_role("link", name="Correct hands").click()
    phone.locator("#hand-1-3").fill("QS KS AS")
    button(phone, "Save").click()
    phone.get_by_role("button", name="Keep as played").click()
    expect_totals(phone, 39, 53, 73, 30)
    button(phone, "Play again").click()
    expect(phone.get_by_role("textbox", name="Ann’s cards")).to_be_visible()


def test_each_phone_has_its_own_language(phones, club):
    game = club.play()
    english, russian = phones.at(club, game), phones.at(club, game, locale="ru-RU")
    expect(russian.locator("[data-card$=S] .card")).to_contain_text(["В", "Д", "К", "Т"])
    press(russian, G1)
    expect_status(english, "Dee is eaten")
    expect(russian.get_by_role("status")).to_have_text(re.compile("[а-я].*Dee|Dee.*[а-я]"))
    press(russian, "KC 2H 6S")
    expect(russian.get_by_role("alert")).to_have_text(re.compile("К♣.*[а-я]"))

    russian.locator(".menu summary").click()
    button(russian, "English").click()
    expect_status(russian, "Dee is eaten")
    english.get_by_label("Menu").click()
    button(english, "Русский").click()
    expect(english.locator("html")).to_have_attribute("lang", "ru")
    russian.reload()
    expect(russian.locator("html")).to_have_attribute("lang", "en")


def test_it_can_be_put_on_the_home_screen(phones):
    phone = phones.new()
    found = phone.context.new_cdp_session(phone).send("Page.getAppManifest")
    assert (found["errors"], found["manifest"]["display"]) == ([], "kStandalone")
    assert len(found["manifest"]["icons"]) == 3
    for icon in found["manifest"]["icons"]:
        assert phone.goto(icon["url"]).headers["content-type"].startswith(icon["type"])
