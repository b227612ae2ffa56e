"""The standings, and each player's own page."""

from typing import get_args

from flask import Blueprint, render_template, request

from scorekeeper.game.message import Message
from scorekeeper.game.refusals import Invalid
from scorekeeper.services import statistics
from scorekeeper.services.statistics import League, Period
from scorekeeper.store.clubs import Club
from scorekeeper.web import access
from scorekeeper.web.display.charts import MOST_LINES, Chart, Series, line_chart
from scorekeeper.web.display.dates import night_date, time_of_day
from scorekeeper.web.site import store

MOST_LEADERS_NAMED = 3

pages = Blueprint("standings", __name__, url_prefix="/clubs/<club_id>")


@pages.get("/standings")
def show(club_id: str) -> str:
    """Without `?period=`, tonight's once a game has ended tonight, else those of all time."""
    member = access.member(club_id)
    asked = request.args.get("period")
    periods: list[Period] = (
        [p for p in get_args(Period) if p == asked] if asked else ["tonight", "all"]
    )
    if not periods:
        raise Invalid(Message("The standings are for tonight, this year or all time."))
    for period in periods:
        league = statistics.league(store(), member, period)
        if league.games:
            break
    return render_template(
        "history/standings.html",
        member=member,
        period=period,
        league=league,
        lead=_lead(league),
        chart=_race(league, member.club, period) if league.games > 1 else None,
    )


@pages.get("/players/<player_id>")
def player(club_id: str, player_id: str) -> str:
    member = access.member(club_id)
    profile = statistics.profile(store(), member, player_id)
    return render_template("history/player.html", member=member, **profile._asdict())


def _lead(league: League) -> Message:
    leaders = [row.name for row in league.standings if row.rank == 1]
    if len(leaders) == 1:
        return Message("%(name)s leads", name=leaders[0])
    if len(leaders) <= MOST_LEADERS_NAMED:
        return Message("%(names)s are tied for the lead", names=leaders)
    return Message("The lead is tied")


def _race(league: League, club: Club, period: Period) -> Chart:
    when = time_of_day if period == "tonight" else night_date
    between = [""] * (len(league.race) - 1)
    return line_chart(
        [
            Series(row.name, [mark.wins[row.id] for mark in league.race])
            for row in league.standings[:MOST_LINES]
        ],
        [when(league.since, club), *between, when(league.race[-1].played_at, club)],
    )
