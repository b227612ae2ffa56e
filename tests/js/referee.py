"""The server's side of the simulation: the real services on a real database, behind Node's pipes.

`python -m tests.js.referee 1 250` plays those seeds, and tells how each failure came about.
"""

import json
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import time_machine

from scorekeeper.refusals import Refusal
from scorekeeper.services import arrivals, deals, membership, moves, night, play
from scorekeeper.store import phones
from scorekeeper.store.database import Store
from scorekeeper.store.phones import Role
from scorekeeper.web.live.table_data import game_data
from tests.node import node_program
from tests.table import NAMES

MAIN = Path(__file__).parent / "simulation" / "main.js"


class Referee:
    """Each public method answers one kind of message from simulation/server.js."""

    def __init__(self, store):
        self.store = store
        self.members = []

    def open(self, size, owners, rules):
        club = membership.make_club(self.store)
        self.members = [self._admit(club, n, seat) for n, seat in enumerate(owners)]
        chosen = moves.ChosenRules(**rules).model_dump()
        game = play.start_game(self.store, self.members[0], NAMES[:size], chosen, dealer=1)
        return {"game": game_data(game), "club": self._club()}

    def move(self, phone, game, body):
        stored, saved = moves.make_move(self.store, self.members[phone], game, moves.Move(**body))
        data = game_data(stored)
        return {"status": 200, "data": {"game": data, "saved": saved}, "changed": [data] * saved}

    def deal(self, phone, game, body):
        member = self.members[phone]
        stored, ours, together = deals.take_deal(self.store, member, deals.PhoneDeal(**body))
        data = game_data(stored)
        found = {"game": data, "ours": ours, "together": together}
        answer = {"status": 200, "data": found, "changed": []}
        if ours:
            last = game_data(play.load_game(self.store, member, body["after"]))
            answer |= {"changed": [data, last], "club": self._club()}
        return answer

    def following(self, phone, game, since):
        member = self.members[phone]
        watching = play.load_game(self.store, member, game)
        tonight = night.tonight(self.store, member)
        table = tonight.following(member.player_id, watching, since, any_table=False)
        return table and table.id

    def history(self):
        with self.store.read() as db:
            query = "SELECT id, played_at FROM games WHERE club_id = ? ORDER BY played_at, rowid"
            return list(db.query(query, [self.members[0].club.id]))

    def _admit(self, club, number, seat):
        browser = f"{club.id}-{number}"
        member = membership.admit(self.store, browser, club, Role.MEMBER)
        if seat:
            with self.store.write() as db:
                player = arrivals.welcome(db, club, NAMES[seat - 1])
                phones.update(db, club.id, member.phone.number, player_id=player.id)
        return membership.of_browser(self.store, browser)[0]

    def _club(self):
        tonight = night.tonight(self.store, self.members[0])
        return {"latest": tonight.latest, "phones": tonight.with_phones, "waiting": []}


def simulate(folder, first, last):
    """The counts and the failures of the evenings with these seeds."""
    store = Store(folder)
    with store.write() as db:
        connection = db.conn
    # Waiting for the disk would take most of the run, and tests/durability covers it.
    connection.execute("PRAGMA synchronous = OFF")
    command = [node_program(), MAIN, str(first), str(last)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    try:
        with subprocess.Popen(command, **pipes) as node, time_machine.travel(0, tick=False) as now:
            try:
                return _serve(Referee(store), node, now)
            finally:
                node.kill()
    finally:
        store.close()


def _serve(referee, node, now):
    for line in node.stdout:
        message = json.loads(line)
        kind = message.pop("kind")
        if kind == "report":
            return message["counts"], message["failures"]
        now.move_to(datetime.fromtimestamp(message.pop("at") / 1000, UTC))
        try:
            answer = getattr(referee, kind)(**message)
        except Refusal as refusal:
            answer = {"status": 409, "data": {"detail": str(refusal.message)}}
        print(json.dumps(answer), file=node.stdin, flush=True)
    raise AssertionError("Node ended without a report.")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        counts, failures = simulate(Path(scratch), *sys.argv[1:])
    for failure in failures:
        print(*failure["story"], f"Seed {failure['seed']}: {failure['reason']}", sep="\n")
    print(json.dumps(counts, indent=1, sort_keys=True))
