"""A sheet, and then any mended versions of it, leave each game in the club once."""

import random
from datetime import date, timedelta

import pytest

from scorekeeper.game.cards import RANKS
from tests.clients import Club, InProcess
from tests.formats.files import as_csv, send
from tests.seeded_games import dealt_game, sheet_rows
from tests.services.imports.steps import archive, games, imported, is_sound, take_back
from tests.table import NAMES
from tests.tools.bench.lookalikes import mistaken

PEOPLE = [*NAMES[:8], "Łucja", "Paweł", "Żaneta"]


def new_game(rng, suits):
    players = rng.choice([2, 2, 3, 3, 4, 4, 4, 6, 8])
    night = date(2025, 1, 3) + timedelta(weeks=rng.randrange(4))
    return {
        "rounds": dealt_game(rng, players, suits),
        "names": rng.sample(PEOPLE, players),
        "date": night,
    }


def written(played):
    rows = (
        sheet_rows(game["rounds"], game["names"], game=number, date=game["date"])
        for number, game in enumerate(played)
    )
    return as_csv([row for own in rows for row in own])


def mended(rng, game):
    """One to three slips. At least half of the hands stay, and over half where there are more."""
    rounds = [{seat: list(cards) for seat, cards in laid.items()} for laid in game["rounds"]]
    names, night = list(game["names"]), game["date"]
    spare_hands = max(1, (sum(map(len, rounds)) - 1) // 2)
    for slip in rng.sample(
        ["date", "name", "names", "seats", "hands", "card", "card"], rng.randint(1, 3)
    ):
        laid = rng.choice(rounds)
        one, other = rng.sample(list(laid), 2)
        if slip == "date":
            night += timedelta(days=rng.choice([-365, -7, 1, 30]))
        elif slip == "name":
            names[one] = rng.choice([name for name in PEOPLE if name not in names])
        elif slip == "names":
            names[one], names[other] = names[other], names[one]
        elif slip == "seats" and len(names) > 2:
            rounds[0] = dict(rng.sample(list(rounds[0].items()), len(names)))
        elif slip == "hands" and len(names) > 2:
            laid[one], laid[other] = laid[other], laid[one]
        elif slip == "card" and spare_hands:
            spare_hands -= 1
            laid[one][0] = rng.choice(RANKS) + laid[one][0].lstrip("".join(RANKS))
    return {"rounds": rounds, "names": names, "date": night}


def results(club):
    return sorted(
        (game["played_at"], sorted((p["name"], p["total"], p["place"]) for p in game["players"]))
        for game in games(club)
    )


@pytest.mark.parametrize("seed", range(12))
def test_each_game_ends_up_once_and_as_the_last_sheet_has_it(app, store, seed):
    rng, club, empty = random.Random(seed), Club(InProcess(app)), Club(InProcess(app))
    suits = seed % 2 == 0
    played = [new_game(rng, suits) for _ in range(8)]
    imported(club, written(played))
    history = []
    for _ in range(3):
        for at in rng.sample(range(len(played)), 3):
            mend = mended(rng, played[at])
            # Some slips make a game that could not have been played.
            if send(empty, written([mend]), "?dry_run").status_code == 200:
                played[at] = mend
        played.append(new_game(rng, suits))
        before, encoding = archive(club), rng.choice(["utf-8", "utf-16", "cp1250"])
        file = written(played).encode(encoding)
        answer = imported(club, file, f"?similar=replace&encoding={encoding}")
        history.append((answer, before))
        fresh = Club(InProcess(app))
        imported(fresh, written(played))
        assert results(club) == results(fresh)
        assert imported(club, written(played))["skipped"] == len(played)
    assert is_sound(store)
    for answer, before in reversed(history):
        take_back(club, answer)
        assert archive(club) == before


def test_a_whole_sheet_of_the_smallest_games_is_known_with_other_dates(club):
    rng = random.Random(0)
    played = [
        {
            "rounds": dealt_game(rng, 2, suits=False),
            "names": NAMES,
            "date": date(2020, 1, 1) + timedelta(days=n),
        }
        for n in range(300)
    ]
    imported(club, written(played))
    later = [game | {"date": game["date"] + timedelta(days=400)} for game in played]
    answer = imported(club, written(later), "?similar=replace")
    assert (answer["added"], answer["updated"]) == (0, 300)


@pytest.mark.parametrize(("players", "suits"), [(2, False), (2, True), (3, False), (4, False)])
def test_different_games_are_almost_never_asked_about(app, players, suits):
    assert mistaken(app, 0, players, suits, stored=200, new=200) <= 2
