"""The big view at every size: on a TV, a watcher's phone and the host's laptop."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import expect_accessible_in_both_themes
from tests.browser.phones import (
    SMALLEST,
    button,
    by_keyboard,
    expect_mode,
    expect_stored,
    expect_totals,
    hit,
    next_round,
    scan,
    tap,
)
from tests.browser.scenes import laptop, tv
from tests.table import G1, NAMES

LONG_NAMES = [
    *("Maximiliana", "Bartholomäus", "Анастасия", "Christopher"),
    *("Alexandra K", "Alexandra M", "Jean-Baptiste", "Wilhelmina"),
]
ODD_NAMES = ["W" * 40, "سارة", "Бабушка 🦈", "<b>Al</b>", *NAMES[4:]]
WIDE = ((1920, 1080), (1280, 720), (1180, 720), (1024, 768))
SMALL = (SMALLEST, (740, 340), (820, 1180))
OVERFLOW = """() => [document.documentElement.scrollWidth - innerWidth,
    document.documentElement.scrollHeight - innerHeight]"""
# A name is cut if its end is hidden, and broken if one of its words takes two lines.
SPOILT_NAMES = """() => [...document.querySelectorAll("main bdi, main .name span")]
    .filter((name) => {
        if (name.clientWidth > 1 && name.scrollWidth > name.clientWidth + 1) return true;
        if (name.children.length || /[ -]/.test(name.textContent)) return false;
        const word = new Range();
        word.selectNodeContents(name);
        return word.getClientRects().length > 1;
    })
    .map((name) => name.textContent)"""


def faults_at(page, sizes, *, whole_names):
    faults = []
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        if (excess := page.evaluate(OVERFLOW)) != [0, 0]:
            faults.append((width, height, excess))
        if whole_names and (names := page.evaluate(SPOILT_NAMES)):
            faults.append((width, height, names))
    return faults


@pytest.mark.parametrize("locale", ["en", "de", "es", "ru"])
def test_the_tv_fits_every_screen_with_long_names_whole(phones, club, locale):
    faults = {}
    for scene, page in tv.walk(phones, club, LONG_NAMES, locale=locale, reduced_motion="reduce"):
        # A watcher's phone scrolls through eight tables.
        is_for_phones = scene.startswith("watcher") and not scene.endswith("eight-tables")
        sizes = WIDE + SMALL if is_for_phones else WIDE
        if found := faults_at(page, sizes, whole_names=not scene.endswith("eight-tables")):
            faults[scene] = found
    assert faults == {}


def test_the_tv_fits_any_name_and_passes_axe(phones, club):
    for scene, page in tv.walk(phones, club, ODD_NAMES, locale="ru", reduced_motion="reduce"):
        assert faults_at(page, WIDE[:2], whole_names=False) == [], scene
        expect(page.locator(".qr, .join")).to_have_count(0 if scene.startswith("watcher") else 2)
        # Axe rightly objects to a page that refreshes itself, which is the plain one's purpose.
        if not scene.startswith("plain"):
            expect_accessible_in_both_themes(page)


@pytest.mark.parametrize("locale", ["en", "ru"])
def test_the_laptop_fits_with_long_names_whole_and_passes_axe(phones, club, locale):
    sizes = (*WIDE, (1366, 625), (900, 520))
    for scene, page in laptop.walk(
        phones, club, LONG_NAMES, locale=locale, reduced_motion="reduce"
    ):
        expect(page.locator(".big-table")).to_be_visible()
        assert faults_at(page, sizes, whole_names=True) == [], scene
        expect_accessible_in_both_themes(page)


def test_the_hosts_laptop_plays_watches_and_stands_in_for_a_dead_phone(phones, club):
    game = club.play()
    host = phones.of("Ann", club, game, size=laptop.LAPTOP)
    laptop.give_phones(club, game["players"][1:])
    host.reload()
    tap(host, "2S 3S 4S")
    expect(host.locator(".big-table")).to_be_visible()
    assert scan(host) == f"{phones.origin}/join/{club.key}"
    expect(button(host, "Undo")).to_be_in_viewport(ratio=1)

    host.set_viewport_size({"width": 700, "height": 720})
    expect(host.locator(".big-table")).to_be_hidden()
    host.set_viewport_size({"width": 1280, "height": 720})
    expect_stored(club, game, "2S 3S 4S")
    club.go_on(club.reread(game), "3H 5H 6H | 4D 5D 7D")
    expect_totals(host, 9, 14, 16, 0)
    dee = host.get_by_role("button", name=re.compile("^Dee"))
    expect(dee).to_contain_text("needs 15 or less")
    by_keyboard(dee)
    tap(host, "8C 9C KC")
    expect_stored(club, game, G1)
    hit(next_round(host))
    expect_mode(host, "entering")
