import re
from ipaddress import ip_address
from urllib.parse import urlsplit

from playwright.sync_api import expect

from scorekeeper.web.addresses import lan_addresses
from tests.browser.phones import (
    Phones,
    button,
    expect_saved,
    expect_status,
    expect_tray,
    from_menu,
    press,
    say_who,
    scan,
    set_hidden,
    start_a_club,
    tap,
)
from tests.table import G1, NAMES, G


def test_four_phones_scan_play_and_find_the_game_after_a_restart(chromium, own_server):
    with Phones(chromium, own_server) as phones:
        laptop = phones.new(size=(1280, 800))
        assert laptop.evaluate("isSecureContext") is False
        start_a_club(laptop)
        invite = scan(laptop)
        expect(laptop.get_by_text(invite)).to_be_visible()

        table = ann, bob, cy, dee = [phones.new(invite) for _ in range(4)]
        for seat, (phone, name) in enumerate(zip(table, NAMES, strict=False), 1):
            assert "/join" not in phone.url
            say_who(phone, name)
            expect(laptop.get_by_role("textbox", name=f"Player {seat}")).to_have_value(name)
        laptop.get_by_label("Jokers").check()
        button(laptop, "Deal").click()
        for phone, name in zip(table, NAMES, strict=False):
            expect_tray(phone, f"{name}’s cards")

        tap(dee, "KD 9D 8D")
        tap(ann, "JOKER=1 3S 4S")
        tap(cy, "8C 9C KC")
        tap(bob, "3H 5H 6H")
        for phone in table:
            expect_status(phone, "Cy and Dee are tied")
        press(bob, "Dee lost")
        expect_status(ann, "Dee is eaten")
        expect(ann.get_by_text("Dee discards. The others keep their 3")).to_be_visible()
        expect(ann.get_by_text("Stock 21")).to_be_visible()
        expect_status(cy, "Dee is eaten")

        for phone, cards in ((ann, "2H 6S 7S"), (bob, "3D 8H 9H"), (cy, "10D JD QD")):
            tap(phone, cards)
        for phone in (ann, bob):
            expect_status(phone, "Cy is eaten")
        press(ann, "Start the final")
        expect(ann.locator("#seat-1")).to_contain_text(re.compile(r"\d%"))
        tap(ann, "4H 5S 6D")
        tap(bob, "2C 7C 10C")
        for phone in (laptop, *table):
            expect_status(phone, "Ann wins")
            expect(phone.get_by_role("main")).to_contain_text("38 against Bob’s 53")

        assert own_server.stop() == 0
        own_server.start()
        from_menu(cy, "History")
        cy.locator("main a[href*='/nights/']").first.click()
        cy.locator("main a[href$='/sheet']").first.click()
        expect(cy.locator(".sheet strong")).to_have_text(["38", "53", "63", "30"])


def test_one_phone_plays_a_game_with_no_name_typed(phones):
    phone = phones.new()
    start_a_club(phone)
    button(phone, "Deal").click()
    tap(phone, G)
    expect_status(phone, "Player 1 wins")
    expect(phone.get_by_role("main")).to_contain_text("39 against Player 2’s 53")


def test_four_phones_that_tap_play_again_get_one_game(phones, club):
    game = club.play(G, jokers=True)
    table = [phones.at(club, game) for _ in range(5)]
    for phone in table[:4]:
        set_hidden(phone, True)  # so that it does not hear of the others' taps
    for phone in table[:4]:
        button(phone, "Play again").click()
    for phone in table:
        expect_tray(phone, "Ann’s cards")
    for phone in table:
        expect_saved(phone)
    following, first = club.ok("GET", "/games")["games"]
    assert {urlsplit(phone.url).path for phone in table} == {f"/games/{following['id']}"}
    assert (following["dealer"], following["rules"]) == (2, first["rules"])

    # An old tab, restored, leads to that same game.
    table[0].goto(f"/games/{game['id']}")
    table[0].get_by_role("main").get_by_role("link", name="Back to the table").click()
    table[0].wait_for_url(f"**/games/{following['id']}")


def test_home_offers_the_running_game_and_a_returning_player_taps_their_name(phones, club):
    club.play(G1)
    phone = phones.new(f"/join/{club.key}")
    phone.goto("/")
    phone.get_by_role("link", name="Back to the game").click()
    from_menu(phone, "Whose phone is this?")
    button(phone, "Cy").click()
    expect_tray(phone, "Cy’s cards")


def test_a_host_on_localhost_shows_an_address_that_phones_can_reach(phones, server):
    laptop = phones.new(f"http://localhost:{server.port}/")
    start_a_club(laptop)
    invite = scan(laptop)
    expect(laptop.get_by_text(invite)).to_be_visible()
    if lan_addresses():
        assert invite.startswith(f"http://{lan_addresses()[0]}:{server.port}/join/")
        assert not ip_address(urlsplit(invite).hostname).is_loopback
    button(laptop, "Deal").click()
    laptop.get_by_role("link", name="Show the QR code").click()
    assert scan(laptop) == invite
