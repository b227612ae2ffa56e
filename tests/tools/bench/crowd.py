"""Many live tables on one server: waitress at home, and gunicorn with gevent."""

import asyncio
import signal
import sys
from statistics import median, quantiles

from tests.server import UNLIMITED, Server
from tests.tools.bench.tables import HANDS, PageTable
from tests.tools.bench.tools import cpu_seconds, peak_megabytes, report, unlimited_server

HOSTED_TABLES = 1000
SECONDS_BETWEEN_HANDS = 10


class Gunicorn(Server):
    def command(self):
        options = ["-k", "gevent", "--worker-connections", "10000", "--graceful-timeout", "1"]
        options += ["--timeout", "300", "--no-control-socket"]
        return [
            sys.executable,
            "-m",
            "gunicorn",
            *options,
            "-b",
            f"127.0.0.1:{self.port}",
            "wsgi:app",
        ]

    def __exit__(self, *_):
        self.stop(signal.SIGTERM)  # a killed master would leave its worker behind


async def _seated(port):
    table = await PageTable(port).sit_down()
    await table.deal()
    return table


async def _play(table, start_in, between):
    taken = []
    began = asyncio.get_running_loop().time() + start_in
    for number in range(len(HANDS)):
        await asyncio.sleep(began + number * between - asyncio.get_running_loop().time())
        taken.append(await table.play_a_hand())
    return taken


async def _play_all(tables, between):
    """A whole game at every table, their hands spread evenly over time."""
    games = [_play(table, between * at / len(tables), between) for at, table in enumerate(tables)]
    return [took for game in await asyncio.gather(*games) for took in game]


def measure_default_server(folder):
    async def evening(port):
        tables = [await _seated(port) for _ in range(25)]
        extra = await _seated(port)
        _, polled = await asyncio.gather(_play_all(tables, 1), _play(extra, 0, 1))
        streaming = sum(not each.polls for table in tables for each in table.listeners)
        ended = await extra.call("GET", f"/games/{extra.game}")
        return streaming, all(each.polls for each in extra.listeners), ended["status"], polled

    with unlimited_server(folder / "data") as server:
        streaming, polling, status, polled = asyncio.run(evening(server.port))
        held = peak_megabytes(server.process.pid)
    found = f"{held:.0f} MB with {streaming} streams"
    report("Waitress, 25 live tables", found, "100 MB", held < 100 and streaming == 100)
    found = f"{status}, a hand on all four phones within {max(polled) / 1000:.1f} s"
    report("A table past the cap", found, "plays by polling", polling and status == "finished")


def measure_gunicorn(folder):
    async def evening(port):
        alone, table = [], await PageTable(port).sit_down()
        for _ in range(20):
            await table.deal()
            alone += await _play(table, 0.1, 0.1)
        table.leave()
        tables = [await _seated(port) for _ in range(HOSTED_TABLES)]
        before = cpu_seconds(server.process.pid)
        together = await _play_all(tables, SECONDS_BETWEEN_HANDS)
        busy = (cpu_seconds(server.process.pid) - before) / len(HANDS) / SECONDS_BETWEEN_HANDS
        games = [await table.call("GET", f"/games/{table.game}") for table in tables]
        stored = sum(len(played["hands"]) for game in games for played in game["rounds"])
        return median(alone), together, stored, busy

    env = UNLIMITED | {"SCOREKEEPER_DATA_DIR": str(folder / "data")}
    with Gunicorn(folder / "data", env=env) as server:
        alone, together, stored, busy = asyncio.run(evening(server.port))
        held = peak_megabytes(server.process.pid)
    what, sent, middle = f"Gunicorn, {HOSTED_TABLES} live tables", len(together), median(together)
    report(what, f"{stored} of {sent} hands stored and heard", "none lost", stored == sent)
    found = (
        f"{middle / alone:.2f}× one table: {middle:.1f} ms against {alone:.1f} ms; "
        f"99 in 100 within {quantiles(together, n=100)[-1]:.0f} ms"
    )
    report(what, found, "3×", middle <= 3 * alone)
    by_hand = (f"{median(together[at :: len(HANDS)]):.0f}" for at in range(len(HANDS)))
    print(
        f"       median ms for each hand of the game: {', '.join(by_hand)}; worker busy {busy:.0%}"
    )
    report(what, f"{held:.0f} MB", "400 MB", held < 400)
