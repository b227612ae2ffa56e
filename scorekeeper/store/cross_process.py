"""Brings the news of every commit to this process's listeners, once, whoever wrote it."""

import logging
import sqlite3
import threading
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

from scorekeeper.store.background import Background
from scorekeeper.store.broadcast import Broadcast, News
from scorekeeper.store.file.opening import connect

POLL_SECONDS = 0.05
RETRY_SECONDS = 5

log = logging.getLogger(__name__)


class CrossProcessNews:
    def __init__(self, path: Path, broadcast: Broadcast, background: Background) -> None:
        self._path, self._broadcast, self._background = path, broadcast, background
        self._following = False
        # The serials of news that this process wrote, and so has told already.
        self._told: set[int] = set()
        self._telling = threading.Lock()

    def commit(self, connection: sqlite3.Connection, news: Mapping[int, News]) -> None:
        """Commits, then tells the transaction's news, which is keyed by serial."""
        # The follower can see a commit at once, and must not take it for another process's.
        with self._telling:
            connection.commit()
            if self._following:
                self._told.update(news)
            for each in news.values():
                self._broadcast.tell(each)

    def follow_other_processes(self) -> None:
        """From now on, listeners also hear of what other processes write."""
        connection = connect(self._path)
        (latest,) = connection.execute("SELECT coalesce(max(serial), 0) FROM news").fetchone()
        self._following = True
        self._background.start(lambda: self._follow(connection, latest))

    def _follow(self, connection: sqlite3.Connection, latest: int) -> None:
        sql = "SELECT serial, topic FROM news WHERE serial > ? ORDER BY serial"
        with closing(connection):
            while self._background.rest(POLL_SECONDS):
                try:
                    rows = connection.execute(sql, [latest]).fetchall()
                except sqlite3.DatabaseError as error:
                    log.error("The news of other workers cannot be read (%s).", error)
                    # Twenty such lines a second would bury the rest of the log.
                    self._background.rest(RETRY_SECONDS)
                    continue
                for serial, topic in rows:
                    self._tell_unless_told(serial, topic)
                    latest = serial

    def _tell_unless_told(self, serial: int, topic: str) -> None:
        with self._telling:
            if serial in self._told:
                self._told.remove(serial)
            else:
                self._broadcast.tell(News(topic))
