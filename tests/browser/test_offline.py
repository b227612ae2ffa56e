"""With the server out of reach, the phone keeps the score."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.phones import (
    Phones,
    as_shown,
    button,
    expect_alert,
    expect_no_keys,
    expect_saved,
    expect_status,
    expect_stored,
    expect_totals,
    expect_tray,
    from_menu,
    hit,
    press,
    seat,
    stored,
    tap,
)
from tests.clients import Club
from tests.table import G1, NAMES, G


def test_one_phone_plays_on_through_a_stopped_server(chromium, own_server):
    club = Club(own_server)
    game = club.play()
    with Phones(chromium, own_server) as phones:
        phone = phones.at(club, game)
        own_server.stop()
        tap(phone, G)
        expect_status(phone, "Ann wins Not saved yet")
        from_menu(phone, "History")
        expect_status(phone, "That needs the server")
        press(phone, "Play again")
        tap(phone, G)
        press(phone, "Play again")
        tap(phone, "2S 3S 4S")
        own_server.start()
        expect_saved(phone)
        games = club.ok("GET", "/games")["games"]
        assert [stored(club, each) for each in games] == ["2S 3S 4S", G, G]
        assert [each["dealer"] for each in games] == [3, 2, 1]
        assert phone.url.endswith(games[0]["id"])


@pytest.mark.parametrize(
    ("owner", "order"), [(None, ["Dee", "Cy", "Ann"]), ("Cy", ["Ann", "Cy", "Dee"])]
)
def test_each_hand_lands_on_the_seat_that_was_tapped(far_phones, wifi, club, owner, order):
    game = club.play()
    phone = far_phones.of(owner, club, game) if owner else far_phones.at(club, game)
    wifi.cut()
    first = {"Ann": "2S 3S 4S", "Bob": "8C 9C KC", "Cy": "4D 5D 7D", "Dee": "3H 5H 6H"}
    second = {"Ann": "2H 6S 7S", "Cy": "3D 8H 9H", "Dee": "10D JD QD"}
    for name, hand in first.items():
        hit(seat(phone, name))
        tap(phone, hand)
    press(phone, "Start round 2")
    for name in order:
        hit(seat(phone, name))
        expect_tray(phone, f"{name}’s cards")
        tap(phone, second[name])
    expect_status(phone, "Dee is eaten Not saved yet")
    wifi.mend()
    expect_stored(club, game, f"{' | '.join(first.values())} / {' | '.join(second.values())}")


def test_a_typo_is_fixed_in_a_round_that_was_entered_offline(far_phones, wifi, club):
    game = club.play()
    phone = far_phones.at(club, game)
    wifi.cut()
    tap(phone, G1)
    hit(phone.get_by_role("button", name=re.compile("^Cy")))
    expect_tray(phone, "Round 1: Cy", "4♦", "5♦", "7♦")
    press(phone, as_shown("Take out 7♦"))
    tap(phone, "8D")
    wifi.mend()
    expect_stored(club, game, G1.replace("7D", "8D"))


def test_one_phone_carries_on_for_a_stopped_server_and_the_others_follow(chromium, own_server):
    club = Club(own_server)
    game = club.play()
    with Phones(chromium, own_server) as phones:
        ann, bob, *_ = (phones.of(name, club, game) for name in NAMES[:4])
        expect_tray(bob, "Bob’s cards")
        own_server.stop()
        tap(bob, "8C 9C KC")
        expect_no_keys(bob)
        expect(bob.get_by_text("Any one phone can carry on")).to_be_in_viewport(ratio=1)
        expect(button(bob, "Play again")).to_be_hidden()

        rounds = [
            {"Ann": "2S 3S 4S", "Bob": "8C 9C KC", "Cy": "4D 5D 7D", "Dee": "3H 5H 6H"},
            {"Ann": "2H 6S 7S", "Cy": "3D 8H 9H", "Dee": "10D JD QD"},
            {"Ann": "4H 5S 6D", "Cy": "2C 7C 10C"},
        ]
        for hands in rounds:
            for name, hand in hands.items():
                if name != "Ann":
                    press(ann, f"Enter {name}’s cards")
                tap(ann, hand)
        press(ann, "Play again")
        tap(ann, "AS AH AD")
        own_server.start()
        expect_tray(bob, "Bob’s cards")
        tap(bob, "2S 3S 4S")
        assert stored(club, game) == " / ".join(" | ".join(each.values()) for each in rounds)
        latest, _ = club.ok("GET", "/games")["games"]
        expect_stored(club, latest, "AS AH AD | 2S 3S 4S")


def test_undo_works_offline(far_phones, wifi, club):
    game = club.play()
    phone = far_phones.at(club, game)
    wifi.cut()
    tap(phone, "2S 3S 4S | AH KH QH")
    press(phone, "Undo")
    tap(phone, "3H 5H 6H | 4D 5D 7D")
    expect_totals(phone, 9, 14, 16, 0)
    wifi.mend()
    expect_stored(club, game, "2S 3S 4S | 3H 5H 6H | 4D 5D 7D")


def test_a_queued_hand_that_is_refused_is_shown_also_after_a_reload(far_phones, wifi, club):
    game = club.play()
    phone = far_phones.at(club, game)
    wifi.cut()
    tap(phone, "2S 3S 4S | 3H 5H 6H")
    club.send(game, {(1, 4): "2S 9C KC"})
    wifi.mend()
    expect_alert(phone, "Dee already laid 2♠.")
    phone.reload()
    expect_tray(phone, "Ann’s cards", "2♠", "3♠", "4♠")
    tap(phone, "2H")
    expect_stored(club, game, "2H 3S 4S | 3H 5H 6H | - | 2S 9C KC")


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


def test_plain_http_warns_of_a_reload_only_with_no_server(far_phones, wifi, club):
    game = club.play()
    phone = far_phones.at(club, game)
    warnings = []
    phone.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.dismiss()))
    tap(phone, "2S")
    phone.reload()
    wifi.cut()
    tap(phone, "3S 4S")
    expect_status(phone, "1 game is only on this phone")
    assert warnings == []
    with phone.expect_event("dialog"):
        phone.evaluate("setTimeout(() => location.reload())")
    assert warnings == ["beforeunload"]
    expect_tray(phone, "Bob’s cards")


def test_plain_http_changes_seats_with_no_server_and_sends_from_any_page(far_phones, wifi, club):
    phone = far_phones.at(club, club.play(G1))
    expect(phone.locator("link[href$='extras.css']")).to_be_attached()
    phone.wait_for_function(
        "() => Object.values(localStorage).some((text) => text.includes('roster'))"
    )
    wifi.cut()
    tap(phone, G.removeprefix(G1))
    hit(phone.get_by_role("link", name="Change seats"))
    phone.get_by_role("textbox", name="Player 4").fill("Eve")
    press(phone, "Deal")
    tap(phone, "2S 3S 4S")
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


def test_a_second_visit_on_plain_http_needs_no_further_script(phones, club):
    game = club.play()
    phone = phones.at(club, game)
    tap(phone, "2S 3S 4S")
    expect_stored(club, game, "2S 3S 4S")
    fetched = []
    phone.on("request", lambda request: fetched.append(request.url))
    phone.reload()
    tap(phone, "3H 5H 6H")
    expect_stored(club, game, "2S 3S 4S | 3H 5H 6H")
    scripts = {url.rpartition("/")[2] for url in fetched if url.endswith(".js")}
    assert scripts - {"extras.js"} == {"game.js"}
