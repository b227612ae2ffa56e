"""A hand that cannot be written is refused with 503, and the same request works later."""

import os
import shutil
import sqlite3
from contextlib import closing, suppress

import pytest
from requests import RequestException

from scorekeeper.store import database
from tests.clients import Club, body
from tests.server import eventually, listening, scorekeeper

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
        health = server.request("GET", "/healthz", headers={"Accept": "application/json"})
        assert_not_saved(health, "disk is full")

        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)
        assert server.request("GET", "/healthz").status_code == 200
        saved = body(club.send(game, HAND))
        assert saved["version"] == game["version"] + 1
        assert next(snapshots) == saved
    assert scorekeeper("check", "--data-dir", server.data_dir).returncode == 0


def test_a_held_lock(app, store, club, monkeypatch):
    game = club.play("2S 3S 4S")
    with closing(sqlite3.connect(store.path)) as other_program, monkeypatch.context() as patch:
        patch.setattr(database, "WAIT_SECONDS", 0.2)
        other_program.execute("BEGIN IMMEDIATE")
        assert_not_saved(club.send(game, HAND), "busy")
        assert app.test_client().get("/healthz").status_code == 200
        assert club.reread(game) == game
    assert body(club.send(game, HAND))["version"] == game["version"] + 1


@pytest.mark.skipif(os.name == "nt", reason="Windows lets nobody move an open file.")
def test_a_data_folder_that_is_moved_or_deleted_under_the_server(server):
    club = Club(server)
    game = club.play("2S 3S 4S")
    elsewhere = server.data_dir.rename(server.data_dir.with_name("moved"))
    assert_not_saved(club.send(game, HAND), "moved or deleted")
    assert server.request("GET", "/healthz").status_code == 503
    elsewhere.rename(server.data_dir)
    game = body(club.send(game, HAND))
    assert game["waiting_for"] == [3, 4]

    shutil.rmtree(server.data_dir)
    assert_not_saved(club.send(game, {(1, 3): "4D 5D 7D"}), "moved or deleted")

    def exported():
        # No new connection can be opened, and the one that is left may be busy for a moment.
        with suppress(RequestException):
            return "3H 5H 6H" in club.call("GET", "/export.json").text

    assert eventually(exported)
    assert "export each club" in server.log.read_text()
