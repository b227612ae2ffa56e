"""Times as they are stored, and the nights that they fall in."""

from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from scorekeeper.message import Message
from scorekeeper.refusals import Invalid

NIGHT_ENDS_AT = time(6)
# The night of the guests of an undated game. No game can be dated so early.
NO_NIGHT = date(1899, 12, 30)
EARLIEST = datetime(1900, 1, 1, tzinfo=UTC)


def stamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")


def now(minutes: int = 0) -> str:
    """The time now, or so many minutes from now."""
    return stamp(datetime.now(UTC) + timedelta(minutes=minutes))


def when_played(moment: datetime, timezone: str) -> str:
    """The stored time for a date that someone gives a game. With no zone, it is the club's."""
    if not moment.tzinfo:
        moment = moment.replace(tzinfo=ZoneInfo(timezone))
    if moment > datetime.now(UTC) + timedelta(days=1):
        raise Invalid(Message("A game cannot be dated more than a day ahead."))
    if moment < EARLIEST:
        raise Invalid(Message("A game cannot be dated before the year 1900."))
    return stamp(moment)


def local(at: str, timezone: str) -> datetime:
    return datetime.fromisoformat(at).astimezone(ZoneInfo(timezone))


def night_of(at: str, timezone: str) -> date:
    """The date of the evening: a night runs until 06:00 on the club's clocks."""
    moment = local(at, timezone)
    return moment.date() - timedelta(days=moment.time() < NIGHT_ENDS_AT)


def night_start(night: date, timezone: str) -> str:
    return stamp(datetime.combine(night, NIGHT_ENDS_AT, ZoneInfo(timezone)))


def tonight_start(timezone: str) -> str:
    return night_start(night_of(now(), timezone), timezone)


@cache
def timezones() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})
