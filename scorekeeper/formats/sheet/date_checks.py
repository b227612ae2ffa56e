"""Dates a sheet's games, and notices dates that are probably slips."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from itertools import groupby, pairwise
from typing import NamedTuple

from scorekeeper.formats.limits import EXPORTED_ID
from scorekeeper.formats.questions import Question
from scorekeeper.formats.sheet.dates import (
    NIGHT_ENDS,
    AmbiguousDate,
    DateOrder,
    Written,
    find_order,
)
from scorekeeper.formats.sheet.error_locations import at_row, naming_tab, on_tab, row_says
from scorekeeper.formats.sheet.game_grouping import Listing
from scorekeeper.formats.sheet.headings import may_be_a_date
from scorekeeper.formats.sheet.rows import Row
from scorekeeper.formats.sheet.seat_order import differs
from scorekeeper.message import Message, quoted

LONGEST_GAME = timedelta(hours=12)
# A date this far from both of its neighbours, when they lie close together, has the wrong year.
FAR = timedelta(days=300)
NEAR = timedelta(days=100)


class Start(NamedTuple):
    """When a game began (None if undated), and why that looks like a typo, if it does.

    `evening` is the date on the sheet, for a game that its time puts on the day after.
    `ahead`: it is more than a day from now.
    """

    when: date | None
    doubt: Message | None = None
    evening: date | None = None
    ahead: bool = False


def order_question(games: Sequence[Listing]) -> Question | None:
    """If no date says whether day or month is first, or the one that does is probably a slip."""
    rows = _dated_rows(games)
    open_ = next((each for each in rows if _differs_by_order(each[1])), None)
    if not open_:
        return None
    try:
        detail = _doubt_about_order(rows, open_, _find_order(rows))
    except AmbiguousDate as ambiguous:
        detail, open_ = ambiguous.message, (open_[0], ambiguous.written)
    days = {order: _day(_reading(open_[1], order)) for order in DateOrder}
    choices: dict[str, Message | str] = {
        DateOrder.DAY_FIRST: Message("%(date)s (day first)", date=days[DateOrder.DAY_FIRST]),
        DateOrder.MONTH_FIRST: Message("%(date)s (month first)", date=days[DateOrder.MONTH_FIRST]),
    }
    return Question("date_order", detail, choices, about="date_order") if detail else None


def date_games(games: Sequence[Listing], chosen: DateOrder | None, now: datetime) -> list[Start]:
    """Each game's start. While `order_question` is open, the day is taken to be first."""
    rows = _dated_rows(games)
    if order_question(games):
        order = chosen or DateOrder.DAY_FIRST
    else:
        order = chosen or _find_order(rows)
        _check_order(games, rows, order)
    starts = []
    for game in games:
        with naming_tab(game.tab):
            starts.append(_start(game.rows, order))
    evenings = _move_past_midnight(games, starts)
    ahead = {at for at, when in enumerate(starts) if when and _is_ahead(when, now)}
    doubts = _doubts(games, starts, ahead)
    return [
        Start(when, doubts.get(at), evenings.get(at), at in ahead) for at, when in enumerate(starts)
    ]


def _find_order(rows: list[tuple[Row, Written]]) -> DateOrder:
    return find_order((row.number, written) for row, written in rows)


def _doubt_about_order(
    rows: list[tuple[Row, Written]], open_: tuple[Row, Written], order: DateOrder
) -> Message | None:
    settling = next((each for each in rows if not _fits_both(each[1])), None)
    (other,) = set(DateOrder) - {order}
    if not settling or _travel(rows, order) <= 3 * _travel(rows, other):
        return None
    cause = Message(
        "Because of “%(typed)s” here, “%(open)s” in row %(other)s is read as %(date)s, which does "
        "not fit. Say whether the day or the month is first in that row.",
        typed=quoted(settling[1].text),
        open=quoted(open_[1].text),
        other=open_[0].number,
        date=str(open_[1].under(order))[:10],
    )
    return row_says(settling[0].number, cause)


def _is_ahead(when: date, now: datetime) -> bool:
    """`now` is on the club's clocks."""
    limit = now + timedelta(days=1)
    if isinstance(when, datetime):
        return when.replace(tzinfo=when.tzinfo or now.tzinfo) > limit
    return when > limit.date()


def _dated_rows(games: Sequence[Listing]) -> list[tuple[Row, Written]]:
    """The first row of each run of equal dates."""
    dated = (row for game in games for row in game.rows if row.played_at)
    runs = groupby(dated, key=lambda row: row.played_at)
    return [(next(run), written) for written, run in runs if written]


def _fits_both(written: Written) -> bool:
    return bool(written.day_first and written.month_first)


def _differs_by_order(written: Written) -> bool:
    return _fits_both(written) and written.day_first != written.month_first


def _reading(written: Written, order: DateOrder) -> date:
    when = written.under(order) or written.day_first or written.month_first
    assert when, "a cell that is no date is refused"
    return when


def _day(when: date) -> date:
    return when.date() if isinstance(when, datetime) else when


def _travel(rows: list[tuple[Row, Written]], order: DateOrder) -> int:
    days = [_day(_reading(written, order)) for _, written in rows]
    return sum(abs(after - before).days for before, after in pairwise(days))


def _check_order(
    games: Sequence[Listing], rows: list[tuple[Row, Written]], order: DateOrder
) -> None:
    odd = next((each for each in rows if not each[1].under(order)), None)
    if not odd:
        return
    cause = Message(
        "“%(typed)s” has day and month in another order than the other dates.",
        typed=quoted(odd[1].text),
    )
    settling = next((row for row, when in rows if when.under(order) and not _fits_both(when)), None)
    if settling:
        cause = cause.then(Message("See row %(other)s.", other=settling.number))
    with naming_tab(next(game.tab for game in games if odd[0] in game.rows)):
        raise at_row(odd[0].number, cause)


def _start(rows: Sequence[Row], order: DateOrder) -> date | None:
    dates: dict[date, Row] = {}
    for row in rows:
        if row.played_at:
            dates.setdefault(_reading(row.played_at, order), row)
    hour = next((row.time for row in rows if row.time is not None), None)
    if not dates:
        return None
    (first, first_row), *others = dates.items()
    for when, row in others:
        if not _one_sitting(_at(first, first_row.time), _at(when, row.time)):
            advice = Message("A game has one date: write the same in each of its rows.")
            raise at_row(row.number, differs("played_at", first_row).then(advice))
    if not others:
        return _at(first, hour)
    return min(_at(when, row.time) for when, row in dates.items())


def _at(when: date, hour: time | None) -> date:
    return when if hour is None or isinstance(when, datetime) else datetime.combine(when, hour)


def _one_sitting(one: date, other: date) -> bool:
    """Whether these may be the times at which two hands of one game were written down."""
    if not (isinstance(one, datetime) and isinstance(other, datetime)):
        return False
    return bool(one.tzinfo) == bool(other.tzinfo) and abs(one - other) < LONGEST_GAME


def _move_past_midnight(games: Sequence[Listing], starts: list[date | None]) -> dict[int, date]:
    """Moves a start at 00:15 after one at 23:30 to the next day. Returns their dates as typed."""
    evening, moved = None, {}
    for at, (game, when) in enumerate(zip(games, starts, strict=True)):
        written = next((row.played_at for row in game.rows if row.played_at), None)
        if not isinstance(when, datetime) or not written or written.has_time:
            continue
        if when.time() >= NIGHT_ENDS:
            evening = when.date()
        elif when.date() == evening:
            starts[at], moved[at] = when + timedelta(days=1), when.date()
    return moved


def _doubts(
    games: Sequence[Listing], starts: list[date | None], ahead: set[int]
) -> dict[int, Message]:
    """By game index: a date in the future or out of order, or taken from above a doubtful row."""
    days = [(_day(when), at) for at, when in enumerate(starts) if when]
    runs = [next(run) for _, run in groupby(days, key=lambda each: each[0])]
    odd = {runs[place][1] for place in _out_of_step([day for day, _ in runs])}
    doubts = {
        at: on_tab(game.tab, row_says(heading.note[0], may_be_a_date(heading.note[1])))
        for at, game in enumerate(games)
        if (heading := game.rows[0].heading) and heading.note
    }
    for at in ahead | {at for at in odd if not EXPORTED_ID.fullmatch(games[at].label)}:
        row, written = _dated_rows([games[at]])[0]
        values = {"typed": quoted(written.text), "column": row.columns.title("played_at")}
        if at in ahead:
            cause = Message("“%(typed)s” in column %(column)s is in the future.", **values)
        else:
            cause = Message(
                "“%(typed)s” in column %(column)s does not fit the dates around it.",
                **values,
            )
        doubts[at] = on_tab(games[at].tab, row_says(row.number, cause))
    return doubts


def _out_of_step(days: list[date]) -> set[int]:
    """The places of days that break the order of a sheet, or lie far from their neighbours."""
    if len(days) < 3:
        return set()
    rising = sum(before < after for before, after in pairwise(days))
    if rising * 2 < len(days) - 1:
        return {len(days) - 1 - place for place in _out_of_step(days[::-1])}
    odd = set()
    for place, day in enumerate(days):
        one, other = (days[near] for near in _neighbours(place, len(days)))
        if abs(one - other) < NEAR and min(abs(day - one), abs(day - other)) > FAR:
            odd.add(place)
    falls = [place for place in range(len(days) - 1) if days[place] > days[place + 1]]
    # Many falls mean that the sheet is in no order at all.
    for place in falls if len(falls) <= 1 + len(days) // 5 else ():
        if not odd & {place, place + 1}:
            odd.add(max(place, place + 1, key=lambda each: _distance(days, each)))
    return odd


def _neighbours(place: int, count: int) -> tuple[int, int]:
    """The two beside it, or at either end the two nearest."""
    if place == 0:
        return 1, 2
    return (place - 2, place - 1) if place == count - 1 else (place - 1, place + 1)


def _distance(days: list[date], place: int) -> timedelta:
    return min(abs(days[place] - days[near]) for near in _neighbours(place, len(days)))
