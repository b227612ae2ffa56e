"""Getting a phone into a club, and from there to the right game."""

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.game.message import Message
from scorekeeper.game.refusals import Invalid
from scorekeeper.services import arrivals, membership, night
from scorekeeper.services.membership import Member
from scorekeeper.store.phones import Role
from scorekeeper.web import access, limits
from scorekeeper.web.forms import NameForm
from scorekeeper.web.guard import own_page
from scorekeeper.web.invite import invite, qr_svg
from scorekeeper.web.live.snapshots import club_snapshot, first_snapshots
from scorekeeper.web.site import store

pages = Blueprint("joining", __name__)


@pages.get("/join/<key>")
def join(key: str) -> ResponseReturnValue:
    """Always redirects, so that the key does not stay in the address bar."""
    limits.WRITES.spend()
    invited = membership.with_key(store(), key)
    if not invited:
        return redirect(url_for(".enter_code", expired=1))
    return _land(access.let_in(invited.club, invited.role))


@pages.route("/join", methods=["GET", "POST"], defaults={"role": Role.MEMBER})
@pages.route("/tv", methods=["GET", "POST"], defaults={"role": Role.TV}, endpoint="enter_tv_code")
def enter_code(role: Role) -> ResponseReturnValue:
    problem = None
    if request.method == "POST":
        limits.WRONG_CODES.check()
        limits.WRONG_CODES_IN_ALL.check()
        if club := membership.with_code(store(), request.form.get("code", "")):
            member = access.let_in(club, role)
            return (
                redirect(url_for("tv.watch", club_id=club.id)) if role is Role.TV else _land(member)
            )
        limits.WRONG_CODES.spend()
        limits.WRONG_CODES_IN_ALL.spend()
        problem = Message("That code is wrong or has expired. Ask for a new one at the table.")
    elif "expired" in request.args:
        problem = Message("That invite no longer works. Scan the QR code at the table again.")
    page = render_template("joining/code.html", for_tv=role is Role.TV, problem=problem)
    return page, 404 if problem else 200


@pages.get("/clubs/<club_id>/")
def land(club_id: str) -> ResponseReturnValue:
    return _land(access.member(club_id))


@pages.route("/clubs/<club_id>/who", methods=["GET", "POST"])
def who(club_id: str) -> ResponseReturnValue:
    member, problem = access.member(club_id), None
    back = request.values.get("back")
    if request.method == "POST":
        try:
            arrivals.say_who(
                store(), member, None if "nobody" in request.form else NameForm.sent().name.data
            )
            return redirect(own_page(back), 303) if back else _land(access.member(club_id))
        except Invalid as refusal:
            problem = refusal.message
    tonight = night.tonight(store(), member)
    live = first_snapshots(club_snapshot(member, tonight, with_roster=True))
    page = render_template(
        "joining/who.html",
        member=member,
        tonight=tonight,
        live=live,
        back=back and own_page(back),
        problem=problem,
    )
    return page, 422 if problem else 200


@pages.get("/clubs/<club_id>/invite")
def show_invite(club_id: str) -> str:
    member = access.member(club_id)
    return render_template(
        "joining/invite.html",
        member=member,
        invite=invite(member.club),
        code=membership.short_code(store(), member),
        minutes=membership.CODE_MINUTES_PROMISED,
        back=own_page(request.args.get("back")),
    )


@pages.get("/clubs/<club_id>/qr.svg")
def qr_code(club_id: str) -> Response:
    picture = qr_svg(invite(access.viewer(club_id).club).link)
    return Response(picture, mimetype="image/svg+xml", headers={"Cache-Control": "no-store"})


def _land(member: Member) -> ResponseReturnValue:
    arrivals.check_in(store(), member)
    if game_id := night.tonight(store(), member).landing(member):
        return redirect(url_for("game.show", game_id=game_id), 303)
    return redirect(
        url_for("seating.seat" if member.player_id else ".who", club_id=member.club.id), 303
    )
