"""With the server out of reach, the phone keeps the score."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.hosted import FIRST_WINS, deal, follow
from tests.browser.phones import (
    Phones,
    box,
    expect_no_keys,
    expect_saved,
    expect_status,
    expect_stored,
    expect_tray,
    from_menu,
    press,
    stored,
    tap,
)
from tests.clients import Club
from tests.table import G2, NAMES, G


def test_one_phone_carries_on_for_a_stopped_server_and_the_other_follows(chromium, own_server):
    club = Club(own_server)
    game = club.play(players=NAMES[:2])
    with Phones(chromium, own_server) as phones:
        ann, bob = (phones.of(name, club, game) for name in NAMES[:2])
        expect_tray(bob, "Bob’s cards")
        own_server.stop()
        tap(bob, "8C 9C KC")
        expect_no_keys(bob)
        expect(bob.get_by_text("Any one phone can carry on")).to_be_in_viewport(ratio=1)

        for _ in range(2):
            tap(ann, "2S 3S 4S")
            press(ann, "Enter Bob’s cards")
            tap(ann, "8C 9C KC")
            expect_status(ann, "Ann wins Not saved yet")
            press(ann, "Play again")
        tap(ann, "AS AH AD")
        from_menu(ann, "History")
        expect_status(ann, "That needs the server")
        # Or Bob would pass through the games as they arrive, and be asked before he gets keys.
        bob.context.set_offline(True)
        own_server.start()
        expect_saved(ann)
        bob.context.set_offline(False)
        latest, *earlier = games = club.ok("GET", "/games")["games"]
        assert [stored(club, each) for each in earlier] == [FIRST_WINS] * 2
        assert [each["dealer"] for each in games] == [1, 2, 1]
        for phone in (ann, bob):
            phone.wait_for_url(f"**/games/{latest['id']}")
        expect_tray(bob, "Bob’s cards")
        expect(bob.locator(".shield")).to_have_count(0)
        tap(bob, "2S 3S 4S")
        expect_stored(club, latest, "AS AH AD | 2S 3S 4S")


@pytest.mark.parametrize("first_page", ["/", "/games/{id}"])
def test_hands_left_unsent_by_the_first_release_are_sent(phones, club, first_page):
    game = club.play()
    phone = phones.new(f"/join/{club.key}")
    phone.goto("/rules")
    request = {"path": "hands", "fields": {"seen": 1}, "id": 0.5, "before": {"1-1": ""}}
    left = {
        "draft": {"hand": "1-2", "cards": ["3H", "5H"], "held": {}, "seen": 1},
        "parked": [],
        "outbox": [request | {"hands": {"1-1": "2S 3S 4S"}}],
        "refused": [],
    }
    entry = [f"shark:{game['id']}", json.dumps(left)]
    phone.evaluate("([key, text]) => localStorage.setItem(key, text)", entry)
    phone.goto(first_page.format(**game))
    expect_stored(club, game, "2S 3S 4S")
    phone.goto(f"/games/{game['id']}")
    expect_tray(phone, "Bob’s cards", "3♥", "5♥")
    assert phone.evaluate("([key]) => localStorage.getItem(key)", entry) is None


def test_plain_http_warns_of_a_reload_changes_seats_and_sends_from_any_page(far_phones, wifi, club):
    phone = far_phones.at(club, club.play(G2 + " / 4H 5S 6D"))
    warnings = []
    phone.on("dialog", lambda dialog: warnings.append(dialog.type))
    phone.once("dialog", lambda dialog: dialog.dismiss())
    tap(phone, "2C")
    phone.reload()
    expect_tray(phone, "Bob’s cards", "2♣")
    wifi.cut()
    tap(phone, "7C 10C")
    expect_status(phone, "1 game is only on this phone")
    assert warnings == []
    with phone.expect_event("dialog"):
        phone.evaluate("setTimeout(() => location.reload())")
    assert warnings == ["beforeunload"]

    follow(phone, "Change players")
    box(phone, 4).fill("Eve")
    deal(phone)
    tap(phone, "2S 3S 4S")
    phone.once("dialog", lambda dialog: dialog.accept())
    phone.goto("about:blank")
    wifi.mend()
    phone.goto("/rules")
    expect(phone.get_by_role("link", name="The games are saved now")).to_be_visible()
    second, first = club.ok("GET", "/games")["games"]
    assert (stored(club, first), stored(club, second)) == (G, "2S 3S 4S")
    assert [player["name"] for player in second["players"]] == ["Ann", "Bob", "Cy", "Eve"]


def test_one_clubs_game_page_sends_the_games_of_another(far_phones, wifi, club, server):
    game = club.play()
    phone = far_phones.at(club, game)
    other = Club(server)
    other_game = other.play()
    phone.goto(f"/join/{other.key}")
    phone.goto(f"/games/{game['id']}")
    wifi.cut()
    tap(phone, "2S 3S 4S")
    phone.on("dialog", lambda dialog: dialog.accept())
    phone.goto("about:blank")
    wifi.mend()
    assert stored(club, game) == ""
    phone.goto(f"/games/{other_game['id']}")
    expect_stored(club, game, "2S 3S 4S")
