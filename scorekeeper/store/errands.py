"""The errands that a club has taken, so that a copy of one does nothing."""

from datetime import date

from scorekeeper.store.database import Reader, Writer

# A night has a few dozen, and a phone sends its copy as soon as it has a signal.
MOST_KEPT = 1000


def version_after(db: Reader, club_id: str, night: date, key: str) -> int | None:
    """The night's version once this errand was in it, or None if it is new."""
    sql = "SELECT version FROM errands WHERE club_id = ? AND date = ? AND key = ?"
    row = db.execute(sql, [club_id, night.isoformat(), key]).fetchone()
    return row[0] if row else None


def add(db: Writer, club_id: str, night: date, key: str, version: int) -> None:
    row = {"club_id": club_id, "date": night.isoformat(), "key": key, "version": version}
    db.table("errands").insert(row)
    sql = """
        DELETE FROM errands WHERE serial IN (
            SELECT serial FROM errands WHERE club_id = ? ORDER BY serial DESC LIMIT -1 OFFSET ?
        )
    """
    db.execute(sql, [club_id, MOST_KEPT])
