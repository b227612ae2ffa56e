"""Requests that arrive at once, at one server and at two that share a database."""

import copy
import itertools
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.clients import Club, body
from tests.server import Server, listening, scorekeeper
from tests.table import G1, G, hands_of

TRIES = 10


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    data_dir = tmp_path_factory.mktemp("races") / "data"
    with Server(data_dir) as one, Server(data_dir) as other:
        yield one, other
    checked = scorekeeper("check", "--data-dir", data_dir)
    assert checked.returncode == 0, checked.stderr


@pytest.fixture(params=[1, 2], ids=["one server", "two servers"])
def doors(request, servers):
    """One club, by way of each server in the race."""
    club = Club(servers[0])
    elsewhere = copy.copy(club)
    elsewhere.transport = servers[1]
    return [club, elsewhere][: request.param]


def at_once(doors, calls):
    """The responses to `call(club)` for each call, spread over the servers."""
    start = threading.Barrier(len(calls))

    def run(call, club):
        start.wait(timeout=30)
        return call(club)

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls, itertools.cycle(doors)))


def sending(game, hands, **more):
    return lambda club: club.send(game, hands, **more)


def outcomes(responses):
    return sorted(body(response).get("code", "saved") for response in responses)


def first_round(game):
    return {hand["seat"]: " ".join(hand["cards"]) for hand in game["rounds"][0]["hands"]}


def test_four_hands_at_once_all_count_and_rule_the_round_once(doors):
    hands = dict(enumerate(hands_of(G1), 1))
    for _ in range(TRIES):
        game = doors[0].play()
        calls = [sending(game, {(1, seat): cards}, seen=1) for seat, cards in hands.items()]
        responses = at_once(doors, calls)
        assert sorted(body(response)["version"] for response in responses) == [2, 3, 4, 5]
        game = doors[-1].reread(game)
        assert first_round(game) == hands
        assert [each["eaten"] for each in game["rounds"]] == [4, None]


def test_one_hand_sent_ten_times_is_stored_once(doors):
    for _ in range(TRIES):
        game = doors[0].play()
        responses = at_once(doors, [sending(game, {(1, 1): "2S 3S 4S"})] * 10)
        assert outcomes(responses) == ["saved"] * 10
        assert doors[-1].reread(game)["version"] == 2


def test_of_two_players_claiming_one_card_one_gets_it(doors):
    claims = {1: "AS 2H 3H", 2: "AS 4H 5H"}
    for _ in range(TRIES):
        game = doors[0].play()
        responses = at_once(doors, [sending(game, {(1, s): c}) for s, c in claims.items()])
        assert outcomes(responses) == ["impossible", "saved"]
        seat = 1 if responses[0].ok else 2
        assert first_round(doors[-1].reread(game)) == {seat: claims[seat]}


def test_of_two_corrections_of_one_hand_the_second_is_told(doors):
    fixes = ["2S 3S 5S", "2S 3S 6S"]
    for _ in range(TRIES):
        game = doors[0].play("2S 3S 4S")
        calls = [sending(game, {(1, 1): cards}, seen=game["version"]) for cards in fixes]
        responses = at_once(doors, calls)
        assert outcomes(responses) == ["saved", "stale"]
        assert first_round(doors[-1].reread(game)) == {1: fixes[0 if responses[0].ok else 1]}


def test_four_rematches_make_one_game(doors):
    for _ in range(TRIES):
        path = f"/games/{doors[0].play(G)['id']}/rematch"
        responses = at_once(doors, [lambda club, path=path: club.call("POST", path, {})] * 4)
        assert sorted(response.status_code for response in responses) == [200, 200, 200, 201]
        assert len({body(response)["id"] for response in responses}) == 1
    assert len(doors[-1].ok("GET", "/games?limit=50")["games"]) == 2 * TRIES


def test_a_retry_that_arrives_after_an_undo_does_not_bring_the_hand_back(doors):
    game = doors[0].play()
    retry, undo = sending(game, {(1, 1): "2S 3S 4S"}, seen=1), sending(game, {(1, 1): None}, seen=2)
    assert outcomes([retry(doors[0]), undo(doors[0])]) == ["saved", "saved"]
    assert outcomes([retry(doors[-1])]) == ["stale"]
    assert first_round(doors[0].reread(game)) == {}


def test_an_undo_wins_whichever_way_it_races_with_a_retry(doors):
    for _ in range(TRIES):
        game = doors[0].play("2S 3S 4S")
        calls = [sending(game, {(1, 1): None}, seen=2), sending(game, {(1, 1): "2S 3S 4S"}, seen=1)]
        assert at_once(doors, calls)[0].ok
        game = doors[-1].reread(game)
        assert (first_round(game), game["version"]) == ({}, 3)


def test_a_stream_hears_each_change_once_wherever_it_was_made(doors):
    game = doors[0].play()
    with listening(doors[-1], game) as snapshots:
        assert next(snapshots)["version"] == 1
        for cards, club in zip(hands_of(G), itertools.cycle(doors)):
            game = club.go_on(game, cards)
            heard = next(snapshots)
            assert (heard["version"], heard["rounds"]) == (game["version"], game["rounds"])
