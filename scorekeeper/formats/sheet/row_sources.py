"""Where a sheet's rows come from: CSV text, or a workbook's tab."""

import csv
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice

from scorekeeper.formats.decoding import open_text
from scorekeeper.formats.limits import TooLarge
from scorekeeper.formats.sheet.cell_parsing import PADDING
from scorekeeper.formats.sheet.error_locations import at_row
from scorekeeper.giving_way import give_way
from scorekeeper.message import Message

DELIMITERS = ",;\t|"
TITLE_ROWS = 100
LONGEST_HEADER = 4096
MOST_COLUMNS = 256
LONGEST_ROW = 64 * 1024
# A spreadsheet may save all of its 1,048,576 rows, though they are empty.
MOST_ROWS = 1_100_000
TOO_LONG = Message("The row is too long for a score sheet, or a quote is left open.")


class CsvText:
    """`top` has the cells of the first lines by each delimiter, to look for the header in."""

    def __init__(self, data: bytes, encoding: str) -> None:
        self._data, self._encoding = data, encoding
        self.line_count = max(map(data.count, b"\n\r"))
        lines = [line[:LONGEST_HEADER] for line in islice(_Lines(data, encoding), TITLE_ROWS)]
        named = re.match(r'"?sep=([^" \n])', "".join(lines[:1]), re.IGNORECASE)
        self.top = {
            delimiter: [_parted(lines[at : at + 5], delimiter) for at in range(len(lines))]
            for delimiter in (named[1] if named else "") + DELIMITERS
        }

    def rows(self, delimiter: str, number: int) -> Iterator[tuple[int, list[str]]]:
        """The number and the trimmed cells of each row that is not empty, from `number` on."""
        lines = _Lines(self._data, self._encoding)
        top = list(islice(lines, TITLE_ROWS))
        # Strict, because a quote left open in a note would swallow every game below it.
        reader = csv.reader(
            chain(top[number - 1 :], lines), delimiter=delimiter, skipinitialspace=True, strict=True
        )
        try:
            for row in reader:
                lines.length = 0
                if any(row):
                    yield number, _trimmed(row)
                number += 1
        except csv.Error:
            cause = Message("A quote is left open, or text follows a closing quote.")
            raise at_row(number, cause) from None


class TabRows:
    """The same for a tab, whose rows need no delimiter.

    They stay packed, a JSON list to a line: as Python's lists they take ten times the memory.
    """

    def __init__(self, packed: bytes) -> None:
        self._packed = packed
        self.line_count = packed.count(b"\n")
        self.top = {"": [cells[:MOST_COLUMNS] for cells in islice(self._unpacked(), TITLE_ROWS)]}

    def rows(self, delimiter: str, number: int) -> Iterator[tuple[int, list[str]]]:
        numbered = islice(enumerate(self._unpacked(), 1), number - 1, None)
        return ((number, cells) for number, cells in numbered if any(cells))

    def _unpacked(self) -> Iterator[list[str]]:
        lines = _Lines(self._packed, "utf-8")
        for line in lines:
            lines.length = 0
            yield _trimmed(json.loads(line))


Source = CsvText | TabRows


def _parted(lines: Sequence[str], delimiter: str) -> list[str]:
    """The first line's cells. One may be wrapped onto the next lines, or have a stray quote."""
    for own, strict in ((lines, True), (lines[:1], False)):
        with suppress(csv.Error):
            reader = csv.reader(own, delimiter=delimiter, skipinitialspace=True, strict=strict)
            return _trimmed(next(reader)[:MOST_COLUMNS])
    return []


def _trimmed(row: list[str]) -> list[str]:
    return [cell.strip(PADDING) for cell in row]


class _Lines(Iterator[str]):
    """The text's lines. `length` is that of the row being read, which quotes can prolong."""

    def __init__(self, data: bytes, encoding: str) -> None:
        self.text, self.count, self.length = open_text(data, encoding), 0, 0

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
            raise at_row(self.count, TOO_LONG)
        if self.count > MOST_ROWS:
            raise TooLarge(Message("That file has more rows than a spreadsheet can hold."))
