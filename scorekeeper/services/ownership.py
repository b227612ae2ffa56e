"""What the owner does to the club as a whole."""

from scorekeeper.game.names import clean_name
from scorekeeper.services.ids import new_key
from scorekeeper.services.membership import Member, as_owner, check_timezone
from scorekeeper.services.play import find_game
from scorekeeper.store import clubs, games
from scorekeeper.store.database import Store, Writer


def describe_club(store: Store, member: Member, name: str, timezone: str) -> None:
    """A blank name leaves the club without one."""
    with as_owner(store, member) as db:
        clean = clean_name(name) if name.strip() else None
        clubs.update(db, member.club.id, name=clean, timezone=check_timezone(timezone))


def change_invite(store: Store, member: Member) -> None:
    """The old QR code, key and short codes stop working. Phones that have joined stay in."""
    with as_owner(store, member) as db:
        renew_invite(db, member.club.id)


def renew_invite(db: Writer, club_id: str) -> None:
    clubs.drop_codes(db, club_id)
    clubs.update(db, club_id, key=new_key())


def delete_game(store: Store, member: Member, game_id: str) -> None:
    with as_owner(store, member) as db:
        games.delete(db, member.club.id, find_game(db, member, game_id).id)


def delete_club(store: Store, member: Member) -> None:
    with as_owner(store, member) as db:
        clubs.delete(db, member.club.id)
