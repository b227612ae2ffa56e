"""Stored times on the club's clocks, in the phone's language."""

from flask_babel import format_date, format_time

from scorekeeper.services import clock
from scorekeeper.store.clubs import Club


def day(at: str, club: Club) -> str:
    """The date of a stored time, on the club's calendar."""
    return str(format_date(clock.local(at, club.timezone).date(), "long"))


def night_date(at: str, club: Club) -> str:
    """The date of the night that a stored time falls in."""
    return str(format_date(clock.night_of(at, club.timezone), "medium"))


def time_of_day(at: str, club: Club) -> str:
    return str(format_time(clock.local(at, club.timezone), "short", rebase=False))
