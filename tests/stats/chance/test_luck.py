import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, combinations_with_replacement
from math import comb
from statistics import fmean

import pytest

from scorekeeper.game.rules import Deal, Resolve, Rules, Turn
from scorekeeper.stats.chance.luck import luck, scores_after_keeping, scores_at
from scorekeeper.stats.chance.pool import Pool, count_deals, final_pool, whole_deck
from tests.table import ANN, BOB, G1, G2, G, correct, play

DECK = whole_deck(Rules()).sure


def mean(counts):
    return Fraction(sum(score * deals for score, deals in counts.items()), sum(counts.values()))


@pytest.mark.parametrize(
    ("jokers", "deals", "average", "some"),
    [
        (False, 20_358_520, Fraction(39491073, 2544815), [70_312, 1_643_674, 6]),
        (True, 25_827_165, Fraction(74330215, 5165433), [585_305, 1_981_671, 6]),
    ],
)
def test_the_lowest_three_of_six(jokers, deals, average, some):
    counts = scores_at(play("", jokers=jokers), Turn(1, ANN))
    assert (sum(counts.values()), mean(counts)) == (deals, average)
    assert [counts[score] for score in (6, 13, 41)] == some


def test_two_classic_rounds_add_up_to_the_lowest_six_of_nine():
    totals = Counter()
    for first in combinations_with_replacement(sorted(set(DECK)), 3):
        totals.update({sum(first) + s: n for s, n in scores_after_keeping(DECK, first).items()})
    assert totals.total() == comb(52, 6) * comb(46, 3)
    assert mean(totals) == Fraction(3020982231, 83615350)


def test_the_survivors_of_real_deals_average_what_is_counted_for_them():
    rng, laid, firsts = random.Random(1), [], Counter()
    for _ in range(20_000):
        cards = rng.sample(DECK, 33)
        hands = [sorted(cards[at : at + 6]) for at in range(0, 24, 6)]
        hands.sort(key=lambda hand: (sum(hand[:3]), hand[2::-1]))
        for at, hand in zip(range(24, 33, 3), hands, strict=False):
            laid.append(sum(sorted(hand[3:] + cards[at : at + 3])[:3]))
            firsts[tuple(hand[:3])] += 1
    counted = fmean([mean(scores_after_keeping(DECK, first)) for first in firsts], firsts.values())
    assert fmean(laid) == pytest.approx(20.1, abs=0.1)
    assert counted == pytest.approx(20.1, abs=0.2)


@pytest.mark.parametrize("seed", range(3))
def test_the_counts_match_dealing_every_hand(seed):
    deck = tuple(sorted(random.Random(seed).sample(whole_deck(Rules(jokers=True)).sure[:26], 12)))
    fresh, second = Counter(), {}
    for six in combinations(range(12), 6):
        held = [deck[index] for index in six]
        fresh[sum(held[:3])] += 1
        scores = second.setdefault(tuple(held[:3]), Counter())
        for drawn in combinations([deck[i] for i in range(12) if i not in six], 3):
            scores[sum(sorted([*held[3:], *drawn])[:3])] += 1
    assert count_deals(Pool(deck), (1,)) == fresh
    assert {first: scores_after_keeping(deck, first) for first in second} == second


def test_luck_is_the_share_of_worse_deals_and_half_of_the_equal_ones():
    found = luck(play("2 2 2 | K K A | 3 3 3"))
    assert found[1, ANN] == 1 - Fraction(70_312, 2 * 20_358_520)
    assert 0 < found[1, BOB] < Fraction(1, 1_000_000)


def test_the_same_points_are_luckier_in_round_2_when_the_worst_cards_were_kept():
    by_deal = {
        deal: luck(play(G2, deal=deal))[2, ANN] for deal in ("classic", "finalists", "fresh")
    }
    assert by_deal["classic"] == by_deal["finalists"] > by_deal["fresh"]
    assert by_deal["fresh"] == luck(play("2H 6S 7S"))[1, ANN]
    assert by_deal["fresh"] == luck(play(G2, deal="reshuffle"))[2, ANN]


def test_a_final_is_dealt_from_fewer_low_cards_unless_they_come_back():
    usual = {deal: mean(scores_at(play(G, deal=deal), Turn(3, ANN))) for deal in Deal}
    assert usual["classic"] > usual["reshuffle"] > usual["finalists"]
    assert usual["reshuffle"] == mean(scores_at(play("", players=2), Turn(1, ANN)))


def test_a_joker_called_high_was_still_a_lucky_card():
    rest = " 2 3 | 4 5 6 | 4 5 6 | A K Q / 7 8 9"
    assert luck(play("JOKER=15" + rest, jokers=True)) == luck(play("JOKER=1" + rest, jokers=True))


def test_a_player_who_did_not_lay_the_lowest_three_still_gets_figures():
    sheet = correct(play(G), {(1, ANN): "AS AH KS"}, Resolve.KEEP)
    found = luck(sheet)
    assert found[1, ANN] == 0
    assert sum(scores_at(sheet, Turn(2, ANN)).values()) == comb(49, 6)
    assert 0 < found[2, ANN] < 1
    assert scores_at(sheet, Turn(3, ANN)) == count_deals(final_pool(sheet), (1,))


def test_a_hands_luck_does_not_change_as_the_game_goes_on():
    assert luck(play(G1)).items() < luck(play(G2)).items() < luck(play(G)).items()
