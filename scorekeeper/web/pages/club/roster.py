"""The club's players, and what can be done to each."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from scorekeeper.message import Message
from scorekeeper.refusals import Invalid
from scorekeeper.services.club import roster
from scorekeeper.services.night.free_faces import face_choices
from scorekeeper.web.confirming import confirm, unless_done
from scorekeeper.web.language import say_in_markup
from scorekeeper.web.naming import PersonForm
from scorekeeper.web.pages.club.forms import PlayerForm, RetireForm
from scorekeeper.web.security import access
from scorekeeper.web.site import store

pages = Blueprint("roster", __name__, url_prefix="/clubs/<club_id>/roster")


@pages.route("", methods=["GET", "POST"])
def show(club_id: str) -> ResponseReturnValue:
    member, problem = access.member(club_id), None
    if request.method == "POST":
        try:
            form = PersonForm.sent()
            if question := form.question(member):
                return question
            if form.player.data:
                roster.set_retired(store(), member, form.player.data, False)
            else:
                roster.add(store(), member, form.name.data or "")
            return to_roster(club_id)
        except Invalid as refusal:
            problem = refusal.message
    players = roster.everyone(store(), member)
    page = render_template("club/roster.html", member=member, players=players, problem=problem)
    return page, 422 if problem else 200


@pages.route("/<player_id>", methods=["GET", "POST"])
def rename(club_id: str, player_id: str) -> ResponseReturnValue:
    member, refusal = access.member(club_id), None
    player = roster.load_player(store(), member, player_id)
    if player.guest:
        abort(404)  # A guest is named at their seat.
    if request.method == "POST":
        try:
            form = PlayerForm.sent()
            creature, colour = form.creature.data or None, int(form.colour.data or 0) or None
            roster.change_face(store(), member, player_id, creature, colour, form.name.data or "")
            return to_roster(club_id)
        except Invalid as refused:
            refusal = refused
    creatures, colours = face_choices(store(), member, player)
    page = render_template(
        "club/edit_player.html",
        member=member,
        player=player,
        creatures=creatures,
        colours=colours,
        has_games=roster.has_games(store(), player),
        others=[other for other in roster.everyone(store(), member) if other.id != player_id],
        problem=refusal.message if refusal else None,
        namesake=refusal.holder if isinstance(refusal, roster.NameTaken) else None,
    )
    return page, 422 if refusal else 200


@pages.post("/<player_id>/retire")
def retire(club_id: str, player_id: str) -> ResponseReturnValue:
    member, form = access.member(club_id), RetireForm.sent()
    roster.set_retired(store(), member, player_id, not form.bring_back.data)
    return to_roster(club_id)


@pages.route("/<player_id>/merge", methods=["GET", "POST"])
def merge(club_id: str, player_id: str) -> ResponseReturnValue:
    member, into_id = access.owner(club_id), request.args.get("into", "")

    def is_merged() -> bool:
        known = roster.names(store(), member)
        return into_id in known and player_id not in known

    if request.method == "POST":
        with unless_done(is_merged):
            roster.merge(store(), member, player_id, into_id)
        return to_roster(club_id)
    player, into = roster.check_merge(store(), member, player_id, into_id)
    question = Message("Are %(name)s and %(other)s one person?", name=player.name, other=into.name)
    outcome = Message(
        "Their games, wins and phones will be joined under the name %(other)s. "
        "This cannot be undone.",
        other=into.name,
    )
    return confirm(
        member,
        say_in_markup(question),
        say_in_markup(outcome),
        gettext("Merge them"),
        url_for(".rename", club_id=club_id, player_id=player_id),
    )


@pages.route("/<player_id>/erase", methods=["GET", "POST"])
def erase(club_id: str, player_id: str) -> ResponseReturnValue:
    member, stand_in = access.owner(club_id), gettext("Former player")
    if request.method == "POST":
        roster.erase(store(), member, player_id)
        return to_roster(club_id)
    player = roster.load_player(store(), member, player_id)
    return confirm(
        member,
        say_in_markup(Message("Erase the name %(name)s?", name=player.name)),
        gettext(
            "Every page and export will say “%(stand_in)s” instead. The games stay. "
            "Backups and files saved earlier still hold the name.",
            stand_in=stand_in,
        ),
        gettext("Erase the name"),
        url_for(".rename", club_id=club_id, player_id=player_id),
    )


@pages.route("/<player_id>/delete", methods=["GET", "POST"])
def delete(club_id: str, player_id: str) -> ResponseReturnValue:
    member = access.member(club_id)
    if request.method == "POST":
        with unless_done(lambda: player_id not in roster.names(store(), member)):
            roster.delete(store(), member, player_id)
        return to_roster(club_id)
    player = roster.check_delete(store(), member, player_id)
    return confirm(
        member,
        say_in_markup(Message("Delete %(name)s?", name=player.name)),
        gettext("This player has no games. The name leaves the club, and any phone that has it."),
        gettext("Delete this player"),
        url_for(".rename", club_id=club_id, player_id=player_id),
    )


def to_roster(club_id: str) -> ResponseReturnValue:
    return redirect(url_for("roster.show", club_id=club_id), 303)
