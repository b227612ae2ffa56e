"""A guest turns out to be a player who has given a name since. Each game's log tells of it."""

from collections.abc import Mapping
from datetime import date
from functools import cache, partial
from typing import NamedTuple

from scorekeeper.game.cards import Hand
from scorekeeper.game.game import Game
from scorekeeper.game.journal import SeatGiven
from scorekeeper.message import Message
from scorekeeper.refusals import Invalid
from scorekeeper.services import clock
from scorekeeper.services.club.membership import Member
from scorekeeper.services.night import attendance
from scorekeeper.services.night.evening import Night, is_tonights, night_in
from scorekeeper.services.play.changes import change_by, find_game
from scorekeeper.store import claims, games, players
from scorekeeper.store.database import Reader, Writer
from scorekeeper.store.players import Player

MOST_OFFERED = 16


class GuestSeat(NamedTuple):
    """Where a guest sat last, and the last hand that they laid. A claimed one has no `game`."""

    guest: Player
    claimed_by: str | None
    game: Game | None
    hand: Hand | None


def guest_seats(db: Reader, member: Member, night: Night, guests: list[Player]) -> list[GuestSeat]:
    holders = claims.holders(db, [guest.id for guest in guests])
    load = cache(partial(find_game, db, member))
    seated = [guest for guest in guests if guest.id in holders or night.last_table(guest.id)]
    found = []
    for guest in sorted(seated, key=lambda each: not each.arrived_at)[:MOST_OFFERED]:
        # The last game may have no hand yet.
        own = [load(table.id) for table in night.dealt if guest.id in table.player_ids][-2:]
        hands = [
            hand
            for game in own
            for turn, hand in game.sheet.hands()
            if game.player_ids[turn.seat - 1] == guest.id
        ]
        game, hand = own[-1] if own else None, hands[-1] if hands else None
        found.append(GuestSeat(guest, holders.get(guest.id), game, hand))
    return found


def take_claim(db: Writer, member: Member, guest_id: str, mine: bool) -> None:
    """Without `mine`, it takes this phone's claim back. Said twice, it changes nothing more."""
    guest = players.by_id(db, member.club.id, guest_id)
    holder = claims.holders(db, [guest_id]).get(guest_id)
    if not member.player_id:
        raise Invalid(Message("Give your name first."))
    if not guest or not guest.guest or holder not in (None, member.player_id):
        raise Invalid(Message("Someone has just given that seat a name."))
    if mine and not holder:
        _take_over(db, member, guest, member.player_id)
    elif holder and not mine:
        _give_back(db, member, guest, holder)


def _take_over(db: Writer, member: Member, guest: Player, player_id: str) -> None:
    played = games.of_player(db, guest.id)
    if played and player_id in (first := find_game(db, member, played[0])).player_ids:
        names = [first.sheet.names[first.player_ids.index(player_id)], guest.name]
        raise Invalid(
            Message("%(names)s sat in the same game, so they cannot be one person.", names=names)
        )
    claims.add(db, guest.id, player_id)
    attendance.depart(db, member.club, guest.id)
    for game_id in played:
        hand_over(db, member, game_id, guest.id, player_id)


def hand_over(db: Writer, member: Member, game_id: str, guest_id: str, player_id: str) -> None:
    """A player who was dealt in beside the guest keeps one seat, and the other gets a stand-in.

    If they are playing at another table, someone else is in the guest's seat, and keeps it.
    """
    game = find_game(db, member, game_id)
    guest_seat = game.player_ids.index(guest_id) + 1
    given = {guest_seat: player_id}
    if player_id in game.player_ids:
        own_seat = game.player_ids.index(player_id) + 1
        # Cards that were entered under their name are theirs, so then they stay where they are.
        has_laid = any(turn.seat == own_seat for turn, _ in game.sheet.hands())
        given[guest_seat if has_laid else own_seat] = _benched_from(db, member, game, own_seat)
    elif not game.sheet.is_over:
        night = night_in(db, member.club)
        if night.seat_of(player_id) and night.seat_of(guest_id):
            return
    _reseat(db, member, game, given)


def _benched_from(db: Writer, member: Member, game: Game, seat: int) -> str:
    """Who had the seat in the game before, if they are free. Else a new guest sits there."""
    previous = games.previous(db, game.id)
    before = find_game(db, member, previous).player_ids[seat - 1 : seat] if previous else []
    free = {player.id for player in night_in(db, member.club).waiting} - set(game.player_ids)
    if before and before[0] in free:
        return before[0]
    guest = attendance.new_guest(db, member.club, attendance.seated_at(member.club, game), [seat])
    if is_tonights(db, member.club, game):
        attendance.arrive(db, member.club, guest)
    return guest.id


def _give_back(db: Writer, member: Member, guest: Player, player_id: str) -> None:
    club = member.club
    claims.delete(db, guest.id)
    began = clock.night_start(date.fromisoformat(guest.guest_night or ""), club.timezone)
    for game_id in games.of_player(db, player_id, since=began):
        game = find_game(db, member, game_id)
        if guest.id in game.player_ids:
            continue
        for change in reversed(game.changes):
            given = [entry for entry in change.entries if isinstance(entry, SeatGiven)]
            is_claim = any(
                entry.old == guest.id and player_id in (entry.new, change.player_id)
                for entry in given
            )
            if is_claim and all(game.player_ids[entry.seat - 1] == entry.new for entry in given):
                _reseat(db, member, game, {entry.seat: entry.old for entry in given})
                for other in players.with_ids(db, club.id, [entry.new for entry in given]):
                    # A guest who only filled the player's second seat was never there.
                    if other.guest and not players.games_sat(db, other.id, most=1):
                        attendance.depart(db, club, other.id)
                break
    if night_in(db, club).includes(began):
        attendance.arrive(db, club, guest)


def _reseat(db: Writer, member: Member, game: Game, given: Mapping[int, str]) -> None:
    entries = [SeatGiven(seat, game.player_ids[seat - 1], new) for seat, new in given.items()]
    seated = [given.get(seat, old) for seat, old in enumerate(game.player_ids, 1)]
    refiled = games.refile(db, game, seated)
    games.append(db, refiled, change_by(member, [*entries]))
