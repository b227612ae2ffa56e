"""The way from a new server's home page to the import of an archive."""

from flask import Blueprint, redirect, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.services.club import membership
from scorekeeper.services.imports import restoring
from scorekeeper.store.phones import Role
from scorekeeper.web.security import access, rate_limits
from scorekeeper.web.site import store

pages = Blueprint("restoring", __name__)


@pages.app_template_global()
def server_is_new() -> bool:
    return restoring.server_is_new(store())


@pages.post("/restore")
def restore() -> ResponseReturnValue:
    """Opens the import in an empty club of this browser's, which takes the archive's name."""
    member = restoring.empty_club(store(), access.memberships())
    if not member:
        with rate_limits.new_clubs():
            member = access.let_in(membership.make_club(store()), Role.OWNER)
    return redirect(url_for("import_export.show", club_id=member.club.id, _anchor="import"), 303)
