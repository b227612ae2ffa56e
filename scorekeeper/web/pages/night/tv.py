"""The read-only view for a big screen."""

from flask import Blueprint

from scorekeeper.services.night import attendance, race
from scorekeeper.web.invite import invite
from scorekeeper.web.pages.live_page import live_page
from scorekeeper.web.security import access
from scorekeeper.web.site import store
from scorekeeper.web.sync.live import landing_game

pages = Blueprint("tv", __name__)


@pages.get("/clubs/<club_id>/tv")
def watch(club_id: str) -> str:
    member = access.viewer_or_watcher(club_id)
    attendance.see_tv(store(), member)
    return live_page(
        "night/tv.html",
        member,
        landing_game(member),
        score=race.story(store(), member, race.tonight(member)).score,
        invite=invite(member.club),
    )
