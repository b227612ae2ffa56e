"""A club's records, each with the game in which it was first set."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable
from typing import NamedTuple

from scorekeeper.stats.night_results import Feat, NightGame, highest, lowest


class Records(NamedTuple):
    """A streak counts the games that its player sat in, across nights."""

    best_hand: Feat | None
    closest_escape: Feat | None
    biggest_comeback: Feat | None
    winning_streak: Feat | None
    best_night: Feat | None


def records(games: Iterable[tuple[Hashable, NightGame]], players: Collection[str]) -> Records:
    """Among these players, from games in the order played, each after its night or None."""
    hands, escapes, comebacks, streaks, hauls = [], [], [], [], []
    in_a_row: Counter[str] = Counter()
    by_night: Counter[tuple[Hashable, str]] = Counter()
    for night, game in games:
        for player, result in game.seats:
            if not result or player not in players:
                continue
            if result.best_hand is not None:
                hands.append((result.best_hand, player, game.id))
            if result.escape is not None:
                escapes.append((result.escape, player, game.id))
            if result.comeback:
                comebacks.append((result.comeback, player, game.id))
            if result.place > 1:
                in_a_row[player] = 0
                continue
            in_a_row[player] += 1
            streaks.append((in_a_row[player], player, game.id))
            if night:
                by_night[night, player] += 1
                hauls.append((by_night[night, player], player, game.id))
    return Records(
        lowest(hands), lowest(escapes), highest(comebacks), highest(streaks), highest(hauls)
    )
