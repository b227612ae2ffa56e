"""Turns a sheet of any shape into the same thing: the cells of one hand after another."""

from collections.abc import Iterator
from itertools import islice

from scorekeeper.formats.sheet.cell_parsing import COMMENT, Cells, headed, holds_cards
from scorekeeper.formats.sheet.columns import LOOSE, Columns
from scorekeeper.formats.sheet.error_locations import at_row
from scorekeeper.formats.sheet.header import OTHER_COLUMNS, Shape, known_columns
from scorekeeper.formats.sheet.headings import (
    NOT_ABOVE,
    Heading,
    Says,
    could_be_a_heading,
    gives_a_date,
    heading_in,
)
from scorekeeper.formats.sheet.layouts.column_per_player import ColumnPerPlayer
from scorekeeper.formats.sheet.layouts.row_per_hand import Line, RowPerHand
from scorekeeper.formats.sheet.layouts.row_per_player import RowPerPlayer
from scorekeeper.formats.sheet.notes import check_is_a_note, column_of_sums, is_comment
from scorekeeper.game.rules import PLAYERS
from scorekeeper.message import Message

LAYOUTS = {
    Shape.ROW_PER_HAND: RowPerHand,
    Shape.COLUMN_PER_PLAYER: ColumnPerPlayer,
    Shape.ROW_PER_PLAYER: RowPerPlayer,
}


def read_hands(columns: Columns) -> Iterator[tuple[Line, Cells]]:
    """The cells of each hand, and its row. A grid without a column for games gets them numbered."""
    layout = LAYOUTS[columns.header.shape](columns)
    lines, game = _lines(columns, layout), 1
    counts = "game" not in columns.at and columns.header.shape is not Shape.ROW_PER_HAND
    so_far, ahead = list[Line](), list(islice(lines, max(PLAYERS)))
    while ahead:
        line, so_far = ahead[0], so_far[-max(PLAYERS) :] if counts else []
        if so_far and (line.header != so_far[0].header or layout.begins_a_game(so_far, ahead)):
            game, so_far = game + 1, []
        for hand in line.hands:
            yield line, hand | {"game": str(game)} if counts else hand
        so_far.append(ahead.pop(0))
        ahead += islice(lines, 1)


def _lines(columns: Columns, layout: RowPerHand) -> Iterator[Line]:
    """The rows with hands. One that only gives a game, date, rules or round fills the next."""
    header, given, sums = columns.header.number, Cells(), ""
    first = last = Line(0, [{}], header, None)
    # The surest of the headings since the last hands.
    heading = heading_in(0, [columns.name])
    for number, row in enumerate([*columns.above, columns.titles], 1):
        if number < header and any(row) and not COMMENT.match(row[0]):
            check_is_a_note(columns, number, row)
        heading = _surest(heading, heading_in(number, row))
    for number, row in columns.rows():
        if layout.takes_as_header(number, row):
            _check_same_columns(columns, number, row)
            header, heading = number, _surest(heading, heading_in(number, row))
            continue
        cells = columns.cells(row)
        hands = layout.hands(number, row, cells)
        # In `Game 3 | 30.05.2025`, the date stands where a hand could.
        if len(row) - row.count("") <= 2 and not holds_cards(hands) and gives_a_date(*row):
            hands = []
        if is_comment(columns, row, hands):
            heading = heading if holds_cards(hands) else _surest(heading, heading_in(number, row))
            continue
        _check_width(columns, number, row)
        if (sums := column_of_sums(cells, sums)) and hands and not holds_cards(hands):
            continue
        if hands:
            hands = [_under(given, hand) for hand in hands]
            yield (last := Line(number, hands, header, heading or last.heading))
            first, given, sums, heading = first if first.number else last, {}, "", None
            continue
        own = ["" if at in columns.notes else cell for at, cell in enumerate(row)]
        check_is_a_note(columns, number, own := own if any(own) else row)
        given = _under(given, headed(cells))
        if last.heading and not cells.get("game") and could_be_a_heading(own):
            last = last._replace(heading=last.heading._replace(note=(number, "".join(own))))
        # A row that repeats the label of the game above is about that game.
        if not cells.get("game") or cells["game"] != last.hands[0].get("game"):
            dated = heading_in(number, [cells.get("played_at", "")])
            heading = _surest(heading, heading_in(number, own), dated)
    is_undated = first.number and not first.heading and "played_at" not in columns.at
    if is_undated and heading and heading.says is Says.DATE:
        raise at_row(heading.number, NOT_ABOVE)


def _surest(*headings: Heading | None) -> Heading | None:
    """Of several over one game, a date counts for more than a mention, and then the nearest."""
    return max(filter(None, headings), key=lambda each: (each.says, each.number), default=None)


def _under(given: Cells, cells: Cells) -> Cells:
    # A row of sums below one game looks like a heading too, but not like the next game's.
    if not given or ("game" in given and cells.get("game") not in (None, "", given["game"])):
        return cells
    return given | {column: text for column, text in cells.items() if text}


def _check_same_columns(columns: Columns, number: int, row: list[str]) -> None:
    moved = known_columns(row).items() - known_columns(columns.titles).items()
    if any(at != columns.header.corner and name not in (*LOOSE, "guest") for name, at in moved):
        raise at_row(number, OTHER_COLUMNS)


def _check_width(columns: Columns, number: int, row: list[str]) -> None:
    if any(row[len(columns.titles) :]):
        cause = Message(
            "There are more cells than headers. Put quotes round text that holds “%(mark)s”.",
            mark=columns.header.delimiter,
        )
        raise at_row(number, cause)
