"""Who is here tonight."""

from collections.abc import Iterable
from datetime import date
from itertools import chain, count

from scorekeeper.game.game import Game
from scorekeeper.names import GuestName, clean_name
from scorekeeper.services import clock
from scorekeeper.services.club.membership import Member
from scorekeeper.services.club.roster import find_player
from scorekeeper.services.ids import new_id
from scorekeeper.store import claims, phones, players
from scorekeeper.store.clubs import Club
from scorekeeper.store.database import Reader, Store, Writer
from scorekeeper.store.phones import Role
from scorekeeper.store.players import Player


def enrol(db: Writer, club: Club, typed: str, at: str) -> Player:
    """The club's player of that name, new if need be. A `GuestName` is of the night of `at`."""
    if isinstance(typed, GuestName):
        night = clock.night_of(at, club.timezone).isoformat()
        guests = {guest.name: guest for guest in players.guests_of(db, club.id, night)}
        known, new = guests.get(typed), Player(new_id(), typed, guest_night=night)
    else:
        name = clean_name(typed)
        known, new = players.by_name(db, club.id, name), Player(new_id(), name)
    return known or players.add(db, club.id, new)


def new_guest(db: Writer, club: Club, at: str, wanted: Iterable[int] = ()) -> Player:
    """A new person, of the night of `at`."""
    return enrol(db, club, free_guest_name(db, club, clock.night_of(at, club.timezone), wanted), at)


def free_guest_name(db: Reader, club: Club, night: date, wanted: Iterable[int]) -> GuestName:
    """With a number that no guest of that night has had: a `wanted` one if it is free."""
    taken = {guest.name for guest in players.guests_of(db, club.id, night.isoformat())}
    names = map(GuestName.numbered, chain(wanted, count(len(taken) + 1)))
    return next(n for n in names if n not in taken and not players.by_name(db, club.id, n))


def seated_at(club: Club, game: Game) -> str:
    """The time by which a game's guests get their night, and its players count as here or not."""
    return clock.night_start(clock.NO_NIGHT, club.timezone) if game.undated else game.played_at


def arrive(db: Writer, club: Club, player: Player) -> Player:
    """Counts the player as here tonight, which brings back a retired one.

    A claimed guest is here under their own name.
    """
    if player.erased or (player.guest and claims.holders(db, [player.id])):
        return player
    if player.retired or not clock.is_tonight(player.arrived_at, club.timezone):
        player = player._replace(retired=False, arrived_at=clock.now())
        players.save(db, club.id, player)
    return player


def depart(db: Writer, club: Club, player_id: str) -> None:
    players.save(db, club.id, find_player(db, club, player_id)._replace(arrived_at=None))


def seat_player(db: Writer, club: Club, typed: str, played_at: str) -> Player:
    """The player for a seat at a game of that time. Only one of tonight shows who is here."""
    player = enrol(db, club, typed, played_at)
    return arrive(db, club, player) if clock.is_tonight(played_at, club.timezone) else player


def check_in(store: Store, member: Member) -> None:
    """Counts a phone, and its player, as here. It writes once a night."""
    club, phone = member.club, member.phone
    if phone and not clock.is_tonight(phone.seen_at, club.timezone):
        with store.write() as db:
            phones.update(db, club.id, phone.number, seen_at=clock.now())
            player = players.by_id(db, club.id, phone.player_id or "")
            if player and not player.retired:
                arrive(db, club, player)


def see_tv(store: Store, member: Member) -> None:
    """A TV that is on is in use. A phone's page that was left open says nothing of its player."""
    if member.role is Role.TV:
        check_in(store, member)


def set_here(db: Writer, club: Club, player: Player, here: bool) -> None:
    if here:
        arrive(db, club, player)
    else:
        depart(db, club, player.id)


def come_or_go(store: Store, member: Member, player_id: str, here: bool) -> None:
    with store.write() as db:
        set_here(db, member.club, find_player(db, member.club, player_id), here)
