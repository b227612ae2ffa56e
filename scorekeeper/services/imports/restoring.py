"""Where an archive is restored on a server that has no games yet."""

from collections.abc import Iterable

from scorekeeper.services.club.membership import Member
from scorekeeper.store import import_export
from scorekeeper.store.database import Store
from scorekeeper.store.phones import Role


def server_is_new(store: Store) -> bool:
    with store.read() as db:
        return not import_export.has_games(db)


def empty_club(store: Store, memberships: Iterable[Member]) -> Member | None:
    """One that the browser owns, with no name and no games."""
    unnamed = (each for each in memberships if each.role is Role.OWNER and not each.club.name)
    with store.read() as db:
        return next(
            (each for each in unnamed if not import_export.has_games(db, each.club.id)), None
        )
