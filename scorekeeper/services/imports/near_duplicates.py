"""Recognises a mended copy of an imported game: another date, one other name or one other hand."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import NamedTuple, TypeVar

from scorekeeper.game.game import Game
from scorekeeper.giving_way import give_way
from scorekeeper.services import clock
from scorekeeper.services.imports.incoming import Incoming, hands_by_seat
from scorekeeper.store import games, import_export
from scorekeeper.store.clubs import Club
from scorekeeper.store.database import Reader
from scorekeeper.store.players import Player

# Two-player games entered without suits can share a whole seat with thousands of others.
MOST_COMPARED = 200

T = TypeVar("T", int, str)


class Original(NamedTuple):
    """A stored game, with each player's id and hands. `days` are the dates that it goes by."""

    id: str
    seats: frozenset[tuple[str, str]]
    days: frozenset[date]

    @classmethod
    def of(cls, game: Game, timezone: str) -> "Original":
        seats = zip(game.player_ids, hands_by_seat(game.sheet), strict=True)
        return cls(game.id, frozenset(seats), days_of(game.played_at, timezone))


def days_of(played_at: str, timezone: str) -> frozenset[date]:
    """On paper, a game after midnight may bear the date of its evening."""
    return frozenset([clock.local(played_at, timezone).date(), clock.night_of(played_at, timezone)])


def seats_of(game: Incoming, seated: Mapping[str, Player]) -> frozenset[tuple[str, str]]:
    return frozenset(zip((seated[key].id for key in game.rows.players), game.hands, strict=True))


def find_originals(
    db: Reader,
    club: Club,
    copies: Sequence[Incoming],
    seated: Mapping[str, Player],
    taken: set[str],
) -> dict[str, str]:
    """By the id that a copy would get, the stored game that it mends. None of `taken` is one."""
    index: dict[int, list[Original]] = defaultdict(list)
    for original in _candidates(db, club, copies, seated, taken):
        for key in _all_but_one(original.seats):
            index[key].append(original)
    found: dict[str, str] = {}
    taken = set(taken)
    # A date mended in one game must not claim the game that another copy matches better.
    for same_day_only in (True, False) if index else ():
        for copy in (copy for copy in copies if copy.rows.id not in found):
            seats = seats_of(copy, seated)
            near = (each for key in _all_but_one(seats) for each in index[key][:MOST_COMPARED])
            for original in near:
                fits = copy.day in original.days or not same_day_only
                if fits and original.id not in taken and mends(copy.day, seats, original):
                    found[copy.rows.id] = original.id
                    taken.add(original.id)
                    break
    return found


def mends(day: date | None, seats: frozenset[tuple[str, str]], original: Original) -> bool:
    same_day = day is None or day in original.days
    own, other = seats - original.seats, original.seats - seats
    if not own and not other:
        return not same_day
    if len(own) != 1 or len(other) != 1:
        return False
    [(player, hands)], [(old_player, old_hands)] = own, other
    if player != old_player:
        return hands == old_hands
    laid, old = hands.split("/"), old_hands.split("/")
    return same_day and len(laid) == len(old) and sum(map(str.__ne__, laid, old)) == 1


def _candidates(
    db: Reader,
    club: Club,
    copies: Sequence[Incoming],
    seated: Mapping[str, Player],
    taken: set[str],
) -> Iterator[Original]:
    """A mend leaves the totals of all but one player as they were, so few games are loaded."""
    imported = import_export.imported_totals(db, club.id)
    wanted: set[int] = set()
    for rows in (copy.rows for copy in copies if imported):
        totals = ((seated[rows.players[each.seat - 1]].id, each.total) for each in rows.results)
        wanted.update(_all_but_one(frozenset(totals)))
    for game_id, stored in imported.items():
        near = game_id not in taken and not wanted.isdisjoint(_all_but_one(frozenset(stored)))
        if near and (game := games.load(db, club.id, game_id)):
            yield Original.of(game, club.timezone)
            give_way()


def _all_but_one(seats: frozenset[tuple[str, T]]) -> list[int]:
    """Two games share one of these keys when they differ in one seat at most."""
    return [hash(seats - {seat}) for seat in sorted(seats)]
