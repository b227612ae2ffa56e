"""Seeded games, written in each shape and saved as CSV or a workbook, read back the same."""

from datetime import datetime

import pytest

from scorekeeper.store import games
from tests.clients import Club, InProcess, body
from tests.formats.files import send
from tests.formats.workbooks import WORKBOOKS, as_text
from tests.history import add_eventful_games
from tests.table import NAMES

GAMES = 40
ABOUT = ["Game", "Date", "Time", "Deal", "Jokers", "Ties"]
PEOPLE = [*NAMES[:5], "Zoë", "Борис", 'Lee, "Jr"', "007"]
FILES = {"csv": lambda Games: as_text(Games), **WORKBOOKS}


def played(store, club):
    """The finished games without guests, oldest first. Only a row per hand can say `as-played`."""
    listed = reversed(club.ok("GET", f"/games?limit={GAMES}")["games"])
    with store.read() as db:
        loaded = [games.load(db, club.id, game["id"]) for game in listed]
    plain = [game for game in loaded if all(map(is_plain, game.sheet.rounds))]
    return [game for game in plain if game.sheet.winner and set(game.sheet.names) <= set(PEOPLE)]


def is_plain(played_round):
    return played_round.ruling and played_round.ruling.reason != "as-played"


def about(number, game):
    when, rules = datetime.fromisoformat(game.played_at), game.sheet.rules
    return [number, when.date(), when.time(), str(rules.deal), str(rules.jokers), str(rules.ties)]


def cell(played_round, seat):
    mark = "went-home" if played_round.ruling.reason == "left" else "out"
    hand = played_round.hands.get(seat, "")
    return f"{hand} {mark if played_round.eaten == seat else ''}".strip()


def row_per_hand(found):
    yield [*ABOUT, "Round", "Player", "Cards"]
    for number, game in enumerate(found, 1):
        for each in game.sheet.rounds:
            for seat in each.seats:
                yield [*about(number, game), each.number, game.sheet.name(seat), cell(each, seat)]


def column_per_player(found):
    yield [*ABOUT, "Round", *PEOPLE]
    for number, game in enumerate(found, 1):
        for each in game.sheet.rounds:
            laid = {game.sheet.name(seat): cell(each, seat) for seat in each.seats}
            name = "Final" if each.is_final else f"R{each.number}"
            yield [*about(number, game), name, *(laid.get(person, "") for person in PEOPLE)]


def row_per_player(found):
    yield [*ABOUT, "Player", *(f"Round {number}" for number in range(1, 8))]
    for number, game in enumerate(found, 1):
        for seat in game.sheet.seats:
            cells = [cell(each, seat) for each in game.sheet.rounds]
            yield [*about(number, game), game.sheet.name(seat), *cells]


def summary(game):
    """By name, since a column per player cannot say who sat where."""
    name = game.sheet.name
    rounds = [
        ({name(seat): hand for seat, hand in each.hands.items()}, name(each.eaten), each.ruling[1])
        for each in game.sheet.rounds
    ]
    return game.played_at, game.sheet.rules, rounds


SHAPES = [row_per_hand, column_per_player, row_per_player]


# The library gives every kind of workbook as the same rows, so each kind needs only one shape.
@pytest.mark.parametrize(
    ("shape", "kind"), [*((shape, "csv") for shape in SHAPES), *zip(SHAPES, WORKBOOKS, strict=True)]
)
def test_games_read_back_the_same(app, store, club, shape, kind):
    add_eventful_games(store, club.id, f"{shape.__name__} {kind}", GAMES, PEOPLE)
    # In a grid, a player with neither cards nor a mark in round 1 is one who did not play.
    found = [
        game
        for game in played(store, club)
        if shape is row_per_hand or all(cell(game.sheet.round(1), s) for s in game.sheet.seats)
    ]
    assert len(found) > 10
    other = Club(InProcess(app))
    answer = body(send(other, FILES[kind](Games=list(shape(found)))))
    assert answer.get("added") == len(found), answer
    assert list(map(summary, played(store, other))) == list(map(summary, found))
