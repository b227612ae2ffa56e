"""Whether a club may be started here. Every way of making one goes through `permit`."""

from flask_limiter import RouteLimit

from scorekeeper.message import Message
from scorekeeper.refusals import Forbidden
from scorekeeper.web.security import rate_limits
from scorekeeper.web.site import site


def takes_new_clubs() -> bool:
    return site().settings.new_clubs


def permit() -> RouteLimit:
    """For a `with` around the making of one club."""
    if not takes_new_clubs():
        raise Forbidden(Message("This server takes no new clubs. Ask its host for an invite."))
    return rate_limits.new_clubs()
