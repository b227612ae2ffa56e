"""The standings, the club's records, and each player's own page."""

from datetime import date
from typing import get_args

from flask import Blueprint, render_template, request

from scorekeeper.message import Message
from scorekeeper.refusals import Invalid
from scorekeeper.services.club import roster
from scorekeeper.services.club.membership import Member
from scorekeeper.services.history import game_list, statistics
from scorekeeper.services.history.statistics import League, Period
from scorekeeper.store.clubs import Club
from scorekeeper.web.caching import never_stale
from scorekeeper.web.display.charts import MOST_LINES, Chart, Series, line_chart
from scorekeeper.web.display.dates import night_date, time_of_day
from scorekeeper.web.language import name_order
from scorekeeper.web.security import access
from scorekeeper.web.site import store

pages = Blueprint("standings", __name__, url_prefix="/clubs/<club_id>")
pages.after_request(never_stale)


@pages.get("/standings")
def show(club_id: str) -> str:
    """Over `?from=` and `?to=`, or a `?period=`."""
    member = access.member_or_watcher(club_id)
    first, last = game_list.read_range(request.args.get("from", ""), request.args.get("to", ""))
    period = None if first or last else _period(member)
    if period:
        first, last = statistics.nights_of(member, period)
    league = statistics.league(store(), member, first, last)
    listed = sorted(league.standings, key=lambda row: (row.rank, name_order(row.name)))
    league = league._replace(standings=listed)
    charted = league.games > 1 and league.standings
    return render_template(
        "history/standings.html",
        member=member,
        period=period,
        first=first,
        last=last,
        league=league,
        chart=_race(league, member.club, first, last) if charted else None,
    )


@pages.get("/records")
def records(club_id: str) -> str:
    member = access.member_or_watcher(club_id)
    book = statistics.record_book(store(), member)
    return render_template("history/records.html", member=member, **book._asdict())


@pages.get("/players/<player_id>")
def player(club_id: str, player_id: str) -> str:
    member = access.member_or_watcher(club_id)
    profile = statistics.profile(store(), member, player_id)
    has_games = roster.has_games(store(), profile.player)
    return render_template(
        "history/player.html", member=member, has_games=has_games, **profile._asdict()
    )


def _period(member: Member) -> Period:
    asked = request.args.get("period")
    if not asked:
        return statistics.usual_period(store(), member)
    periods: tuple[Period, ...] = get_args(Period)
    for period in periods:
        if period == asked:
            return period
    raise Invalid(Message("The standings are for tonight, this month, this year or all time."))


def _race(league: League, club: Club, first: date | None, last: date | None) -> Chart:
    def when(at: str | None) -> str:
        return time_of_day(at, club) if at and first and first == last else night_date(at, club)

    between = [""] * (len(league.race) - 1)
    return line_chart(
        [
            Series(row.name, [mark.wins[row.id] for mark in league.race])
            for row in league.standings[:MOST_LINES]
        ],
        [when(league.played_at[0]), *between, when(league.played_at[-1])],
    )
