import random
from collections import Counter
from itertools import combinations, permutations
from math import comb, perm

import pytest

from scorekeeper.game.rules import Deal, Rules
from scorekeeper.stats.chance.pool import Pool, final_pool, whole_deck
from scorekeeper.stats.chance.unplayed import Unplayed, scores_in_final, unplayed
from tests.stats.chance.calibration import calibrate
from tests.table import G2, play


def test_unplayed_cards_are_no_lower_than_those_laid():
    assert unplayed(play(G2)) == ((12, 12, 12, 13, 13, 13), (7, 7, 7, 9, 9, 9))
    discarded, returned = unplayed(play(G2, deal="fresh"))
    assert (Counter(discarded), returned) == ({4: 3, 6: 3, 7: 6, 9: 3, 12: 3, 13: 3}, ())
    assert unplayed(play("", players=2)) == ((), ())


def test_a_lucky_draw_does_not_lower_the_cards_that_were_kept():
    sheet = play("7 8 9 | 2 3 4 | 2 3 4 | A K Q / 2 3 4 | 5 5 6 | K K Q")
    assert unplayed(sheet).returned == (6, 6, 6, 9, 9, 9)


@pytest.mark.parametrize("seed", range(3))
def test_the_count_matches_trying_every_choice_of_unplayed_cards(seed):
    cards = random.Random(seed).sample(whole_deck(Rules(jokers=True)).sure, 10)
    sure, unseen = sorted(cards[:2]), sorted(cards[2:])
    least = (unseen[2], unseen[4], unseen[5])
    dealt = Counter()
    for chosen in permutations(range(8), 3):
        if all(unseen[index] >= low for index, low in zip(chosen, least, strict=True)):
            pool = sorted(sure + [unseen[i] for i in range(8) if i not in chosen[:2]])
            dealt.update(sum(six[:3]) for six in combinations(pool, 6))
    pool = Pool(tuple(sure), tuple(unseen), 6)
    assert scores_in_final(pool, Unplayed(least[:2], least[2:])) == dealt


def test_the_largest_count_does_not_overflow():
    pool = final_pool(play(G2, deal="fresh", jokers=True))
    counts = scores_in_final(pool, Unplayed((1,) * 21, ()))
    assert sum(counts.values()) == perm(33, 21) * comb(21, 6)


def test_real_games_are_middling_on_average_under_the_deal_with_most_discards():
    by_round, shortfall = calibrate(Deal.FRESH, 60)
    assert by_round == pytest.approx([0.5] * 3, abs=0.08)
    assert abs(shortfall) < 0.03
