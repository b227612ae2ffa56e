"""The standings and each player's record, counted from the finished games on every call."""

from typing import Literal, NamedTuple

from scorekeeper.game import standings
from scorekeeper.game.career import Career, career
from scorekeeper.game.record import Game
from scorekeeper.game.results import Result
from scorekeeper.services import clock
from scorekeeper.services.history import nights
from scorekeeper.services.membership import Member
from scorekeeper.services.play import find_game
from scorekeeper.services.roster import find_player
from scorekeeper.store import history, players
from scorekeeper.store.database import Store
from scorekeeper.store.players import Player

Period = Literal["tonight", "year", "all"]


class League(NamedTuple):
    """`since` is when the first of its `games` was played."""

    games: int
    since: str
    standings: list[standings.Standing]
    race: list[standings.Mark]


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


def league(store: Store, member: Member, period: Period) -> League:
    tonight = clock.night_of(clock.now(), member.club.timezone)
    first, last = {
        "tonight": (tonight, tonight),
        "year": (tonight.replace(month=1, day=1), tonight.replace(month=12, day=31)),
        "all": (None, None),
    }[period]
    with store.read() as db:
        outcomes = history.outcomes(db, member.club.id, None, *nights(member, first, last))
        names = players.names(db, member.club.id)
    since = outcomes[0].played_at if outcomes else ""
    return League(
        len(outcomes), since, standings.standings(outcomes, names), standings.race(outcomes)
    )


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
            players.names(db, club.id),
            best_hand=lowest({game: r.best_hand for game, r in each}),
            closest_escape=lowest({game: r.escape for game, r in each if r.escape is not None}),
            biggest_comeback=lowest({game: -r.comeback for game, r in each if r.comeback}),
        )
