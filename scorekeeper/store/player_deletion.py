"""Deletes a player who has no seat, and leaves no log that names them."""

import json

from scorekeeper.store import phones
from scorekeeper.store.database import Writer
from scorekeeper.store.players import Player


def delete(db: Writer, club_id: str, player: Player) -> None:
    """Their phones become nobody's, and what they entered is put down to the phone."""
    ids = {"club": club_id, "player": player.id}
    phones.release_all(db, player.id)
    sql = """
        UPDATE journal SET player_id = NULL
        WHERE player_id = :player AND game_id IN (SELECT id FROM games WHERE club_id = :club)
    """
    db.execute(sql, ids)
    sql = """
        SELECT DISTINCT game_id FROM games JOIN journal ON game_id = id
        WHERE club_id = :club AND instr(entries, json_quote(:player))
    """
    for (game_id,) in db.execute(sql, ids).fetchall():
        _pass_over(db, game_id, player.id)
    # A game that an import replaced may yet come back, and need them.
    sql = """
        INSERT OR REPLACE INTO players_aside SELECT :player, :club, :row WHERE EXISTS (
            SELECT 1 FROM imports JOIN imported_games ON import_serial = serial
            WHERE club_id = :club AND instr(replaced, :player)
        )
    """
    db.execute(sql, ids | {"row": json.dumps([*player._replace(arrived_at=None), player.erased])})
    db.execute("DELETE FROM players WHERE id = :player", ids)
    db.announce(club_id)


def _pass_over(db: Writer, game_id: str, player_id: str) -> None:
    """Puts down the player's time in a seat to whoever had it next.

    No line is removed, since phones and archives count them. One that is left giving a seat from
    a player to the same player says nothing.
    """
    holders = dict(db.execute("SELECT seat, player_id FROM seats WHERE game_id = ?", [game_id]))
    sql = """
        SELECT version, entries FROM journal
        WHERE game_id = ? AND instr(entries, '"seat-given"') ORDER BY version DESC
    """
    for version, stored in db.execute(sql, [game_id]).fetchall():
        entries = json.loads(stored)
        for entry in reversed(entries):
            if entry["kind"] == "seat-given":
                for side in ("new", "old"):
                    if entry[side] == player_id:
                        entry[side] = holders[entry["seat"]]
                    holders[entry["seat"]] = entry[side]
        sql = "UPDATE journal SET entries = ? WHERE game_id = ? AND version = ?"
        db.execute(sql, [json.dumps(entries, separators=(",", ":")), game_id, version])
