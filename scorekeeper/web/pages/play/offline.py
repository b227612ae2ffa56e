"""Playing away from the server: the service worker, and the pages that it keeps.

A kept page holds no name, game or key. What the table needs of the club comes from `holdings`.
"""

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.services.night import rotation
from scorekeeper.services.play import changes
from scorekeeper.web.security import access
from scorekeeper.web.site import store
from scorekeeper.web.sync.night_data import named
from scorekeeper.web.sync.service_worker import worker_script
from scorekeeper.web.sync.snapshots import club_snapshot
from scorekeeper.web.sync.table_data import ANY_GAME, page_data

pages = Blueprint("offline", __name__)


@pages.get("/worker.js")
def worker() -> Response:
    """A worker controls only what lies below its own folder, so it is no static file."""
    member = access.member(request.args.get("club"))
    script = worker_script(member, request.args.get("language", ""))
    return Response(script, mimetype="text/javascript")


@pages.get("/clubs/<club_id>/table")
def table(club_id: str) -> str:
    """The game page, for whichever game the phone holds."""
    member = access.member(club_id)
    data = page_data(member, {}, None)
    return render_template("offline/table.html", member=member, game={"id": ANY_GAME}, table=data)


@pages.get("/clubs/<club_id>/holdings")
def holdings(club_id: str) -> ResponseReturnValue:
    member = access.member(club_id)
    tonight = rotation.tonight(store(), member)
    game_id = tonight.own_or_on_show(member.player_id)
    game = changes.load_game(store(), member, game_id) if game_id else None
    roster = [{"id": player.id, **named(player.name)} for player in tonight.roster]
    return page_data(member, club_snapshot(member, tonight), game) | {"roster": roster}


@pages.get("/clubs/<club_id>/away/home")
def home(club_id: str) -> str:
    return render_template("offline/home.html", member=access.member(club_id))


@pages.get("/clubs/<club_id>/away/elsewhere")
def elsewhere(club_id: str) -> str:
    return render_template("offline/elsewhere.html", member=access.member(club_id))


@pages.get("/unsent")
def unsent() -> str:
    """For anyone: a phone that was removed from its club still has its games to save."""
    return render_template("offline/unsent.html")
