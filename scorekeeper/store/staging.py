"""A hidden club beside a real one, so that a large change need not hold the write lock for long.

An import fills it in batches, and then moves it all into the club in one short transaction. A
deletion moves things there in one, and then empties it in batches. Nobody has a key to it.
"""

import secrets
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from scorekeeper.message import Message
from scorekeeper.refusals import NotSaved
from scorekeeper.store import clubs
from scorekeeper.store.clubs import HIDDEN, Club
from scorekeeper.store.database import Store, Writer
from scorekeeper.store.scrubbing import scrub

ROWS_A_BATCH = 8000
# Long enough for a hand that waits for the lock to take it, also in another process.
REST_SECONDS = 0.01
WAIT_SECONDS = 60
# A stage that nobody has touched for this long was left by a process that died.
STALE_SECONDS = 12
# In the order in which they can be deleted.
_TABLES = ("games", "imports", "players")

T = TypeVar("T")


class Stage:
    """A club has one at a time. Its `key` says whose it is, and `created_at` when last used."""

    def __init__(self, store: Store, club_id: str) -> None:
        self.id = HIDDEN + club_id
        self._store, self._club_id, self._key = store, club_id, secrets.token_hex(32)

    def keep(self, db: Writer) -> None:
        """Each transaction that uses the stage begins with this."""
        sql = "UPDATE clubs SET created_at = ? WHERE id = ? AND key = ?"
        if not db.execute(sql, [str(time.time()), self.id, self._key]).rowcount:
            raise _busy()

    def fill(
        self, items: Iterable[T], rows: Callable[[T], int], write: Callable[[Writer, list[T]], None]
    ) -> None:
        """Writes the items a batch at a time. `rows` says about how many rows each one is."""
        for number, batch in enumerate(_batches(items, rows)):
            time.sleep(REST_SECONDS if number else 0)
            with self._store.write() as db:
                self.keep(db)
                write(db, batch)

    def show(self, db: Writer) -> None:
        """Moves all that is on the stage into the club."""
        _move(db, self.id, self._club_id)

    def hide(self, db: Writer) -> None:
        """Moves all the club's games, imports and players onto the stage."""
        _move(db, self._club_id, self.id)

    def claim(self) -> bool:
        """False while someone else is using it. What a dead process left there is cleared."""
        with self._store.write() as db:
            row = db.execute("SELECT created_at FROM clubs WHERE id = ?", [self.id]).fetchone()
            if not row:
                owner_key = secrets.token_hex(32)
                clubs.add(db, Club(self.id, None, "UTC", self._key, owner_key, str(time.time())))
                return True
            if not _is_stale(row[0]):
                return False
            db.execute("UPDATE clubs SET key = ? WHERE id = ?", [self._key, self.id])
            self.keep(db)
        self._empty()
        return True

    def clear(self) -> None:
        self._empty()
        with self._store.write() as db:
            db.execute("DELETE FROM clubs WHERE id = ? AND key = ?", [self.id, self._key])

    def _empty(self) -> None:
        for table in _TABLES:
            self._empty_table(table)

    def _empty_table(self, table: str) -> None:
        changes = "(SELECT max(version) FROM journal WHERE game_id = id)" if table == "games" else 0
        with self._store.read() as db:
            sql = f"SELECT id, {changes} FROM {table} WHERE club_id = ? ORDER BY id"
            found = db.execute(sql, [self.id]).fetchall()

        def delete(db: Writer, batch: list[tuple[str, int]]) -> None:
            marks = ",".join("?" * len(batch))
            db.execute(f"DELETE FROM {table} WHERE id IN ({marks})", [row[0] for row in batch])

        self.fill(found, lambda row: rows_of_game(row[1] or 0), delete)


def rows_of_game(changes: int) -> int:
    """Its journal, and about ten rows for the game itself, its seats and its results."""
    return changes + 10


@contextmanager
def stage_for(store: Store, club_id: str) -> Iterator[Stage]:
    """Whatever is still on the stage at the end is deleted."""
    stage, deadline = Stage(store, club_id), time.monotonic() + WAIT_SECONDS
    while not stage.claim():
        if time.monotonic() > deadline:
            raise _busy()
        time.sleep(10 * REST_SECONDS)
    try:
        yield stage
    finally:
        # It stays hidden if the disk is full, and `keep_sweeping` comes back for it.
        with suppress(NotSaved):
            stage.clear()


def keep_sweeping(store: Store) -> None:
    """From now on, clears each stage that a dead process left, such as half a deleted club."""

    def keep() -> None:
        while store.chores.rest(STALE_SECONDS):
            with suppress(NotSaved):
                sweep(store)

    store.chores.start(keep)


def sweep(store: Store) -> None:
    with store.read() as db:
        sql = f"SELECT id, created_at FROM clubs WHERE id GLOB '{HIDDEN}*'"
        left = [stage_id for stage_id, touched in db.execute(sql) if _is_stale(touched)]
    for stage in (Stage(store, stage_id.removeprefix(HIDDEN)) for stage_id in left):
        if stage.claim():
            stage.clear()
            scrub(store)


def _is_stale(touched: str) -> bool:
    # The clock may have gone back since.
    return abs(time.time() - float(touched)) > STALE_SECONDS


def _move(db: Writer, source: str, target: str) -> None:
    for table in _TABLES:
        db.execute(f"UPDATE {table} SET club_id = ? WHERE club_id = ?", [target, source])


def _batches(items: Iterable[T], rows: Callable[[T], int]) -> Iterator[list[T]]:
    batch: list[T] = []
    size = 0
    for item in items:
        batch.append(item)
        size += rows(item)
        if size >= ROWS_A_BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _busy() -> NotSaved:
    return NotSaved(Message("Not saved: other files are being imported. Try again in a minute."))
