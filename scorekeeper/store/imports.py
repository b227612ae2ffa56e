"""What each import did to a club, kept so that it can be taken back."""

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from scorekeeper.game.likeness import hands_by_seat
from scorekeeper.stats.results import results
from scorekeeper.store import players
from scorekeeper.store.database import Reader, Writer
from scorekeeper.store.game_rows import Packed, holders_in, insert, sheet_of
from scorekeeper.store.players import Player

# The club's name and time zone, `before` and `after` an archive gave it its own.
Renaming = dict[str, list[str | None]]


class Record(NamedTuple):
    """`players` are the ids of those that it added."""

    id: str
    at: str
    added: int
    updated: int
    players: list[str]
    club: Renaming | None


def add(db: Writer, club_id: str, record: Record) -> None:
    as_json = {"players": json.dumps(record.players), "club": json.dumps(record.club)}
    db.table("imports").insert(record._asdict() | as_json | {"club_id": club_id})


def note_added(db: Writer, import_id: str, game_ids: Iterable[str]) -> None:
    _note(db, import_id, ((game_id, None) for game_id in game_ids))


def note_replaced(db: Writer, import_id: str, before: Iterable[Packed]) -> None:
    _note(db, import_id, ((game.id, json.dumps(game)) for game in before))


def _note(db: Writer, import_id: str, rows: Iterable[tuple[str, str | None]]) -> None:
    [(serial,)] = db.execute("SELECT serial FROM imports WHERE id = ?", [import_id])
    insert(db, "imported_games (import_serial, game_id, replaced)", ((serial, *r) for r in rows))


def note_renaming(db: Writer, import_id: str, renaming: Renaming) -> None:
    db.execute("UPDATE imports SET club = ? WHERE id = ?", [json.dumps(renaming), import_id])


def latest(db: Reader, club_id: str, most: int) -> list[Record]:
    return _select(db, "ORDER BY serial DESC LIMIT ?", club_id, most)


def by_id(db: Reader, club_id: str, import_id: str) -> Record | None:
    return next(iter(_select(db, "AND id = ?", club_id, import_id)), None)


def _select(db: Reader, rest: str, *values: object) -> list[Record]:
    sql = f"SELECT id, at, added, updated, players, club FROM imports WHERE club_id = ? {rest}"
    return [
        Record(import_id, at, added, updated, json.loads(ids), json.loads(club))
        for import_id, at, added, updated, ids, club in db.execute(sql, values)
    ]


def hand_over(db: Writer, record: Record) -> None:
    """Leaves each game that a later import replaced to that import, as if this one never was."""
    sql = """
        SELECT own.game_id, min(later.import_serial), own.replaced
        FROM imports JOIN imported_games AS own ON own.import_serial = serial
        JOIN imported_games AS later ON later.game_id = own.game_id AND later.import_serial > serial
        WHERE id = ? GROUP BY own.game_id
    """
    heirs = db.execute(sql, [record.id]).fetchall()
    for game_id, heir, replaced in heirs:
        sql = "UPDATE imported_games SET replaced = ? WHERE game_id = ? AND import_serial = ?"
        db.execute(sql, [replaced, game_id, heir])
        sql = """
            DELETE FROM imported_games
            WHERE game_id = ? AND import_serial = (SELECT serial FROM imports WHERE id = ?)
        """
        db.execute(sql, [game_id, record.id])
    for heir in {heir for _, heir, _ in heirs}:
        [(ids,)] = db.execute("SELECT players FROM imports WHERE serial = ?", [heir])
        db.table("imports").update(heir, {"players": json.dumps(json.loads(ids) + record.players)})


def replaced_games(db: Reader, import_id: str) -> list[Packed]:
    """The games as they were before the import, of those that have not been deleted since."""
    sql = """
        SELECT replaced FROM imported_games JOIN imports ON serial = import_serial
        WHERE id = ? AND replaced NOT NULL
    """
    games = [Packed(*json.loads(text)) for (text,) in db.execute(sql, [import_id])]
    return [
        game._replace(results=results(sheet), hands=hands_by_seat(sheet))
        for game, sheet in zip(games, map(sheet_of, games), strict=True)
    ]


def delete(db: Writer, import_id: str) -> int:
    """Deletes the record and the games that it added, and counts those."""
    sql = """
        DELETE FROM games WHERE id IN (
            SELECT game_id FROM imported_games JOIN imports ON imports.serial = import_serial
            WHERE imports.id = ? AND replaced IS NULL
        )
    """
    deleted = db.execute(sql, [import_id]).rowcount
    db.execute("DELETE FROM imports WHERE id = ?", [import_id])
    return deleted


def drop_unused(db: Writer, club_id: str, player_ids: Sequence[str]) -> None:
    """Deletes those of whom the club has no other trace.

    They are set aside for as long as a replaced game could come back and need them.
    """
    sql = """
        SELECT id FROM players WHERE id IN (SELECT value FROM json_each(?)) AND arrived_at IS NULL
        AND id NOT IN (SELECT player_id FROM games JOIN seats ON game_id = id WHERE club_id = ?)
        AND NOT EXISTS (SELECT 1 FROM phones WHERE player_id = players.id)
    """
    unseated = {player_id for (player_id,) in db.execute(sql, [json.dumps(player_ids), club_id])}
    unused = unseated - _in_logs(db, club_id) if unseated else unseated
    aside = players.with_ids(db, club_id, list(unused))
    rows = ((player.id, club_id, json.dumps([*player, player.erased])) for player in aside)
    db.conn.executemany("INSERT OR REPLACE INTO players_aside VALUES (?, ?, ?)", rows)
    sql = "DELETE FROM players WHERE id IN (SELECT value FROM json_each(?))"
    db.execute(sql, [json.dumps(list(unused))])
    sql = """
        DELETE FROM players_aside WHERE club_id = :club AND NOT EXISTS (
            SELECT 1 FROM imports JOIN imported_games ON import_serial = serial
            WHERE imports.club_id = :club AND replaced NOT NULL
        )
    """
    db.execute(sql, {"club": club_id})


def player_aside(db: Reader, club_id: str, player_id: str) -> Player | None:
    sql = "SELECT player FROM players_aside WHERE id = ? AND club_id = ?"
    row = db.execute(sql, [player_id, club_id]).fetchone()
    if not row:
        return None
    *fields, erased = json.loads(row[0])
    player = Player(*fields)
    return player._replace(name=players.stored_name(player.name, player.guest_night, erased))


def _in_logs(db: Reader, club_id: str) -> set[str]:
    """Whoever made a change, or had a seat before it changed hands."""
    sql = """
        SELECT DISTINCT player_id, iif(instr(entries, '"seat-given"'), entries, '')
        FROM journal JOIN games ON id = game_id WHERE club_id = ?
    """
    named = set()
    for author, entries in db.execute(sql, [club_id]):
        named.add(author)
        named.update(holders_in(entries))
    return named


def game_from(db: Reader, club_id: str, file_id: str) -> str | None:
    """The imported game that had this id in its file: a phone's own, or one that a server gave."""
    sql = "SELECT id FROM games WHERE club_id = ? AND origin = ?"
    row = db.execute(sql, [club_id, file_id]).fetchone()
    return row[0] if row else None
