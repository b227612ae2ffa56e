"""Backups and imports while a table is playing."""

import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import datetime, timedelta

import pytest
import requests

from tests.clients import Club, body
from tests.server import UNLIMITED, Server, eventually, scorekeeper
from tests.store.file.folders import dump
from tests.table import NAMES, G, hands_of


@contextmanager
def playing(club):
    """The games finished so far by a table that plays on, and needs every hand saved at once."""
    finished, stop = [], threading.Event()

    def play():
        while not stop.wait(0.05) and len(finished) < 2000:
            finished.append(club.play(G))

    with ThreadPoolExecutor() as pool:
        table = pool.submit(play)
        try:
            eventually(lambda: finished)
            yield finished
        finally:
            stop.set()
            table.result()


def test_a_backup_made_during_play_brings_everything_back(tmp_path):
    server, backup = Server(tmp_path / "data", env=UNLIMITED), tmp_path / "games.db"
    with server:
        club = Club(server)
        cookies = server.request("GET", f"/join/{club.key}", allow_redirects=False).cookies
        with playing(club) as finished:
            before = list(finished)
            assert scorekeeper("backup", backup, "--data-dir", server.data_dir).returncode == 0
        lost = club.play(G)

        refused = scorekeeper("restore", backup, "--force", "--data-dir", server.data_dir)
        assert (refused.returncode, "Stop it" in refused.stderr) == (1, True)
        assert club.reread(lost) == lost

        # A kill leaves a -wal, which must not be played into the restored file.
        server.stop(signal.SIGKILL)
        for command in (["restore", backup, "--force"], ["check"]):
            done = scorekeeper(*command, "--data-dir", server.data_dir)
            assert done.returncode == 0, done.stderr
        server.start()
        assert [club.reread(game) for game in before] == before
        assert club.call("GET", f"/games/{lost['id']}").status_code == 404
        assert server.request("GET", f"/games/{before[0]['id']}", cookies=cookies).ok


def sheet_of(games):
    rows, start = ["game,played_at,round,player,cards"], datetime.fromisoformat("2020-01-01T20:00Z")
    seats = [(number, name) for number in (1, 2, 3) for name in NAMES[: 5 - number]]
    for game in range(games):
        played_at = (start + timedelta(hours=game)).isoformat()
        for (number, name), cards in zip(seats, hands_of(G), strict=True):
            rows.append(f"{game + 1},{played_at},{number},{name},{cards}")
    return {"data": "\n".join(rows), "headers": {"Content-Type": "text/csv"}}


def test_a_large_import_costs_a_running_game_no_hand(tmp_path):
    with Server(tmp_path / "data", env=UNLIMITED) as server:
        club = Club(server)
        with playing(club) as finished:
            imported = club.call("POST", "/import?similar=add", timeout=300, **sheet_of(1000))
        assert body(imported)["added"] == 1000
        assert [club.reread(game) for game in finished] == finished
    checked = scorekeeper("check", "--data-dir", server.data_dir)
    assert f"is sound. Games checked: {1000 + len(finished)}." in checked.stdout


class DiesInAnImport(Server):
    """It exits when every row is written, just before the commit."""

    PROGRAM = """
import os
from scorekeeper import cli
from scorekeeper.services.imports import storing

storing.adopt_nights = lambda *_: os._exit(9)
cli.main()
"""

    def command(self):
        return [sys.executable, "-c", self.PROGRAM, *super().command()[3:]]


def test_an_import_that_is_killed_stores_nothing(tmp_path):
    with DiesInAnImport(tmp_path / "data") as server:
        club, path = Club(server), server.data_dir / "scorekeeper.db"
        club.play(G)
        before = dump(path)
        with pytest.raises(requests.ConnectionError):
            club.call("POST", "/import?similar=add", **sheet_of(50))
        assert server.process.wait(timeout=30) == 9
    assert dump(path) == before
