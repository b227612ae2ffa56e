"""Parts a CSV file into rows, and gives the cells under its header by column."""

import csv
import time
from collections.abc import Iterator
from io import TextIOWrapper
from itertools import chain, islice

from scorekeeper.formats.decoding import find_encoding, open_text
from scorekeeper.formats.limits import TooLarge
from scorekeeper.formats.sheet.dates import is_date
from scorekeeper.formats.sheet.faults import at_row
from scorekeeper.formats.sheet.header import (
    DELIMITERS,
    PADDING,
    SINGLE_CARDS,
    find_columns,
    find_header,
    may_hold_dates,
)
from scorekeeper.formats.sheet.values import headed
from scorekeeper.game.message import Message

TITLE_ROWS = 100
LONGEST_ROW = 64 * 1024
# A spreadsheet may save all of its 1,048,576 rows, though they are empty.
MOST_ROWS = 1_100_000


def read_table(data: bytes) -> Iterator[tuple[int, dict[str, str]]]:
    """The number and the known cells of each row that names a player or cards.

    A row above it that only gives the game, its date, its rules or the round fills its empty cells.
    """
    lines = _Lines(open_text(data, find_encoding(data)))
    top = list(islice(lines, TITLE_ROWS))
    number, delimiter = find_header(top)
    rows = _rows(lines, chain(top[number - 1 :], lines), delimiter, number)
    _, header = next(rows)
    columns = find_columns(header, number)
    undecided = [] if "played_at" in columns else may_hold_dates(header)
    heading: dict[str, str] = {}
    for number, row in rows:
        if any(cell.strip(PADDING) for cell in row[len(header) :]):
            cause = Message(
                "There are more cells than headers. Put quotes round text that holds “%(mark)s”.",
                mark=delimiter,
            )
            raise at_row(number, cause)
        if dated := [at for at in undecided if at < len(row) and is_date(row[at].strip(PADDING))]:
            columns["played_at"], undecided = dated[0], []
        cells = {name: row[at].strip(PADDING) for name, at in columns.items() if at < len(row)}
        if not any(cells.get(name) for name in ("player", "cards", *SINGLE_CARDS)):
            _check_is_a_note(row[0], number)
            heading = _under(heading, headed(cells))
        # Two files that were joined have the header twice.
        elif cells.get("round") != header[columns["round"]].strip(PADDING):
            yield number, _under(heading, cells)
            heading = {}
            undecided = [at for at in undecided if at >= len(row) or not row[at].strip(PADDING)]


def _under(heading: dict[str, str], cells: dict[str, str]) -> dict[str, str]:
    # A row of sums below one game looks like a heading too, but not like the next game's.
    if not heading or ("game" in heading and cells.get("game") not in (None, "", heading["game"])):
        return cells
    return heading | {column: text for column, text in cells.items() if text}


class _Lines(Iterator[str]):
    """The text's lines. `length` is that of the row being read, which quotes can prolong."""

    def __init__(self, text: TextIOWrapper) -> None:
        self.text, self.count, self.length = text, 0, 0

    def __next__(self) -> str:
        line = self.text.readline(LONGEST_ROW + 1)
        if not line:
            raise StopIteration
        self.count += 1
        self.length = len(line) + (self.length if self.count > TITLE_ROWS else 0)
        if self.length > LONGEST_ROW:
            cause = Message("The row is too long for a score sheet, or a quote is left open.")
            raise at_row(self.count, cause)
        if self.count > MOST_ROWS:
            raise TooLarge(Message("That file has more rows than a spreadsheet can hold."))
        if not self.count % 100:
            time.sleep(0)  # Under gevent, nothing else in this process runs until we yield.
        return line


def _rows(
    lines: _Lines, text: Iterator[str], delimiter: str, number: int
) -> Iterator[tuple[int, list[str]]]:
    # Strict, because a quote left open in a note would swallow every game below it.
    reader = csv.reader(text, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for row in reader:
            lines.length = 0
            if any(row):
                yield number, row
            number += 1
    except csv.Error:
        cause = Message("A quote is left open, or text follows a closing quote.")
        raise at_row(number, cause) from None


def _check_is_a_note(first_cell: str, number: int) -> None:
    """A row without a hand is passed over, unless it is one saved with another delimiter."""
    for delimiter in DELIMITERS:
        parts = first_cell.split(delimiter, 20)
        if len(parts) > 2 and any(len(part) == 1 and part.isdigit() for part in parts):
            raise at_row(number, Message("The cells are not parted as those of the header are."))
