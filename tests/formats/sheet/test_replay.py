"""What a sheet may leave out, and what it may not get wrong."""

import re
from datetime import UTC, date, datetime

import pytest

from scorekeeper.formats.sheet import replay
from scorekeeper.formats.sheet.date_checks import date_games
from scorekeeper.formats.sheet.reading import read_sheet
from scorekeeper.game.audit import audit
from scorekeeper.game.rules import Deal, Rules, Ties
from scorekeeper.refusals import Refusal
from tests.formats.files import as_csv, rows_of
from tests.table import G1, G2, NAMES, G, play

NOW = datetime(2026, 4, 1, tzinfo=UTC)
TIED_FINAL = "9 10 J | 8 9 K"


def read(rows):
    sheet, journal = replay.play(read_sheet(as_csv(rows).encode()).games[0])
    assert audit(sheet.names, journal) == sheet
    return sheet


def changed(rows, number, **cells):
    """The rows with other cells in row `number`, where the header is row 1."""
    return [row | cells if at == number else row for at, row in enumerate(rows, 2)]


def rulings(sheet):
    return [(sheet.name(each.eaten), each.ruling.reason) for each in sheet.rounds]


def test_a_sheet_gives_the_game_that_was_played():
    sheet = read(rows_of())
    assert (sheet.names, sheet.rules, sheet.rounds) == (NAMES[:4], Rules(), play(G).rounds)


def test_seats_follow_their_column_or_else_the_first_round():
    rows = rows_of()
    assert read(rows[4:] + rows[3::-1]).names == ["Dee", "Cy", "Bob", "Ann"]
    seated = [row | {"seat": NAMES.index(row["player"]) + 1} for row in reversed(rows)]
    assert read(seated).names == NAMES[:4]


@pytest.mark.parametrize(
    "header", ["Date (dd/mm/yyyy)", "Дата игры", "Day", "Game night", "started_at", "Datum"]
)
def test_dates_are_found_under_other_headers(header):
    sheet = read_sheet(as_csv(rows_of(Time="5:30", **{header: "25/03/2026"})).encode())
    assert date_games(sheet.games, None, NOW)[0].when == date(2026, 3, 25)


def test_a_row_above_a_game_gives_its_label_date_and_rules():
    hands = ",,,1,Ann,2 3 4\n,,,1,Bob,5 6 7\n"
    text = (
        "game,date,deal,round,player,cards\n"
        f"first,2026-03-06,fresh,,,\n{hands}Total,,,,,\n"
        f"2,,,,,\nA note,,,,,\n,2026-03-07,,,,\n{hands}2,,finalists,,,\n3{hands}"
    )
    listed = read_sheet(text.encode()).games
    found = {
        game.label: (start.when.day, replay.play(game)[0].rules.deal)
        for game, start in zip(listed, date_games(listed, None, NOW), strict=True)
    }
    assert found == {"first": (6, "fresh"), "2": (7, "classic"), "3": (7, "classic")}


def test_jokers_are_on_where_one_is_laid():
    assert read(rows_of("joker=1 2 3 | 4 5 6")).rules.jokers


def test_five_players_reshuffle():
    hands = ["2 3 4", "5 6 7", "8 9 10", "J Q K", "A A A"]
    game = "/".join("|".join(hands[:left]) for left in (5, 4, 3, 2))
    assert read(rows_of(game, NAMES)).rules.deal is Deal.RESHUFFLE


@pytest.mark.parametrize(
    ("rows", "ties", "expected"),
    [
        (rows_of(TIED_FINAL), Ties.HIGH_CARD, [("Bob", "high-card")]),
        (changed(rows_of(TIED_FINAL), 3, eaten="x"), Ties.HIGH_CARD, [("Bob", "high-card")]),
        (changed(rows_of(TIED_FINAL), 2, eaten="🦈"), Ties.ASK, [("Ann", "table")]),
        (changed(rows_of(TIED_FINAL), 3, eaten="ann"), Ties.ASK, [("Ann", "table")]),
        (rows_of(TIED_FINAL, eaten="Bob"), Ties.HIGH_CARD, [("Bob", "high-card")]),
        (changed(rows_of(TIED_FINAL), 3, eaten="table"), Ties.ASK, [("Bob", "table")]),
        (changed(rows_of("8 9 K | K 9 8"), 2, eaten="yes"), Ties.HIGH_CARD, [("Ann", "table")]),
        (
            rows_of("9 10 J | 8 9 K | 2 3 4 / | 2 3 4 | 5 6 7"),
            Ties.ASK,
            [("Ann", "table"), ("Bob", "highest")],
        ),
    ],
)
def test_without_a_rule_any_of_the_tied_may_have_left(rows, ties, expected):
    sheet = read(rows)
    assert (sheet.rules.ties, rulings(sheet)) == (ties, expected)


def test_as_played_goes_against_the_cards():
    rows = changed(changed(rows_of(), 4, cards="QS KS AS"), 5, eaten="As played")
    assert rulings(read(rows)) == [("Dee", "as-played"), ("Cy", "highest"), ("Bob", "highest")]


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        (changed(rows_of(), 4, cards="QS KS AS"), "Row 5: .*Dee leave in round 1.* point to Cy"),
        (changed(rows_of(), 2, eaten="x"), "Row 2: .*Ann leave in round 1.* point to Dee"),
        (changed(changed(rows_of(), 2, eaten="x"), 5, eaten="x"), "Row 5: Only one .* row 2"),
        (changed(rows_of(TIED_FINAL, ties="high-card"), 2, eaten="x"), "Row 2: .*point to Bob"),
        (rows_of(TIED_FINAL, ties="ask"), "Row 2: Ann and Bob tie in round 1"),
        (rows_of("8 9 K | K 9 8"), "Row 2: Ann and Bob tie"),
        (changed(rows_of(), 3, points=15), "Row 3: The points for 3H 5H 6H are 14, not 15"),
        (changed(rows_of(), 5, place=1), "Row 5: .* Dee finished in place 4, not 1"),
        (changed(rows_of(), 3, cards=""), "Row 3: Bob has no hand in round 1"),
        (changed(rows_of(), 3, cards="3H 5H"), "Row 3: A hand is three cards"),
        (changed(rows_of(), 3, cards="3H 5H T"), "Row 3: .*could be a ten"),
        (changed(rows_of(), 3, card1="2", card2="3", card3="4"), "Row 3: Column cards disagrees"),
        (rows_of(G1), "Row 2: Ann has no hand in round 2"),
        (rows_of(G2 + "/ 4H 5S 6D"), "Row 7: Bob has no hand in round 3"),
        (rows_of(G + "| A A A"), "Row 11: Cy was eaten before round 3"),
        (rows_of(G + "/ A A A"), "Row 11: This game has no round 4"),
        (changed(rows_of(), 6, player="Anne"), "Row 6: Anne has no hand in round 1"),
        (changed(rows_of(game=1), 2, game=7), "Row 2: Column game .* “7”, .* game “1”"),
        (changed(rows_of(game=1), 3, cards=""), "Row 3: Bob has no hand .* in game “1”"),
        (rows_of() * 2, "Row 11: One game begins here, and another in row 2. Add a column"),
        (
            changed(rows_of(deal=""), 6, cards="2S 6S 7S"),
            "Row 6: 2S .*row 2.*reshuffle in column deal",
        ),
        (rows_of("joker=1 2 3 | 4 5 6", jokers="no"), "Row 2: Ann laid a joker"),
        (changed(rows_of(deal="fresh"), 4, deal="classic"), "Row 4: Column deal .* row 2"),
        (rows_of(deal="usual"), "Row 2: Column deal takes one of classic, finalists"),
        (rows_of(seat=1), "Row 3: Seat 1 is taken"),
        (changed(rows_of(), 2, round="1.5"), "Row 2: Column round takes a whole number"),
        (changed(rows_of(), 2, round=""), "Row 2: The round is missing"),
        (changed(rows_of(), 2, player="x" * 41), "Row 2: .* too long"),
        (rows_of("2 3 4"), "Row 2: A game takes 2 to 8 players, not 1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_disagreement_is_refused_with_its_row(rows, said):
    with pytest.raises(Refusal) as refused:
        read(rows)
    assert re.search(said, str(refused.value.message))


def test_an_export_keeps_its_local_times_and_an_undated_game_stays_undated():
    at = {"played_at": "2026-03-06T19:00:00Z", "local_time": "2026-03-07 00:30:00"}
    rows = changed(rows_of(game=1), 2, **at) + rows_of(game=2)
    dated, undated = read_sheet(as_csv(rows).encode()).games
    assert dated.rows[0].local_time == at["local_time"]
    assert {(row.played_at, row.local_time) for row in undated.rows} == {(None, "")}


def test_local_time_alone_is_the_date():
    (game,) = read_sheet(as_csv(rows_of(local_time="2026-03-06 19:00")).encode()).games
    assert (game.rows[0].played_at.text, game.rows[0].local_time) == ("2026-03-06 19:00", "")
