from collections import Counter
from itertools import combinations
from random import Random

import pytest

from scorekeeper.services.night.table_plans import CROWD, leaders_together, mixed, sizes


def crowd(count):
    return [f"p{number}" for number in range(count)]


@pytest.mark.parametrize("count", CROWD)
def test_everyone_sits_once_at_tables_as_near_to_four_as_can_be(count):
    people = crowd(count)
    for tables in (mixed(people, [people[:4]], Random(1)), leaders_together(people, {}, Random(1))):
        assert sorted(person for table in tables for person in table) == sorted(people)
        assert sum(abs(len(table) - 4) for table in tables) == min(count % 4, -count % 4)


def test_threes_come_before_fives():
    assert [sizes(count) for count in (9, 10, 11)] == [[5, 4], [4, 3, 3], [4, 4, 3]]


@pytest.mark.parametrize("count", [16, 20, 32])
@pytest.mark.parametrize("seed", range(10))
def test_nobody_meets_twice_in_three_mixed_rounds(count, seed):
    rng, played = Random(seed), []
    for _ in range(3):
        played += mixed(crowd(count), played, rng)
    met = Counter(pair for table in played for pair in combinations(sorted(table), 2))
    assert max(met.values()) == 1


def test_the_leaders_sit_together():
    wins = {"p7": 3, "p2": 2, "p5": 1, "p0": 1}
    assert set(leaders_together(crowd(12), wins, Random(0))[0]) == set(wins)
