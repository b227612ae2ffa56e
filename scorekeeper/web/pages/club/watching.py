"""The watch link: where a member gets it, and where it leads."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.services.club import watching
from scorekeeper.services.club.membership import Member
from scorekeeper.services.night import evening
from scorekeeper.web.invite import api_origin, is_home_network, shown_invite, watch_link
from scorekeeper.web.security import access, rate_limits
from scorekeeper.web.site import store

pages = Blueprint("watching", __name__)


@pages.app_template_global()
def is_night_on(member: Member) -> bool:
    night = evening.tonight(store(), member)
    return bool(night.tables or night.here)


@pages.get("/watch/<watch_key>")
def open_link(watch_key: str) -> ResponseReturnValue:
    """Redirects whoever opens it, so that the key does not stay in the address bar."""
    with rate_limits.writes():
        club = watching.club_with_key(store(), watch_key)
    if not club:
        return redirect(url_for(".ended"), 303)
    access.let_watch(club)
    is_on = is_night_on(access.member_or_watcher(club.id))
    page = "tv.watch_from_afar" if is_on else "history.show"
    return redirect(url_for(page, club_id=club.id), 303)


@pages.get("/watch")
def ended() -> ResponseReturnValue:
    raise access.WatchEnded


@pages.get("/clubs/<club_id>/watch-link")
def show_link(club_id: str) -> str:
    member = access.member(club_id)
    invite = shown_invite(member.club)
    origin = api_origin() if invite.loopback_only else invite.origin
    return render_template(
        "club/watch_link.html",
        member=member,
        link=watch_link(origin, member.club),
        only_this_computer=invite.no_network or invite.loopback_only,
        only_this_network=is_home_network(origin),
    )
