"""The rules of a night, through the API."""

from datetime import date, timedelta

import pytest

from scorekeeper.services import clock
from tests.clients import Club, InProcess, refusal
from tests.history import FIRST_SEAT_WINS, add_games
from tests.table import G

pytestmark = pytest.mark.usefixtures("evening")


def win(club, winner, loser="Zed"):
    return club.play(FIRST_SEAT_WINS, [winner, loser])


def tonight(club, **changes):
    """Whether it has ended, and its champions, after these changes."""
    night = club.ok("PATCH" if changes else "GET", "/nights/tonight", changes or None)
    return night["ended"], [champion["name"] for champion in night["champions"]]


def long_ago(store, club, won):
    played = [(f"2020-{at}:00Z", [name, "Zed"], FIRST_SEAT_WINS) for at, name in won]
    return add_games(store, club, played)


def test_tonight_answers_before_its_first_game_and_is_not_listed(club):
    night = club.ok("GET", "/nights/tonight")
    assert night == {
        "date": clock.night_of(clock.now(), "UTC").isoformat(),
        "games": 0,
        "target": None,
        "ended": False,
        "champions": [],
        "players": [],
    }
    assert club.ok("GET", f"/nights/{night['date']}") == night
    assert club.ok("GET", "/nights") == {"nights": [], "next": None}
    assert tonight(club, ended=True) == (True, [])


def test_the_race_counts_finished_games_and_lists_everyone_dealt_in(club):
    club.play(G)
    club.play("", ["Eve", "Ann"])
    club.ok("PATCH", f"/games/{win(club, 'Flo')['id']}", {"abandoned": True})
    night = club.ok("GET", "/nights/tonight")
    race = [(p["name"], p["rank"], p["wins"], p["games"]) for p in night["players"]]
    assert night["games"] == 1
    assert race[:2] == [("Ann", 1, 1, 1), ("Bob", 2, 0, 1)]
    assert race[4:] == [("Eve", 2, 0, 0)]


def test_reaching_the_target_ends_it_and_a_correction_undoes_that(club):
    tonight(club, target=2)
    win(club, "Bob", "Ann")
    win(club, "Ann", "Bob")
    assert tonight(club) == (False, [])
    deciding = win(club, "Ann", "Bob")
    assert tonight(club) == (True, ["Ann"])
    club.send(deciding, {(1, 1): "K K K"}, seen=deciding["version"])
    assert tonight(club) == (True, ["Bob"])
    club.send(deciding, {(1, 1): None}, seen=deciding["version"] + 1)
    assert tonight(club) == (False, [])


@pytest.mark.parametrize("ending", [{"target": 1}, {"ended": True}])
def test_a_game_running_at_the_end_counts_and_a_tie_is_shared(club, ending):
    first, second = club.play("", ["Ann", "Cy"]), club.play("", ["Bob", "Dee"])
    club.go_on(first, FIRST_SEAT_WINS)
    assert tonight(club, **ending) == (True, ["Ann"])
    club.go_on(second, FIRST_SEAT_WINS)
    assert tonight(club) == (True, ["Ann", "Bob"])


def test_playing_on_opens_it_and_only_a_higher_target_ends_it_again(club):
    tonight(club, target=1)
    again = club.ok("POST", f"/games/{win(club, 'Ann', 'Bob')['id']}/rematch")
    assert tonight(club) == (False, [])
    club.go_on(again, "5 6 7 | 2 3 4")
    assert tonight(club) == (False, [])
    assert tonight(club, target=2) == (False, [])
    win(club, "Bob")
    assert tonight(club) == (True, ["Bob"])


def test_a_deal_opens_what_the_table_ended_and_a_refused_or_repeated_one_does_not(club):
    def deal(key, *players):
        return club.call("POST", "/games", {"players": players}, headers={"Idempotency-Key": key})

    first = win(club, "Ann")
    deal("one", "Bob", "Cy")
    club.ok("POST", f"/games/{first['id']}/rematch")
    tonight(club, ended=True)
    deal("one", "Bob", "Cy")
    club.ok("POST", f"/games/{first['id']}/rematch")
    assert deal("two", "Bob", "bob").status_code == 422
    assert tonight(club) == (True, ["Ann"])
    club.ok("PATCH", f"/games/{club.play()['id']}", {"abandoned": True})
    assert tonight(club) == (False, [])


def test_a_correction_that_reaches_the_target_in_an_earlier_game_keeps_it_ended(club):
    tonight(club, target=2)
    _, second, _ = win(club, "Ann", "Bob"), win(club, "Bob", "Ann"), win(club, "Ann", "Bob")
    club.send(second, {(1, 1): "K K K"}, seen=second["version"])
    assert tonight(club) == (True, ["Ann"])


def test_a_game_from_before_the_end_that_is_sent_late_counts_and_opens_nothing(club):
    win(club, "Ann")
    tonight(club, ended=True)
    late = club.ok("POST", "/games", {"players": ["Bob", "Zed"], "played_at": clock.now(-10)})
    club.go_on(late, FIRST_SEAT_WINS)
    assert tonight(club) == (True, ["Ann", "Bob"])


def test_the_table_can_take_an_ending_back(club):
    win(club, "Ann")
    tonight(club, ended=True, target=2)
    assert tonight(club, ended=False) == (False, [])
    win(club, "Ann")
    assert tonight(club) == (True, ["Ann"])
    assert tonight(club, ended=False) == (False, [])
    assert tonight(club, target=2) == (False, [])
    tonight(club, target=None)
    assert tonight(club, target=2) == (True, ["Ann"])


def test_the_next_night_remembers_the_last_target(store, club):
    long_ago(store, club, [("03-06T19:00", "Ann"), ("03-13T19:00", "Ann"), ("03-20T19:00", "Ann")])

    def targets():
        nights = club.ok("GET", "/nights")["nights"][::-1]
        return [night["target"] for night in (*nights, club.ok("GET", "/nights/tonight"))]

    club.ok("PATCH", "/nights/2020-03-13", {"target": 3})
    assert targets() == [None, 3, 3, 3]
    tonight(club, ended=True)
    assert targets() == [None, 3, 3, 3]
    tonight(club, target=None)
    assert targets() == [None, 3, 3, None]


def test_past_nights_have_ended_and_come_a_page_at_a_time(app, store):
    club = Club(InProcess(app), timezone="America/New_York")
    # Clocks went forward on the 8th, so that 10:00 in UTC was 06:00 there.
    won = [("03-07T02:00", "Ann"), ("03-07T10:59", "Bob"), ("03-08T09:59", "Cy")]
    long_ago(store, club, [*won, ("03-08T10:00", "Dee")])
    first = club.ok("GET", "/nights?limit=2")
    second = club.ok("GET", f"/nights?limit=2&cursor={first['next']}")
    assert second["next"] is None
    assert [
        (night["date"], night["games"], night["ended"], [c["name"] for c in night["champions"]])
        for night in first["nights"] + second["nights"]
    ] == [
        ("2020-03-08", 1, True, ["Dee"]),
        ("2020-03-07", 1, True, ["Cy"]),
        ("2020-03-06", 2, True, ["Ann", "Bob"]),
    ]


def test_standings_cover_any_nights_and_count_those_won(store, club):
    won = [("03-06T19:00", "Ann"), ("03-07T00:20", "Bob"), ("04-01T19:00", "Ann")]
    long_ago(store, club, won)
    win(club, "Bob")

    def standings(query):
        players = club.ok("GET", f"/standings?{query}")["players"]
        return {p["name"]: (p["wins"], p["nights_won"]) for p in players if p["wins"]}

    assert standings("from=2020-03-06&to=2020-03-06") == {"Ann": (1, 1), "Bob": (1, 1)}
    assert standings("from=2020-03-07") == {"Ann": (1, 1), "Bob": (1, 0)}
    assert standings("period=month") == {"Bob": (1, 0)}
    tonight(club, ended=True)
    assert standings("") == {"Ann": (2, 2), "Bob": (2, 2)}


def test_clubs_have_their_own_nights(app, club):
    other = Club(InProcess(app))
    win(club, "Ann")
    tonight(club, target=5, ended=True)
    win(other, "Bob")
    assert tonight(club) == (True, ["Ann"])
    assert (other.ok("GET", "/nights/tonight")["target"], tonight(other)) == (None, (False, []))


@pytest.mark.parametrize(
    ("method", "path", "fields", "status"),
    [
        ("GET", "/nights/soon", None, 422),
        ("GET", "/nights/2020-02-30", None, 422),
        ("GET", "/nights/2020-03-05", None, 404),
        ("GET", f"/nights/{date.max}", None, 404),
        ("GET", f"/nights/{date.min + timedelta(1)}", None, 404),
        ("GET", "/nights?cursor=x", None, 422),
        ("GET", "/standings?from=x", None, 422),
        ("PATCH", "/nights/2020-03-05", {"target": 3}, 404),
        ("PATCH", "/nights/2020-03-06", {"target": 3, "ended": False}, 422),
        ("PATCH", "/nights/tonight", {"target": 0}, 422),
        ("PATCH", "/nights/tonight", {"target": True}, 422),
    ],
)
def test_a_refusal_changes_nothing(store, club, method, path, fields, status):
    long_ago(store, club, [("03-06T19:00", "Ann")])
    assert refusal(club.call(method, path, fields))[0] == status
    assert club.ok("GET", "/nights/tonight")["target"] is None
