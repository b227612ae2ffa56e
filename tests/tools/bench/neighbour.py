"""How long another club's hand waits during the largest import, export and deletion."""

import csv
import io
import random
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

from scorekeeper.formats.limits import MOST_GAMES
from scorekeeper.game.sheet import Sheet
from tests.clients import Browser, Club, body
from tests.history import journal, random_game
from tests.table import NAMES, hands_of
from tests.tools.bench.tools import peak_megabytes, report, unlimited_server

PATIENCE = {"timeout": 1200}


def measure(folder):
    with unlimited_server(folder) as server:
        club, other = Club(server), Club(server)

        def during(what, work):
            response, longest, hands = _beside_hands(other, work)
            assert response.status_code < 400, response.text
            found = f"{longest:.2f} s at most, of {hands} hands"
            report(f"Another club’s hand during {what}", found, "1 s", longest < 1)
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


def _beside_hands(club, work):
    waits = []
    with ThreadPoolExecutor(1) as pool:
        working = pool.submit(work)
        while not working.done():
            began = time.perf_counter()
            game = club.play(players=NAMES[:2])
            dealt = time.perf_counter()
            club.go_on(game, "2 3 4")
            waits.append(max(dealt - began, time.perf_counter() - dealt))
            time.sleep(0.05)
    return working.result(), max(waits), len(waits)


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
