"""Another time zone moves games to other nights: the owner is asked, and all else goes along."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from scorekeeper.names import GuestName
from scorekeeper.services import clock
from scorekeeper.store import players
from tests.clients import Club, InProcess, Phone, words
from tests.history import FIRST_SEAT_WINS, add_games
from tests.web.outbox import Outbox

LOS_ANGELES, LONDON = "America/Los_Angeles", "Europe/London"
GUEST = GuestName.numbered(2)


@pytest.fixture
def club(app, at):
    """In September, 22:00 here is 06:00 in London."""
    at("18T23:30")
    return Club(InProcess(app), timezone=LOS_ANGELES)


@pytest.fixture
def at(time_machine):
    def move(time):
        moment = datetime.fromisoformat(f"2026-09-{time}").replace(tzinfo=ZoneInfo(LOS_ANGELES))
        time_machine.move_to(moment, tick=False)

    return move


@pytest.fixture
def play(store, club, at):
    def two_players(time, winner, loser):
        at(time)
        add_games(store, club, [(clock.now(), [winner, loser], FIRST_SEAT_WINS)])

    return two_players


@pytest.fixture
def move_to(app, club):
    def post(zone, **more):
        fields = {"timezone": zone, "confirmed": club.id} | more
        return Phone(app, club.owner_key).post(f"/clubs/{club.id}/settings", fields)

    return post


def nights(club, field):
    return {night["date"][-2:]: night[field] for night in club.ok("GET", "/nights")["nights"]}


def guests(store, club):
    with store.read() as db:
        found = players.with_guests(db, club.id)
    return sorted((each.guest_night[-2:], each.name) for each in found if each.guest)


def test_it_says_what_would_change_and_changes_nothing_until_asked(club, play, move_to):
    for day in ("04", "11"):
        play(f"{day}T20:00", "Ann", "Bob")
        play(f"{day}T21:00", "Ann", "Bob")
        play(f"{day}T23:00", "Bob" if day == "04" else "Ann", "Cy")
    question = move_to(LONDON, confirmed="", name="Sharks")
    assert (
        "Change the time zone to Europe/London? Games that move to another night: 2. "
        "Nights: 4 instead of 2. Nights whose champion changes: 1."
    ) in words(question)
    assert 'name="name" value="Sharks"' in question.text
    assert f'name="timezone" value="{LONDON}"' in question.text
    assert nights(club, "games") == {"04": 3, "11": 3}
    assert move_to(LONDON, name="Sharks").status_code == 303
    assert nights(club, "games") == {"04": 2, "05": 1, "11": 2, "12": 1}
    assert club.ok("GET", "/export.json")["club"] == {"name": "Sharks", "timezone": LONDON}


def test_it_asks_nothing_if_no_game_moves(club, play, move_to):
    play("04T20:00", "Ann", "Bob")
    assert move_to(LONDON, confirmed="").status_code == 303
    assert club.ok("GET", "/export.json")["club"]["timezone"] == LONDON


def test_a_sheets_date_alone_stays_that_date(app, club, move_to):
    move_to(LONDON)
    sheet = "game,date,round,player,cards\n1,2026-03-06,1,Ann,2 3 4\n1,2026-03-06,1,Bob,5 6 7\n"
    club.ok("POST", "/import", data=sheet)
    assert move_to(LOS_ANGELES, confirmed="").status_code == 303
    assert nights(club, "games") == {"06": 1}
    assert "PM" not in words(Phone(app, club.key).get(f"/clubs/{club.id}/games"))
    assert club.ok("POST", "/import", data=sheet)["skipped"] == 1


def test_guests_of_whole_nights_move_and_keep_their_numbers(store, club, play, move_to):
    play("04T23:00", GUEST, "Ann")
    play("05T23:00", GUEST, "Ann")
    move_to(LONDON)
    assert guests(store, club) == [("05", GUEST), ("06", GUEST)]


def test_a_split_guest_is_one_of_each_night_and_never_another_guest(store, club, play, move_to):
    play("04T20:00", GUEST, "Ann")
    play("04T23:00", GUEST, "Ann")
    play("05T20:00", "Ann", GUEST)
    move_to(LONDON)
    assert guests(store, club) == [("04", GUEST), ("05", GUEST), ("05", "Player 3")]
    table = club.ok("GET", "/standings?from=2026-09-05&to=2026-09-05")["players"]
    assert {row["name"]: row["wins"] for row in table} == {"Ann": 1, GUEST: 0, "Player 3": 1}


def test_targets_go_with_their_nights(club, play, move_to):
    for day, target in [("04", 3), ("05", None), ("06", 5)]:
        play(f"{day}T23:00", "Ann", "Bob")
        club.ok("PATCH", "/nights/tonight", {"target": target})
    move_to(LONDON)
    assert nights(club, "target") == {"05": 3, "06": None, "07": 5}


def test_tonight_goes_on_under_its_new_date(app, club, move_to, at):
    outbox = Outbox(app, club, "Eve")
    game = outbox.start(["Ann", 2], waiting=[3])["game"]
    outbox.say(target=2, word=True)
    before = outbox.club
    for zone, date in [(LONDON, "2026-09-19"), (LOS_ANGELES, "2026-09-18")]:
        move_to(zone)
        now = outbox.club
        assert [now["night"][key] for key in ("date", "target", "word")] == [date, 2, True]
        assert all(now[key] == before[key] for key in ("here", "tables", "guests"))
    assert outbox.deal(game)["game"]["players"] == game["players"]
    at("19T20:00")
    assert not club.ok("GET", "/nights/tonight")["ended"]
