"""Sheets as card players keep them. All but a few hold one game: Mia 26, Noor 47, Oli 28."""

import re
from itertools import permutations

import pytest

from scorekeeper.refusals import Refusal
from tests.formats.files import places, warnings

GAME = "game,place,player,total\n1,1,Mia,26\n1,2,Noor,47\n1,3,Oli,28\n"
M1, N1, O1, M2, N2 = "2H 3H 6H", "2C 4C 7C", "8S 9S JS", "4D 5D 6D", "9C QC KC"
HANDS = f"1,Mia,{M1}\n1,Noor,{N1}\n1,Oli,{O1}\n2,Mia,{M2}\n2,Noor,{N2}\n"
BY_HAND = "round,player,cards\n" + HANDS
BY_ROUND = f"Round,Mia,Noor,Oli\n1,{M1},{N1},{O1}\n2,{M2},{N2},\n"
OTHER_GAME = "Round,Mia,Noor,Oli\n1,2 2 3,3 4 4,K K A\n2,5 5 6,Q Q J,\n"
BY_PLAYER = f"Player,Round 1,Round 2\nMia,{M1},{M2}\nNoor,{N1},{N2}\nOli,{O1},\n"


def spread(hand):
    return hand.replace(" ", ",")


SHEETS = {
    "a column per player": BY_ROUND,
    "with a date": f"Date,Round,Mia,Noor,Oli\n5/23/2025,1,{M1},{N1},{O1}\n,2,{M2},{N2},\n",
    "with an empty corner": f"Friday,,,\n,Mia,Noor,Oli\nR1,{M1},{N1},{O1}\nFinal,{M2},{N2},out\n",
    "with rounds called hands": BY_ROUND.replace("Round", "Hand"),
    "with sums below": BY_ROUND + "Total,26,47,28\nPlace,1,2,3\nFinal,26,47,28\n",
    "with sums between": BY_ROUND.replace("\n2,", "\n,11,13,28\n2,"),
    "with points beside": "Round,Mia,Pts,Noor,Pts,Oli,Pts\n"
    + f"1,{M1},11,{N1},13,{O1},28\n2,{M2},15,{N2},34\n",
    "with points under the name": "Round,Mia cards,Mia,Noor cards,Noor,Oli cards,Oli\n"
    + f"1,{M1},11,{N1},13,{O1},28\n2,{M2},15,{N2},34,,out\n",
    "with places below": BY_ROUND + ",1st,2nd,3rd\nResult,Mia,Noor,Oli\n",
    "with points after the cards": BY_ROUND.replace(M1, f"{M1} (11)")
    .replace(N1, f"{N1} = 13")
    .replace(O1, f"{O1}=28 out"),
    "with a cell struck out": BY_ROUND.replace(f"{N2},", f"{N2},---"),
    "with dashes": BY_ROUND.replace(M1, "2-3-6").replace(N1, "2C+4C+7C").replace(O1, "8–9–J x"),
    "ids beside names": "Player,Name,Round,Cards\n"
    + re.sub(r"(.),(\w+),", lambda row: f"{ord(row[2][0])},{row[2]},{row[1]},", HANDS),
    "numbers with no header": ",round,player,cards\n"
    + "".join(f"{46000 + at},{line}\n" for at, line in enumerate(HANDS.splitlines())),
    "any header over the names": f"No.,Who,Won,R1,R2\n1,Mia,1,{M1},{M2}\n"
    + f"2,Noor,0,{N1},{N2}\n3,Oli,0,{O1}\n",
    "a column of winners": f"Round,Mia,Noor,Oli,Winner\n1,{M1},{N1},{O1},\n2,{M2},{N2},,mia\n",
    "a column of numbers": f"Round,Mia,Noor,Oli,Pot\n1,{M1},{N1},{O1},10\n2,{M2},{N2},,20\n",
    "with a slash": BY_PLAYER.replace(f"{O1},", f"{O1},/"),
    "with a corner headed Players": BY_PLAYER.replace("Player", "Players"),
    "with a corner headed Game 1": BY_PLAYER.replace("Player", "Game 1"),
    "a column headed Hand": "Rd,Name,Hand\n" + HANDS,
    "longer headers": "Round No.,Players,Cards played\n" + HANDS,
    "with names above a second header row": ",Mia,,Noor,,Oli,\nRound"
    + ",Hand,Score" * 3
    + f"\n1,{M1},11,{N1},13,{O1},28\n2,{M2},15,{N2},34,,\n",
    "with a cell per card": "Round,Mia,,,Noor,,,Oli,,\n"
    + f"1,{spread(M1)},{spread(N1)},{spread(O1)}\n2,{spread(M2)},{spread(N2)},,,\n",
    "with who was eaten": f"Round,Mia,Noor,Oli,Eaten\n1,{M1},{N1},{O1},oli\n2,{M2},{N2},,Noor\n",
    "with a player who is away": f"Round,Mia,Pat,Noor,Oli\n1,{M1},,{N1},{O1}\n2,{M2},-,{N2},X\n",
    "with marks after the cards": BY_ROUND.replace(O1, f"{O1} (out)").replace(N2, f"{N2}🦈"),
    "with semicolons and a comment": BY_ROUND.replace(",", ";").replace("\n2", "\n# oh; no\n2"),
    "players side by side": "Round:,Player 1:,Player 1 cards:,Player 2:,Player 2 cards:,"
    + f"Player 3:,Player 3 cards:\n1,Mia,{M1},Noor,{N1},Oli,{O1}\n2,Noor,{N2},Mia,{M2},,\n",
    "a row per player": BY_PLAYER,
    "with totals and places": f"Name,R1,R2,R3,Total,Place\nMia,{M1},{M2},,26,1\n"
    + f"Noor,{N1},{N2},,47,2\nOli,{O1},out,out,28,3\nTotal,52,49,,101,\n",
    "with a final": f",1,2,Final\nMia,{M1},,{M2}\nNoor,{N1},,{N2}\nOli,{O1},out,\n",
    "with the round of leaving": f"Player,R1,R2,Out\nMia,{M1},{M2},\n"
    + f"Noor,{N1},{N2},R2\nOli,{O1},,R1\n",
    "in Russian": BY_PLAYER.replace("Player,Round 1,Round 2", "Игрок,Раунд 1,Финал"),
    "totals rows": "round,player,cards,points\n" + HANDS + "Total,Mia,,26\nTotal,Noor,,47\n",
    "totals under a merged cell": "round,player,cards,points\n" + HANDS + "Sum,Mia,,26\n,Oli,,28\n",
    "a total for each round": BY_HAND.replace("2,Mia", "1,Total,52\n2,Mia"),
    "merged names": f"player,round,cards\nMia,1,{M1}\n,2,{M2}\nNoor,1,{N1}\n,2,{N2}\nOli,1,{O1}\n",
    "a round called Final": BY_HAND.replace("\n2,", "\nFinal,"),
    "Round 2": BY_HAND.replace("\n2,", "\nRound 2,").replace("\n1,", "\nRd. 1,"),
    "full-width digits": BY_ROUND.replace("\n2,", "\n２,"),
    "R2": BY_HAND.replace("\n2,", "\nR2 (final),").replace("\n1,", "\n1st round,"),
    "out in place of cards": BY_HAND + "2,Oli,OUT\n",
    "a comment with commas": BY_HAND.replace("\n2,M", "\n# Mia wrote, Noor read, we ate, all\n2,M"),
    "a comment with one comma": BY_HAND.replace("\n1,M", "\n# from memory, mostly\n1,M"),
    "a row that is commented out": BY_HAND + f"# 2,Oli,{M1}\n",
}


@pytest.mark.parametrize("name", SHEETS)
def test_the_game_is_read_with_no_warning(name):
    assert (places(SHEETS[name]), warnings(SHEETS[name])) == (GAME, [])


def winners(text):
    lines = [line.split(",") for line in places(text).splitlines()[1:]]
    return [(game, name) for game, place, name, _ in lines if place == "1"]


def under(prefix, lines):
    return "".join(f"{prefix},{line}\n" for line in lines.splitlines())


def test_numbers_may_start_again_each_night():
    first, second = under("2025-05-23,1", HANDS), under("2025-05-23,2", HANDS.replace("Mia", "Pat"))
    text = "Date,Game,round,player,cards\n" + first + second + under("2025-05-30,1", HANDS)
    assert winners(text) == [
        ("2025-05-23 #1", "Mia"),
        ("2", "Pat"),
        ("2025-05-30 #1", "Mia"),
    ]


def test_numbers_may_start_again_each_match():
    others = HANDS.replace("Mia", "Pat").replace("Noor", "Quin").replace("Oli", "Ray")
    rows = under("A,1", HANDS) + under("B,1", others)
    assert winners("Match ID,Game,round,player,cards\n" + rows) == [
        ("A #1", "Mia"),
        ("B #1", "Pat"),
    ]
    with pytest.raises(Refusal) as refused:
        places("Heat,Game,round,player,cards\n" + rows)
    assert str(refused.value.message).startswith("Row 7: Two games share number 1: one begins here")


@pytest.mark.parametrize("grid", [BY_ROUND, BY_PLAYER])
def test_a_grid_needs_no_game_numbers(grid):
    again = grid.partition("\n")[2]
    assert winners(grid + again + grid.replace("Mia", "Pat")) == [
        ("1", "Mia"),
        ("2", "Mia"),
        ("3", "Pat"),
    ]


@pytest.mark.parametrize("corner", ["ROUND", "", "Game 2", "30 May 2025"])
def test_a_later_header_seats_other_players_whatever_is_in_its_corner(corner):
    text = BY_ROUND + OTHER_GAME.replace("Round,Mia,Noor,Oli", f"{corner},Oli,Mia,Noor")
    assert (winners(text), warnings(text)) == ([("1", "Mia"), ("2", "Oli")], [])


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_a_whole_game_may_be_followed_by_one_that_begins_with_a_new_player(order, gap):
    header, *rows = BY_PLAYER.splitlines(keepends=True)
    game = "".join(rows[at] for at in order)
    again = game.replace(game.partition(",")[0], "Pat")
    assert [game for game, _ in winners(header + game + gap + again + gap + game)] == list("123")


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (f"A,{M1}\nB,{N1}\nC,{O1}\nD,{M2}\n", "has no hand in round 2"),
        (f"A,A A A\nB,{N1},{N2}\nC,{M1},{M2}\nD,{O1},2 3 4,5 6 7\n", "has no hand in round 3"),
    ],
)
def test_an_unfinished_game_is_not_taken_for_two(rows, cause):
    with pytest.raises(Refusal, match=cause):
        places("Player,R1,R2,R3\n" + rows)


@pytest.mark.parametrize("gap", ["\n", ",,\n", "Game 2,,\n", "Total,52,49\n"])
def test_a_gap_below_a_whole_game_lets_the_next_begin_with_a_new_player(gap):
    again = BY_PLAYER.partition("\n")[2].replace("Mia", "Pat")
    assert winners(BY_PLAYER + gap + again) == [("1", "Mia"), ("2", "Pat")]
    assert places(BY_PLAYER.replace("Oli", gap + "Oli")) == GAME


def test_points_after_the_cards_are_checked_and_a_joker_s_value_is_none():
    with pytest.raises(Refusal) as refused:
        places(BY_ROUND.replace(N1, f"{N1} (14)"))
    assert str(refused.value.message) == "Row 2: The points for 2C 4C 7C are 13, not 14."
    assert places("Round,Mia,Noor\n1,2 3 joker (5),2 4 joker=7 (13)\n").endswith(
        "10\n1,2,Noor,13\n"
    )


def test_a_later_header_may_add_a_column():
    text = f"Round,Noor,Oli,\n1,{N1},{O1},\nRound,Oli,Noor,Mia\n1,{O1},{N1},{M1}\n2,,{N2},{M2}\n"
    assert winners(text) == [("1", "Noor"), ("2", "Mia")]


def test_a_player_may_first_join_far_down_the_sheet():
    text = "Round,Mia,Noor,Pat\n" + f"1,{M1},{N1},\n" * 150 + f"1,,{N1},{M1}\n"
    assert winners(text)[-2:] == [("150", "Mia"), ("151", "Pat")]


def test_a_name_or_a_label_may_begin_as_a_comment_does():
    text = f"player,round,cards\n#1 fan,1,{M1}\nTotal,1,{N1}\n"
    assert winners(text) == [("1", "#1 fan")]
    assert winners("game,round,player,cards\n" + under("#4", HANDS)) == [("#4", "Mia")]


@pytest.mark.parametrize(
    "text",
    [
        "round,player,cards,Out\n1,Mia,9 10 J,x\n1,Noor,8 9 K,\n",
        "Round,Mia,Noor\n1,9 10 J out,8 9 K\n",
        "Player,Final,Eaten\nMia,9 10 J,yes\nNoor,8 9 K,no\n",
        "round,player,cards,eaten\n1,Mia,9 10 J,left\n1,Noor,8 9 K,safe\n",
    ],
)
def test_a_mark_settles_a_tie_against_the_high_card(text):
    assert winners(text) == [("1", "Noor")]


@pytest.mark.parametrize(
    "text",
    [
        f"round,player,cards,eaten\n1,Mia,,went-home\n1,Noor,{N1},\n1,Oli,{O1},\n2,Noor,{N2},\n2,Oli,{M2},\n",
        f"Round,Mia,Noor,Oli\n1,went home,{N1},{O1}\n2,,{N2},{M2}\n",
        f"Player,R1,R2\nMia,{M1} went-home,\nNoor,{N1},{N2}\nOli,{O1},{M2}\n",
    ],
)
def test_one_who_goes_home_forfeits_the_round(text):
    assert [line.split(",")[2] for line in places(text).splitlines()[1:]] == ["Oli", "Noor", "Mia"]


@pytest.mark.parametrize(
    ("header", "cell"),
    [("Joker value", "5"), ("Quando", "2025-05-23"), ("Kept", "2 3 4"), ("Time", "21:30")],
)
def test_a_column_that_looks_as_if_it_matters_gets_a_warning(header, cell):
    text = f"{header},round,player,cards\n" + under(cell, HANDS)
    assert places(text) == GAME
    assert warnings(text) == [f"Column {header} is ignored, though it looks as if it matters."]


@pytest.mark.parametrize("header", ["Punkte", "Platz", "Puntos"])
def test_points_or_places_in_another_language_than_the_sheet_s_do_not_refuse_it(header):
    assert places(f"{header},round,player,cards\n" + under("3", HANDS)) == GAME


@pytest.mark.parametrize(
    ("header", "cell", "warning"),
    [
        ("Winner", "Noor", "Column Winner gives the win to “Noor”, but by the cards Mia wins."),
        ("Won", "yes", "Column Won gives the win to “Noor”, but by the cards Mia wins."),
        ("Time", "late", "“late” in column Time is not read. Write a time as 19:30."),
    ],
)
def test_a_cell_that_does_not_fit_names_its_row_and_not_the_column(header, cell, warning):
    text = f"date,{header},round,player,cards\n" + under("2025-05-23,", HANDS)
    text = text.replace(",,2,Noor", f",{cell},2,Noor")
    assert (places(text), warnings(text)) == (GAME, [f"Row 6: {warning}"])


@pytest.mark.parametrize(("header", "cell"), [("Out", "Mia"), ("Loser", "table")])
def test_marks_that_do_not_fit_the_cards_name_their_game_s_row(header, cell):
    text = f"{header},round,player,cards\n" + under(cell, HANDS)
    assert places(text) == GAME
    assert warnings(text) == [
        f"Row 2: The marks in column {header} do not fit this game’s cards, and are not read."
    ]


@pytest.mark.parametrize(
    "text",
    [
        "23 May 2025\nTime,Round,Mia,Noor\n21:30,1,2 3 4,5 6 7\n",
        "Game Date,Player ID,Player Name,Round,Cards\n2025-05-23,4,Mia,1,2 3 4\n,9,Noor,1,5 6 7\n",
        "Night,Round,Mia,Noor\n,1,2 3 4,5 6 7\n2025-05-23,1,2 2 3,8 9 J\n",
        "Round,Mia,Won\n1,2 3 4,5 6 7\n",
    ],
)
def test_a_column_that_is_used_is_never_called_ignored(text):
    assert (winners(text)[0], warnings(text)) == (("1", "Mia"), [])


def test_notes_totals_and_empty_columns_get_none():
    assert (
        warnings("Notes,total,Winner,Snack,round,player,cards\n" + under("2 3 4,9,,nuts", HANDS))
        == []
    )
