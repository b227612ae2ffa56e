from fractions import Fraction

from scorekeeper.stats.careers import Rival, career
from scorekeeper.stats.standings import RACE_MARKS, Outcome, race, standings

NAMES = {"a": "Ann", "b": "bob", "c": "Cy", "d": "Dee"}


def outcomes(orders):
    """Each word is a game: its players' initials, from the winner down."""
    return [Outcome(f"g{n}", f"t{n}", order) for n, order in enumerate(orders.split(), 1)]


def test_equal_wins_share_a_rank_whatever_the_order_or_number_of_games():
    for orders in ("cabd cb bc bd ad", "ad bd bc cb cabd"):
        assert [(s.name, s.rank, s.tied) for s in standings(outcomes(orders), NAMES)] == [
            ("bob", 1, True),
            ("Cy", 1, True),
            ("Ann", 3, False),
            ("Dee", 4, False),
        ]


def test_chance_follows_the_size_of_each_table():
    ann = standings(outcomes("abcd ab cab"), NAMES)[0]
    assert (ann.games, ann.wins, ann.by_chance) == (3, 2, Fraction(13, 12))


def test_the_race_marks_every_game_of_a_night():
    marks = race(outcomes("ab ba ab"))
    assert [(m.games, m.wins["a"], m.wins["b"]) for m in marks] == [(1, 1, 0), (2, 1, 1), (3, 2, 1)]
    assert race([]) == []


def test_a_long_race_has_few_marks_and_ends_on_the_last_game():
    marks = race(outcomes("ab ab ba " * 3333))
    assert len(marks) == RACE_MARKS
    assert marks[-1] == (9999, {"a": 6666, "b": 3333})


def test_a_career():
    found = career("a", outcomes("ab abc abcd bcda cab ba ba ab ba ca da"))
    assert (found.games, found.wins, found.places) == (11, 4, [4, 6, 0, 1])
    assert (found.winning_streak, found.dry_spell, found.run) == (3, 4, 3)
    assert found.latest[0] == ("g2", 1)
    assert found.latest[-1] == ("g11", 2)
    assert found.rivals == [Rival("b", 5, 4), Rival("c", 2, 3), Rival("d", 1, 2)]


def test_no_games_make_no_career():
    assert career("a", []) is None
