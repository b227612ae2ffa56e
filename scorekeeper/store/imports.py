"""What each import did to a club, kept so that it can be taken back."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.game.faces import Face
from scorekeeper.game.likeness import hands_by_seat
from scorekeeper.names import close_to
from scorekeeper.stats.results import results
from scorekeeper.store import players
from scorekeeper.store.database import Reader, Writer
from scorekeeper.store.game_rows import Packed, holders_in, insert, sheet_of
from scorekeeper.store.players import Player

# The club's name and time zone, `before` and `after` an archive gave it its own.
Renaming = dict[str, list[str | None]]


# A night's date, a column of its row, and the value there.
Setting = tuple[str, str, int]


class Record(NamedTuple):
    """`players` are the ids of those that it added. `player_id` and `phone` sent the file."""

    id: str
    at: str
    players: list[str]
    file_name: str | None
    player_id: str | None
    phone: int | None
    club: Renaming | None = None
    nights: Sequence[Setting] = ()


class Imprint(NamedTuple):
    """What an import left of a game: its `version`, and whether the file's id was `exported`.

    `names` has a short digest of what the file called each seat's player, to know them again
    after a rename. It is too short to give an erased name away.
    """

    version: int
    exported: bool
    names: Sequence[str]


class Effect(NamedTuple):
    """The ids of an import's games, by what taking it back would do to them now.

    Those that were `changed` here are listed apart, and a later import has `superseded` some.
    """

    removed: list[str]
    restored: list[str]
    changed: list[str]
    superseded: list[str]


def add(
    db: Writer, club_id: str, record: Record, games: Sequence[tuple[str, Imprint, Packed | None]]
) -> None:
    """Each game is its id, its imprint, and what it was before if the import replaced it."""
    updated = sum(before is not None for _, _, before in games)
    as_json = {name: json.dumps(getattr(record, name)) for name in ("players", "club", "nights")}
    more = {"club_id": club_id, "added": len(games) - updated, "updated": updated}
    serial = db.table("imports").insert(record._asdict() | as_json | more).last_rowid
    rows = (
        (serial, game_id, before and json.dumps(before), version, exported, " ".join(names))
        for game_id, (version, exported, names), before in games
    )
    insert(db, "imported_games (import_serial, game_id, replaced, version, exported, names)", rows)


def imprints(db: Reader, game_id: str) -> list[Imprint]:
    """Of each import that added or replaced the game, the latest first."""
    sql = """
        SELECT version, exported, coalesce(names, '') FROM imported_games
        WHERE game_id = ? ORDER BY import_serial DESC
    """
    return [Imprint(row[0], bool(row[1]), row[2].split()) for row in db.execute(sql, [game_id])]


def latest(db: Reader, club_id: str, most: int) -> list[Record]:
    return _select(db, "ORDER BY serial DESC LIMIT ?", club_id, most)


def by_id(db: Reader, club_id: str, import_id: str) -> Record | None:
    return next(iter(_select(db, "AND id = ?", club_id, import_id)), None)


def _select(db: Reader, rest: str, *values: object) -> list[Record]:
    sql = f"SELECT {', '.join(Record._fields)} FROM imports WHERE club_id = ? {rest}"
    return [
        Record._make([*row[:2], json.loads(row[2]), *row[3:6], *map(json.loads, row[6:])])
        for row in db.execute(sql, values)
    ]


def count_games(db: Reader, import_id: str) -> int:
    sql = "SELECT count(*) FROM imports JOIN imported_games ON import_serial = serial WHERE id = ?"
    return int(db.execute(sql, [import_id]).fetchone()[0])


def effect(db: Reader, import_id: str) -> Effect:
    sql = """
        SELECT game_id, CASE
            WHEN EXISTS (
                SELECT 1 FROM imported_games WHERE game_id = own.game_id AND import_serial > serial
            ) THEN 'superseded'
            WHEN EXISTS (
                SELECT 1 FROM journal WHERE game_id = own.game_id AND version > own.version
            ) THEN 'changed'
            ELSE iif(replaced IS NULL, 'removed', 'restored')
        END FROM imports JOIN imported_games AS own ON import_serial = serial WHERE id = ?
    """
    found = Effect([], [], [], [])
    for game_id, fate in db.execute(sql, [import_id]):
        getattr(found, fate).append(game_id)
    return found


def hand_over(db: Writer, record: Record) -> None:
    """Leaves each game that a later import replaced to that import, as if this one never was.

    What was changed here between the two stays, for the later one to bring back.
    """
    sql = """
        SELECT own.game_id, min(later.import_serial), own.replaced, own.version
        FROM imports JOIN imported_games AS own ON own.import_serial = serial
        JOIN imported_games AS later ON later.game_id = own.game_id AND later.import_serial > serial
        WHERE id = ? GROUP BY own.game_id
    """
    heirs = db.execute(sql, [record.id]).fetchall()
    sql = f"""
        UPDATE imported_games SET replaced = ? WHERE game_id = ? AND import_serial = ?
        AND json_array_length(replaced, '$[{Packed._fields.index("journal")}]') <= ?
    """
    for game_id, heir, replaced, version in heirs:
        db.execute(sql, [replaced, game_id, heir, version])
    for heir in {heir for _, heir, _, _ in heirs}:
        [(ids,)] = db.execute("SELECT players FROM imports WHERE serial = ?", [heir])
        db.table("imports").update(heir, {"players": json.dumps(json.loads(ids) + record.players)})


def delete(db: Writer, import_id: str, undone: Sequence[str]) -> list[Packed]:
    """Deletes the record, and those of the `undone` games that it added.

    Returns the other ones as they were before it.
    """
    own = """
        FROM imported_games JOIN imports ON imports.serial = import_serial
        WHERE imports.id = ? AND game_id IN (SELECT value FROM json_each(?))
    """
    values = [import_id, json.dumps(undone)]
    rows = db.execute(f"SELECT replaced {own} AND replaced NOT NULL", values)
    before = [Packed(*json.loads(text)) for (text,) in rows]
    db.execute(f"DELETE FROM games WHERE id IN (SELECT game_id {own} AND replaced IS NULL)", values)
    db.execute("DELETE FROM imports WHERE id = ?", [import_id])
    return [
        game._replace(results=results(sheet), hands=hands_by_seat(sheet))
        for game, sheet in zip(before, map(sheet_of, before), strict=True)
    ]


def night_settings(db: Reader, club_id: str) -> set[Setting]:
    rows = db.execute("SELECT date, target, ended FROM nights WHERE club_id = ?", [club_id])
    return {
        (night, column, value)
        for night, *values in rows
        for column, value in zip(("target", "ended"), values, strict=True)
        if value is not None
    }


def unset_nights(db: Writer, club_id: str, settings: Sequence[Setting]) -> None:
    """Those that the club has changed since are its own."""
    for night, column, value in settings:
        sql = f"""
            UPDATE nights SET {column} = NULL, version = version + 1
            WHERE club_id = ? AND date = ? AND {column} = ?
        """
        db.execute(sql, [club_id, night, value])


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
    # One who was set aside before format 10 has no face.
    player = Player(*fields)
    name = players.stored_name(player.name, player.guest_night, erased)
    return player._replace(name=name, face=Face(*player.face))


def erase_aside(db: Writer, club_id: str, player: Player) -> None:
    """Erases the name where it is set aside, and any that a mended sheet replaced with it.

    Should such a game come back, that seat is this player's.
    """
    sql = """
        SELECT DISTINCT json_extract(replaced, :players || '[' || (seat - 1) || ']')
        FROM seats JOIN imported_games USING (game_id) WHERE player_id = :player
    """
    values = {"players": f"$[{Packed._fields.index('players')}]", "player": player.id}
    in_their_seat = {row[0] for row in db.execute(sql, values)}
    sql = "SELECT id, json_extract(player, '$[1]') FROM players_aside WHERE club_id = ?"
    for aside_id, name in db.execute(sql, [club_id]).fetchall():
        if aside_id in in_their_seat or close_to(name, player.name):
            db.execute("DELETE FROM players_aside WHERE id = ?", [aside_id])
            players.readdress_replaced(db, club_id, aside_id, player.id)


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
