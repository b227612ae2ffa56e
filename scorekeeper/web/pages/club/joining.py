"""Getting a phone into a club, and from there to the right game."""

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.message import Message
from scorekeeper.services.club import membership
from scorekeeper.services.night import attendance, evening
from scorekeeper.store.phones import Role
from scorekeeper.web.invite import invite, qr_svg, shown_invite
from scorekeeper.web.pages.club.forms import CodeForm
from scorekeeper.web.pages.live_page import live_page
from scorekeeper.web.problems import wants_json
from scorekeeper.web.security import access, rate_limits
from scorekeeper.web.site import store
from scorekeeper.web.sync.live import landing_game

pages = Blueprint("joining", __name__)


@pages.get("/join/<key>")
def join(key: str) -> ResponseReturnValue:
    """Redirects whoever opens it, so that the key does not stay in the address bar."""
    with rate_limits.writes():
        if access.is_only_a_look():
            return render_template("club/joining/preview.html")
        invited = membership.with_key(store(), key)
    if invited:
        access.invite_in(invited, key)
        return redirect(url_for("arriving.who", club_id=invited.club.id), 303)
    for member in access.memberships():
        if member.once_had(key) and member.can_play:
            return redirect(url_for(".land", club_id=member.club.id), 303)
    return redirect(url_for(".enter_code", expired=1))


@pages.route("/join", methods=["GET", "POST"], defaults={"role": Role.MEMBER})
@pages.route("/tv", methods=["GET", "POST"], defaults={"role": Role.TV}, endpoint="enter_tv_code")
def enter_code(role: Role) -> ResponseReturnValue:
    problem = None
    if request.method == "POST":
        with rate_limits.wrong_codes():
            club = membership.with_code(store(), CodeForm.sent().code.data or "")
        if club:
            access.let_in(club, role)
            page = "tv.watch" if role is Role.TV else "arriving.who"
            return redirect(url_for(page, club_id=club.id), 303)
        problem = Message("That code is wrong or has expired. Ask for a new one at the table.")
    elif "expired" in request.args:
        problem = Message("That invite no longer works. Scan the QR code at the table again.")
    page = render_template("club/joining/code.html", for_tv=role is Role.TV, problem=problem)
    return page, 404 if problem else 200


@pages.get("/clubs/<club_id>/")
def land(club_id: str) -> ResponseReturnValue:
    member = access.member(club_id)
    attendance.check_in(store(), member)
    if game_id := evening.tonight(store(), member).landing(member.player_id):
        return redirect(url_for("game.show", game_id=game_id), 303)
    page = "seating.seat" if member.role is Role.OWNER else "arriving.lobby"
    return redirect(url_for(page, club_id=club_id), 303)


@pages.get("/clubs/<club_id>/invite")
def show_invite(club_id: str) -> ResponseReturnValue:
    """The live screen asks for the invitation alone, and again before its code runs out."""
    member = access.member(club_id)
    shown = {"invite": shown_invite(member.club), "code": membership.short_code(store(), member)}
    if wants_json():
        return {"html": render_template("club/joining/invitation.html", member=member, **shown)}
    return live_page("club/joining/invite.html", member, landing_game(member), **shown)


@pages.get("/clubs/<club_id>/qr.svg")
def qr_code(club_id: str) -> Response:
    picture = qr_svg(invite(access.viewer(club_id).club).link)
    return Response(picture, mimetype="image/svg+xml", headers={"Cache-Control": "no-store"})
