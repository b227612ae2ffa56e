"""Which games were deleted on purpose, so that a phone does not take them for lost.

Each is noted among the club's errands, under a date that no night has.
"""

from datetime import date

from scorekeeper.store import errands
from scorekeeper.store.database import Reader, Writer


def add(db: Writer, club_id: str, game_id: str) -> None:
    if not has(db, club_id, game_id):
        errands.add(db, club_id, date.min, game_id, 0)


def has(db: Reader, club_id: str, game_id: str) -> bool:
    return errands.version_after(db, club_id, date.min, game_id) is not None
