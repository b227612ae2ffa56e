"""The people of a club. Games point at them, so a rename touches no journal."""

from typing import NamedTuple

from scorekeeper.game.names import name_key
from scorekeeper.store.database import Reader, Writer


class Player(NamedTuple):
    """`arrived_at` is when they joined their latest night, unless they have gone home."""

    id: str
    name: str
    retired: bool = False
    arrived_at: str | None = None


def _select(db: Reader, where: str, *values: str) -> list[Player]:
    sql = f"SELECT id, name, retired, arrived_at FROM players WHERE {where} ORDER BY name_key"
    return [Player(row[0], row[1], bool(row[2]), row[3]) for row in db.execute(sql, values)]


def of_club(db: Reader, club_id: str) -> list[Player]:
    return _select(db, "club_id = ?", club_id)


def names(db: Reader, club_id: str) -> dict[str, str]:
    """Everyone in the club by id, retired or not, in the order of the alphabet."""
    return {player.id: player.name for player in of_club(db, club_id)}


def by_id(db: Reader, club_id: str, player_id: str) -> Player | None:
    return next(iter(_select(db, "club_id = ? AND id = ?", club_id, player_id)), None)


def by_name(db: Reader, club_id: str, name: str) -> Player | None:
    return next(iter(_select(db, "club_id = ? AND name_key = ?", club_id, name_key(name))), None)


def add(db: Writer, club_id: str, player: Player) -> None:
    sql = """
        INSERT INTO players (club_id, name_key, id, name, retired, arrived_at)
        VALUES (?, ?, ?, ?, ?, ?)
    """
    db.execute(sql, [club_id, name_key(player.name), *player])


def save(db: Writer, club_id: str, player: Player) -> None:
    sql = "UPDATE players SET name_key = ?, name = ?, retired = ?, arrived_at = ? WHERE id = ?"
    db.execute(sql, [name_key(player.name), *player[1:], player.id])
    db.announce(club_id)


def sat_together(db: Reader, one_id: str, other_id: str) -> bool:
    sql = """
        SELECT 1 FROM seats AS one JOIN seats AS other USING (game_id)
        WHERE one.player_id = ? AND other.player_id = ? LIMIT 1
    """
    return db.execute(sql, [one_id, other_id]).fetchone() is not None


def merge(db: Writer, club_id: str, player_id: str, into_id: str) -> None:
    """Gives the player's seats, phones and lines in the logs to another, and deletes the player."""
    ids = {"club": club_id, "player": player_id, "into": into_id}
    db.execute("UPDATE seats SET player_id = :into WHERE player_id = :player", ids)
    db.execute("UPDATE phones SET player_id = :into WHERE player_id = :player", ids)
    # They may have entered hands in games that they did not sit in.
    sql = """
        UPDATE journal SET player_id = :into
        WHERE player_id = :player AND game_id IN (SELECT id FROM games WHERE club_id = :club)
    """
    db.execute(sql, ids)
    db.execute("DELETE FROM players WHERE id = :player", ids)
    db.announce(club_id)
