"""Finds the header in a CSV file, and gives the cells under it by column."""

import csv
import re
import time
from collections.abc import Iterator
from io import TextIOWrapper
from itertools import chain, islice

from scorekeeper.formats.decoding import find_encoding, open_text
from scorekeeper.formats.limits import TooLarge
from scorekeeper.game.message import Message, quoted
from scorekeeper.game.refusals import Invalid, Refusal

DELIMITERS = ",;\t|"
TITLE_ROWS = 100
LONGEST_HEADER = 4096
LONGEST_ROW = 64 * 1024
# A spreadsheet may save all of its 1,048,576 rows, though they are empty.
MOST_ROWS = 1_100_000
SINGLE_CARDS = ("card1", "card2", "card3")

# Each column's headers, without case, spaces or punctuation. The first that a sheet has is used.
_HEADERS = {
    "game": "game gameid gameno gamenumber игра партия",
    "played_at": "playedat playedon date dateplayed playdate gamedate datetime дата",
    "deal": "deal",
    "jokers": "jokers",
    "ties": "ties",
    "round": "round раунд",
    "seat": "seat",
    "player": "player playername name игрок имя",
    "cards": "cards карты",
    "card1": "card1 карта1",
    "card2": "card2 карта2",
    "card3": "card3 карта3",
    "points": "points очки",
    "eaten": "eaten съеден",
    "place": "place место",
}
_PADDING = " \t\n\xa0\u200b\u202f\ufeff\x1a"


def at_row(number: int, cause: Message, kind: type[Refusal] = Invalid) -> Refusal:
    return kind(Message("Row %(row)s: %(cause)s", row=number, cause=cause))


def read_table(data: bytes) -> Iterator[tuple[int, dict[str, str]]]:
    """The number and the known cells of each row that names a player or cards."""
    lines = _Lines(open_text(data, find_encoding(data)))
    top = list(islice(lines, TITLE_ROWS))
    number, delimiter = _find_header(top)
    rows = _rows(lines, chain(top[number - 1 :], lines), delimiter, number)
    _, header = next(rows)
    columns = _columns(header, number)
    for number, row in rows:
        if any(cell.strip(_PADDING) for cell in row[len(header) :]):
            cause = Message(
                "There are more cells than headers. Put quotes round text that holds “%(mark)s”.",
                mark=delimiter,
            )
            raise at_row(number, cause)
        cells = {name: row[at].strip(_PADDING) for name, at in columns.items() if at < len(row)}
        if not any(cells.get(name) for name in ("player", "cards", *SINGLE_CARDS)):
            _check_is_a_note(row[0], number)
        # Two files that were joined have the header twice.
        elif cells.get("round") != header[columns["round"]].strip(_PADDING):
            yield number, cells


class _Lines(Iterator[str]):
    """The text's lines. `length` is that of the row being read, which quotes can prolong."""

    def __init__(self, text: TextIOWrapper) -> None:
        self.text, self.count, self.length = text, 0, 0

    def __next__(self) -> str:
        line = self.text.readline(LONGEST_ROW + 1)
        if not line:
            raise StopIteration
        self.count += 1
        self.length = len(line) + (self.length if self.count > TITLE_ROWS else 0)
        if self.length > LONGEST_ROW:
            cause = Message("The row is too long for a score sheet, or a quote is left open.")
            raise at_row(self.count, cause)
        if self.count > MOST_ROWS:
            raise TooLarge(Message("That file has more rows than a spreadsheet can hold."))
        if not self.count % 100:
            time.sleep(0)  # Under gevent, nothing else in this process runs until we yield.
        return line


def _rows(
    lines: _Lines, text: Iterator[str], delimiter: str, number: int
) -> Iterator[tuple[int, list[str]]]:
    # Strict, because a quote left open in a note would swallow every game below it.
    reader = csv.reader(text, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for row in reader:
            lines.length = 0
            if any(row):
                yield number, row
            number += 1
    except csv.Error:
        cause = Message("A quote is left open, or text follows a closing quote.")
        raise at_row(number, cause) from None


def _find_header(top: list[str]) -> tuple[int, str]:
    """The header's row, and the delimiter that parts it."""
    if not any(line.strip(_PADDING) for line in top):
        raise Invalid(Message("That file is empty."))
    named = re.match(r'"?sep=(.)', top[0], re.IGNORECASE)
    delimiters = (named[1] if named and named[1] not in '" ' else "") + DELIMITERS
    top = [line[:LONGEST_HEADER] for line in top]
    nearest: tuple[int, list[str]] | None = None
    for number, line in enumerate(top, 1):
        for delimiter in delimiters:
            # A header cell may be wrapped onto further lines.
            wrapped = top[number - 1 : number + 4] if line.count('"') % 2 else [line]
            cells = csv.reader(wrapped, delimiter=delimiter, skipinitialspace=True)
            try:
                found = _known([_plain(cell) for cell in next(cells)[:256]])
            except csv.Error:
                continue
            has_cards = "cards" in found or all(card in found for card in SINGLE_CARDS)
            missing = [name for name in ("round", "player") if name not in found]
            missing += [] if has_cards else ["cards"]
            if not missing:
                return number, delimiter
            if len(found) > 1 and not nearest:
                nearest = number, missing
    if nearest:
        raise at_row(nearest[0], Message("The header lacks %(columns)s.", columns=nearest[1]))
    raise at_row(
        1,
        Message(
            "This is neither an archive nor a score sheet, which has a row of headers: "
            "round, player and cards."
        ),
    )


def _plain(header: str) -> str:
    return re.sub(r"[\W_]", "", header.casefold())


def _known(headers: list[str]) -> dict[str, int]:
    return {
        column: headers.index(header)
        for column, spellings in _HEADERS.items()
        for header in reversed(spellings.split())
        if header in headers
    }


def _columns(header: list[str], number: int) -> dict[str, int]:
    headers = [_plain(cell) for cell in header]
    columns = _known(headers)
    for at in columns.values():
        if headers.count(headers[at]) > 1:
            cause = Message("Two columns are headed “%(header)s”.", header=quoted(header[at]))
            raise at_row(number, cause)
    return columns


def _check_is_a_note(first_cell: str, number: int) -> None:
    """A row without a hand is passed over, unless it is one saved with another delimiter."""
    for delimiter in DELIMITERS:
        parts = first_cell.split(delimiter, 20)
        if len(parts) > 2 and any(len(part) == 1 and part.isdigit() for part in parts):
            raise at_row(number, Message("The cells are not parted as those of the header are."))
