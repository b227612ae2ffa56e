"""A player's id is unique on the server, and not only in their club."""

from scorekeeper.store.database import Reader


def is_taken(db: Reader, player_id: str) -> bool:
    return db.execute("SELECT 1 FROM players WHERE id = ?", [player_id]).fetchone() is not None
