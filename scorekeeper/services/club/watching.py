"""The watch link. Its key is worked out from the invite's, so a new invite ends it."""

import hmac

from scorekeeper.services.club.membership import Member
from scorekeeper.store import clubs
from scorekeeper.store.clubs import Club
from scorekeeper.store.database import Store
from scorekeeper.store.phones import Role


def watch_key(club: Club) -> str:
    """The club's id and 128 bits that do not give the invite away."""
    return f"{club.id}-{_derived(club, 'watch link')}"


def watch_pass(club: Club) -> str:
    """What a watcher's signed cookie holds. It ends with the key, and opens nothing by itself."""
    return _derived(club, "watch pass")


def club_with_key(store: Store, key: str) -> Club | None:
    with store.read() as db:
        club = clubs.by_id(db, key.partition("-")[0])
    return club if club and hmac.compare_digest(key.encode(), watch_key(club).encode()) else None


def watcher(store: Store, club_id: str, held_pass: str) -> Member | None:
    """Their club has blank keys, so that no page can show them one by mistake."""
    with store.read() as db:
        club = clubs.by_id(db, club_id)
    if not club or held_pass != watch_pass(club):
        return None
    return Member(club._replace(key="", owner_key=""), Role.WATCHER)


def _derived(club: Club, purpose: str) -> str:
    # In hex, since a chat would take `_` for italics, or leave a final `-` out of the link.
    return hmac.digest(club.key.encode(), purpose.encode(), "sha256")[:16].hex()
