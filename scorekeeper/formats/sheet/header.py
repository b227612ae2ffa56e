"""Finds the header of a score sheet, and tells from it which shape the sheet has."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from scorekeeper.formats.sheet.cell_parsing import (
    FINAL,
    FINAL_WORDS,
    ORDINAL_ENDINGS,
    PADDING,
    ROUND_WORDS,
    hand_text,
    resembles_hand,
    round_in,
)
from scorekeeper.formats.sheet.dates import is_written_date
from scorekeeper.formats.sheet.error_locations import row_says
from scorekeeper.formats.sheet.row_sources import Source
from scorekeeper.languages import also_read, one_of
from scorekeeper.message import Message
from scorekeeper.refusals import Invalid

CARDS_WORDS = also_read("header: cards")
SINGLE_CARDS = ("card1", "card2", "card3")
# Rows that may stand between a header and the first hands: a date, a heading, an empty row.
ROWS_TO_FIRST_HANDS = 6


def plain(header: str) -> str:
    return re.sub(r"[\W_]", "", header.casefold())


def _headers(english: str, others: Iterable[str] = ()) -> list[str]:
    return [*english.split(), *map(plain, others)]


FOREIGN_DATES = _headers("", also_read("header: date"))
_CARD_WORDS = also_read("header: card, before its number")
# Each column's headers, without case, spaces or punctuation. The first that a sheet has is used.
_HEADERS = {
    "game": _headers("game gameid gameno gamenumber", also_read("header: game")),
    "played_at": _headers(
        "playedat playedon date dateplayed playdate gamedate datetime", FOREIGN_DATES
    ),
    "deal": ["deal"],
    "jokers": ["jokers"],
    "ties": ["ties"],
    "round": _headers("round", also_read("header: round")) + _headers("roundno roundnumber rd rnd"),
    "seat": _headers("seat", also_read("header: seat")),
    "player": _headers("player playername name", also_read("header: player, name")),
    "cards": _headers("cards", CARDS_WORDS),
    "card1": _headers("card1", (f"{word}1" for word in _CARD_WORDS)),
    "card2": _headers("card2", (f"{word}2" for word in _CARD_WORDS)),
    "card3": _headers("card3", (f"{word}3" for word in _CARD_WORDS)),
    "points": _headers("points", also_read("header: points")),
    "eaten": _headers("eaten", also_read("header: eaten")),
    "place": _headers("place", also_read("header: finishing place")),
    "guest": ["guest"],
    "local_time": ["localtime"],
    "time": _headers(
        "time starttime timeplayed timestarted gametime start started",
        also_read("header: time, start"),
    ),
    "match": _headers(
        "match matchid matchno session sessionid night table event",
        also_read("header: match, night, table"),
    ),
    "out": _headers("out eliminated knockedout loser", also_read("header: out, loser")),
}
_ONLY_TOGETHER = {"player": ("players", "names"), "cards": ("hand", "cardsplayed", "cardslaid")}
_CARDS = one_of("cards", CARDS_WORDS)
_BESIDE_A_ROUND = re.compile(rf"\d+{one_of('st|nd|rd|th', ORDINAL_ENDINGS)}?|{_CARDS}")
_HEADS_A_ROUND = re.compile(
    one_of("r|rd|rnd|round|hand|finalround|", map(plain, ROUND_WORDS))
    + one_of("final|", map(plain, FINAL_WORDS))
)

SHAPES = Message(
    "A sheet can have a row per hand (headers: round, player and cards), a column per player "
    "(Round, Ann, Bob) or a row per player (Player, Round 1, Round 2). "
    "Each hand is its three cards, such as 7H 10S K, and not its points."
)


class Shape(Enum):
    ROW_PER_HAND = auto()
    COLUMN_PER_PLAYER = auto()
    ROW_PER_PLAYER = auto()


class Header(NamedTuple):
    """`corner` is the column that holds the rounds or the players of a grid, however headed."""

    number: int
    delimiter: str
    shape: Shape = Shape.ROW_PER_HAND
    corner: int = 0


class NoHeader(Invalid):
    """The text is no score sheet. In a workbook, other tabs may be."""


def find_header(source: Source) -> Header:
    if source.is_empty:
        raise NoHeader(Message("That file is empty."))
    nearest = None
    for header, cells in _candidates(source):
        found = known_columns(cells)
        missing = [name for name in ("round", "player") if name not in found]
        if "cards" not in found and not all(card in found for card in SINGLE_CARDS):
            missing.append("cards")
        if not missing:
            return header
        if len(missing) == 1 and not nearest:
            lack = Message("The header lacks %(columns)s.", columns=missing)
            nearest = row_says(header.number, lack.then(SHAPES))
    for header, cells in _candidates(source):
        if grid := _row_per_player(header, cells) or _column_per_player(header, cells, source):
            return grid
    nothing = Message("This is neither an archive nor a score sheet.")
    raise NoHeader(nearest or row_says(1, nothing.then(SHAPES)))


def known_columns(cells: Sequence[str]) -> dict[str, int]:
    """Where each column that has one of the known headers stands."""
    headers = [plain(cell) for cell in cells]
    found = {
        column: headers.index(header)
        for column, spellings in _HEADERS.items()
        for header in reversed(spellings)
        if header in headers
    }
    # In other company, `Hand` may number the rounds and `Players` count the seats.
    if "round" in found and "card1" not in found:
        players, cards = (
            found.get(column, next((at for at, each in enumerate(headers) if each in loose), None))
            for column, loose in _ONLY_TOGETHER.items()
        )
        if players is not None and cards is not None:
            found |= {"player": players, "cards": cards}
    return found


def heads_a_game(cell: str) -> bool:
    """Whether this is a date or a label such as `Game 2`, as people write above each game."""
    is_label = plain(cell).rstrip("0123456789") in _HEADERS["game"]
    return is_label or is_written_date(cell)


def round_headed(header: str) -> int | None:
    """The round in a header such as `R2` or `Final`. `Player 2` and `Total 2` head no round."""
    if not _HEADS_A_ROUND.fullmatch(_BESIDE_A_ROUND.sub("", plain(header))):
        return None
    return round_in(re.sub(rf"(?i)\W*{_CARDS}\W*$", "", header.strip(PADDING)))


def _candidates(source: Source) -> Iterator[tuple[Header, list[str]]]:
    for number, delimiter, cells in source.possible_headers():
        yield Header(number, delimiter), cells


def _row_per_player(header: Header, cells: list[str]) -> Header | None:
    rounds = [round_headed(cell) for cell in cells]
    if 1 not in rounds and FINAL not in rounds:
        return None
    is_free = not cells[0] or plain(cells[0]) in _ONLY_TOGETHER["player"] or heads_a_game(cells[0])
    found = known_columns(cells)
    corner = found.get("player", 0 if is_free and 0 not in found.values() else None)
    if corner is None or any(map(resembles_hand, cells)):
        return None
    return header._replace(shape=Shape.ROW_PER_PLAYER, corner=corner)


def _second_header_row(names: list[str], cells: list[str]) -> dict[str, int]:
    """The column of rounds, if `cells` head it and say `Cards` or `Hand` under each name."""
    under = {plain(cell) for name, cell in zip(names, cells, strict=False) if name}
    at = known_columns(cells).get("round")
    is_one = len(under) == 1 and re.fullmatch(f"hand|{_CARDS}", under.pop())
    return {"round": at} if is_one and at is not None else {}


def _column_per_player(header: Header, cells: list[str], source: Source) -> Header | None:
    found = known_columns(cells)
    if len(cells) < 3 or found.keys() & {"player", "cards"} or any(map(resembles_hand, cells)):
        return None
    lines = filter(any, source.top_rows(header.delimiter, header.number - 1))
    below = list(islice(lines, 1, 1 + ROWS_TO_FIRST_HANDS))
    if below and "round" not in found:
        found = _second_header_row(cells, below[0]) | found
    # With no header that says `round`, only the hands right below tell a header from a title.
    for row in below if "round" in found else below[:1]:
        named = (at for at, cell in enumerate(cells) if cell)
        hands = [at for at in named if resembles_hand(hand_text(row, cells, at))]
        if len(hands) < 2:
            continue
        before = (at for at in range(hands[0]) if at not in found.values())
        corner = found.get("round", next((at for at in before if round_in(row[at]) == 1), None))
        if corner is not None:
            return header._replace(shape=Shape.COLUMN_PER_PLAYER, corner=corner)
    return None
