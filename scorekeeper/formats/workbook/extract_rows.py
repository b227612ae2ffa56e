"""A script: reads a workbook from standard input, and writes each tab's name and rows.

A row is a JSON list on a line of its own. A zero byte ends the name, and the rows. The argument
is the most bytes to unpack, and to write. It imports nothing of the scorekeeper, to start quickly.
"""

import io
import json
import sys
import zipfile
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NoReturn

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

ZIP = b"PK\x03\x04"
OLD_EXCEL = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
TOO_LARGE = 3
MOST_TABS = 200
MOST_MEMORY = 280 * 1024 * 1024

_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def convert(data: bytes, most: int) -> None:
    if data.startswith(ZIP):
        _check_unpacked_size(data, most)
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    shown = [
        tab.name
        for tab in book.sheets_metadata
        if tab.visible == SheetVisibleEnum.Visible and tab.typ == SheetTypeEnum.WorkSheet
    ]
    if len(shown) > MOST_TABS:
        _refuse()
    for name in shown:
        text = _rows(book.get_sheet_by_name(name), most)
        most -= len(text)
        if '"' in text:  # Otherwise no row has a cell.
            for part in (name, text):
                sys.stdout.buffer.write(part.replace("\0", "").encode(errors="replace") + b"\0")


def _check_unpacked_size(data: bytes, most: int) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as packed:
        if sum(member.file_size for member in packed.infolist()) > most:
            _refuse()
        # A member that is larger than it claims fails its checksum.
        if packed.testzip():
            raise zipfile.BadZipFile


def _rows(tab: CalamineSheet, most: int) -> str:
    if not tab.start:
        return ""
    text = io.StringIO()
    for row in tab.iter_rows():
        cells = list(map(_as_text, row)) if any(cell != "" for cell in row) else []
        print(_to_json(cells), file=text)
        if text.tell() > most:
            _refuse()
    return text.getvalue()


def _as_text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, datetime):
        # A fraction of a day can come out a moment short of the minute that was typed.
        return (cell + timedelta(seconds=0.5)).isoformat(" ", "seconds")
    return str(cell).replace("\r", "").replace("\0", "")


def _cap_memory() -> None:
    if sys.platform != "win32":
        import resource

        # It fails where the cap is lower already.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _refuse() -> NoReturn:
    sys.exit(TOO_LARGE)


if __name__ == "__main__":
    _cap_memory()
    try:
        convert(sys.stdin.buffer.read(), int(sys.argv[1]))
    except MemoryError:
        _refuse()
