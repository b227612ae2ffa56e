"""A club's games as files, each made from one view of the database and a game at a time."""

from collections.abc import Iterator

from scorekeeper.formats.archive.schema import ArchivedClub, ArchivedPlayer
from scorekeeper.formats.archive.writing import write_archive
from scorekeeper.formats.sheet.writing import write_sheet
from scorekeeper.giving_way import give_way
from scorekeeper.services.club.membership import Member
from scorekeeper.services.imports.night_settings import archived_nights
from scorekeeper.store import import_export, players
from scorekeeper.store.database import Store
from scorekeeper.store.players import Player


def export_sheet(store: Store, member: Member) -> Iterator[bytes]:
    with store.read() as db:
        yield from _encoded(
            write_sheet(import_export.exported_games(db, member.club.id), member.club.timezone)
        )


def export_archive(store: Store, member: Member) -> Iterator[bytes]:
    club = member.club
    with store.read() as db:
        roster = map(_archived, players.with_guests(db, club.id))
        about = ArchivedClub(name=club.name, timezone=club.timezone)
        nights, games = archived_nights(db, member), import_export.exported_games(db, club.id)
        yield from _encoded(write_archive(about, roster, nights, games))


def _archived(player: Player) -> ArchivedPlayer:
    archived = ArchivedPlayer(id=player.id, name=player.name, retired=player.retired)
    archived["creature"], archived["colour"] = player.face
    if player.guest_night:
        archived["guest"], archived["night"] = True, player.guest_night
    if player.erased:
        archived["erased"] = True
    return archived


def _encoded(parts: Iterator[str]) -> Iterator[bytes]:
    for part in parts:
        yield part.encode()
        give_way()
