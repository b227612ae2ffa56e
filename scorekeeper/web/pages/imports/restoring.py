"""The way from a new server's home page to the import of an archive."""

from flask import Blueprint, redirect, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.services.club import founding
from scorekeeper.services.imports import restoring
from scorekeeper.web.security import access, new_clubs
from scorekeeper.web.site import store

pages = Blueprint("restoring", __name__)


@pages.app_template_global()
def offers_restore() -> bool:
    return new_clubs.takes_new_clubs() and restoring.server_is_new(store())


@pages.post("/restore")
def restore() -> ResponseReturnValue:
    """Opens the import in an empty club of this browser's, which takes the archive's name."""
    browser, known = access.browser(), access.memberships()
    member = restoring.empty_club(store(), known)
    if not member:
        # Two taps that cross know the same clubs, and so ask for the same new one.
        key = " ".join(["restore", *sorted(each.club.id for each in known)])
        with new_clubs.permit():
            member = access.member(founding.found_club(store(), browser, key, "UTC"))
        access.remember(member)
    return redirect(url_for("import_export.show", club_id=member.club.id, _anchor="import"), 303)
