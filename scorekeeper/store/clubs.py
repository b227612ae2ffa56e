"""Clubs, and the short codes that open them."""

from hashlib import sha256
from typing import NamedTuple

from scorekeeper.store.database import Reader, Writer


class Club(NamedTuple):
    id: str
    name: str | None
    timezone: str
    key: str
    owner_key: str
    created_at: str


COLUMNS = ", ".join(f"clubs.{column}" for column in Club._fields)


def add(db: Writer, club: Club) -> None:
    db.table("clubs").insert(club._asdict())


def update(db: Writer, club_id: str, **columns: str | None) -> None:
    # Not Table.update(), which raises if the club was deleted a moment ago.
    changes = ", ".join(f"{column} = ?" for column in columns)
    db.execute(f"UPDATE clubs SET {changes} WHERE id = ?", [*columns.values(), club_id])
    db.announce(club_id)


def delete(db: Writer, club_id: str) -> None:
    """With its games, players, imports, phones, codes and nights."""
    db.execute("DELETE FROM clubs WHERE id = ?", [club_id])
    db.execute("INSERT OR IGNORE INTO deleted_clubs VALUES (?)", [_digest(club_id)])
    db.announce(club_id)


def is_lost(db: Reader, club_id: str) -> bool:
    """Whether it is not here, though nobody deleted it: a restored backup is older than it."""
    deleted = db.execute("SELECT 1 FROM deleted_clubs WHERE id = ?", [_digest(club_id)]).fetchone()
    return not deleted and not exists(db, club_id)


def _digest(club_id: str) -> str:
    """Not even its id is kept of a deleted club."""
    return sha256(club_id.encode()).hexdigest()[:16]


def exists(db: Reader, club_id: str) -> bool:
    return db.execute("SELECT 1 FROM clubs WHERE id = ?", [club_id]).fetchone() is not None


def by_id(db: Reader, club_id: str) -> Club | None:
    row = db.execute(f"SELECT {COLUMNS} FROM clubs WHERE id = ?", [club_id]).fetchone()
    return Club(*row) if row else None


def by_key(db: Reader, key: str) -> Club | None:
    """The club that has this key or owner key."""
    sql = f"SELECT {COLUMNS} FROM clubs WHERE key = :key OR owner_key = :key"
    row = db.execute(sql, {"key": key}).fetchone()
    return Club(*row) if row else None


def by_code(db: Reader, code: str, now: str, horizon: str) -> Club | None:
    """A code that would last beyond `horizon` was made by a wrong clock, and counts as expired."""
    sql = f"""
        SELECT {COLUMNS} FROM codes JOIN clubs ON id = club_id
        WHERE code = ? AND expires_at > ? AND expires_at <= ?
    """
    row = db.execute(sql, [code, now, horizon]).fetchone()
    return Club(*row) if row else None


def every(db: Reader) -> list[Club]:
    """All the clubs, the one that played last first."""
    sql = f"""
        SELECT {COLUMNS} FROM clubs
        ORDER BY (SELECT max(played_at) FROM games WHERE club_id = clubs.id) DESC, created_at DESC
    """
    return [Club(*row) for row in db.execute(sql)]


def code_lasting(db: Reader, club_id: str, until: str, horizon: str) -> str | None:
    sql = "SELECT code FROM codes WHERE club_id = ? AND expires_at > ? AND expires_at <= ?"
    row = db.execute(sql, [club_id, until, horizon]).fetchone()
    return row[0] if row else None


def add_code(db: Writer, club_id: str, code: str, now: str, expires_at: str) -> bool:
    """False when another club holds that code."""
    db.execute("DELETE FROM codes WHERE expires_at <= ?", [now])
    sql = "INSERT OR IGNORE INTO codes (code, club_id, expires_at) VALUES (?, ?, ?)"
    return db.execute(sql, [code, club_id, expires_at]).rowcount == 1


def drop_codes(db: Writer, club_id: str) -> None:
    db.execute("DELETE FROM codes WHERE club_id = ?", [club_id])
