"""A row without a hand is passed over only if it can change no date, name or hand."""

import pytest

from scorekeeper.formats.sheet.reading import read_sheet
from scorekeeper.formats.sheet.replay import play
from scorekeeper.refusals import Refusal
from tests.formats.sheet.test_layouts import BY_PLAYER, BY_ROUND, HANDS, M1, M2, N1, N2, O1, under

FIRST, SECOND = "2026-09-04", "2026-09-11"
# Each layout's header, and the rows of two games.
LAYOUTS = {
    "row per hand": ("game,round,player,cards\n", under(1, HANDS), under(2, HANDS)),
    "merged dates": (
        "date,game,round,player,cards\n",
        FIRST + under(",1", HANDS),
        under(",2", HANDS),
    ),
    **{
        name: (header + "\n", game, game)
        for name, grid in (("column per player", BY_ROUND), ("row per player", BY_PLAYER))
        for header, _, game in [grid.partition("\n")]
    },
}
every_layout = pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)


def read(text):
    """Each game's date, and the warnings."""
    file = read_sheet(text.encode())
    assert all(len(play(game)[0].names) == 3 for game in file.games)
    dates = [game.rows[0].played_at for game in file.games]
    return [date and str(date.day_first)[:10] for date in dates], list(map(str, file.warnings()))


def between(layout, row):
    """A sheet with that row between two games, and the row's number."""
    header, first, second = layout
    return f"4 September 2026\n{header}{first}{row}\n{second}", first.count("\n") + 3


@every_layout
@pytest.mark.parametrize(
    "row",
    [
        *("11 September 2026", "20260911", "46276", ",11.09.2026", "# 2026-09-11"),
        *("Date: 11 September 2026", "Date:,2026-09-11", "Datum: 11.9.2026", "--- 11 Sep 2026 ---"),
        *("11 September 2026 at Bob's", "11 September 2026,at Bob's", '"Fri, September 11, 2026"'),
        *("Game 2 - 11 Sep 2026", "Game 2 September 11, 2026", "Game night 2026-09-11"),
    ],
)
def test_a_date_holds_for_the_games_below_it(layout, row):
    assert read(between(layout, row)[0]) == ([FIRST, SECOND], [])


@every_layout
@pytest.mark.parametrize(
    "row",
    [
        *("11 Septmber 2026", "31/09/2026", "Fri 11 Sep", "11/9", "11.9.", "Sep 11", "2026-13-11"),
        *("2026911", "11 Septmber", "Date: last Friday", "Game 2,11/9", "# 11 Sep", "11 сентября"),
        *("11 Septmber 2026 at Bob's", "11 settembre 2026", "11/9/202"),
    ],
)
def test_a_date_that_cannot_be_read_is_refused(layout, row):
    text, number = between(layout, row)
    with pytest.raises(Refusal, match=f"^Row {number}: “.*” is not a date"):
        read(text)


@every_layout
@pytest.mark.parametrize(
    "row",
    [
        *("At Bob's on 11 September 2026", "Bob's place: 2026-09-11", "# at Bob's 11 Sep"),
        *("Saturday", "Next day", "Night 2", "October", "Season 2027", "5-6 September 2026"),
        *("2026-09-11 or 2026-09-12", "110926"),
    ],
)
def test_no_game_takes_the_date_above_a_row_that_speaks_of_another(layout, row):
    text, number = between(layout, row)
    with pytest.raises(Refusal, match=f"^Row {number}: “.*” may be about the date"):
        read(text)
    assert read(between(layout, f"{row}\n11 September 2026")[0]) == ([FIRST, SECOND], [])


@every_layout
@pytest.mark.parametrize(
    "row",
    [
        *("Pizza break", "Game 2", "Mia laid 2 3 6 again!", "Best hand: 2 3 6", "Maria 2 wins"),
        *("# Oli goes to bed", "// 2 decks from here", "-----", "########", "Total,26,47"),
        *("Winner,Mia", '"Mia leads 2-1, as on every Friday"', "# best of 2026"),
    ],
)
def test_notes_comments_and_totals_pass(layout, row):
    assert read(between(layout, row)[0]) == ([FIRST, FIRST], [])


@pytest.mark.parametrize(
    "row", ["Mean,12.5,13.5", "Wins,2/3,1/3", "Fun, Mia wins, as ever", "Dealer,Noor", ",won,lost"]
)
def test_notes_under_the_players_pass(row):
    assert read(between(LAYOUTS["column per player"], row)[0]) == ([FIRST, FIRST], [])


@pytest.mark.parametrize("grid", ["round,player,cards\n" + HANDS, BY_ROUND, BY_PLAYER])
def test_a_title_dates_the_games_only_if_it_plainly_gives_their_date(grid):
    assert read(f"Friday sharks 2026\n{grid}") == ([None], [])
    printed = "Printed 2026-12-31\n"
    assert read(f"4 September 2026\n{printed}{grid}{printed}") == ([FIRST], [])
    dates, [warning] = read(printed + grid)
    assert dates == [None] and warning.startswith("Row 1: “Printed 2026-12-31” may be about")
    with pytest.raises(Refusal, match="Row 1: “4 Septmber 2026” is not a date"):
        read(f"4 Septmber 2026\n{grid}")
    with pytest.raises(Refusal, match="Write a date above its games"):
        read(f"{grid}4 September 2026\n")


@every_layout
def test_a_date_among_a_game_s_hands_is_refused(layout):
    header, first, second = layout
    text = f"{FIRST}\n{header}{first}" + second.replace("\n", "\nDate: 11 Sep 2026\n", 1)
    with pytest.raises(Refusal, match="Write a date above its games"):
        read(text)


def test_a_game_s_own_date_counts_for_more_than_any_heading():
    text = "11 Septmber 2026\ndate,round,player,cards\n" + under(FIRST, HANDS)
    assert read(text) == ([FIRST], [])


@pytest.mark.parametrize("header", ["Night", "When", ""])
def test_a_typo_in_the_first_cell_does_not_hide_a_column_of_dates(header):
    text = f"{header},round,player,cards\n" + under(FIRST, HANDS)
    assert read(text) == ([FIRST], [])
    with pytest.raises(Refusal, match="Row 2: “4 Septmber 2026” is not a date"):
        read(text.replace(FIRST, "4 Septmber 2026", 1))


def test_a_heading_parts_games_whose_numbers_start_again():
    header, game, _ = LAYOUTS["row per hand"]
    assert read(between((header, game, game), SECOND)[0]) == ([FIRST, SECOND], [])


FINAL = f"1,Mia,{M1}\n1,Noor,{N1}\n"
SINGLES = "round,player,card 1,card 2,card 3\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            f"1,Oli,{O1}\nround,player,cards\n{FINAL}",
            "Row 1: “8S 9S JS” is a hand, but is under no",
        ),
        (f"1,Oli,8,9,J\n{SINGLES}1,Mia,2,3,4\n1,Noor,5,6,7\n", "Row 1: “8 9 J” is a hand"),
        (BY_ROUND.partition("\n")[2] + BY_ROUND, "Row 1: “2H 3H 6H” is a hand"),
        (f"round,player,cards,extra\n{FINAL}1,,,{O1}\n", "Row 4: “8S 9S JS” is a hand"),
        (f"round,player,cards\n{FINAL}1 Oli {O1}\n", "Row 4: “1 Oli 8S 9S JS” is a hand"),
        (f"round,player,cards\n{FINAL}#REF!,Oli,{O1}\n", "Row 4: Column round takes a whole"),
        (f"round,player,cards\n{FINAL}1,-,{O1}\n", "Row 4: Column player has no name"),
        (
            f"round,player,cards\n{FINAL}round,cards,player\n",
            "Row 4: This header has other columns",
        ),
        (f"Player,R1\nMia,{M1}\nNoor,{N1}\nOli;{O1}\n", "Row 4: This row separates its cells"),
        (f"Player,R1\nMia,{M1}\nNoor,{N1}\n,8S9SJS\n", "Row 4: “8S9SJS” cannot be read"),
        (f"Player,R1\nMia,{M1}\nNoor,{N1}\nTotal,24\nOli,28\n", "Row 5: “28” is not a card"),
        (
            f"Player,R1,R2,R3\nMia,{M1}\nNoor,{N1}\nPlayer,R1,R3,R2\n",
            "Row 4: This header has other",
        ),
        (f"Round,Mia,Noor,\n1,{M1},{N1},{O1}\n", "Row 2: Column #4 has no name"),
        (f"Round,Mia,Noor,Oli\n1,{M1},{N1},8S9SJS\n", "Row 2: “8S9SJS” cannot be read"),
        (f"Round,Mia,Mia pts,Noor,Oli\n1,{M1},11,{N1},28\n", "Row 2: Column Oli holds no hand"),
        ("Round,Mia,,,Noor,,,Oli,,\n1,2,3,4,5,6,7,,9,J\n", "Row 2: A hand is three cards"),
        *(
            (f"{BY_ROUND}{row}\n1,{M1},{N1},{O1}\n2,{M2},{N2},\n", "Row 4: If this row names the")
            for row in ("Rematch,Oli,Mia,Noor", ",Pat,Quin,Ray", "Again,Pat,Quin,Ray", ",,Pat,")
        ),
        (BY_ROUND + BY_ROUND.replace("Round", "11 Septmber 2026"), "Row 4: “11 Septmber 2026”"),
        (BY_PLAYER + BY_PLAYER.replace("Player", "11/9"), "Row 5: “11/9” is not a date"),
    ],
    ids=lambda value: value if value.startswith("Row ") else "",
)
def test_a_row_that_may_hold_a_hand_or_a_name_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


@pytest.mark.parametrize("header", ["Game,Pat,Quin,Ray", "Round,007,Quin,Ray"])
def test_a_later_header_is_not_taken_for_a_note(header):
    text = BY_ROUND + BY_ROUND.replace("Round,Mia,Noor,Oli", header)
    assert play(read_sheet(text.encode()).games[1])[0].names == header.split(",")[1:]
