"""The layout with a row for each player and a column for each round."""

from scorekeeper.formats.sheet.cell_parsing import FINAL, NOTHING, hand_text, resembles_hand
from scorekeeper.formats.sheet.header import round_headed
from scorekeeper.formats.sheet.layouts.grid import Grid
from scorekeeper.formats.sheet.layouts.row_kinds import Cells
from scorekeeper.formats.sheet.table import Table
from scorekeeper.names import name_key


class RowPerPlayer(Grid):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        rounds = {at: round_headed(self.columns.titles[at]) for at in self.columns.others}
        self.rounds = {at: "final" if n == FINAL else str(n) for at, n in rounds.items() if n}
        self.columns.hands = list(self.rounds)
        self.date = ""
        self.last_row = self.rounds_laid = 0

    def takes_as_header(self, number: int, row: list[str]) -> bool:
        again = any(row[at : at + 1] == [self.columns.titles[at]] for at in self.rounds)
        if again and not any(map(resembles_hand, row)):
            self.end_game()
            return True
        return False

    def hands(self, number: int, row: list[str], cells: Cells) -> list[Cells]:
        titles, unmarked = self.columns.titles, cells | {"eaten": "", "out": ""}
        hands = [
            unmarked | {"round": played, "cards": cards, "column": titles[at]}
            for at, played in self.rounds.items()
            if (cards := hand_text(row, titles, at)) not in NOTHING
        ]
        laid = [hand for hand in hands if resembles_hand(hand["cards"])]
        if not laid and not cells.get("player"):
            return []
        # Whatever marks a player as eaten, it is about their last hand.
        mark = cells.get("eaten") or cells.get("out") or ""
        if laid:
            laid[-1]["eaten"] = mark
        return hands

    def numbered(self, number: int, hands: list[Cells]) -> list[Cells]:
        if hands[0].get("played_at") not in (None, "", self.date):
            self.date = hands[0]["played_at"]
            self.end_game()
        # The next game may begin with someone new. A whole game has a player more than rounds.
        if number > self.last_row + 1 and len(self.seen) > self.rounds_laid > 0:
            self.end_game()
        hands = super().numbered(number, hands)
        laid = sum(resembles_hand(hand["cards"]) for hand in hands)
        self.last_row = number
        self.rounds_laid = max(laid, self.rounds_laid if len(self.seen) > 1 else 0)
        return hands

    def subject(self, hand: Cells) -> object:
        return name_key(hand.get("player", ""))
