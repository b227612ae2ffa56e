"""After a scan: who are you, and where do you stand?"""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.message import Message
from scorekeeper.refusals import Invalid, NotFound
from scorekeeper.services.club import identify_player, roster
from scorekeeper.services.club.identify_player import Doubt
from scorekeeper.services.club.membership import Member
from scorekeeper.services.night import attendance, rotation
from scorekeeper.services.play import changes
from scorekeeper.web.pages.club.forms import ClaimForm, WhoForm
from scorekeeper.web.public_path import own_page
from scorekeeper.web.security import access
from scorekeeper.web.site import store
from scorekeeper.web.sync.snapshots import club_snapshot

pages = Blueprint("arriving", __name__, url_prefix="/clubs/<club_id>")


@pages.route("/who", methods=["GET", "POST"])
def who(club_id: str) -> ResponseReturnValue:
    member, problem = access.member(club_id), None
    form = WhoForm.sent()
    back = request.args.get("back")
    back = back and own_page(back)
    if request.method == "POST":
        try:
            if doubt := _introduce(member, form):
                return render_template("club/joining/doubt.html", member=member, doubt=doubt)
            return redirect(back or _where_to_go(club_id), 303)
        except Invalid as refusal:
            problem = refusal.message
        except NotFound:
            problem = Message("That name is no longer in the club. Choose again.")
    tonight = rotation.tonight(store(), member)
    page = render_template(
        "club/joining/who.html", member=member, tonight=tonight, back=back, problem=problem
    )
    return page, 422 if problem else 200


def _where_to_go(club_id: str) -> str:
    """The lobby would send someone with a seat on to it, but at the cost of a round trip."""
    member = access.member(club_id)
    if own := rotation.tonight(store(), member).seat_of(member.player_id):
        return url_for("game.show", game_id=own.id)
    return url_for(".lobby", club_id=club_id)


def _introduce(member: Member, form: WhoForm) -> Doubt | None:
    name, answer = form.name.data or "", form.answer.data
    if form.nobody.data:
        identify_player.share_phone(store(), member)
        return None
    if form.player.data:
        return identify_player.choose_player(store(), member, form.player.data, answer == "yes")
    if answer == "respell" and member.player_id:
        roster.rename(store(), member, member.player_id, name)
    return identify_player.give_name(store(), member, name, is_new=answer == "new")


@pages.route("/lobby", methods=["GET", "POST"])
def lobby(club_id: str) -> ResponseReturnValue:
    """For someone with no seat in a running game. A post says which guest they are."""
    member, problem = access.member(club_id), None
    attendance.check_in(store(), member)
    if request.method == "POST" and member.player_id:
        try:
            roster.name_guest(store(), member, ClaimForm.sent().guest.data or "", member.player_id)
            return redirect(url_for("joining.land", club_id=club_id), 303)
        except Invalid as refusal:
            problem = refusal.message
    tonight = rotation.tonight(store(), member)
    if own := tonight.seat_of(member.player_id):
        return redirect(url_for("game.show", game_id=own.id), 303)
    game_id = tonight.landing(member)
    may_claim = member.player_id and "no" not in request.args
    return render_template(
        "night/lobby.html",
        member=member,
        tonight=tonight,
        game=changes.load_game(store(), member, game_id) if game_id else None,
        guests=tonight.guest_seats(member.player_id) if may_claim else [],
        is_seating=rotation.is_seating(member.club),
        club=club_snapshot(member, tonight),
        problem=problem,
    )
