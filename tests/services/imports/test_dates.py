"""The dates and times of an imported sheet, and what is said about doubtful ones."""

import io

import pytest

from scorekeeper.services import clock
from tests.clients import Club, InProcess, Phone, body, words
from tests.formats.files import counts, send
from tests.formats.sheet.test_error_messages import HANDS, filled
from tests.formats.sheet.test_layouts import BY_HAND, BY_PLAYER, BY_ROUND
from tests.formats.workbooks import as_xlsx
from tests.history import FIRST_SEAT_WINS, add_games
from tests.services.imports.steps import asked
from tests.table import G


def finals(*cells, header="Date"):
    """A game of two rows for each cell, so that the first begins in row 2 and the next in row 4."""
    rows = (
        f"{number},{cell},1,Mia,2 3 {number + 3}\n{number},{cell},1,Noor,J Q K\n"
        for number, cell in enumerate(cells, 1)
    )
    return f"Game,{header},round,player,cards\n" + "".join(rows)


def times(club):
    return [game["played_at"][:16] for game in reversed(club.ok("GET", "/games")["games"])]


@pytest.mark.parametrize(
    "cells",
    [
        ("2025-05-23,23:10", "2025-05-24,00:45"),
        ("2025-05-23,11:10 PM", "2025-05-23,12:45 am"),
        ("23.05.2025,23.10", "24.05.2025,0.03125"),
    ],
)
def test_a_separate_time_keeps_both_games_in_their_night(club, cells):
    assert body(send(club, finals(*cells, header="Date,Time")))["warnings"] == []
    assert times(club) == ["2025-05-23T23:10", "2025-05-24T00:45"]
    assert {str(clock.night_of(f"{at}Z", "UTC")) for at in times(club)} == {"2025-05-23"}


@pytest.mark.parametrize("grid", [BY_ROUND, BY_PLAYER])
@pytest.mark.parametrize(
    "layout",
    [
        "Sharks\n23 May 2025\n{header}\n{game}{other}\n30 May 2025\n{header}\n{game}",
        "{header}\nDate:,2025-05-23\n{game}{other},2025-05-30\n{game}",
        "Game 1,23.05.2025\n{header}\n{game}{other}Game 3,30.05.2025\n{game}",
    ],
)
def test_a_date_above_a_grid_holds_for_the_games_below_it(club, grid, layout):
    header, _, game = grid.partition("\n")
    file = layout.format(header=header, game=game, other=game.replace("2H", "2D"))
    send(club, file, "?similar=add")
    assert times(club) == ["2025-05-23T12:00", "2025-05-23T12:00", "2025-05-30T12:00"]


def test_a_date_may_stand_in_the_corner_of_a_header(club):
    send(club, "".join(BY_ROUND.replace("Round", day) for day in ("5/23/25", "5/30/25")))
    assert times(club) == ["2025-05-23T12:00", "2025-05-30T12:00"]


def test_a_tab_s_name_dates_its_games_unless_it_has_a_column_of_dates(club):
    texts = {"23 May 2025": BY_HAND, "2025-05-30": BY_ROUND, "2025-06-01": finals("2025-06-06")}
    tabs = {name: [row.split(",") for row in text.splitlines()] for name, text in texts.items()}
    send(club, as_xlsx(**tabs))
    assert times(club) == ["2025-05-23T12:00", "2025-05-30T12:00", "2025-06-06T12:00"]


@pytest.mark.parametrize("headers", [("Date,Notes", "Date,Time"), ("Date,Time", "Date,Notes")])
def test_a_time_after_midnight_does_not_make_another_game(club, headers):
    sheets = (finals("2025-05-23,23:10", "2025-05-23,00:45", header=each) for each in headers)
    assert [counts(send(club, sheet)) for sheet in sheets] == [(2, 0), (0, 2)]


def test_a_game_may_run_past_midnight(club):
    rows = "2025-05-23,23:58,1,Mia,2 3 4\n2025-05-24,00:01,1,Noor,5 6 7\n"
    send(club, "date,time,round,player,cards\n" + rows)
    assert times(club) == ["2025-05-23T23:58"]


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        (
            ["2025-05-02", "2015-05-09", "2025-05-16"],
            "Row 4: “2015-05-09” in column Date does not fit",
        ),
        (["2015-05-02", "2025-05-09", "2025-05-16"], "Row 2: “2015-05-02”"),
        (["2025-03-04", "2025-11-03", "2025-03-18", "2025-03-25"], "Row 4: “2025-11-03”"),
        (["2025-03-25", "2025-03-18", "2025-01-11", "2025-03-04"], "Row 6: “2025-01-11”"),
    ],
)
def test_a_program_is_warned_of_a_doubtful_date_and_it_is_imported(club, cells, said):
    answer = body(send(club, finals(*cells)))
    assert answer["added"] == len(cells)
    assert answer["warnings"][0].startswith(said)


@pytest.mark.parametrize(
    "cells",
    [
        ["02/05/2025", "09/05/2025", "16/05/2025"],
        ["2025-05-16", "2025-05-09", "2025-05-02"],
        ["2023-01-06", "2023-01-13", "2025-05-02", "2025-05-09"],
    ],
)
def test_dates_in_step_get_no_warning(club, cells):
    assert body(send(club, finals(*cells)))["warnings"] == []


@pytest.mark.usefixtures("evening")
@pytest.mark.parametrize(
    ("cell", "taken"),
    [
        ("2026-09-19", True),
        ("2026-09-19 19:59", True),
        ("2026-09-19 20:01", False),
        ("2026-09-20", False),
    ],
)
def test_a_date_more_than_a_day_ahead_is_refused_with_its_row(club, cell, taken):
    response = send(club, finals("2026-09-11", cell))
    assert response.status_code == (200 if taken else 422)
    assert taken or body(response)["detail"] == f"Row 4: “{cell}” in column Date is in the future."


@pytest.mark.parametrize(("order", "first"), [("month-first", "05-02"), ("day-first", "02-05")])
def test_one_odd_date_does_not_settle_the_order_unasked(club, order, first):
    file = finals("05/02/2025", "05/09/2025", "16/05/2025")
    assert asked(club, file) == ["date_order"]
    send(club, file, f"?date_order={order}")
    assert times(club)[0] == f"2025-{first}T12:00" and "2025-05-16T12:00" in times(club)


@pytest.mark.parametrize("path", ["/export.csv", "/export.json"])
def test_an_export_from_another_zone_says_what_becomes_of_its_nights(app, store, path):
    source, club = (
        Club(InProcess(app), name="Sharks", timezone=z)
        for z in ("America/New_York", "Europe/Berlin")
    )
    evening = [
        ("2025-05-24T00:00:00Z", ["Ann", "Bob"]),
        ("2025-05-24T01:00:00Z", ["Ann", "Bob"]),
        ("2025-05-24T04:30:00Z", ["Bob", "Ann"]),
    ]
    add_games(store, source, [(at, names, FIRST_SEAT_WINS) for at, names in evening])
    export = source.call("GET", path).data
    (said,) = body(send(club, export, "?dry_run"))["warnings"]
    assert "Nights: 2 instead of 1" in said and "champion changes: 1" in said
    page = Phone(app, club.key).post(
        f"/clubs/{club.id}/data", {"file": (io.BytesIO(export), "f"), "confirm": ""}
    )
    assert "Nights: 2 instead of 1" in words(page) and times(club) == []
    same_zone = Club(InProcess(app), timezone="America/Toronto")
    assert body(send(same_zone, export))["warnings"] == []


@pytest.mark.parametrize(
    ("row", "told_in"),
    [
        *((row, "detail") for row in ("13 Marhc", "Mrach 13", "13th", "Fri13")),
        *((row, "warnings") for row in ("week after", "Christmas")),
        *((row, None) for row in ("Game 2", "Mia wins", "# Pizza", "---", "Total")),
    ],
)
def test_a_row_that_stands_like_a_date_is_not_passed_over(club, row, told_in):
    file = f"Round,Mia,Noor\n6 March 2026\n1,2 3 4,5 6 7\n{row}\n1,8 9 10,J Q K\n"
    answer = body(send(club, file))
    assert f"Row 4: “{row}”" in str(answer[told_in]) if told_in else answer["warnings"] == []


def test_dates_in_both_orders_name_both_rows(club):
    detail = body(send(club, finals("16/05/2025", "05/23/2025")))["detail"]
    assert detail.startswith("Row 4:") and detail.endswith("See row 2.")


def test_a_date_on_the_rows_of_game_1_only(club):
    answer = body(send(club, filled(HANDS * 2, ["2025-05-23"] * 9)))
    assert answer["undated"] == 1
    assert answer["warnings"][0] == "Row 11: Column date has no date for this game."


def test_a_date_dragged_down_the_column(club):
    detail = body(send(club, filled(HANDS, [f"2025-05-{day}" for day in range(10, 30)])))["detail"]
    assert detail.startswith("Row 3: Column date disagrees with row 2 of the same game. A game has")


def test_an_export_has_the_local_time_which_import_ignores(app):
    club, other = Club(InProcess(app), timezone="Asia/Kolkata"), Club(InProcess(app))
    club.ok("PATCH", f"/games/{club.play(G)['id']}", {"played_at": "2025-05-23T19:00:00Z"})
    text = club.call("GET", "/export.csv").text
    header, first, *_ = text.splitlines()
    assert header.split(",")[12:14] == ["place", "local_time"]
    assert first.split(",")[13] == "2025-05-24 00:30:00"
    answer = send(other, text.replace("2025-05-24 00:30", "2020-01-01 10:00"))
    assert (counts(answer), body(answer)["warnings"]) == ((1, 0), [])
    assert times(other) == ["2025-05-23T19:00"]
