"""What fits on the screen."""

import pytest
from playwright.sync_api import expect

from scorekeeper.languages import LANGUAGES
from tests.browser.checks import broken_words, double_text, expect_no_sideways_scroll
from tests.browser.phones import (
    SMALLEST,
    hit,
)
from tests.browser.scenes import EIGHT, scenes, tap_codes, tv_scenes
from tests.table import G1, G2, NAMES

LONG_NAMES = ["W" * 40, "سارة", "Бабушка 🦈", "<b>Al</b>", *NAMES[4:]]
PARTS = ".table .actions, .table .pad, .table .laid, .seat, #notice, .mine, .turns"
CORNERS = ".tile .card"


def boxes(page, selector):
    script = "found => found.map(each => each.getBoundingClientRect().toJSON())"
    return [box for box in page.eval_on_selector_all(selector, script) if box["width"]]


def smallest_side(page, selector):
    return min(min(box["width"], box["height"]) for box in boxes(page, selector))


def expect_on_screen(page, selector, what=""):
    size = page.viewport_size
    for box in boxes(page, selector):
        assert 0 <= box["top"] < box["bottom"] <= size["height"], what
        assert 0 <= box["left"] < box["right"] <= size["width"], what


@pytest.mark.parametrize("locale", ["en", "ru"])
@pytest.mark.parametrize(
    ("size", "with_four", "with_eight"),
    [(SMALLEST, 36, 30), ((393, 659), 40, 36), ((667, 331), 33, 33), ((1280, 720), 60, 60)],
)
def test_the_seats_and_all_keys_are_in_view(phones, club, size, with_four, with_eight, locale):
    games = [club.play(), club.play(G1), club.play(G2, deal="finalists"), club.play(EIGHT, NAMES)]
    phone = phones.new(f"/join/{club.key}", size=size, locale=locale)
    for game in games:
        least = with_eight if len(game["players"]) == 8 else with_four
        phone.goto(f"/games/{game['id']}")
        expect(phone.locator(CORNERS)).to_have_count(52)
        assert smallest_side(phone, CORNERS) >= least
        assert smallest_side(phone, ".rank") >= 36
        expect_on_screen(phone, ".keys button, .seat, .undo")
    hit(phone.locator("#big"))
    assert len(boxes(phone, ".keys [data-card]")) == 14
    assert smallest_side(phone, ".keys button") >= 60


@pytest.mark.parametrize("locale", LANGUAGES)
@pytest.mark.parametrize(
    ("sheet", "players", "hand"),
    [(G2, 4, "KC 5S 6D"), ("2 2 3 | 2 4 5 | 2 6 7", 4, "2 8 9"), (EIGHT, 8, "2S 8H 9H")],
)
def test_a_refusal_moves_no_key(phones, club, sheet, players, hand, locale):
    phone = phones.at(club, club.play(sheet, NAMES[:players]), locale=locale)
    expect(phone.locator(".keys")).to_be_visible()
    before = boxes(phone, ".keys button")
    # The wrong card comes first, and tapping it again brings the second refusal.
    for keys in (hand, hand.split()[0]):
        tap_codes(phone, keys)
        expect(phone.get_by_role("alert")).to_be_in_viewport(ratio=1)
        assert boxes(phone, ".keys button") == before
        expect_on_screen(phone, ".keys button, .seat")
        (notice,) = boxes(phone, "#notice")
        for part in boxes(phone, "#notice p, #notice button"):
            assert notice["top"] <= part["top"] < part["bottom"] <= notice["bottom"]


@pytest.mark.parametrize("locale", LANGUAGES)
def test_every_state_of_the_game_fits_the_smallest_phone(phones, club, locale):
    broken = []
    for name, page in scenes(phones, club, locale=locale, reduced_motion="reduce"):
        expect_on_screen(page, PARTS, name)
        broken += [(name, word) for word in broken_words(page)]
    assert broken == []


@pytest.mark.parametrize("locale", LANGUAGES)
def test_a_tie_of_four_among_eight_has_all_its_buttons_in_view(phones, club, locale):
    names = [*NAMES[:4], "Bartholomäus", "Анастасия", "Christopher", "Maximiliane"]
    game = club.play("2 3 4 | 2 3 5 | 2 3 6 | 2 3 7" + " | K Q J" * 4, names)
    phone = phones.at(club, game, locale=locale)
    expect(phone.locator(".actions .own")).to_have_count(4)
    expect(phone.locator(".undo")).to_be_in_viewport(ratio=1)
    expect_on_screen(phone, ".actions button")


@pytest.mark.parametrize("doubled", [False, True])
def test_nothing_scrolls_sideways_at_320_px_and_every_total_shows(phones, club, doubled):
    walk = scenes(phones, club, LONG_NAMES, size=(320, 568), locale="ru", reduced_motion="reduce")
    for name, page in walk:
        if doubled and name == "home":
            double_text(page)
        assert page.evaluate("getComputedStyle(document.body).fontSize") == f"{16 << doubled}px"
        expect_no_sideways_scroll(page)
        for tile, total in zip(boxes(page, ".seat"), boxes(page, ".seat strong"), strict=True):
            assert tile["left"] <= total["left"] < total["right"] <= tile["right"], name


def test_two_alexandras_among_eight_can_be_told_apart(phones, club):
    phone = phones.at(club, club.play(players=["Alexandra K", "Alexandra M", *NAMES[2:]]))
    in_sight = phone.eval_on_selector_all(
        ".seat .name",
        """names => names.map((name) => [...name.children]
            .filter((part) => part.scrollWidth <= part.clientWidth)
            .map((part) => part.textContent).join(""))""",
    )
    assert [name[-1] for name in in_sight[:2]] == ["K", "M"]


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_everything_fits_the_tv(phones, club, size):
    walk = tv_scenes(phones, club, LONG_NAMES, size=size, locale="ru", reduced_motion="reduce")
    for name, tv in walk:
        shown = "#said, .seat, .laid, .next, .score"
        expect_on_screen(tv, f"{shown}, .qr", name)
        (code,) = boxes(tv, ".qr")
        assert all(box["right"] <= code["left"] for box in boxes(tv, shown)), name
