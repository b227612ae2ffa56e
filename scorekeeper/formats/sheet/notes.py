"""The rows that hold no hand. One is passed over only if nothing in it could be a hand."""

from scorekeeper.formats.sheet.cell_parsing import (
    COMMENT,
    SINGLE_CARDS,
    SUMS,
    Cells,
    holds_cards,
    is_hand,
    plain,
)
from scorekeeper.formats.sheet.columns import Columns
from scorekeeper.formats.sheet.error_locations import at_row
from scorekeeper.formats.sheet.header import Shape
from scorekeeper.formats.sheet.row_sources import DELIMITERS
from scorekeeper.game.cards import CARDS_LAID
from scorekeeper.message import Message, quoted

OR_A_NOTE = Message("If the row is a note, begin it with # and a space.")


def is_comment(columns: Columns, row: list[str], hands: list[Cells]) -> bool:
    """A name or a label that begins with `#` does not make one."""
    if columns.at.get("round") == 0 and row[0].startswith("# "):
        return True
    is_plain = columns.header.shape is not Shape.ROW_PER_HAND and row[0].startswith(("# ", "//"))
    return bool(COMMENT.match(row[0])) and (is_plain or not holds_cards(hands))


def column_of_sums(cells: Cells, above: str) -> str:
    """The column that says `Total`, also if its cell is merged down from the row `above`."""
    if len(cells.get("cards", "")) > len("100.0"):
        return ""  # That spares nearly every row of a long sheet the search.
    said = (at for at in ("round", "player", "game") if SUMS.fullmatch(plain(cells.get(at, ""))))
    return next(said, "" if cells.get(above) or cells.get("round") else above)


def check_is_a_note(columns: Columns, number: int, row: list[str]) -> None:
    if holds_cards([singles := {card: columns.cells(row).get(card, "") for card in SINGLE_CARDS}]):
        row = [" ".join(singles.values())]
    for cell in filter(None, row):
        for delimiter in DELIMITERS:
            parts = [part.strip() for part in cell.split(delimiter, 20)]
            is_numbered = len(parts) > 4 and any(len(x) == 1 and x.isdigit() for x in parts)
            if parts[1:] and not is_hand(cell) and (is_numbered or any(map(is_hand, parts))):
                cause = Message("This row separates its cells differently from the header.")
                raise at_row(number, cause.then(OR_A_NOTE))
        # `Oli 8 9 J` and `1 Oli 8 9 J` are rows in one cell, and `Oli laid 8 9 J` is a note.
        words = cell.split()
        is_a_row = len(words) == CARDS_LAID + 1 or cell[0].isdigit()
        if is_hand(cell) or (is_a_row and is_hand(" ".join(words[-CARDS_LAID:]))):
            cause = Message("“%(typed)s” is a hand, but is under no header.", typed=quoted(cell))
            raise at_row(number, cause.then(OR_A_NOTE))
