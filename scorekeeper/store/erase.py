"""Gets what was erased out of the files. A commit alone leaves the old pages in both of them."""

import logging
import sqlite3
from contextlib import closing

from scorekeeper.store.database import Store
from scorekeeper.store.file.files import sqlite_uri

RETRY_SECONDS = 0.5

log = logging.getLogger(__name__)


def erase_from_files(store: Store) -> None:
    """At once, or while a reader such as an export still needs the old pages, when it is done."""

    def keep_trying() -> None:
        while store.background.rest(RETRY_SECONDS) and _is_held_up(store):
            pass

    if _is_held_up(store):
        store.background.start(keep_trying)


def _is_held_up(store: Store) -> bool:
    """Tries to move the write-ahead log into the database and empty it. It waits for no reader."""
    uri = f"{sqlite_uri(store.path.absolute())}?mode=rw"
    try:
        # Before SQLite 3.51.3, a checkpoint beside another connection's commit can do damage.
        with store.writing, closing(sqlite3.connect(uri, uri=True, timeout=0)) as connection:
            # The log is emptied next, so its pages must really be on disk, on macOS too.
            connection.execute("PRAGMA synchronous = FULL")
            connection.execute("PRAGMA fullfsync = ON")
            busy, _, _ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            return bool(busy)
    except sqlite3.DatabaseError as error:
        log.error("What was erased is still in %s (%s).", store.path, error)
        return False
