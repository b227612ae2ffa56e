"""Play, backups, wrong clocks, damage and restores in any order, with the real server and commands.

No hand goes unless a phone that saw it is told. tests/js/simulation/ has what the phone then does.
"""

import random
import re
import shlex
import signal
from datetime import UTC, datetime, timedelta

import pytest

from scorekeeper.store.file.files import DATABASE
from tests.clients import Browser, Club, body
from tests.durability.test_clock import DAY, ServerWithClock
from tests.server import scorekeeper
from tests.table import G1, G2, G

CLOCKS = [0, 0, -600, 365 * DAY, -20 * 365 * DAY]


class Evening:
    """`seen` has each game as the phone was last shown it."""

    def __init__(self, server, rng):
        self.server, self.rng, self.club = server, rng, Club(server)
        self.phone, self.url = Browser(server, self.club.key), f"/clubs/{self.club.id}"
        assert self.phone.request("GET", f"{self.url}/holdings").ok  # Only now has it joined.
        self.seen, self.backups, self.has_gone_back = {}, [], False

    def shown(self, game_id):
        answer = self.phone.request("GET", f"{self.url}/table/{game_id}")
        return body(answer)["game"] if answer.ok else None

    def play(self):
        game = self.club.play(self.rng.choice([G1, G2, G]))
        now = datetime.now(UTC) + timedelta(seconds=self.server.seconds_off)
        assert abs(datetime.fromisoformat(game["played_at"]) - now) < timedelta(minutes=5)
        self.seen[game["id"]] = self.shown(game["id"])

    def reboot(self):
        self.server.reboot(self.rng.choice(CLOCKS))
        assert not self.told_of()

    def back_up(self):
        self.backups.append(self.server.data_dir.with_name(f"{len(self.backups)}.db"))
        self.run("backup", self.backups[-1], "--data-dir", self.server.data_dir)

    def go_back(self):
        self.server.stop()
        backup = self.rng.choice(self.backups)
        self.run("restore", backup, "--force", "--data-dir", self.server.data_dir)
        self.server.start()
        self.has_gone_back = True
        self.told_of()

    def damage(self):
        how = self.rng.choice([signal.SIGINT, signal.SIGKILL])
        self.server.stop(how)
        for part in self.server.data_dir.glob(f"{DATABASE}*"):
            part.write_bytes(b"\xff" * 8192)
        refused = scorekeeper(*self.server.command()[4:])
        self.run(*shlex.split(re.search("scorekeeper (restore .*)", refused.stderr)[1]))
        self.server.start()
        lost = self.told_of()
        # A stop leaves a backup of everything, which must be the one that is advised.
        assert how == signal.SIGKILL or self.has_gone_back or not lost
        self.has_gone_back |= bool(lost)

    def run(self, *words):
        done = scorekeeper(*words)
        assert done.returncode == 0, done.stderr

    def told_of(self):
        """The games that the server says are not as they were seen. That must be all of those."""
        outlines = [
            {"id": game["id"], "mark": game["marks"][-1], "next": game["next"]}
            | {"names": [player["name"] for player in game["players"]]}
            for game in self.seen.values()
        ]
        headers = {"Cookie": self.phone.cookie, "X-CSRFToken": self.phone.token}
        path, sent = f"{self.url}/seen", {"games": outlines}
        answer = body(self.server.request("POST", path, json=sent, headers=headers))
        told = {*answer["lost"], *(game["id"] for game in answer["games"])}
        now = {game_id: self.shown(game_id) for game_id in self.seen}
        assert told == {
            game_id
            for game_id, game in now.items()
            if not game or game["rounds"] != self.seen[game_id]["rounds"]
        }
        self.seen = {game_id: game for game_id, game in now.items() if game}
        return told


@pytest.mark.parametrize("seed", range(2))
def test_no_hand_goes_unsaid(tmp_path, seed):
    rng = random.Random(seed)
    with ServerWithClock(tmp_path / "data") as server:
        evening = Evening(server, rng)
        evening.back_up()
        evening.reboot()
        steps = [evening.reboot, evening.back_up, evening.go_back, *[evening.damage] * 2]
        for step in rng.sample(steps, len(steps)):
            evening.play()
            step()
