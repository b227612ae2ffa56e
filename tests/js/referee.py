"""The server's side of the simulation: the real app on a real database, behind Node's pipes.

`python -m tests.js.referee tables 1 250` plays those seeds, and tells how each failure came about.
So do `nights` and `restores`. `--scripts FOLDER` plays them with another copy of static/js.
"""

import argparse
import json
import sqlite3
import subprocess
from collections import defaultdict
from contextlib import closing
from contextvars import Context
from datetime import UTC, datetime
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import time_machine

from scorekeeper.app import create_app
from scorekeeper.services.club import membership
from scorekeeper.services.history.ordering import in_order
from scorekeeper.services.play import changes
from scorekeeper.settings import Settings
from scorekeeper.store import clubs, games
from scorekeeper.store.phones import Role
from scorekeeper.web.sync import streams
from scorekeeper.web.sync.table_data import game_data
from tests.clients import Club, InProcess, Phone
from tests.node import node_program
from tests.server import ROOT
from tests.table import NAMES

MAIN = Path(__file__).parent / "simulation" / "main.js"
SCRIPTS = ROOT / "static" / "js"
STORY_LINES = 40
ALWAYS = ("2000-01-01T00:00:00Z", "2100-01-01T00:00:00Z")
HEARTBEAT = streams.signal("alive")


class Stream:
    """An open response. Each has a context of its own, as it would have a thread."""

    def __init__(self, client, address):
        self.context = Context()
        self.response = self.context.run(client.get, address, buffered=False)
        self.chunks = self.response.iter_encoded()

    def read(self):
        """With no pause between heartbeats, one comes as soon as there is no more news."""
        return self.context.run(b"".join, takewhile(HEARTBEAT.__ne__, self.chunks)).decode()

    def close(self):
        self.context.run(self.response.close)


class Referee:
    """Each public method answers one kind of message from simulation/server.js."""

    def __init__(self, app):
        self.app, self.store = app, app.extensions["site"].store
        self.browsers, self.streams, self.stored = defaultdict(app.test_client), {}, {}
        self.backup = sqlite3.connect(":memory:")
        self.told, tell = set(), self.store.broadcast.tell
        self.store.broadcast.tell = lambda news: (self.told.add(news.topic), tell(news))

    def clear(self):
        """Leaves no club, so that a seed plays the same whatever was played before it."""
        for stream in list(self.streams):
            self.hang_up(stream)
        with self.store.write() as db:
            db.execute("DELETE FROM clubs")
            db.execute("DELETE FROM sqlite_sequence WHERE name = 'games'")
        self.browsers.clear()
        self.stored = {}

    def seat(self, size, owners, rules):
        """Makes a club with a game, and a browser for each seat in `owners`."""
        club = Club(InProcess(self.app))
        game = club.play(players=NAMES[:size], **rules)
        for number, seat in enumerate(owners):
            phone = Phone(self.app, club.key)
            who = {"player": game["players"][seat - 1]["id"]} if seat else {"nobody": ""}
            answer = phone.post(f"/clubs/{club.id}/who", who | {"answer": "yes"})
            assert answer.status_code == 303, answer.text
            self.browsers[number] = phone.client
        return {"club": club.id, "game": game["id"]} | self._news()

    def admit_tv(self, phone):
        [club] = membership.every_club(self.store)
        membership.admit(self.store, "tv", club, Role.TV)
        with self.browsers[phone].session_transaction() as session:
            session["browser"] = "tv"
        return self._news()

    def delete_game(self, game):
        with self.store.write() as db:
            changes.delete_game(db, games.load(db, self.stored[game], game))
        return self._news()

    def back_up(self):
        with self.store.read() as db:
            db.conn.backup(self.backup)

    def restore(self):
        """Page for page, as when a host copies the backup over the file."""
        with closing(sqlite3.connect(self.store.path)) as live:
            self.backup.backup(live)
        self.stored = {}
        return self._news()

    def request(self, phone, address, method="GET", headers=None, body=None):
        with self.browsers[phone].open(address, method=method, headers=headers, data=body) as sent:
            answer = {"status": sent.status_code, "text": sent.text, "location": sent.location}
        return answer | self._news()

    def listen(self, phone, address, stream):
        self.streams[stream] = Stream(self.browsers[phone], address)
        assert self.streams[stream].response.status_code == 200, address
        return self._news(stream)

    def hang_up(self, stream):
        self.streams.pop(stream).close()

    def api(self):
        with self.store.read() as db:
            (key,) = db.execute("SELECT key FROM clubs").fetchone()

        def get(path):
            return self.browsers["api"].get(path, headers={"Authorization": f"Bearer {key}"}).json

        stored = [get(f"/api/games/{each}") for each in self.stored]
        return {"night": get("/api/nights/tonight"), "stored": stored}

    def _news(self, *opened):
        """What each stream has to send, the stored games in order, and those that have changed."""
        with self.store.read() as db:
            before, self.stored = self.stored, {}
            for club in clubs.every(db):
                tables = games.tables_since(db, club.id, "")
                self.stored |= {game.id: club.id for game in in_order(db, club, ALWAYS, tables)}
            changed = [each for each in self.stored if each in self.told or each not in before]
            sheets = [game_data(games.load(db, self.stored[each], each)) for each in changed]
        texts = {key: self.streams[key].read() for key in (self.streams if self.told else opened)}
        self.told.clear()
        return {"streamed": texts, "stored": list(self.stored), "sheets": sheets}


def simulate(folder, kind, first, last, scripts=SCRIPTS, story=STORY_LINES, until=()):
    """The counts and the failures of the `tables`, `nights` or `restores` with these seeds.

    Each failure is printed as it comes, after the last `story` lines of what led to it.
    With `until`, it stops at a failure, or once all those things have been counted.
    """
    settings = Settings(folder, public_url="http://localhost", rate_limits=False)
    app = create_app(settings, streams=100)
    app.testing = True
    referee = Referee(app)
    with referee.store.write() as db:
        connection = db.conn
    # Waiting for the disk would take most of the run, and tests/durability covers it.
    connection.execute("PRAGMA synchronous = OFF")
    # Drawing makes much short-lived garbage, which a larger nursery collects less often.
    node = [node_program(), "--max-semi-space-size=64"]
    command = [*node, MAIN, kind, str(first), str(last), scripts, *until]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with (
        patch.object(streams, "PAGE_HEARTBEAT_SECONDS", 0),
        subprocess.Popen(command, **pipes) as node,
        time_machine.travel(0, tick=False) as now,
    ):
        try:
            return _serve(referee, node, now, story)
        finally:
            node.kill()
            referee.clear()
            referee.backup.close()
            referee.store.close()


def _serve(referee, node, now, story):
    failures = {}
    for line in node.stdout:
        message = json.loads(line)
        kind = message.pop("kind")
        if kind == "report":
            return message["counts"], failures
        if kind == "failure":
            seed, reason, lines = message["seed"], message["reason"], message["story"]
            failures[seed] = reason
            print(
                *lines[max(0, len(lines) - story) :], f"Seed {seed}: {reason}", sep="\n", flush=True
            )
            continue
        now.move_to(datetime.fromtimestamp(message.pop("at") / 1000, UTC))
        print(json.dumps(getattr(referee, kind)(**message)), file=node.stdin, flush=True)
    raise AssertionError("Node ended without a report.")


def main():
    parser = argparse.ArgumentParser(description="Plays simulated evenings.")
    parser.add_argument("kind", choices=["tables", "nights", "restores"])
    parser.add_argument("first", type=int, help="the first seed")
    parser.add_argument("last", type=int, help="the last seed")
    parser.add_argument("--scripts", type=Path, default=SCRIPTS, help="in place of static/js")
    parser.add_argument("--story", type=int, default=STORY_LINES, help="lines told of a failure")
    given = parser.parse_args()
    with TemporaryDirectory() as scratch:
        counts, failures = simulate(
            Path(scratch), given.kind, given.first, given.last, given.scripts.resolve(), given.story
        )
    print(json.dumps(counts, indent=1, sort_keys=True))
    print(f"{len(failures)} of {given.last - given.first + 1} {given.kind} failed.")
    return bool(failures)


if __name__ == "__main__":
    raise SystemExit(main())
