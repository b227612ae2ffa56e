"""The read-only view for a big screen, and for whoever opens the watch link."""

from flask import Blueprint

from scorekeeper.services.club.membership import Member
from scorekeeper.services.night import attendance, race
from scorekeeper.web.invite import Invite, invite
from scorekeeper.web.pages.live_page import live_page
from scorekeeper.web.security import access
from scorekeeper.web.site import store
from scorekeeper.web.sync.live import landing_game

pages = Blueprint("tv", __name__)


@pages.get("/clubs/<club_id>/tv")
def watch(club_id: str) -> str:
    member = access.viewer_or_watcher(club_id)
    attendance.see_tv(store(), member)
    return _page(member, None if member.is_watcher else invite(member.club))


@pages.get("/clubs/<club_id>/live")
def watch_from_afar(club_id: str) -> str:
    """With no QR code even for a member, who so sees what the group chat sees."""
    return _page(access.viewer_or_watcher(club_id), None)


def _page(member: Member, way_in: Invite | None) -> str:
    return live_page(
        "night/tv.html",
        member,
        landing_game(member),
        score=race.story(store(), member, race.tonight(member)).score,
        invite=way_in,
    )
