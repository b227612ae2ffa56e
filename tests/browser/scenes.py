"""Every state of the live page and the TV, in any language, for checks and for screenshots."""

from playwright.sync_api import expect

from tests.browser.phones import expect_mode, expect_saved, hit, wait_for_script
from tests.clients import Browser
from tests.table import G1, G2, NAMES, G, hands_of

TIE = "2S 3S 4S | 3H 5H 6H | 8C 9C KC | 8D 9D KD"
EIGHT_1 = "2S 3S 4S | 2H 3H 5H | 2D 3D 6D | 2C 3C 7C | 8S 9S 10S | 8H 9H JH | 8D 9D QD | AC KC QC"
EIGHT = EIGHT_1 + " / 2S 3S 4S | 5H 6H 7H"
CHAMPIONS = ["Bartholomäus", "Christopher", "Maximiliana", "Анастасия"]
LONG_CLUB = "The Wednesday Sharks of Mount Wellington"
MAIN_BUTTON = ".actions .primary"


def tap_codes(page, sheet):
    """Taps cards without knowing their names in the page's language."""
    for card in " ".join(hands_of(sheet)).split():
        hit(page.locator(f"[data-card='{card}']"))


def game_scenes(phones, club, names=NAMES, **options):
    """Yields (name, page) as one phone goes through each state of a game."""
    page = phones.new(**options)

    def at(sheet, players=4, **rules):
        page.goto("about:blank")  # or it would follow the club to the new game by itself
        game = club.play(sheet, names[:players], **rules)
        page.goto(f"/games/{game['id']}")
        wait_for_script(page)
        return f"/games/{game['id']}"

    def touch(selector):
        hit(page.locator(selector).last)

    def showing(mode):
        expect_mode(page, mode)
        if mode != "refused":
            expect_saved(page)
        return page

    yield "home", page
    for name, path in (("rules", "/rules"), ("code", "/join?expired"), ("missing", "/games/x")):
        page.goto(path)
        yield name, page
    page.goto(f"/join/{club.key}")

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
    for name in ("hands", "options", "seats", "seats/2"):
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


def night_scenes(phones, club, names=NAMES, **options):
    """Yields (name, page) for the screens between the games, on a host's phone and a guest's."""
    host = phones.new(f"/join/{club.owner_key}", **options)

    def touch(page, selector, mode=None):
        hit(page.locator(selector).last)
        if mode:
            expect_mode(page, mode)
        return page

    def say(page, name):
        page.locator("[name=name]").fill(name)
        page.keyboard.press("Enter")

    def fill(*typed):
        for row, name in enumerate(typed):
            host.locator(".boxes input").nth(row).fill(name)

    host.goto(f"/clubs/{club.id}/")
    expect_mode(host, "lobby")
    yield "lobby", host
    fill(*names)
    yield "lobby-eight", host
    yield "lobby-rules", touch(host, ".rules")
    touch(host, MAIN_BUTTON)
    yield "plan", touch(host, ".actions .row button")
    touch(host, ".planning > button")
    fill(names[1])
    yield "lobby-question", touch(host, MAIN_BUTTON)

    for day, players in ((1, names[3:7]), (8, names[:4])):
        past = club.ok("POST", "/games", {"players": players, "played_at": f"2024-03-0{day}T20:00"})
        club.go_on(past, G)
    host = phones.new(f"/join/{club.owner_key}", **options)
    host.goto(f"/clubs/{club.id}/seating")
    expect_mode(host, "lobby")
    yield "lobby-regulars", host
    guest = phones.new(f"/join/{club.key}", **options)
    wait_for_script(guest)
    yield "who", guest
    say(guest, names[0])
    expect_mode(guest, "arrived")
    yield "arrived", guest
    yield "invite", touch(guest, "a.icon", "invite")

    # Two guests play, and a latecomer may be either.
    for _ in range(2):
        touch(host, ".filled button")
    for _ in range(2):
        touch(host, ".chips .quiet")
    touch(host, MAIN_BUTTON, "entering")
    expect_saved(host)
    club.go_on(club.reread(club.ok("GET", "/games")["games"][0]), G)
    late = phones.new(f"/join/{club.key}", **options)
    wait_for_script(late)
    say(late, names[0])
    expect(late.locator("[value=new]")).to_be_attached()
    yield "doubt", late
    say(late, "Pia")
    expect_mode(late, "guests")
    yield "guests", late
    touch(late, ".guests button")
    expect_saved(late)
    yield "guest-claimed", late
    for page in (guest, late):
        page.close()

    yield "tonight", touch(host, "#heading a", "night")
    touch(host, MAIN_BUTTON, "over")
    club.ok("PATCH", "/nights/tonight", {"ended": True})
    expect(host.locator(".podium")).to_be_visible()
    yield "podium", host

    touch(host, ".actions .row:nth-child(2) button:first-child")
    touch(host, MAIN_BUTTON, "entering")
    expect_saved(host)
    game = club.ok("GET", "/games")["games"][0]
    host.route("**/table/*", lambda route: route.abort())
    tap_codes(host, "2S 3S 4S")
    Browser(club.transport, club.owner_key).post(f"/games/{game['id']}/delete")
    host.unroute("**/table/*")
    expect_mode(host, "refused")
    yield "refused-game", host


def deal_guests(club):
    """Ann and three guests."""
    seats = {"player-0": "Ann", "key": "guests"}
    Browser(club.transport, club.key).post(f"/clubs/{club.id}/seating", seats)
    return club.reread(club.ok("GET", "/games")["games"][0])


def four_champions(club):
    """Ends a night of thirteen people, in which four have won a game each."""
    others = [*NAMES, "Ida"]
    for number, champion in enumerate(CHAMPIONS):
        club.play(G, [champion, *others[2 * number : 2 * number + 3]])
    club.ok("PATCH", "/nights/tonight", {"ended": True})


def tv_scenes(phones, club, names=NAMES, **options):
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
