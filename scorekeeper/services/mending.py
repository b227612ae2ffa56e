"""Changing a game other than by its cards: who went home, whose seat it is, and its date."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from scorekeeper.game import leaving, referee
from scorekeeper.game.game import Game
from scorekeeper.game.journal import Dated, Entry, SeatGiven
from scorekeeper.game.rules import Resolve
from scorekeeper.game.sheet import Sheet
from scorekeeper.names import GuestName
from scorekeeper.services import arrivals
from scorekeeper.services.membership import Member
from scorekeeper.services.night import night_in
from scorekeeper.services.play import RuleChoices, change_by, find_game
from scorekeeper.services.roster import find_player
from scorekeeper.store import games
from scorekeeper.store.clubs import Club
from scorekeeper.store.database import Store, Writer


@dataclass(frozen=True)
class Mending:
    """What is left out stays as it is. `seats` gives a seat's new player by name.

    `seen`, `resolve` and `preview` go with `left`, as in `leaving.set_left`.
    """

    rules: RuleChoices = field(default_factory=dict)
    abandoned: bool | None = None
    left: Sequence[int] | None = None
    seen: int | None = None
    resolve: Resolve | None = None
    preview: bool = False
    seats: Mapping[int, str] = field(default_factory=dict)
    played_at: str | None = None


def mend(store: Store, member: Member, game_id: str, mending: Mending) -> Game:
    """Makes all the changes as one line of the log, or none of them."""
    with store.write() as db:
        return mend_game(db, member, find_game(db, member, game_id), mending)


def mend_game(db: Writer, member: Member, before: Game, mending: Mending) -> Game:
    game, entries = _refile(db, member.club, before, mending)
    entries += _rulings(game.sheet, mending)
    if not entries:
        return game
    game = games.append(db, game, change_by(member, entries))
    follow_leavers(db, member.club, before, game)
    return game


def give_seat(
    store: Store, member: Member, game_id: str, seat: int, name: str, takes_over: bool
) -> Game:
    """When someone `takes_over` in a running game, the seat's last player has gone home."""
    with store.write() as db:
        before = find_game(db, member, game_id)
        game = mend_game(db, member, before, Mending(seats={seat: name}))
        former = before.player_ids[seat - 1]
        if takes_over and not game.sheet.is_over and former not in game.player_ids:
            arrivals.depart(db, member.club, former)
        return game


def former_holder(game: Game, seat: int) -> str | None:
    """The id of the player who had the seat before it was last given."""
    entries = (entry for change in reversed(game.changes) for entry in change.entries)
    given = (entry for entry in entries if isinstance(entry, SeatGiven) and entry.seat == seat)
    return next((entry.old for entry in given), None)


def follow_leavers(db: Writer, club: Club, before: Game, after: Game) -> None:
    """Whoever goes home from tonight's game waits for no seat, until that is taken back."""
    if after.sheet.left == before.sheet.left:
        return
    if after.played_at < night_in(db, club).start:
        return
    for seat, player_id in enumerate(after.player_ids, 1):
        was_gone, is_gone = seat in before.sheet.left, seat in after.sheet.left
        if is_gone and not was_gone:
            arrivals.depart(db, club, player_id)
        elif was_gone and not is_gone:
            arrivals.arrive(db, club, find_player(db, club, player_id))


def _rulings(sheet: Sheet, mending: Mending) -> list[Entry]:
    """A game is resumed before the other changes, and abandoned after them."""
    abandoned = sheet.abandoned if mending.abandoned is None else mending.abandoned
    rules = sheet.rules._replace(**mending.rules)
    entries = referee.amend(sheet, rules, abandoned and sheet.abandoned)
    if mending.left is not None:
        entries += leaving.set_left(
            sheet.after(entries), mending.left, mending.seen, mending.resolve, mending.preview
        )
    return entries + referee.amend(sheet.after(entries), rules, abandoned)


def _refile(db: Writer, club: Club, game: Game, mending: Mending) -> tuple[Game, list[Entry]]:
    played_at = mending.played_at or game.played_at
    player_ids, names = list(game.player_ids), list(game.sheet.names)
    entries: list[Entry] = []
    for seat, name in mending.seats.items():
        referee.check_seat(len(names), seat)
        player = arrivals.enrol(db, club, name, played_at)
        if player.id != player_ids[seat - 1]:
            arrivals.seat_player(db, club, name, played_at)
            entries.append(SeatGiven(seat, player_ids[seat - 1], player.id))
            player_ids[seat - 1], names[seat - 1] = player.id, player.name
    if played_at != game.played_at:
        entries.append(Dated(game.played_at, played_at))
        # A guest belongs to one night, so the game takes a guest of its new night.
        for index, name in enumerate(names):
            if isinstance(name, GuestName):
                player_ids[index] = arrivals.enrol(db, club, name, played_at).id
    if not entries:
        return game, []
    referee.check_names(names)
    return games.refile(db, game, player_ids, played_at), entries
