"""The big view."""

from playwright.sync_api import expect

from tests.browser.scenes import EIGHT, EIGHT_1, TIE
from tests.table import G2, NAMES, G


def walk(phones, club, names=NAMES, **options):
    tv = phones.new(f"/join/{club.key}", **{"size": (1920, 1080)} | options)
    tv.goto(f"/clubs/{club.id}/tv?live")
    expect(tv.locator("body[data-scene]")).to_be_attached()
    yield "tv-waiting", tv
    for name, sheet, players in (
        ("tv", G2 + " / 4H 5S 6D", 4),
        ("tv-result", G2, 4),
        ("tv-tie", TIE, 4),
        ("tv-eight", EIGHT, 8),
        ("tv-eight-result", EIGHT_1, 8),
        ("tv-win", G, 4),
    ):
        tv.goto("about:blank")
        game = club.play(sheet, names[:players])
        tv.goto(f"/clubs/{club.id}/tv?live")
        expect(tv.locator("body[data-scene]")).to_be_attached()
        yield name, tv
        if not game["winner"]:
            club.ok("PATCH", f"/games/{game['id']}", {"abandoned": True})
