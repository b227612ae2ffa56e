"""The browsers that belong to a club."""

from enum import StrEnum
from typing import Any, NamedTuple

from scorekeeper.store import clubs, limits
from scorekeeper.store.clubs import Club
from scorekeeper.store.database import Reader, Writer


class Role(StrEnum):
    OWNER = "owner"
    MEMBER = "member"
    TV = "tv"
    # Holds the watch link. It is never stored, as a watcher is no phone of the club.
    WATCHER = "watcher"


class Phone(NamedTuple):
    """`number` names the phone in logs and is never reused: a removed phone keeps its row.

    `browser` is the random name in its cookie, and is NULL once the phone is removed.
    """

    number: int
    browser: str
    role: Role
    player_id: str | None
    seen_at: str


COLUMNS = ", ".join(Phone._fields)


def from_row(row: tuple[Any, ...]) -> Phone:
    number, browser, role, player_id, seen_at = row
    return Phone(number, browser, Role(role), player_id, seen_at)


def of_browser(db: Reader, browser: str) -> list[tuple[Club, Phone]]:
    """The browser's place in each of its clubs, the one used last first."""
    sql = f"""
        SELECT {clubs.COLUMNS}, {COLUMNS} FROM phones JOIN clubs ON id = club_id
        WHERE browser = ? ORDER BY seen_at DESC
    """
    split = len(Club._fields)
    return [(Club(*row[:split]), from_row(row[split:])) for row in db.execute(sql, [browser])]


def of_club(db: Reader, club_id: str) -> list[Phone]:
    """Those that have not been removed, in the order of joining."""
    sql = f"SELECT {COLUMNS} FROM phones WHERE club_id = ? AND browser NOT NULL ORDER BY number"
    return [from_row(row) for row in db.execute(sql, [club_id])]


def add(db: Writer, club_id: str, browser: str, role: Role, now: str) -> Phone:
    limits.check_new_phone(db, club_id, for_owner=role is Role.OWNER)
    sql = "SELECT coalesce(max(number), 0) + 1 FROM phones WHERE club_id = ?"
    phone = Phone(db.execute(sql, [club_id]).fetchone()[0], browser, role, None, now)
    db.table("phones").insert({"club_id": club_id, **phone._asdict()})
    return phone


def update(db: Writer, club_id: str, number: int, **columns: str | None) -> None:
    changes = ", ".join(f"{column} = ?" for column in columns)
    sql = f"UPDATE phones SET {changes} WHERE club_id = ? AND number = ?"
    db.execute(sql, [*columns.values(), club_id, number])
    db.announce(club_id)


def remove(db: Writer, club_id: str, number: int) -> None:
    update(db, club_id, number, browser=None, player_id=None)


def release_all(db: Writer, player_id: str) -> None:
    """The player's phones stay in the club, as nobody's."""
    db.execute("UPDATE phones SET player_id = NULL WHERE player_id = ?", [player_id])


def players_seen_between(db: Reader, club_id: str, since: str, until: str) -> list[str]:
    sql = """
        SELECT DISTINCT player_id FROM phones
        WHERE club_id = ? AND seen_at >= ? AND seen_at < ?
        AND player_id NOT NULL AND browser NOT NULL
    """
    return [row[0] for row in db.execute(sql, [club_id, since, until])]


def nameless_one_scored_between(db: Reader, club_id: str, since: str, until: str) -> bool:
    """Whether a phone that is still nobody's has kept score in a game of that time."""
    sql = """
        SELECT 1 FROM phones AS own
        WHERE club_id = ? AND player_id IS NULL AND browser NOT NULL AND seen_at >= ?
        AND EXISTS (
            SELECT 1 FROM games JOIN journal ON game_id = id
            WHERE club_id = own.club_id AND played_at >= ? AND played_at < ? AND phone = own.number
            AND version > 1 -- The first is the deal.
        )
    """
    return bool(db.execute(sql, [club_id, since, since, until]).fetchone())
