"""A club's games, night by night."""

from datetime import date
from itertools import groupby

from flask import Blueprint, render_template, request

from scorekeeper.game.message import Message, quoted
from scorekeeper.game.refusals import Invalid
from scorekeeper.services import clock, history, roster
from scorekeeper.web import access
from scorekeeper.web.site import store

GAMES_ON_A_PAGE = 30

pages = Blueprint("history", __name__)


@pages.get("/clubs/<club_id>/history")
def show(club_id: str) -> str:
    member = access.member(club_id)
    zone = member.club.timezone
    chosen = {name: value for name in ("player", "from", "to") if (value := request.args.get(name))}
    first, last = _date(chosen.get("from")), _date(chosen.get("to"))
    if first and last and first > last:
        first, last = last, first
    cursor = request.args.get("cursor", "")
    page = history.page(
        store(), member, GAMES_ON_A_PAGE, cursor, chosen.get("player", ""), first, last
    )
    by_night = groupby(page.games, lambda game: clock.night_of(game.played_at, zone))
    return render_template(
        "history/games.html",
        member=member,
        nights=[(night, list(games)) for night, games in by_night],
        tonight=clock.night_of(clock.now(), zone),
        names=roster.names(store(), member),
        chosen=chosen,
        first=first,
        last=last,
        cursor=cursor,
        older=page.next,
    )


def _date(typed: str | None) -> date | None:
    try:
        return date.fromisoformat(typed.strip()) if typed else None
    except ValueError:
        message = Message(
            "“%(typed)s” is not a date such as 2026-03-06.", typed=quoted(typed or "")
        )
        raise Invalid(message) from None
