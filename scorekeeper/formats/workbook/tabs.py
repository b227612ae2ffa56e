"""Has a workbook read in a process of its own.

A few hundred bytes can name a cell so far out that the library asks for gigabytes and, failing to
get them, ends its process. That must not be the server's.
"""

import re
import subprocess
import sys
from collections.abc import Iterator

from scorekeeper.formats.limits import LARGEST_FILE, TooLarge
from scorekeeper.formats.workbook import extract_rows
from scorekeeper.message import Message, quoted
from scorekeeper.refusals import Invalid

MOST_SECONDS = 120
# The library's last words when a tab spans too many cells.
_OUT_OF_ROOM = re.compile(rb"memory allocation|Cell limit exceeded")


def is_workbook(data: bytes) -> bool:
    return data.startswith((extract_rows.ZIP, extract_rows.OLD_EXCEL))


def read_tabs(data: bytes) -> list[tuple[str, bytes]]:
    """The name of each visible tab that is not empty, and its rows, a JSON list to a line."""
    # -P keeps the script's own folder off the import path.
    command = [sys.executable, "-P", extract_rows.__file__, str(LARGEST_FILE)]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=MOST_SECONDS)
    except subprocess.TimeoutExpired:
        raise _too_large() from None
    if done.returncode == extract_rows.TOO_LARGE or _OUT_OF_ROOM.search(done.stderr):
        raise _too_large()
    if done.returncode:
        raise Invalid(
            Message(
                "That workbook is damaged, has a password, or is not .xlsx, .xls or .ods. "
                "In the spreadsheet, choose Save as or Download, then CSV, and use that file."
            )
        )
    parts: Iterator[bytes] = iter(done.stdout.split(b"\0"))
    return [(quoted(name.decode()), text) for name, text in zip(parts, parts, strict=False)]


def _too_large() -> TooLarge:
    return TooLarge(
        Message(
            "That workbook is too large: the most is 64 MB unpacked, and 200 tabs. "
            "Save its games as CSV, and use that file."
        )
    )
