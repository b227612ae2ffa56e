"""A club with 10,000 games against one with 1,000."""

import random
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from statistics import median

import requests

from scorekeeper.services import clock
from scorekeeper.services.club import membership
from scorekeeper.services.ids import new_id
from scorekeeper.services.play import changes
from scorekeeper.store.database import Store
from tests.clients import Club
from tests.history import add_games, random_game
from tests.table import NAMES
from tests.tools.bench.tools import peak_megabytes, report, unlimited_server

SIZES = (1000, 10_000)
# Ten times the games may take ten times as long, and a fifth more for noise and deeper trees.
LINEAR = 12


def measure(folder):
    clubs = [_fill(folder / str(size), size) for size in SIZES]
    _measure_files(folder, clubs)
    # Last, since it adds games.
    _measure_pages(folder, clubs)


def _measure_pages(folder, clubs):
    with unlimited_server(folder / "1000") as small, unlimited_server(folder / "10000") as large:
        visits = [_visit(server, *made) for server, made in zip((small, large), clubs, strict=True)]
        for what, most in (
            ("game page", 1.5),
            ("list of nights", 1.5),
            ("night’s page", 1.5),
            ("list of games", 1.5),
            ("records", LINEAR),
            ("standings", LINEAR),
            ("player’s page", LINEAR),
            ("last hand", 1.5),
        ):
            times = [[visit(what) for visit in visits] for _ in range(41)]
            _compare(f"The {what}", [median(each) for each in zip(*times, strict=True)], most)


def _measure_files(folder, clubs):
    for kind, media_type in (("csv", "text/csv"), ("json", "application/json")):
        asked = [(folder, size, made[0], kind) for size, made in zip(SIZES, clubs, strict=True)]
        times, peaks, files = _in_turns(_export, asked)
        _compare(f"Export as {kind}", times, LINEAR)
        found = f"{peaks[1]:.0f} MB against {peaks[0]:.0f} MB, for {len(files[1]) / 1e6:.0f} MB"
        report(f"Export as {kind}, memory", found, "flat", peaks[1] <= 1.1 * peaks[0])
        asked = [(folder, size, file, media_type) for size, file in zip(SIZES, files, strict=True)]
        times, peaks = _in_turns(_import, asked)
        _compare(f"Import of {kind}", times, LINEAR)
        report(f"Import of {kind}, memory", f"{peaks[1]:.0f} MB", "300 MB", peaks[1] <= 300)


def _in_turns(run, asked):
    """Each size's middle run of five. They alternate, since a shared machine's speed drifts."""
    turns = [[run(*given) for given in asked] for _ in range(5)]
    return zip(*(sorted(runs)[2] for runs in zip(*turns, strict=True)), strict=True)


def _compare(what, times, most):
    few, many = times
    found = f"{many / few:.2f}×: {many:.1f} ms against {few:.1f} ms"
    report(f"{what}, 10,000 games against 1,000", found, f"{most}×", many <= most * few)


def _timed(call):
    began = time.perf_counter()
    response = call()
    assert response.status_code == 200, response.text
    return response, (time.perf_counter() - began) * 1000


def _visit(server, club, game):
    phone = requests.Session()
    phone.trust_env = False
    phone.get(f"{server.url}/join/{club.key}")
    paths = {
        "game page": f"/games/{game.id}",
        "list of nights": f"/clubs/{club.id}/history",
        "night’s page": f"/clubs/{club.id}/nights/{clock.night_of(game.played_at, club.timezone)}",
        "list of games": f"/clubs/{club.id}/games",
        "records": f"/clubs/{club.id}/records",
        "standings": f"/clubs/{club.id}/standings?period=all",
        "player’s page": f"/clubs/{club.id}/players/{game.player_ids[0]}",
    }

    def visit(what):
        if what == "last hand":
            return _last_hand(server, club, phone)
        return _timed(lambda: phone.get(server.url + paths[what]))[1]

    return visit


def _last_hand(server, club, phone):
    """Sending it, and fetching the race that follows. Tonight fills alike in both clubs."""
    key = {"Authorization": f"Bearer {club.key}"}
    game = phone.post(f"{server.url}/api/games", json={"players": NAMES[:2]}, headers=key).json()

    def lay(seat, cards):
        hands = {"hands": [{"round": 1, "seat": seat, "cards": cards}]}
        return phone.post(f"{server.url}/api/games/{game['id']}/hands", json=hands, headers=key)

    def finish():
        laid = lay(2, "5 6 7")
        with phone.get(f"{server.url}/clubs/{club.id}/events", stream=True) as stream:
            next(line for line in stream.iter_lines(chunk_size=None) if line.startswith(b"data:"))
        return laid

    lay(1, "2 3 4")
    return _timed(finish)[1]


def _export(folder, size, club, kind):
    """On a fresh server, whose peak memory is then the export's."""
    with unlimited_server(folder / str(size)) as server:
        options = {"headers": {"Authorization": f"Bearer {club.key}"}, "timeout": 300}
        response, took = _timed(lambda: server.request("GET", f"/api/export.{kind}", **options))
        return took, peak_megabytes(server.process.pid), response.content


def _import(folder, size, file, media_type):
    with unlimited_server(folder / new_id()) as server:
        club, options = Club(server), {"headers": {"Content-Type": media_type}, "timeout": 300}
        response, took = _timed(lambda: club.call("POST", "/import", data=file, **options))
        assert response.json()["added"] == size
        return took, peak_megabytes(server.process.pid)


def _fill(data_dir, size):
    """Eight people, twenty games a night, one night a week until last week."""
    rng, played = random.Random(size), []
    for number in range(size):
        weeks, turn = divmod(number, 20)
        ago = timedelta(weeks=size // 20 - weeks, minutes=-5 * turn)
        at = clock.stamp(datetime.now(UTC).replace(hour=19, minute=0) - ago)
        played.append((at, rng.sample(NAMES, 4), random_game(rng)))
    with closing(Store(data_dir)) as store:
        club = membership.make_club(store)
        *_, last = add_games(store, club, played)
        return club, changes.load_game(store, membership.with_key(store, club.key), last)
