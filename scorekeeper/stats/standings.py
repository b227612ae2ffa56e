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

    @property
    def win_rate(self) -> Fraction:
        return Fraction(self.wins, self.games)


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


def by_win_rate(by_wins: Sequence[Standing]) -> list[Standing]:
    """The same players, ranked anew. Of equal rates, the one from more games is listed first."""
    sharing = Counter(row.win_rate for row in by_wins)
    ranks: dict[Fraction, int] = {}
    listed = sorted(by_wins, key=lambda row: (-row.win_rate, -row.games))
    return [
        row._replace(rank=ranks.setdefault(row.win_rate, position), tied=sharing[row.win_rate] > 1)
        for position, row in enumerate(listed, 1)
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
