"""However slow the network is at the deal, every phone ends at its table, and deals nothing."""

import pytest
from playwright.sync_api import expect

from tests.browser.hosted import names_in, phones_at, wait_until_kept
from tests.browser.phones import (
    button,
    expect_mode,
    expect_saved,
    expect_status,
    expect_tray,
    press,
    say_who,
)
from tests.table import NAMES

TWELVE = [*NAMES, "Ida", "Jo", "Kit", "Lou"]

pytestmark = pytest.mark.parametrize("with_worker", [False, True], ids=["plain", "worker"])


def gather(phones, club, names, with_worker):
    """A phone for each name. The first is the host's, on the lobby, and the others wait."""
    gathered = {}
    for name in names:
        phone = phones.new(f"/join/{club.key if gathered else club.owner_key}")
        say_who(phone, name)
        expect_mode(phone, "arrived" if gathered else "lobby")
        if with_worker:
            wait_until_kept(phone)
        gathered[name] = phone
    expect(gathered[names[0]].locator(".boxes .filled")).to_have_count(len(names))
    return gathered


def expect_at_their_tables(club, gathered, sizes):
    for name, phone in gathered.items():
        expect_tray(phone, f"{name}’s cards")
        expect_saved(phone)
    games = club.ok("GET", "/games")["games"]
    seats = [(name, game["id"]) for game in games for name in names_in(club.reread(game))]
    assert [len(game["players"]) for game in games] == sizes
    assert sorted(name for name, _ in seats) == sorted(gathered)
    for name, game_id in seats:
        expect(gathered[name]).to_have_url(f"/games/{game_id}")


def test_twelve_phones_behind_a_slow_proxy_land_at_their_tables(chromium, wifi, club, with_worker):
    with phones_at(chromium, wifi, with_worker) as phones:
        gathered = gather(phones, club, TWELVE, with_worker)
        wifi.delay = 1.5
        press(gathered["Ann"], "Several tables", "Start game")
        for name in ("Bob", "Lou"):
            gathered[name].reload(wait_until="commit")
        expect_at_their_tables(club, gathered, [4, 4, 4])


def test_a_stall_at_the_deal_and_reloads_during_it_make_one_game(chromium, wifi, club, with_worker):
    with phones_at(chromium, wifi, with_worker) as phones:
        gathered = gather(phones, club, NAMES[:3], with_worker)
        host, guest, _ = gathered.values()
        with wifi.stalled():
            press(host, "Start game")
            expect_status(host, "Not saved yet")
            for phone in (host, guest):
                if with_worker:
                    phone.reload()
                else:
                    # With nothing kept, it ends only when the stall does.
                    phone.on("dialog", lambda dialog: dialog.accept())
                    phone.evaluate("setTimeout(() => location.reload())")
            if with_worker:
                expect_tray(host, "Ann’s cards")
                expect_mode(guest, "arrived")
                expect_status(guest, "No connection")
                expect(button(guest, "Start game")).to_have_count(0)
        expect_at_their_tables(club, gathered, [3])
