"""Games: their seats, their journals, and the result rows that follow from those."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.game.faces import Face, distinct
from scorekeeper.game.game import Change, Game
from scorekeeper.game.journal import entry_from_data
from scorekeeper.game.likeness import hands_by_seat
from scorekeeper.game.sheet import Sheet
from scorekeeper.stats.results import results
from scorekeeper.store import card_index, game_rows, limits
from scorekeeper.store.database import Reader, Writer
from scorekeeper.store.players import stored_name

END_OF_TIME = "9999"


class Table(NamedTuple):
    """Who sat at a game, without its journal. `together`: it is one of several tables."""

    serial: int
    id: str
    running: bool
    next_id: str | None
    player_ids: list[str]
    played_at: str
    abandoned: bool
    together: bool


def load(db: Reader, club_id: str, game_id: str) -> Game | None:
    sql = """
        SELECT played_at, next_id, origin, serial, undated, player_id, name, guest_night, erased,
               creature, colour
        FROM games JOIN seats ON game_id = games.id JOIN players ON players.id = player_id
        WHERE games.id = ? AND games.club_id = ? ORDER BY seat
    """
    seats = db.execute(sql, [game_id, club_id]).fetchall()
    if not seats:
        return None
    sql = "SELECT at, player_id, phone, entries FROM journal WHERE game_id = ? ORDER BY version"
    changes = [
        Change(at, player_id, phone, [entry_from_data(data) for data in json.loads(entries)])
        for at, player_id, phone, entries in db.execute(sql, [game_id])
    ]
    played_at, next_id, origin, serial, undated = seats[0][:5]
    names = [stored_name(*seat[6:9]) for seat in seats]
    sheet = Sheet.read(names, (change.entries for change in changes))
    player_ids = [seat[5] for seat in seats]
    return Game(
        game_id,
        club_id,
        played_at,
        player_ids,
        changes,
        sheet,
        next_id,
        origin,
        serial,
        bool(undated),
        distinct([Face(*seat[9:]) for seat in seats]),
    )


def exist(db: Reader) -> bool:
    return db.execute("SELECT 1 FROM games LIMIT 1").fetchone() is not None


def club_of(db: Reader, game_id: str) -> str | None:
    row = db.execute("SELECT club_id FROM games WHERE id = ?", [game_id]).fetchone()
    return row[0] if row else None


def requested_with(db: Reader, club_id: str, request_key: str) -> str | None:
    sql = "SELECT id FROM games WHERE club_id = ? AND request_key = ?"
    row = db.execute(sql, [club_id, request_key]).fetchone()
    return row[0] if row else None


def tables_since(db: Reader, club_id: str, since: str) -> list[Table]:
    """The games dealt here from then on, oldest first. An imported game is nobody's table."""
    sql = """
        SELECT serial, id, status IN ('playing', 'tied'), next_id,
               (SELECT group_concat(player_id, ' ') FROM seats WHERE game_id = id),
               played_at, status = 'abandoned', together
        FROM games WHERE club_id = ? AND played_at >= ? AND origin IS NULL
        ORDER BY played_at, serial
    """
    return [
        Table(serial, game_id, bool(running), next_id, seated.split(), at, *map(bool, flags))
        for serial, game_id, running, next_id, seated, at, *flags in db.execute(
            sql, [club_id, since]
        )
    ]


def of_player(db: Reader, player_id: str, since: str = "") -> list[str]:
    """The ids of the games in which they have a seat, oldest first."""
    sql = """
        SELECT game_id FROM seats WHERE player_id = ? AND game_played_at >= ?
        ORDER BY game_played_at, game_serial
    """
    return [row[0] for row in db.execute(sql, [player_id, since])]


def previous(db: Reader, game_id: str) -> str | None:
    """The game whose rematch this is."""
    row = db.execute("SELECT id FROM games WHERE next_id = ?", [game_id]).fetchone()
    return row[0] if row else None


def last_played(db: Reader, club_id: str, until: str = END_OF_TIME) -> str | None:
    """Of the games dealt here."""
    sql = """
        SELECT id FROM games WHERE club_id = ? AND played_at < ? AND origin IS NULL
        ORDER BY played_at DESC, serial DESC LIMIT 1
    """
    row = db.execute(sql, [club_id, until]).fetchone()
    return row[0] if row else None


def add(db: Writer, game: Game, request_key: str | None = None) -> None:
    """Stores a whole game."""
    limits.check_request_key(request_key)
    game_rows.add(db, game.club_id, [game_rows.pack(game)._replace(request_key=request_key)])
    db.announce(game.club_id)


def append(db: Writer, before: Game, change: Change) -> Game:
    """Adds a change to the journal, and replaces what is derived from it."""
    limits.check_change(before, change)
    game = before.after(change)
    game_rows.add_lines(db, [(game.id, game.sheet.version, *game_rows.line_of(change))])
    if game.sheet.status is not before.sheet.status:
        db.execute("UPDATE games SET status = ? WHERE id = ?", [game.sheet.status, game.id])
    if before.sheet.winner:
        db.execute("DELETE FROM results WHERE game_id = ?", [game.id])
        card_index.remove(db, game.serial)
    if game.sheet.winner:
        game_rows.add_results(db, [(game.id, *result) for result in results(game.sheet)])
        card_index.add(db, game.club_id, [(game.serial, hands_by_seat(game.sheet))])
    db.announce(game.id, game)
    # A correction to a finished game changes the night's race too.
    if game.sheet.is_over or before.sheet.is_over:
        db.announce(game.club_id)
    return game


def refile(db: Writer, before: Game, player_ids: Sequence[str], dated: str | None = None) -> Game:
    """Gives the game other players or a date. The caller appends the change that says so."""
    if dated:
        set_time(db, before.id, dated)
    sql = "SELECT played_at, serial FROM games WHERE id = ?"
    played_at, serial = db.execute(sql, [before.id]).fetchone()
    # Updated one by one, two players who swap seats would both have one for a moment.
    db.execute("DELETE FROM seats WHERE game_id = ?", [before.id])
    seats = enumerate(player_ids, 1)
    game_rows.add_seats(db, [(before.id, played_at, serial, *seated) for seated in seats])
    db.announce(before.club_id)
    game = load(db, before.club_id, before.id)
    assert game
    return game


def set_time(db: Writer, game_id: str, played_at: str) -> None:
    db.execute("UPDATE games SET played_at = ?, undated = 0 WHERE id = ?", [played_at, game_id])
    db.execute("UPDATE seats SET game_played_at = ? WHERE game_id = ?", [played_at, game_id])


def swap_player(db: Writer, game_ids: Sequence[str], old: str, new: str) -> None:
    """In those games' seats and logs, as if it had always been so."""
    values = {"games": json.dumps(game_ids), "old": old, "new": new}
    where = "WHERE game_id IN (SELECT value FROM json_each(:games))"
    db.execute(f"UPDATE seats SET player_id = :new {where} AND player_id = :old", values)
    entries = "replace(entries, json_quote(:old), json_quote(:new))"
    db.execute(f"UPDATE journal SET entries = {entries} {where}", values)


def set_next(db: Writer, game_id: str, next_id: str) -> None:
    """The rematch of one of several tables is still one of them."""
    db.execute("UPDATE games SET next_id = ? WHERE id = ?", [next_id, game_id])
    sql = "UPDATE games SET together = (SELECT together FROM games WHERE id = ?) WHERE id = ?"
    db.execute(sql, [game_id, next_id])


def set_together(db: Writer, game_id: str) -> None:
    db.execute("UPDATE games SET together = 1 WHERE id = ?", [game_id])


def delete(db: Writer, club_id: str, game_id: str) -> None:
    db.execute("DELETE FROM games WHERE club_id = ? AND id = ?", [club_id, game_id])
    db.announce(club_id)
