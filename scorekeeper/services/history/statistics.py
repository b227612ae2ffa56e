"""The standings and each player's record, counted from the finished games on every call."""

from calendar import monthrange
from collections import Counter
from datetime import date
from typing import Literal, NamedTuple

from scorekeeper.game.cards import Hand
from scorekeeper.game.faces import Face
from scorekeeper.game.game import Game
from scorekeeper.services import clock
from scorekeeper.services.club.membership import Member
from scorekeeper.services.club.roster import find_player
from scorekeeper.services.history.game_list import nights
from scorekeeper.services.history.ordering import in_order
from scorekeeper.services.night import race
from scorekeeper.services.play.changes import find_game
from scorekeeper.stats import standings
from scorekeeper.stats.careers import Career, career
from scorekeeper.stats.night_results import NightGame
from scorekeeper.stats.records import Records, records
from scorekeeper.stats.results import Result
from scorekeeper.store import history, players
from scorekeeper.store.database import Store
from scorekeeper.store.nights import games_between, played_at
from scorekeeper.store.players import Player

Period = Literal["tonight", "month", "year", "all"]


class League(NamedTuple):
    """`played_at` has the time of each game, in the order of play. An undated one has None."""

    played_at: list[str | None]
    standings: list[standings.Standing]
    race: list[standings.Mark]
    nights_won: Counter[str]
    faces: dict[str, Face]

    @property
    def games(self) -> int:
        return len(self.played_at)

    @property
    def guests_wins(self) -> int:
        """The games whose winners are not listed."""
        return self.games - sum(row.wins for row in self.standings)


class Record(NamedTuple):
    """The game in which a record was first set, and the player's result in it."""

    game: Game
    result: Result


class Profile(NamedTuple):
    player: Player
    career: Career | None
    roster: dict[str, Player]
    best_hand: Record | None
    closest_escape: Record | None
    biggest_comeback: Record | None


class RecordBook(NamedTuple):
    """`roster` is by player, and `played_at` by game: None for an undated one."""

    records: Records
    roster: dict[str, Player]
    played_at: dict[str, str | None]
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
    club, all_time = member.club, not first and not last
    with store.read() as db:
        span = nights(member, first, last)
        outcomes = list(
            in_order(db, club, span, history.outcomes(db, club.id, None, *span, all_time))
        )
        undated = history.undated_ids(db, club.id) if all_time else set()
        if first and first == last:
            seated = {player_id for outcome in outcomes for player_id in outcome.order}
            listed = players.with_ids(db, club.id, list(seated))
        else:
            listed = players.of_club(db, club.id)
        winners: dict[date, list[str]] = {}
        for outcome in outcomes:
            if outcome.id not in undated:
                night = clock.night_of(outcome.played_at, club.timezone)
                winners.setdefault(night, []).append(outcome.order[0])
        nights_won = race.nights_won(db, member, winners)
    dates = [None if each.id in undated else each.played_at for each in outcomes]
    ranked = standings.standings(outcomes, {player.id: player.name for player in listed})
    faces = {player.id: player.face for player in listed}
    return League(dates, ranked, standings.race(outcomes), nights_won, faces)


def record_book(store: Store, member: Member) -> RecordBook:
    """Of the roster: a guest holds no record."""
    club = member.club
    with store.read() as db:
        span = nights(member, None, None)
        games = in_order(db, club, span, games_between(db, club.id, *span, with_undated=True))
        roster = {player.id: player for player in players.of_club(db, club.id)}
        undated = history.undated_ids(db, club.id)

        def night_of(game: NightGame) -> date | None:
            return None if game.id in undated else clock.night_of(game.played_at, club.timezone)

        best = records(((night_of(game), game) for game in games), roster)
        set_in = (feat.game_id for feat in best if feat)
        dates = {each: None if each in undated else played_at(db, each) for each in set_in}
        best_cards = race.cards_of(db, member, best.best_hand)
    return RecordBook(best, roster, dates, best_cards)


def profile(store: Store, member: Member, player_id: str) -> Profile:
    club = member.club
    with store.read() as db:
        player = find_player(db, club, player_id)
        span = nights(member, None, None)
        by_date = history.outcomes(db, club.id, player.id, *span, with_undated=True)
        outcomes = list(in_order(db, club, span, by_date))
        results = history.results_of(db, player.id)

        def lowest(scores: dict[str, int]) -> Record | None:
            game_id = min(scores, key=scores.__getitem__, default=None)
            return Record(find_game(db, member, game_id), results[game_id]) if game_id else None

        each = [(outcome.id, results[outcome.id]) for outcome in outcomes]
        return Profile(
            player,
            career(player.id, outcomes),
            {each.id: each for each in players.of_club(db, club.id)},
            best_hand=lowest({game: r.best_hand for game, r in each if r.best_hand}),
            closest_escape=lowest({game: r.escape for game, r in each if r.escape is not None}),
            biggest_comeback=lowest({game: -r.comeback for game, r in each if r.comeback}),
        )
