"""Finds a club's finished games by their cards, in a time that does not grow with the club."""

import json
from collections.abc import Iterable
from hashlib import blake2b

from sqlite_utils import Database

from scorekeeper.game.likeness import Hands, index_keys

# One hand by rank alone can be in thousands of games of two players.
MOST_PER_KEY = 100


def add(db: Database, club_id: str, games: Iterable[tuple[int, Hands]]) -> None:
    """Each game is its serial and its hands."""
    hands = dict(games)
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


def _keys(club_id: str, hands: Hands) -> list[int]:
    digests = (blake2b(f"{club_id} {key}".encode(), digest_size=6) for key in index_keys(hands))
    return [int.from_bytes(digest.digest(), signed=True) for digest in digests]
