"""Opens the database file with the settings that make it durable, and brings it up to date."""

import sqlite3
from pathlib import Path

from sqlite_utils import Database

from scorekeeper.store.migrations import migrations

DATABASE = "scorekeeper.db"
BUSY_SECONDS = 3


def connect(path: Path) -> sqlite3.Connection:
    # With Python's own transaction handling, a statement can leave a transaction open.
    connection = sqlite3.connect(
        path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
    )
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")
    return connection


def prepare(data_dir: Path) -> Path:
    """Makes or migrates the database in the folder, and returns its path."""
    data_dir.mkdir(parents=True, exist_ok=True)
    path = data_dir / DATABASE
    db = Database(connect(path), execute_plugins=False)
    try:
        db.enable_wal()
        if migrations.pending(db):
            # Several workers may start at once; the lock makes the others find it done.
            db.execute("BEGIN IMMEDIATE")
            migrations.apply(db)
            db.commit()
    finally:
        db.close()
    return path
