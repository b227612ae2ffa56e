"""Home, the rules, the choice of language, and the health check."""

import shlex
from urllib.parse import urlsplit

from flask import Blueprint, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.languages import LANGUAGES
from scorekeeper.services.club import founding, membership, roster
from scorekeeper.services.history import club_news
from scorekeeper.services.ids import new_id
from scorekeeper.services.night import evening, race
from scorekeeper.store import health
from scorekeeper.store.clubs import Club
from scorekeeper.store.phones import Role
from scorekeeper.web.display.dates import recent_night
from scorekeeper.web.display.example import example_round
from scorekeeper.web.pages.club.forms import LanguageForm, StartForm
from scorekeeper.web.public_path import own_page
from scorekeeper.web.security import access, new_clubs
from scorekeeper.web.security.guard import is_ours
from scorekeeper.web.site import site, store

# For a service that was set up as docs/hosting.md says. This server's own paths are not shown.
LIST_CLUBS = (
    "sudo -u scorekeeper /opt/scorekeeper/.venv/bin/scorekeeper clubs "
    "--data-dir /var/lib/scorekeeper"
)
LIST_CLUBS_IN_CONTAINER = "docker compose exec app scorekeeper clubs"

pages = Blueprint("home", __name__)
pages.add_app_template_global(new_id)
pages.add_app_template_global(new_clubs.takes_new_clubs)


@pages.get("/")
def home() -> ResponseReturnValue:
    known = access.memberships()
    clubs = [member for member in known if member.role is not Role.TV]
    if not clubs:
        if known:
            return redirect(url_for("tv.watch", club_id=known[0].club.id))
        return render_template("club/home.html")
    member, *others = clubs
    access.remember(member)
    running = evening.game_to_return_to(store(), member)
    return render_template(
        "club/home.html",
        member=member,
        running=running,
        others=others,
        news=club_news.news(store(), member),
        tonight=race.tonight(member),
        most_games=club_news.MOST_GAMES,
        recent_night=recent_night,
    )


@pages.app_template_global()
def some_names(club: Club) -> list[str]:
    return roster.some_names(store(), club)


@pages.route("/start", methods=["GET", "POST"])
def start() -> ResponseReturnValue:
    """A post opens the seating of the browser's club, made if it has none or asks for one."""
    form = StartForm.sent()
    if request.method == "GET":
        return _played_before(form)
    browser = access.browser()
    clubs = [member for member in access.memberships() if member.role is not Role.TV]
    if clubs and not form.new_club.data:
        member = clubs[0]
    elif not form.new_club.data and _may_have_lost_a_club(form):
        return _played_before(form)
    else:
        key, zone = form.key.data or new_id(), form.timezone.data or ""
        with new_clubs.permit():
            member = access.member(founding.found_club(store(), browser, key, zone))
        access.remember(member)
    return redirect(url_for("seating.seat", club_id=member.club.id), 303)


def _played_before(form: StartForm) -> str:
    return render_template("club/joining/played_before.html", form=form)


@pages.app_template_global()
def list_clubs_command() -> str:
    settings = site().settings
    # A cookie belongs to one address, so the links must be for the one that this browser uses.
    address = settings.public_url or request.url_root.rstrip("/")
    command = LIST_CLUBS_IN_CONTAINER if settings.in_container else LIST_CLUBS
    return f"{command} --public-url {shlex.quote(address)}"


@pages.app_template_global()
def may_have_a_window() -> bool:
    return _at_home() and not site().settings.in_container


def _may_have_lost_a_club(form: StartForm) -> bool:
    """A cookie stays behind when the address changes, and when an old iPhone installs the icon."""
    return (_at_home() or form.installed.data) and membership.any_game_played(store())


def _at_home() -> bool:
    public_url = site().settings.public_url
    return is_ours(urlsplit(public_url).netloc if public_url else request.host, None)


@pages.post("/clubs/<club_id>/use")
def use_club(club_id: str) -> ResponseReturnValue:
    access.remember(access.member(club_id))
    return redirect(url_for(".home"), 303)


@pages.get("/rules")
def rules() -> str:
    back = own_page(request.args.get("back"))
    return render_template("club/rules.html", example=example_round(), back=back)


@pages.post("/language")
def choose_language() -> ResponseReturnValue:
    """With `?again=`, the form holds what led to a question, and goes on to ask it there again."""
    form = LanguageForm.sent()
    if form.language.data in LANGUAGES:
        session["language"] = form.language.data
        session.permanent = True
    if again := request.args.get("again"):
        return redirect(own_page(again), 307)
    return redirect(own_page(form.back.data), 303)


@pages.get("/healthz")
def healthz() -> ResponseReturnValue:
    health.check(store())
    return {"status": "ok"}
