import subprocess
import sys
from datetime import date

import pytest
from babel.dates import format_date

from scorekeeper.formats.sheet.dates import AmbiguousDate, find_order, read_date
from scorekeeper.languages import LANGUAGES
from scorekeeper.refusals import Invalid
from tests.formats.files import FORMAT_1


def read_all(*cells):
    written = [read_date(cell) for cell in cells]
    order = find_order(enumerate(written, 2))
    return [each.under(order).isoformat() for each in written]


@pytest.mark.parametrize(
    "typed",
    [
        *("2026-03-06", "2026/3/6", "2026.03.06", "20260306", "2026-03-06 00:00:00", "46087"),
        *("06.03.2026", "6.3.26", "6. 3. 2026", "6 March 2026", "6-Mar-26", "06MAR2026"),
        *("March 6th, 2026", "Friday, Mar. 6, 2026", "the 6th of March 2026", "2026-Mar-06"),
        "Fri Mar 06 2026 00:00:00 GMT+0100 (Central European Standard Time)",
        "Fri Mar 06 2026 00:00:00 GMT-0800",
        *("6 марта 2026 г.", "пт, 6 мар. 2026", "den 6. März 2026", "el 6 de marzo del 2026"),
    ],
)
def test_spellings_of_a_day(typed):
    assert read_all(typed) == ["2026-03-06"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2026-03-06T19:12:00Z", "2026-03-06T19:12:00+00:00"),
        ("2026-03-06T00:00:00.250Z", "2026-03-06T00:00:00+00:00"),
        ("20260306T191200Z", "2026-03-06T19:12:00+00:00"),
        ("2026-03-06 19:12:00-05:00", "2026-03-06T19:12:00-05:00"),
        ("Fri, 06 Mar 2026 19:12:00 +0530", "2026-03-06T19:12:00+05:30"),
        ("2026-03-06 19:12 UTC", "2026-03-06T19:12:00+00:00"),
        ("2026-03-06 19:12", "2026-03-06T19:12:00"),
        ("March 6, 2026 at 7:12\u202fPM", "2026-03-06T19:12:00"),
        ("6 March 2026, 7pm", "2026-03-06T19:00:00"),
        ("3/25/26 12:20 a.m.", "2026-03-25T00:20:00"),
        (
            "Fri Mar 06 2026 19:12:00 GMT+0300 (Москва, стандартное время)",
            "2026-03-06T19:12:00+03:00",
        ),
        ("46087,8", "2026-03-06T19:12:00"),
    ],
)
def test_spellings_of_a_time(typed, meant):
    assert read_all(typed) == [meant]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_month_in_every_language(language):
    days = [date(2026, month, 3) for month in range(1, 13)]
    typed = [format_date(day, "full", language) for day in days]
    assert read_all(*typed) == [day.isoformat() for day in days]


def test_neither_the_app_nor_an_export_loads_dateparser():
    script = (
        "import sys, scorekeeper.app, scorekeeper.cli as cli; cli.main(sys.argv[1:]);"
        "sys.exit('dateparser' in sys.modules)"
    )
    command = [sys.executable, "-c", script, "score", FORMAT_1 / "sheet.csv"]
    done = subprocess.run(command, capture_output=True, timeout=60)
    assert (done.returncode, done.stdout[:10]) == (0, b"game,place")


def test_another_row_settles_the_order():
    assert read_all("03/04/2026", "25/03/2026") == ["2026-04-03", "2026-03-25"]
    assert read_all("03/04/2026", "03/25/2026") == ["2026-03-04", "2026-03-25"]
    assert read_all("04/04/2026") == ["2026-04-04"]


def test_with_nothing_to_go_by_both_readings_are_named():
    with pytest.raises(AmbiguousDate, match=r"Row 3: .* could be 2026-04-03 or 2026-03-04"):
        read_all("2026-03-25", "03/04/2026")


@pytest.mark.parametrize(
    "typed",
    [
        *("Friday", "6 March", "March 2026", "31/02/2026", "26-03-06", "2026", "19:12", "6/3/202"),
        *(
            "2026-03-06 25:00",
            "2026-03-06 19:12 CET",
            "2026-03-06 19:12+99",
        ),
        *("yesterday", "2 days 3 hours ago", "Fri 6/3", "5-6 March 2026", "6 March 2026 evening"),
        *("2026/25/3", "Fri 26-03-06", "1772824320"),
        *("0001-01-01", "9999-12-31T23:59:59-23:00", "1899-12-31", "6 March -2026 March"),
    ],
)
def test_anything_else_is_refused(typed):
    with pytest.raises(Invalid, match=r"not a date|not between 1900 and 2199"):
        read_date(typed)
