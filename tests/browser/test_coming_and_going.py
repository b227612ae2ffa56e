"""A night on which people come late, go early and change seats."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.checks import expect_accessible
from tests.browser.phones import (
    Phones,
    button,
    expect_no_keys,
    expect_saved,
    expect_status,
    expect_tray,
    hit,
    press,
    say_who,
    scan,
    seat,
    start_a_club,
    tap,
)
from tests.clients import Browser
from tests.server import scorekeeper
from tests.table import G1, G2, NAMES, G
from tests.terminal import OnTerminal

SMALL = (375, 553)


def expect_seats(page, *names):
    expect(page.locator(".seat .name > span:first-child")).to_have_text(list(names))


def open_seat(page, name):
    hit(seat(page, name))
    hit(page.get_by_role("button", name="More for"))


def test_a_night_with_a_latecomer_a_leaver_a_takeover_and_a_new_address(chromium, tmp_path):
    pytest.importorskip("pty")
    with OnTerminal(tmp_path, "--no-browser") as server, Phones(chromium, server) as phones:
        host = phones.new(size=SMALL)
        start_a_club(host)
        invite = scan(host)
        for number, name in enumerate(NAMES[:3], 1):
            host.get_by_role("textbox", name=f"Player {number}").fill(name)
        press(host, "Add a guest", "Deal")
        tap(host, G1)

        dee, eve = (phones.new(invite, SMALL) for _ in range(2))
        say_who(dee, "Dee")
        dee.get_by_role("button", name="Yes, seat 4 is mine").click()
        expect_status(host, "Dee is eaten")
        say_who(eve, "Eve")
        expect(eve.get_by_role("heading", name="You are in the next game")).to_be_visible()

        # Ann is far ahead in the final, and has to go.
        tap(host, G2.removeprefix(G1))
        press(host, "Start the final")
        open_seat(host, "Ann")
        press(host, "Went home")
        expect_status(dee, "Bob wins")
        again = button(host, "Play again")
        expect(again).to_contain_text("Eve in for Ann")
        expect(again).to_be_in_viewport(ratio=1)
        hit(again)
        expect_tray(eve, "Eve’s cards")
        expect_seats(dee, "Eve", "Bob", "Cy", "Dee")

        tap(eve, "2S 3S 4S")
        expect_saved(eve)
        open_seat(host, "Bob")
        hit(host.get_by_role("link", name="Someone takes over"))
        host.get_by_label("Their name").fill("Flo")
        button(host, "Give the seat").click()
        expect(host.get_by_role("heading", name="Flo has the seat of Bob")).to_be_visible()
        expect_seats(eve, "Eve", "Flo", "Cy", "Dee")
        for phone in (dee, eve):
            phone.goto("about:blank")

        moved = f"http://moved.test:{server.port}"
        host.goto(moved)
        button(host, "Start a game").click()
        expect(host.get_by_role("heading", name="Played here before?")).to_be_visible()
        host.goto(moved + urlsplit(server.printed()).path)
        host.get_by_role("button", name="The club founded on").click()
        assert scan(host) == moved + urlsplit(invite).path
        eve.goto(scan(host))
        press(eve, "Eve", "Yes, I’m Eve")
        for name, cards in (("Flo", "3H 5H 6H"), ("Cy", "4D 5D 7D"), ("Dee", "8C 9C KC")):
            hit(seat(eve, name))
            tap(eve, cards)
        tap(eve, G.removeprefix(G1))
        expect_status(eve, "Eve wins")
        expect_saved(eve)

        key = {"Authorization": f"Bearer {invite.rpartition('/')[2]}"}
        rows = server.request("GET", "/api/standings", headers=key).json()["players"]
        assert {row["name"]: (row["wins"], row["games"]) for row in rows} == {
            "Bob": (1, 1),
            "Eve": (1, 1),
            "Ann": (0, 1),
            "Cy": (0, 2),
            "Dee": (0, 2),
            "Flo": (0, 1),
        }
        assert scorekeeper("clubs", "--data-dir", server.data_dir).stdout.count("Invite:") == 1


def test_going_home_is_undone_and_taken_back_from_the_seat(phones, club):
    game = club.play(G1)
    phone = phones.at(club, game, size=SMALL)
    undo, from_seat = (
        [button(phone, "Undo")],
        [seat(phone, "Bob"), button(phone, "Has not gone home")],
    )
    for way_back in (undo, from_seat):
        open_seat(phone, "Bob")
        expect_accessible(phone)
        press(phone, "Went home")
        expect(seat(phone, "Bob")).to_contain_text("went home")
        expect_saved(phone)
        assert club.reread(game)["left"] == [2]
        for control in way_back:
            hit(control)
        expect(seat(phone, "Bob")).not_to_contain_text("went home")
        expect_saved(phone)
        assert club.reread(game)["left"] == []


def test_someone_who_is_eaten_goes_home_from_their_seat(phones, club):
    phone = phones.at(club, club.play(G1), size=SMALL)
    for label, note in (("Went home", "went home"), ("Has not gone home", "out in round 1")):
        open_seat(phone, "Dee")
        with phone.expect_navigation():
            press(phone, label)
        expect(seat(phone, "Dee")).to_contain_text(note)
        expect_tray(phone, "Ann’s cards")


def test_with_people_waiting_the_same_seats_are_one_tap_away(phones, club):
    game = club.play(G2)
    eve = phones.new(f"/join/{club.key}", SMALL)
    say_who(eve, "Eve")
    eve.get_by_role("link", name="Watch the game").click()
    expect_no_keys(eve)
    expect(eve.get_by_role("heading", name="You are in the next game")).to_be_visible()
    club.go_on(game, G.removeprefix(G2))
    expect(button(eve, "Play again")).to_contain_text("Eve in for Dee · Bob deals")
    expect(button(eve, "Undo")).to_be_in_viewport(ratio=1)
    press(eve, "Same seats")
    expect_saved(eve)
    assert club.reread({"id": club.reread(game)["next"]})["players"][3]["name"] == "Dee"


def test_a_guests_seat_is_in_each_phones_language(phones, server, club):
    Browser(server, club.key).post(f"/clubs/{club.id}/seating", {"player-0": "Ann"})
    (game,) = club.ok("GET", "/games")["games"]
    for locale, name in (("en", "Player 3"), ("ru", "Игрок 3")):
        expect(phones.at(club, game, locale=locale).locator("#seat-3")).to_contain_text(name)


def test_the_tv_and_a_phone_follow_the_players_past_an_unfinished_game(phones, club):
    phone = phones.at(club, club.play(G1))
    tv = phone.context.new_page()
    tv.goto(f"/clubs/{club.id}/tv?live=1")
    expect_status(tv, "Dee is eaten")
    club.play(G, NAMES[3::-1])
    for screen in (tv, phone):
        expect_status(screen, "Dee wins")
