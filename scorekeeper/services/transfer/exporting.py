"""A club's games as files, each made from one view of the database and a game at a time."""

import time
from collections.abc import Iterator

from scorekeeper.formats.archive.shape import ArchivedClub, ArchivedPlayer
from scorekeeper.formats.archive.writing import write_archive
from scorekeeper.formats.sheet.writing import write_sheet
from scorekeeper.services.membership import Member
from scorekeeper.store import players, transfer
from scorekeeper.store.database import Store


def export_sheet(store: Store, member: Member) -> Iterator[bytes]:
    with store.read() as db:
        yield from _encoded(write_sheet(transfer.exported_games(db, member.club.id)))


def export_archive(store: Store, member: Member) -> Iterator[bytes]:
    club = member.club
    with store.read() as db:
        roster = (
            ArchivedPlayer(id=player.id, name=player.name, retired=player.retired)
            for player in players.of_club(db, club.id)
        )
        about = ArchivedClub(name=club.name, timezone=club.timezone)
        yield from _encoded(write_archive(about, roster, transfer.exported_games(db, club.id)))


def _encoded(parts: Iterator[str]) -> Iterator[bytes]:
    for part in parts:
        yield part.encode()
        time.sleep(0)  # Lets a hand be saved meanwhile.
