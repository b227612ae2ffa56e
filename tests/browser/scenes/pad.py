"""Entering and correcting hands, and waiting for the others."""

from playwright.sync_api import expect

from tests.browser.phones import hit
from tests.browser.scenes import EIGHT_1, MAIN_BUTTON, Walker, tap_codes
from tests.table import G1, G2, NAMES, G


def walk(phones, club, names=NAMES, **options):
    phone = Walker(phones, club, names, **options)
    page, at, touch, showing = phone.page, phone.at, phone.touch, phone.showing

    at("")
    yield "first-hand", showing("entering")
    at("", players=2, jokers=True)
    yield "two", showing("entering")
    game = at(G1 + " / 2H 6S 7S", jokers=True)
    tap_codes(page, "3D 8H")
    yield "playing", showing("entering")
    touch("[data-card=JOKER]")
    yield "joker", page
    page.keyboard.press("Escape")
    hit(page.locator(".tray .more"))
    yield "seat", page
    page.keyboard.press("Escape")
    tap_codes(page, "KC")
    yield "refusal", showing("refused")
    tap_codes(page, "KC")
    yield "second-refusal", page
    touch("#notice button")
    yield "deals", page
    touch("#notice button")
    touch("#big")
    tap_codes(page, "7")
    yield "big-keys", page
    touch(".undo")
    touch("#big")
    touch(".menu > summary")
    touch("#settings summary")
    yield "settings", page
    touch("#typing")
    page.locator("#typed").fill("3d 8h joker=2")
    expect(page.locator("#reading")).to_contain_text("13")
    yield "typing", page
    page.locator("#typed").fill("")
    touch(".typed [type=button]")
    page.context.set_offline(True)
    tap_codes(page, "3D 8H 9H 10D")
    expect(page.locator("#trouble")).not_to_be_empty()
    yield "offline", page
    page.context.set_offline(False)
    tap_codes(page, "JD QD")
    showing("result")
    touch(MAIN_BUTTON)
    yield "final", showing("entering")
    touch(".menu > summary")
    yield "menu", page
    for name in ("hands", "options", "seats", "seats/2"):
        page.goto(f"{game}/{name}")
        yield name, page

    at(EIGHT_1.removesuffix("AC KC QC"), players=8)
    yield "eight", showing("entering")
    tap_codes(page, "AC KC 2S")
    yield "eight-refusal", showing("refused")
    tap_codes(page, "QC")
    showing("result")
    at(G)
    touch(".menu > summary")
    touch("#correct")
    touch("#hand-1-3")
    yield "correcting", showing("correcting")
    tap_codes(page, "QS KS AS")
    yield "preview", showing("refused")
    touch("#notice button")

    # Ann has laid in the final, and the other finalist has a phone too.
    final = club.play(G2 + " / 4H 5S 6D", names[:4])
    phones.of(names[1], club, final, **options)
    page.goto(f"/clubs/{club.id}/who?back=/games/{final['id']}")
    page.get_by_role("button", name=names[0]).click()
    yield "waiting", showing("waiting")
    page.context.set_offline(True)
    expect(page.locator(".carry-on")).to_be_visible()
    yield "waiting-offline", page
    page.context.set_offline(False)
    at("2S 3S 4S | 3H 5H 6H")
    yield "hand-is-in", showing("waiting")
    at("2S 3S 4S | 3H 5H 6H", players=8)
    yield "eight-waiting", showing("waiting")
    page.context.set_offline(True)
    expect(page.locator(".carry-on")).to_be_visible()
    yield "eight-offline", page
    page.context.set_offline(False)
    at("8C 9C KC | 3H 5H 6H | 4D 5D 7D | 2S 3S 4S / 2H 6S 7S")
    yield "watching", showing("waiting")
    page.route("**/*.js", lambda route: route.abort())
    page.reload()
    yield "plain", page
