"""Every state of the live page. A walk is slow, so each one makes several checks."""

import pytest

from scorekeeper.languages import LANGUAGES
from tests.browser.checks import (
    boxes,
    broken_words,
    expect_accessible_in_both_themes,
    expect_no_sideways_scroll,
    expect_on_screen,
    narrowest,
)
from tests.browser.scenes import imports, lobby, pad, pages, practice, results, watch
from tests.table import NAMES

LONG_NAMES = ["W" * 40, "سارة", "Бабушка 🦈", "<b>Al</b>", *NAMES[4:]]
PARTS = ".table .actions, .table .pad, .table .laid, .seat, #notice, .mine, .turns, .coach"
# Each has the parts of another scene, with other words or more seats.
REPEATS = {"final", "tie-settled", "eight-refusal", "eight-offline", "lobby", "refused-game"}
WALKS = {"lobby": lobby.walk, "pad": pad.walk, "results": results.walk, "pages": pages.walk}
WALKS["practice"] = practice.walk
WALKS["imports"] = imports.walk
WALKS["watch"] = watch.walk
each_walk = pytest.mark.parametrize("scenes", WALKS.values(), ids=WALKS)
AUTOCORRECTED = "input:is(:not([type]), [type=text]):not([autocorrect=off])"
OPEN_TO_TRANSLATION = """() => [...document.body.querySelectorAll("*")]
    .filter((each) => each.translate && each.checkVisibility())
    .flatMap((each) => [...each.childNodes].flatMap((node) => node.data ?? []))
    .filter((text) => /Zq|[♠♥♦♣]|^[JQKA]$/.test(text) && !text.includes("/join/"))"""


def expect_fit(page, scene):
    expect_on_screen(page, PARTS, scene)
    assert broken_words(page) == [], scene


def expect_balance_on_a_tablet(page, scene):
    size = page.viewport_size
    page.set_viewport_size({"width": 1180, "height": 720})
    expect_fit(page, scene)
    parts = boxes(
        page, "main :is(button, .button, .invitation, .how-to-play, .portrait, .options, .podium)"
    )
    left, right = min(box["left"] for box in parts), max(box["right"] for box in parts)
    assert abs(left - (1180 - right)) < 20, scene
    page.set_viewport_size(size)


@each_walk
def test_it_fits_passes_axe_and_keeps_names_and_ranks_from_translation(phones, club, scenes):
    names = [f"Zq{name}" for name in NAMES]
    for scene, page in scenes(phones, club, names, reduced_motion="reduce"):
        expect_fit(page, scene)
        assert page.evaluate(OPEN_TO_TRANSLATION) == [], scene
        assert page.locator(AUTOCORRECTED).count() == 0, scene
        if scene not in REPEATS:
            expect_accessible_in_both_themes(page)
        if scenes is lobby.walk:
            expect_balance_on_a_tablet(page, scene)


@each_walk
def test_long_names_scroll_nothing_sideways_at_320_px_and_every_total_shows(phones, club, scenes):
    for scene, page in scenes(phones, club, LONG_NAMES, locale="ru", reduced_motion="reduce"):
        for how in narrowest(page):
            expect_no_sideways_scroll(page)
            for tile, total in zip(boxes(page, ".seat"), boxes(page, ".seat strong"), strict=True):
                assert tile["left"] <= total["left"] < total["right"] <= tile["right"], (scene, how)


@each_walk
@pytest.mark.parametrize("locale", [code for code in LANGUAGES if code != "en"])
def test_it_fits_in_each_other_language(phones, club, scenes, locale):
    for scene, page in scenes(phones, club, locale=locale, reduced_motion="reduce"):
        expect_fit(page, scene)
