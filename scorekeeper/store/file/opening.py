"""Opens the database file with the settings that make it durable, and brings it up to date."""

import os
import sqlite3
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

from sqlite_utils import Database

from scorekeeper.store.file import backups, files
from scorekeeper.store.file.migrations import migrations

RETRY_SECONDS = 0.002
# Long enough for another worker to back up and migrate a large database.
START_SECONDS = 20
WAL_BYTES_KEPT = 8 * 1024 * 1024


def connect(path: Path) -> sqlite3.Connection:
    # With Python's own transaction handling, a statement can leave a transaction open.
    connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")
    # On macOS, a plain fsync stops at the drive's cache.
    connection.execute("PRAGMA fullfsync = ON")
    # An erased name must not linger in a free page. Builds of SQLite differ in the default.
    connection.execute("PRAGMA secure_delete = ON")
    connection.execute(f"PRAGMA journal_size_limit = {WAL_BYTES_KEPT}")
    return connection


def when_unlocked(connection: sqlite3.Connection, statement: str, deadline: float) -> None:
    """Tries the statement until that monotonic time, while another process holds the lock.

    SQLite's own wait sleeps in C, which under gevent stops every request in the worker.
    """
    while True:
        try:
            connection.execute(statement)
            return
        except sqlite3.OperationalError as error:
            if files.cause(error) not in files.BUSY or time.monotonic() > deadline:
                raise
        time.sleep(RETRY_SECONDS)


def prepare(data_dir: Path) -> Path:
    """Makes or migrates the database in the folder, and returns its path.

    One that cannot be used gives a DataError and is left as it was.
    """
    files.require_sqlite()
    path = data_dir / files.DATABASE
    with files.explained(path):
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        for each in (data_dir, path):
            if each.exists() and not os.access(each, os.R_OK | os.W_OK):
                raise files.unwritable(each, "it is read-only")
        had_backups = bool(files.backups_in(data_dir))
        applied = []
        if path.exists() and path.stat().st_size:
            with files.look_into(path) as connection:
                applied = files.examine(connection, path)
        if had_backups and not applied:
            # Starting empty would hide the loss, and in a week replace every backup.
            raise files.damaged(path, "it is missing or empty, though the folder has backups")
        with suppress(FileExistsError):
            # It holds every club's keys. SQLite gives the -wal and -shm the same mode.
            path.touch(mode=0o600, exist_ok=False)
        _migrate(path)
    return path


def _migrate(path: Path) -> None:
    deadline = time.monotonic() + START_SECONDS
    with Database(connect(path), execute_plugins=False) as db:
        # This can find the database locked without waiting for it, whatever the timeout.
        when_unlocked(db.conn, "PRAGMA journal_mode = WAL", deadline)
        if not migrations.pending(db):
            return
        # With keys on, dropping a table to rebuild it empties the tables that point at it.
        # Inside a transaction this pragma does nothing, so it comes first.
        db.execute("PRAGMA foreign_keys = OFF")
        # Several workers may start at once; the lock makes the others find it done.
        when_unlocked(db.conn, "BEGIN IMMEDIATE", deadline)
        if migrations.applied(db) and (pending := migrations.pending(db)):
            backups.before_migration(path, pending[0].name)
        orphans = _orphans(db)
        migrations.apply(db)
        # A row that pointed at nothing before is for `check` to report, and stops no upgrade.
        if made := _orphans(db) - orphans:
            table, parent = min(made)
            raise files.DataError(
                f"{path} could not be brought up to date: rows of {table} would lose their "
                f"{parent}. Nothing was changed. Go back to the release that you had."
            )
        db.commit()


def _orphans(db: Database) -> Counter[tuple[str, str]]:
    """How many rows point at nothing, by their table and the one that they point into."""
    return Counter((row[0], row[2]) for row in db.execute("PRAGMA foreign_key_check"))
