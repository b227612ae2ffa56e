"""Giving a game's seat to another player, and giving the game another date."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from scorekeeper.game import referee
from scorekeeper.game.game import NO_DATE, Game
from scorekeeper.game.journal import Dated, Entry, SeatGiven
from scorekeeper.message import Message
from scorekeeper.names import GuestName, clean_name
from scorekeeper.refusals import Invalid
from scorekeeper.services import clock
from scorekeeper.services.club.membership import Member
from scorekeeper.services.club.roster import find_player
from scorekeeper.services.night import attendance, race
from scorekeeper.services.night.evening import is_tonights, night_in
from scorekeeper.services.play.changes import change_game, find_game
from scorekeeper.services.play.moves import Amendment
from scorekeeper.store import games, phones, player_deletion, players
from scorekeeper.store.clubs import Club
from scorekeeper.store.database import Reader, Store, Writer
from scorekeeper.store.players import Player


class Origin(StrEnum):
    """Where a player was before a seat was given to them. A `NEW` one was not in the club."""

    HERE = "here"
    AWAY = "away"
    RETIRED = "retired"
    NEW = "new"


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
    if game.played_at != before.played_at:
        race.forget_if_unplayed(db, member, before.played_at)
    return change_game(db, member, game, edit.amendment, edit.seen, logged_with=entries)


def give_seat(
    store: Store, member: Member, game_id: str, seat: int, name: str, takes_over: bool
) -> Origin:
    """When someone `takes_over` in a running game of tonight, its last player has gone home."""
    with store.write() as db:
        before, origin = find_game(db, member, game_id), _origin(db, member.club, name)
        game = apply_edit(db, member, before, GameEdit(seats={seat: name}))
        former = before.player_ids[seat - 1]
        is_running = not game.sheet.is_over and is_tonights(db, member.club, game)
        if takes_over and is_running and former not in game.player_ids:
            attendance.depart(db, member.club, former)
        return origin


def undo_giving(
    store: Store, member: Member, game_id: str, giving: SeatGiven, origin: Origin
) -> None:
    """Gives the seat back, and puts its taker back where they came from."""
    with store.write() as db:
        game, seat = find_game(db, member, game_id), giving.seat
        if game.player_ids[seat - 1] == giving.old:
            return
        if last_giving(game, seat) != giving:
            raise Invalid(Message("Someone else has been given this seat since."))
        former = find_player(db, member.club, giving.old)
        apply_edit(db, member, game, GameEdit(seats={seat: former.name}))
        _send_back(db, member.club, find_player(db, member.club, giving.new), origin)


def last_giving(game: Game, seat: int) -> SeatGiven | None:
    entries = (entry for change in reversed(told(game).changes) for entry in change.entries)
    given = (entry for entry in entries if isinstance(entry, SeatGiven) and entry.seat == seat)
    return next(given, None)


def told(game: Game) -> Game:
    """The game without the givings of a seat to its own holder, which a merge or a deletion leaves.

    It is for reading: its changes no longer add up to its version.
    """

    def is_idle(entry: Entry) -> bool:
        return isinstance(entry, SeatGiven) and entry.old == entry.new

    kept = (c._replace(entries=[e for e in c.entries if not is_idle(e)]) for c in game.changes)
    return replace(game, changes=[change for change in kept if change.entries])


def _origin(db: Reader, club: Club, name: str) -> Origin:
    if isinstance(name, GuestName):
        return Origin.HERE
    player = players.by_name(db, club.id, clean_name(name))
    if not player:
        return Origin.NEW
    if player.retired:
        return Origin.RETIRED
    return Origin.HERE if night_in(db, club).includes(player.arrived_at) else Origin.AWAY


def _send_back(db: Writer, club: Club, taker: Player, origin: Origin) -> None:
    night = night_in(db, club)
    seen = [phone.seen_at for phone in phones.of_club(db, club.id) if phone.player_id == taker.id]
    # Another game, or their own phone, may have shown meanwhile that they are here.
    if origin is Origin.HERE or night.last_table(taker.id) or any(map(night.includes, seen)):
        return
    if origin is Origin.NEW and not players.games_sat(db, taker.id, most=1):
        player_deletion.delete(db, club.id, taker)
    else:
        players.save(db, club.id, taker._replace(arrived_at=None, retired=origin is Origin.RETIRED))


def _refile(db: Writer, club: Club, game: Game, edit: GameEdit) -> tuple[Game, list[Entry]]:
    old = NO_DATE if game.undated else game.played_at
    dated = edit.played_at if edit.played_at != old else None
    at = dated or attendance.seated_at(club, game)
    player_ids, names = list(game.player_ids), list(game.sheet.names)
    entries: list[Entry] = []
    for seat, name in edit.seats.items():
        referee.check_seat(len(names), seat)
        player = attendance.enrol(db, club, name, at)
        if player.id != player_ids[seat - 1]:
            attendance.seat_player(db, club, name, at)
            entries.append(SeatGiven(seat, player_ids[seat - 1], player.id))
            player_ids[seat - 1], names[seat - 1] = player.id, player.name
    if dated:
        entries.append(Dated(old, dated))
        player_ids = [_take_along(db, club, game, each, dated) for each in player_ids]
    if not entries:
        return game, []
    referee.check_names(names)
    return games.refile(db, game, player_ids, dated), entries


def _take_along(db: Writer, club: Club, game: Game, player_id: str, dated: str) -> str:
    """Who has the seat on the game's new date: for a guest, a guest of that night."""
    player = find_player(db, club, player_id)
    seated = attendance.enrol(db, club, player.name, dated) if player.guest else player
    # A wrong clock that misdated the game misdated their coming too.
    came = player.arrived_at and clock.night_of(player.arrived_at, club.timezone)
    came_for_it = not game.origin and came == clock.night_of(game.played_at, club.timezone)
    if came_for_it and clock.is_tonight(dated, club.timezone):
        attendance.arrive(db, club, seated)
    return seated.id
