"""Finds the stored game that each of a file's games is: by its id, or else by its cards."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta
from functools import cache, lru_cache, partial
from itertools import islice
from math import inf
from typing import NamedTuple

from scorekeeper.game.likeness import Hands, Likeness, likeness, whole_key
from scorekeeper.giving_way import give_way
from scorekeeper.services import clock
from scorekeeper.services.imports.incoming import Incoming
from scorekeeper.store import card_index, import_export
from scorekeeper.store.clubs import Club
from scorekeeper.store.database import Reader
from scorekeeper.store.games import END_OF_TIME

# A few hands can be alike by chance. A match must be this much rarer than that, among all the
# games that it could as well have hit.
ODDS_NEEDED = 200
# So rare that no club is large enough for it to be chance.
CERTAIN = 10**8
FEW = 3
MOST_OF_A_NIGHT = 40


class Matches(NamedTuple):
    """`stored` gives, by a game's place in the file, the id of the game that it is.

    The club knows those `by_id` by the file's id or digest. `twice` gives the other place of a game
    that the file has in two, and `alike` that of one with its cards but another date or name.
    """

    stored: dict[int, str]
    by_id: set[int]
    twice: dict[int, int]
    alike: dict[int, int]


class _Candidate(NamedTuple):
    id: str
    alike: Likeness
    same_day: bool


def days_of(played_at: str, timezone: str) -> set[date]:
    """On paper, a game after midnight may bear the date of its evening."""
    return {clock.local(played_at, timezone).date(), clock.night_of(played_at, timezone)}


def match(db: Reader, club: Club, games: Sequence[Incoming]) -> Matches:
    """No stored game is found twice by its cards."""
    found = Matches({}, set(), {}, {})
    known: dict[int, int] = {}
    for place, game in enumerate(games):
        if stored := import_export.known_as(db, club.id, game.rows.origin or ""):
            known[place], found.stored[place] = stored
            found.by_id.add(place)
    if import_export.has_games(db, club.id):
        _match_cards(db, club, games, found, known)
    for later, first in repeats([(game.rows.hands, game.exported) for game in games]):
        one, other = games[first].rows, games[later].rows
        is_same = one.played_at == other.played_at and set(one.players) == set(other.players)
        place, beside = (first, later) if later in found.stored else (later, first)
        if place not in found.stored and place not in found.twice:
            (found.twice if is_same else found.alike)[place] = beside
    return found


def repeats(games: Sequence[tuple[Hands, bool]]) -> Iterator[tuple[int, int]]:
    """The place of each game whose cards stand earlier in the list too, and that earlier place.

    Each game is its hands, and whether it has an exported id. Two that have one are two games.
    """
    sizes = Counter(len(hands) for hands, _ in games)
    latest: dict[str, int] = {}
    for place, (hands, exported) in enumerate(games):
        key = whole_key(hands)
        first, latest[key] = latest.get(key), place
        if first is not None and not (exported and games[first][1]):
            alike = likeness(hands, games[first][0])
            rivals = 1 if first == place - 1 else sizes[len(hands)]
            if alike and alike.most and alike.odds >= ODDS_NEEDED * rivals:
                yield place, first


def _match_cards(
    db: Reader, club: Club, games: Sequence[Incoming], found: Matches, known: dict[int, int]
) -> None:
    """`known` gives the serial of each place that is matched by its id."""
    claimed = {serial: place for place, serial in known.items()}
    played_on = cache(partial(_played_on, db, club))
    candidates = dict(_candidates(db, club, games, known, played_on))
    pairs = sorted(
        (-near.alike.odds, not near.same_day, place, serial, near)
        for place, own in candidates.items()
        for serial, near in own.items()
    )

    @cache
    def unclaimed(players: int, day: date | None) -> int:
        pool = played_on(day).items()
        count = sum(size == players and serial not in claimed for serial, size in pool)
        # Of a sheet that was imported before, the few games that it seems to lack are its mends.
        return 1 if claimed and count <= FEW else count

    def odds_beside(place: int, serial: int) -> float:
        """How sure it is that the games next to these two are one game as well."""
        beside = [(place + step, serial + way) for step in (-1, 1) for way in (-1, 1)]
        if any(known.get(at) == other for at, other in beside):
            return inf
        each = (candidates.get(at, {}).get(other) for at, other in beside)
        odds = (near.alike.odds for near in each if near and near.alike.most)
        return max(odds, default=0) / len(beside)

    def is_beyond_chance(place: int, serial: int, near: _Candidate) -> bool:
        game, beside = games[place], odds_beside(place, serial)
        if not (near.alike.most or near.same_day or beside > ODDS_NEEDED):
            return False
        rivals = unclaimed(len(game.rows.hands), game.day if near.same_day else None)
        return near.alike.odds >= ODDS_NEEDED * max(rivals / max(beside, 1), 1)

    # The surest go first, and so leave fewer games for the others to be like by chance.
    for _, _, place, serial, near in pairs:
        is_certain = near.alike.most and near.alike.odds >= CERTAIN
        if place in found.stored:
            continue
        if serial in claimed:
            if is_certain:
                found.twice[place] = claimed[serial]
        elif is_certain or is_beyond_chance(place, serial, near):
            claimed[serial], found.stored[place] = place, near.id
            found.twice.pop(place, None)


def _played_on(db: Reader, club: Club, day: date | None) -> dict[int, int]:
    """The games that may bear that date, or with none, all of them."""
    since = clock.night_start(day - timedelta(days=1), club.timezone) if day else ""
    until = clock.night_end(day, club.timezone) if day else END_OF_TIME
    return card_index.between(db, club.id, since, until)


def _candidates(
    db: Reader,
    club: Club,
    games: Sequence[Incoming],
    known: dict[int, int],
    played_on: Callable[[date], dict[int, int]],
) -> Iterator[tuple[int, dict[int, _Candidate]]]:
    """For each place that is not `known`, the stored games like it by their serials.

    The index misses a copy with another number of players, or with slips in most of its hands. Such
    a one is looked for in its night, and beside the file's neighbouring games.
    """
    indexed = lru_cache(maxsize=50_000)(partial(card_index.game, db, club.id))
    for place, game in enumerate(games):
        if place in known or not game.rows.results:
            continue
        beside = [
            known[at] + way for at in (place - 1, place + 1) if at in known for way in (-1, 1)
        ]
        beside += islice(played_on(game.day), MOST_OF_A_NIGHT) if game.day else ()
        own = {}
        for serial in card_index.near(db, club.id, game.rows.hands).union(beside):
            stored = indexed(serial)
            alike = stored and likeness(game.rows.hands, stored.hands)
            if not stored or not alike or alike.odds < ODDS_NEEDED:
                continue
            if not (game.exported and import_export.has_exported_id(db, stored.id)):
                days = {None} if stored.undated else days_of(stored.played_at, club.timezone)
                own[serial] = _Candidate(stored.id, alike, game.day in days)
        yield place, own
        give_way()
