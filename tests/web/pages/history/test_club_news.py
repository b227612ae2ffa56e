"""What Home says of the club. Tonight is Friday, September 18, 2026."""

import re
from datetime import UTC, datetime

import pytest

from scorekeeper.names import GuestName
from scorekeeper.services.history import club_news
from tests.clients import Phone, words
from tests.history import FIRST_SEAT_WINS, add_games
from tests.table import G1, NAMES, G
from tests.web.pressing import press

pytestmark = pytest.mark.usefixtures("evening")


@pytest.fixture
def won(store, club):
    """Adds a night on which each of these beats Zed."""

    def add(night, *winners):
        played = [(f"{night}T19:00:00Z", [name, "Zed"], FIRST_SEAT_WINS) for name in winners]
        add_games(store, club, played)

    return add


@pytest.fixture
def home(phone):
    return lambda: words(phone.get("/"))


def test_it_opens_on_the_last_champion_the_leader_and_the_usual_four(store, club, phone, won):
    won("2026-03-06", "Bob", "Bob")
    add_games(store, club, [("2026-09-11T19:00:00Z", NAMES[:4], G)])
    page = phone.get("/")
    assert words(page).startswith(
        "Last Friday · 1 game Ann took the night Bob leads the year: 2 wins, 67% Ann Bob Cy Dee "
        "Start a game Same four, or change them History Standings How to play Try a practice game"
    )
    ann = next(each for each in club.ok("GET", "/standings")["players"] if each["name"] == "Ann")
    assert re.findall('crowned".*?creature="(.)"', page.text) == [ann["creature"]]


@pytest.mark.parametrize(
    ("night", "said"),
    [("09-17", "Last night"), ("09-16", "Last Wednesday"), ("09-10", "September 10")],
)
def test_the_night_is_named_as_a_friend_would(won, home, night, said):
    won(f"2026-{night}", "Ann")
    assert home().startswith(f"{said} · 1 game")


def test_ties_are_shared(won, home):
    won("2026-09-11", "Ann", "Bob")
    assert "Ann and Bob shared the night Ann and Bob lead the year: 1 win each" in home()


def test_a_night_under_way_has_a_leader_and_no_crown_until_it_ends(club, phone, won, home):
    won("2026-09-11", "Bob")
    game = club.play(G1)
    assert "Bob took the night" in home() and "Back to the game" in home()
    club.go_on(game, G.removeprefix(G1))
    assert home().startswith("Tonight · 1 game Ann leads Ann and Bob lead the year")
    assert "crowned" not in phone.get("/").text
    club.ok("PATCH", "/nights/tonight", {"ended": True})
    assert "Ann takes the night" in home() and "crowned" in phone.get("/").text


def test_last_years_winner_stands_until_the_new_year_has_two_nights(won, home, time_machine):
    won("2026-03-06", "Ann", "Ann", "Bob")
    time_machine.move_to(datetime(2027, 1, 2, 20, tzinfo=UTC))
    assert "March 6, 2026 · 3 games Ann took the night Ann won 2026: 2 wins, 100%" in home()
    won("2027-01-01", "Bob", "Bob", "Bob")
    assert "Bob took the night Ann won 2026: 2 wins, 100%" in home()
    won("2027-01-02", "Cy")
    assert "Bob leads the year: 3 wins, 100%" in home()


def test_a_guest_takes_a_night_but_leads_no_year_and_is_not_usual(won, home):
    won("2026-09-11", GuestName.numbered(1))
    assert "Player 1 took the night Zed Start a game History" in home()


def test_a_game_dated_ahead_is_not_the_latest_night(won, home):
    won("2026-09-11", "Ann")
    won("2026-11-11", "Bob", "Bob")
    assert "Ann took the night Ann leads the year" in home()


def test_a_year_too_long_to_count_gives_way_to_the_latest_games(won, home, monkeypatch):
    monkeypatch.setattr(club_news, "MOST_GAMES", 3)
    won("2026-03-06", "Ann", "Ann", "Bob")
    assert "Ann leads the year" in home()
    won("2026-03-13", "Bob")
    assert "Most wins in the last 3 games: Bob, 2 wins, 100%" in home()


@pytest.mark.parametrize("is_member", [False, True])
def test_anyone_can_try_a_practice_game(app, club, is_member):
    phone = Phone(app, club.key if is_member else None)
    assert press(phone, phone.get("/"), "Try a practice game").request.path == "/practice"
