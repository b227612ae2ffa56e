"""Finds the header of a score sheet, and tells which column is which."""

import csv
import re

from scorekeeper.formats.sheet.faults import at_row
from scorekeeper.game.message import Message, quoted
from scorekeeper.game.refusals import Invalid

DELIMITERS = ",;\t|"
LONGEST_HEADER = 4096
MOST_DATE_COLUMNS = 4
SINGLE_CARDS = ("card1", "card2", "card3")
PADDING = " \t\n\xa0\u200b\u202f\ufeff\x1a"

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
_ABOUT_TIME = re.compile(
    r"\b(dat[eua]|day|night|evening|played|when|time|start|дат|день|вечер|врем)"
)


def find_header(top: list[str]) -> tuple[int, str]:
    """The header's row, and the delimiter that parts it."""
    if not any(line.strip(PADDING) for line in top):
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


def find_columns(header: list[str], number: int) -> dict[str, int]:
    """Where each known column stands."""
    headers = [_plain(cell) for cell in header]
    columns = _known(headers)
    for at in columns.values():
        if headers.count(headers[at]) > 1:
            cause = Message("Two columns are headed “%(header)s”.", header=quoted(header[at]))
            raise at_row(number, cause)
    return columns


def may_hold_dates(header: list[str]) -> list[int]:
    """The columns headed like `Night` or `Date (d/m/y)`. Only their cells can tell for sure."""
    words = (cell.casefold().replace("_", " ") for cell in header[:256])
    return [at for at, cell in enumerate(words) if _ABOUT_TIME.search(cell)][:MOST_DATE_COLUMNS]
