"""People who go early or take a seat over, and guests."""

from playwright.sync_api import expect

from tests.browser.checks import expect_accessible
from tests.browser.phones import (
    button,
    expect_saved,
    expect_tray,
    hit,
    press,
    seat,
)
from tests.browser.scenes import deal_guests
from tests.clients import Browser
from tests.server import eventually
from tests.table import G1, G


def expect_seats(page, *names):
    expect(page.locator(".seat .name > span:first-child")).to_have_text(list(names))


def open_seat(page, name):
    hit(seat(page, name))
    hit(page.get_by_role("button", name="More for"))


def test_a_seat_leads_to_going_home_and_to_a_takeover(phones, club):
    game = club.play(G1)
    phone = phones.at(club, game)
    for label, note in (("Went home", "went home"), ("Has not gone home", "eaten")):
        open_seat(phone, "Dee")
        press(phone, label)
        expect(seat(phone, "Dee")).to_contain_text(note)
        expect_tray(phone, "Ann’s cards")

    open_seat(phone, "Bob")
    expect_accessible(phone)
    press(phone, "Went home")
    eventually(lambda: club.reread(game)["left"] == [2])
    press(phone, "Undo")
    eventually(lambda: club.reread(game)["left"] == [])
    expect_saved(phone)

    open_seat(phone, "Bob")
    hit(phone.get_by_role("link", name="Someone takes over"))
    phone.get_by_label("Their name").fill("Flo")
    button(phone, "Give the seat").click()
    expect(phone.get_by_role("heading", name="Flo has the seat of Bob")).to_be_visible()

    # Someone waits, which makes the most buttons that the end of a game has.
    Browser(club.transport, club.key).post(f"/clubs/{club.id}/who", {"name": "Eve"})
    club.go_on(club.reread(game), G.removeprefix(G1))
    phone.goto(f"/games/{game['id']}")
    expect(button(phone, "Play again")).to_contain_text("Eve in for")
    for name in ("Play again", "Same players", "Undo"):
        expect(button(phone, name)).to_be_in_viewport(ratio=1)
    press(phone, "Play again")
    expect_seats(phone, "Ann", "Flo", "Cy", "Eve")


def test_a_guests_seat_is_in_the_phones_language(phones, club):
    game = deal_guests(club)
    expect(phones.at(club, game, locale="ru").locator("#seat-3")).to_contain_text("Игрок 3")
