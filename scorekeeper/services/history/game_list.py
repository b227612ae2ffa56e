"""A club's games, a page at a time, latest played first."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from scorekeeper.game.game import Game
from scorekeeper.message import Message, quoted
from scorekeeper.names import clean_name
from scorekeeper.refusals import Invalid, NotFound
from scorekeeper.services import clock
from scorekeeper.services.club.membership import Member
from scorekeeper.services.history.ordering import positions
from scorekeeper.store import games, history, players
from scorekeeper.store.clubs import Club
from scorekeeper.store.database import Reader, Store
from scorekeeper.store.history import Position, Summary
from scorekeeper.store.players import Player

LONGEST_PAGE = 200
_CURSOR = re.compile(r"(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ)_(\d{1,18})", re.ASCII)


class Page(NamedTuple):
    """`next` is the cursor for the older games, if there are any."""

    games: list[Summary]
    next: str | None


class _Wanted(NamedTuple):
    player_id: str | None
    since: str
    with_undated: bool


def page(
    store: Store,
    member: Member,
    limit: int,
    cursor: str = "",
    player: str = "",
    first: date | None = None,
    last: date | None = None,
) -> Page:
    """The games after `cursor`, of the `player` with that id or name, on those nights.

    With no bound, the undated games are listed too, where their import falls.
    """
    since, until = nights(member, first, last)
    before = min(Position(until), _read_cursor(cursor)) if cursor else Position(until)
    limit = min(limit, LONGEST_PAGE)
    with store.read() as db:
        player_id = _find_player(db, member, player).id if player else None
        wanted = _Wanted(player_id, since, with_undated=not first and not last)
        found = list(islice(_latest_first(db, member.club, wanted, before, limit + 1), limit + 1))
        listed = [history.summary(db, game_id) for game_id, _ in found[:limit]]
    return Page(listed, "{}_{}".format(*found[limit - 1][1]) if len(found) > limit else None)


def _latest_first(
    db: Reader, club: Club, wanted: _Wanted, before: Position, most: int
) -> Iterator[tuple[str, Position]]:
    """A night at a time, since the order of play differs from the dates only within one."""

    def by_date(since: str, most: int) -> list[tuple[str, Position]]:
        whose = club.id, wanted.player_id
        return history.latest_before(db, *whose, since, before, most, wanted.with_undated)

    while newest := by_date(wanted.since, 1):
        played_at = newest[0][1].played_at
        night = clock.night_of(played_at, club.timezone)
        start = min(played_at, clock.night_start(night, club.timezone))
        moved = positions(db, club, (start, clock.night_end(night, club.timezone)))
        found = [
            (each, moved.get(each, own)) for each, own in by_date(start, -1 if moved else most)
        ]
        found.sort(key=itemgetter(1), reverse=True)
        yield from (each for each in found if each[1] < before)
        before = Position(start)


def in_full(store: Store, member: Member, listed: list[Summary]) -> list[Game]:
    """With their hands, which the API's list holds and which only the journals have."""
    found = []
    with store.read() as db:
        for each in listed:
            # One may have been deleted since it was listed.
            if game := games.load(db, member.club.id, each.id):
                found.append(game)
    return found


def nights(member: Member, first: date | None, last: date | None) -> tuple[str, str]:
    """The stored times from the start of one night to the end of another. None is no bound."""
    zone = member.club.timezone
    # At the calendar's two ends, a change of time zone would overflow.
    margin = timedelta(days=2)
    earliest, latest = date.min + margin, date.max - margin
    first, last = (min(max(day, earliest), latest) for day in (first or earliest, last or latest))
    return clock.night_start(first, zone), clock.night_end(last, zone)


def read_date(typed: str) -> date:
    try:
        return date.fromisoformat(typed.strip())
    except ValueError:
        message = Message("“%(typed)s” is not a date such as 2026-03-06.", typed=quoted(typed))
        raise Invalid(message) from None


def read_range(first: str, last: str) -> tuple[date | None, date | None]:
    """Two nights as typed, the earlier first. An empty one is no bound."""
    one, other = (read_date(typed) if typed else None for typed in (first, last))
    return (other, one) if one and other and one > other else (one, other)


def _read_cursor(cursor: str) -> Position:
    found = _CURSOR.fullmatch(cursor)
    if not found:
        raise Invalid(
            Message("“%(typed)s” is not a cursor that this list gave.", typed=quoted(cursor))
        )
    return Position(found[1], int(found[2]))


def _find_player(db: Reader, member: Member, typed: str) -> Player:
    name = clean_name(typed)
    found = players.by_id(db, member.club.id, name) or players.by_name(db, member.club.id, name)
    if not found:
        raise NotFound(Message("This club has no player “%(name)s”.", name=name))
    return found
