"""The layout with a row for each player and a column for each round."""

from scorekeeper.formats.sheet.cell_parsing import (
    FINAL,
    NOTHING,
    Cells,
    hand_text,
    is_a_turn,
    resembles_hand,
)
from scorekeeper.formats.sheet.columns import Columns
from scorekeeper.formats.sheet.error_locations import at_row
from scorekeeper.formats.sheet.header import OTHER_COLUMNS, round_headed
from scorekeeper.formats.sheet.layouts.row_per_hand import Line, RowPerHand
from scorekeeper.names import name_key


class RowPerPlayer(RowPerHand):
    def __init__(self, columns: Columns) -> None:
        super().__init__(columns)
        rounds = {at: round_headed(columns.titles[at]) for at in sorted(columns.others)}
        self.rounds = {at: number for at, number in rounds.items() if number}
        for at in self.rounds:
            columns.use(at)

    def takes_as_header(self, number: int, row: list[str]) -> bool:
        again = any(row[at : at + 1] == [self.columns.titles[at]] for at in self.rounds)
        if not again or any(map(resembles_hand, row)):
            return False
        moved = (at for at, cell in enumerate(row) if round_headed(cell) not in (None, FINAL))
        if any(self.rounds.get(at) not in (round_headed(row[at]), FINAL) for at in moved):
            raise at_row(number, OTHER_COLUMNS)
        return True

    def hands(self, number: int, row: list[str], cells: Cells) -> list[Cells]:
        titles, unmarked = self.columns.titles, cells | {"eaten": "", "out": ""}
        hands = [
            unmarked
            | {"round": "final" if n == FINAL else str(n), "cards": cards, "column": titles[at]}
            for at, n in self.rounds.items()
            if (cards := hand_text(row, titles, at)) not in NOTHING
        ]
        # Whatever marks a player as eaten, it is about their last hand.
        for hand in [hand for hand in hands if resembles_hand(hand["cards"])][-1:]:
            hand["eaten"] = cells.get("eaten") or cells.get("out") or ""
        return hands if cells.get("player") or any(is_a_turn(x["cards"]) for x in hands) else []

    def begins_a_game(self, so_far: list[Line], ahead: list[Line]) -> bool:
        dates = {line.hands[0].get("played_at") or "" for line in so_far}
        if _players(ahead[:1]) & _players(so_far):
            return True
        if ahead[0].hands[0].get("played_at") not in (None, "", *dates) and any(dates):
            return True
        if not _is_whole(so_far):
            return False
        if ahead[0].number > so_far[-1].number + 1:
            return True
        # With no gap, a newcomer begins a game only if that one is whole too. Two and two
        # strangers may as well be four who have played one round.
        after = next((ahead[:size] for size in range(2, 9) if _is_whole(ahead[:size])), [])
        return bool(after) and (len(so_far + after) > 4 or len(_players(so_far + after)) < 4)


def _players(lines: list[Line]) -> set[str]:
    return {name_key(line.hands[0].get("player", "")) for line in lines}


def _is_whole(lines: list[Line]) -> bool:
    """A whole game has a player more than rounds."""
    return len(lines) > max(sum(is_a_turn(x["cards"]) for x in line.hands) for line in lines) > 0
