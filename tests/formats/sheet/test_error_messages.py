"""Slips on the blank sheet that the app offers, and what is said about each."""

import csv
import io
import re

import pytest

from scorekeeper.formats.sheet.writing import write_blank_sheet, write_sheet
from scorekeeper.languages import LANGUAGES, catalog
from scorekeeper.refusals import Refusal
from tests.formats.files import G_RESULT, as_csv, places, rows_of, warnings
from tests.formats.workbooks import as_text
from tests.table import NAMES

HANDS = [(row["player"], row["cards"]) for row in rows_of()]
THREE = [*HANDS[:3], ("Ann", "2H 6S 7S"), ("Bob", "3D 8H 9H")]


def filled(hands, dates=()):
    """The blank sheet, written on from its first row down. None leaves a row empty."""
    header, *rows = csv.reader(io.StringIO(write_blank_sheet(str)))
    for row, hand in zip(rows, hands, strict=False):
        row[3:7] = [hand[0], *hand[1].split()] if hand else row[3:7]
    for row, date in zip(rows, dates, strict=False):
        row[1] = date
    return as_text([header, *rows]).decode()


def but(row, name=None, cards=None):
    """The hands with another name or other cards in that row, where the header is row 1."""
    return [
        (name or hand[0], cards or hand[1]) if at == row else hand
        for at, hand in enumerate(HANDS, 2)
    ]


def said(text):
    with pytest.raises(Refusal) as refused:
        places(text)
    return str(refused.value.message)


def test_the_example_is_there_and_is_not_a_game():
    assert "2S | 3H | 4D" in filled([])
    assert (places(filled(HANDS)), warnings(filled(HANDS))) == (G_RESULT, [])


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_blank_sheet_is_refused_until_it_is_filled_in(language):
    blank = write_blank_sheet(lambda message: message.render(catalog(language).gettext, str))
    assert said(blank).startswith("This sheet has no hands yet.")


def test_an_export_of_no_games_is_no_fault():
    assert places("".join(write_sheet([], "UTC"))) == "game,place,player,total\n"


def test_a_slip_in_a_name_names_both_rows_and_asks():
    text = said(filled(but(2, name="Anne")))
    assert text.startswith("Row 6: Ann has no hand in round 1. Is Anne in row 2 the same player")


def test_the_eaten_player_on_a_row_of_round_2_names_both_rows_and_not_as_played():
    text = said(filled(but(8, name="Dee")))
    assert text.startswith("Row 4: The sheet has Cy leave in round 1, but the cards point to Dee.")
    assert "See row 5." in text and "the hand of Dee in row 8 is Cy’s" in text
    assert "as-played" not in text


def test_one_player_on_two_rows_of_round_2_names_both_rows():
    text = said(filled(but(7, name="Ann")))
    assert text.startswith("Row 7: Ann already has a hand in round 2, in row 6.")
    assert "own number" not in text


def test_a_wrong_card_that_a_later_row_holds_names_both_rows_and_no_deal():
    text = said(filled(but(2, cards="2S 3S 7S")))
    assert text.startswith("Row 6: 7S is already out") and "also be in row 2" in text
    assert "deal" not in text


def test_many_cards_laid_again_suggest_a_deal():
    assert "add a column headed “deal” that says reshuffle" in said(
        filled(but(6, cards="2S 3S 4S"))
    )


def test_a_row_left_empty_in_round_1():
    text = said(filled([*HANDS[:3], None, *HANDS[4:]]))
    assert text.startswith(
        "Row 9: Round 1 has only Ann, Bob and Cy, so this game ends with round 2."
    )
    assert "add their hand to round 1" in text


def test_a_row_left_empty_in_a_later_round():
    assert said(filled([*HANDS[:5], None, *HANDS[6:]])).startswith(
        "Row 3: Bob has no hand in round 2. Add the hand"
    )


def test_three_players_need_only_leave_rows_empty():
    assert "1,3,Cy,16" in places(filled([*THREE[:3], None, *THREE[3:]]))
    assert "With 3 players, the rounds have 3 and 2 hands. Check column round" in said(
        filled(THREE)
    )


def test_five_players():
    hands = [(name, "2 3 4") for count in (5, 4, 3, 2) for name in NAMES[:count]]
    text = said(filled(hands))
    assert "With 5 players, the rounds have 5, 4, 3 and 2 hands. Check column round" in text


@pytest.mark.parametrize(
    "text",
    [
        "Round,Mia,Noor\n1,14,27\n",
        "When,Who,Cards played\nFriday,Mia,2 3 4\n",
        "round,player,score\n1,Mia,14\n",
    ],
)
def test_a_sheet_of_no_known_shape_is_shown_the_three(text):
    assert all(
        shape in said(text) for shape in ("row per hand", "column per player", "row per player")
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Round,Mia,Noor\n1,2 3 4,5 6 1\n", "That is in column Noor."),
        ("Round,Mia,Noor\n1,2 3 4,5 6 7\n2,2 3 4,5 6 7\n", "Two players play only one round."),
        ("Player,R1\nMia,14\nNoor,2 3 4\n", "Enter the cards, not points"),
        ("Раунд,Игрок,Карты\nодин,Ян,2 3 4\n", "Column Раунд takes a whole number"),
        ("round,Name,cards\n1,Mia,2 3 4\n1,,5 6 7\n", "Row 3: Column Name has no name."),
        ("Round,Mia,Noor,Eaten\n1,2 3 4,5 6 7,Nor\n", "“Nor” has no hand in this row."),
        ("Round,Mia,Noor\n1,2 3 4,3 4 2\n", "Write “out” after the cards"),
        ("Round,Mia,Noor\n1,2 3 4 went-home,3 4 5 went-home\n", "last one in"),
    ],
)
def test_a_message_uses_the_sheet_s_own_words(text, cause):
    assert cause in said(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("round,player,cards\n", "no hands yet"),
        ("Round,Mia,Noor\n1,,\n2,,\n", "no hands yet"),
        ("Player,Round 1,Round 2\nMia,,\nNoor,,\n", "no hands yet"),
        (
            "Date,Round,Mia,Noor,Oli\n2025-05-23,1,9,18,27\n2025-05-23,2,23,13,\n",
            "points but no cards",
        ),
        ("Player,R1,R2\nMia,9,23\nNoor,18,13\nOli,27,\n", "Row 1: This sheet has points but no"),
        ("round,player,cards\n1,Mia,9\n1,Noor,18\n", "points but no cards"),
        ("cards,round,player,best\n9,1,Mia,2 3 4\n", "points but no cards"),
        ("round,player,score\n1,Mia,9\n1,Noor,18\n", "points but no cards"),
        ("20250523\n\nMia\tNoor\n2 3 4\t5 6 7\n", "Row 3: .* It needs a Round column."),
        ("player,cards\nMia,2 3 4\nNoor,5 6 7\n", "Row 1: .* It needs a Round column."),
        ("round,Person,cards\n1,Mia,2 3 4\n1,Noor,5 6 7\n", "Row 1: No column is headed Player."),
        ("Team,Who,N,R1,R2\nRed,Mia,1,2 3 4,5 6 7\n", "Row 1: No column is headed Player."),
        ("round,player,Karty\n1,Mia,2 3 4\n", "Row 1: The header lacks cards."),
        ("1,Mia,2 3 4\n1,Noor,5 6 7\n", "Row 1: The header lacks round, player and cards."),
        ("Item,Price\nNuts,4\n", "neither an archive nor a score sheet"),
    ],
)
def test_a_sheet_that_lacks_something_is_told_what(text, cause):
    assert re.search(cause, said(text))


@pytest.mark.parametrize(
    ("row", "typed"), [(2, "n/a"), (2, "7"), (4, "11"), (6, "2"), (10, "?"), (11, "1"), (19, "3")]
)
def test_a_slip_in_a_game_s_cell_names_its_own_row(row, typed):
    rows = rows_of(game=1) + rows_of(game=2)
    rows[row - 2]["game"] = typed
    assert said(as_csv(rows)).startswith(f"Row {row}: Column game puts this row in game “{typed}”")


def test_so_does_one_in_a_grid():
    text = "Game,Round,Mia,Noor,Oli\nl,1,2 3 4,5 6 7,8 9 10\n1,2,K Q J,2 3 4,\n"
    assert said(text).startswith("Row 2: Column Game puts this row in game “l”")
