"""Turns a sheet of any shape into the same thing: the cells of one hand after another."""

from collections.abc import Iterator

from scorekeeper.formats.sheet.cell_parsing import headed, round_in
from scorekeeper.formats.sheet.error_locations import at_row
from scorekeeper.formats.sheet.header import Shape, plain
from scorekeeper.formats.sheet.layouts.column_per_player import ColumnPerPlayer
from scorekeeper.formats.sheet.layouts.row_kinds import COMMENT, SUMS, Cells, date_in, holds_cards
from scorekeeper.formats.sheet.layouts.row_per_hand import RowPerHand
from scorekeeper.formats.sheet.layouts.row_per_player import RowPerPlayer
from scorekeeper.formats.sheet.row_sources import DELIMITERS
from scorekeeper.formats.sheet.table import Table
from scorekeeper.message import Message

LAYOUTS = {
    Shape.ROW_PER_HAND: RowPerHand,
    Shape.COLUMN_PER_PLAYER: ColumnPerPlayer,
    Shape.ROW_PER_PLAYER: RowPerPlayer,
}


def read_hands(table: Table) -> Iterator[tuple[int, Cells]]:
    """The row's number and the cells of each hand.

    A row above it that only gives the game, its date, its rules or the round fills its empty cells.
    """
    shape = LAYOUTS[table.header.shape](table)
    heading = date_in(table.columns, [table.name])
    for row in (*table.above, table.columns.titles):
        heading |= shape.date_of(row)
    among_sums = False
    for number, row in table.rows():
        if shape.takes_as_header(number, row):
            heading |= shape.date_of(row)
            continue
        cells = table.columns.cells(row)
        # In `Game 3 | 30.05.2025`, the date stands where a hand could.
        only_dates = len(row) - row.count("") <= 2 and shape.date_of(row)
        hands = [] if only_dates else shape.hands(number, row, cells)
        if _is_comment(table, row, hands):
            continue
        _check_width(table, number, row)
        if not hands:
            _check_is_a_note(row[0], number)
            heading = _under(heading, headed(cells)) | shape.date_of(row)
            continue
        # The word may be in a cell that is merged over each player's sum.
        if among_sums or _says_sums(cells):
            among_sums = not holds_cards(hands) and (_says_sums(cells) or not cells.get("round"))
            if among_sums:
                continue
        table.columns.learn_from(row)
        for hand in shape.numbered(number, [_under(heading, hand) for hand in hands]):
            yield number, hand
        heading = {}


def _says_sums(cells: Cells) -> bool:
    if len(cells.get("cards", "")) > len("100.0"):
        return False  # That spares nearly every row of a long sheet the search.
    return any(SUMS.fullmatch(plain(cells.get(name, ""))) for name in ("round", "player", "game"))


def _is_comment(table: Table, row: list[str], hands: list[Cells]) -> bool:
    """Whether the row is a comment. A name or label that begins with `#` does not make one."""
    if not COMMENT.match(row[0]):
        return False
    if table.columns.at.get("round") == 0:
        return round_in(row[0]) is None
    if table.header.shape is not Shape.ROW_PER_HAND and row[0].startswith(("# ", "//")):
        return True
    too_wide = any(row[len(table.columns.titles) :])
    return too_wide or (bool(hands) and not holds_cards(hands))


def _under(heading: Cells, cells: Cells) -> Cells:
    # A row of sums below one game looks like a heading too, but not like the next game's.
    if not heading or ("game" in heading and cells.get("game") not in (None, "", heading["game"])):
        return cells
    return heading | {column: text for column, text in cells.items() if text}


def _check_width(table: Table, number: int, row: list[str]) -> None:
    if any(row[len(table.columns.titles) :]):
        cause = Message(
            "There are more cells than headers. Put quotes round text that holds “%(mark)s”.",
            mark=table.header.delimiter,
        )
        raise at_row(number, cause)


def _check_is_a_note(first_cell: str, number: int) -> None:
    """Refuses a row that seems to hold no hand only because it has another delimiter."""
    for delimiter in DELIMITERS:
        parts = first_cell.split(delimiter, 20)
        is_a_row = any(len(part) == 1 and part.isdigit() for part in parts)
        if len(parts) > 2 and is_a_row and not COMMENT.match(first_cell):
            raise at_row(number, Message("The cells are not parted as those of the header are."))
