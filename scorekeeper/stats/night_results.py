"""A night's score: who has won how often, and what stood out.

Only the target and the table's word are stored, so all of this follows every correction.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from scorekeeper.stats.results import Result


class Seated(NamedTuple):
    player_id: str
    result: Result | None


class NightGame(NamedTuple):
    """Its `seats` have results only once it has a winner."""

    id: str
    played_at: str
    seats: Sequence[Seated]

    @property
    def player_ids(self) -> list[str]:
        return [seat.player_id for seat in self.seats]

    @property
    def winner(self) -> str | None:
        return next((player for player, own in self.seats if own and own.place == 1), None)

    @property
    def eaten_first(self) -> str | None:
        """Nobody, if the first to go went home."""
        for player, result in self.seats:
            if result and result.place == len(self.seats) and not result.went_home:
                return player
        return None


class Feat(NamedTuple):
    """A best figure, everyone who shares it, and the game in which it was first reached."""

    figure: int
    holders: list[str]
    game_id: str


class Highlights(NamedTuple):
    """In points laid, in points to spare, and in times eaten first."""

    best_hand: Feat | None
    closest_escape: Feat | None
    favourite: Feat | None


def most_wins(winners: Iterable[str]) -> list[str]:
    """Everyone who has won most often; nobody if there is no win."""
    wins = Counter(winners)
    most = max(wins.values(), default=0)
    return [player for player, count in wins.items() if count == most]


def times_eaten_first(games: Sequence[NightGame]) -> Counter[str | None]:
    return Counter(game.eaten_first for game in games)


def highlights(games: Sequence[NightGame]) -> Highlights:
    hands, escapes, eaten_first = [], [], []
    times = times_eaten_first(games)
    for game in games:
        for player, result in game.seats:
            if result and result.best_hand is not None:
                hands.append((result.best_hand, player, game.id))
            if result and result.escape is not None:
                escapes.append((result.escape, player, game.id))
        if game.eaten_first:
            eaten_first.append((times[game.eaten_first], game.eaten_first, game.id))
    return Highlights(lowest(hands), lowest(escapes), highest(eaten_first))


def lowest(figures: Sequence[tuple[int, str, str]]) -> Feat | None:
    """Of (figure, player, game), in the order played."""
    return _feat(figures, min(figures)[0]) if figures else None


def highest(figures: Sequence[tuple[int, str, str]]) -> Feat | None:
    return _feat(figures, max(figures)[0]) if figures else None


def _feat(figures: Sequence[tuple[int, str, str]], best: int) -> Feat:
    reached = [(player, game_id) for figure, player, game_id in figures if figure == best]
    holders = list(dict.fromkeys(player for player, _ in reached))
    return Feat(best, holders, reached[0][1])
