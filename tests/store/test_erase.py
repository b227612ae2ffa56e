"""What is erased leaves the running server's files, with no checkpoint by anyone else."""

import sqlite3
from contextlib import closing

from tests.clients import Browser, Club
from tests.server import eventually
from tests.table import G

NAMES = ["Annabelle", "Bartholomew", "Cyprian", "Deirdre"]


def held(server):
    return b"".join(path.read_bytes() for path in server.data_dir.glob("scorekeeper.db*")).lower()


def club_on_disk(server):
    """A club, its game and its owner, after a stop has moved them into the main file."""
    club = Club(server)
    game = club.play(G, NAMES)
    server.stop()
    return club, game, Browser(server.start(), club.owner_key)


def test_an_erased_name_a_deleted_game_and_a_deleted_club(server):
    club, game, owner = club_on_disk(server)
    assert b"bartholomew" in held(server)
    owner.post(f"/clubs/{club.id}/roster/{game['players'][1]['id']}/erase")
    assert eventually(lambda: b"bartholomew" not in held(server))

    assert b"3h 5h 6h" in held(server)
    owner.post(f"/games/{game['id']}/delete")
    assert eventually(lambda: b"3h 5h 6h" not in held(server))

    assert b"annabelle" in held(server)
    owner.post(f"/clubs/{club.id}/delete", {"sure": "on"})
    assert eventually(lambda: b"annabelle" not in held(server))


def test_a_reader_holds_up_the_overwriting_but_not_the_erasing(server):
    club, game, owner = club_on_disk(server)
    with closing(sqlite3.connect(server.data_dir / "scorekeeper.db")) as export:
        export.execute("BEGIN")
        export.execute("SELECT * FROM players").fetchall()
        owner.post(f"/clubs/{club.id}/roster/{game['players'][1]['id']}/erase")
        assert club.reread(game)["players"][1]["name"] == "Former player 1"
    assert eventually(lambda: b"bartholomew" not in held(server))
