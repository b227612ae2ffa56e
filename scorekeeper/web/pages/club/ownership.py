"""The owner's pages for the club as a whole: its name, its invite, and deleting."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from scorekeeper.refusals import Invalid
from scorekeeper.services import clock
from scorekeeper.services.club import membership, ownership
from scorekeeper.services.play import changes
from scorekeeper.web.confirming import confirm, unless_done
from scorekeeper.web.forms import ConfirmForm
from scorekeeper.web.pages.club.forms import DeleteClubForm, SettingsForm
from scorekeeper.web.pages.club.roster import to_roster
from scorekeeper.web.security import access
from scorekeeper.web.site import store

pages = Blueprint("ownership", __name__)


@pages.route("/clubs/<club_id>/settings", methods=["GET", "POST"])
def describe(club_id: str) -> ResponseReturnValue:
    member, problem = access.owner(club_id), None
    form = SettingsForm.sent()
    name = form.name.data if form.name.raw_data else member.club.name
    timezone = form.timezone.data or member.club.timezone
    if request.method == "POST":
        try:
            is_sure = bool(form.confirmed.data)
            moves = ownership.describe_club(store(), member, name or "", timezone, is_sure)
        except Invalid as refusal:
            problem = refusal.message
        else:
            if not moves:
                return to_roster(club_id)
            asked = {"name": name or "", "timezone": timezone, "moves": moves}
            return render_template("club/change_zone.html", member=member, **asked)
    page = render_template(
        "club/settings.html",
        member=member,
        name=name or "",
        timezone=timezone if timezone in clock.timezones() else member.club.timezone,
        timezones=sorted(clock.timezones()),
        problem=problem,
    )
    return page, 422 if problem else 200


@pages.route("/clubs/<club_id>/new-invite", methods=["GET", "POST"])
def change_invite(club_id: str) -> ResponseReturnValue:
    member = access.owner(club_id)
    if request.method == "POST":
        ownership.change_invite(store(), member)
        return redirect(url_for("joining.show_invite", club_id=club_id), 303)
    return confirm(
        member,
        gettext("Change the invite?"),
        gettext(
            "The old QR code, short codes, invite link and watch link stop working, and so do "
            "programs that use the club’s key. Phones and TVs that have joined stay in."
        ),
        gettext("Change the invite"),
        url_for("roster.show", club_id=club_id),
    )


@pages.route("/clubs/<club_id>/delete", methods=["GET", "POST"])
def delete_club(club_id: str) -> ResponseReturnValue:
    if DeleteClubForm.sent().sure.data:
        with unless_done(lambda: access.is_outside(club_id)):
            ownership.delete_club(store(), access.owner(club_id))
        return redirect(url_for("home.home"), 303)
    member, asked = access.owner(club_id), request.method == "POST"
    return render_template("club/delete_club.html", member=member), 422 if asked else 200


@pages.route("/games/<game_id>/delete", methods=["GET", "POST"])
def delete_game(game_id: str) -> ResponseReturnValue:
    if request.method == "POST":
        club_id = ConfirmForm.sent().confirmed.data or ""
        with unless_done(lambda: not membership.club_of_game(store(), game_id)):
            member = access.member_at(game_id)
            club_id = member.club.id
            ownership.delete_game(store(), member, game_id)
        return redirect(url_for("history.show", club_id=access.owner(club_id).club.id), 303)
    member = access.member_at(game_id)
    member.must_own()
    game = changes.load_game(store(), member, game_id)
    return render_template("club/delete_game.html", member=member, game=game)
