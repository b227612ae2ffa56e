"""What the two layouts with several hands in a row have in common."""

from scorekeeper.formats.sheet.cell_parsing import round_in
from scorekeeper.formats.sheet.layouts.row_kinds import Cells, date_in
from scorekeeper.formats.sheet.layouts.row_per_hand import RowPerHand
from scorekeeper.formats.sheet.table import Table


class Grid(RowPerHand):
    """A row holds several hands. Without a column for games, one ends where a row comes again."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.game = 1
        self.seen: set[object] = set()

    def date_of(self, row: list[str]) -> Cells:
        return date_in(self.columns, row)

    def numbered(self, number: int, hands: list[Cells]) -> list[Cells]:
        if "game" in self.columns.at:
            return hands
        if self.subject(hands[0]) in self.seen:
            self.end_game()
        self.seen.add(self.subject(hands[0]))
        return [hand | {"game": str(self.game)} for hand in hands]

    def end_game(self) -> None:
        if self.seen:
            self.game += 1
            self.seen.clear()

    def subject(self, hand: Cells) -> object:
        """The round or player of the hand's row. When it repeats, a new game begins."""
        return round_in(hand.get("round", ""))
