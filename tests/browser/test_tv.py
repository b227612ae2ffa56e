from playwright.sync_api import expect

from tests.browser.phones import button, expect_status, expect_totals, expect_tray, scan
from tests.table import G1, G

FULL_HD = (1920, 1080)


def read_code(phones, club):
    phone = phones.new(f"/join/{club.key}")
    phone.goto(f"/clubs/{club.id}/invite")
    return phone.locator(".code").inner_text()


def open_tv(phones, code):
    tv = phones.new("/tv", size=FULL_HD)
    tv.get_by_label("Code").fill(code.lower())
    button(tv, "Watch").click()
    return tv


def test_the_tv_opens_with_a_code_and_follows_the_club(phones, club):
    tv = open_tv(phones, read_code(phones, club))
    expect_status(tv, "Waiting for the first deal")
    assert scan(tv) == f"{phones.origin}/join/{club.key}"
    game = club.play()
    expect_totals(tv, 0, 0, 0, 0)
    club.go_on(game, G1)
    expect(tv.locator(".shark")).to_be_attached()
    expect_status(tv, "Dee is eaten")
    club.go_on(club.reread(game), G.removeprefix(G1))
    expect_status(tv, "Ann wins")
    expect(tv.get_by_role("button", name="Play again")).to_be_hidden()
    club.ok("POST", f"/games/{game['id']}/rematch", {"players": ["Eve", "Flo"]})
    expect_totals(tv, 0, 0)
    assert tv.goto(f"/games/{game['id']}").status == 403


def test_the_tv_says_when_it_is_stale_and_catches_up_unaided(far_phones, wifi, club):
    game = club.play("2S 3S 4S")
    tv = open_tv(far_phones, read_code(far_phones, club))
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


def test_the_same_code_lets_in_a_phone_that_cannot_scan(phones, club):
    club.play()
    phone = phones.new()
    phone.get_by_role("link", name="Join with a code").click()
    for code in ("AAA AAAA", read_code(phones, club)):
        phone.get_by_label("Code").fill(code)
        button(phone, "Join").click()
    expect_tray(phone, "Ann’s cards")
