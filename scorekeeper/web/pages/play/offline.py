"""Playing away from the server: the service worker, and the pages that it keeps."""

from flask import Blueprint, Response, render_template, request

from scorekeeper.web.security import access
from scorekeeper.web.sync.service_worker import worker_script

pages = Blueprint("offline", __name__)


@pages.get("/worker.js")
def worker() -> Response:
    """A worker controls only what lies below its own folder, so it is no static file."""
    member = access.member(request.args.get("club"))
    script = worker_script(member, request.args.get("language", ""))
    return Response(script, mimetype="text/javascript")


@pages.get("/clubs/<club_id>/table")
def table(club_id: str) -> str:
    """The live page with no name, game or key in it. It starts from what the phone holds."""
    return render_template("live.html", member=access.member(club_id))


@pages.get("/unsent")
def unsent() -> str:
    """For anyone: a phone that was removed from its club still has its games to save."""
    return render_template("offline/unsent.html")
