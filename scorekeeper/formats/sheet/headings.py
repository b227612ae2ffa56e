"""Finds the date in a title, a note or a tab's name, which holds for the games below it."""

import re
from enum import IntEnum
from typing import NamedTuple

from babel.dates import get_day_names, get_month_names

from scorekeeper.formats.sheet.cell_parsing import COMMENT, SUMS, is_hand, plain
from scorekeeper.formats.sheet.dates import is_date
from scorekeeper.languages import LANGUAGES, also_read, one_of
from scorekeeper.message import Message, quoted

_MONTHS = {
    name.lower().rstrip(".")
    for code in LANGUAGES
    for width in ("wide", "abbreviated")
    for name in get_month_names(width, locale=code).values()
}
# A long month is known by its first four letters, whatever typo follows.
_MONTH = one_of("|".join(rf"{name[:4]}\w{{2,}}" for name in _MONTHS if name[7:]), _MONTHS)
_WEEKDAY = one_of(
    "mon|tues?|wed|thu|thurs?|fri|sat|sun",
    (name.lower() for code in LANGUAGES for name in get_day_names("wide", locale=code).values()),
)
_DATE_WORD = one_of("date", also_read("header: date"))
_LABEL = one_of(
    f"{_DATE_WORD}|{_WEEKDAY}|game|match|session|night|evening|table|week|day|played|on|of|the",
    also_read("header: game") + also_read("header: match, night, table"),
)
_LABELS = re.compile(rf"(?i)\W*(?:{_LABEL}(?![^\W\d])\W*(?:\d{{1,3}}\b\W*)?)*")
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_YEAR = r"(?:19|20)\d\d"
_OF = r"[ ./-]*(?:of |del? )?"
_WHOLE_DATE = re.compile(
    rf"""(?ix) \b (?: \d{{1,4}}[./-]\ ?\d{{1,3}}[./-]\ ?\d{{1,5}} | {_YEAR}(?:-[01]|\d)\d{{2,4}}
        | {_DAY} [ ,./-]* (?:of\ |de\ )? (?:[^\W\d]{{3,}}|\d\d?\ ) [ ,./-]* (?:del?\ )? {_YEAR}
        | (?!{_LABEL}\b) [^\W\d]{{3,}} \.?\ {_DAY} ,?\ {_YEAR}
    ) \b (?![./-]\d) (?: ,?\ \d\d?:\d\d (?:\ ?[ap]m\b)? )?"""
)
_PART_OF_A_DATE = re.compile(
    rf"(?i)\b(?:{_WEEKDAY}\W+)?(?:{_DAY}{_OF}{_MONTH}|{_MONTH}[ .-]*{_DAY})\b"
    r"|\b\d\d?(?:/\d\d?\b|[.-]\d\d?\.?(?=,|$))"
)
_ANOTHER_DAY = re.compile(
    rf"(?i)\b{_YEAR}\b|^\W*(?:\w+\W+)?{_WEEKDAY}(?:\W+\w+)?\W*$|^\W*{_MONTH}\W*$"
    rf"|^{_WEEKDAY}{_DAY}$"
    r"|^\d{6}$|^\d\d? \d\d? \d\d$"
    r"|^\W*(?:(?:day|night|evening|week)\W*\d+|(?:the )?next (?:day|night|evening|week))\b"
)
DAY_AND_A_WORD = re.compile(rf"(?i)\W*(?:{_DAY}\W*[^\W\d]*|[^\W\d]+\W*{_DAY})\W*")
NOT_ABOVE = Message("Write a date above its games, not among or below their hands.")


class Says(IntEnum):
    HINT = 1  # `Saturday`, `Season 2026`
    MENTION = 2  # `Printed on 6 March 2026`
    DATE = 3  # `Game 2: 6 March 2026`, and also `Fri 6 Mar`, which cannot be read


class Heading(NamedTuple):
    """`text` is the date that a row gives, or else the whole row. A tab's name is row 0.

    `note` is the number and text of a later row that stands like a heading, but gives no date.
    """

    number: int
    says: Says
    text: str
    note: tuple[int, str] | None = None


def heading_in(number: int, row: list[str]) -> Heading | None:
    cells = [cell[:200] for cell in row if cell and not (cell[0].isdigit() and is_hand(cell))][:8]
    if len(cells) in (1, 2) and _LABELS.fullmatch("".join(cells[:-1])) and _is_a_date(cells[-1]):
        return Heading(number, Says.DATE, cells[-1])
    text = ", ".join(cells)
    whole = _WHOLE_DATE.search(text)
    said = re.fullmatch(rf"(?i){_DATE_WORD}(?::,?|,) ?(\w.*)", text)
    if said and not whole and len(cells) < 3:
        return Heading(number, Says.DATE, said[1])
    if found := whole or _PART_OF_A_DATE.search(text):
        before, after = text[: found.start()], text[found.end() :]
        # A whole date may go on with `at Bob's`, but not with a second date.
        goes_on = _WHOLE_DATE.search(after) if whole else re.match(r"[^\w,]*\w|.*, \d", after)
        if _LABELS.fullmatch(before) and not goes_on:
            return Heading(number, Says.DATE, found[0])
        # Beside other words, 12.5 is an average, 2-1 a score and one of several 2/3 a share.
        if whole or not re.fullmatch(r"[\d.-]+" if text.count("/") < 2 else r"[\d./-]+", found[0]):
            return Heading(number, Says.MENTION, text)
    is_hint = _ANOTHER_DAY.search(text) and not COMMENT.match(text)
    return Heading(number, Says.HINT, text) if is_hint else None


def may_be_a_date(text: str) -> Message:
    return Message(
        "“%(typed)s” may be about the date of the games below it. "
        "Write their date, such as 2026-03-06, in a row of its own.",
        typed=quoted(text),
    )


def could_be_a_heading(row: list[str]) -> bool:
    """`13 Marhc` or `Christmas`, but not `Game 2`, a sum, a ruled line or a sentence."""
    text, *others = [cell for cell in row if cell] or [""]
    words = re.findall(r"\w+", text[:200])
    is_known = _LABELS.fullmatch(text[:200]) or text.isdigit() or SUMS.fullmatch(plain(text))
    return not others and 0 < len(words) <= 3 and not is_known


def gives_a_date(*cells: str) -> bool:
    found = heading_in(0, list(cells))
    return bool(found and found.says is Says.DATE)


def _is_a_date(cell: str) -> bool:
    # Three short numbers with spaces are a mistyped hand, or points.
    return not re.fullmatch("[0-9]{1,2}([ ,]+[0-9]{1,2}){2}", cell) and is_date(cell)
