"""Times as they are stored, and the nights that they fall in."""

from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from scorekeeper.message import Message
from scorekeeper.refusals import Invalid

NIGHT_ENDS_AT = time(6)
# The time of an imported game whose sheet gave only a date.
UNKNOWN_HOUR = time(12)
# The night of the guests of an undated game. No game can be dated so early.
NO_NIGHT = date(1899, 12, 30)
EARLIEST = datetime(1900, 1, 1, tzinfo=UTC)
# A clock that is put right by less than this leaves nothing that a person need mend.
SLACK_MINUTES = 60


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


def night_end(night: date, timezone: str) -> str:
    return night_start(night + timedelta(days=1), timezone)


def tonight(timezone: str) -> date:
    return night_of(now(), timezone)


def tonight_start(timezone: str) -> str:
    return night_start(tonight(timezone), timezone)


def tonight_end(timezone: str) -> str:
    """Whatever is stamped later was dated ahead, and is nothing to do with those who play now.

    It is never less than the slack away, so a clock that steps back across 06:00 clears no table.
    """
    return max(night_end(tonight(timezone), timezone), now(SLACK_MINUTES))


def is_tonight(at: str | None, timezone: str) -> bool:
    return tonight_start(timezone) <= (at or "") < tonight_end(timezone)


def is_ahead(at: str) -> bool:
    return at > now(SLACK_MINUTES)


@cache
def timezones() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})
