import re

from playwright.sync_api import expect

from tests.browser.checks import expect_on_screen
from tests.browser.old_browsers import BROKEN_SCRIPTS, break_scripts
from tests.browser.phones import button, expect_status, expect_totals, scan
from tests.browser.scenes import CHAMPIONS, LONG_CLUB, four_champions
from tests.clients import Browser, Club
from tests.table import G1, G

FULL_HD = (1920, 1080)


def read_code(server, club):
    invite = Browser(server, club.key).request("GET", f"/clubs/{club.id}/invite")
    return re.search(r'class="code"[^>]*>([^<]+)', invite.text)[1]


def open_tv(phones, code):
    tv = phones.new("/tv", size=FULL_HD)
    tv.get_by_label("Code").fill(code.lower())
    button(tv, "Watch").click()
    tv.wait_for_url(re.compile("[?&]live"))
    return tv


def test_the_tv_opens_with_a_code_and_follows_the_club(phones, server, club):
    tv = open_tv(phones, read_code(server, club))
    expect_status(tv, "Waiting for the first deal")
    assert scan(tv) == f"{phones.origin}/join/{club.key}"
    game = club.play()
    expect_totals(tv, 0, 0, 0, 0)
    club.go_on(game, G1)
    expect(tv.locator(".bitten")).to_contain_text("Dee")
    expect_status(tv, "Dee is eaten")
    club.go_on(club.reread(game), "2H 6S 7S")
    expect_totals(tv, 24, 14, 16, "4th")
    club.go_on(club.reread(game), G.removeprefix(G1 + " / 2H 6S 7S"))
    expect_status(tv, "Ann wins")
    expect(tv.get_by_role("button", name="Play again")).to_be_hidden()
    club.ok("POST", f"/games/{game['id']}/rematch", {"players": ["Eve", "Flo"]})
    expect_totals(tv, 0, 0)
    assert tv.goto(f"/games/{game['id']}").status == 403


def test_the_tv_says_when_it_is_stale_and_catches_up_unaided(far_phones, wifi, server, club):
    game = club.play("2S 3S 4S")
    tv = open_tv(far_phones, read_code(server, club))
    tv.clock.install()
    tv.reload()
    expect_totals(tv, 9, 0, 0, 0)
    wifi.cut()
    club.go_on(game, "3H 5H 6H")
    expect_status(tv, "No connection")
    tv.clock.run_for(30_000)
    expect_totals(tv, 9, 0, 0, 0)
    wifi.mend()
    expect_totals(tv, 9, 14, 0, 0)
    expect(tv.get_by_role("status")).to_have_text("")


def test_a_tv_whose_script_fails_refreshes_itself(phones, club):
    game = club.play("2S 3S 4S")
    # All at once, so that they wait for their refresh together.
    tvs = [phones.new(f"/join/{club.key}", size=FULL_HD) for _ in BROKEN_SCRIPTS]
    for tv, fault in zip(tvs, BROKEN_SCRIPTS, strict=True):
        break_scripts(phones, tv, fault)
        tv.goto(f"/clubs/{club.id}/tv")
        expect(tv.locator(".big-seat strong")).to_have_text(["9", "0", "0", "0"])
    club.go_on(game, G1.removeprefix("2S 3S 4S"))
    for tv in tvs:
        expect_status(tv, "Dee is eaten")


OUT_OF_PLACE = """() => {
    const boxOf = (id) => document.querySelector(id).getBoundingClientRect();
    const [show, side, title] = [boxOf("#show"), boxOf("#side"), boxOf("#heading")];
    const room = { left: 0, right: boxOf(".beside").left, top: title.bottom, bottom: innerHeight };
    const outside = (parts, room) => [...document.querySelectorAll(parts)].filter((part) => {
        const { left, right, top, bottom, height } = part.getBoundingClientRect();
        const within = left >= room.left - 1 && right <= room.right + 1;
        return height && !(within && top >= room.top - 1 && bottom <= room.bottom + 1);
    });
    const wrapped = [...document.querySelectorAll("strong")].filter(
        (figure) => figure.offsetHeight > 1.7 * parseFloat(getComputedStyle(figure).fontSize)
    );
    const parts = "#show > *, #show .card, #show strong, #show li";
    return [...outside(parts, room), ...outside("#side li, #side p", side), ...wrapped]
        .map((part) => part.outerHTML.slice(0, 90));
}"""


def test_eight_long_names_fit_in_every_scene(phones, club):
    names = [f"{'Щ' * 38}{number:02}" for number in range(32)]
    options = {"size": (1280, 720), "reduced_motion": "reduce"}
    tvs = [phones.new(f"/join/{club.key}", locale=locale, **options) for locale in ("en", "ru")]

    def expect_fit(shown, count=1):
        for tv in tvs:
            expect(tv.locator(shown)).to_have_count(count)
            assert tv.evaluate(OUT_OF_PLACE) == []
            expect_on_screen(tv, ".qr")

    def hands(game):
        return [f"{seat + 2}S {seat + 2}H {seat + 2}D" for seat in game["waiting_for"]]

    # Two earlier winners fill the race beside the table.
    club.ok("PATCH", "/nights/tonight", {"target": 2})
    for winner in (1, 2):
        game = club.play("", names[winner:8] + names[:winner])
        while not game["winner"]:
            game = club.go_on(game, "|".join(hands(game)))
    game = club.play("", names[:8])
    for tv in tvs:
        tv.goto(f"/clubs/{club.id}/tv?live=1")
        expect(tv.locator(".qr")).to_be_visible()
    expect_fit(".big-seat", 8)
    while not game["winner"]:
        *first, last = hands(game)
        game = club.go_on(game, "|".join(first))
        expect_fit(".big-seat .card", 3 * len(first))
        game = club.go_on(game, last)
        expect_fit(".laid.won" if game["winner"] else ".bitten")
    club.ok("PATCH", "/nights/tonight", {"ended": True})
    expect_fit(".podium")
    for first in range(0, 32, 4):
        club.play(G1, names[first : first + 4])
    expect_fit(".tables .out", 8)


CUT_OR_SMALL = """(parts) => [...document.querySelectorAll(parts)]
    .filter((part) => part.scrollWidth > part.clientWidth + 1
        || parseFloat(getComputedStyle(part).fontSize) < innerHeight / 31)
    .map((part) => part.textContent)"""


def test_four_champions_thirteen_people_and_a_long_club_name_are_whole_and_large(phones, server):
    club = Club(server, name=LONG_CLUB)
    four_champions(club)
    tv = phones.new(f"/join/{club.key}", size=(1280, 720), reduced_motion="reduce")
    tv.goto(f"/clubs/{club.id}/tv?live=1")

    def expect_whole(scene):
        expect(tv.locator("body")).to_have_attribute("data-scene", scene)
        expect(tv.locator(".race li")).to_have_count(13)
        assert tv.evaluate(OUT_OF_PLACE) == [], scene
        assert tv.evaluate(CUT_OR_SMALL, "#heading, .takes bdi, .podium b, .race bdi") == [], scene

    expect_whole("podium")
    expect(tv.locator("#heading")).to_have_text(re.compile(f"{LONG_CLUB} .* 4 games"))
    for place in (".takes", ".podium"):
        expect(tv.locator(f"{place} bdi")).to_have_text(CHAMPIONS)
    club.ok("PATCH", "/nights/tonight", {"ended": False})
    expect_whole("win")
    club.play(players=CHAMPIONS)
    expect_whole("play")


def test_a_crowd_fits_the_lobby_and_only_a_newcomer_pops_in(phones, server, club):
    tv = phones.new(f"/join/{club.key}", size=(1280, 720))
    tv.goto(f"/clubs/{club.id}/tv?live=1")
    for count in range(1, 33):
        said = {"name": f"Maximiliana {count}", "answer": "new"}
        Browser(server, club.key).post(f"/clubs/{club.id}/who", said)
        if count in (1, 4, 8, 12, 32):
            expect(tv.locator(".arrivals .face")).to_have_count(count)
            tv.evaluate("document.getAnimations().forEach((each) => each.finish())")
            assert tv.evaluate(OUT_OF_PLACE) == [], count
        if count == 1:
            first = tv.locator(".arrivals li").element_handle()
    assert first.evaluate("(item) => item.isConnected")
