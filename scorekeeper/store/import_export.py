"""The queries of export and import. `game_rows` writes the games themselves."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from scorekeeper.game.game import Game
from scorekeeper.store import games
from scorekeeper.store.database import Reader, Writer
from scorekeeper.store.game_rows import Packed


def exported_games(db: Reader, club_id: str) -> Iterator[Game]:
    """The games in the order played, each with `next_id` as its rematch is known in files."""
    sql = """
        SELECT games.id, coalesce(next.origin, next.id)
        FROM games LEFT JOIN games AS next ON next.id = games.next_id
        WHERE games.club_id = ? ORDER BY games.played_at, games.serial
    """
    for game_id, rematch in db.execute(sql, [club_id]):
        if game := games.load(db, club_id, game_id):
            yield replace(game, next_id=rematch)


def known_as(db: Reader, club_id: str, name: str) -> tuple[int, str] | None:
    """The serial and id of the game that a file may call so.

    A phone sends a game with the id that it knows it by, and saves it as a sheet under the same.
    """
    sql = """
        SELECT serial, id FROM games WHERE club_id = :club AND id = :name
        UNION ALL SELECT serial, id FROM games WHERE club_id = :club AND origin = :name
        UNION ALL SELECT serial, id FROM games WHERE club_id = :club AND request_key = :name
    """
    found: tuple[int, str] | None = db.conn.execute(sql, {"club": club_id, "name": name}).fetchone()
    return found


def has_exported_id(db: Reader, game_id: str) -> bool:
    """Whether a server gave it the id that it is exported under. Only servers record a dealer."""
    sql = """
        SELECT origin IS NULL OR json_extract(entries, '$[0].dealer') NOT NULL
            OR EXISTS (SELECT 1 FROM imported_games WHERE game_id = games.id AND exported)
        FROM games JOIN journal ON game_id = games.id AND version = 1 WHERE games.id = ?
    """
    return bool(db.execute(sql, [game_id]).fetchone()[0])


def landmarks(db: Reader, club_id: str) -> list[object]:
    """They change when a file is imported or taken back, and when the roster changes."""
    sql = """
        SELECT id, name_key FROM players WHERE club_id = :club
        UNION ALL SELECT max(serial), count(*) FROM imports WHERE club_id = :club
    """
    return db.execute(sql, {"club": club_id}).fetchall()


def unchanged(db: Reader, stored: Sequence[Packed]) -> bool:
    """Whether these games are still there, with nothing added to their journals."""
    sql = """
        SELECT 1 FROM json_each(?)
        WHERE value IS NOT (SELECT max(version) FROM journal WHERE game_id = key)
    """
    versions = json.dumps({game.id: len(game.journal) for game in stored})
    return db.execute(sql, [versions]).fetchone() is None


def any_requested(db: Reader, club_id: str, keys: Iterable[str | None]) -> bool:
    """Whether a game was dealt here with one of these as its request key."""
    sql = """
        SELECT 1 FROM games
        WHERE club_id = ? AND request_key IN (SELECT value FROM json_each(?))
    """
    return db.execute(sql, [club_id, json.dumps(list(keys))]).fetchone() is not None


def has_games(db: Reader, club_id: str | None = None) -> bool:
    """Whether the club has any, or with no club, the whole server."""
    where, values = ("WHERE club_id = ?", [club_id]) if club_id else ("", [])
    return db.execute(f"SELECT 1 FROM games {where} LIMIT 1", values).fetchone() is not None


def link_rematches(db: Writer, rematches: Mapping[str, str]) -> None:
    """Gives each game its rematch, unless it has one already."""
    sql = """
        UPDATE games SET next_id = link.value FROM json_each(?) AS link
        WHERE games.id = link.key AND next_id IS NULL
    """
    db.execute(sql, [json.dumps(rematches)])
