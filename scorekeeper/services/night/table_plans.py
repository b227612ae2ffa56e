"""Splitting a crowd into tables."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, islice, permutations, product
from random import Random

from scorekeeper.game.rules import USUAL_PLAYERS

CROWD = range(8, 33)
ATTEMPTS = 30


def sizes(people: int) -> list[int]:
    """As near to four as can be. Two threes come before two fives, which need another deal."""
    count = (people + USUAL_PLAYERS // 2) // USUAL_PLAYERS
    size, larger = divmod(people, count)
    return [size + 1] * larger + [size] * (count - larger)


def leaders_together(
    people: Sequence[str], wins: Mapping[str, int], rng: Random
) -> list[list[str]]:
    """The most wins at the first table. Lots decide among equals."""
    drawn = rng.sample(people, len(people))
    return _split(sorted(drawn, key=lambda person: -wins.get(person, 0)))


def mixed(people: Sequence[str], earlier: Iterable[Sequence[str]], rng: Random) -> list[list[str]]:
    """Tables at which few have sat together at the `earlier` ones: the best of some attempts."""
    met = Counter(pair for table in earlier for pair in permutations(table, 2))

    def repeats(tables: list[list[str]]) -> int:
        return sum(met[pair] for table in tables for pair in combinations(table, 2))

    attempts = []
    for _ in range(ATTEMPTS):
        tables = _split(rng.sample(people, len(people)))
        while _swap_for_the_better(tables, met):
            pass
        if not repeats(tables):
            return tables
        attempts.append(tables)
    return min(attempts, key=repeats)


def _split(people: Sequence[str]) -> list[list[str]]:
    queue = iter(people)
    return [list(islice(queue, size)) for size in sizes(len(people))]


def _swap_for_the_better(tables: list[list[str]], met: Counter[tuple[str, str]]) -> bool:
    """Swaps any two people who then know fewer at their tables. False if there were none."""

    def known(person: str, table: list[str], seat: int) -> int:
        return sum(met[person, other] for other in table if other != table[seat])

    swapped = False
    for one, other in combinations(tables, 2):
        for here, there in product(range(len(one)), range(len(other))):
            staying = known(one[here], one, here) + known(other[there], other, there)
            moving = known(one[here], other, there) + known(other[there], one, here)
            if moving < staying:
                one[here], other[there] = other[there], one[here]
                swapped = True
    return swapped
