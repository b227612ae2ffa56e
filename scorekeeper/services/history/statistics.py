"""The standings and each player's record, counted from the finished games on every call."""

from calendar import monthrange
from collections import Counter
from datetime import date
from itertools import groupby
from typing import Literal, NamedTuple

from scorekeeper.game.cards import Hand
from scorekeeper.game.game import Game
from scorekeeper.services import clock
from scorekeeper.services.club.membership import Member
from scorekeeper.services.club.roster import find_player
from scorekeeper.services.history.game_list import nights
from scorekeeper.services.night import race
from scorekeeper.services.play.changes import find_game
from scorekeeper.stats import standings
from scorekeeper.stats.careers import Career, career
from scorekeeper.stats.records import Records, records
from scorekeeper.stats.results import Result
from scorekeeper.store import history, players
from scorekeeper.store.database import Store
from scorekeeper.store.nights import games_between, played_at
from scorekeeper.store.players import Player

Period = Literal["tonight", "month", "year", "all"]


class League(NamedTuple):
    """`since` is when the first of its `games` was played."""

    games: int
    since: str
    standings: list[standings.Standing]
    race: list[standings.Mark]
    nights_won: Counter[str]


class Record(NamedTuple):
    """The game in which a record was first set, and the player's result in it."""

    game: Game
    result: Result


class Profile(NamedTuple):
    player: Player
    career: Career | None
    names: dict[str, str]
    best_hand: Record | None
    closest_escape: Record | None
    biggest_comeback: Record | None


class RecordBook(NamedTuple):
    """`names` are by player, and `played_at` by game."""

    records: Records
    names: dict[str, str]
    played_at: dict[str, str]
    best_cards: Hand | None


def nights_of(member: Member, period: Period) -> tuple[date | None, date | None]:
    """The first and the last night of a period."""
    tonight = race.tonight(member)
    _, days = monthrange(tonight.year, tonight.month)
    return {
        "tonight": (tonight, tonight),
        "month": (tonight.replace(day=1), tonight.replace(day=days)),
        "year": (tonight.replace(month=1, day=1), tonight.replace(month=12, day=31)),
        "all": (None, None),
    }[period]


def usual_period(store: Store, member: Member) -> Period:
    """Tonight once it has a result, else all time."""
    with store.read() as db:
        score = race.score_of(db, member, race.tonight(member))
    return "tonight" if score.finished else "all"


def league(store: Store, member: Member, first: date | None, last: date | None) -> League:
    """Over those nights; None is no bound. A guest is listed only for a single night."""
    with store.read() as db:
        outcomes = history.outcomes(db, member.club.id, None, *nights(member, first, last))
        listed = players.of_club(db, member.club.id)
        if first and first == last:
            listed += players.guests_of(db, member.club.id, first.isoformat())
        winners: dict[date, list[str]] = {}
        for outcome in outcomes:
            night = clock.night_of(outcome.played_at, member.club.timezone)
            winners.setdefault(night, []).append(outcome.order[0])
        nights_won = race.nights_won(db, member, winners)
    since = outcomes[0].played_at if outcomes else ""
    ranked = standings.standings(outcomes, {player.id: player.name for player in listed})
    return League(len(outcomes), since, ranked, standings.race(outcomes), nights_won)


def record_book(store: Store, member: Member) -> RecordBook:
    """Of the roster: a guest holds no record."""
    club = member.club
    with store.read() as db:
        games = games_between(db, club.id, *nights(member, None, None))
        names = {player.id: player.name for player in players.of_club(db, club.id)}
        by_night = groupby(games, lambda game: clock.night_of(game.played_at, club.timezone))
        best = records((own for _, own in by_night), names)
        dates = {feat.game_id: played_at(db, feat.game_id) for feat in best if feat}
        best_cards = race.cards_of(db, member, best.best_hand)
    return RecordBook(best, names, dates, best_cards)


def profile(store: Store, member: Member, player_id: str) -> Profile:
    club = member.club
    with store.read() as db:
        player = find_player(db, club, player_id)
        outcomes = history.outcomes(db, club.id, player.id, *nights(member, None, None))
        results = history.results_of(db, player.id)

        def lowest(scores: dict[str, int]) -> Record | None:
            game_id = min(scores, key=scores.__getitem__, default=None)
            return Record(find_game(db, member, game_id), results[game_id]) if game_id else None

        each = results.items()
        return Profile(
            player,
            career(player.id, outcomes),
            {each.id: each.name for each in players.of_club(db, club.id)},
            best_hand=lowest({game: r.best_hand for game, r in each if r.best_hand}),
            closest_escape=lowest({game: r.escape for game, r in each if r.escape is not None}),
            biggest_comeback=lowest({game: -r.comeback for game, r in each if r.comeback}),
        )
