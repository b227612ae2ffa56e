"""Which games were deleted on purpose, so that no phone or file brings them back unasked."""

from scorekeeper.store.database import Reader, Writer


def add(db: Writer, club_id: str, game_id: str) -> None:
    db.execute("INSERT OR IGNORE INTO deleted_games VALUES (?, ?)", [club_id, game_id])


def has(db: Reader, club_id: str, game_id: str) -> bool:
    sql = "SELECT 1 FROM deleted_games WHERE club_id = ? AND id = ?"
    return db.execute(sql, [club_id, game_id]).fetchone() is not None
