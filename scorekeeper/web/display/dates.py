"""Stored times on the club's clocks, as the phone's language and region write them."""

from datetime import date

from babel.dates import format_skeleton
from flask_babel import format_date, format_time, gettext

from scorekeeper.game.game import NO_DATE, Game
from scorekeeper.services import clock
from scorekeeper.store.clubs import Club
from scorekeeper.web.language import region


def day(at: str, club: Club) -> str:
    """The date of a stored time, on the club's calendar."""
    return str(format_date(clock.local(at, club.timezone).date(), "long"))


def night_date(at: str | None, club: Club) -> str:
    """The date of the night that a stored time falls in."""
    if not at:
        return str(gettext("No date"))
    return str(format_date(clock.night_of(at, club.timezone), "medium"))


def night_range(first: date | None, last: date | None, club: Club) -> str:
    """Of which at least one end is given."""
    ends = [_day_and_month(night, club) for night in dict.fromkeys((first, last)) if night]
    if not last:
        return str(gettext("since %(date)s", date=ends[0]))
    if not first:
        return str(gettext("until %(date)s", date=ends[0]))
    return " – ".join(ends)


def recent_night(night: date, club: Club) -> str:
    """As a friend would name it."""
    days_ago = (clock.tonight(club.timezone) - night).days
    if days_ago == 0:
        return str(gettext("Tonight"))
    if days_ago == 1:
        return str(gettext("Last night"))
    if 1 < days_ago <= 7:
        return str(gettext("Last %(weekday)s", weekday=format_date(night, "EEEE")))
    return _day_and_month(night, club)


def _day_and_month(night: date, club: Club) -> str:
    """With the year, unless it is this one."""
    if night.year != clock.tonight(club.timezone).year:
        return str(format_date(night, "long"))
    return format_skeleton("MMMMd", night, locale=region().locale)


def time_of_day(at: str, club: Club) -> str:
    return str(format_time(clock.local(at, club.timezone), region().time_format, rebase=False))


def day_and_time(at: str, club: Club) -> str:
    if at == NO_DATE:
        return str(gettext("“No date”"))
    return f"{day(at, club)}, {time_of_day(at, club)}"


def night_in_full(at: str, club: Club) -> str:
    """A game goes by its night's date on every page, so that a filter by that date finds it."""
    return str(format_date(clock.night_of(at, club.timezone), "long"))


def time_in(game: Game, at: str, club: Club) -> str:
    """The time of something in a game."""
    from_paper = game.sheet.dealer is None and at in (game.changes[0].at, game.played_at)
    return known_time(at, club, from_paper)


def known_time(at: str, club: Club, imported: bool) -> str:
    """Nothing for a game from a sheet that gave only a date."""
    if imported and clock.local(at, club.timezone).time() == clock.UNKNOWN_HOUR:
        return ""
    return time_of_day(at, club)
