"""Finds a club's finished games by their cards, in a time that does not grow with the club."""

import json
from collections.abc import Iterable
from hashlib import blake2b
from itertools import islice
from typing import NamedTuple

from sqlite_utils import Database

from scorekeeper.game.likeness import Hands, index_keys
from scorekeeper.giving_way import give_way

# One hand by rank alone can be in thousands of games of two players.
MOST_PER_KEY = 100
GAMES_AT_ONCE = 2000


class Indexed(NamedTuple):
    id: str
    played_at: str
    undated: bool
    hands: Hands


def add(db: Database, club_id: str, games: Iterable[tuple[int, Hands]]) -> None:
    """Each game is its serial and its hands."""
    left = iter(games)
    while batch := dict(islice(left, GAMES_AT_ONCE)):
        _add(db, club_id, batch)
        if len(batch) == GAMES_AT_ONCE:
            give_way()


def _add(db: Database, club_id: str, hands: dict[int, Hands]) -> None:
    db.execute("INSERT INTO game_hands SELECT key, value FROM json_each(?)", [json.dumps(hands)])
    keys = sorted((key, serial) for serial, own in hands.items() for key in _keys(club_id, own))
    sql = """
        INSERT OR IGNORE INTO card_keys
        SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]') FROM json_each(?)
    """
    db.execute(sql, [json.dumps(keys)])


def remove(db: Database, serial: int) -> None:
    db.execute("DELETE FROM game_hands WHERE serial = ?", [serial])


def near(db: Database, club_id: str, hands: Hands) -> set[int]:
    """The serials of the games that may share half of these hands."""
    sql = f"SELECT serial FROM card_keys WHERE key = ? ORDER BY serial DESC LIMIT {MOST_PER_KEY}"
    return {serial for key in _keys(club_id, hands) for (serial,) in db.conn.execute(sql, [key])}


def game(db: Database, club_id: str, serial: int) -> Indexed | None:
    sql = """
        SELECT id, played_at, undated, hands FROM game_hands JOIN games USING (serial)
        WHERE serial = ? AND club_id = ?
    """
    row = db.conn.execute(sql, [serial, club_id]).fetchone()
    return Indexed(row[0], row[1], bool(row[2]), json.loads(row[3])) if row else None


def between(db: Database, club_id: str, since: str, until: str) -> dict[int, int]:
    """By its serial, the number of players of each game between those times."""
    sql = """
        SELECT serial, json_array_length(hands) FROM games JOIN game_hands USING (serial)
        WHERE club_id = ? AND played_at >= ? AND played_at < ?
    """
    return dict(db.execute(sql, [club_id, since, until]).fetchall())


def _keys(club_id: str, hands: Hands) -> list[int]:
    digests = (blake2b(f"{club_id} {key}".encode(), digest_size=6) for key in index_keys(hands))
    return [int.from_bytes(digest.digest(), signed=True) for digest in digests]
