"""Who has won how often, over any run of finished games."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from scorekeeper.names import name_key

RACE_MARKS = 24


class Outcome(NamedTuple):
    """A finished game. `order` holds the players' ids, from the winner to the first one eaten."""

    id: str
    played_at: str
    order: Sequence[str]


class Standing(NamedTuple):
    """Players with equal wins have the same `rank`, and are `tied`."""

    id: str
    name: str
    rank: int
    tied: bool
    games: int
    wins: int
    by_chance: Fraction


class Mark(NamedTuple):
    """Everyone's wins after so many games."""

    games: int
    wins: Counter[str]


def wins_by_chance(tables: Mapping[int, int]) -> Fraction:
    """For so many games at each size of table: one in four with four players."""
    return sum((Fraction(games, size) for size, games in tables.items()), Fraction())


def standings(outcomes: Sequence[Outcome], names: Mapping[str, str]) -> list[Standing]:
    """Those in `names`, most wins first. Nothing breaks a tie; the tied are listed by name."""
    wins = Counter(outcome.order[0] for outcome in outcomes)
    tables: dict[str, Counter[int]] = defaultdict(Counter)
    for outcome in outcomes:
        for player in outcome.order:
            if player in names:
                tables[player][len(outcome.order)] += 1
    sharing = Counter(wins[player] for player in tables)
    ranks: dict[int, int] = {}
    ranked = sorted(tables, key=lambda player: (-wins[player], name_key(names[player])))
    return [
        Standing(
            id=player,
            name=names[player],
            rank=ranks.setdefault(wins[player], position),
            tied=sharing[wins[player]] > 1,
            games=tables[player].total(),
            wins=wins[player],
            by_chance=wins_by_chance(tables[player]),
        )
        for position, player in enumerate(ranked, 1)
    ]


def race(outcomes: Sequence[Outcome]) -> list[Mark]:
    """The wins after each game, oldest first, or after `RACE_MARKS` evenly spread ones."""
    count = min(len(outcomes), RACE_MARKS)
    marked = {len(outcomes) * step // count for step in range(1, count + 1)}
    wins: Counter[str] = Counter()
    marks = []
    for games, outcome in enumerate(outcomes, 1):
        wins[outcome.order[0]] += 1
        if games in marked:
            marks.append(Mark(games, wins.copy()))
    return marks
