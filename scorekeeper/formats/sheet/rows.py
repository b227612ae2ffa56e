"""Parses the cells of each hand into a `Row`, or refuses them with their row's number."""

import sys
from collections.abc import Callable, Iterator, Mapping
from datetime import time
from functools import lru_cache
from typing import NamedTuple, TypeVar

from scorekeeper.formats.sheet.cell_parsing import (
    DEALS,
    NOTHING,
    SINGLE_CARDS,
    SWITCH,
    TIES,
    WON,
    Cells,
    choice_in,
    number_in,
    read_mark,
    round_in,
    without_dashes,
    without_mark,
    without_points,
)
from scorekeeper.formats.sheet.columns import Columns
from scorekeeper.formats.sheet.dates import LONGEST_DATE, Written, read_date, read_time
from scorekeeper.formats.sheet.error_locations import at_row
from scorekeeper.formats.sheet.hand_cells import read_hands
from scorekeeper.formats.sheet.headings import Heading
from scorekeeper.formats.sheet.layouts.row_per_hand import Line
from scorekeeper.formats.sheet.writing import without_guard
from scorekeeper.game.cards import Card, cards_by_code
from scorekeeper.game.notation import read_hand
from scorekeeper.game.rules import Deal, Reason, Ties
from scorekeeper.message import Message, quoted
from scorekeeper.names import GuestName, clean_name, name_key
from scorekeeper.refusals import Invalid, Refusal, Unreadable

T = TypeVar("T")

_CARDS = {card: card for card in cards_by_code().values()}


class Row(NamedTuple):
    """One hand, whatever the shape of its sheet. A field is None where its cell is empty.

    Any plain mark in `eaten` reads as `highest`, and stays in `mark` since it may be a name.
    `local_time` is an export's cell beside `played_at`, as it is written, or else empty.
    `winner` is whom the row names as the game's winner, if anyone.
    """

    number: int
    columns: Columns
    match: str
    game: str
    round: int
    player: str
    cards: tuple[Card, ...] | None
    seat: int | None
    points: int | None
    eaten: Reason | None
    mark: str | None
    place: int | None
    played_at: Written | None
    time: time | None
    deal: Deal | None
    jokers: bool | None
    ties: Ties | None
    local_time: str
    winner: str
    heading: Heading | None


def read_rows(columns: Columns) -> Iterator[Row]:
    """A `Row` for each hand. An empty game, round or player repeats the row above, as if merged."""
    match, label = "", "1"
    last_of: dict[str, Row] = {}
    for line, cells in read_hands(columns):
        try:
            match = sys.intern(quoted(cells["match"])) if cells.get("match") else match
            # With no row above to repeat, `n/a` is a label like any other.
            if cells.get("game", "") not in (NOTHING if last_of else ("",)):
                label = _name(cells["game"])
            last_of[label] = _row(line, columns, match, label, cells, last_of.get(label))
        except Refusal as refusal:
            cause = refusal.message
            if cells.get("column") and isinstance(refusal, Unreadable):
                where = Message("That is in column %(column)s.", column=quoted(cells["column"]))
                cause = cause.then(where)
            raise at_row(line.number, cause, type(refusal)) from None
        yield last_of[label]


def _row(
    line: Line, columns: Columns, match: str, label: str, cells: Cells, above: Row | None
) -> Row:
    filled = {column: text for column, text in cells.items() if text not in NOTHING}
    played = _round(filled, columns, above)
    cards, mark, points = _cards(filled, columns)
    mark = filled.get("eaten") or filled.get("out") or mark
    player = _player(cells, played, columns, above)
    return Row(
        line.number,
        columns,
        match,
        label,
        played,
        player,
        cards,
        _number(filled, columns, "seat"),
        int(points) if points and "points" not in filled else _points(filled, columns, cards),
        *(read_mark(mark) if mark else (None, None)),
        _number(filled, columns, "place"),
        read_date(filled["played_at"]) if "played_at" in filled else None,
        _time(filled, columns, line.number),
        _choice(filled, columns, "deal", DEALS),
        _choice(filled, columns, "jokers", SWITCH),
        _choice(filled, columns, "ties", TIES),
        sys.intern(filled.get("local_time", "")[:LONGEST_DATE]) if "played_at" in filled else "",
        _winner(filled["winner"], player) if "winner" in filled else "",
        line.heading,
    )


def _round(cells: Cells, columns: Columns, above: Row | None) -> int:
    played = _number(cells, columns, "round", round_in)
    if played is not None:
        return played
    if not above:
        raise Invalid(Message("The round is missing."))
    return above.round


def _player(cells: Cells, played: int, columns: Columns, above: Row | None) -> str:
    name = cells.get("player", "")
    # `Nan` and `NA` may be names, but `-` and `#N/A` are none.
    if name.isalpha() or name not in NOTHING:
        is_guest = "guest" in cells and choice_in(cells["guest"], SWITCH)
        return (is_guest and GuestName.read(_name(name))) or _name(name)
    # A name is merged over one player's rounds. Within a round, it was forgotten.
    if "player" in columns.at and above and played > above.round:
        return above.player
    title = columns.title("player") if "player" in columns.at else quoted(cells["column"])
    raise Invalid(Message("Column %(column)s has no name.", column=title))


def _winner(text: str, player: str) -> str:
    has_won = None if name_key(text) == name_key(player) else choice_in(text, WON)
    return sys.intern(quoted(without_guard(text))) if has_won is None else player * has_won


@lru_cache(maxsize=256)
def _name(text: str) -> str:
    return sys.intern(clean_name(without_guard(text)))


def _cards(cells: Cells, columns: Columns) -> tuple[tuple[Card, ...] | None, str, str]:
    """The cards, the word beside them that says that their player was eaten, and their points."""
    text, mark = without_mark(cells.get("cards", ""))
    text, points = without_points(text)
    # A column of numbers with a gap in it comes out of pandas as 2.0.
    singles = [cells[column].removesuffix(".0") for column in SINGLE_CARDS if column in cells]
    if singles and not text:
        parted = [without_mark(single) for single in singles]
        singles, mark = [card for card, _ in parted if card], max(word for _, word in parted)
    hands = [read_hand(typed) for typed in (without_dashes(text), singles) if typed]
    if len(hands) > 1 and sorted(hands[0]) != sorted(hands[1]):
        raise Invalid(
            Message(
                "Column %(column)s disagrees with %(others)s.",
                column=columns.title("cards"),
                others=[columns.title(column) for column in SINGLE_CARDS],
            )
        )
    # Half a million hands are held at once, so equal cards are one object.
    return tuple(map(_CARDS.__getitem__, hands[0])) if hands else None, mark, points


def _points(cells: Cells, columns: Columns, cards: tuple[Card, ...] | None) -> int | None:
    says_out = "points" in cells and not cards and not without_mark(cells["points"])[0]
    return None if says_out else _number(cells, columns, "points")


def _number(
    cells: Cells, columns: Columns, column: str, read: Callable[[str], int | None] = number_in
) -> int | None:
    number = read(cells[column]) if column in cells else None
    if number is None and column in cells:
        raise Invalid(
            Message(
                "Column %(column)s takes a whole number, not “%(typed)s”.",
                column=columns.title(column),
                typed=quoted(cells[column]),
            )
        )
    return number


def _time(cells: Cells, columns: Columns, number: int) -> time | None:
    if "time" not in cells:
        return None
    hour = read_time(cells["time"])
    if hour is None:
        cause = Message(
            "“%(typed)s” in column %(column)s is not read. Write a time as 19:30.",
            typed=quoted(cells["time"]),
            column=columns.title("time"),
        )
        columns.doubt("time", cells["time"], number, cause)
    return hour


def _choice(cells: Cells, columns: Columns, column: str, choices: Mapping[str, T]) -> T | None:
    if column not in cells:
        return None
    chosen = choice_in(cells[column], choices)
    if chosen is None:
        raise Invalid(
            Message(
                "Column %(column)s takes one of %(choices)s, not “%(typed)s”.",
                column=columns.title(column),
                choices=", ".join(dict.fromkeys(str(each).lower() for each in choices.values())),
                typed=quoted(cells[column]),
            )
        )
    return chosen
