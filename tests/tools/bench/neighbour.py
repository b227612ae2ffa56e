"""Whether another club loses a hand during the largest import, export and deletion."""

import csv
import io
import random
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

from scorekeeper.formats.limits import MOST_GAMES
from scorekeeper.game.sheet import Sheet
from tests.clients import Browser, Club, body, refusal
from tests.history import journal, random_game
from tests.server import UNLIMITED
from tests.table import NAMES, hands_of
from tests.tools.bench.crowd import Gunicorn
from tests.tools.bench.tools import peak_megabytes, report, unlimited_server

PATIENCE = {"timeout": 1200}


def measure(folder):
    _measure("waitress", unlimited_server(folder / "data"))


def measure_gunicorn(folder):
    env = UNLIMITED | {"SCOREKEEPER_DATA_DIR": str(folder / "data")}
    _measure("gunicorn", Gunicorn(folder / "data", env=env))


def _measure(name, server):
    with server:
        club, table = Club(server), Club(server)

        def during(what, work):
            began = time.perf_counter()
            with ThreadPoolExecutor(1) as pool:
                working = pool.submit(work)
                game_ids, waits, repeats = _play_until(working.done, table)
            seconds, response = time.perf_counter() - began, working.result()
            assert response.status_code < 400, response.text
            stored = sum(table.reread({"id": each})["waiting_for"] == [2] for each in game_ids)
            found = (
                f"{stored} of {len(game_ids)} stored in {seconds:.1f} s; the longest wait "
                f"{max(waits):.2f} s; {repeats} sent again after 503"
            )
            what = f"Another club’s hands during {what}, {name}"
            report(what, found, "none lost", stored == len(game_ids))
            return response

        def imported(file):
            headers = {"Content-Type": "text/csv"}
            return lambda: club.call("POST", "/import", data=file, headers=headers, **PATIENCE)

        sheet = _largest_sheet()
        answer = body(during(f"an import of {MOST_GAMES:,} games", imported(sheet)))
        assert answer["added"] == MOST_GAMES
        during("their export", lambda: club.call("GET", "/export.json", **PATIENCE))
        path = f"/imports/{answer['import']}"
        during(
            "taking them back", lambda: club.call("DELETE", path, key=club.owner_key, **PATIENCE)
        )
        assert body(imported(sheet)())["added"] == MOST_GAMES
        owner, path = Browser(server, club.owner_key), f"/clubs/{club.id}/delete"
        form = {"csrf_token": owner.token, "sure": "on"}
        during("their club’s deletion", lambda: owner.request("POST", path, data=form, **PATIENCE))
        print(f"       The server’s peak: {peak_megabytes(server.process.pid):.0f} MB")


def _play_until(is_done, club):
    """Deals games and enters one hand in each. Like a phone, it repeats what was not saved."""
    game_ids, waits, repeats = [], [], 0

    def post(path, fields):
        nonlocal repeats
        began = time.perf_counter()
        while not (answer := club.call("POST", path, fields, **PATIENCE)).ok:
            assert refusal(answer) == (503, "not_saved"), answer.text
            repeats += 1
        waits.append(time.perf_counter() - began)
        return body(answer)

    while not is_done():
        game_ids.append(post("/games", {"players": NAMES[:2]})["id"])
        post(f"/games/{game_ids[-1]}/hands", {"hands": [{"round": 1, "seat": 1, "cards": "2 3 4"}]})
        time.sleep(0.05)
    return game_ids, waits, repeats


def _largest_sheet():
    """Twenty games a night. A hundred different games come round again on other dates."""
    rng, text = random.Random(0), io.StringIO()
    games = [journal(4, hands_of(random_game(rng)), rng) for _ in range(100)]
    writer = csv.writer(text)
    writer.writerow(["game", "date", "round", "player", "cards", "eaten"])
    for number in range(MOST_GAMES):
        day, names = date(2010, 1, 1) + timedelta(number // 20), rng.sample(NAMES, 4)
        sheet = Sheet.read(names, games[number % len(games)])
        for (played, seat), hand in sheet.hands():
            mark = "x" if sheet.round(played).eaten == seat else ""
            writer.writerow([number, day, played, names[seat - 1], hand, mark])
    return text.getvalue().encode()
