"""Targets and endings through the archive."""

import pytest

from tests.clients import Club, InProcess, body
from tests.formats.files import send
from tests.history import FIRST_SEAT_WINS, add_games

pytestmark = pytest.mark.usefixtures("evening")


def nights_of(club):
    return [
        (night["date"], night["target"], night["ended"], [c["name"] for c in night["champions"]])
        for night in club.ok("GET", "/nights")["nights"]
    ]


@pytest.fixture
def played(store, club):
    """Three past nights, the last two with a target, and tonight's first game."""
    dates = [f"2020-03-{day}" for day in ("06", "13", "20")]
    add_games(store, club, [(f"{day}T19:00:00Z", ["Bob", "Ann"], FIRST_SEAT_WINS) for day in dates])
    club.ok("PATCH", f"/nights/{dates[1]}", {"target": 3})
    club.play(FIRST_SEAT_WINS, ["Ann", "Bob"])
    return club


@pytest.mark.parametrize(
    "tonight",
    [{}, {"ended": True}, {"target": None}, {"target": 1}, {"target": 1, "ended": False}],
    ids=str,
)
def test_nights_come_back_as_they_were(app, played, tonight):
    played.ok("PATCH", "/nights/tonight", tonight)
    archive, other = played.ok("GET", "/export.json"), Club(InProcess(app))
    send(other, archive)
    assert nights_of(other) == nights_of(played)
    assert other.ok("GET", "/export.json")["nights"] == archive["nights"]


def test_an_import_leaves_the_night_that_a_club_is_playing_alone(app, played):
    played.ok("PATCH", "/nights/tonight", {"ended": True})
    other = Club(InProcess(app))
    other.play()
    send(other, played.ok("GET", "/export.json"))
    assert [night[1:3] for night in nights_of(other)] == [
        (None, False),
        (3, True),
        (3, True),
        (None, True),
    ]


@pytest.mark.parametrize(
    ("nights", "cause"),
    [
        ([{"date": "2020-02-30"}], "nights 1: “2020-02-30” is not a date"),
        ([{"date": "2020-03-06", "target": 0}], "nights 1: target has a value of the wrong kind"),
        ([{"date": "2020-03-06"}] * 2, "nights 2: “2020-03-06” is in the archive twice"),
        (None, "holds just"),
    ],
)
def test_a_bad_night_is_named(played, nights, cause):
    archive = played.ok("GET", "/export.json") | {"nights": nights}
    assert cause in body(send(played, archive))["detail"]
