"""Reads dates as people and spreadsheets write them. 03/04/2026 is kept both ways."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone
from enum import StrEnum
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from scorekeeper.formats.limits import YEARS
from scorekeeper.formats.sheet.error_locations import row_says
from scorekeeper.languages import LANGUAGES, also_read
from scorekeeper.message import Message, quoted
from scorekeeper.refusals import Invalid

if TYPE_CHECKING:
    from dateparser.date import DateDataParser

LONGEST_DATE = 120
SPREADSHEET_DAY_ZERO = date(1899, 12, 30)
NIGHT_ENDS = time(6)

# dateparser gets the day alone. It takes a millisecond a call, and every game has its own time.
_TIME = re.compile(
    r"""(?<![\d:]) t? (?P<hour>\d\d?) (?=:|\ ?[ap]\.?m\b)
        (?: :(?P<minute>\d\d) (?: :(?P<second>\d\d) (?:[.,]\d+)? )? )?
        (?: \ ?(?P<half>[ap])\.?m\b\.? )?
        (?: \ ?(?P<utc>z\b|utc|gmt) )?
        (?: \ ?(?P<sign>[+-])(?P<hours>\d\d?) (?::?(?P<minutes>\d\d))? $ )?""",
    re.VERBOSE | re.ASCII,
)
_ISO_WITH_TIME = re.compile(r"[0-9-]{8,10}t[0-9:]{4,8}z|[0-9]{8}t[0-9]{4,6}([+-][0-9]{2,4})?")
_TWO_NUMBERS = re.compile("[0-9][^0-9]+[0-9]")
_THREE_NUMBERS = re.compile(r"[0-9]+\W+[0-9]+\W+[0-9]")


class DateOrder(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


class Written(NamedTuple):
    """A date cell, read day first and month first: None where that gives no date.

    A cell with a time gives a `datetime`, which has a zone only if the cell names one.
    """

    text: str
    day_first: date | None
    month_first: date | None

    @property
    def has_time(self) -> bool:
        return isinstance(self.day_first or self.month_first, datetime)

    def under(self, order: DateOrder) -> date | None:
        return self.day_first if order is DateOrder.DAY_FIRST else self.month_first


class AmbiguousDate(Invalid):
    """Nothing in the file says whether the day or the month comes first."""

    def __init__(self, message: Message, written: Written) -> None:
        super().__init__(message)
        self.written = written


@lru_cache(maxsize=1024)
def read_date(text: str) -> Written:
    readings: list[date | None] = [None, None]
    if len(text) <= LONGEST_DATE:
        for at, order in enumerate(DateOrder):
            with suppress(ValueError):
                readings[at] = _read(" ".join(text.casefold().split()), order)
    if not any(readings):
        raise Invalid(
            Message("“%(typed)s” is not a date. Write it as 2026-03-06.", typed=quoted(text))
        )
    if any(reading and reading.year not in YEARS for reading in readings):
        raise Invalid(
            Message("The year in “%(typed)s” is not between 1900 and 2199.", typed=quoted(text))
        )
    return Written(text, *readings)


def is_date(text: str) -> bool:
    try:
        return bool(text and read_date(text))
    except Invalid:
        return False


def find_order(cells: Iterable[tuple[int, Written]]) -> DateOrder:
    """The order of a whole file's dates: 25/03/2026 in one row settles 03/04/2026 in another.

    Raises `AmbiguousDate` if the order matters and no row settles it.
    """
    unsettled = None
    for row, written in cells:
        if not written.month_first:
            return DateOrder.DAY_FIRST
        if not written.day_first:
            return DateOrder.MONTH_FIRST
        # Those who write dates with dots put the day first.
        if written.day_first != written.month_first and not re.search(r"\d\. ?\d+\.", written.text):
            unsettled = unsettled or _ambiguous(row, written)
    if unsettled:
        raise unsettled
    return DateOrder.DAY_FIRST


def _ambiguous(row: int, written: Written) -> AmbiguousDate:
    cause = Message(
        "“%(typed)s” could be %(one)s or %(other)s. Say whether the day or the month is first.",
        typed=quoted(written.text),
        one=str(written.day_first)[:10],
        other=str(written.month_first)[:10],
    )
    return AmbiguousDate(row_says(row, cause), written)


@lru_cache(maxsize=1024)
def read_time(text: str) -> time | None:
    """A time of day in a cell of its own: 19:30, 7:30 PM, 19.30, 19h30, or a part of a day."""
    # 5:30 may be in the evening, or how long the game took. Before 06:00 it would change the night.
    if len(text) > LONGEST_DATE or re.fullmatch("[3-5][:.][0-9]{2}", text):
        return None
    # A spreadsheet shows a bare time on its day zero.
    text = re.sub(r"^1899-12-3[01][ t]", "", " ".join(text.casefold().split()))
    if re.fullmatch("0[.,](?:[0-9]|[0-9]{3,})", text):
        minutes = round(float(text.replace(",", ".")) * 24 * 60)
        return time(minutes // 60 % 24, minutes % 60)
    found = _TIME.fullmatch(re.sub(r"^([0-9]{1,2})[.h]([0-9]{2})(?![0-9])", r"\1:\2", text))
    try:
        return _time(found) if found else None
    except ValueError:
        return None


def _read(text: str, order: DateOrder) -> date:
    if serial := re.fullmatch("([2-7][0-9]{4})(?:[.,]([0-9]+))?", text):
        # A spreadsheet's own count of days, saved from a cell that lost its format.
        day = SPREADSHEET_DAY_ZERO + timedelta(days=int(serial[1]))
        seconds = round(float(f"0.{serial[2] or 0}") * 24 * 60 * 60)
        return datetime.combine(day, time()) + timedelta(seconds=seconds) if seconds else day
    if _ISO_WITH_TIME.fullmatch(text):
        return datetime.fromisoformat(text.upper())
    # JavaScript names the zone after its offset, and gives a bare date as that zone's midnight.
    text = re.sub(r"(gmt[+-][0-9]{4}) \(.*\)$", r"\1", text)
    text = re.sub(r" 00:00:00 gmt[+-][0-9]{4}$", "", text)
    found = _TIME.search(text)
    if not found:
        return _day(text, order)
    rest = f"{text[: found.start()]} {text[found.end() :]}"
    day, hour = _day(rest.strip(" ,"), order), _time(found)
    # A spreadsheet writes a bare date with 00:00, which would belong to the night before.
    return day if not hour.tzinfo and hour == time() else datetime.combine(day, hour)


def _time(found: re.Match[str]) -> time:
    hour, zone = int(found["hour"]), UTC if found["utc"] else None
    if found["half"] and hour <= 12:
        hour = hour % 12 + 12 * (found["half"] == "p")
    if found["sign"]:
        offset = timedelta(hours=int(found["hours"]), minutes=int(found["minutes"] or 0))
        zone = timezone(offset if found["sign"] == "+" else -offset)
    return time(hour, int(found["minute"] or 0), int(found["second"] or 0), tzinfo=zone)


def _day(text: str, order: DateOrder) -> date:
    with suppress(ValueError):
        return date.fromisoformat(text)
    if re.search(r"\b[0-9]{1,2}-[0-9]{1,2}-[0-9]{2}\b", text):
        raise ValueError("26-03-06 may begin or end with its year")
    if not _THREE_NUMBERS.search(text):
        # Beside a month's name, month first would drop a number of `5-6 March 2026`.
        order = DateOrder.DAY_FIRST
    # A name or a round's number is not worth loading the library for.
    day = _parse_day(text, order) if _TWO_NUMBERS.search(text) else None
    if not day:
        raise ValueError(text)
    return day


@lru_cache(maxsize=1024)
def _parse_day(text: str, order: DateOrder) -> date | None:
    found = _parser(order).get_date_data(text)
    # What it would make a time or a zone of, such as `evening` or `CST`, would be a guess.
    if not found.date_obj or found.date_obj.tzinfo or found.period != "day":
        return None
    return found.date_obj.date()


@cache
def _parser(order: DateOrder) -> "DateDataParser":
    # Loading it takes 0.3 s and 17 MB, which only a sheet with such dates should cost.
    from dateparser.date import DateDataParser

    return DateDataParser(
        languages=list(LANGUAGES),
        use_given_order=True,
        settings={
            "DATE_ORDER": "DMY" if order is DateOrder.DAY_FIRST else "MDY",
            "STRICT_DATE_ORDER": "all",
            # No part is filled in from today, and there is no `yesterday`.
            "STRICT_PARSING": True,
            "PARSERS": ["absolute-time"],
            "SKIP_TOKENS": ["t", *also_read("in a date: of, at")],
            "RETURN_TIME_AS_PERIOD": True,
        },
    )
