"""The pure step against the real referee: 250 evenings of four games. See simulation/."""

import pytest

from tests.js.referee import simulate

EVENINGS_A_RUN = 50
# A run in which one of these never happens proves nothing about it.
MUST_HAPPEN = [
    *(f"{fault} {what}" for fault in ("lost", "late") for what in ("requests", "answers")),
    *(f"questions: {kind}" for kind in ("impossible", "outcome", "stale", "twin")),
    *("repeated requests", "stalled streams", "outages of the server", "reloads", "double taps"),
    *("games dealt with no server", "typos", "undos", "corrections", "tie-breaks"),
]


@pytest.mark.parametrize("first", range(1, 251, EVENINGS_A_RUN))
def test_every_hand_ends_where_it_was_put_or_in_a_question(tmp_path, first):
    counts, failures = simulate(tmp_path, first, first + EVENINGS_A_RUN - 1)
    assert [(failure["seed"], failure["reason"]) for failure in failures] == []
    assert counts["games"] == 4 * EVENINGS_A_RUN
    assert [what for what in MUST_HAPPEN if what not in counts] == []
