"""The game page's own script against the real app, in evenings of four games. See simulation/."""

import pytest

from tests.js.referee import simulate
from tests.server import ROOT

PACKAGES = ("esbuild", "linkedom")
# `python -m tests.js.referee` plays any number more.
EVENINGS = 50
# A run in which one of these never happens proves nothing about it.
MUST_HAPPEN = [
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

pytestmark = pytest.mark.skipif(
    not all((ROOT / "node_modules" / name).is_dir() for name in PACKAGES),
    reason="The simulation needs esbuild and linkedom: run `npm install`.",
)


def test_no_hand_is_silently_wrong(tmp_path):
    counts, failures = simulate(tmp_path, 1, EVENINGS)
    assert [(failure["seed"], failure["reason"]) for failure in failures] == []
    assert counts["games"] == 4 * EVENINGS
    assert [what for what in MUST_HAPPEN if what not in counts] == []
