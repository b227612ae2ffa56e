"""From sending a hand until four listeners have it, against the floor."""

import asyncio
import sys
from statistics import median

from tests.server import Server
from tests.tools.bench.tables import HANDS, ApiTable, FloorTable, PageTable
from tests.tools.bench.tools import report, unlimited_server

GAMES = 60
WARM_UP = 2 * len(HANDS)


class FloorServer(Server):
    def command(self):
        return [sys.executable, "-m", "tests.tools.bench.floor", str(self.port), str(self.data_dir)]


def measure(folder):
    with FloorServer(folder / "floor.db") as bare, unlimited_server(folder / "data") as real:
        floor, api, pages = asyncio.run(_take_turns(bare.port, real.port))
    for what, took, most in (("the API's stream", api, 2), ("the pages' stream", pages, 2)):
        found = f"{took / floor:.2f}× the floor: {took:.2f} ms against {floor:.2f} ms"
        report(f"A hand to four listeners, {what}", found, f"{most}×", took <= most * floor)


async def _take_turns(bare, real):
    """The three alternate hand by hand, so that the machine's moods fall on all alike."""
    tables = [await t.sit_down() for t in (FloorTable(bare), ApiTable(real), PageTable(real))]
    times = [[] for _ in tables]
    for _ in range(GAMES):
        for table in tables:
            await table.deal()
        for _ in HANDS:
            for table, taken in zip(tables, times, strict=True):
                await asyncio.sleep(0.02)
                taken.append(await table.play_a_hand())
    return [median(taken[WARM_UP:]) for taken in times]
