"""Reads each row of a score sheet by itself, and gathers the rows by game."""

import re
import sys
from collections.abc import Mapping
from functools import lru_cache
from itertools import islice
from typing import NamedTuple, TypeVar

from scorekeeper.formats.limits import MOST_HANDS, check_counts, check_size
from scorekeeper.formats.sheet.cells import SINGLE_CARDS, at_row, read_table
from scorekeeper.formats.sheet.dates import Written, read_date
from scorekeeper.formats.sheet.writing import without_guard
from scorekeeper.game.cards import Card, cards_by_code
from scorekeeper.game.message import Message, quoted
from scorekeeper.game.names import clean_name
from scorekeeper.game.notation import read_hand
from scorekeeper.game.refusals import Invalid, Refusal
from scorekeeper.game.rules import PLAYERS, Deal, Reason, Ties

T = TypeVar("T")

# What people, spreadsheets and R put in a cell that has no value.
_NOTHING = {"", "-", "–", "—", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "None"}
_SWITCH = dict.fromkeys(("true", "yes", "y", "on", "1", "x", "да", "истина"), True) | dict.fromkeys(
    ("false", "no", "n", "off", "0", "нет", "ложь"), False
)
_DEALS = {deal.value: deal for deal in Deal}
_TIES = {ties.value: ties for ties in Ties}
_REASONS = {reason.value: reason for reason in Reason}
# 2, 2.0, 2E+00, 2nd, #2 and Round 2.
_NUMBER = re.compile(
    r"(?:[^\W\d]{1,9} ?|[#+])?([0-9]{1,3}(?:[.,][0-9]{0,20})?(?:e\+0[0-2])?)(?:st|nd|rd|th)?",
    re.IGNORECASE,
)


class Row(NamedTuple):
    """A field is None where its cell is empty. Any plain mark in `eaten` reads as `highest`."""

    number: int
    game: str
    round: int
    player: str
    cards: tuple[Card, ...] | None
    seat: int | None
    points: int | None
    eaten: Reason | None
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
    filled = {column: text for column, text in cells.items() if text not in _NOTHING}
    played = _number(filled, "round")
    if played is None and (played := round_above) is None:
        raise Invalid(Message("The round is missing."))
    return Row(
        number,
        label,
        played,
        _name(cells.get("player", "")),
        _cards(filled),
        _number(filled, "seat"),
        _number(filled, "points"),
        _mark(_word(filled["eaten"])) if "eaten" in filled else None,
        _number(filled, "place"),
        read_date(filled["played_at"]) if "played_at" in filled else None,
        _choice(filled, "deal", _DEALS),
        _choice(filled, "jokers", _SWITCH),
        _choice(filled, "ties", _TIES),
    )


@lru_cache(maxsize=256)
def _name(text: str) -> str:
    return sys.intern(clean_name(without_guard(text)))


def _cards(cells: dict[str, str]) -> tuple[Card, ...] | None:
    singles = [cells[column] for column in SINGLE_CARDS if column in cells]
    hands = [read_hand(typed) for typed in (cells.get("cards"), singles) if typed]
    if len(hands) > 1 and sorted(hands[0]) != sorted(hands[1]):
        raise Invalid(Message("Column cards disagrees with card1, card2 and card3."))
    # Half a million hands are held at once, so equal cards are one object.
    return tuple(cards_by_code()[str(card)] for card in hands[0]) if hands else None


def _number(cells: dict[str, str], column: str) -> int | None:
    if column not in cells:
        return None
    found = _NUMBER.fullmatch(cells[column])
    number = float(found[1].replace(",", ".")) if found else None
    if number is None or not number.is_integer():
        raise Invalid(
            Message(
                "Column %(column)s takes a whole number, not “%(typed)s”.",
                column=column,
                typed=quoted(cells[column]),
            )
        )
    return int(number)


def _word(text: str) -> str:
    return text.casefold().replace(" ", "-").replace("_", "-").removesuffix(".0")


def _mark(word: str) -> Reason | None:
    return _REASONS.get(word, Reason.HIGHEST) if _SWITCH.get(word, True) else None


def _choice(cells: dict[str, str], column: str, choices: Mapping[str, T]) -> T | None:
    if column not in cells:
        return None
    chosen = choices.get(_word(cells[column]))
    if chosen is None:
        raise Invalid(
            Message(
                "Column %(column)s takes one of %(choices)s, not “%(typed)s”.",
                column=column,
                choices=", ".join(dict.fromkeys(str(each).lower() for each in choices.values())),
                typed=quoted(cells[column]),
            )
        )
    return chosen
