"""Home, the history, and the other pages that the server draws."""

import random
from datetime import UTC, datetime, timedelta

from tests.history import FIRST_SEAT_WINS, journal, random_game
from tests.table import G1, NAMES, G, hands_of

NIGHTS, GAMES_A_NIGHT = 6, 5


def play_on(club, days_ago, written, names):
    """A game on an earlier night. Its date is set last, so that nobody is here tonight."""
    game = club.play(written, names)
    at = datetime.now(UTC) - timedelta(days=days_ago)
    return club.ok("PATCH", f"/games/{game['id']}", {"played_at": at.isoformat()})


def untied_game(rng, players):
    """One that needs no word from the table."""
    while True:
        written = random_game(rng, players)
        if len(journal(players, hands_of(written))) == 1 + len(hands_of(written)):
            return written


def walk(phones, club, names=NAMES, **options):
    page = phones.new(**options)
    here, rng = f"/clubs/{club.id}", random.Random(3)

    def visit(suffix="", **paths):
        for name, path in paths.items():
            page.goto(path)
            yield name + suffix, page

    def look_back(suffix, game):
        night = club.ok("GET", "/nights")["nights"][0]["date"]
        yield from visit(
            suffix,
            home="/",
            standings=f"{here}/standings",
            night=f"{here}/nights/{night}",
            player=f"{here}/players/{game['players'][0]['id']}",
            details=f"/games/{game['id']}/sheet",
        )

    yield "home", page
    yield from visit(rules="/rules", code="/join?expired", missing="/games/x")
    page.goto(f"/join/{club.key}")
    yield from visit("-empty", home="/", nights=f"{here}/history", standings=f"{here}/standings")

    games = [G, *(untied_game(rng, 4) for _ in range(9))]
    for week in range(NIGHTS, 0, -1):
        for _ in range(GAMES_A_NIGHT):
            game = play_on(club, 7 * week - 1, rng.choice(games), rng.sample(names[:4], 4))
    yield from look_back("-four", game)
    yield from visit(nights=f"{here}/history", records=f"{here}/records")

    for first in range(0, 8, 2):
        play_on(club, 3, FIRST_SEAT_WINS, names[first : first + 2])
    for _ in range(2):
        play_on(club, 4, FIRST_SEAT_WINS, names[5:7])
    game = play_on(club, 4, untied_game(rng, 8), names)
    yield from look_back("-eight", game)
    yield from visit(games=f"{here}/games")

    club.play(G, names[:4])
    club.play(G1, names[:4])
    yield from visit("-tonight", home="/")
