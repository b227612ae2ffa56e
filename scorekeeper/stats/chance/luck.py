"""How lucky a hand was, among all that the player might have been dealt.

Before the final, the other players' cards are left out of the count. A joker counts 1 whatever it
was called, since calling it high is a choice and not bad luck.
"""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import comb

from scorekeeper.game.cards import CARDS_DEALT, CARDS_LAID
from scorekeeper.game.rules import Deal, Turn
from scorekeeper.game.sheet import Sheet
from scorekeeper.stats.chance.pool import Pool, count_deals, final_pool, values_of, whole_deck
from scorekeeper.stats.chance.unplayed import CARDS_KEPT, scores_in_final, unplayed


def luck(sheet: Sheet) -> dict[Turn, Fraction]:
    """For every hand, the share of deals that score more, and half of those that tie it."""
    found = {}
    for turn, hand in sheet.hands():
        counts, dealt = scores_at(sheet, turn), sum(values_of(hand.cards))
        worse = sum(count for score, count in counts.items() if score > dealt)
        found[turn] = Fraction(2 * worse + counts.get(dealt, 0), 2 * sum(counts.values()))
    return found


def scores_at(sheet: Sheet, turn: Turn) -> Mapping[int, int]:
    """How many deals give each score, for that player in that round."""
    deal, deck = sheet.rules.deal, whole_deck(sheet.rules).sure
    if turn.round == sheet.final_number and deal is not Deal.RESHUFFLE:
        pool = final_pool(sheet)
        return scores_in_final(pool, unplayed(sheet)) or count_deals(pool, (1,))
    laid = sheet.hand(Turn(1, turn.seat))
    if turn.round == 1 or deal in (Deal.FRESH, Deal.RESHUFFLE) or not laid:
        return count_deals(Pool(deck), (1,))
    first = values_of(laid.cards)
    if counts := scores_after_keeping(deck, first):
        return counts
    # Nobody's lowest three are A A K: this player chose otherwise, and may have kept anything.
    return count_deals(Pool(tuple((Counter(deck) - Counter(first)).elements())), (1,))


@lru_cache(maxsize=256)
def scores_after_keeping(deck: tuple[int, ...], first: tuple[int, ...]) -> Mapping[int, int]:
    """The deals by score in round 2, for one whose lowest three were `first` and who kept the rest.

    A deal is the first six cards and the three drawn.
    """
    deals = Counter({(0, 0, 0): 1})
    for value, cards in sorted(Counter(deck).items()):
        laid = first.count(value)
        keepable = cards - laid if value >= max(first) else 0
        shares = [
            (keep, draw, ways)
            for keep, draw in product(range(keepable + 1), range(CARDS_LAID + 1))
            if (ways := comb(cards, laid + keep) * comb(cards - laid - keep, draw))
        ]
        after: Counter[tuple[int, int, int]] = Counter()
        for (kept, drawn, score), count in deals.items():
            room = max(CARDS_LAID - kept - drawn, 0)
            for keep, draw, ways in shares:
                if kept + keep <= CARDS_KEPT and drawn + draw <= CARDS_LAID:
                    points = value * min(keep + draw, room)
                    after[kept + keep, drawn + draw, score + points] += count * ways
        deals = after
    return {
        score: count for (kept, drawn, score), count in deals.items() if kept + drawn == CARDS_DEALT
    }
