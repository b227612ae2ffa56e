"""The standings, the club's records, and each player's own page."""

from typing import get_args

from flask import Blueprint, render_template, request
from flask_babel import gettext

from scorekeeper.game.faces import distinct
from scorekeeper.message import Message
from scorekeeper.refusals import Invalid
from scorekeeper.services.club import roster
from scorekeeper.services.club.membership import Member
from scorekeeper.services.history import game_list, statistics
from scorekeeper.services.history.statistics import League, Period
from scorekeeper.stats.standings import by_win_rate
from scorekeeper.store.clubs import Club
from scorekeeper.web.caching import never_stale
from scorekeeper.web.display.charts import MOST_LINES, Chart, Series, line_chart
from scorekeeper.web.display.dates import night_date, night_range
from scorekeeper.web.language import name_order
from scorekeeper.web.security import access
from scorekeeper.web.site import store

pages = Blueprint("standings", __name__, url_prefix="/clubs/<club_id>")
pages.after_request(never_stale)


@pages.get("/standings")
def show(club_id: str) -> str:
    """Over `?from=` and `?to=`, or a `?period=`. By wins, or with `?sort=rate` by win rate."""
    member = access.member_or_watcher(club_id)
    first, last = game_list.read_range(request.args.get("from", ""), request.args.get("to", ""))
    period = None if first or last else _period(member)
    if period:
        first, last = statistics.nights_of(member, period)
    league = statistics.league(store(), member, first, last)
    listed = sorted(league.standings, key=lambda row: (row.rank, name_order(row.name)))
    charted = [row.id for row in listed[:MOST_LINES]]
    faces = dict(zip(charted, distinct([league.faces[each] for each in charted]), strict=True))
    league = league._replace(standings=listed, faces=league.faces | faces)
    sort = "rate" if request.args.get("sort") == "rate" else None
    return render_template(
        "history/standings.html",
        member=member,
        period=period,
        first=first,
        last=last,
        dates=None if period else night_range(first, last, member.club),
        league=league,
        sort=sort,
        rows=by_win_rate(listed) if sort else listed,
        chart=_race(league, member.club) if listed and league.games > 1 else None,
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


def _race(league: League, club: Club) -> Chart:
    ticks = [night_date(league.played_at[end], club) for end in (0, -1)]
    if ticks[0] == ticks[1]:
        # Not times, which a night that was kept on paper does not have.
        ticks = ["", gettext("Game %(number)s", number=league.games)]
    series = [
        Series(row.name, league.faces[row.id], [mark.wins[row.id] for mark in league.race])
        for row in league.standings[:MOST_LINES]
    ]
    return line_chart(series, ticks)
