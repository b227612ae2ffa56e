"""The server's side of the simulation: the real app on a real database, behind Node's pipes.

`python -m tests.js.referee 1 250` plays those seeds, and tells how each failure came about.
`--scripts FOLDER` plays them with another copy of static/js.
"""

import argparse
import json
import subprocess
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import time_machine

from scorekeeper.app import create_app
from scorekeeper.settings import Settings
from tests.clients import Club, InProcess, Phone
from tests.node import node_program
from tests.server import ROOT
from tests.table import NAMES

MAIN = Path(__file__).parent / "simulation" / "main.js"
SCRIPTS = ROOT / "static" / "js"


class Referee:
    """Each public method answers one kind of message from simulation/server.js."""

    def __init__(self, app):
        self.app, self.store = app, app.extensions["site"].store
        self.club, self.phones, self.games = None, [], []

    def open(self, size, owners, rules):
        self.club = Club(InProcess(self.app))
        first = self.club.play(players=NAMES[:size], **rules)
        self.phones = [self._join(first, seat) for seat in owners]
        self.games = [first["id"]]
        return {"club": self.club.id, "game": first["id"]}

    def request(self, phone, address, method="GET", headers=None, body=None):
        """The answer, and the `news`: the club and the games whose streams it has woken."""
        listener = self.store.broadcast.listen([self.club.id, *self.games], most=1)
        client = self.phones[phone].client
        with client.open(address, method=method, headers=headers, data=body) as response:
            answer = {"status": response.status_code, "text": response.text}
        self.store.broadcast.leave(listener)
        news = [listener.inbox.get().topic for _ in range(listener.inbox.qsize())]
        if self.club.id in news:
            self.games = [game["id"] for game in self.history()]
        return answer | {"location": response.location, "news": news, "games": self.games}

    def history(self):
        with self.store.read() as db:
            query = "SELECT id, played_at FROM games WHERE club_id = ? ORDER BY played_at, rowid"
            return list(db.query(query, [self.club.id]))

    def _join(self, game, seat):
        phone = Phone(self.app, self.club.key)
        who = {"player": game["players"][seat - 1]["id"]} if seat else {"nobody": ""}
        answer = phone.post(f"/clubs/{self.club.id}/who", who | {"answer": "yes"})
        assert answer.status_code == 303, answer.text
        return phone


def simulate(folder, first, last, scripts=SCRIPTS):
    """The counts and the failures of the evenings with these seeds."""
    app = create_app(Settings(folder, rate_limits=False), streams=0)
    app.testing = True
    referee = Referee(app)
    with referee.store.write() as db:
        connection = db.conn
    # Waiting for the disk would take most of the run, and tests/durability covers it.
    connection.execute("PRAGMA synchronous = OFF")
    # Drawing makes much short-lived garbage, which a larger nursery collects less often.
    command = [node_program(), "--max-semi-space-size=64", MAIN, str(first), str(last), scripts]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    try:
        with subprocess.Popen(command, **pipes) as node, time_machine.travel(0, tick=False) as now:
            try:
                return _serve(referee, node, now)
            finally:
                node.kill()
    finally:
        referee.store.close()


def _serve(referee, node, now):
    for line in node.stdout:
        message = json.loads(line)
        kind = message.pop("kind")
        if kind == "report":
            return message["counts"], message["failures"]
        now.move_to(datetime.fromtimestamp(message.pop("at") / 1000, UTC))
        print(json.dumps(getattr(referee, kind)(**message)), file=node.stdin, flush=True)
    raise AssertionError("Node ended without a report.")


def main():
    parser = argparse.ArgumentParser(description="Plays simulated evenings of four games.")
    parser.add_argument("first", type=int, help="the first seed")
    parser.add_argument("last", type=int, help="the last seed")
    parser.add_argument("--scripts", type=Path, default=SCRIPTS, help="in place of static/js")
    parser.add_argument("--story", type=int, default=40, help="how many lines to tell of a failure")
    given = parser.parse_args()
    with TemporaryDirectory() as scratch:
        counts, failures = simulate(Path(scratch), given.first, given.last, given.scripts.resolve())
    for failure in failures:
        story = failure["story"][-given.story :] if given.story else []
        print(*story, f"Seed {failure['seed']}: {failure['reason']}", sep="\n")
    print(json.dumps(counts, indent=1, sort_keys=True))
    print(f"{len(failures)} of {given.last - given.first + 1} evenings failed.")
    return bool(failures)


if __name__ == "__main__":
    raise SystemExit(main())
