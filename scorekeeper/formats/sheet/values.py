"""Reads one cell of a score sheet as a number, a choice or a mark."""

import re
import sys
from collections.abc import Callable, Mapping
from typing import TypeVar

from scorekeeper.formats.sheet.dates import is_date
from scorekeeper.game.message import Message, quoted
from scorekeeper.game.names import LONGEST_NAME, name_key
from scorekeeper.game.refusals import Invalid
from scorekeeper.game.rules import Deal, Reason, Ties

T = TypeVar("T")

# What people, spreadsheets and R put in a cell that has no value.
NOTHING = {"", "-", "–", "—", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "None"}
SWITCH = dict.fromkeys(("true", "yes", "y", "on", "1", "x", "да", "истина"), True) | dict.fromkeys(
    ("false", "no", "n", "off", "0", "нет", "ложь"), False
)
DEALS = {deal.value: deal for deal in Deal}
TIES = {ties.value: ties for ties in Ties}
_REASONS = {reason.value: reason for reason in Reason}
# 2, 2.0, 2E+00, 2nd, #2 and Round 2.
_NUMBER = re.compile(
    r"(?:[^\W\d]{1,9} ?|[#+])?([0-9]{1,3}(?:[.,][0-9]{0,20})?(?:e\+0[0-2])?)(?:st|nd|rd|th)?",
    re.IGNORECASE,
)


def read_number(cells: dict[str, str], column: str) -> int | None:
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


def read_mark(text: str) -> tuple[Reason | None, str | None]:
    """The reason in column `eaten`, and the `name_key` of a mark that may be someone's name."""
    word = _word(text)
    if word in _REASONS:
        return _REASONS[word], None
    if word in SWITCH:
        return Reason.HIGHEST if SWITCH[word] else None, None
    return Reason.HIGHEST, sys.intern(name_key(text[: 2 * LONGEST_NAME]))


def read_choice(cells: dict[str, str], column: str, choices: Mapping[str, T]) -> T | None:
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


def headed(cells: Mapping[str, str]) -> dict[str, str]:
    """What a row without a hand says of the hands below it. Any other text in it is a note."""
    fits: dict[str, Callable[[str], object]] = {
        "game": _NUMBER.fullmatch,
        "round": _NUMBER.fullmatch,
        "played_at": is_date,
        "deal": lambda text: _word(text) in DEALS,
        "jokers": lambda text: _word(text) in SWITCH,
        "ties": lambda text: _word(text) in TIES,
    }
    said = {column: text for column, text in cells.items() if column in fits and fits[column](text)}
    # Beside a date or a rule, any text is the game's label.
    return said | {"game": cells["game"]} if said and cells.get("game") else said
