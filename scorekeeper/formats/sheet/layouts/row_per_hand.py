"""The layout with the columns round, player and cards, as an export has it."""

from scorekeeper.formats.sheet.header import SINGLE_CARDS
from scorekeeper.formats.sheet.layouts.row_kinds import Cells
from scorekeeper.formats.sheet.table import Table


class RowPerHand:
    """The simplest layout, and the methods that the grids override."""

    def __init__(self, table: Table) -> None:
        self.columns = table.columns

    def date_of(self, row: list[str]) -> Cells:
        """The date that a title, header or note gives the games below. Only grids have one."""
        return {}

    def takes_as_header(self, number: int, row: list[str]) -> bool:
        """Whether the row repeats the header, as in two files that were joined."""
        at = self.columns.at["round"]
        return at < len(row) and row[at] == self.columns.titles[at]

    def hands(self, number: int, row: list[str], cells: Cells) -> list[Cells]:
        return [cells] if any(map(cells.get, ("player", "cards", *SINGLE_CARDS))) else []

    def numbered(self, number: int, hands: list[Cells]) -> list[Cells]:
        return hands
