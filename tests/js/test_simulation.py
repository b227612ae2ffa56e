"""The live page's and the TV's own scripts against the real app. See simulation/."""

import pytest

from tests.js.referee import simulate
from tests.server import ROOT

PACKAGES = ("esbuild", "linkedom")
# `python -m tests.js.referee` plays any number more.
TABLES, NIGHTS = 15, 4
# A run in which one of these never happens proves nothing about it.
AT_TABLES = [
    *(f"{fault} {what}" for fault in ("lost", "late") for what in ("requests", "answers")),
    *(f"questions: {kind}" for kind in ("impossible", "outcome", "stale")),
    *(f"refusals {how}" for how in ("met with the right card", "cleared", "tapped over")),
    *("refusals with suits", "refusals by rank", "new games taken back"),
    *(f"tables with {what}" for what in ("one shared phone", "a phone each", "some phones")),
    *("repeated requests", "stalled streams", "outages of the server", "reloads", "double taps"),
    *("games dealt with no server", "typos", "undos", "corrections", "tie-breaks"),
    *("hands tapped with no seat chosen", "neighbours' hands tapped straight on"),
    *("hands taken back", "hands entered to catch up", "trays mended"),
]
IN_NIGHTS = [
    *("latecomers", "claims", "wrong claims undone", "forfeits", "people gone home between games"),
    *("rounds of several tables", "rematches at one of several tables", "reloads"),
    *("targets reached", "nights opened again by a correction", "nights played on"),
]

pytestmark = pytest.mark.skipif(
    not all((ROOT / "node_modules" / name).is_dir() for name in PACKAGES),
    reason="The simulation needs esbuild and linkedom: run `npm install`.",
)


def test_no_hand_is_silently_wrong(tmp_path):
    counts, failures = simulate(tmp_path, "tables", 1, TABLES)
    assert failures == {}
    assert counts["games"] == 4 * TABLES
    assert [what for what in AT_TABLES if what not in counts] == []


def test_every_screen_shows_the_real_night(tmp_path):
    counts, failures = simulate(tmp_path, "nights", 1, NIGHTS)
    assert failures == {}
    assert counts["nights"] == NIGHTS
    assert [what for what in IN_NIGHTS if what not in counts] == []
