"""Transactions: one writer behind a lock, a few readers, and news of every commit."""

import logging
import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlite_utils import Database

from scorekeeper.game.message import Message
from scorekeeper.game.record import Game
from scorekeeper.game.refusals import NotFound, NotSaved
from scorekeeper.store import backups, files
from scorekeeper.store.opening import connect, prepare, when_unlocked
from scorekeeper.store.watch import News, Watch

WAIT_SECONDS = 5
IDLE_READERS = 4
POLL_SECONDS = 0.05
NEWS_KEPT = 10_000
BACKUP_CHECK_SECONDS = 600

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
        self.watch = Watch()
        self._writer = Writer(connect(self.path))
        self._file = self.path.stat()
        self._writing = threading.Lock()
        self._readers: list[Reader] = []
        self._closed = threading.Event()
        self._chores: list[threading.Thread] = []
        # While relaying: the news that this process wrote, and so has told already.
        self._told: set[int] | None = None
        self._telling = threading.Lock()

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
        if not self._writing.acquire(timeout=WAIT_SECONDS):
            raise _busy()
        db = self._writer
        try:
            with _as_refusal():
                try:
                    # db.atomic() is deferred, so it fails when another process writes first.
                    when_unlocked(db.conn, "BEGIN IMMEDIATE", deadline)
                    yield db
                    self.check_in_place()
                    self._commit(db)
                finally:
                    db.conn.rollback()
        finally:
            db.news.clear()
            self._writing.release()
        # Hands the interpreter to the listeners, who would otherwise wait for the whole reply.
        time.sleep(0)

    def check_in_place(self) -> None:
        """SQLite would go on writing to a deleted file, and the next start would find nothing."""
        with suppress(OSError):
            if os.path.samestat(self._file, self.path.stat()):
                return
        log.error("%s is gone. Put it back, or export each club before you stop.", self.path)
        raise NotSaved(Message("Not saved: the server’s database was moved or deleted."))

    def secret(self) -> str:
        with self.read() as db:
            return str(db.execute("SELECT secret FROM install").fetchone()[0])

    def relay_other_processes(self) -> None:
        """From now on, listeners also hear of what other processes write."""
        with self.read() as db:
            latest = db.execute("SELECT coalesce(max(serial), 0) FROM news").fetchone()[0]
        self._told = set()
        self._in_background(self._relay, latest, self._told)

    def keep_daily_backups(self) -> None:
        """From now on, each day on which the server runs leaves a backup."""
        self._in_background(self._back_up)

    def close(self) -> None:
        self._closed.set()
        self.watch.close()
        for chore in self._chores:
            chore.join()
        with self._writing:
            for db in (*self._readers, self._writer):
                db.close()

    def _commit(self, db: Writer) -> None:
        # The relay can see a commit at once, and must not take it for another process's.
        with self._telling:
            db.conn.commit()
            if self._told is not None:
                self._told.update(db.news)
            for news in db.news.values():
                self.watch.tell(news)

    def _in_background(self, chore: Callable[..., None], *arguments: object) -> None:
        self._chores.append(threading.Thread(target=chore, args=arguments, daemon=True))
        self._chores[-1].start()

    def _relay(self, latest: int, told: set[int]) -> None:
        sql = "SELECT serial, topic FROM news WHERE serial > ? ORDER BY serial"
        while not self._closed.wait(POLL_SECONDS):
            try:
                with self.read() as db:
                    rows = db.execute(sql, [latest]).fetchall()
            except NotSaved:
                # Each failure is logged, and twenty a second would bury the rest.
                self._closed.wait(WAIT_SECONDS)
                continue
            with self._telling:
                for serial, topic in rows:
                    if serial not in told:
                        self.watch.tell(News(topic))
                    told.discard(serial)
                    latest = serial

    def _back_up(self) -> None:
        while True:
            try:
                backups.daily(self.path)
            except files.DataError as error:
                log.error("Today’s backup was not made. %s", error)
            if self._closed.wait(BACKUP_CHECK_SECONDS):
                return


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
            message = Message("Not saved: the server’s disk is full or cannot be written.")
        else:
            raise
        log.error("%s (%s)", message, error)
        raise NotSaved(message) from error
