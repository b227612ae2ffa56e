"""How much a game and a club take, far above real use. docs/security.md lists these.

Only what play adds is counted, so whatever is stored opens, and any export can be imported.
"""

import logging
from pathlib import Path

from scorekeeper.game.game import Change, Game
from scorekeeper.game.journal import Abandoned
from scorekeeper.message import Message
from scorekeeper.refusals import Full, Invalid, NotSaved
from scorekeeper.store.database import Reader, Store
from scorekeeper.store.file import files, room

# A game takes about a dozen, and each request about it reads them all.
MOST_CHANGES = 1000
# Pages list them all.
MOST_PLAYERS = 5000
MOST_PHONES = 1000
# An owner with a new phone must get into a full club, to remove others.
SPARE_OWNER_PHONES = 10
LONGEST_REQUEST_KEY = 255

log = logging.getLogger(__name__)


def check_room(store_or_path: Store | Path, needed_bytes: int = 0) -> None:
    """Refuses a new club or an import that would take the room of hands and backups.

    The path is the database's or its folder's. `needed_bytes` is about what would be stored.
    """
    path = store_or_path.path if isinstance(store_or_path, Store) else store_or_path
    if not room.fits_growth(path / files.DATABASE if path.is_dir() else path, needed_bytes):
        log.error("The disk of %s is nearly full. A new club or an import was refused.", path)
        raise NotSaved(
            Message(
                "Not saved: the server’s disk is nearly full. "
                "Games go on, but new clubs and imports must wait until its host makes room."
            )
        )


def check_change(game: Game, change: Change) -> None:
    """A full game takes only its abandonment, and so grows by one at most."""
    if len(game.changes) >= MOST_CHANGES and list(change.entries) != [Abandoned()]:
        raise Full(
            Message(
                "This game has been changed %(most)s times, which is the limit. "
                "Abandon it and start a new one.",
                most=MOST_CHANGES,
            )
        )


def check_new_player(db: Reader, club_id: str) -> None:
    sql = "SELECT count(*) FROM players WHERE club_id = ? AND guest_night IS NULL"
    if db.execute(sql, [club_id]).fetchone()[0] >= MOST_PLAYERS:
        raise Full(
            Message(
                "This club has reached its limit of %(most)s players. "
                "Choose a name that it has, or start another club.",
                most=MOST_PLAYERS,
            )
        )


def check_new_phone(db: Reader, club_id: str, for_owner: bool) -> None:
    most = MOST_PHONES + SPARE_OWNER_PHONES if for_owner else MOST_PHONES
    sql = "SELECT count(*) FROM phones WHERE club_id = ? AND browser NOT NULL"
    if db.execute(sql, [club_id]).fetchone()[0] >= most:
        raise Full(
            Message(
                "This club has reached its limit of %(most)s phones. "
                "Its owner can remove those that are no longer used.",
                most=MOST_PHONES,
            )
        )


def check_request_key(key: str | None) -> None:
    if key and len(key) > LONGEST_REQUEST_KEY:
        raise Invalid(
            Message(
                "The Idempotency-Key is too long: the most is %(most)s characters.",
                most=LONGEST_REQUEST_KEY,
            )
        )
