"""Fuzzes the sheet reader with atheris:

    python -m tests.tools.fuzz.sheet -max_total_time=600 -timeout=2

Any bytes must be refused with a printable message, or be read as sound games that read the
same when they are exported again.
"""

import csv
import io
import sys

import atheris

with atheris.instrument_imports(include=["scorekeeper.formats", "scorekeeper.game"]):
    from scorekeeper.formats.decoding import encoding_question
    from scorekeeper.formats.sheet import date_checks
    from scorekeeper.formats.sheet.reading import read_sheet
    from scorekeeper.formats.sheet.replay import play
    from scorekeeper.formats.sheet.writing import write_sheet
    from scorekeeper.game.audit import audit
    from scorekeeper.game.game import Game
    from scorekeeper.refusals import Refusal

from scorekeeper.services.imports.incoming import open_file
from tests.formats.files import FORMAT_1
from tests.formats.sheet.test_layouts import SHEETS

EXPORT = list(csv.reader(io.StringIO((FORMAT_1 / "sheet.csv").read_text("utf-8-sig"))))
SOUND = [
    *([EXPORT[0], *(row for row in EXPORT if row[0] == EXPORT[at][0])] for at in (1, 10, 19, 24)),
    *(list(csv.reader(io.StringIO(text))) for text in SHEETS.values()),
]
CELLS = [
    *("went-home", "2 3 4 went-home", "out", "Final", "R2", "Total", "# a, b", "23:30", "time"),
    *("11 Septmber 2026", "Date: 6 March 2026", "11/9", "Winner", "Name", "5-6-7", "#N/A"),
    *("match", "game", "eaten", "2162-01-01", "2026-03-06", "2016-03-06"),
    *("", "0", "1", "2", "3", "4", "9", "x", "as-played", "table", "ask", "fresh", "Ann", "dee"),
    *("K K K", "9 10 J", "8 9 K", "K 9 8", "joker=5 2 3", "2S 3S 4S", "'=1", "card1", "date"),
    *("03/04/2026", "3/25/26 7:05 pm", "46087.5", "6 марта 2026", "1900-01-01 00:00+23:59"),
]


def edited(data):
    """Random bytes are seldom a whole game, so half the inputs are edits to a sound sheet."""
    rows = [list(row) for row in SOUND[data[0] % len(SOUND)]]
    source = atheris.FuzzedDataProvider(data[1:])
    while source.remaining_bytes() and len(rows) > 1:
        row = source.PickValueInList(rows[1:])
        column, edit = source.ConsumeIntInRange(0, 12), source.ConsumeIntInRange(0, 6)
        if edit == 0:
            rows.remove(row)
        elif edit == 1:
            rows.extend(list(each) for each in ([row] if column % 2 else rows[1:9]))
        elif edit == 2:
            rows[0][column : column + 1] = [source.PickValueInList(CELLS)]
        else:
            cell = source.PickValueInList(CELLS) if edit % 2 else source.ConsumeString(24)
            for each in [row] if edit < 5 else rows[1:]:
                each[column : column + 1] = [cell]
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode(errors="replace")


def read(data):
    check(edited(data[1:]) if data[1:] and data[0] % 2 else data[1:])


def check(data):
    encoding_question(data)
    try:
        file = read_sheet(data)
        played = [play(game) for game in file.games]
        date_checks.order_question(file.games)
        list(open_file(data, "Pacific/Kiritimati", {}, lambda question: None).games)
    except Refusal as refusal:
        assert len(str(refusal.message)) < 1000 and "\x1b" not in str(refusal.message), data
        return
    assert all(str(warning).isprintable() for warning in file.warnings()), data
    for sheet, journal in played:
        assert audit(sheet.names, journal) == sheet, data
        game = Game("1", "", "2026-03-06T19:12:00Z", [], [], sheet)
        again, _ = play(read_sheet("".join(write_sheet([game], "UTC")).encode()).games[0])
        assert _as_played(again) == _as_played(sheet), data


def _as_played(sheet):
    """A sheet says which round a leaver forfeited, but not when they stood up."""
    return sheet.names, sheet.rules, [(each.hands, each.ruling) for each in sheet.rounds]


if __name__ == "__main__":
    atheris.Setup(sys.argv, read)
    atheris.Fuzz()
