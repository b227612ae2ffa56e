"""How often an import asks about a game that only looks like a stored one.

python -m tests.tools.bench.lookalikes [STORED [NEW]]
"""

import random
import sys
import tempfile
from datetime import date, timedelta
from pathlib import Path

from scorekeeper.app import create_app
from scorekeeper.settings import Settings
from tests.clients import Club, InProcess, body
from tests.formats.files import as_csv, send
from tests.seeded_games import dealt_game, sheet_rows
from tests.table import NAMES

GAMES_A_NIGHT = 10


def sheet(rng, count, players, suits):
    """Every sheet has the same people on the same nights, which is the hardest case."""
    nights = (date(2000, 1, 1) + timedelta(days=game // GAMES_A_NIGHT) for game in range(count))
    return as_csv(
        [
            row
            for game, night in enumerate(nights)
            for row in sheet_rows(dealt_game(rng, players, suits), NAMES, game=game, date=night)
        ]
    )


def mistaken(app, seed, players, suits, stored, new):
    """How many of the `new` games, all of them different, are not simply added."""
    rng, club = random.Random(seed), Club(InProcess(app))
    assert body(send(club, sheet(rng, stored, players, suits), "?similar=add"))["added"] == stored
    answer = body(send(club, sheet(rng, new, players, suits), "?dry_run&similar=add"))
    return answer["similar"] + answer["skipped"]


def main(stored=2000, new=2000):
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Settings(Path(folder)))
        for players in (2, 3, 4, 6):
            for suits in (True, False):
                count = mistaken(app, 0, players, suits, stored, new)
                print(
                    f"{players} players, {'with suits' if suits else 'by rank'}: {count} of {new}"
                )
        app.extensions["site"].store.close()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
