"""Writes the rows of games, seats, journals and results: for one game, or a file's worth."""

import json
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, islice
from typing import NamedTuple

from scorekeeper.game.game import Change, Game
from scorekeeper.game.journal import entry_from_data, entry_to_data
from scorekeeper.game.likeness import Hands, hands_by_seat
from scorekeeper.game.sheet import Sheet
from scorekeeper.giving_way import give_way
from scorekeeper.stats.results import Result, results
from scorekeeper.store import card_index
from scorekeeper.store.database import Writer

ROWS_AT_ONCE = 1000
_SEAT_GIVEN = '"seat-given"'

_to_json = json.JSONEncoder(separators=(",", ":")).encode

# A change as the journal holds it: its time, author, phone, and entries as JSON.
Line = tuple[str, str | None, int | None, str]


class Packed(NamedTuple):
    """A game as its rows. It is a tenth of a `Game`, and is made before the write lock is taken."""

    id: str
    origin: str | None
    played_at: str
    status: str
    players: Sequence[str]
    journal: Sequence[Line]
    results: Sequence[Result]
    request_key: str | None = None
    undated: bool = False
    hands: Hands = ()


def pack(game: Game) -> Packed:
    return Packed(
        game.id,
        game.origin,
        game.played_at,
        game.sheet.status,
        game.player_ids,
        [line_of(change) for change in game.changes],
        results(game.sheet),
        undated=game.undated,
        hands=hands_by_seat(game.sheet),
    )


def sheet_of(game: Packed) -> Sheet:
    """Its players stand for its names."""
    changes = (map(entry_from_data, json.loads(entries)) for *_, entries in game.journal)
    return Sheet.read(game.players, changes)


def line_of(change: Change) -> Line:
    entries = _to_json([entry_to_data(entry) for entry in change.entries])
    return change.at, change.player_id, change.phone, entries


def add(
    db: Writer, club_id: str, games: Sequence[Packed], player_id: Callable[[str], str] = str
) -> None:
    """Stores the games in this order. `player_id` finds the players that a file names."""
    sql = "SELECT coalesce(max(seq), 0) + 1 FROM sqlite_sequence WHERE name = 'games'"
    numbered = list(enumerate(games, db.execute(sql).fetchone()[0]))
    insert(
        db,
        "games (serial, id, club_id, played_at, status, request_key, origin, undated)",
        (
            (serial, g.id, club_id, g.played_at, g.status, g.request_key, g.origin, g.undated)
            for serial, g in numbered
        ),
    )
    _fill(db, club_id, numbered, player_id)


def replace(
    db: Writer, club_id: str, games: Sequence[Packed], player_id: Callable[[str], str]
) -> None:
    """Gives stored games of the same ids these rows. They keep their serials and rematches."""
    numbered = []
    for game in games:
        sql = """
            UPDATE games SET played_at = ?, status = ?, origin = ?, undated = ? WHERE id = ?
            RETURNING serial
        """
        values = [game.played_at, game.status, game.origin, game.undated, game.id]
        [(serial,)] = db.execute(sql, values)
        card_index.remove(db, serial)
        numbered.append((serial, game))
        for table in ("seats", "journal", "results"):
            db.execute(f"DELETE FROM {table} WHERE game_id = ?", [game.id])
        db.announce(game.id)
    _fill(db, club_id, numbered, player_id)


def _fill(
    db: Writer, club_id: str, numbered: list[tuple[int, Packed]], player_id: Callable[[str], str]
) -> None:
    # In the order of their key, rows fill one page after another.
    numbered.sort(key=lambda each: each[1].id)
    add_seats(
        db,
        (
            (game.id, game.played_at, serial, seat, player_id(player))
            for serial, game in numbered
            for seat, player in enumerate(game.players, 1)
        ),
    )
    add_lines(
        db,
        (
            (
                game.id,
                version,
                at,
                author and player_id(author),
                phone,
                _readdressed(entries, player_id),
            )
            for _, game in numbered
            for version, (at, author, phone, entries) in enumerate(game.journal, 1)
        ),
    )
    add_results(db, ((game.id, *result) for _, game in numbered for result in game.results))
    card_index.add(db, club_id, ((serial, game.hands) for serial, game in numbered if game.results))


def holders_in(entries: str) -> list[str]:
    """The players between whom a line of the journal passes seats."""
    if _SEAT_GIVEN not in entries:
        return []
    given = [entry for entry in json.loads(entries) if entry["kind"] == "seat-given"]
    return [entry[side] for entry in given for side in ("old", "new")]


def _readdressed(entries: str, player_id: Callable[[str], str]) -> str:
    if _SEAT_GIVEN not in entries:
        return entries
    read = json.loads(entries)
    for entry in read:
        if entry["kind"] == "seat-given":
            entry.update(old=player_id(entry["old"]), new=player_id(entry["new"]))
    return _to_json(read)


def add_seats(db: Writer, rows: Iterable[Sequence[object]]) -> None:
    insert(db, "seats (game_id, game_played_at, game_serial, seat, player_id)", rows)


def add_lines(db: Writer, rows: Iterable[Sequence[object]]) -> None:
    """Each row is a game's id, a version and a `Line`."""
    insert(db, "journal (game_id, version, at, player_id, phone, entries)", rows)


def add_results(db: Writer, rows: Iterable[Sequence[object]]) -> None:
    """Each row is a game's id and a `Result`."""
    columns = ", ".join(f'"{field}"' for field in Result._fields)
    insert(db, f"results (game_id, {columns})", rows)


def insert(db: Writer, columns: str, rows: Iterable[Sequence[object]]) -> None:
    # Not executemany: it hands the interpreter to other threads at every row, holding our lock.
    left = iter(rows)
    while batch := list(islice(left, ROWS_AT_ONCE)):
        values = ",".join([f"({','.join('?' * len(batch[0]))})"] * len(batch))
        db.conn.execute(f"INSERT INTO {columns} VALUES {values}", list(chain.from_iterable(batch)))
        if len(batch) == ROWS_AT_ONCE:
            give_way()
