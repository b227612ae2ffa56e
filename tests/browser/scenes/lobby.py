"""Joining, the lobby and the claim to a guest's seat, on a host's phone and a guest's."""

from playwright.sync_api import expect

from tests.browser.phones import expect_mode, expect_saved, hit, wait_for_script
from tests.browser.scenes import MAIN_BUTTON, tap_codes
from tests.clients import Browser
from tests.table import NAMES, G


def walk(phones, club, names=NAMES, **options):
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
    fill(*names[:4])
    yield "lobby-four", host
    yield "lobby-rules", touch(host, ".rules")
    touch(host, MAIN_BUTTON)
    fill(*names)
    yield "lobby-eight", host
    yield "plan", touch(host, ".actions .row button")
    touch(host, ".asides button")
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
    for name in names[1:4]:
        Browser(club.transport, club.key).post(f"/clubs/{club.id}/who", {"name": name})
    expect(guest.locator("#here li")).to_have_count(3)
    yield "arrived", guest
    touch(guest, ".own-face", "face")
    yield "face", touch(guest, ".creatures button")
    touch(guest, MAIN_BUTTON, "arrived")
    yield "invite", touch(guest, "a.icon", "invite")

    # Two guests play, and a latecomer may be either.
    for name in names[4:]:
        Browser(club.transport, club.key).post(f"/clubs/{club.id}/who", {"name": name})
    touch(guest, MAIN_BUTTON, "arrived")
    expect(guest.locator("#here li")).to_have_count(7)
    yield "arrived-eight", guest
    expect(host.locator(".boxes .filled")).to_have_count(8)
    for _ in range(6):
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

    touch(host, MAIN_BUTTON, "entering")
    expect_saved(host)
    game = club.ok("GET", "/games")["games"][0]
    host.route("**/table/*", lambda route: route.abort())
    tap_codes(host, "2S 3S 4S")
    Browser(club.transport, club.owner_key).post(f"/games/{game['id']}/delete")
    host.unroute("**/table/*")
    expect_mode(host, "refused")
    yield "refused-game", host
