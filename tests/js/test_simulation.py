"""The live page's and the TV's own scripts against the real app. See simulation/."""

import pytest

from tests.js.referee import simulate
from tests.server import ROOT

PACKAGES = ("esbuild", "linkedom")
LAST_SEED = 50
# Seeds are played until all of these have happened. `python -m tests.js.referee` plays more.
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
AFTER_RESTORES = [
    *(f"offers of {what}" for what in ("hands", "whole games", "several games")),
    *("other histories", "questions: stale", "questions: night", "clocks set"),
    *("phones closed", "games deleted", "games held while a clock is set"),
]

pytestmark = pytest.mark.skipif(
    not all((ROOT / "node_modules" / name).is_dir() for name in PACKAGES),
    reason="The simulation needs esbuild and linkedom: run `npm install`.",
)


@pytest.mark.parametrize(
    ("kind", "wanted"), [("tables", AT_TABLES), ("nights", IN_NIGHTS), ("restores", AFTER_RESTORES)]
)
def test_no_hand_and_no_screen_is_silently_wrong(tmp_path, kind, wanted):
    counts, failures = simulate(tmp_path, kind, 1, LAST_SEED, until=wanted)
    assert failures == {}
    assert [what for what in wanted if what not in counts] == []
