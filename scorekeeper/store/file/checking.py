"""Checks that everything stored about each game follows from its journal."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scorekeeper.game.audit import audit
from scorekeeper.refusals import Refusal
from scorekeeper.stats.results import Result, results
from scorekeeper.store import games
from scorekeeper.store.database import Reader
from scorekeeper.store.file import files

_RESULT = ", ".join(f'"{column}"' for column in Result._fields)


@contextmanager
def sound_database(data_dir: Path) -> Iterator[Reader]:
    """One view of the folder's database, if SQLite finds it whole. It is never changed."""
    path = files.existing(data_dir)
    with files.look_into(path) as connection:
        applied = files.examine(connection, path, thorough=True)
        if not applied:
            raise files.damaged(path, "it is empty")
        if applied != files.formats():
            raise files.DataError(
                f"{path} is from an earlier release. Start the server once: "
                "it makes a backup and brings the database up to date."
            )
        connection.execute("BEGIN")
        yield Reader(connection)


def count_games(db: Reader) -> int:
    return db.table("games").count


def faults(db: Reader) -> Iterator[str]:
    """A sentence for each thing that is wrong."""
    orphans = {(row[0], row[2]) for row in db.execute("PRAGMA foreign_key_check")}
    for table, parent in sorted(orphans):
        yield f"The table {table} points at a row of {parent} that is gone."
    for game_id, club_id, status in db.execute("SELECT id, club_id, status FROM games"):
        try:
            fault = _fault(db, game_id, club_id, status)
        except Refusal as refusal:
            fault = str(refusal.message)
        except (AssertionError, AttributeError, LookupError, TypeError, ValueError):
            fault = "Its log cannot be read."
        if fault:
            yield f"Game {game_id}: {fault}"


def _fault(db: Reader, game_id: str, club_id: str, status: str) -> str | None:
    game = games.load(db, club_id, game_id)
    if not game:
        return "It has no players."
    sheet = audit(game.sheet.names, [change.entries for change in game.changes])
    sql = "SELECT max(version) FROM journal WHERE game_id = ?"
    if db.execute(sql, [game_id]).fetchone()[0] != sheet.version:
        return "A change is missing from its log."
    if status != sheet.status:
        return f"It is stored as {status}, but by its log it is {sheet.status}."
    sql = """
        SELECT 1 FROM seats JOIN games ON id = game_id
        WHERE id = ? AND (game_played_at, game_serial) != (played_at, serial)
    """
    if db.execute(sql, [game_id]).fetchone():
        return "Its seats are filed under another date."
    sql = f"SELECT {_RESULT} FROM results WHERE game_id = ? ORDER BY seat"
    if db.execute(sql, [game_id]).fetchall() != results(sheet):
        return "Its stored results are not those of its log."
    return None
