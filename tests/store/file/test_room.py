"""A disk keeps room for running games, whatever strangers send."""

import shutil

import pytest

from scorekeeper.app import create_app
from scorekeeper.refusals import NotSaved
from scorekeeper.settings import Settings
from scorekeeper.store import limits
from scorekeeper.store.file import backups, files
from scorekeeper.web.security import rate_limits
from tests.clients import Club, InProcess, Phone, body, refusal, words
from tests.store.file.folders import contents, filled
from tests.table import G

MB, GB = 1024**2, 1024**3


@pytest.fixture
def disk(monkeypatch):
    """Sets what the system says of the disk."""

    def of(total, free):
        monkeypatch.setattr(shutil, "disk_usage", lambda _: (total, total - free, free))

    return of


def has_room(store, needed=0):
    try:
        limits.check_room(store, needed)
    except NotSaved:
        return False
    return True


@pytest.mark.parametrize(
    ("total", "free", "needed", "fits"),
    [
        (8 * MB, 7 * MB, 0, True),
        (8 * MB, 1 * MB, 0, False),
        (8 * GB, 100 * MB, 0, True),
        (8 * GB, 60 * MB, 0, False),
        (8000 * GB, 100 * MB, 0, True),
        (8 * GB, 100 * MB, 1 * MB, True),
        # It would fit, but its backups would not.
        (8 * GB, 100 * MB, 10 * MB, False),
        (0, 0, 10 * MB, True),
    ],
)
def test_the_room_that_is_kept_suits_the_disk(store, disk, total, free, needed, fits):
    disk(total, free)
    for where in (store, store.path, store.path.parent):
        assert has_room(where, needed) == fits


def test_new_clubs_are_refused_while_games_go_on(app, club, disk):
    game = club.play("2S 3S 4S")
    disk(8 * GB, 30 * MB)
    answer = InProcess(app).request("POST", "/api/clubs", json={})
    assert refusal(answer) == (503, "not_saved")
    assert "disk is nearly full" in body(answer)["detail"]
    assert "disk is nearly full" in words(Phone(app).post("/start", {"new_club": "1"}), 503)
    assert club.go_on(game, "3H 5H 6H")["waiting_for"] == [3, 4]
    assert club.play(G)["status"] == "finished"


def test_one_address_cannot_use_up_the_room_for_hands(tmp_path, disk, monkeypatch):
    monkeypatch.setattr(rate_limits, "WRITES_WHEN_SHORT_OF_ROOM", "3 per day")
    app = create_app(Settings(tmp_path))
    stranger, friends = Club(InProcess(app)), Club(InProcess(app))
    friends.transport.client.environ_base["REMOTE_ADDR"] = "192.0.2.7"

    def deals():
        fields = {"players": ["Ann", "Bob"]}
        return [stranger.call("POST", "/games", fields).status_code for _ in range(5)]

    assert deals() == [201] * 5
    disk(8 * GB, 30 * MB)
    assert deals() == [201, 201, 201, 429, 429]
    assert friends.play("2S 3S 4S")["waiting_for"] == [2, 3, 4]
    disk(8 * GB, 1 * GB)
    assert deals() == [201] * 5
    app.extensions["site"].store.close()


def test_a_backup_leaves_the_last_room_to_hands(tmp_path, disk):
    path = filled(tmp_path)
    disk(8 * GB, 3 * path.stat().st_size)
    backups.daily(path)
    before = contents(tmp_path)
    disk(8 * GB, 1.5 * path.stat().st_size)
    with pytest.raises(files.DataError, match="nearly full"):
        backups.at_stop(path)
    assert contents(tmp_path) == before
