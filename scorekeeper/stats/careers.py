"""What one player's finished games add up to."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from scorekeeper.stats.standings import Outcome, wins_by_chance

LATEST_GAMES = 10


class Rival(NamedTuple):
    """Of their games together, how often the player outlasted the rival, and the reverse."""

    id: str
    ahead: int
    behind: int


class Career(NamedTuple):
    """`places` counts the first places, the second places, and so on.

    `latest` are game ids and places, oldest first. `run` is the number of games since the
    last one that went the other way, won or not won.
    """

    games: int
    wins: int
    by_chance: Fraction
    places: list[int]
    latest: list[tuple[str, int]]
    run: int
    winning_streak: int
    dry_spell: int
    rivals: list[Rival]


def career(player: str, outcomes: Sequence[Outcome]) -> Career | None:
    """From the games that the player finished, oldest first; None when there are none."""
    if not outcomes:
        return None
    places = [outcome.order.index(player) + 1 for outcome in outcomes]
    tables = Counter(len(outcome.order) for outcome in outcomes)
    runs = [(won, len(list(run))) for won, run in groupby(places, key=lambda place: place == 1)]
    ahead: Counter[str] = Counter()
    behind: Counter[str] = Counter()
    for outcome, place in zip(outcomes, places, strict=True):
        ahead.update(outcome.order[place:])
        behind.update(outcome.order[: place - 1])
    played = [(outcome.id, place) for outcome, place in zip(outcomes, places, strict=True)]
    return Career(
        games=len(places),
        wins=places.count(1),
        by_chance=wins_by_chance(tables),
        places=[places.count(place) for place in range(1, max(tables) + 1)],
        latest=played[-LATEST_GAMES:],
        run=runs[-1][1],
        winning_streak=max((length for won, length in runs if won), default=0),
        dry_spell=max((length for won, length in runs if not won), default=0),
        rivals=[Rival(who, ahead[who], behind[who]) for who, _ in (ahead + behind).most_common()],
    )
