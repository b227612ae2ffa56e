"""Memory while streams come and go: `python -m tests.tools.bench.soak MINUTES`, on Linux.

Under waitress it grows at first, while two bounded caches fill: SQLite's pages, up to 2 MB a
connection, and the C allocator's spare blocks in each thread.
"""

import argparse
import asyncio
import tempfile
import time
from pathlib import Path

from tests.server import UNLIMITED
from tests.tools.bench.crowd import Gunicorn
from tests.tools.bench.tables import PageTable
from tests.tools.bench.tools import held_megabytes, unlimited_server

GAMES_A_CLUB = 10
SECONDS_A_GAME = 1


async def come_and_go(port, streams):
    """Deals again and again. Each deal drops four streams and opens four more."""
    while True:
        table = await PageTable(port).sit_down()
        for _ in range(GAMES_A_CLUB):
            await table.deal()
            await table.play_a_hand()
            streams[port] += len(table.listeners)
            await asyncio.sleep(SECONDS_A_GAME)
        table.leave()


async def watch(servers, minutes):
    streams = {server.port: 0 for server in servers.values()}
    began = time.monotonic()
    async with asyncio.TaskGroup() as group:
        tables = [group.create_task(come_and_go(port, streams)) for port in streams]
        for minute in range(1, minutes + 1):
            await asyncio.sleep(began + minute * 60 - time.monotonic())
            figures = [
                f"{name} {held_megabytes(each.process.pid):.1f} MB, {streams[each.port]} streams"
                for name, each in servers.items()
            ]
            print(f"minute {minute}:", "; ".join(figures), flush=True)
        for table in tables:
            table.cancel()


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.tools.bench.soak")
    parser.add_argument("minutes", type=int)
    minutes = parser.parse_args().minutes
    with tempfile.TemporaryDirectory() as folder:
        home, hosted = Path(folder, "home"), Path(folder, "hosted")
        env = UNLIMITED | {"SCOREKEEPER_DATA_DIR": str(hosted)}
        with unlimited_server(home) as waitress, Gunicorn(hosted, env=env) as gunicorn:
            asyncio.run(watch({"waitress": waitress, "gunicorn": gunicorn}, minutes))


if __name__ == "__main__":
    main()
