"""The layout with the columns round, player and cards, as an export has it."""

from typing import NamedTuple

from scorekeeper.formats.sheet.cell_parsing import SINGLE_CARDS, Cells
from scorekeeper.formats.sheet.columns import Columns
from scorekeeper.formats.sheet.headings import Heading


class Line(NamedTuple):
    """A row with hands. `header` is the number of the nearest header above it."""

    number: int
    hands: list[Cells]
    header: int
    heading: Heading | None


class RowPerHand:
    """The simplest layout, and the methods that the grids override."""

    def __init__(self, columns: Columns) -> None:
        self.columns = columns

    def takes_as_header(self, number: int, row: list[str]) -> bool:
        """Whether the row repeats the header, as in two files that were joined."""
        at = self.columns.at["round"]
        return at < len(row) and row[at] == self.columns.titles[at]

    def hands(self, number: int, row: list[str], cells: Cells) -> list[Cells]:
        return [cells] if any(map(cells.get, ("player", "cards", *SINGLE_CARDS))) else []

    def begins_a_game(self, so_far: list[Line], ahead: list[Line]) -> bool:
        """Whether `ahead` begins with another game than `so_far`, where no column says so."""
        return False
