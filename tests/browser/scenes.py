"""Every state of the pages around a game, in any language, for checks and for screenshots."""

from playwright.sync_api import expect

from tests.table import G1, G2, NAMES, G, hands_of

TIE = "2S 3S 4S | 3H 5H 6H | 8C 9C KC | 8D 9D KD"
EIGHT = (
    "2S 3S 4S | 2H 3H 5H | 2D 3D 6D | 2C 3C 7C | 8S 9S 10S | 8H 9H JH | 8D 9D QD | AC KC QC"
    " / 2S 3S 4S | 5H 6H 7H"
)


def press(page, sheet):
    """Taps cards without knowing their names in the page's language."""
    for card in " ".join(hands_of(sheet)).split():
        page.locator(f"[data-card='{card}']").click()


def scenes(phones, club, names=NAMES, **options):
    """Yields (name, page) as one phone goes through each state."""
    page = phones.new(**options)

    def at(sheet, players=4, **rules):
        page.goto("about:blank")  # or it would follow the club to the new game by itself
        game = club.play(sheet, names[:players], **rules)
        page.goto(f"/games/{game['id']}")
        return f"/games/{game['id']}"

    def noticed():
        expect(page.locator("#notice p")).to_be_visible()
        return page

    yield "home", page
    for name, path in (("rules", "/rules"), ("code", "/join?expired"), ("missing", "/games/x")):
        page.goto(path)
        yield name, page
    page.goto(f"/join/{club.key}")
    yield "who", page

    game = at(G1 + " / 2H 6S 7S", jokers=True)
    press(page, "3D 8H")
    yield "playing", page
    page.locator("[data-card=JOKER]").click()
    yield "joker", page
    page.keyboard.press("Escape")
    press(page, "KC")
    yield "refusal", noticed()
    page.locator("#notice button").last.click()
    page.locator("#big").click()
    press(page, "7")
    yield "big-keys", page
    page.locator(".tray .undo").click()
    page.locator("#big").click()
    page.locator("#type").click()
    page.locator("#typed").fill("3d 8h joker=2")
    expect(page.locator("#reading")).to_contain_text("13")
    yield "typing", page
    page.locator("#tap").click()
    page.context.set_offline(True)
    press(page, "3D 8H 9H 10D")
    expect(page.locator("#trouble")).not_to_be_empty()
    yield "offline", page
    page.context.set_offline(False)
    expect(page.locator("#trouble")).to_be_empty()
    page.locator(".menu summary").click()
    yield "menu", page
    for name in ("hands", "options"):
        page.goto(f"{game}/{name}")
        yield name, page

    at(TIE)
    yield "tie", page
    page.locator("#tie-4").click()
    expect(page.locator("#rechoose")).to_be_visible()
    yield "tie-settled", page
    at(G2, deal="finalists")
    yield "final", page
    at(EIGHT, players=8)
    yield "eight", page
    game = at(G)
    yield "win", page
    page.locator("#hand-1-3").click()
    yield "correcting", page
    press(page, "QS KS AS")
    yield "preview", noticed()

    page.goto(f"/clubs/{club.id}/seating?after={game.split('/')[-1]}")
    yield "seating", page
    page.goto(f"/clubs/{club.id}/invite")
    yield "invite", page
    page.goto("/")
    yield "home-again", page


def tv_scenes(phones, club, names=NAMES, **options):
    tv = phones.new(f"/join/{club.key}", **{"size": (1920, 1080)} | options)
    tv.goto(f"/clubs/{club.id}/tv")
    yield "tv-waiting", tv
    for name, sheet, players in (
        ("tv", G2 + " / 4H 5S 6D", 4),
        ("tv-eight", EIGHT, 8),
        ("tv-win", G, 4),
    ):
        tv.goto("about:blank")
        game = club.play(sheet, names[:players])
        tv.goto(f"/clubs/{club.id}/tv?game={game['id']}")
        yield name, tv
