"""Finds the header of a score sheet, and tells from it which shape the sheet has."""

import re
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from itertools import product
from typing import NamedTuple

from scorekeeper.formats.sheet.cell_parsing import (
    FINAL,
    FINAL_WORDS,
    ORDINAL_ENDINGS,
    PADDING,
    ROUND_WORDS,
    SINGLE_CARDS,
    could_be_a_name,
    hand_text,
    is_a_turn,
    is_hand,
    plain,
    resembles_hand,
    round_in,
)
from scorekeeper.formats.sheet.error_locations import row_says
from scorekeeper.formats.sheet.headings import gives_a_date
from scorekeeper.formats.sheet.row_sources import Source
from scorekeeper.languages import also_read, one_of
from scorekeeper.message import Message
from scorekeeper.refusals import Invalid

CARDS_WORDS = also_read("header: cards")
# Rows that may stand between a header and the first hands: a date, a heading, a second header.
ROWS_TO_FIRST_HANDS = 6


def _headers(english: str, others: Iterable[str] = ()) -> list[str]:
    return [*english.split(), *map(plain, others)]


_CARD_WORDS = also_read("header: card, before its number")
# Each column's headers, without case, spaces or punctuation. The first that a sheet has is used.
HEADERS = {
    "game": _headers("game gameid gameno gamenumber", also_read("header: game")),
    "played_at": _headers(
        "playedat playedon date dateplayed playdate gamedate datetime", also_read("header: date")
    ),
    "deal": ["deal"],
    "jokers": ["jokers"],
    "ties": ["ties"],
    "round": _headers("round", also_read("header: round")) + _headers("roundno roundnumber rd rnd"),
    "seat": _headers("seat", also_read("header: seat")),
    "player": _headers("player playername name username", also_read("header: player, name")),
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
    "winner": _headers("winner won win wonby", also_read("header: winner")),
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
NO_HANDS = Message("This sheet has no hands yet. Write each as three cards, such as 7H 10S K.")
OTHER_COLUMNS = Message("This header has other columns than the first one. Make the two alike.")


class Shape(Enum):
    ROW_PER_HAND = auto()
    COLUMN_PER_PLAYER = auto()
    ROW_PER_PLAYER = auto()


class Header(NamedTuple):
    """`corner` is the column that holds the rounds or the players of a grid, however headed."""

    number: int
    delimiter: str
    shape: Shape = Shape.ROW_PER_HAND
    corner: int = -1


class NoHeader(Invalid):
    """The text is no score sheet. A workbook does without such a tab, unless it `holds_hands`."""

    def __init__(self, message: Message, holds_hands: bool = False) -> None:
        super().__init__(message)
        self.holds_hands = holds_hands


def find_header(source: Source) -> Header:
    candidates = [
        (Header(at + 1, delimiter), rows[at], [row for row in rows[at + 1 :] if any(row)])
        for at in range(max(map(len, source.top.values())))
        for delimiter, rows in source.top.items()
        if any(rows[at][1:])
    ]
    for shape in ([_row_per_hand], [_row_per_player, _column_per_player]):
        for candidate, fits in product(candidates, shape):
            if header := fits(*candidate):
                return header
    raise _no_header(max(source.top.values(), key=lambda rows: sum(map(len, rows))))


def known_columns(cells: Sequence[str]) -> dict[str, int]:
    """Where each column that has one of the known headers stands."""
    headers = [plain(cell) for cell in cells]
    found = {
        column: headers.index(header)
        for column, spellings in HEADERS.items()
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
    is_label = plain(cell).rstrip("0123456789") in HEADERS["game"]
    return is_label or gives_a_date(cell)


def round_headed(header: str) -> int | None:
    """The round in a header such as `R2` or `Final`. `Player 2` and `Total 2` head no round."""
    if not _HEADS_A_ROUND.fullmatch(_BESIDE_A_ROUND.sub("", plain(header))):
        return None
    return round_in(re.sub(rf"(?i)\W*{_CARDS}\W*$", "", header.strip(PADDING)))


def _lacking(cells: list[str]) -> list[str]:
    """What a row lacks to head a sheet with a row per hand."""
    found = set(known_columns(cells))
    found |= {"cards"} if found >= set(SINGLE_CARDS) else set()
    return [column for column in ("round", "player", "cards") if column not in found]


def _no_header(rows: list[list[str]]) -> NoHeader:
    """Says what the sheet lacks, going by the likeliest header above its first hands."""
    if not any(map(any, rows)):
        return NoHeader(Message("That file is empty."))
    laid = [at for at, row in enumerate(rows) for cell in row if is_hand(cell)]
    likeness = {
        at: len(known_columns(row)) + any(map(_says_round, row))
        for at, row in enumerate(rows[: min(laid, default=None)])
        if any(row[1:])
    }
    at = max(reversed(likeness), key=likeness.__getitem__, default=0)
    lacks, has_cards = _lacking(rows[at]), bool(laid) or "card1" in known_columns(rows[at])
    has_points = any(cell.isdigit() for row in rows[at + 1 :] for cell in row[2:] or row[1:])
    cause = Message("The header lacks %(columns)s.", columns=lacks)
    if not laid and not likeness.get(at):
        at, cause = 0, Message("This is neither an archive nor a score sheet.")
    elif not lacks or (has_points and not has_cards):
        cause = Message("This sheet has points but no cards.")
    elif not has_cards and lacks != ["cards"]:
        cause = NO_HANDS
    elif likeness and "round" in lacks and not any(map(_says_round, rows[at])):
        cause = Message("This sheet does not number its rounds. It needs a Round column.")
    elif likeness and "player" in lacks:
        cause = Message("No column is headed Player.")
    return NoHeader(row_says(at + 1, cause.then(SHAPES)), has_cards and len(laid) != 1)


def _says_round(cell: str) -> bool:
    return not cell.isdigit() and round_headed(cell) is not None


def _row_per_hand(header: Header, cells: list[str], below: list[list[str]]) -> Header | None:
    if _lacking(cells):
        return None
    at = known_columns(cells).get("cards", len(cells))
    laid = [row[at] for row in below if any(row[at : at + 1])]
    return None if laid and all(map(str.isdigit, laid)) else header


def _row_per_player(header: Header, cells: list[str], below: list[list[str]]) -> Header | None:
    rounds = {at: number for at, cell in enumerate(cells) if (number := round_headed(cell))}
    if not {1, FINAL} & set(rounds.values()) or any(map(resembles_hand, cells)):
        return None
    played = [row for row in below if any(is_a_turn(hand_text(row, cells, at)) for at in rounds)]
    found = known_columns(cells)
    if not played or found.keys() & {"round", "player"} == {"round"}:
        return None
    free = [at for at in range(min(rounds)) if at not in found.values()]
    if 0 in free and (plain(cells[0]) in ("", *_ONLY_TOGETHER["player"]) or heads_a_game(cells[0])):
        found.setdefault("player", 0)
    # Under any other header, the names are in the one column of words before the rounds.
    worded = [at for at in free if could_be_a_name(played[0][at]) and not round_in(played[0][at])]
    corner = found.get("player", worded[0] if len(worded) == 1 and played[0] is below[0] else None)
    return None if corner is None else header._replace(shape=Shape.ROW_PER_PLAYER, corner=corner)


def _second_header_row(names: list[str], cells: list[str]) -> dict[str, int]:
    """The column of rounds, if `cells` head it and say `Cards` or `Hand` under each name."""
    under = {plain(cell) for name, cell in zip(names, cells, strict=False) if name}
    at = known_columns(cells).get("round")
    is_one = len(under) == 1 and re.fullmatch(f"hand|{_CARDS}", under.pop())
    return {"round": at} if is_one and at is not None else {}


def _column_per_player(header: Header, cells: list[str], below: list[list[str]]) -> Header | None:
    found = known_columns(cells)
    is_of_another_shape = found.keys() & {"player", "cards"} or sum(map(_says_round, cells)) > 1
    if is_of_another_shape or any(map(resembles_hand, cells)):
        return None
    if below and "round" not in found:
        found = _second_header_row(cells, below[0]) | found
    # With no header that says `round`, only the hands right below tell a header from a title.
    for row in below[: ROWS_TO_FIRST_HANDS if "round" in found else 1]:
        named = (at for at, cell in enumerate(cells) if cell)
        hands = [at for at in named if resembles_hand(hand_text(row, cells, at))]
        if len(hands) < 2:
            continue
        before = (at for at in range(hands[0]) if at not in found.values())
        corner = found.get("round", next((at for at in before if round_in(row[at]) == 1), None))
        if corner is not None:
            return header._replace(shape=Shape.COLUMN_PER_PLAYER, corner=corner)
    return None
