import json
import re

import pytest

from tests.clients import Club, InProcess, body, refusal
from tests.table import G1, G2, NAMES, G


def test_a_game_in_its_second_round(club):
    game = club.play(G1 + " / 2h 7s 6s")
    assert game["url"].endswith(f"/games/{game['id']}")
    assert {
        name: game[name] for name in ("version", "status", "round", "stock", "waiting_for")
    } == {
        "version": 6,
        "status": "playing",
        "round": 2,
        "stock": 19,
        "waiting_for": [2, 3],
    }
    assert [(p["seat"], p["name"], p["total"], p["place"]) for p in game["players"]] == [
        (1, "Ann", 24, None),
        (2, "Bob", 14, None),
        (3, "Cy", 16, None),
        (4, "Dee", 30, 4),
    ]
    assert (game["rounds"][0]["eaten"], game["rounds"][0]["reason"]) == (4, "highest")
    assert game["rounds"][1] == {
        "round": 2,
        "eaten": None,
        "reason": None,
        "hands": [{"seat": 1, "cards": ["2H", "7S", "6S"], "points": 15}],
    }
    assert club.reread(game) == game


def test_a_finished_game(club):
    game = club.play(G)
    assert (game["status"], game["winner"], game["round"], game["stock"]) == (
        "finished",
        1,
        None,
        None,
    )
    assert [player["place"] for player in game["players"]] == [1, 2, 3, 4]


def test_the_first_dealer_is_drawn_by_lot(club):
    dealers = {club.ok("POST", "/games", {"players": NAMES[:2]})["dealer"] for _ in range(40)}
    assert dealers == {1, 2}


def test_a_repeated_start_gives_the_same_game_in_its_own_club_only(app, club):
    def start(by):
        return by.ok("POST", "/games", {"players": NAMES[:4]}, headers={"Idempotency-Key": "x"})

    assert start(club)["id"] == start(club)["id"] != start(Club(InProcess(app)))["id"]


def test_names_match_within_a_club(club):
    first, second = club.play(players=["Ann", "Борис"]), club.play(players=["ann ", "борис"])
    assert first["players"] == second["players"]


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"players": ["Ann"]},
        {"players": ["Ann", "ANN"]},
        {"players": ["Ann", " "]},
        {"players": ["Ann", "B" * 41]},
        {"players": ["Ann", 2]},
        {"players": NAMES[:4], "dealer": 5},
        {"players": NAMES[:4], "rules": {"joker": True}},
        {"players": NAMES[:5], "rules": {"deal": "classic"}},
    ],
)
def test_a_start_that_makes_no_sense_leaves_nothing_behind(club, fields):
    assert refusal(club.call("POST", "/games", fields)) == (422, "invalid")
    assert club.ok("GET", "/export.json")["players"] == []


@pytest.mark.parametrize(
    ("path", "fields", "said"),
    [
        ("hands", {"hands": [{"round": 1, "seat": 1, "cards": [2, 3, 4]}]}, "“hands.0.cards.0”"),
        ("tiebreak", {"round": 1, "eaten": "x"}, "“eaten”: .* integer, or: .* 'lots'"),
    ],
)
def test_a_field_of_two_types_is_named_as_it_was_sent(club, path, fields, said):
    answer = club.call("POST", f"/games/{club.play()['id']}/{path}", fields)
    assert re.search(said, body(answer)["detail"])


def test_five_players_reshuffle(club):
    assert club.play(players=NAMES[:5])["rules"]["deal"] == "reshuffle"


@pytest.mark.parametrize(
    ("hands", "expected"),
    [
        ({(2, 5): "2 3 4"}, (422, "invalid")),
        ({(4, 1): "2 3 4"}, (422, "invalid")),
        ({(2, 1): "2 3"}, (422, "unreadable")),
        ({(2, 1): "2 3 joker"}, (422, "unreadable")),
        ({(2, 1): "2 3 joker=4"}, (422, "impossible")),
        ({(2, 1): "2H 6S 7S", (2, 2): "2H 8H 9H"}, (422, "impossible")),
        ({(2, 4): "2 3 4"}, (409, "not_playing")),
        (
            {(2, 1): "2 7 7", (2, 2): "2 9 9", (2, 3): "A A A", (3, 1): "J J J"},
            (409, "not_playing"),
        ),
        ({(1, 1): "2 3 4"}, (409, "stale")),
        ({(1, 1): None}, (409, "stale")),
    ],
)
def test_a_refusal_changes_nothing(club, hands, expected):
    game = club.play(G1)
    assert refusal(club.send(game, hands)) == expected
    assert club.reread(game) == game


def test_an_impossible_hand_says_where_to_look_and_what_would_allow_it(club):
    problem = body(club.send(club.play(G2), {(3, 1): "KC 5S 6D"}))
    assert problem["detail"] == "KC is already out: Dee laid it in round 1."
    assert (problem["card"], problem["held_by"]) == ("KC", [{"round": 1, "seat": 4}])
    assert [rules["deal"] for rules in problem["possible_under"]] == ["fresh", "reshuffle"]


def test_a_retry_changes_nothing(club):
    game = club.play(G)
    assert body(club.send(game, {(1, 1): ["4s", "2s", "3s"]})) == game


def test_a_correction_that_changes_the_outcome_needs_resolve(club):
    game = club.play(G)
    change, seen = {(1, 3): "QS KS AS"}, game["version"]
    assert refusal(club.send(game, change, seen=seen)) == (409, "changes_outcome")
    kept = body(club.send(game, change, seen=seen, resolve="keep"))
    assert (kept["winner"], kept["rounds"][0]["reason"]) == (1, "as-played")


def test_lots_are_drawn_once(club):
    game = club.play("2 3 4 | 3 5 6 | 9 10 J | 8 9 K", ties="ask")
    assert (game["status"], game["tied"]) == ("tied", [3, 4])
    lots = {"round": 1, "eaten": "lots"}
    drawn = [club.ok("POST", f"/games/{game['id']}/tiebreak", lots) for _ in range(10)]
    assert drawn[0]["rounds"][0]["eaten"] in (3, 4)
    assert drawn == [drawn[0]] * 10


def test_rules_change_and_a_game_is_abandoned_and_resumed(club):
    path = f"/games/{club.play(G1)['id']}"
    changed = club.ok("PATCH", path, {"rules": {"jokers": True}})
    assert changed["rules"] == {"deal": "classic", "jokers": True, "ties": "high-card"}
    assert refusal(club.call("PATCH", path, {"rules": {"ties": "ask"}})) == (422, "invalid")
    abandoned = club.ok("PATCH", path, {"abandoned": True})
    assert (abandoned["status"], abandoned["round"]) == ("abandoned", None)
    assert club.ok("PATCH", path, {"abandoned": False})["round"] == 2


def test_a_game_has_one_rematch_and_the_deal_goes_round(club):
    game, dealers = club.play(G, deal="finalists"), []
    for players in (None, ["Ann", "Eve", "Cy", "Flo"], None, None, NAMES[:6]):
        path = f"/games/{game['id']}/rematch"
        first, again = (club.call("POST", path, {"players": players}) for _ in range(2))
        assert (first.status_code, again.status_code) == (201, 200)
        game = body(first)
        assert body(again) == game
        dealers.append((game["dealer"], game["rules"]["deal"]))
    assert dealers == [*((seat, "finalists") for seat in (2, 3, 4, 1)), (2, "reshuffle")]


def test_events_give_the_game_now_and_after_each_change(server):
    club = Club(server)
    game = club.play()
    with club.call("GET", f"/games/{game['id']}/events", stream=True) as response:
        lines = (line for line in response.iter_lines(None) if line.startswith(b"data: "))
        assert json.loads(next(lines)[6:]) == game
        game = club.go_on(game, G)
        events = [json.loads(next(lines)[6:]) for _ in range(9)]
    assert [event["version"] for event in events] == list(range(2, 11))
    assert events[-1] == game
