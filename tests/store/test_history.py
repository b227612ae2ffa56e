"""Costs are counted in steps of SQLite's virtual machine, which no busy computer changes."""

from dataclasses import replace

import pytest

from scorekeeper.services.ids import new_id
from scorekeeper.store import games, history, players
from scorekeeper.store.history import Position
from tests.history import FIRST_SEAT_WINS, add_games


def steps(db, query):
    counted = []
    db.conn.set_progress_handler(lambda: counted.append(1), 1)
    assert query()
    db.conn.set_progress_handler(None, 1)
    return len(counted)


@pytest.mark.parametrize("one_date", [False, True])
def test_a_page_costs_the_same_however_many_games_are_before_and_after(store, club, one_date):
    def add(year, count, names):
        dates = (f"{2020 if one_date else year}-01-01T19:00:00Z" for _ in range(count))
        return add_games(store, club, [(at, names, FIRST_SEAT_WINS) for at in dates])

    def costs():
        with store.read() as db:
            ann, rare = (players.by_name(db, club.id, name).id for name in ("Ann", "Rare"))
            top = Position("9999")
            middle = history.latest_before(db, club.id, rare, "", top, 3)[-1][1]
            return [
                steps(
                    db, lambda p=player, b=before: history.latest_before(db, club.id, p, "", b, 9)
                )
                for player in (None, ann, rare)
                for before in (top, middle)
            ]

    add(2019, 20, ["Ann", "Bob"])
    add(2020, 20, ["Ann", "Rare"])
    add(2021, 20, ["Ann", "Bob"])
    costs()  # newer SQLite also counts the steps of preparing a statement
    few = costs()
    add(2018, 300, ["Ann", "Bob"])
    add(2022, 300, ["Ann", "Bob"])
    assert costs() == few


def test_imported_games_are_nobodys_table_and_are_not_scanned(store, club):
    dealt = club.play()["id"]

    def costs():
        with store.read() as db:
            assert games.last_played(db, club.id) == dealt
            assert [table.id for table in games.tables_since(db, club.id, "")] == [dealt]
            return steps(
                db, lambda: (games.last_played(db, club.id), games.tables_since(db, club.id, ""))
            )

    alone = costs()
    with store.write() as db:
        game = games.load(db, club.id, dealt)
        for number in range(100):
            games.add(db, replace(game, id=new_id(), origin=str(number)))
    assert costs() < alone + 50
