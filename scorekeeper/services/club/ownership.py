"""What the owner does to the club as a whole."""

from scorekeeper.names import new_name
from scorekeeper.services.club.membership import Member, as_owner, check_timezone
from scorekeeper.services.night import race, time_zone
from scorekeeper.services.play import changes
from scorekeeper.stats.night_changes import NightChanges
from scorekeeper.store import clubs
from scorekeeper.store.clubs import Club
from scorekeeper.store.database import Store, Writer
from scorekeeper.store.erase import erase_from_files
from scorekeeper.store.keys import key_after


def describe_club(
    store: Store, member: Member, name: str, timezone: str, is_sure: bool = False
) -> NightChanges | None:
    """A blank name leaves the club without one.

    If the zone would move games to other nights, it only says how, until the owner `is_sure`.
    """
    with as_owner(store, member) as db:
        clean = new_name(name) if name.strip() else None
        # A second tap must not move the nights again.
        club = clubs.by_key(db, member.club.owner_key) or member.club
        if check_timezone(timezone) != club.timezone:
            if not is_sure and (changes := time_zone.effects(db, club, timezone)).moved:
                return changes
            time_zone.change(db, club, timezone)
        clubs.update(db, club.id, name=clean)
    return None


def change_invite(store: Store, member: Member) -> None:
    """The old QR code, key, short codes and watch link stop working. Phones stay in."""
    with as_owner(store, member) as db:
        renew_invite(db, member.club)


def renew_invite(db: Writer, club: Club) -> None:
    clubs.drop_codes(db, club.id)
    clubs.update(db, club.id, key=key_after(club.key))


def delete_game(store: Store, member: Member, game_id: str) -> None:
    with as_owner(store, member) as db:
        game = changes.find_game(db, member, game_id)
        changes.delete_game(db, game)
        race.forget_if_unplayed(db, member, game.played_at)
    erase_from_files(store)


def delete_club(store: Store, member: Member) -> None:
    with as_owner(store, member) as db:
        clubs.delete(db, member.club.id)
    erase_from_files(store)
