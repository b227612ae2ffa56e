"""When a phone dealt a game, though its clock may be wrong, or may have been set since.

A clock that went ahead and was put right, all between two contacts, goes unnoticed if the app is
not opened until the wrong date has come.
"""

from datetime import UTC, date, datetime, timedelta
from typing import Annotated

from pydantic import AwareDatetime, BaseModel, Field

from scorekeeper.message import Message
from scorekeeper.refusals import Invalid
from scorekeeper.services import clock

LONGEST_SECONDS = timedelta(days=3650).total_seconds()
# For a slow network, and clocks that drift.
LEEWAY = timedelta(minutes=5)

Moment = Annotated[AwareDatetime, Field(ge=clock.EARLIEST, le=datetime(9000, 1, 1, tzinfo=UTC))]
Seconds = Annotated[float, Field(allow_inf_nan=False)]


class DealTime(BaseModel):
    """By the phone's clock, the deal was `ago` seconds ago, and `since_heard` seconds after the
    server had said that it was `heard_at`.

    `steady`: that clock has certainly not been set since the deal. `set_back`: it certainly has.
    `played_at` needs no clock: the server once gave it, or a person has chosen it.
    """

    ago: Seconds
    heard_at: Moment | None = None
    since_heard: Seconds = 0
    steady: bool = False
    set_back: bool = False
    played_at: Moment | None = None


class NightUnknown(Invalid):
    """A person can choose among the `nights`, each of which has a time for the game."""

    def __init__(self, nights: dict[date, str]) -> None:
        super().__init__(Message("A clock was changed. On which night was this game played?"))
        self.nights = nights


def time_of_deal(sent: DealTime, timezone: str) -> datetime:
    """Counts back from now, and on from the last contact. Setting a clock spoils only one count,
    and that one seldom falls between the two.
    """
    now = datetime.now(UTC)
    if sent.played_at:
        return min(sent.played_at, now)
    counted_back = now - _span(sent.ago)
    if sent.steady or (not sent.heard_at and not sent.set_back and counted_back <= now + LEEWAY):
        return min(counted_back, now)

    heard_at = sent.heard_at or now
    counted_on = heard_at + _span(sent.since_heard) if sent.heard_at else counted_back
    counts = [counted_back, counted_on]
    if sent.set_back:
        # If they agree, the clock was wrong only for a while, and the deal was in that while.
        counts = [counted_on] if abs(counted_on - counted_back) > LEEWAY else []
    fitting = [min(each, now) for each in counts if heard_at - LEEWAY <= each <= now + LEEWAY]
    if len(_by_night(fitting, timezone)) == 1:
        return fitting[0]

    # If the server last spoke in the future, its own clock has been set back.
    earliest = heard_at if sent.heard_at and heard_at <= now else counted_back
    nights = _by_night([*fitting, now, min(earliest, now)], timezone)
    if len(nights) == 1 and earliest <= now + LEEWAY:
        return now if earliest == heard_at else min(earliest, now)
    raise NightUnknown(dict(sorted(nights.items())))


def _span(seconds: float) -> timedelta:
    return timedelta(seconds=max(-LONGEST_SECONDS, min(seconds, LONGEST_SECONDS)))


def _by_night(moments: list[datetime], timezone: str) -> dict[date, str]:
    """The first of these in each night."""
    return {clock.night_of(at, timezone): at for at in map(clock.stamp, reversed(moments))}
