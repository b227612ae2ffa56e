"""A club's games in bulk: all of them out, and a file's worth in."""

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple

from scorekeeper.game.names import name_key
from scorekeeper.game.record import Game
from scorekeeper.game.results import Result, results
from scorekeeper.store import games
from scorekeeper.store.database import Reader, Writer
from scorekeeper.store.players import Player

ROWS_AT_ONCE = 1000


class Packed(NamedTuple):
    """A game made ready for its rows before the write lock is taken.

    `label` is the file's name for it. Its players, authors and rematch go by such names too.
    """

    id: str
    origin: str
    label: str
    played_at: str
    status: str
    rematch: str | None
    players: Sequence[str]
    journal: Sequence[tuple[str, str | None, int | None, str]]
    results: Sequence[Result]


def pack(game: Game, new_id: str, origin: str) -> Packed:
    journal = [
        (at, author, phone, games.entries_json(entries))
        for at, author, phone, entries in game.changes
    ]
    about = (game.played_at, game.sheet.status, game.next_id, game.player_ids)
    return Packed(new_id, origin, game.id, *about, journal, results(game.sheet))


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


def listing(db: Reader, club_id: str) -> list[tuple[str, str | None, str]]:
    """The id, origin and date of each game."""
    sql = "SELECT id, origin, played_at FROM games WHERE club_id = ?"
    return db.execute(sql, [club_id]).fetchall()


def last_imported(db: Reader, club_id: str) -> int | None:
    """Changes whenever games are imported into the club."""
    sql = "SELECT max(serial) FROM games WHERE club_id = ? AND origin NOT NULL"
    serial: int | None = db.execute(sql, [club_id]).fetchone()[0]
    return serial


def add_players(db: Writer, club_id: str, players: Iterable[Player]) -> None:
    rows = ((club_id, p.id, p.name, name_key(p.name), p.retired) for p in players)
    _insert(db, "players (club_id, id, name, name_key, retired)", rows)


def add_games(
    db: Writer, club_id: str, added: Sequence[Packed], player_ids: Mapping[str, str]
) -> None:
    """Stores what `games.add` would, in this order. `player_ids` are by the file's names."""
    ids = {game.label: game.id for game in added}
    sql = "SELECT coalesce(max(seq), 0) + 1 FROM sqlite_sequence WHERE name = 'games'"
    numbered = list(enumerate(added, db.execute(sql).fetchone()[0]))
    # A game's rematch may be in a later statement.
    db.execute("PRAGMA defer_foreign_keys = ON")
    _insert(
        db,
        "games (serial, id, club_id, played_at, status, next_id, origin)",
        (
            (serial, g.id, club_id, g.played_at, g.status, ids.get(g.rematch or ""), g.origin)
            for serial, g in numbered
        ),
    )
    # In the order of their key, rows fill one page after another.
    numbered.sort(key=lambda each: each[1].id)
    _insert(
        db,
        "seats (game_id, game_played_at, game_serial, seat, player_id)",
        (
            (game.id, game.played_at, serial, seat, player_ids[player])
            for serial, game in numbered
            for seat, player in enumerate(game.players, 1)
        ),
    )
    _insert(
        db,
        "journal (game_id, version, at, player_id, phone, entries)",
        (
            (game.id, version, at, author and player_ids[author], phone, entries)
            for _, game in numbered
            for version, (at, author, phone, entries) in enumerate(game.journal, 1)
        ),
    )
    _insert(
        db,
        'results (game_id, seat, place, total, best_hand, "escape", comeback)',
        ((game.id, *result) for _, game in numbered for result in game.results),
    )


def link_rematches(db: Writer, links: Iterable[tuple[str, str]]) -> None:
    """Each link is a rematch and the game before it, which keeps one that it has already."""
    db.conn.executemany("UPDATE games SET next_id = ? WHERE id = ? AND next_id IS NULL", links)


def _insert(db: Writer, columns: str, rows: Iterator[Sequence[object]]) -> None:
    # Not executemany: it hands the interpreter to other threads at every row, holding our lock.
    while batch := list(islice(rows, ROWS_AT_ONCE)):
        values = ",".join([f"({','.join('?' * len(batch[0]))})"] * len(batch))
        db.conn.execute(f"INSERT INTO {columns} VALUES {values}", list(chain.from_iterable(batch)))
        time.sleep(0)
