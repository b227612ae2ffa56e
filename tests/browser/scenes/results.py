"""The end of a round, of a game and of the night."""

from playwright.sync_api import expect

from tests.browser.scenes import EIGHT_1, MAIN_BUTTON, TIE, Walker, tap_codes
from tests.table import G1, G2, NAMES, G


def walk(phones, club, names=NAMES, **options):
    phone = Walker(phones, club, names, **options)
    page, at, touch, showing = phone.page, phone.at, phone.touch, phone.showing

    at(G1 + " / 2H 6S 7S | 3D 8H 9H")
    tap_codes(page, "10D JD QD")
    yield "result", showing("result")
    at(TIE)
    yield "tie", showing("tied")
    touch(".actions .own")
    yield "tie-settled", showing("result")
    at(EIGHT_1.removesuffix("AC KC QC"), players=8)
    tap_codes(page, "AC KC QC")
    yield "eight-result", showing("result")
    game = at(G2)
    club.ok("PATCH", game, {"abandoned": True})
    yield "abandoned", showing("over")
    at(G)
    yield "win", showing("over")
    touch(".menu > summary")
    touch("#correct")
    yield "cards", showing("cards")
    touch(MAIN_BUTTON)
    touch("#heading a")
    yield "tonight", showing("night")
    touch(MAIN_BUTTON)
    club.ok("PATCH", "/nights/tonight", {"ended": True})
    expect(page.locator(".podium")).to_be_visible()
    yield "podium", page
