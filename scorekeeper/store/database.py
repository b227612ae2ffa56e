"""Transactions: one writer behind a lock, a few readers, and news of every commit."""

import logging
import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlite_utils import Database

from scorekeeper.game.game import Game
from scorekeeper.giving_way import give_way
from scorekeeper.message import Message
from scorekeeper.refusals import NotFound, NotSaved
from scorekeeper.store.background import Background
from scorekeeper.store.broadcast import Broadcast, News
from scorekeeper.store.cross_process import CrossProcessNews
from scorekeeper.store.file import files
from scorekeeper.store.file.opening import connect, prepare, when_unlocked

WAIT_SECONDS = 5
IDLE_READERS = 4
NEWS_KEPT = 10_000

log = logging.getLogger(__name__)


class Reader(Database):
    """A connection inside a transaction, as the queries in this package take it."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        super().__init__(connection, execute_plugins=False)


class Writer(Reader):
    def __init__(self, connection: sqlite3.Connection) -> None:
        super().__init__(connection)
        # `when_unlocked` does the waiting.
        self.execute("PRAGMA busy_timeout = 0")
        self.news: dict[int, News] = {}

    def announce(self, topic: str, game: Game | None = None) -> None:
        """Has the listeners of a game or club woken, in every process, if this commits."""
        serial = self.execute("INSERT INTO news (topic) VALUES (?)", [topic]).lastrowid or 0
        self.news[serial] = News(topic, game)
        if serial % 100 == 0:
            self.execute("DELETE FROM news WHERE serial <= ?", [serial - NEWS_KEPT])


class Store:
    def __init__(self, data_dir: Path) -> None:
        self.path = prepare(data_dir)
        self.broadcast = Broadcast()
        self.background = Background()
        self.cross_process = CrossProcessNews(self.path, self.broadcast, self.background)
        self._writer = Writer(connect(self.path))
        self._file = self.path.stat()
        self.writing = threading.Lock()
        self._readers: list[Reader] = []

    @contextmanager
    def read(self) -> Iterator[Reader]:
        """One consistent view of the database. It never waits for a writer."""
        with _as_refusal():
            try:
                db = self._readers.pop()
            except IndexError:
                self.check_in_place()
                db = Reader(connect(self.path))
            try:
                db.conn.execute("BEGIN")
                yield db
            finally:
                db.conn.rollback()
                if len(self._readers) < IDLE_READERS:
                    self._readers.append(db)
                else:
                    db.close()

    @contextmanager
    def write(self) -> Iterator[Writer]:
        """All or nothing, and on disk before the block ends or any listener hears of it."""
        deadline = time.monotonic() + WAIT_SECONDS
        if not self.writing.acquire(timeout=WAIT_SECONDS):
            raise _busy()
        db = self._writer
        try:
            with _as_refusal():
                try:
                    # db.atomic() is deferred, so it fails when another process writes first.
                    when_unlocked(db.conn, "BEGIN IMMEDIATE", deadline)
                    before = db.conn.total_changes
                    yield db
                    if not db.news and db.conn.total_changes != before:
                        # Nobody listens, but backups are compared by how much news they have had.
                        db.announce("")
                    self.check_in_place()
                    self.cross_process.commit(db.conn, db.news)
                finally:
                    db.conn.rollback()
        finally:
            db.news.clear()
            self.writing.release()
        # Hands the interpreter to the listeners, who would otherwise wait for the whole reply.
        give_way()

    def check_in_place(self) -> None:
        """SQLite would go on writing to a deleted file, and the next start would find nothing."""
        with suppress(OSError):
            if os.path.samestat(self._file, self.path.stat()):
                return
        log.error("%s is gone. Put it back, or export each club before you stop.", self.path)
        raise NotSaved(Message("Not saved: the server’s database was moved or deleted."))

    def close(self) -> None:
        self.broadcast.close()
        self.background.stop()
        with self.writing:
            for db in (*self._readers, self._writer):
                db.close()


def disk_full() -> NotSaved:
    return NotSaved(Message("Not saved: the server’s disk is full or cannot be written."))


def _busy() -> NotSaved:
    return NotSaved(Message("Not saved: the database is busy. Try again in a moment."))


@contextmanager
def _as_refusal() -> Iterator[None]:
    """Turns trouble with the disk into a refusal. A fault in our own SQL stays an error."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        if files.cause(error) in files.BUSY:
            raise _busy() from error
        if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_CONSTRAINT_FOREIGNKEY:
            # The request was let in, and then the owner deleted what it was about.
            raise NotFound(Message("That was deleted a moment ago.")) from error
        if files.cause(error) in files.DAMAGED:
            message = Message("Not saved: the database is damaged. The host can restore a backup.")
        elif files.cause(error) in files.UNWRITABLE:
            message = disk_full().message
        else:
            raise
        log.error("%s (%s)", message, error)
        raise NotSaved(message) from error
