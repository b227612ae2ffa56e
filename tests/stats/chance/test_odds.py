import random
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from scorekeeper.game.rules import Rules
from scorekeeper.stats.chance.odds import duel, final_odds
from scorekeeper.stats.chance.pool import Pool, count_deals, final_pool, whole_deck
from tests.table import ANN, BOB, G1, G2, G, play

BEFORE_THE_FINAL = "2 3 5 | 2 4 6 | 3 5 8 | 7 10 K / 6 7 9 | 7 8 10 | 9 J Q"


def every_deal(cards):
    """The differences between two hands, by dealing each pair of them."""
    found = Counter()
    for twelve in combinations(sorted(cards), 12):
        for mine in combinations(range(12), 6):
            other = [index for index in range(12) if index not in mine]
            found[sum(twelve[i] for i in mine[:3]) - sum(twelve[i] for i in other[:3])] += 1
    return found


def test_a_lead_of_five_with_one_each_of_2_to_king():
    assert duel(Pool(tuple(range(2, 14))), 5) == (662, 58, 924)


def test_a_lead_of_five_with_the_whole_deck():
    assert duel(whole_deck(Rules()), 5) == (138943124602028, 8217884082006, 190694571947880)


def test_a_lead_of_five_with_the_31_cards_left():
    sheet = play(BEFORE_THE_FINAL)
    wins, ties, deals = 90319788754, 4997707852, 130395365100
    assert duel(Pool(final_pool(sheet).unseen), 5) == (wins, ties, deals)
    chance = (wins + Fraction(ties, 2)) / deals
    assert final_odds(sheet) == {ANN: chance, BOB: 1 - chance}


@pytest.mark.parametrize("seed", range(4))
def test_the_count_matches_dealing_every_pair_of_hands(seed):
    cards = random.Random(seed).sample(whole_deck(Rules(jokers=True)).sure, 14)
    assert count_deals(Pool(tuple(sorted(cards))), (1, -1)) == every_deal(cards)


@pytest.mark.parametrize("seed", range(3))
def test_cards_shuffled_back_are_surely_there_and_unseen_ones_may_be(seed):
    cards = random.Random(seed).sample(whole_deck(Rules(jokers=True)).sure, 15)
    sure, unseen = sorted(cards[:10]), sorted(cards[10:])
    dealt = sum((every_deal([*sure, *some]) for some in combinations(unseen, 3)), Counter())
    assert count_deals(Pool(tuple(sure), tuple(unseen), 3), (1, -1)) == dealt


def test_the_largest_count_does_not_overflow():
    counts = count_deals(whole_deck(Rules(jokers=True)), (1, -1))
    assert sum(counts.values()) == 25_827_165 * 12_271_512
    assert all(counts[difference] == counts[-difference] for difference in counts)


@pytest.mark.parametrize(
    ("deal", "back", "among"),
    [
        ("classic", [], 25),
        ("finalists", [2, 2, 3, 3, 3, 4, 5, 6, 6, 7, 8, 9], 25),
        ("fresh", [4, 5, 7, 8, 9, 10, 11, 12, 13], 10),
    ],
)
@pytest.mark.parametrize("jokers", [0, 2])
def test_each_deal_has_its_own_pool(deal, back, among, jokers):
    pool = final_pool(play(G2, deal=deal, jokers=bool(jokers)))
    assert (list(pool.sure), len(pool.unseen), pool.among) == (back, 31 + jokers, among + jokers)
    assert [pool.unseen.count(value) for value in (1, 2, 3, 15)] == [jokers, 2, 1, 4]


def test_a_reshuffle_and_a_game_of_two_use_the_whole_deck():
    assert final_pool(play(G2, deal="reshuffle")) == whole_deck(Rules())
    assert final_pool(play("", players=2)) == Pool((), whole_deck(Rules()).sure, 52)
    assert final_odds(play("", players=2)) == {ANN: Fraction(1, 2), BOB: Fraction(1, 2)}


def test_a_laid_joker_leaves_the_pool_and_counts_in_the_lead_as_called():
    low, high = (play(f"JOKER={n} 2 3 | 4 5 6 | A A K", players=3, jokers=True) for n in (1, 15))
    assert final_pool(low) == final_pool(high)
    assert final_pool(low).unseen.count(1) == 1
    assert final_odds(low)[ANN] > Fraction(1, 2) > final_odds(high)[ANN]


def test_suits_make_no_difference():
    bare = G2.translate(str.maketrans("", "", "SHDC"))
    assert final_odds(play(bare, deal="fresh")) == final_odds(play(G2, deal="fresh"))


def test_the_odds_begin_with_the_final_and_ignore_its_hands():
    assert final_odds(play(G1)) == {}
    assert final_odds(play(G)) == final_odds(play(G2)) != {}
