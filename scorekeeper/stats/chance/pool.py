"""The cards that a round is dealt from, and an exact count of the ways to deal them.

Everyone is taken to play at their best: the lowest three cards, with a joker as 1.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import product
from math import comb, factorial, prod
from typing import NamedTuple

from scorekeeper.game.cards import CARDS_DEALT, CARDS_LAID, JOKER, JOKER_CALLS, POINTS, Card
from scorekeeper.game.dealing import stock
from scorekeeper.game.deck import Pile, capacity, laid_cards
from scorekeeper.game.rules import Deal, Rules
from scorekeeper.game.sheet import Sheet

VALUES = {JOKER: min(JOKER_CALLS)} | POINTS
MOST_POINTS = CARDS_LAID * max(VALUES.values())
# A tally holds the counts of all the scores as the digits of one integer, so that adding points
# to every one of them is a single shift. No count reaches 2**112.
DIGIT_BITS = 120


class Pool(NamedTuple):
    """Card values, sorted. The pool holds all of `sure`, and some `among` of the `unseen`."""

    sure: tuple[int, ...]
    unseen: tuple[int, ...] = ()
    among: int = 0


def values_of(cards: Iterable[Card]) -> tuple[int, ...]:
    """What the cards were worth as dealt, whatever a joker was then called."""
    return tuple(sorted(VALUES[card.rank] for card in cards))


def whole_deck(rules: Rules) -> Pool:
    return Pool(values_of(Card(rank) for rank in VALUES for _ in range(capacity(rank, rules))))


def final_pool(sheet: Sheet) -> Pool:
    """What the final, which has begun, is dealt from. Any unseen card may be a discard."""
    deck = whole_deck(sheet.rules)
    if sheet.rules.deal is Deal.RESHUFFLE:
        return deck
    earlier = [laid for laid in laid_cards(sheet, sheet.rules) if laid.pile is not Pile.FINAL]
    back = values_of(laid.card for laid in earlier if laid.pile is Pile.BACK)
    unseen = Counter(deck.sure) - Counter(values_of(laid.card for laid in earlier))
    size = stock(sheet) + CARDS_DEALT * len(sheet.current.seats)
    return Pool(back, tuple(sorted(unseen.elements())), size - len(back))


@lru_cache(maxsize=256)
def count_deals(pool: Pool, signs: tuple[int, ...]) -> Mapping[int, int]:
    """Deals a hand for each sign, and counts the deals by the signed sum of the points laid.

    `(1,)` gives the scores of one hand, and `(1, -1)` the differences between two.
    """
    # Values are dealt from low to high, so the first three cards of a hand are those it lays.
    tallies = {((0,) * len(signs), 0): 1 << MOST_POINTS * DIGIT_BITS}
    for value in sorted({*pool.sure, *pool.unseen}):
        shares = list(_shares(pool.sure.count(value), pool.unseen.count(value), len(signs)))
        after: dict[tuple[tuple[int, ...], int], int] = defaultdict(int)
        for (held, unseen), tally in tallies.items():
            for taken, more_unseen, ways in shares:
                if (step := _take(held, taken, signs)) and unseen + more_unseen <= pool.among:
                    holding, laid = step
                    shift = laid * value * DIGIT_BITS
                    moved = tally << shift if shift >= 0 else tally >> -shift
                    after[holding, unseen + more_unseen] += moved * ways
        tallies = after
    counts: Counter[int] = Counter()
    for (held, unseen), tally in tallies.items():
        if min(held) == CARDS_DEALT:
            # A deal counts once for each choice of the unseen cards that would allow it.
            pools = comb(len(pool.unseen) - unseen, pool.among - unseen)
            counts.update({score - MOST_POINTS: n * pools for score, n in digits(tally).items()})
    return counts


def digits(tally: int) -> dict[int, int]:
    """The counts that a tally holds, by score."""
    scores = range(tally.bit_length() // DIGIT_BITS + 1)
    counts = {score: (tally >> score * DIGIT_BITS) % (1 << DIGIT_BITS) for score in scores}
    return {score: count for score, count in counts.items() if count}


def _shares(sure: int, unseen: int, hands: int) -> Iterator[tuple[tuple[int, ...], int, int]]:
    """Each sharing of one value's cards: how many to each hand, how many unseen, and the ways."""
    for taken in product(range(sure + unseen + 1), repeat=hands):
        total = sum(taken)
        splits = factorial(total) // prod(map(factorial, taken))
        for some in range(max(total - sure, 0), min(total, unseen) + 1):
            yield taken, some, comb(unseen, some) * comb(sure, total - some) * splits


@lru_cache(maxsize=1024)
def _take(
    held: tuple[int, ...], taken: tuple[int, ...], signs: tuple[int, ...]
) -> tuple[tuple[int, ...], int] | None:
    """The hands' new sizes and the signed number of cards laid; None if one would overflow."""
    holding = tuple(map(sum, zip(held, taken, strict=True)))
    laid = sum(
        sign * (min(new, CARDS_LAID) - min(old, CARDS_LAID))
        for sign, old, new in zip(signs, held, holding, strict=True)
    )
    return (holding, laid) if max(holding) <= CARDS_DEALT else None
