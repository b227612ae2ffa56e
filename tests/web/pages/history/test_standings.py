"""The standings' win rate, dates, guests and chart."""

import re

import pytest

from scorekeeper.names import GuestName
from tests.clients import words
from tests.history import FIRST_SEAT_WINS, add_games
from tests.table import NAMES
from tests.web.pressing import press

pytestmark = pytest.mark.usefixtures("evening")


@pytest.fixture
def won(store, club):
    """Adds a game for each pair, which the first wins."""

    def add(*pairs, at="2026-03-06T19:00:00Z"):
        add_games(store, club, [(at, pair, FIRST_SEAT_WINS) for pair in pairs])

    return add


@pytest.fixture
def standings(club, phone):
    return lambda query="": phone.get(f"/clubs/{club.id}/standings?{query}")


def rows(page):
    return re.findall(r"(=?\d) (\w+) (?:\d nights? won )?(\d) wins? (\d+%) (\d) game", words(page))


def test_they_sort_by_wins_or_by_win_rate_with_the_games_beside_it(phone, won, standings):
    won(*[["Ann", "Bob"]] * 3, ["Bob", "Ann"], ["Cy", "Ann"], ["Dee", "Bob"], ["Dee", "Bob"])
    won(["Eve", "Ann"], at="2025-03-06T19:00:00Z")
    by_wins = standings("from=2026-01-01")
    assert [row[:3] for row in rows(by_wins)] == [
        ("1", "Ann", "3"),
        ("2", "Dee", "2"),
        ("=3", "Bob", "1"),
        ("=3", "Cy", "1"),
    ]
    by_rate = press(phone, by_wins, "Win rate")
    assert rows(by_rate) == [
        ("=1", "Dee", "2", "100%", "2"),
        ("=1", "Cy", "1", "100%", "1"),
        ("3", "Ann", "3", "60%", "5"),
        ("4", "Bob", "1", "17%", "6"),
    ]
    assert "Ann leads" in words(by_rate)
    assert [row[1] for row in rows(press(phone, by_rate, "All time"))][:3] == ["Dee", "Cy", "Eve"]
    assert rows(press(phone, by_rate, "Wins")) == rows(by_wins)


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("from=2026-03-01", "since March 1"),
        ("from=2025-12-01", "since December 1, 2025"),
        ("to=2026-04-01", "until April 1"),
        ("from=2026-03-01&to=2026-04-01", "March 1 – April 1"),
        ("from=2026-03-06&to=2026-03-06", "March 6"),
    ],
)
def test_a_range_reads_as_words(won, standings, query, said):
    won(["Ann", "Bob"])
    assert f"After 1 game · {said} Wins" in words(standings(query))


def test_a_guests_wins_get_a_note_wherever_the_guest_is_not_listed(won, standings):
    guest = GuestName.numbered(1)
    won(["Ann", "Bob"])
    assert "uest" not in words(standings())
    won([guest, "Ann"], [guest, "Bob"])
    assert [row[2] for row in rows(standings())] == ["1", "0"]
    assert "After 3 games" in words(standings()) and "Guests won 2 games." in words(standings())
    assert "uest" not in words(standings("from=2026-03-06&to=2026-03-06"))


def test_a_club_of_guests_alone_is_told_where_its_wins_are(won, standings):
    won([GuestName.numbered(1), GuestName.numbered(2)])
    assert "A guest won 1 game." in words(standings())


def test_a_paper_nights_chart_has_no_times(club, standings):
    hands = ["1,Ann,2 3 4", "1,Bob,5 6 7", "2,Ann,8 9 10", "2,Bob,J Q K"]
    paper = "\n".join(["game,player,cards,round,played_at", *(f"{h},1,2020-03-06" for h in hands)])
    club.ok("POST", "/import", data=paper, content_type="text/csv", key=club.owner_key)
    page = standings("from=2020-03-06&to=2020-03-06")
    assert "The race for wins Ann Bob Game 2" in words(page)
    assert not re.search(r"\d:\d\d", page.text.partition("<main")[2])


def test_the_charts_faces_are_distinct_and_are_those_of_the_list(club, won, standings):
    won(*(NAMES[at : at + 2] for at in range(0, 8, 2)), ["Ivy", "Joe"])
    for player in club.ok("GET", "/standings")["players"]:
        club.ok("PATCH", f"/players/{player['id']}", {"creature": "🐙", "colour": 1})
    listed, _, chart = standings().text.partition('"standings bare"')[2].partition('"labels"')
    in_list, in_chart = (re.findall(r'face colour-(\d).*?ture="(.)"', t) for t in (listed, chart))
    assert in_chart == in_list[:8]
    assert [len(set(feature)) for feature in zip(*in_chart, strict=True)] == [8, 8]
