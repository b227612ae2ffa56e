"""Going back to an earlier game, to undo a deal or put a hand right."""

from playwright.sync_api import expect

from tests.browser.phones import (
    button,
    expect_status,
    expect_stored,
    expect_tray,
    hit,
    press,
    stored,
    tap,
)
from tests.table import G2, G


def test_undo_takes_play_again_back_on_every_screen(phones, club):
    game = club.play(G)
    phone, other = phones.at(club, game), phones.at(club, game)
    tv = phones.new(f"/join/{club.key}")
    tv.goto(f"/clubs/{club.id}/tv?live=1")
    for _ in range(2):
        press(phone, "Play again")
        for screen in (other, tv):
            expect(screen.get_by_role("heading", name="Round 1")).to_be_visible()
        press(phone, "Undo")
        for screen in (phone, other, tv):
            expect_status(screen, "Ann wins")
        assert [stored(club, each) for each in club.ok("GET", "/games")["games"]] == [G]


def test_an_earlier_game_is_corrected_from_its_sheet_and_leads_to_tonights_latest(phones, club):
    first = latest = club.play(G)
    for sheet in (G, "2S 3S 4S"):
        latest = club.go_on(club.ok("POST", f"/games/{latest['id']}/rematch"), sheet)
    phone = phones.at(club, first)
    phone.goto(f"/games/{first['id']}/sheet")
    phone.locator("#hand-3-2").click()
    press(phone, "Take the hand back", "Make the change")
    expect_stored(club, first, G2 + " / 4H 5S 6D")
    expect_tray(phone, "Bob’s cards")
    tap(phone, "2C 7C JC")
    expect_stored(club, first, G.replace("10C", "JC"))
    hit(phone.locator(".actions .primary"))
    phone.wait_for_url(f"**/games/{latest['id']}")
    expect(button(phone, "Enter Bob’s cards")).to_be_visible()
    assert len(club.ok("GET", "/games")["games"]) == 3
