"""The way back into any club for the person at the server's keyboard."""

from flask import Blueprint, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.message import Message
from scorekeeper.refusals import Forbidden
from scorekeeper.services.club import membership
from scorekeeper.store.phones import Role
from scorekeeper.web.pages.club.forms import ClubForm
from scorekeeper.web.security import access
from scorekeeper.web.site import site, store

pages = Blueprint("host", __name__, url_prefix="/host")


@pages.get("/<token>")
def enter(token: str) -> ResponseReturnValue:
    if access.is_only_a_look():
        return render_template("club/joining/preview.html")
    if visit := site().host_passes.redeem(token):
        session["host"] = visit
        if not membership.every_club(store()):
            return redirect(url_for("home.home"), 303)
    return redirect(url_for(".choose_club"), 303)


@pages.route("", methods=["GET", "POST"])
def choose_club() -> ResponseReturnValue:
    if not site().host_passes.is_open(session.get("host")):
        raise Forbidden(
            Message("The terminal’s link works only once. Start the server again for a new one.")
        )
    clubs = {club.id: club for club in membership.every_club(store())}
    if request.method == "POST" and (club := clubs.get(ClubForm.sent().club.data or "")):
        access.let_in(club, Role.OWNER)
        return redirect(url_for("joining.show_invite", club_id=club.id), 303)
    return render_template("club/joining/host.html", clubs=clubs.values())
