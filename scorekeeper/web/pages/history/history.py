"""A club's nights, and its games."""

from datetime import date

from flask import Blueprint, render_template, request

from scorekeeper.services import clock
from scorekeeper.services.club import roster
from scorekeeper.services.club.membership import Member
from scorekeeper.services.history import game_list
from scorekeeper.services.night import race
from scorekeeper.store.history import Summary
from scorekeeper.web.caching import never_stale
from scorekeeper.web.security import access
from scorekeeper.web.site import store

GAMES_ON_A_PAGE = 30
NIGHTS_ON_A_PAGE = 12
FILTERS = ("player", "from", "to")

pages = Blueprint("history", __name__, url_prefix="/clubs/<club_id>")
pages.after_request(never_stale)
pages.add_app_template_test(clock.is_ahead, "ahead")


@pages.get("/history")
def show(club_id: str) -> str:
    """The nights from `?night=` back. With a filter or a cursor, it is the list of games."""
    member = access.member_or_watcher(club_id)
    if request.args.keys() & {*FILTERS, "cursor"}:
        return _games(member)
    cursor = request.args.get("night", "")
    page = race.page(store(), member, NIGHTS_ON_A_PAGE, cursor)
    return render_template(
        "history/nights.html",
        member=member,
        page=page,
        all_undated=not page.nights and not cursor and game_list.page(store(), member, 1).games,
        tonight=race.tonight(member),
        cursor=cursor,
    )


@pages.get("/games")
def games(club_id: str) -> str:
    return _games(access.member_or_watcher(club_id))


def _games(member: Member) -> str:
    zone = member.club.timezone
    chosen = {name: value for name in FILTERS if (value := request.args.get(name))}
    first, last = game_list.read_range(chosen.get("from", ""), chosen.get("to", ""))
    cursor = request.args.get("cursor", "")
    page = game_list.page(
        store(), member, GAMES_ON_A_PAGE, cursor, chosen.get("player", ""), first, last
    )
    by_night: dict[date | None, list[Summary]] = {}
    for game in page.games:
        night = None if game.undated else clock.night_of(game.played_at, zone)
        by_night.setdefault(night, []).append(game)
    return render_template(
        "history/games.html",
        member=member,
        nights=by_night.items(),
        tonight=race.tonight(member),
        roster=roster.everyone(store(), member),
        chosen=chosen,
        first=first,
        last=last,
        cursor=cursor,
        older=page.next,
    )
