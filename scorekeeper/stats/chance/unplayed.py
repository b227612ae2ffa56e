"""What the laid cards tell of the unplayed ones, and so of a hand in the final.

Whoever lays their lowest three holds three more that are no lower.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import comb, perm
from typing import NamedTuple

from scorekeeper.game.cards import CARDS_DEALT, CARDS_LAID
from scorekeeper.game.rules import Deal
from scorekeeper.game.sheet import Sheet
from scorekeeper.stats.chance.pool import DIGIT_BITS, Pool, digits, values_of

CARDS_KEPT = CARDS_DEALT - CARDS_LAID


class Unplayed(NamedTuple):
    """The least value of each unplayed card: those discarded, and those shuffled back."""

    discarded: tuple[int, ...]
    returned: tuple[int, ...]


def unplayed(sheet: Sheet) -> Unplayed:
    """Before the final, which has begun."""
    discarded: list[int] = []
    returned: list[int] = []
    for seat in sheet.seats:
        hands = [played.hands[seat] for played in sheet.rounds[:-1] if seat in played.hands]
        highest = [max(values_of(hand.cards)) for hand in hands]
        if sheet.rules.deal is Deal.FRESH:
            discarded += highest * CARDS_KEPT
        elif highest:
            pile = returned if seat in sheet.current.seats else discarded
            pile += [max(highest)] * CARDS_KEPT
    return Unplayed(tuple(sorted(discarded)), tuple(sorted(returned)))


@lru_cache(maxsize=256)
def scores_in_final(pool: Pool, least: Unplayed) -> Mapping[int, int]:
    """Counts one hand's deals by score, over every way to take the unplayed from the unseen.

    There are none when too few high cards are unseen: someone did not lay their lowest three.
    """
    tallies = {(0, 0, 0): 1}
    for value in sorted({*pool.sure, *pool.unseen}):
        sure, unseen = pool.sure.count(value), pool.unseen.count(value)
        discards, returns = (sum(low <= value for low in pile) for pile in least)
        after: dict[tuple[int, int, int], int] = defaultdict(int)
        for (gone, back, held), tally in tallies.items():
            for more_gone, more_back, ways in _fill(unseen, discards - gone, returns - back):
                left = sure + unseen - more_gone
                for taken in range(min(left, CARDS_DEALT - held) + 1):
                    points = value * min(taken, max(CARDS_LAID - held, 0))
                    moved = tally * ways * comb(left, taken) << points * DIGIT_BITS
                    after[gone + more_gone, back + more_back, held + taken] += moved
        tallies = after
    return digits(tallies.get((len(least.discarded), len(least.returned), CARDS_DEALT), 0))


def _fill(cards: int, discards: int, returns: int) -> Iterator[tuple[int, int, int]]:
    """How many of the cards fill open places among the discarded and the returned, and the ways."""
    for gone in range(min(cards, discards) + 1):
        for back in range(min(cards - gone, returns) + 1):
            chosen = comb(cards, gone) * comb(cards - gone, back)
            yield gone, back, chosen * perm(discards, gone) * perm(returns, back)
