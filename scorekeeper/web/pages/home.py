"""Home, the rules, the choice of language, and the health check."""

from flask import Blueprint, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.services import clock, membership, night, play
from scorekeeper.store.phones import Role
from scorekeeper.web import access
from scorekeeper.web.guard import own_page
from scorekeeper.web.language import LANGUAGES
from scorekeeper.web.limits import NEW_CLUBS
from scorekeeper.web.site import store

pages = Blueprint("home", __name__)


@pages.get("/")
def home() -> ResponseReturnValue:
    known = access.memberships()
    clubs = [member for member in known if member.role is not Role.TV]
    if not clubs:
        if known:
            return redirect(url_for("tv.watch", club_id=known[0].club.id))
        return render_template("home.html")
    member, *others = clubs
    access.remember(member)
    tonight = night.tonight(store(), member)
    own = tonight.last_table(member.player_id)
    game_id = own.id if own and own.running else tonight.on_show()
    game = play.load_game(store(), member, game_id) if game_id else night.last_game(store(), member)
    running = game if game and not game.sheet.is_over else None
    return render_template("home.html", member=member, running=running, others=others)


@pages.post("/start")
def start() -> ResponseReturnValue:
    """Opens the seating in the browser's club, which is made if it has none or asks for one."""
    clubs = [member for member in access.memberships() if member.role is not Role.TV]
    if clubs and "new_club" not in request.form:
        member = clubs[0]
    else:
        NEW_CLUBS.spend()
        zone = request.form.get("timezone")
        club = membership.make_club(store(), timezone=zone if zone in clock.timezones() else None)
        member = access.let_in(club, Role.OWNER)
    night.open_seating(store(), member)
    return redirect(url_for("seating.seat", club_id=member.club.id), 303)


@pages.post("/clubs/<club_id>/use")
def use_club(club_id: str) -> ResponseReturnValue:
    access.remember(access.member(club_id))
    return redirect(url_for(".home"), 303)


@pages.get("/rules")
def rules() -> str:
    return render_template("rules.html", back=own_page(request.args.get("back")))


@pages.post("/language")
def choose_language() -> ResponseReturnValue:
    if request.form.get("language") in LANGUAGES:
        session["language"] = request.form["language"]
        session.permanent = True
    return redirect(own_page(request.form.get("back")), 303)


@pages.get("/healthz")
def health() -> ResponseReturnValue:
    store().check_in_place()
    store().secret()
    return {"status": "ok"}
