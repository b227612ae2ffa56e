"""Giving a game's seat to another player, and giving the game another date."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from scorekeeper.game import referee
from scorekeeper.game.game import Game
from scorekeeper.game.journal import Dated, Entry, SeatGiven
from scorekeeper.names import GuestName
from scorekeeper.services.club.membership import Member
from scorekeeper.services.night import attendance
from scorekeeper.services.play.changes import change_game, find_game
from scorekeeper.services.play.moves import Amendment
from scorekeeper.store import games
from scorekeeper.store.clubs import Club
from scorekeeper.store.database import Store, Writer


@dataclass(frozen=True)
class GameEdit:
    """What is left out stays as it is. `seats` gives a seat's new player by name."""

    seats: Mapping[int, str] = field(default_factory=dict)
    played_at: str | None = None
    amendment: Amendment = field(default_factory=Amendment)
    seen: int | None = None


def edit_game(store: Store, member: Member, game_id: str, edit: GameEdit) -> Game:
    """Makes all the changes as one line of the log, or none of them."""
    with store.write() as db:
        return apply_edit(db, member, find_game(db, member, game_id), edit)


def apply_edit(db: Writer, member: Member, before: Game, edit: GameEdit) -> Game:
    game, entries = _refile(db, member.club, before, edit)
    return change_game(db, member, game, edit.amendment, edit.seen, logged_with=entries)


def give_seat(
    store: Store, member: Member, game_id: str, seat: int, name: str, takes_over: bool
) -> Game:
    """When someone `takes_over` in a running game, the seat's last player has gone home."""
    with store.write() as db:
        before = find_game(db, member, game_id)
        game = apply_edit(db, member, before, GameEdit(seats={seat: name}))
        former = before.player_ids[seat - 1]
        if takes_over and not game.sheet.is_over and former not in game.player_ids:
            attendance.depart(db, member.club, former)
        return game


def former_holder(game: Game, seat: int) -> str | None:
    """The id of the player who had the seat before it was last given."""
    entries = (entry for change in reversed(game.changes) for entry in change.entries)
    given = (entry for entry in entries if isinstance(entry, SeatGiven) and entry.seat == seat)
    return next((entry.old for entry in given), None)


def _refile(db: Writer, club: Club, game: Game, edit: GameEdit) -> tuple[Game, list[Entry]]:
    played_at = edit.played_at or game.played_at
    player_ids, names = list(game.player_ids), list(game.sheet.names)
    entries: list[Entry] = []
    for seat, name in edit.seats.items():
        referee.check_seat(len(names), seat)
        player = attendance.enrol(db, club, name, played_at)
        if player.id != player_ids[seat - 1]:
            attendance.seat_player(db, club, name, played_at)
            entries.append(SeatGiven(seat, player_ids[seat - 1], player.id))
            player_ids[seat - 1], names[seat - 1] = player.id, player.name
    if played_at != game.played_at:
        entries.append(Dated(game.played_at, played_at))
        # A guest belongs to one night, so the game takes a guest of its new night.
        for index, name in enumerate(names):
            if isinstance(name, GuestName):
                player_ids[index] = attendance.enrol(db, club, name, played_at).id
    if not entries:
        return game, []
    referee.check_names(names)
    return games.refile(db, game, player_ids, played_at), entries
