"""A whole evening in Chromium. test_engines.py has WebKit and Firefox."""

import re
from ipaddress import ip_address
from urllib.parse import urlsplit

from playwright.sync_api import expect

from scorekeeper.web.addresses import lan_addresses
from tests.browser.phones import (
    button,
    expect_mode,
    expect_status,
    expect_tray,
    from_menu,
    hit,
    press,
    say_who,
    scan,
    start_a_club,
    tap,
)
from tests.table import NAMES


def test_an_evening_from_the_qr_code_to_the_history(phones):
    laptop = phones.new(size=(1280, 800))
    assert laptop.evaluate("isSecureContext") is False
    start_a_club(laptop)
    invite, club = scan(laptop), laptop.url.removesuffix("/seating")

    table = ann, bob = [phones.new(invite) for _ in range(2)]
    for seat, (phone, name) in enumerate(zip(table, NAMES, strict=False), 1):
        assert "/join" not in phone.url
        say_who(phone, name)
        expect(laptop.get_by_role("textbox", name=f"Player {seat}")).to_have_value(name)
    laptop.get_by_role("textbox", name="Player 3").fill("Cy")
    press(laptop, "No jokers · Change")
    laptop.get_by_label("Jokers").check()
    press(laptop, "Done", "Start game")
    for phone, name in zip(table, NAMES, strict=False):
        expect_tray(phone, f"{name}’s cards")
    expect_tray(laptop, "Cy’s cards")
    drawn = re.search(r"(Ann|Bob|Cy) deals", laptop.locator("#heading").inner_text())[1]
    laptop.goto(f"{club}/tv")

    tap(ann, "JOKER=1 3S 4S")
    tap(bob, "8C 9C KC | KD 9D 8D")
    expect_status(ann, "Bob and Cy are tied")
    press(bob, "Cy lost")
    expect_status(ann, "Cy is eaten")
    press(ann, "Start the final")
    expect(ann.locator("#seat-1")).to_contain_text(re.compile(r"\d%"))
    tap(ann, "4H 5S 6D")
    tap(bob, "2C 7C 10C")
    for screen in (laptop, *table):
        expect_status(screen, "Ann wins")
    expect(bob.get_by_role("main")).to_contain_text("by 26 points")

    hit(ann.get_by_role("link", name="Change players"))
    ann.get_by_role("textbox", name="Player 3").fill("Dee")
    press(ann, "Start game")
    expect_tray(bob, "Bob’s cards")
    dealer = {"Ann": "Bob", "Bob": "Dee", "Cy": "Ann"}[drawn]
    expect(bob.locator("#heading")).to_contain_text(f"{dealer} deals")
    ann.goto(f"{club}/roster")
    ann.get_by_role("link", name="Edit Dee").click()
    ann.get_by_label("Name", exact=True).fill("Dora")
    button(ann, "Save").click()
    # Closing a page while it navigates can hang Chromium's driver for good.
    expect(ann.get_by_role("link", name="Edit Dora")).to_be_visible()
    for screen in (laptop, bob):
        expect(screen.get_by_role("main")).to_contain_text("Dora")

    from_menu(bob, "History")
    bob.locator("main a[href*='/nights/']").first.click()
    expect_mode(bob, "night")
    hit(bob.get_by_role("link", name="1 game"))
    bob.locator("main a[href$='/sheet']").last.click()
    expect(bob.locator(".sheet strong")).to_have_text(["23", "49", "30"])


def test_a_host_on_localhost_stays_awake_and_shows_an_address_that_phones_can_reach(phones, server):
    laptop = phones.new(f"http://localhost:{server.port}/")
    laptop.add_init_script("WakeLock.prototype.request = async (kind) => { window.locked = kind; }")
    start_a_club(laptop)
    invite = scan(laptop)
    expect(laptop.get_by_text(invite)).to_be_attached()
    if lan_addresses():
        assert invite.startswith(f"http://{lan_addresses()[0]}:{server.port}/join/")
        assert not ip_address(urlsplit(invite).hostname).is_loopback
    press(laptop, "Start game")
    expect_tray(laptop, "Player 1’s cards")
    assert laptop.evaluate("window.locked") == "screen"
    laptop.get_by_role("link", name="Show the QR code").click()
    assert scan(laptop) == invite
