"""Games: their seats, their journals, and the result rows that follow from those."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from scorekeeper.game.journal import Entry, entry_from_data, entry_to_data
from scorekeeper.game.record import Change, Game
from scorekeeper.game.results import results
from scorekeeper.game.rules import Status
from scorekeeper.game.sheet import Sheet
from scorekeeper.store.database import Reader, Writer

_to_json = json.JSONEncoder(separators=(",", ":")).encode


class Table(NamedTuple):
    """Who sat at a game, without its journal. `serial` grows with each game stored."""

    serial: int
    id: str
    running: bool
    next_id: str | None
    player_ids: list[str]


def load(db: Reader, club_id: str, game_id: str) -> Game | None:
    sql = """
        SELECT played_at, next_id, origin, player_id, name
        FROM games JOIN seats ON game_id = games.id JOIN players ON players.id = player_id
        WHERE games.id = ? AND games.club_id = ? ORDER BY seat
    """
    seats = db.execute(sql, [game_id, club_id]).fetchall()
    if not seats:
        return None
    sql = "SELECT at, player_id, phone, entries FROM journal WHERE game_id = ? ORDER BY version"
    changes = [
        Change(at, player_id, phone, [entry_from_data(data) for data in json.loads(entries)])
        for at, player_id, phone, entries in db.execute(sql, [game_id])
    ]
    played_at, next_id, origin = seats[0][:3]
    sheet = Sheet.read([seat[4] for seat in seats], (change.entries for change in changes))
    player_ids = [seat[3] for seat in seats]
    return Game(game_id, club_id, played_at, player_ids, changes, sheet, next_id, origin)


def club_of(db: Reader, game_id: str) -> str | None:
    row = db.execute("SELECT club_id FROM games WHERE id = ?", [game_id]).fetchone()
    return row[0] if row else None


def requested_with(db: Reader, club_id: str, request_key: str) -> str | None:
    sql = "SELECT id FROM games WHERE club_id = ? AND request_key = ?"
    row = db.execute(sql, [club_id, request_key]).fetchone()
    return row[0] if row else None


def tables_since(db: Reader, club_id: str, since: str) -> list[Table]:
    """The games dealt here from then on, oldest first. An imported game is nobody's table."""
    sql = """
        SELECT serial, id, status, next_id,
               (SELECT group_concat(player_id, ' ') FROM seats WHERE game_id = id)
        FROM games WHERE club_id = ? AND played_at >= ? AND origin IS NULL
        ORDER BY played_at, serial
    """
    return [
        Table(serial, game_id, status in (Status.PLAYING, Status.TIED), next_id, seated.split())
        for serial, game_id, status, next_id, seated in db.execute(sql, [club_id, since])
    ]


def last_played(db: Reader, club_id: str) -> str | None:
    sql = """
        SELECT id FROM games WHERE club_id = ? AND origin IS NULL
        ORDER BY played_at DESC, serial DESC LIMIT 1
    """
    row = db.execute(sql, [club_id]).fetchone()
    return row[0] if row else None


def add(db: Writer, game: Game, request_key: str | None = None) -> None:
    """Stores a whole game. The caller announces it to the club."""
    serial = db.execute(
        """INSERT INTO games (id, club_id, played_at, status, request_key, origin)
           VALUES (?, ?, ?, ?, ?, ?)""",
        [game.id, game.club_id, game.played_at, game.sheet.status, request_key, game.origin],
    ).lastrowid
    db.conn.executemany(
        """INSERT INTO seats (game_id, game_played_at, game_serial, seat, player_id)
           VALUES (?, ?, ?, ?, ?)""",
        [(game.id, game.played_at, serial, *seated) for seated in enumerate(game.player_ids, 1)],
    )
    for version, change in enumerate(game.changes, 1):
        _add_change(db, game.id, version, change)
    _add_results(db, game)


def append(db: Writer, before: Game, change: Change) -> Game:
    """Adds a change to the journal, and replaces what is derived from it."""
    game = before.after(change)
    _add_change(db, game.id, game.sheet.version, change)
    if game.sheet.status is not before.sheet.status:
        db.execute("UPDATE games SET status = ? WHERE id = ?", [game.sheet.status, game.id])
    if before.sheet.winner:
        db.execute("DELETE FROM results WHERE game_id = ?", [game.id])
    _add_results(db, game)
    db.announce(game.id, game)
    if game.sheet.is_over != before.sheet.is_over:
        db.announce(game.club_id)
    return game


def set_next(db: Writer, game_id: str, next_id: str) -> None:
    db.execute("UPDATE games SET next_id = ? WHERE id = ?", [next_id, game_id])


def delete(db: Writer, club_id: str, game_id: str) -> None:
    db.execute("DELETE FROM games WHERE club_id = ? AND id = ?", [club_id, game_id])
    db.announce(club_id)


def entries_json(entries: Iterable[Entry]) -> str:
    """The entries of one change, as its row in the journal holds them."""
    return _to_json([entry_to_data(entry) for entry in entries])


def _add_change(db: Writer, game_id: str, version: int, change: Change) -> None:
    entries = entries_json(change.entries)
    db.execute(
        """INSERT INTO journal (game_id, version, at, player_id, phone, entries)
           VALUES (?, ?, ?, ?, ?, ?)""",
        [game_id, version, change.at, change.player_id, change.phone, entries],
    )


def _add_results(db: Writer, game: Game) -> None:
    db.conn.executemany(
        """INSERT INTO results (game_id, seat, place, total, best_hand, "escape", comeback)
           VALUES (?, ?, ?, ?, ?, ?, ?)""",
        [(game.id, *result) for result in results(game.sheet)],
    )
