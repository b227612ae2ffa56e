"""Reads each row of a score sheet by itself, and gathers the rows by game."""

import sys
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from scorekeeper.formats.limits import MOST_HANDS, check_counts, check_size
from scorekeeper.formats.sheet.cells import read_table
from scorekeeper.formats.sheet.dates import Written, read_date
from scorekeeper.formats.sheet.faults import at_row
from scorekeeper.formats.sheet.header import SINGLE_CARDS
from scorekeeper.formats.sheet.values import (
    DEALS,
    NOTHING,
    SWITCH,
    TIES,
    read_choice,
    read_mark,
    read_number,
)
from scorekeeper.formats.sheet.writing import without_guard
from scorekeeper.game.cards import Card, cards_by_code
from scorekeeper.game.message import Message
from scorekeeper.game.names import clean_name
from scorekeeper.game.notation import read_hand
from scorekeeper.game.refusals import Invalid, Refusal
from scorekeeper.game.rules import PLAYERS, Deal, Reason, Ties


class Row(NamedTuple):
    """A field is None where its cell is empty.

    Any plain mark in `eaten` reads as `highest`, and stays in `mark` since it may be a name.
    """

    number: int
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
    deal: Deal | None
    jokers: bool | None
    ties: Ties | None


def read_rows(data: bytes) -> dict[str, list[Row]]:
    """The rows under each game's label, in the order of the file."""
    check_size(data)
    if max(map(data.count, b"\n\r")) > MOST_HANDS:
        # Counting first refuses a huge file sooner, and without keeping any of it.
        check_counts(hands=sum(1 for _ in islice(read_table(data), MOST_HANDS + 1)))
    games: dict[str, list[Row]] = {}
    names: set[str] = set()
    label = "1"
    for hands, (number, cells) in enumerate(read_table(data), 1):
        try:
            # Merged cells are saved with their value in the first row only.
            label = _name(cells["game"]) if cells.get("game") else label
            rows = games.setdefault(label, [])
            rows.append(_row(number, label, cells, rows[-1].round if rows else None))
        except Refusal as refusal:
            raise at_row(number, refusal.message, type(refusal)) from None
        if len(rows) > max(PLAYERS) ** 2:
            cause = Message("That is too many rows for one game. Number the games in column game.")
            raise at_row(number, cause)
        names.add(rows[-1].player)
        check_counts(len(games), len(names), hands)
    _carry_dates_down(games)
    return games


def _carry_dates_down(games: dict[str, list[Row]]) -> None:
    """An evening's date, written once or merged over its games, holds for the games below it."""
    evening = None
    for rows in games.values():
        dated = [row for row in rows if row.played_at]
        if dated:
            evening = rows[0].played_at if dated == rows[:1] else None
        else:
            rows[0] = rows[0]._replace(played_at=evening)


def _row(number: int, label: str, cells: dict[str, str], round_above: int | None) -> Row:
    filled = {column: text for column, text in cells.items() if text not in NOTHING}
    played = read_number(filled, "round")
    if played is None and (played := round_above) is None:
        raise Invalid(Message("The round is missing."))
    return Row(
        number,
        label,
        played,
        _name(cells.get("player", "")),
        _cards(filled),
        read_number(filled, "seat"),
        read_number(filled, "points"),
        *(read_mark(filled["eaten"]) if "eaten" in filled else (None, None)),
        read_number(filled, "place"),
        read_date(filled["played_at"]) if "played_at" in filled else None,
        read_choice(filled, "deal", DEALS),
        read_choice(filled, "jokers", SWITCH),
        read_choice(filled, "ties", TIES),
    )


@lru_cache(maxsize=256)
def _name(text: str) -> str:
    return sys.intern(clean_name(without_guard(text)))


def _cards(cells: dict[str, str]) -> tuple[Card, ...] | None:
    # A column of numbers with a gap in it comes out of pandas as 2.0.
    singles = [cells[column].removesuffix(".0") for column in SINGLE_CARDS if column in cells]
    hands = [read_hand(typed) for typed in (cells.get("cards"), singles) if typed]
    if len(hands) > 1 and sorted(hands[0]) != sorted(hands[1]):
        raise Invalid(Message("Column cards disagrees with card1, card2 and card3."))
    # Half a million hands are held at once, so equal cards are one object.
    return tuple(cards_by_code()[str(card)] for card in hands[0]) if hands else None
