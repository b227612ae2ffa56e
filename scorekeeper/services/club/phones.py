"""The club's phones and TVs: releasing, leaving, removing, and handing the club to one."""

from typing import NamedTuple

from scorekeeper.game.faces import Face
from scorekeeper.message import Message
from scorekeeper.refusals import Forbidden, Invalid, NotFound
from scorekeeper.services.club.membership import Member, as_owner
from scorekeeper.services.club.ownership import renew_invite
from scorekeeper.store import clubs, phones, players
from scorekeeper.store.database import Reader, Store, Writer
from scorekeeper.store.keys import key_after
from scorekeeper.store.phones import Role


class NamedPhone(NamedTuple):
    """A phone or TV, with the name and face of its player if it has one."""

    number: int
    role: Role
    seen_at: str
    player_id: str | None
    name: str | None
    face: Face | None


def every_phone(store: Store, member: Member) -> list[NamedPhone]:
    """The one used last first."""
    with store.read() as db:
        return sorted(_named(db, member), key=lambda each: each.seen_at, reverse=True)


def roles(store: Store, member: Member) -> dict[int, Role]:
    """By the phone's number."""
    return {phone.number: phone.role for phone in every_phone(store, member)}


def load_phone(store: Store, member: Member, number: int) -> NamedPhone:
    with store.read() as db:
        return _find(db, member, number)


def release(store: Store, member: Member, number: int) -> None:
    """Takes the asker's name off another phone.

    That phone stays in the club: anyone can tap any name, so this must not shut anyone out.
    """
    with store.write() as db:
        if _find(db, member, number).player_id not in (member.player_id, None):
            raise Forbidden(Message("That phone belongs to another player."))
        phones.update(db, member.club.id, number, player_id=None)


def leave(store: Store, member: Member) -> None:
    assert member.phone
    with store.write() as db:
        _take_out(db, member, _find(db, member, member.phone.number))


def remove(store: Store, member: Member, number: int, change_invite: bool) -> None:
    """An owner's phone may have seen the owner link, so removing one changes that too."""
    with as_owner(store, member) as db:
        phone = _find(db, member, number)
        _take_out(db, member, phone)
        if phone.role is Role.OWNER:
            clubs.update(db, member.club.id, owner_key=key_after(member.club.owner_key))
        if change_invite:
            renew_invite(db, member.club)


def hand_over(store: Store, member: Member, number: int) -> None:
    """Makes that phone the only owner. The old owner key stops working."""
    with as_owner(store, member) as db:
        if _find(db, member, number).role is Role.TV:
            raise Invalid(Message("A TV cannot own the club."))
        for owner in _owners(db, member):
            phones.update(db, member.club.id, owner, role=Role.MEMBER)
        phones.update(db, member.club.id, number, role=Role.OWNER)
        clubs.update(db, member.club.id, owner_key=key_after(member.club.owner_key))


def _take_out(db: Writer, member: Member, phone: NamedPhone) -> None:
    if _owners(db, member) == [phone.number]:
        raise Invalid(
            Message("This is the owner’s only phone. Hand the club over first, or delete it.")
        )
    phones.remove(db, member.club.id, phone.number)


def _owners(db: Reader, member: Member) -> list[int]:
    return [each.number for each in phones.of_club(db, member.club.id) if each.role is Role.OWNER]


def _named(db: Reader, member: Member) -> list[NamedPhone]:
    every = phones.of_club(db, member.club.id)
    holders = players.with_ids(db, member.club.id, [p.player_id for p in every if p.player_id])
    known = {player.id: (player.name, player.face) for player in holders}
    return [
        NamedPhone(
            p.number, p.role, p.seen_at, p.player_id, *known.get(p.player_id or "", (None, None))
        )
        for p in every
    ]


def _find(db: Reader, member: Member, number: int) -> NamedPhone:
    for phone in _named(db, member):
        if phone.number == number:
            return phone
    raise NotFound(Message("This club has no such phone."))
