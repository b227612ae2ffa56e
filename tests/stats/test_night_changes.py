"""How many nights and champions another time zone changes."""

from datetime import date

import pytest

from scorekeeper.stats.night_changes import NightChanges, night_changes

FRI, SAT = date(2026, 3, 6), date(2026, 3, 7)


@pytest.mark.parametrize(
    ("games", "expected"),
    [
        pytest.param([], (0, 0, 0, 0), id="no games"),
        pytest.param([(FRI, FRI, "Ann"), (SAT, SAT, "Bob")], (2, 2, 0, 0), id="nothing moves"),
        pytest.param(
            [(FRI, SAT, "Ann"), (FRI, SAT, "Bob")], (1, 1, 2, 0), id="a whole night moves"
        ),
        pytest.param(
            [(FRI, FRI, "Ann"), (FRI, FRI, "Ann"), (FRI, SAT, "Bob")],
            (1, 2, 1, 1),
            id="a split makes another champion",
        ),
        pytest.param(
            [(FRI, FRI, "Ann"), (FRI, SAT, "Ann")], (1, 2, 1, 0), id="she wins both parts"
        ),
        pytest.param(
            [(FRI, FRI, "Ann"), (FRI, FRI, "Ann"), (SAT, FRI, "Bob")],
            (2, 1, 1, 1),
            id="a merge takes a title away",
        ),
        pytest.param([(FRI, FRI, "Ann"), (FRI, SAT, None)], (1, 2, 1, 0), id="an unfinished game"),
    ],
)
def test_counts(games, expected):
    assert night_changes(iter(games)) == expected


def test_the_sentence_gives_each_number():
    assert str(NightChanges(before=16, after=30, moved=41, champions=9).message) == (
        "Games that move to another night: 41. Nights: 30 instead of 16. "
        "Nights whose champion changes: 9."
    )
