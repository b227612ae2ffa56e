"""The way from a new server's home page to the import of an archive."""

from flask import Blueprint, redirect, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.services.club import founding
from scorekeeper.services.imports import restoring
from scorekeeper.web.security import access, rate_limits
from scorekeeper.web.site import store

pages = Blueprint("restoring", __name__)


@pages.app_template_global()
def server_is_new() -> bool:
    return restoring.server_is_new(store())


@pages.post("/restore")
def restore() -> ResponseReturnValue:
    """Opens the import in an empty club of this browser's, which takes the archive's name."""
    browser, known = access.browser(), access.memberships()
    member = restoring.empty_club(store(), known)
    if not member:
        # Two taps that cross know the same clubs, and so ask for the same new one.
        key = " ".join(["restore", *sorted(each.club.id for each in known)])
        with rate_limits.new_clubs():
            member = access.member(founding.found_club(store(), browser, key, "UTC"))
        access.remember(member)
    return redirect(url_for("import_export.show", club_id=member.club.id, _anchor="import"), 303)
