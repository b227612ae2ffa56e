from scorekeeper.game.rules import Resolve
from scorekeeper.stats.results import Result, results
from tests.table import CY, G2, G, correct, play


def test_places_follow_the_order_of_leaving():
    assert results(play(G)) == [
        Result(seat=1, place=1, total=39, best_hand=9, escape=14, comeback=None),
        Result(seat=2, place=2, total=53, best_hand=14, escape=15, comeback=None),
        Result(seat=3, place=3, total=49, best_hand=16, escape=14, comeback=None),
        Result(seat=4, place=4, total=30, best_hand=30, escape=None, comeback=None),
    ]


def test_an_unfinished_game_has_none():
    assert results(play(G2)) == []


def test_a_comeback_is_the_winners_furthest_behind():
    found = results(play("2 3 4 | 5 6 7 | 8 9 10 / K Q J | 2 3 4", players=3))
    assert [result.comeback for result in found] == [None, 9, None]


def test_surviving_a_tie_is_the_closest_escape():
    assert results(play("9 10 J | 8 9 K", players=2))[0].escape == 0


def test_a_round_kept_as_played_is_no_escape():
    assert results(correct(play(G), {(1, CY): "QS KS AS"}, Resolve.KEEP))[CY - 1].escape is None
