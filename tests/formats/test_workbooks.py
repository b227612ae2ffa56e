"""A workbook reads as its cells would in a CSV file, and one that is too large is refused."""

import io
import sys
import zipfile
from datetime import date, time

import pytest

from scorekeeper.formats.sheet.reading import read_sheet
from scorekeeper.formats.workbook.tabs import read_tabs
from scorekeeper.refusals import Refusal
from tests.clients import body, refusal
from tests.formats.files import counts, places, send
from tests.formats.workbooks import WORKBOOKS, as_ods, as_xlsx
from tests.web.security.test_limits import capped_club

FINAL = [["Round", "Mia", "Noor"], [1, "2H 4H 6H", "3C 5C 9C"]]
RESULT = "game,place,player,total\n1,1,Mia,12\n1,2,Noor,17\n"
every_kind = pytest.mark.parametrize("write", WORKBOOKS.values(), ids=WORKBOOKS)


def repacked(data, member, old, new):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(file, "w", 8) as packed:
        assert old in source.read(member)
        for name in source.namelist():
            packed.writestr(name, source.read(name).replace(old, new if name == member else old, 1))
    return file.getvalue()


@every_kind
def test_dates_times_and_numbers_are_read_as_the_cells_they_are(club, write):
    rows = [
        ["Date", "Time", "Round", "Player", "Card 1", "Card 2", "Card 3"],
        [date(2025, 4, 3), time(21, 40), 1, "Mia", 2, 10, "J"],
        ["", "", "", "Noor", 9, "Q", "A"],
    ]
    assert counts(send(club, write(Games=rows))) == (1, 0)
    (game,) = club.ok("GET", "/games")["games"]
    assert game["played_at"] == "2025-04-03T21:40:00Z"
    assert [player["total"] for player in game["players"]] == [23, 36]


@every_kind
def test_a_fault_names_the_row_that_the_spreadsheet_shows(write):
    rows = [[], [], ["", "", *FINAL[0]], [], ["", "", 1, "2H 4H 6H", "3C 5C 9X"]]
    with pytest.raises(Refusal) as refused:
        places(write(Games=rows))
    assert str(refused.value.message).startswith("Row 5: “9X”")


@every_kind
def test_a_tab_or_a_line_break_in_a_cell_keeps_its_cards_apart(write):
    assert read_tabs(write(Games=[["2\t3\n4"]])) == [("Games", b'["2\\t3\\n4"]\n')]


def test_each_tab_that_is_a_sheet_is_read_and_the_others_are_named():
    file = read_sheet(as_xlsx(Rules=[["Lowest wins"]], May=FINAL, June=FINAL, Empty=[]))
    assert [game.title for game in file.games] == ["May #1", "June #1"]
    assert list(map(str, file.warnings())) == [
        "Tab “Rules” is not a score sheet, so it is ignored."
    ]


def test_a_tab_with_hands_is_never_left_out():
    with pytest.raises(Refusal, match=r"Tab “June”: Row 1: .* Round column.* hide it"):
        places(as_xlsx(May=FINAL, June=[row[1:] for row in FINAL]))


def test_a_tab_that_is_named_after_half_a_date_is_refused():
    with pytest.raises(Refusal) as refused:
        places(as_xlsx(**{"4 Sep 2026": FINAL, "Sep 11": FINAL}))
    assert str(refused.value.message).startswith("Tab “Sep 11”: “Sep 11” is not a date")


def test_a_title_of_several_lines_is_one_row():
    rows = [['The "big"\nnight'], FINAL[0], [1, "2H 4H 6H", "3C 5C 9X"]]
    with pytest.raises(Refusal, match="Row 3: “9X”"):
        places(as_xlsx(Games=rows))


def test_a_fault_names_its_tab(club):
    data = as_xlsx(May=FINAL, June=[FINAL[0], [1, "2H 4H 6H", "2H 5C 9C"]])
    assert body(send(club, data))["detail"].startswith("Tab “June”: Row 2: 2H is already out")


def test_a_hidden_tab_is_not_read():
    data = as_xlsx(Old=FINAL, New=FINAL)
    assert (
        places(repacked(data, "xl/workbook.xml", b'state="visible"', b'state="hidden"')) == RESULT
    )


@every_kind
def test_a_workbook_cut_short_is_refused(write):
    data = write(Games=FINAL)
    with pytest.raises(Refusal, match="workbook is damaged"):
        places(data[: len(data) // 3])


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can cap a process's memory.")
def test_small_workbooks_that_unpack_to_gigabytes_are_refused_under_a_cap(tmp_path):
    xlsx, tab = as_xlsx(Games=FINAL), "xl/worksheets/sheet1.xml"
    far_cell = b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'
    repeated = b'<table:table-row table:number-rows-repeated="1000000"><table:table-cell '
    repeated += b'table:number-columns-repeated="90" office:value-type="float" office:value="1"/>'
    swollen = [
        repacked(xlsx, tab, b"</sheetData>", b" " * 70_000_000 + b"</sheetData>"),
        repacked(xlsx, tab, b"</sheetData>", far_cell),
        repacked(as_ods(Games=FINAL), "content.xml", b"<table:table-row>", repeated),
    ]
    with capped_club(tmp_path / "data") as club:
        for data in swollen:
            assert len(data) < 100_000
            assert refusal(send(club, data)) == (413, "too_large")
        assert counts(send(club, xlsx)) == (1, 0)
