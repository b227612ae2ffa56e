"""Whose phone this is. Where a name could mean two things, its holder is asked which.

Choosing a name never deletes, merges or renames a player.
"""

from typing import NamedTuple

from scorekeeper.message import Message
from scorekeeper.names import new_name
from scorekeeper.refusals import Invalid
from scorekeeper.services import clock
from scorekeeper.services.club import roster
from scorekeeper.services.club.membership import Member
from scorekeeper.services.night import attendance
from scorekeeper.services.night.evening import night_in
from scorekeeper.store import phones, players
from scorekeeper.store.database import Reader, Store, Writer
from scorekeeper.store.phones import Phone
from scorekeeper.store.players import Player


class Doubt(NamedTuple):
    """The question "Is that you?" about each of `known`, or else "Is `former` here too?".

    `new_name` is the typed name, if it is free to take, and `chosen` the player who was picked.
    `own` is the phone's present player, if the typed name could be theirs put right.
    """

    known: list[Player]
    new_name: str | None = None
    own: Player | None = None
    former: Player | None = None
    chosen: Player | None = None


def give_name(
    store: Store,
    member: Member,
    typed: str,
    is_new: bool = False,
    former_is_here: bool | None = None,
) -> Doubt | None:
    """Makes this the phone of the named player, unless there is a doubt.

    With `is_new`, its holder has said that they are none of the club's players.
    """
    with store.write() as db:
        if known := roster.called(db, member.club, typed):
            if known.id != member.player_id and (is_new or _other_phones(db, member, known)):
                return Doubt([known])
            return _become(db, member, known, former_is_here)
        name, former = new_name(typed), _maybe_absent(db, member)
        own = None if is_new else _own_player(db, member)
        close = [] if is_new else [p for p in roster.close_names(db, member.club, name) if p != own]
        if close or (own and not former):
            return Doubt(close, name, own)
        if former and former_is_here is None:
            return Doubt([], name, own, former)
        player = attendance.enrol(db, member.club, name, clock.now())
        return _become(db, member, player, former_is_here)


def choose_player(
    store: Store,
    member: Member,
    player_id: str,
    is_sure: bool,
    former_is_here: bool | None = None,
) -> Doubt | None:
    with store.write() as db:
        player = roster.find_player(db, member.club, player_id)
        if player.guest or player.erased:
            raise Invalid(Message("That name is no longer in the club. Choose again."))
        if not is_sure and player.id != member.player_id and _other_phones(db, member, player):
            return Doubt([player])
        return _become(db, member, player, former_is_here)


def share_phone(store: Store, member: Member) -> None:
    """Makes this nobody's phone."""
    assert member.phone
    with store.write() as db:
        phones.update(db, member.club.id, member.phone.number, player_id=None, seen_at=clock.now())


def _become(
    db: Writer, member: Member, player: Player, former_is_here: bool | None
) -> Doubt | None:
    assert member.phone
    club, former = member.club, _maybe_absent(db, member)
    if former and former.id != player.id:
        if former_is_here is None:
            return Doubt([], former=former, chosen=player)
        if not former_is_here:
            attendance.depart(db, club, former.id)
    attendance.arrive(db, club, player)
    phones.update(db, club.id, member.phone.number, player_id=player.id, seen_at=clock.now())
    return None


def _maybe_absent(db: Reader, member: Member) -> Player | None:
    """The phone's player, if they wait for a seat and neither a game nor another phone shows that
    they came. Only the holder knows whether that name was a slip, or lent them the phone.
    """
    if not member.player_id:
        return None
    night = night_in(db, member.club)
    player = next((each for each in night.waiting if each.id == member.player_id), None)
    if not player or night.last_table(player.id):
        return None
    seen = any(night.includes(phone.seen_at) for phone in _other_phones(db, member, player))
    return None if seen else player


def _own_player(db: Reader, member: Member) -> Player | None:
    """The phone's player, if no other phone is theirs too."""
    player = players.by_id(db, member.club.id, member.player_id or "")
    return player if player and not _other_phones(db, member, player) else None


def _other_phones(db: Reader, member: Member, player: Player) -> list[Phone]:
    assert member.phone
    theirs = (phone for phone in phones.of_club(db, member.club.id) if phone.player_id == player.id)
    return [phone for phone in theirs if phone.number != member.phone.number]
