"""A game with no date counts in all-time figures, and in no night or period."""

import csv
from dataclasses import replace

import pytest

from scorekeeper.formats.archive.loading import Archive
from scorekeeper.game.game import Change, Game
from scorekeeper.game.sheet import Sheet
from scorekeeper.names import GuestName
from scorekeeper.services import clock
from scorekeeper.services.club import membership
from scorekeeper.services.ids import new_id
from scorekeeper.services.night.attendance import enrol
from scorekeeper.store import games, players
from tests.clients import words
from tests.history import FIRST_SEAT_WINS, journal
from tests.table import NAMES, G, hands_of
from tests.web.outbox import Outbox

pytestmark = pytest.mark.usefixtures("evening")
GUEST = GuestName.numbered(2)


@pytest.fixture
def outbox(app, club):
    return Outbox(app, club)


@pytest.fixture
def add_undated(store, club):
    def add(*names):
        found, entries = (
            membership.with_key(store, club.key).club,
            journal(2, hands_of(FIRST_SEAT_WINS)),
        )
        changes = [Change(clock.now(), None, None, each) for each in entries]
        with store.write() as db:
            never = clock.night_start(clock.NO_NIGHT, found.timezone)
            seated = [enrol(db, found, name, never).id for name in names]
            game = Game(new_id(), club.id, clock.now(), seated, changes, Sheet.read(names, entries))
            games.add(db, replace(game, origin=new_id(), undated=True))
        return club.reread({"id": game.id})

    return add


def guest_night(store, club, game):
    with store.read() as db:
        return players.by_id(db, club.id, club.reread(game)["players"][1]["id"]).guest_night


def test_two_of_them_leave_an_ended_night_untouched(club, outbox, add_undated):
    club.play(G)
    club.ok("PATCH", "/nights/tonight", {"target": 1})
    before = outbox.club, club.ok("GET", "/nights")
    for _ in range(2):
        add_undated("Bob", GUEST)
    assert (outbox.club, club.ok("GET", "/nights")) == before


def test_it_counts_in_all_time_and_in_no_period(club, add_undated):
    assert add_undated("Ann", "Bob")["undated"] is True
    (ann, _) = club.ok("GET", "/standings")["players"]
    assert (ann["wins"], ann["nights_won"]) == (1, 0)
    for query in (
        "period=tonight",
        "period=month",
        "period=year",
        "from=1800-01-01",
        "to=2030-01-01",
    ):
        assert club.ok("GET", f"/standings?{query}")["games"] == 0
    assert club.play()["undated"] is False


def test_the_day_of_its_import_never_becomes_a_night(club, outbox, add_undated, time_machine):
    add_undated("Ann", "Bob")
    time_machine.shift(7 * 86400)
    assert (club.ok("GET", "/nights")["nights"], outbox.club["usual"]) == ([], [])
    assert club.call("GET", "/nights/2026-09-18").status_code == 404
    assert club.ok("GET", "/standings")["players"][0]["nights_won"] == 0


def test_pages_say_no_date(club, outbox, add_undated):
    def page(path):
        return words(outbox.phone.get(path))

    game, _ = add_undated("Ann", GUEST), add_undated("Ann", "Bob")
    ann, guest = (f"players/{player['id']}" for player in game["players"])
    for path in ("games", "games?player=Ann", "records", "standings", ann, guest):
        assert "No date" in page(f"{outbox.url}/{path}"), path
        assert "Sep" not in page(f"{outbox.url}/{path}"), path
    assert "in a row Ann 2 wins No date" in page(f"{outbox.url}/records")
    assert "in a night" not in page(f"{outbox.url}/records")
    assert "No game has a date yet" in page(f"{outbox.url}/history")
    for query in ("from=2026-09-18", "from=2026-09-18&player=Ann"):
        assert "No game fits" in page(f"{outbox.url}/games?{query}")
    recap = page(f"/games/{game['id']}/sheet")
    assert "No date Set the date" in recap
    assert "BG Stats" not in recap


@pytest.mark.parametrize("by", ["page", "api"])
def test_dating_it_even_to_the_same_time_makes_it_a_game_of_that_night(
    store, club, outbox, add_undated, by
):
    game = add_undated("Ann", GUEST)
    path = f"/games/{game['id']}"
    if by == "page":
        assert 'name="played_at" value=""' in outbox.phone.get(f"{path}/seats").text
        outbox.phone.post(f"{path}/seats", {"played_at": "2026-09-18T20:00"})
    else:
        club.ok("PATCH", path, {"played_at": game["played_at"]})
    dated = club.reread(game)
    assert (dated["undated"], dated["played_at"]) == (False, game["played_at"])
    assert club.ok("GET", "/nights/tonight")["games"] == 1
    assert (guest_night(store, club, game), outbox.here) == ("2026-09-18", [])
    assert "changed from “No date” to September 18" in words(outbox.phone.get(f"{path}/sheet"))
    (archived,) = Archive(club.call("GET", "/export.json").data).games()
    assert (archived.undated, archived.changes[-1].entries[0].old) == (False, "")


def test_giving_a_seat_and_taking_it_back_dates_nothing_and_brings_nobody(
    store, club, outbox, add_undated
):
    game = add_undated("Ann", GUEST)
    path = f"/games/{game['id']}"
    given = club.ok("PATCH", path, {"seats": [{"seat": 2, "player": NAMES[2]}]})
    assert (given["undated"], outbox.here) == (True, [])
    holders = {"old": game["players"][1]["id"], "new": given["players"][1]["id"]}
    outbox.phone.post(f"{path}/seats/2/undo", holders)
    assert (club.reread(game)["players"], outbox.here) == (game["players"], [])
    assert guest_night(store, club, game) == clock.NO_NIGHT.isoformat()


def test_going_home_from_it_is_not_going_home_tonight(club, outbox, add_undated):
    club.play()
    game = club.send(add_undated("Ann", "Bob"), {(1, 2): None}, seen=3, resolve="replay").json
    club.ok("PATCH", f"/games/{game['id']}", {"left": [2]})
    assert outbox.here == NAMES[:4]


def test_exports_keep_it_undated(club, add_undated):
    add_undated("Ann", GUEST)
    rows = csv.DictReader(club.call("GET", "/export.csv").text.splitlines())
    assert {(row["played_at"], row["local_time"]) for row in rows} == {("", "")}
    club.play()
    archive = Archive(club.call("GET", "/export.json").data)
    assert [game.undated for game in archive.games()] == [True, False]
    assert {each.get("night") for each in archive.players.values()} == {None, "1899-12-30"}
