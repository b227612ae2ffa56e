"""A game's date is its own, and the order of play survives a clock that steps back."""

from datetime import UTC, datetime, timedelta

import pytest

from scorekeeper.services.club import membership
from scorekeeper.services.night import evening
from tests.clients import Club, InProcess, Phone, words
from tests.table import NAMES, G
from tests.web.outbox import Outbox

pytestmark = pytest.mark.usefixtures("evening")
YEAR = timedelta(days=365)


@pytest.fixture
def outbox(app, club):
    return Outbox(app, club, "Ann")


@pytest.fixture
def at(time_machine):
    def move(time):
        time_machine.move_to(datetime.fromisoformat(f"2026-09-18T{time}Z"), tick=False)

    return move


@pytest.fixture
def ahead(club, outbox, time_machine):
    """A game that is still running, dealt a year ahead by a clock that is right again."""
    time_machine.shift(YEAR)
    game = club.play(players=["Ann", "Eve"])
    club.ok("PATCH", "/nights/tonight", {"target": 7, "ended": True})
    outbox.phone.get(f"/games/{game['id']}")
    time_machine.shift(-YEAR)
    return game


def listed(club, limit=50, **query):
    """Oldest first, read a page at a time."""
    ids, cursor = [], ""
    while cursor is not None:
        page = club.ok("GET", "/games", query_string={"limit": limit, "cursor": cursor, **query})
        ids, cursor = [*ids, *(game["id"] for game in page["games"])], page["next"]
    return ids[::-1]


def assert_order(club, outbox, games):
    ids = [game["id"] for game in games]
    assert list(outbox.club["night"]["counted"]) == ids
    assert listed(club) == listed(club, 1) == listed(club, 2, player="Ann") == ids


def test_a_game_of_next_year_is_nobodys_table(store, club, outbox, ahead):
    data = outbox.club
    assert (data["tables"], data["here"], data["seatings"], data["phones"]) == ([], [], [], [])
    assert (data["night"]["target"], data["night"]["ended"]) == (None, False)
    # A phone that still shows it would otherwise wait to be told of its table.
    assert data["latest"] == outbox.look(ahead)["serial"]
    assert evening.game_to_return_to(store, membership.with_key(store, club.key)) is None


def test_later_games_have_their_real_dates_and_a_race(club, outbox, ahead):
    game = club.play(G)
    assert game["played_at"] == "2026-09-18T20:00:00Z"
    assert club.ok("GET", "/nights/tonight")["games"] == 1
    assert [table["game"] for table in outbox.club["tables"]] == [game["id"]]
    assert outbox.here == NAMES[:4]


def test_a_phone_that_was_seen_next_year_checks_in_tonight(store, club, outbox, ahead):
    outbox.phone.get(f"/games/{ahead['id']}")
    assert outbox.here == ["Ann"]


def test_a_seat_at_next_years_game_brings_nobody_and_sends_nobody_home(club, outbox, ahead):
    club.play()
    given = outbox.phone.post(f"/games/{ahead['id']}/seats/1", {"name": "Fay"})
    assert (given.status_code, outbox.here) == (303, NAMES[:4])


def test_going_home_from_next_years_game_is_not_going_home_tonight(club, outbox, ahead):
    club.play()
    club.ok("PATCH", f"/games/{ahead['id']}", {"left": [1]})
    assert outbox.here == NAMES[:4]


def test_a_table_does_not_go_back_to_the_game_before_a_misdated_one(club, outbox, time_machine):
    first = club.play(G)
    time_machine.shift(YEAR)
    club.ok("POST", f"/games/{first['id']}/rematch", {})
    time_machine.shift(-YEAR)
    assert outbox.club["tables"] == []


def test_the_rematch_of_a_game_of_tomorrow_is_dated_now(club):
    game = club.ok("POST", "/games", {"players": NAMES[:4], "played_at": "2026-09-19T19:00:00Z"})
    rematch = club.ok("POST", f"/games/{club.go_on(game, G)['id']}/rematch", {})
    assert rematch["played_at"] == "2026-09-18T20:00:00Z"


def test_the_history_shows_a_game_of_the_future_and_leads_to_its_date(club, outbox, ahead):
    def pages():
        return [words(outbox.phone.get(path)) for path in paths]

    game = f"/games/{ahead['id']}"
    paths = [f"{outbox.url}/history", f"{outbox.url}/games", f"{game}/sheet"]
    assert all("ated in the future" in page for page in pages())
    assert f'href="{game}/seats#date"' in outbox.phone.get(f"{game}/sheet").text
    outbox.phone.post(f"{game}/seats", {"played_at": "2026-09-18T19:50"})
    assert not any("future" in page for page in pages())


def test_mending_the_date_brings_the_table_and_its_people(club, outbox, ahead):
    club.ok("PATCH", f"/games/{ahead['id']}", {"played_at": "2026-09-18T19:50:00Z"})
    assert [table["game"] for table in outbox.club["tables"]] == [ahead["id"]]
    assert (outbox.here, outbox.club["gone"]) == (["Ann", "Eve"], [])


@pytest.mark.parametrize("mend", ["date", "delete"])
def test_what_was_said_under_the_wrong_clock_goes_with_its_game(
    app, club, ahead, time_machine, mend
):
    if mend == "date":
        club.ok("PATCH", f"/games/{ahead['id']}", {"played_at": "2026-09-18T19:50:00Z"})
    else:
        Phone(app, club.owner_key).post(f"/games/{ahead['id']}/delete", {"confirmed": club.id})
    time_machine.shift(YEAR)
    night = club.ok("GET", "/nights/tonight")
    assert (night["target"], night["ended"]) == (None, False)


def test_a_step_back_across_six_in_the_morning_clears_no_table(club, outbox, time_machine):
    time_machine.move_to(datetime(2026, 9, 19, 6, 5, tzinfo=UTC), tick=False)
    game = club.play()
    time_machine.shift(-600)
    assert [table["game"] for table in outbox.club["tables"]] == [game["id"]]


@pytest.fixture
def stepped(club, at):
    """Won by Ann, Bob, Cy and Cy, with the clock ten minutes back before the third."""
    games = []
    for time, first in [("20:00", 0), ("20:10", 1), ("20:03", 2), ("20:13", 2)]:
        at(time)
        games.append(club.play(G, NAMES[first:4] + NAMES[:first]))
    return games


def test_a_step_back_changes_no_date_and_no_order(club, outbox, stepped):
    assert [game["played_at"][11:16] for game in stepped] == ["20:00", "20:10", "20:03", "20:13"]
    assert_order(club, outbox, stepped)
    assert "Most wins in a row Cy 2 wins Sep 18, 2026" in words(
        outbox.phone.get(f"{outbox.url}/records")
    )


def test_the_table_is_at_the_game_that_was_dealt_last(club, outbox, at):
    at("20:10")
    first = club.play(G)
    at("20:03")
    rematch = outbox.deal(first, ago=2)["game"]
    assert [(table["number"], table["game"]) for table in outbox.club["tables"]] == [
        (1, rematch["id"])
    ]


def test_a_late_game_and_a_dated_one_go_by_their_dates(club, outbox, stepped, at):
    at("20:30")
    late = outbox.start(["Ann", "Eve"], ago=3600)["game"]
    dated = club.ok("POST", "/games", {"players": NAMES[:2], "played_at": "2026-09-18T20:12:00Z"})
    assert_order(club, outbox, [late, *stepped[:3], dated, stepped[3]])
    club.ok("PATCH", f"/games/{stepped[3]['id']}", {"played_at": "2026-09-18T19:45:00Z"})
    assert_order(club, outbox, [late, stepped[3], *stepped[:3], dated])


def test_a_late_rematch_follows_its_game_but_one_that_a_person_dates_need_not(club, outbox, at):
    at("20:10")
    first = club.play(G)
    at("20:20")
    late = outbox.deal(first, ago=17 * 60)["game"]
    dated = club.ok("POST", f"/games/{late['id']}/rematch", {"played_at": "2026-09-18T19:00:00Z"})
    assert_order(club, outbox, [dated, first, late])


def test_with_a_steady_clock_a_deal_that_is_seconds_late_goes_by_its_date(club, outbox, at):
    at("20:00:05")
    prompt = club.play(G, ["Ann", "Bob", "Cy", "Dee"])
    at("20:00:08")
    assert_order(club, outbox, [outbox.start(["Ann", "Eve"], ago=8)["game"], prompt])


def test_a_rematch_still_follows_its_game_in_an_archive(app, club, at):
    at("20:10")
    game = club.play(G)
    for time in ("20:03", "20:06", "20:13"):
        at(time)
        game = club.go_on(club.ok("POST", f"/games/{game['id']}/rematch", {}), G)
    other = Club(InProcess(app))
    other.ok("POST", "/import", data=club.call("GET", "/export.json").data)
    times = [game["played_at"][11:16] for game in other.ok("GET", "/games")["games"]]
    assert times == ["20:13", "20:06", "20:03", "20:10"]


def test_one_game_under_a_clock_that_was_ahead_sends_nobody_home(club, outbox, time_machine):
    club.play(G)
    time_machine.shift(YEAR)
    club.play(G)
    time_machine.shift(-YEAR)
    assert (len(outbox.club["here"]), outbox.club["gone"]) == (4, [])
