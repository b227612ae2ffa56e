"""Who went home, whose seat it is and when a game was played, through the API."""

import pytest

from scorekeeper.services import clock
from scorekeeper.store.file import checking
from tests.clients import body, refusal, words
from tests.table import G2, NAMES, G


def patch(club, game, **fields):
    return club.call("PATCH", f"/games/{game['id']}", fields)


def names(game):
    return [player["name"] for player in game["players"]]


def wins(club, query=""):
    return {row["name"]: row["wins"] for row in club.ok("GET", f"/standings{query}")["players"]}


@pytest.fixture(autouse=True)
def the_database_stays_sound(store):
    yield
    with store.read() as db:
        assert not list(checking.faults(db))


def test_going_home_in_the_final_and_taking_it_back(club, phone):
    game = body(patch(club, club.play(G2), left=[1]))
    assert (game["left"], game["winner"], game["rounds"][2]["reason"]) == ([1], 2, "left")
    assert body(patch(club, game, left=[1])) == game
    assert wins(club)["Bob"] == 1
    assert refusal(patch(club, game, left=[])) == (409, "stale")
    assert body(patch(club, game, left=[], seen=game["version"]))["status"] == "playing"
    log = words(phone.get(f"/games/{game['id']}/sheet"))
    assert "Round 3: Ann goes home. Ann forfeits round 3 by going home. Bob wins the game." in log
    assert "Ann has not gone home after all." in log


def test_every_page_of_the_history_shows_a_game_won_without_a_hand(club, phone):
    game = body(patch(club, club.play(), left=[2, 3, 4]))
    pages = [f"/games/{game['id']}/sheet", f"/clubs/{club.id}/history"]
    pages += [f"/clubs/{club.id}/standings", f"/clubs/{club.id}/players/{game['players'][0]['id']}"]
    for page in pages:
        assert "Ann" in words(phone.get(page))


def test_the_rematch_is_dealt_without_the_one_who_went_home(club):
    game = body(patch(club, club.play(G2), left=[2]))
    rematch = club.ok("POST", f"/games/{game['id']}/rematch")
    assert (names(rematch), rematch["dealer"]) == (["Ann", "Cy", "Dee"], 2)


def test_a_seat_of_one_finished_game_goes_to_another_player(club, phone):
    club.play(G)
    game = body(patch(club, club.play(G), seats=[{"seat": 1, "player": "Eve"}]))
    assert names(game) == ["Eve", "Bob", "Cy", "Dee"]
    assert body(patch(club, game, seats=[{"seat": 1, "player": "eve"}])) == game
    assert wins(club) == {"Ann": 1, "Eve": 1, "Bob": 0, "Cy": 0, "Dee": 0}
    log = words(phone.get(f"/games/{game['id']}/sheet"))
    assert "Ann wins the game." in log
    assert "Seat 1 goes from Ann to Eve." in log


def test_two_seats_can_be_swapped_and_nobody_gets_two(club):
    game = club.play(G)
    assert refusal(patch(club, game, seats=[{"seat": 1, "player": "Bob"}])) == (422, "invalid")
    swap = [{"seat": 1, "player": "Bob"}, {"seat": 2, "player": "Ann"}]
    assert names(body(patch(club, game, seats=swap))) == ["Bob", "Ann", "Cy", "Dee"]


def test_the_log_follows_a_merger_of_the_player_who_gave_up_a_seat(club, phone):
    game = club.play(G)
    patch(club, game, seats=[{"seat": 1, "player": "Eve"}])
    into = club.play(players=["Annie", "Bob"])["players"][0]["id"]
    path = f"/players/{game['players'][0]['id']}/merge"
    club.ok("POST", path, {"into": into}, key=club.owner_key)
    assert "from Annie to Eve" in words(phone.get(f"/games/{game['id']}/sheet"))


def test_a_refused_part_changes_nothing(club):
    game = club.play(G2)
    answer = patch(club, game, seats=[{"seat": 1, "player": "Eve"}], left=[4])
    assert refusal(answer) == (409, "not_playing")
    assert club.reread(game) == game


def test_dating_a_game_moves_it_to_that_night(club, phone):
    game = body(patch(club, club.play(G), played_at="2020-03-06T21:00:00+02:00"))
    assert game["played_at"] == "2020-03-06T19:00:00Z"
    assert (wins(club, "?period=tonight"), wins(club)["Ann"]) == ({}, 1)
    assert "to March 6, 2020, 7:00 PM." in words(phone.get(f"/games/{game['id']}/sheet"))


def test_a_game_and_its_rematch_can_be_sent_after_they_were_played(club):
    game = club.ok("POST", "/games", {"players": NAMES[:2], "played_at": "2020-03-06T19:00:00Z"})
    rematch = club.ok("POST", f"/games/{game['id']}/rematch", {"played_at": "2020-03-06T19:05:00"})
    assert [each["played_at"][11:] for each in (game, rematch)] == ["19:00:00Z", "19:05:00Z"]


@pytest.mark.parametrize("at", [clock.now(26 * 60), "0001-01-01T00:00:00+10:00", "soon"], ids=len)
def test_a_date_that_cannot_be_is_refused(club, at):
    answer = club.call("POST", "/games", {"players": NAMES[:2], "played_at": at})
    assert refusal(answer) == (422, "invalid")
    assert refusal(patch(club, club.play(), played_at=at)) == (422, "invalid")
