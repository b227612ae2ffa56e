"""Every state of the pages around a game, in any language, for checks and for screenshots."""

from playwright.sync_api import expect

from tests.browser.phones import expect_saved, hit
from tests.table import G1, G2, NAMES, G, hands_of

TIE = "2S 3S 4S | 3H 5H 6H | 8C 9C KC | 8D 9D KD"
EIGHT_1 = "2S 3S 4S | 2H 3H 5H | 2D 3D 6D | 2C 3C 7C | 8S 9S 10S | 8H 9H JH | 8D 9D QD | AC KC QC"
EIGHT = EIGHT_1 + " / 2S 3S 4S | 5H 6H 7H"
MAIN_BUTTON = ".actions .primary"


def tap_codes(page, sheet):
    """Taps cards without knowing their names in the page's language."""
    for card in " ".join(hands_of(sheet)).split():
        hit(page.locator(f"[data-card='{card}']"))


def scenes(phones, club, names=NAMES, **options):
    """Yields (name, page) as one phone goes through each state."""
    page = phones.new(**options)

    def at(sheet, players=4, **rules):
        page.goto("about:blank")  # or it would follow the club to the new game by itself
        game = club.play(sheet, names[:players], **rules)
        page.goto(f"/games/{game['id']}")
        return f"/games/{game['id']}"

    def touch(selector):
        hit(page.locator(selector).last)

    def showing(mode):
        expect(page.locator("body")).to_have_attribute("data-mode", mode)
        if mode != "refused":
            expect_saved(page)
        return page

    yield "home", page
    for name, path in (("rules", "/rules"), ("code", "/join?expired"), ("missing", "/games/x")):
        page.goto(path)
        yield name, page
    page.goto(f"/join/{club.key}")
    yield "who", page

    game = at(G1 + " / 2H 6S 7S", jokers=True)
    tap_codes(page, "3D 8H")
    yield "playing", showing("entering")
    touch("[data-card=JOKER]")
    yield "joker", page
    page.keyboard.press("Escape")
    hit(page.locator(".more"))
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
    touch("#type")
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
    yield "result", showing("result")
    touch(MAIN_BUTTON)
    yield "final", showing("entering")
    touch(".menu summary")
    yield "menu", page
    for name in ("hands", "options"):
        page.goto(f"{game}/{name}")
        yield name, page

    at(TIE)
    yield "tie", showing("tied")
    touch(".actions .own")
    yield "tie-settled", showing("result")
    at(EIGHT_1.removesuffix("AC KC QC"), players=8)
    yield "eight", showing("entering")
    tap_codes(page, "AC KC 2S")
    yield "eight-refusal", showing("refused")
    tap_codes(page, "QC")
    yield "eight-result", showing("result")
    game = at(G2)
    club.ok("PATCH", game, {"abandoned": True})
    yield "abandoned", showing("over")
    game = at(G)
    yield "win", showing("over")
    touch(".menu summary")
    touch("#correct")
    yield "cards", showing("cards")
    touch("#hand-1-3")
    yield "correcting", showing("correcting")
    tap_codes(page, "QS KS AS")
    yield "preview", showing("refused")
    touch("#notice button")

    page.goto(f"/clubs/{club.id}/seating?after={game.split('/')[-1]}")
    yield "seating", page
    page.goto(f"/clubs/{club.id}/invite")
    yield "invite", page
    page.goto("/")
    yield "home-again", page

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


def tv_scenes(phones, club, names=NAMES, **options):
    tv = phones.new(f"/join/{club.key}", **{"size": (1920, 1080)} | options)
    tv.goto(f"/clubs/{club.id}/tv?live")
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
        tv.goto(f"/clubs/{club.id}/tv?game={game['id']}&live")
        yield name, tv
