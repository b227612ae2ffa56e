"""Fuzzes the sheet reader with atheris:

    python -m tests.fuzz.sheet -max_total_time=600 -timeout=2

Any bytes must be refused with a printable message, or be read as sound games that read the
same when they are exported again.
"""

import csv
import io
import sys

import atheris

with atheris.instrument_imports(include=["scorekeeper.formats", "scorekeeper.game"]):
    from scorekeeper.formats.sheet.dates import find_order
    from scorekeeper.formats.sheet.games import date_of, play_rows
    from scorekeeper.formats.sheet.rows import read_rows
    from scorekeeper.formats.sheet.writing import write_sheet
    from scorekeeper.game.audit import audit
    from scorekeeper.game.record import Game
    from scorekeeper.game.refusals import Refusal

from scorekeeper.services.transfer.incoming import open_file
from tests.formats.files import FORMAT_1

EXPORT = list(csv.reader(io.StringIO((FORMAT_1 / "sheet.csv").read_text("utf-8-sig"))))
CELLS = [
    *("", "0", "1", "2", "3", "4", "9", "x", "as-played", "table", "ask", "fresh", "Ann", "dee"),
    *("K K K", "9 10 J", "8 9 K", "K 9 8", "joker=5 2 3", "2S 3S 4S", "'=1", "card1", "date"),
    *("03/04/2026", "3/25/26 7:05 pm", "46087.5", "6 марта 2026", "1900-01-01 00:00+23:59"),
]


def edited(data):
    """Random bytes are seldom a whole game, so half the inputs are edits to a real export."""
    first = [1, 10, 19, 24][data[0] % 4]
    rows = [list(row) for row in EXPORT if row[0] in ("game", EXPORT[first][0])]
    source = atheris.FuzzedDataProvider(data[1:])
    while source.remaining_bytes() and len(rows) > 1:
        row = source.PickValueInList(rows[1:])
        column, edit = source.ConsumeIntInRange(0, 12), source.ConsumeIntInRange(0, 6)
        if edit == 0:
            rows.remove(row)
        elif edit == 1:
            rows.append(list(row))
        elif edit == 2:
            rows[0][column] = f"ignored {column}"
        else:
            cell = source.PickValueInList(CELLS) if edit % 2 else source.ConsumeString(24)
            for each in [row] if edit < 5 else rows[1:]:
                each[column] = cell
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode(errors="replace")


def read(data):
    data = edited(data[1:]) if data[1:] and data[0] % 2 else data[1:]
    try:
        games = list(read_rows(data).values())
        played = [play_rows(rows) for rows in games]
        order = find_order((r.number, r.played_at) for rows in games for r in rows if r.played_at)
        if any(date_of(rows, order) for rows in games):
            list(open_file(data, "Pacific/Kiritimati", None).games)
    except Refusal as refusal:
        assert len(str(refusal.message)) < 1000 and "\x1b" not in str(refusal.message), data
        return
    for sheet, journal in played:
        assert audit(sheet.names, journal) == sheet, data
        exported = "".join(write_sheet([Game("1", "", "2026-03-06T19:12:00Z", [], [], sheet)]))
        assert play_rows(read_rows(exported.encode())["1"])[0] == sheet, data


if __name__ == "__main__":
    atheris.Setup(sys.argv, read)
    atheris.Fuzz()
