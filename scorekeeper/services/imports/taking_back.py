"""Takes a whole import back: what it added goes, and what it replaced returns."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from scorekeeper.message import Message
from scorekeeper.refusals import NotFound, Stale
from scorekeeper.services.club.membership import Member, as_owner
from scorekeeper.store import clubs, game_rows, import_export, imports, players
from scorekeeper.store.database import Reader, Store, Writer
from scorekeeper.store.erase import erase_from_files
from scorekeeper.store.game_rows import Packed
from scorekeeper.store.imports import Record

IMPORTS_LISTED = 30


class Outdated(Stale):
    """Taking the import back would now do something else than its question said."""


class Takeback(NamedTuple):
    """How many games taking an import back would delete, and how many it would restore.

    It leaves alone those that were `changed` here since, unless told otherwise, and those that a
    later import has `superseded`.
    """

    removed: int
    restored: int
    changed: int
    superseded: int


class TakenBack(NamedTuple):
    removed: int
    restored: int
    kept: int


def latest_imports(store: Store, member: Member) -> list[tuple[Record, int]]:
    """Each with the number of its games that the club still has."""
    with store.read() as db:
        records = imports.latest(db, member.club.id, IMPORTS_LISTED)
        return [(each, imports.count_games(db, each.id)) for each in records]


def load_import(store: Store, member: Member, import_id: str) -> tuple[Record, Takeback]:
    with store.read() as db:
        return _find(db, member, import_id), Takeback(*map(len, imports.effect(db, import_id)))


def take_back(
    store: Store,
    member: Member,
    import_id: str,
    changed_too: bool = False,
    promised: Sequence[int] | None = None,
) -> TakenBack:
    """`promised` is the `Takeback` that the owner was shown. It must still hold."""
    club_id = member.club.id
    with store.read() as db:
        _find(db, member, import_id)  # An outsider is told of no import, not of no right.
    with as_owner(store, member) as db:
        record, effect = _find(db, member, import_id), imports.effect(db, import_id)
        if promised and list(promised) != list(map(len, effect)):
            raise Outdated(Message("These games have just changed. Check again."))
        undone = effect.removed + effect.restored + (effect.changed if changed_too else [])
        imports.hand_over(db, record)
        replaced = imports.delete(db, import_id, undone)
        _restore(db, club_id, replaced)
        imports.drop_unused(db, club_id, record.players)
        imports.unset_nights(db, club_id, record.nights)
        kept = sum(map(len, effect)) - len(undone)
        # A name or a zone that the owner has set since is theirs to keep, and so is the zone of
        # games that stay.
        if record.club and [member.club.name, member.club.timezone] == record.club["after"]:
            name, timezone = record.club["before"]
            timezone = member.club.timezone if import_export.has_games(db, club_id) else timezone
            clubs.update(db, club_id, name=name, timezone=timezone)
        db.announce(club_id)
    erase_from_files(store)
    return TakenBack(len(undone) - len(replaced), len(replaced), kept)


def _find(db: Reader, member: Member, import_id: str) -> Record:
    record = imports.by_id(db, member.club.id, import_id)
    if not record:
        raise NotFound(Message("This club has no such import, or it was taken back already."))
    return record


def _restore(db: Writer, club_id: str, replaced: list[Packed]) -> None:
    @cache
    def player_id(old_id: str) -> str:
        """A player whom a mend left without games is off the roster, and comes back."""
        aside = imports.player_aside(db, club_id, old_id)
        if not aside or players.with_ids(db, club_id, [old_id]):
            return old_id
        namesake = None if aside.guest else players.by_name(db, club_id, aside.name)
        if not namesake:
            players.add_imported(db, club_id, [aside])
        return (namesake or aside).id

    for game in replaced:
        ids = [player_id(old_id) for old_id in game.players]
        if len(players.with_ids(db, club_id, ids)) < len(ids):
            raise Stale(
                Message(
                    "That import cannot be taken back: players of a game that it replaced "
                    "have been merged or removed since."
                )
            )
    game_rows.replace(db, club_id, replaced, player_id)
