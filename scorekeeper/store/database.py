"""Transactions: one writer behind a lock, a few readers, and news of every commit."""

import logging
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlite_utils import Database

from scorekeeper.game.message import Message
from scorekeeper.game.record import Game
from scorekeeper.game.refusals import NotSaved
from scorekeeper.store.opening import connect, prepare
from scorekeeper.store.watch import News, Watch

QUEUE_SECONDS = 5
IDLE_READERS = 4
POLL_SECONDS = 0.05
NEWS_KEPT = 10_000

log = logging.getLogger(__name__)


class Reader(Database):
    """A connection inside a transaction, as the queries in this package take it."""

    def __init__(self, path: Path) -> None:
        super().__init__(connect(path), execute_plugins=False)


class Writer(Reader):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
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
        self.watch = Watch()
        self._writer = Writer(self.path)
        self._writing = threading.Lock()
        self._readers: list[Reader] = []
        self._closed = threading.Event()
        self._relay: threading.Thread | None = None
        self._told: set[int] = set()

    @contextmanager
    def read(self) -> Iterator[Reader]:
        """One consistent view of the database. It never waits for a writer."""
        with _as_refusal():
            try:
                db = self._readers.pop()
            except IndexError:
                db = Reader(self.path)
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
        if not self._writing.acquire(timeout=QUEUE_SECONDS):
            raise _busy()
        db = self._writer
        try:
            with _as_refusal():
                try:
                    # db.atomic() is deferred, so it fails when another process writes first.
                    db.conn.execute("BEGIN IMMEDIATE")
                    yield db
                    db.conn.commit()
                finally:
                    db.conn.rollback()
            for serial, news in db.news.items():
                if self._relay:
                    self._told.add(serial)
                self.watch.tell(news)
        finally:
            db.news.clear()
            self._writing.release()

    def secret(self) -> str:
        with self.read() as db:
            return str(db.execute("SELECT secret FROM install").fetchone()[0])

    def relay_other_processes(self) -> None:
        """From now on, listeners also hear of what other processes write."""
        with self.read() as db:
            latest = db.execute("SELECT coalesce(max(serial), 0) FROM news").fetchone()[0]
        self._relay = threading.Thread(target=self._poll, args=[latest], daemon=True)
        self._relay.start()

    def close(self) -> None:
        self._closed.set()
        self.watch.close()
        if self._relay:
            self._relay.join()
        with self._writing:
            for db in (*self._readers, self._writer):
                db.close()

    def _poll(self, latest: int) -> None:
        while not self._closed.wait(POLL_SECONDS):
            with suppress(NotSaved), self.read() as db:
                rows = db.execute("SELECT serial, topic FROM news WHERE serial > ?", [latest])
                for serial, topic in rows.fetchall():
                    if serial not in self._told:
                        self.watch.tell(News(topic))
                    self._told.discard(serial)
                    latest = serial


def _busy() -> NotSaved:
    return NotSaved(Message("Not saved: the database is busy. Try again in a moment."))


@contextmanager
def _as_refusal() -> Iterator[None]:
    """Turns trouble with the disk into a refusal. A fault in our own SQL stays an error."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise _busy() from error
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            message = Message("Not saved: the database is damaged. The host can restore a backup.")
        elif code in (
            sqlite3.SQLITE_FULL,
            sqlite3.SQLITE_IOERR,
            sqlite3.SQLITE_READONLY,
            sqlite3.SQLITE_CANTOPEN,
        ):
            message = Message("Not saved: the server’s disk is full or cannot be written.")
        else:
            raise
        log.error("%s (%s)", message, error)
        raise NotSaved(message) from error
