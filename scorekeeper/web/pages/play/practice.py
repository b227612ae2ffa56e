"""The practice game as a page of its own. Its script deals and keeps score, storing nothing."""

from flask import Blueprint, render_template, request

from scorekeeper.web.public_path import own_page
from scorekeeper.web.security import access
from scorekeeper.web.sync.live import landing_game, live_state

pages = Blueprint("practice", __name__)


@pages.get("/practice")
def show() -> str:
    """A member's page is told of the club that Home shows, so that a real deal can call them."""
    member = next((each for each in access.memberships() if each.can_play), None)
    return render_template(
        "play/practice.html",
        back=own_page(request.args.get("back")),
        member=member,
        state=member and live_state(member, landing_game(member)),
    )
