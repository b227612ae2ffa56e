"""Carries into a restored database who was shut out, and whose name was erased, since its backup.

Either file may be of any format, so this looks before it names what the first one lacked.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from typing import Any, NamedTuple

from scorekeeper.names import ErasedName, name_key
from scorekeeper.store import imports
from scorekeeper.store.database import Writer
from scorekeeper.store.file import files, lineage
from scorekeeper.store.file.lineage import Lineage
from scorekeeper.store.keys import key_after
from scorekeeper.store.players import Player


class Keys(NamedTuple):
    invite: str
    owner: str


class Access(NamedTuple):
    """Who one copy of the database lets in, by club.

    `mentioned` has the ids in its latest news, and so those of clubs that it has lately deleted.
    """

    lineage: Lineage
    keys: dict[str, Keys]
    phones: dict[str, list[tuple[Any, ...]]]
    erased: dict[str, dict[str, str]]
    deleted_games: list[tuple[str, str]]
    mentioned: set[str]

    def deleted(self, club_id: str, holder: Lineage) -> bool:
        """Whether it had the club that `holder` has. After a restore, it may never have had it."""
        if club_id in self.keys or self.lineage.order <= holder.order:
            return False
        return self.lineage.continues(holder) or club_id in self.mentioned


class Carried(NamedTuple):
    """The names of the clubs that have new links, which nobody holds yet."""

    deleted: list[str | None]
    in_doubt: list[str | None]


def read(path: Path) -> Access | None:
    """None if that cannot be read. Damage to the games does not matter."""
    with suppress(files.DataError), files.look_into(path) as connection:
        for table in ("clubs", "phones", "players"):
            if connection.execute(f"PRAGMA integrity_check({table})").fetchone() != ("ok",):
                return None
        return _access(connection)
    return None


def carry_over(db: sqlite3.Connection, others: Sequence[Access]) -> Carried:
    """Gives each club the keys and phones of the latest of these copies that has it."""
    own, carried = _access(db), Carried([], [])
    for club_id, name in db.execute("SELECT id, name FROM clubs").fetchall():
        keys, holders = own.keys[club_id], [each for each in others if club_id in each.keys]
        latest = max(holders, key=lambda each: each.lineage.order, default=own)
        if latest.lineage.order >= own.lineage.order:
            _follow(db, club_id, latest)
        elif own.lineage.continues(latest.lineage):
            latest = own
        else:
            # A backup that the last restore did not know of: either side may have changed a key.
            _keep_out(db, club_id, latest)
            if _renew(db, club_id, keys, unless=latest.keys[club_id]):
                carried.in_doubt.append(name)
        if any(each.deleted(club_id, latest.lineage) for each in others):
            # The restore may be meant to undo the deletion, so the games come back.
            _remove_phones(db, club_id)
            _renew(db, club_id, keys, unless=Keys("", ""))
            carried.deleted.append(name)
        for player_id, stand_in in latest.erased[club_id].items():
            _erase(db, club_id, player_id, stand_in)
    if db.execute("SELECT 1 FROM pragma_table_info('deleted_games')").fetchone():
        # So that no phone offers them as lost. One that the backup holds is back, like the rest.
        sql = """
            INSERT OR IGNORE INTO deleted_games SELECT id, ?2 FROM clubs
            WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM games WHERE id = ?2)
        """
        db.executemany(sql, (game for each in others for game in each.deleted_games))
    return carried


def _access(db: sqlite3.Connection) -> Access:
    keys = {row[0]: Keys(*row[1:]) for row in db.execute("SELECT id, key, owner_key FROM clubs")}
    access = Access(lineage.read(db), keys, defaultdict(list), defaultdict(dict), [], set())
    for row in db.execute("SELECT club_id, number, browser, role, player_id, seen_at FROM phones"):
        access.phones[row[0]].append(row)
    if _can_erase(db):
        sql = "SELECT club_id, id, name FROM players WHERE erased"
        for club_id, player_id, name in db.execute(sql):
            access.erased[club_id][player_id] = name
    with suppress(sqlite3.DatabaseError):
        access.deleted_games.extend(db.execute("SELECT club_id, id FROM deleted_games"))
    # This table is written most, and so is the likeliest to be the damaged one.
    with suppress(sqlite3.DatabaseError):
        access.mentioned.update(topic for (topic,) in db.execute("SELECT topic FROM news"))
    return access


def _follow(db: sqlite3.Connection, club_id: str, later: Access) -> None:
    """Phones that joined since are in too. One whose player is not in the backup is nobody's."""
    _set_keys(db, club_id, later.keys[club_id])
    _remove_phones(db, club_id)
    sql = """
        INSERT OR REPLACE INTO phones (club_id, number, browser, role, player_id, seen_at)
        VALUES (?, ?, ?, ?, (SELECT id FROM players WHERE id = ?), ?)
    """
    db.executemany(sql, later.phones[club_id])


def _keep_out(db: sqlite3.Connection, club_id: str, here: Access) -> None:
    """Removes the phones that were removed here, and leaves none with more rights than here."""
    for _, number, browser, role, *_ in here.phones[club_id]:
        if browser is None:
            _remove_phones(db, club_id, number)
        elif role != "owner":
            sql = "UPDATE phones SET role = ? WHERE club_id = ? AND browser = ? AND role = 'owner'"
            db.execute(sql, [role, club_id, browser])


def _remove_phones(db: sqlite3.Connection, club_id: str, number: int | None = None) -> None:
    sql = """
        UPDATE phones SET browser = NULL, player_id = NULL
        WHERE club_id = ? AND number = coalesce(?, number)
    """
    db.execute(sql, [club_id, number])


def _renew(db: sqlite3.Connection, club_id: str, keys: Keys, unless: Keys) -> bool:
    """Changes each key that is not the one in `unless`, and says whether there was one."""
    pairs = zip(keys, unless, strict=True)
    _set_keys(db, club_id, Keys(*(key if key == same else key_after(key) for key, same in pairs)))
    return keys != unless


def _set_keys(db: sqlite3.Connection, club_id: str, keys: Keys) -> None:
    sql = "DELETE FROM codes WHERE club_id = (SELECT id FROM clubs WHERE id = ? AND key != ?)"
    db.execute(sql, [club_id, keys.invite])
    db.execute("UPDATE clubs SET key = ?, owner_key = ? WHERE id = ?", [*keys, club_id])


def _erase(db: sqlite3.Connection, club_id: str, player_id: str, stand_in: str) -> None:
    known = db.execute("SELECT name FROM players WHERE id = ?", [player_id]).fetchone()
    if known and db.execute("SELECT 1 FROM pragma_table_info('players_aside')").fetchone():
        imports.erase_aside(Writer(db), club_id, Player(player_id, *known))
    sql = "SELECT name_key FROM players WHERE club_id = ? AND id != ?"
    taken = {key for (key,) in db.execute(sql, [club_id, player_id])}
    names = chain([stand_in], map(ErasedName.numbered, count(1)))
    name = next(name for name in names if name_key(name) not in taken)
    sql = "UPDATE players SET name = ?, name_key = ?, retired = 1, arrived_at = NULL WHERE id = ?"
    db.execute(sql, [name, name_key(name), player_id])
    if _can_erase(db):
        db.execute("UPDATE players SET erased = 1, guest_night = NULL WHERE id = ?", [player_id])


def _can_erase(db: sqlite3.Connection) -> bool:
    sql = "SELECT 1 FROM pragma_table_info('players') WHERE name = 'erased'"
    return db.execute(sql).fetchone() is not None
