"""How much a game and a club take, far above real use. docs/security.md lists these.

Only what play adds is checked, so whatever is stored opens, and any export can be imported.
"""

from scorekeeper.game.game import Change, Game
from scorekeeper.game.journal import Abandoned
from scorekeeper.message import Message
from scorekeeper.refusals import Full, Invalid
from scorekeeper.store.database import Reader

MOST_CHANGES = 1000
MOST_PLAYERS = 5000
MOST_PHONES = 1000
# An owner with a new phone must get into a full club, to remove others.
SPARE_OWNER_PHONES = 10
LONGEST_REQUEST_KEY = 255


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
