"""A game's changes, a club's players and phones, and a request's key."""

import sqlite3
from contextlib import closing

from scorekeeper.store.limits import (
    LONGEST_REQUEST_KEY,
    MOST_CHANGES,
    MOST_PHONES,
    MOST_PLAYERS,
    SPARE_OWNER_PHONES,
)
from tests.clients import Club, InProcess, body, refusal, words

FULL = (422, "full")


def store_rows(store, sql, rows):
    """As a release without limits could have, and sooner than through requests."""
    with closing(sqlite3.connect(store.path)) as db, db:
        db.executemany(sql, rows)


def game_with(store, club, changes):
    """A game in which Ann's hand was corrected back and forth."""
    game = club.play("2S 3S 4S")
    club.send(game, {(1, 1): "2S 3S 5S"}, seen=2)
    sql = """
        INSERT INTO journal (game_id, version, at, entries)
        SELECT game_id, :version, at, entries FROM journal
        WHERE game_id = :game AND version = 2 + :version % 2
    """
    store_rows(store, sql, [{"game": game["id"], "version": v} for v in range(4, changes + 1)])
    return club.reread(game)


def test_a_game_takes_its_last_change_and_then_only_its_abandonment(store, club):
    game = game_with(store, club, MOST_CHANGES - 1)
    path = f"/games/{game['id']}"
    game = club.go_on(game, "3H 5H 6H")
    assert game["version"] == MOST_CHANGES

    refused = club.send(game, {(1, 3): "4D 5D 7D"})
    assert refusal(refused) == FULL
    assert "Abandon it" in body(refused)["detail"]
    assert refusal(club.call("PATCH", path, {"rules": {"jokers": True}})) == FULL
    assert body(club.send(game, {(1, 2): "3H 5H 6H"})) == game

    assert club.ok("PATCH", path, {"abandoned": True})["status"] == "abandoned"
    assert refusal(club.call("PATCH", path, {"abandoned": False})) == FULL


def test_a_game_that_is_over_the_limit_opens_is_abandoned_and_moves_to_another_club(
    app, store, club
):
    other = Club(InProcess(app))
    game = game_with(store, club, MOST_CHANGES + 200)
    assert game["version"] == MOST_CHANGES + 200
    club.ok("PATCH", f"/games/{game['id']}", {"abandoned": True})
    archive = club.call("GET", "/export.json").data
    assert other.ok("POST", "/import", data=archive)["added"] == 1


def test_a_full_roster_takes_no_new_name_and_plays_on(store, club):
    sql = "INSERT INTO players (id, club_id, name, name_key) VALUES (?1, ?2, ?1, ?1)"
    store_rows(store, sql, [(f"p{number}", club.id) for number in range(MOST_PLAYERS - 1)])
    assert refusal(club.call("POST", "/games", {"players": ["Ann", "Bob"]})) == FULL
    assert club.play(players=["Bob", "p1"])["status"] == "playing"
    assert refusal(club.call("POST", "/games", {"players": ["Ann", "Bob"]})) == FULL
    assert club.play(players=["Bob", "p2"])["status"] == "playing"


def test_a_full_club_lets_in_only_its_owner_who_can_make_room(app, store, club):
    sql = """
        INSERT INTO phones (club_id, number, browser, role, seen_at)
        VALUES (?1, ?2, ?2, 'member', '2026-03-06T19:00:00Z')
    """
    store_rows(store, sql, [(club.id, number) for number in range(1, MOST_PHONES)])

    def join(key):
        return app.test_client().get(f"/join/{key}", follow_redirects=True)

    assert join(club.key).status_code == 200
    assert "limit of 1000 phones" in words(join(club.key), 422)
    owners = [join(club.owner_key).status_code for _ in range(SPARE_OWNER_PHONES + 1)]
    assert owners == [200] * SPARE_OWNER_PHONES + [422]
    sql = "UPDATE phones SET browser = NULL WHERE club_id = ? AND number <= ?"
    store_rows(store, sql, [(club.id, SPARE_OWNER_PHONES + 1)])
    assert join(club.key).status_code == 200


def test_a_long_request_key_is_refused_unless_it_is_stored_already(store, club):
    def start(length):
        key = {"Idempotency-Key": "k" * length}
        return club.call("POST", "/games", {"players": ["Ann", "Bob"]}, headers=key)

    game = body(start(LONGEST_REQUEST_KEY))
    assert refusal(start(LONGEST_REQUEST_KEY + 1)) == (422, "invalid")
    store_rows(store, "UPDATE games SET request_key = ? WHERE id = ?", [("k" * 900, game["id"])])
    assert body(start(900)) == game


def test_an_invisible_name_is_refused_unless_it_is_stored_already(app, store, club):
    other = Club(InProcess(app))
    blank = "\u3164"
    ann = club.play(players=["Ann", "Bob"])["players"][0]["id"]
    for refused in (
        app.test_client().post("/api/clubs", json={"name": blank}),
        club.call("POST", "/games", {"players": [blank, "Bob"]}),
        club.call("PATCH", f"/players/{ann}", {"name": blank}),
    ):
        assert refusal(refused) == (422, "invalid")
        assert "visible" in body(refused)["detail"]

    store_rows(store, "UPDATE players SET name = ?1, name_key = ?1 WHERE id = ?2", [(blank, ann)])
    assert club.play(players=[blank, "Bob"])["players"][0]["id"] == ann
    archive = club.call("GET", "/export.json").data
    assert blank in other.ok("POST", "/import", data=archive)["new_players"]
