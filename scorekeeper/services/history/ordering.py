"""The order in which a night's games were played, also when the server's clock stepped back.

Games go by their dates, with two exceptions among those that the clock dated: a rematch follows its
game, and a game that reached the server as it was dealt follows those that were there before it.
"""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Protocol, TypeVar

from scorekeeper.services import clock
from scorekeeper.store import history
from scorekeeper.store.clubs import Club
from scorekeeper.store.database import Reader
from scorekeeper.store.history import Dealt, Position

# A deal that took longer to reach the server is late, and goes by its date.
PROMPT = timedelta(minutes=1)


class HasDate(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def played_at(self) -> str: ...


T = TypeVar("T", bound=HasDate)


def in_order(db: Reader, club: Club, span: tuple[str, str], by_date: Iterable[T]) -> Iterable[T]:
    """For games between those two times. Almost always, they are in order as they come."""
    found = positions(db, club, span)
    if not found:
        return by_date
    return sorted(by_date, key=lambda game: found.get(game.id) or Position(game.played_at))


def positions(db: Reader, club: Club, span: tuple[str, str]) -> dict[str, Position]:
    """Of the games of those nights in the span whose dates may not give their order."""
    zone, found = club.timezone, {}
    for night in {clock.night_of(at, zone) for at in history.out_of_turn(db, club.id, *span)}:
        start, end = clock.night_start(night, zone), clock.night_end(night, zone)
        found.update(_of_night(history.dealt_between(db, club.id, start, end)))
    return found


def _of_night(night: Iterable[Dealt]) -> dict[str, Position]:
    """Where each game of one night sorts, by its id. That is never before its own date."""
    games = sorted(night)
    found = {game.id: Position(game.played_at, game.serial) for game in games}
    clocked = {game.id: game for game in games if _is_dated_by_clock(game)}
    stored, latest, stepped_back = "", "", False
    for game in clocked.values():
        if not game.imported:
            stepped_back = stepped_back or game.stored_at < stored
            if stepped_back and _delay(game) <= PROMPT:
                found[game.id] = max(found[game.id], Position(latest, game.serial))
            stored, latest = max(stored, game.stored_at), max(latest, found[game.id].played_at)
        earlier = game
        while (rematch := clocked.get(earlier.next_id or "")) and (
            found[rematch.id] < found[earlier.id]
        ):
            found[rematch.id] = _just_after(found[earlier.id], rematch.serial)
            earlier = rematch
    return found


def _just_after(position: Position, serial: int) -> Position:
    if serial > position.serial:
        return Position(position.played_at, serial)
    # An import stores its games by date, so there a rematch can have the lower serial.
    moment = datetime.fromisoformat(position.played_at) + timedelta(seconds=1)
    return Position(clock.stamp(moment), serial)


def _delay(game: Dealt) -> timedelta:
    return datetime.fromisoformat(game.stored_at) - datetime.fromisoformat(game.played_at)


def _is_dated_by_clock(game: Dealt) -> bool:
    """A phone's late game is. One that a program sent with another date is not."""
    delay = _delay(game)
    return not game.redated and delay >= timedelta() and (game.by_phone or delay <= PROMPT)
