"""Whose phone this is. Where a name could mean two things, its holder is asked which."""

from typing import NamedTuple

from scorekeeper.message import Message
from scorekeeper.names import clean_name, close_to, new_name
from scorekeeper.refusals import Invalid
from scorekeeper.services import clock
from scorekeeper.services.club import roster
from scorekeeper.services.club.membership import Member
from scorekeeper.services.night import attendance
from scorekeeper.services.night.rotation import night_in
from scorekeeper.store import phones, players
from scorekeeper.store.database import Reader, Store, Writer
from scorekeeper.store.players import Player


class Doubt(NamedTuple):
    """The question "Is that you?" about each of `known`.

    `new_name` is the typed name, if it is free to take. `own` is the phone's present player, if
    it could be theirs put right.
    """

    known: list[Player]
    new_name: str | None = None
    own: Player | None = None


def give_name(store: Store, member: Member, typed: str, is_new: bool = False) -> Doubt | None:
    """Makes this the phone of the named player, unless there is a doubt.

    With `is_new`, its holder has said that they are none of the club's players.
    """
    name = clean_name(typed)
    with store.write() as db:
        known = players.by_name(db, member.club.id, name)
        own = _own_player(db, member)
        if known and known.id != member.player_id and (is_new or _held(db, member, known)):
            return Doubt([known])
        if not known and not is_new:
            everyone = players.of_club(db, member.club.id)
            close = [p for p in everyone if p != own and not p.erased and close_to(p.name, name)]
            if own and not close and _is_typo(db, own, name):
                known = own._replace(name=new_name(name))
                players.save(db, member.club.id, known)
            elif close or own:
                return Doubt(close, name, own)
        _become(db, member, known or attendance.welcome(db, member.club, name))
        return None


def choose_player(store: Store, member: Member, player_id: str, is_sure: bool) -> Doubt | None:
    with store.write() as db:
        player = roster.find_player(db, member.club, player_id)
        if player.guest or player.erased:
            raise Invalid(Message("That name is no longer in the club. Choose again."))
        if not is_sure and player.id != member.player_id and _held(db, member, player):
            return Doubt([player])
        _become(db, member, player)
        return None


def share_phone(store: Store, member: Member) -> None:
    """Makes this nobody's phone."""
    assert member.phone
    with store.write() as db:
        phones.update(db, member.club.id, member.phone.number, player_id=None, seen_at=clock.now())


def _become(db: Writer, member: Member, player: Player) -> None:
    assert member.phone
    club, former = member.club, _own_player(db, member)
    attendance.arrive(db, club, player)
    phones.update(db, club.id, member.phone.number, player_id=player.id, seen_at=clock.now())
    if not former or former.id == player.id:
        return
    # The name that the phone gave before must not go on waiting for a seat.
    if _is_typo(db, former, player.name):
        players.merge(db, club.id, former.id, player.id)
    elif not night_in(db, club).last_table(former.id):
        attendance.depart(db, club, former.id)


def _own_player(db: Reader, member: Member) -> Player | None:
    """The phone's player, if no other phone is theirs too."""
    player = players.by_id(db, member.club.id, member.player_id or "")
    return player if player and not _held(db, member, player) else None


def _held(db: Reader, member: Member, player: Player) -> bool:
    assert member.phone
    holders = [p.number for p in phones.of_club(db, member.club.id) if p.player_id == player.id]
    return any(number != member.phone.number for number in holders)


def _is_typo(db: Reader, player: Player, name: str) -> bool:
    return close_to(player.name, name) and not players.games_sat(db, player.id, most=1)
