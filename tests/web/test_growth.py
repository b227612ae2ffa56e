"""A frame and a page grow with tonight's people and tables, and with nothing else."""

import pytest

from scorekeeper.services import clock
from scorekeeper.services.history import club_news
from scorekeeper.store import database, players
from scorekeeper.store.players import Player
from tests.history import FIRST_SEAT_WINS, add_games
from tests.table import G

pytestmark = pytest.mark.usefixtures("evening")
PAGES = ["events?game={}", "", "who", "lobby", "seating", "invite", "tv", "nights/tonight"]


@pytest.fixture(autouse=True)
def steps(monkeypatch):
    """Gets an item for each ten instructions that SQLite runs."""
    counted, connect = [], database.connect

    def counting(path):
        connection = connect(path)
        connection.set_progress_handler(lambda: counted.append(1), 10)
        return connection

    monkeypatch.setattr(database, "connect", counting)
    return counted


@pytest.fixture
def costs(club, phone, steps):
    """Each page's bytes and SQLite's work for it. The address of the club leads to the game."""

    def measure(game_id):
        found = {}
        for page in PAGES * 2:
            steps.clear()
            answer = phone.get(f"/clubs/{club.id}/{page.format(game_id)}", follow_redirects=True)
            assert answer.status_code == 200
            found[page] = len(answer.data), len(steps)
        return found

    return measure


def test_five_thousand_players_cost_what_two_hundred_do(store, club, costs):
    def fill(numbers):
        with store.write() as db:
            for n in numbers:
                players.add_imported(db, club.id, [Player(f"p{n:014}", f"Name {n:04}")])

    game = club.play(G)
    fill(range(196))
    few = costs(game["id"])
    fill(range(196, 4996))
    for page, (size, work) in costs(game["id"]).items():
        assert size == few[page][0], page
        assert work <= few[page][1] * 1.1, page


def test_a_crowded_night_costs_in_step_with_its_people(store, club, costs):
    def play(numbers):
        pairs = ([f"Name {(2 * n + seat) % 500:03}" for seat in (0, 1)] for n in numbers)
        return add_games(store, club, [(clock.now(), pair, FIRST_SEAT_WINS) for pair in pairs])[-1]

    fifth = costs(play(range(50)))
    for page, (size, work) in costs(play(range(50, 300))).items():
        # Five times the people, and six times the games.
        assert size < min(5 * fifth[page][0], 700 * 500), page
        assert work < 7 * fifth[page][1], page


def test_home_costs_the_same_however_long_the_history(store, club, phone, steps, monkeypatch):
    monkeypatch.setattr(club_news, "MOST_GAMES", 50)

    def cost_after(days_ago):
        nights = [clock.now(-24 * 60 * days) for days in days_ago for _ in range(5)]
        add_games(store, club, [(at, ["Ann", "Bob"], FIRST_SEAT_WINS) for at in nights])
        phone.get("/")
        steps.clear()
        assert "took the night" in phone.get("/").text
        return len(steps)

    few = cost_after(range(1, 21))
    assert cost_after(range(21, 201)) <= few * 1.1
