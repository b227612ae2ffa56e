"""The server is killed in the middle of play, again and again."""

import multiprocessing
import random
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import requests

from scorekeeper.cli.serving import serve
from scorekeeper.settings import Settings
from tests.clients import Club, body
from tests.server import Server, eventually, scorekeeper
from tests.table import NAMES, G, hands_of

KILLS = 50
PLACES = [(1, 1), (1, 2), (1, 3), (1, 4), (2, 1), (2, 2), (2, 3), (3, 1), (3, 2)]
HANDS = list(zip(PLACES, hands_of(G), strict=True))


class Forked(Server):
    """Forked from a process that has done the imports, which are most of what a start costs."""

    def start(self):
        forks = multiprocessing.get_context("forkserver")
        forks.set_forkserver_preload([serve.__module__])
        settings = Settings(self.data_dir, "127.0.0.1", self.port, rate_limits=False)
        self.process = forks.Process(target=serve, args=[settings], daemon=True)
        self.process.start()
        try:
            eventually(self.answers, seconds=60, what="the server")
        except BaseException:
            self.kill()
            raise
        return self

    def answers(self):
        with suppress(requests.ConnectionError):
            return self.request("GET", "/healthz").ok

    def kill(self):
        self.process.kill()
        self.process.join(30)
        return self.process.exitcode

    def __exit__(self, *_):
        self.kill()


class Table:
    """Plays G over and over, and like a phone sends again whatever got no answer."""

    def __init__(self, club, name):
        self.club, self.name = club, name
        self.acknowledged = {}
        self.game = None

    def play_until_cut_off(self):
        try:
            for _ in range(10_000):
                self.step()
        except requests.RequestException:
            return
        raise AssertionError("The server outlived its kill.")

    def step(self):
        if not self.game or len(self.acknowledged[self.game["id"]]) == len(HANDS):
            once = {"Idempotency-Key": f"{self.name}-{len(self.acknowledged)}"}
            self.game = self.club.ok("POST", "/games", {"players": NAMES[:4]}, headers=once)
            self.acknowledged[self.game["id"]] = {}
        saved = self.acknowledged[self.game["id"]]
        turn, cards = HANDS[len(saved)]
        response = self.club.send(self.game, {turn: cards})
        assert response.status_code == 200, response.text
        saved[turn] = cards

    def hands_saved(self):
        return sum(map(len, list(self.acknowledged.values())))

    def verify(self, game_id):
        game = body(self.club.call("GET", f"/games/{game_id}"))
        stored = {
            (each["round"], hand["seat"]): " ".join(hand["cards"])
            for each in game["rounds"]
            for hand in each["hands"]
        }
        assert self.acknowledged[game_id].items() <= stored.items()
        assert game["version"] == 1 + len(stored)
        for each in game["rounds"]:
            complete = len(each["hands"]) == 5 - each["round"]
            assert each["eaten"] == (5 - each["round"] if complete else None)
        assert (game["status"] == "finished") == (len(stored) == len(HANDS))


def test_fifty_kills_lose_no_acknowledged_hand(tmp_path):
    chance = random.Random(5)
    server = Forked(tmp_path / "data")
    with ThreadPoolExecutor() as pool, server:
        club = Club(server)
        tables = [Table(club, name) for name in "abc"]
        for _ in range(KILLS):
            before = tables[0].hands_saved()
            playing = [pool.submit(table.play_until_cut_off) for table in tables]
            eventually(lambda before=before: tables[0].hands_saved() > before)
            time.sleep(chance.uniform(0, 0.08))
            assert server.kill() == -signal.SIGKILL
            for each in playing:
                each.result()
            server.start()
            for table in tables:
                if table.game:
                    table.verify(table.game["id"])

        for table in tables:
            table.step()
            for game_id in table.acknowledged:
                table.verify(game_id)
    checked = scorekeeper("check", "--data-dir", server.data_dir)
    assert checked.returncode == 0, checked.stderr
    assert f"Games checked: {sum(len(table.acknowledged) for table in tables)}." in checked.stdout
