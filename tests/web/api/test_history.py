import pytest

from scorekeeper.services import clock
from scorekeeper.services.history import game_list
from tests.clients import Club, InProcess, body
from tests.history import FIRST_SEAT_WINS, add_games
from tests.table import ANN, BOB, CY, G2, NAMES, G


def wins(club, period="all"):
    players = club.ok("GET", f"/standings?period={period}")["players"]
    return {player["name"]: player["wins"] for player in players}


def listed(club, query=""):
    """The ids on every page in turn."""
    ids, cursor = [], ""
    while cursor is not None:
        page = club.ok("GET", f"/games?{query}&cursor={cursor}")
        assert page["games"] or not ids
        ids, cursor = ids + [game["id"] for game in page["games"]], page["next"]
    return ids


def test_a_new_club_has_nothing(club):
    assert club.ok("GET", "/games") == {"games": [], "next": None}
    assert club.ok("GET", "/standings") == {"games": 0, "players": []}


def test_the_list_holds_whole_games_latest_first(club):
    games = [club.play(G), club.play(G2)]
    assert club.ok("GET", "/games")["games"] == games[::-1]


@pytest.mark.parametrize("limit", [1, 2, 3, 9, 10])
def test_pages_follow_the_date_played_and_miss_nothing(store, club, limit):
    days = [5, 1, 3, 3, 3, 9, 3, 2, 3]
    seats = [["Ann", "Cy" if number % 2 else "Bob"] for number in range(len(days))]
    played = [
        (f"2026-03-0{day}T19:00:00Z", s, FIRST_SEAT_WINS)
        for day, s in zip(days, seats, strict=True)
    ]
    ids = add_games(store, club, played)
    order = [5, 0, 8, 6, 4, 3, 2, 7, 1]
    assert listed(club, f"limit={limit}") == [ids[number] for number in order]
    assert listed(club, f"limit={limit}&player=Cy") == [ids[n] for n in order if n % 2]


def test_a_game_dealt_between_two_pages_repeats_nothing(club):
    older, _ = club.play(), club.play()
    cursor = club.ok("GET", "/games?limit=1")["next"]
    club.play()
    assert club.ok("GET", f"/games?cursor={cursor}") == {"games": [older], "next": None}


def test_a_huge_limit_gives_the_longest_page(club, monkeypatch):
    monkeypatch.setattr(game_list, "LONGEST_PAGE", 2)
    ids = [club.play()["id"] for _ in range(3)]
    assert len(club.ok("GET", f"/games?limit={10**30}")["games"]) == 2
    assert listed(club, f"limit={10**30}") == ids[::-1]


def test_a_player_is_given_by_id_or_by_name(club):
    game, _ = club.play(players=["Борис", "Ann"]), club.play()
    for player in (game["players"][0]["id"], "борис%20"):
        assert listed(club, f"player={player}") == [game["id"]]


def test_another_club_shows_nothing(app, club):
    ann = club.play(G)["players"][0]["id"]
    other = Club(InProcess(app))
    assert (listed(other), wins(other)) == ([], {})
    assert other.call("GET", f"/games?player={ann}").status_code == 404


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("/games?limit=0", 422, "limit"),
        ("/games?limit=few", 422, "limit"),
        ("/games?limit=" + "9" * 5000, 422, "limit"),
        ("/games?cursor=next", 422, "“next” is not a cursor"),
        ("/games?cursor=2026-03-06T19:00:00Z_" + "9" * 19, 422, "not a cursor"),
        ("/games?cursor=2026-03-06T19:00:00Z_٣", 422, "not a cursor"),
        ("/games?player=Zed", 404, "no player “Zed”"),
        ("/games?player=%00", 422, "control character"),
        ("/games?player=%ED%A0%80", 404, "no player"),
        ("/standings?period=week", 422, "period"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_query_is_refused_with_its_cause(club, path, status, cause):
    response = club.call("GET", path)
    assert response.status_code == status
    assert cause in body(response)["detail"]


def test_the_winner_leads_and_the_lowest_total_does_not(club):
    ann = club.play(G)["players"][0]["id"]
    first, *others = club.ok("GET", "/standings")["players"]
    assert first == {
        "id": ann,
        "name": "Ann",
        "rank": 1,
        "guest": False,
        "nights_won": 0,
        "games": 1,
        "wins": 1,
        "win_rate": 1,
        "creature": "🐙",
        "colour": 1,
        "expected_wins": 0.25,
    }
    assert [(other["rank"], other["wins"]) for other in others] == [(2, 0)] * 3


def test_the_last_hand_sent_again_and_four_rematches_make_one_win(club):
    game = club.play(G)
    assert club.send(game, {(3, BOB): "2C 7C 10C"}).status_code == 200
    for _ in range(4):
        club.ok("POST", f"/games/{game['id']}/rematch")
    assert len(listed(club)) == 2
    assert wins(club) == {"Ann": 1, "Bob": 0, "Cy": 0, "Dee": 0}


@pytest.mark.parametrize(
    ("hands", "resolve", "winners"),
    [
        ({(1, BOB): "3H 5H 7H"}, None, ["Ann"]),
        ({(3, ANN): "AS AH AD"}, None, ["Bob"]),
        ({(3, BOB): None}, None, []),
        ({(1, CY): "QS KS AS"}, "keep", ["Ann"]),
        ({(1, CY): "QS KS AS"}, "replay", []),
    ],
)
def test_the_standings_follow_a_correction(club, hands, resolve, winners):
    game = club.play(G)
    assert wins(club)["Ann"] == 1
    assert club.send(game, hands, seen=game["version"], resolve=resolve).status_code == 200
    assert wins(club) == {name: winners.count(name) for name in NAMES[:4] if winners}


def test_an_abandoned_game_is_listed_and_counts_nowhere_until_resumed(club):
    game = club.play(G)
    club.ok("PATCH", f"/games/{game['id']}", {"abandoned": True})
    assert (listed(club), wins(club)) == ([game["id"]], {})
    club.ok("PATCH", f"/games/{game['id']}", {"abandoned": False})
    assert wins(club)["Ann"] == 1


def test_wins_and_games_follow_a_rename_and_a_merge(club):
    games = [club.play(FIRST_SEAT_WINS, [name, "Ann"]) for name in ("Bob", "Robert")]
    bob, robert = (game["players"][0]["id"] for game in games)
    club.ok("PATCH", f"/players/{bob}", {"name": "Bobby"})
    assert wins(club) == {"Bobby": 1, "Robert": 1, "Ann": 0}
    club.ok("POST", f"/players/{robert}/merge", {"into": bob}, key=club.owner_key)
    assert wins(club) == {"Bobby": 2, "Ann": 0}
    assert listed(club, f"player={bob}") == [games[1]["id"], games[0]["id"]]


@pytest.mark.parametrize(
    ("now", "tonight", "year"),
    [
        ("2027-01-01T10:59:59Z", "Eve Flo", "Cy Dee Eve Flo"),
        ("2027-01-01T11:00:00Z", "Gus", "Gus"),
        ("2026-07-01T00:00:00Z", "", "Cy Dee Eve Flo"),
    ],
)
def test_a_night_and_a_year_end_at_six_on_the_clubs_clocks(
    app, store, monkeypatch, now, tonight, year
):
    club = Club(InProcess(app), timezone="America/New_York")
    won = {
        "Bob": "2026-01-01T10:59:59Z",
        "Cy": "2026-01-01T11:00:00Z",
        "Dee": "2026-12-31T10:59:59Z",
        "Eve": "2027-01-01T02:30:00Z",
        "Flo": "2027-01-01T05:20:00Z",
        "Gus": "2027-01-01T11:00:00Z",
    }
    add_games(store, club, [(at, [name, "Ann"], FIRST_SEAT_WINS) for name, at in won.items()])
    monkeypatch.setattr(clock, "now", lambda minutes=0: now)
    for period, winners in (("tonight", tonight.split()), ("year", year.split()), ("all", [*won])):
        assert [name for name, count in wins(club, period).items() if count] == winners
