"""Giving a club another time zone, which moves the line between its nights."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple
from zoneinfo import ZoneInfo

from scorekeeper.names import GuestName
from scorekeeper.services import clock
from scorekeeper.services.ids import new_id
from scorekeeper.services.night.attendance import free_guest_name
from scorekeeper.stats.night_changes import NightChanges, night_changes
from scorekeeper.store import clubs, games, nights, players
from scorekeeper.store.clubs import Club
from scorekeeper.store.database import Reader, Writer
from scorekeeper.store.nights import Filed
from scorekeeper.store.players import Player


class _Move(NamedTuple):
    """A game's night `before` and `after`, and its time afterwards."""

    game: Filed
    before: date
    after: date
    played_at: str


def effects(db: Reader, club: Club, zone: str) -> NightChanges:
    """What `change` would do."""
    return night_changes(
        (each.before, each.after, each.game.winner) for each in _moves(db, club, zone)
    )


def change(db: Writer, club: Club, zone: str) -> None:
    """Guests, targets and the table's word go along with their games."""
    moves = _moves(db, club, zone)
    was, tonight = clock.tonight(club.timezone), clock.tonight(zone)
    clubs.update(db, club.id, timezone=zone)
    for move in moves:
        if move.played_at != move.game.played_at:
            games.set_time(db, move.game.id, move.played_at)
    if was != tonight or any(move.before != move.after for move in moves):
        _move_settings(db, club, moves, was, tonight)
        _move_guests(db, club, moves, was, tonight)


def _moves(db: Reader, club: Club, zone: str) -> list[_Move]:
    moves = []
    for game in nights.dated_games(db, club.id):
        at, local = game.played_at, clock.local(game.played_at, club.timezone)
        # A sheet that gave only a date meant that date, in any zone.
        if game.imported and local.time() == clock.UNKNOWN_HOUR:
            at = clock.stamp(local.replace(tzinfo=ZoneInfo(zone)))
        before = clock.night_of(game.played_at, club.timezone)
        moves.append(_Move(game, before, clock.night_of(at, zone), at))
    return moves


def _move_settings(
    db: Writer, club: Club, moves: Sequence[_Move], was: date, tonight: date
) -> None:
    """A night takes those of its last game's old night. Tonight keeps its target in any case."""
    sources = {move.after: move.before for move in moves}
    words = {new: nights.word(db, club.id, old).ended for new, old in sources.items()}
    sources[tonight] = was
    targets = {new: nights.target(db, club.id, old) for new, old in sorted(sources.items())}
    nights.forget(db, club.id, date.min, date.max)
    for night, target in targets.items():
        if target != nights.target(db, club.id, night):
            nights.set_target(db, club.id, night, target)
        if words.get(night) is not None:
            nights.set_word(db, club.id, night, words[night])


def _move_guests(db: Writer, club: Club, moves: Sequence[_Move], was: date, tonight: date) -> None:
    """A guest belongs to one night, so one whose games are split becomes a guest of each."""
    guests = {each.id: each for each in players.with_guests(db, club.id) if each.guest}
    seats: dict[str, dict[date, list[str]]] = defaultdict(lambda: defaultdict(list))
    for move in moves:
        for guest_id in guests.keys() & move.game.player_ids:
            seats[guest_id][move.after].append(move.game.id)
    for guest in guests.values():
        if guest.guest_night == was.isoformat() and guest.id not in seats:
            seats[guest.id][tonight] = []  # They wait for a seat, or theirs was claimed.
    moving = [
        guest
        for guest in guests.values()
        if guest.id in seats and list(map(str, seats[guest.id])) != [guest.guest_night]
    ]
    # All make way first, or each night's guests would find their numbers taken by the next's.
    for guest in moving:
        players.save(db, club.id, guest._replace(guest_night=guest.id))
    for guest in moving:
        *earlier, last = sorted(seats[guest.id])
        players.save(db, club.id, _on_night(db, club, guest, last))
        for night in earlier:
            twin = _on_night(db, club, Player(new_id(), guest.name), night)
            players.add(db, club.id, twin)
            games.swap_player(db, seats[guest.id][night], guest.id, twin.id)


def _on_night(db: Reader, club: Club, guest: Player, night: date) -> Player:
    name = free_guest_name(db, club, night, [GuestName(guest.name).number])
    return guest._replace(name=name, guest_night=night.isoformat())
