"""The routes that the game screen's outbox sends to."""

import pytest

from scorekeeper.store import games
from tests.clients import Club, InProcess
from tests.table import G1, G2, G
from tests.web.outbox import Outbox

pytestmark = pytest.mark.usefixtures("evening")


@pytest.fixture
def finished(outbox, club):
    return outbox.look(club.play(G))


@pytest.fixture
def deleted(store, club, finished):
    with store.write() as db:
        games.delete(db, club.id, finished["id"])
    return finished


def test_a_move_is_stored_once_however_often_it_comes(outbox, club):
    game = outbox.look(club.play())
    first, again = outbox.hand(game, "2S 3S 4S"), outbox.hand(game, "2S 3S 4S")
    assert first["game"]["rounds"][0]["hands"] == {"1": ["2S", "3S", "4S"]}
    assert (first["saved"], again["saved"], again["game"]) == (True, False, first["game"])


def test_a_move_on_a_stale_version_changes_neither_hands_nor_rules(outbox, club):
    started = club.play()
    seen = outbox.look(started)
    now = outbox.look(club.go_on(started, "2S 3S 4S"))
    assert outbox.hand(seen, "2S 3S JOKER=5", rules={"jokers": True}) == {
        "game": now,
        "saved": False,
    }


def test_the_referee_still_judges_a_move(outbox, club):
    game = outbox.look(club.play(G1))
    assert "already out" in outbox.hand(game, "2S 3S KC", 422)["detail"]
    assert outbox.look(game) == game


def test_a_restore_puts_back_struck_hands(outbox, finished):
    replayed = outbox.hand(finished, "AS AH AD", resolve="replay")["game"]
    assert len(replayed["rounds"]) == 2
    restored = outbox.move(replayed, kind="restore", rules={}, rounds=finished["rounds"])
    assert restored["game"]["rounds"] == finished["rounds"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"eaten": 1}, "The result of round 2 does not fit its cards."),
        ({"eaten": 4}, "does not follow"),
        ({"hands": {"1": ["2S", "6S", "7S"]}, "eaten": None}, "already out"),
        ({"hands": {"4": ["AS", "AH", "AD"]}, "eaten": None}, "does not follow"),
    ],
)
def test_a_restore_that_the_audit_refuses_changes_nothing(outbox, club, change, cause):
    game = outbox.look(club.play(G2))
    rounds = [game["rounds"][0], game["rounds"][1] | change]
    assert cause in outbox.move(game, 422, kind="restore", rules={}, rounds=rounds)["detail"]
    assert outbox.look(game) == game


def test_a_move_in_a_deleted_game_is_not_found(outbox, deleted):
    outbox.hand(deleted, "2S 3S AS", 404)


def test_a_move_cannot_reach_another_clubs_game(app, outbox):
    strangers = Club(InProcess(app))
    outbox.hand(Outbox(app, strangers).look(strangers.play()), "2S 3S 4S", 404)


def test_the_same_deal_twice_is_one_rematch(outbox, finished):
    first = outbox.deal(finished)
    assert first["ours"]
    assert outbox.deal(finished) == first
    assert outbox.look(finished)["next"] == first["game"]["id"]
    assert (first["game"]["players"], first["game"]["dealer"]) == (finished["players"], 2)


def test_a_rival_rematch_is_offered_until_the_table_rules_it_out(outbox, finished):
    rival = outbox.deal(finished, "theirs")["game"]
    assert outbox.deal(finished) == {
        "game": rival,
        "ours": False,
        "together": True,
        "covered": True,
    }
    apart = outbox.deal(finished, apart=[rival["id"]])
    assert apart["ours"]
    assert outbox.look(finished)["next"] == rival["id"] != apart["game"]["id"]


@pytest.fixture
def later_games(app, club, finished, time_machine):
    """The ids of three rematches that another phone dealt 15, 10 and 5 minutes ago."""
    dealt, other = [finished], Outbox(app, club)
    for key in "abc":
        dealt.append(other.deal(dealt[-1], key)["game"])
        time_machine.shift(300)
    return [game["id"] for game in dealt[1:]]


def test_a_phone_that_missed_games_is_offered_the_one_of_its_time(outbox, finished, later_games):
    first = outbox.deal(finished, ago=290)
    assert (first["game"]["id"], first["together"]) == (later_games[0], False)
    second = outbox.deal(finished, ago=290, apart=later_games[:1])
    assert (second["game"]["id"], second["together"]) == (later_games[2], True)


def test_going_onward_stops_at_the_game_that_was_being_played(outbox, finished, later_games):
    assert outbox.deal(finished, onward=True, ago=500)["game"]["id"] == later_games[1]
    assert outbox.deal(finished, onward=True)["game"]["id"] == later_games[2]


def test_the_time_alone_joins_no_deal_to_a_game_past_the_rematch(outbox, finished, later_games):
    assert outbox.deal(finished, onward=True)["together"] is False
    passed_over = outbox.deal(finished, onward=True, apart=later_games[1:])
    assert passed_over["game"]["id"] == later_games[0]


@pytest.mark.parametrize(("ago", "time"), [(0, "21:00"), (600, "20:50"), (7200, "19:00")])
def test_a_deal_is_dated_when_it_was_dealt(outbox, club, finished, time_machine, ago, time):
    time_machine.shift(3600)
    game = outbox.deal(finished, ago=ago)["game"]
    assert club.reread(game)["played_at"] == f"2026-09-18T{time}:00Z"


def test_play_again_on_a_game_that_is_dated_tomorrow_is_dated_now(
    outbox, club, finished, time_machine
):
    time_machine.shift(-86400)
    game = outbox.deal(finished)["game"]
    assert club.reread(game)["played_at"] == "2026-09-17T20:00:00Z"


def test_a_merged_player_keeps_their_seat(outbox, club, finished):
    annie = club.play(players=["Annie", "Eve"])["players"][0]["id"]
    ann = finished["players"][0]["id"]
    club.ok("POST", f"/players/{ann}/merge", {"into": annie}, key=club.owner_key)
    seated = outbox.deal(finished)["game"]["players"]
    assert [player["name"] for player in seated] == ["Annie", "Bob", "Cy", "Dee"]


def test_a_deal_is_stored_although_the_game_before_it_was_deleted(outbox, deleted):
    taken = outbox.deal(deleted)
    assert (taken["ours"], taken["game"]["players"]) == (True, deleted["players"])


def test_a_deal_for_an_unknown_player_says_whose_seat_it_is(outbox, finished):
    seats = [finished["players"][0]["id"], "nobody"]
    assert "seat 2" in outbox.deal(finished, players=seats, status=422)["detail"]


def test_a_deal_is_taken_back_without_a_trace_however_often_that_comes(outbox, club, finished):
    outbox.deal(finished)
    for _ in range(2):
        answer = outbox.move(finished, kind="undeal", key="new-1")
        assert answer == {"game": finished, "saved": True}
    assert [game["id"] for game in club.ok("GET", "/games")["games"]] == [finished["id"]]


def test_a_game_with_a_hand_is_not_taken_back(outbox, finished):
    dealt = outbox.deal(finished)["game"]
    outbox.hand(dealt, "2S 3S 4S")
    assert outbox.move(finished, kind="undeal", key="new-1")["game"]["next"] == dealt["id"]


def test_nor_is_another_phones_deal(app, outbox, club, finished):
    dealt = Outbox(app, club).deal(finished)["game"]
    assert outbox.move(finished, kind="undeal", key="new-1")["game"]["next"] == dealt["id"]
