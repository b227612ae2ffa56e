"""One page serves a whole night: its addresses, Reload, Back and a change of language."""

from playwright.sync_api import expect

from tests.browser.phones import (
    button,
    expect_mode,
    expect_saved,
    expect_status,
    expect_tray,
    from_menu,
    hit,
    next_round,
    press,
    say_who,
    tap,
    wait_for_script,
)
from tests.browser.scenes import deal_guests
from tests.clients import Browser
from tests.table import G1, G


def arrive(phones, club, name):
    page = phones.new(f"/join/{club.key}")
    wait_for_script(page)
    page.evaluate("window.isFirstPage = true")
    say_who(page, name)
    return page


def test_a_guests_phone_loads_one_page_from_the_scan_to_the_podium(phones, club):
    club.ok("PATCH", "/nights/tonight", {"target": 2})
    ann = arrive(phones, club, "Ann")
    expect(ann.get_by_role("heading", name="You’re in, Ann!")).to_be_visible()
    club.play(players=["Ann", "Bob", "Cy"])
    expect_tray(ann, "Ann’s cards")
    expect(ann.locator(".shield")).to_have_count(0)
    tap(ann, "2S 3S 4S | 3H 5H 6H | 8C 9C KC")
    hit(next_round(ann))
    tap(ann, "2H 6S 7S | 3D 8H 9H")
    expect_status(ann, "Ann wins")
    hit(ann.get_by_role("link", name="Change players"))
    press(ann, "Empty seat 3", "Start game")
    expect_saved(ann)

    # A look at the race does not keep her from a table that is dealt meanwhile.
    tap(ann, "8C 9C KC | 2S 3S 4S")
    expect_saved(ann)
    hit(ann.get_by_role("link", name="First to 2 wins"))
    expect_mode(ann, "night")
    last = club.ok("POST", f"/games/{club.ok('GET', '/games')['games'][0]['id']}/rematch")
    expect_tray(ann, "Ann’s cards")
    assert ann.url.endswith(last["id"])
    club.go_on(last, "2S 3S 4S | 8C 9C KC")
    expect(ann.get_by_text("Ann takes the night")).to_be_visible()
    assert ann.evaluate("window.isFirstPage")


def test_reload_and_a_change_of_language_keep_each_screen_of_the_table(phones, club):
    page = arrive(phones, club, "Ann")
    languages = iter(["de", "en"] * 4)

    def expect_to_stay(mode, shown):
        expect_mode(page, mode)
        expect_saved(page)
        language = next(languages)
        hit(page.locator(".menu > summary"))
        hit(page.locator("#language summary"))
        hit(page.locator(f".languages [lang={language}]"))
        expect(page.locator("html")).to_have_attribute("lang", language)
        expect_mode(page, mode)
        page.reload()
        expect_mode(page, mode)
        expect(page.locator(shown).first).to_be_visible()

    expect_to_stay("arrived", ".own-face")
    Browser(club.transport, club.key).post(f"/clubs/{club.id}/who", {"name": "Bob"})
    game = club.play(players=["Ann", "Bob"])
    hit(page.locator("[data-card='2S']"))
    expect_to_stay("entering", "#slots .card")
    tap(page, "3S 4S")
    expect_to_stay("waiting", ".mine")
    club.go_on(club.reread(game), "8C 9C KC")
    expect_to_stay("over", ".race")
    club.ok("PATCH", "/nights/tonight", {"ended": True})
    expect_to_stay("over", ".podium")


def test_a_screen_that_was_opened_outlasts_reload_and_language_and_back_closes_it(phones, club):
    game = club.play(G)
    page = phones.of("Ann", club, game)
    table = page.url
    openers = {
        "invite": "a.icon",
        "night": "#heading a",
        "lobby": "main a[href$=seating]",
        "name": ".menu a[href$=who]",
    }
    for (mode, opener), language in zip(openers.items(), ["de", "en"] * 2, strict=True):
        page.locator(opener).dispatch_event("click")
        expect_mode(page, mode)
        for move, lands in ((page.go_back, "over"), (page.go_forward, mode), (page.reload, mode)):
            move()
            expect_mode(page, lands)
        page.locator(f".languages [lang={language}]").dispatch_event("click")
        expect(page.locator("html")).to_have_attribute("lang", language)
        expect_mode(page, mode)
        # The language's form has added an entry of the same screen.
        page.go_back()
        expect_mode(page, mode)
        page.go_back()
        expect_mode(page, "over")
        assert page.url == table


def test_the_lobby_keeps_its_names_through_a_reload_and_a_look_at_the_rules(phones, club):
    page = phones.new(f"/join/{club.owner_key}")
    page.goto(f"/clubs/{club.id}/")
    wait_for_script(page)
    page.get_by_label("Player 1").fill("Ann")
    page.reload()
    expect_mode(page, "lobby")
    from_menu(page, "How to play")
    hit(page.get_by_role("main").get_by_role("link", name="Back").first)
    expect_mode(page, "lobby")
    expect(page.get_by_label("Player 1")).to_have_value("Ann")


def test_the_question_about_a_guests_seat_and_its_undo_outlast_a_reload(phones, club):
    game = club.go_on(deal_guests(club), G1)
    pia = arrive(phones, club, "Pia")
    expect_mode(pia, "guests")
    pia.reload()
    claim = pia.get_by_role("button", name="Yes, seat 4 is mine")
    expect(claim.locator(".card")).to_have_text(["8♣", "9♣", "K♣"])
    hit(claim)
    expect_saved(pia)
    assert club.reread(game)["players"][3]["name"] == "Pia"
    pia.reload()
    press(pia, "Undo")
    expect(claim).to_be_visible()
    expect_saved(pia)
    assert club.reread(game)["players"][3]["name"] == "Player 4"
    press(pia, "Back to my table")
    expect(button(pia, "Back to my table")).to_have_count(0)
    assert pia.url.endswith(game["id"])


def test_a_latecomer_on_the_podium_follows_a_correction_and_then_her_deal(phones, club):
    game = club.play("2S 3S 4S | 8C 9C KC", ["Ann", "Bob"])
    club.ok("PATCH", "/nights/tonight", {"ended": True})
    pia = arrive(phones, club, "Pia")
    expect(pia.get_by_text("Ann takes the night")).to_be_visible()
    club.send(game, {(1, 1): "AS AH AD"}, seen=game["version"])
    expect(pia.get_by_text("Bob takes the night")).to_be_visible()
    press(pia, "Share the picture")
    expect(pia.get_by_role("img", name="Bob takes the night")).to_be_visible()
    press(pia, "Close")
    club.play(players=["Pia", "Bob"])
    expect_tray(pia, "Pia’s cards")
    assert pia.evaluate("window.isFirstPage")
