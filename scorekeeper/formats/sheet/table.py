"""A sheet as a table: its header, its columns and the rows below."""

from collections.abc import Iterator
from itertools import islice

from scorekeeper.formats.sheet.columns import Columns
from scorekeeper.formats.sheet.header import find_header
from scorekeeper.formats.sheet.row_sources import Source


class Table:
    """A sheet's header, and the rows below it, which can be walked more than once.

    `above` are the rows before the header, and `name` is that of a workbook's tab.
    """

    def __init__(self, source: Source, name: str = "") -> None:
        self._source, self.name = source, name
        self.header = find_header(source)
        self.above = list(source.top_rows(self.header.delimiter, 0, self.header.number - 1))
        number, cells = next(self._from_header())
        self.columns = Columns(cells, number, self.header)

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """The number and the trimmed cells of each row that is not empty."""
        return islice(self._from_header(), 1, None)

    def _from_header(self) -> Iterator[tuple[int, list[str]]]:
        return self._source.rows(self.header.delimiter, self.header.number)
