"""How much history a copy of the database holds, and which of two came later, with no clock.

SQLite counts the rows ever added to `news`, and each write adds one, in every format. A restore
turns that count back, so it notes in the file's header how far the counting had got.
"""

import sqlite3
from typing import NamedTuple


class Lineage(NamedTuple):
    """`changes` is how much history the copy holds, and `skipped` what restores have left out."""

    secret: str
    changes: int
    skipped: int

    @property
    def order(self) -> int:
        """Greater for the copy of an install that was in use later, also across restores."""
        return self.changes + self.skipped

    def continues(self, other: "Lineage") -> bool:
        """Whether this is `other` or grew from it, with no restore between them."""
        same_line = (self.secret, self.skipped) == (other.secret, other.skipped)
        return same_line and self.changes >= other.changes


def read(connection: sqlite3.Connection) -> Lineage:
    sql = """
        SELECT
            (SELECT secret FROM install),
            (SELECT CAST(total(seq) AS INTEGER) FROM sqlite_sequence WHERE name = 'news'),
            user_version
        FROM pragma_user_version
    """
    return Lineage(*connection.execute(sql).fetchone())


def put_after(connection: sqlite3.Connection, order: int) -> None:
    """Makes a restored copy the later one, though it has no more history than before."""
    connection.execute(f"PRAGMA user_version = {order + 1 - read(connection).changes:d}")
