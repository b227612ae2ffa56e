"""What the owner does to the club as a whole."""

from scorekeeper.names import new_name
from scorekeeper.services.club.membership import Member, as_owner, check_timezone
from scorekeeper.services.play.changes import find_game
from scorekeeper.store import clubs, games
from scorekeeper.store.clubs import Club
from scorekeeper.store.database import Store, Writer
from scorekeeper.store.erase import erase_from_files
from scorekeeper.store.keys import key_after


def describe_club(store: Store, member: Member, name: str, timezone: str) -> None:
    """A blank name leaves the club without one."""
    with as_owner(store, member) as db:
        clean = new_name(name) if name.strip() else None
        clubs.update(db, member.club.id, name=clean, timezone=check_timezone(timezone))


def change_invite(store: Store, member: Member) -> None:
    """The old QR code, key and short codes stop working. Phones that have joined stay in."""
    with as_owner(store, member) as db:
        renew_invite(db, member.club)


def renew_invite(db: Writer, club: Club) -> None:
    clubs.drop_codes(db, club.id)
    clubs.update(db, club.id, key=key_after(club.key))


def delete_game(store: Store, member: Member, game_id: str) -> None:
    with as_owner(store, member) as db:
        games.delete(db, member.club.id, find_game(db, member, game_id).id)
    erase_from_files(store)


def delete_club(store: Store, member: Member) -> None:
    with as_owner(store, member) as db:
        clubs.delete(db, member.club.id)
    erase_from_files(store)
