"""Parts a CSV file into rows of cells, and finds the header among them."""

import csv
from collections.abc import Iterator
from io import TextIOWrapper
from itertools import chain, islice

from scorekeeper.formats.csv.columns import Columns
from scorekeeper.formats.csv.faults import at_row
from scorekeeper.formats.csv.header import find_header, parted
from scorekeeper.formats.csv.values import PADDING
from scorekeeper.formats.decoding import open_text
from scorekeeper.formats.limits import TooLarge
from scorekeeper.giving_way import give_way
from scorekeeper.message import Message

TITLE_ROWS = 100
LONGEST_ROW = 64 * 1024
# A spreadsheet may save all of its 1,048,576 rows, though they are empty.
MOST_ROWS = 1_100_000


class Table:
    """A sheet's header, and the rows below it, which can be walked more than once.

    `above` are the rows before the header, and `name` is that of a workbook's tab.
    """

    def __init__(self, data: bytes, encoding: str, name: str = "") -> None:
        self._data, self._encoding, self.name = data, encoding, name
        top = list(islice(self._lines(), TITLE_ROWS))
        self.header = find_header(top)
        self.above = list(parted(top[: self.header.number - 1], self.header.delimiter))
        number, cells = next(self._from_header())
        self.columns = Columns(cells, number, self.header)

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """The number and the trimmed cells of each row that is not empty."""
        return islice(self._from_header(), 1, None)

    def _lines(self) -> "_Lines":
        return _Lines(open_text(self._data, self._encoding))

    def _from_header(self) -> Iterator[tuple[int, list[str]]]:
        number = self.header.number
        lines = self._lines()
        top = list(islice(lines, TITLE_ROWS))
        # Strict, because a quote left open in a note would swallow every game below it.
        reader = csv.reader(
            chain(top[number - 1 :], lines),
            delimiter=self.header.delimiter,
            skipinitialspace=True,
            strict=True,
        )
        try:
            for row in reader:
                lines.length = 0
                if any(row):
                    yield number, [cell.strip(PADDING) for cell in row]
                number += 1
        except csv.Error:
            cause = Message("A quote is left open, or text follows a closing quote.")
            raise at_row(number, cause) from None


class _Lines(Iterator[str]):
    """The text's lines. `length` is that of the row being read, which quotes can prolong."""

    def __init__(self, text: TextIOWrapper) -> None:
        self.text, self.count, self.length = text, 0, 0

    def __next__(self) -> str:
        line = self.text.readline(LONGEST_ROW + 1)
        if not line:
            raise StopIteration
        self.count += 1
        # The top lines are read ahead, before anyone knows where their rows end.
        if self.count <= TITLE_ROWS:
            self.length = 0
        self.length += len(line)
        self._check_limits()
        if not self.count % 100:
            give_way()
        return line

    def _check_limits(self) -> None:
        if self.length > LONGEST_ROW:
            cause = Message("The row is too long for a score sheet, or a quote is left open.")
            raise at_row(self.count, cause)
        if self.count > MOST_ROWS:
            raise TooLarge(Message("That file has more rows than a spreadsheet can hold."))
