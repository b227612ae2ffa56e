"""A hand that cannot be written is refused with 503, and the same request works later."""

import sqlite3
from contextlib import closing

import pytest

from tests.clients import Club, body
from tests.server import listening, scorekeeper

HAND = {(1, 2): "3H 5H 6H"}


def assert_not_saved(response, cause):
    assert (response.status_code, body(response)["code"]) == (503, "not_saved")
    assert cause in body(response)["detail"]
    assert response.headers["Retry-After"]


def test_a_full_disk(server):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("Only Linux can limit the file size of a running process.")
    club = Club(server)
    game = club.play("2S 3S 4S")
    usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    # Room for part of the commit, so that a torn write is left in the -wal.
    room = (server.data_dir / "scorekeeper.db-wal").stat().st_size + 6000
    with listening(club, game) as snapshots:
        next(snapshots)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (room, usual[1]))
        for cards in ("7C 8C 9C", HAND[1, 2]):
            assert_not_saved(club.send(game, {(1, 2): cards}), "disk is full")
        assert club.reread(game) == game

        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)
        saved = body(club.send(game, HAND))
        assert saved["version"] == game["version"] + 1
        assert next(snapshots) == saved
    assert scorekeeper("check", "--data-dir", server.data_dir).returncode == 0


def test_a_held_lock(server):
    club = Club(server)
    game = club.play("2S 3S 4S")
    with closing(sqlite3.connect(server.data_dir / "scorekeeper.db")) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        assert_not_saved(club.send(game, HAND), "busy")
        assert club.reread(game) == game
    assert body(club.send(game, HAND))["version"] == game["version"] + 1
