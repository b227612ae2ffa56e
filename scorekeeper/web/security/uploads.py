"""How large a request's body may be, decided from its headers before the app reads any of it."""

from flask import current_app, request
from werkzeug.exceptions import RequestEntityTooLarge

from scorekeeper.web.security import access

LARGEST_REQUEST = 64 * 1024


def check_headers() -> None:
    """Refuses a body that is too large. Only a member may send a view its `largest_body`."""
    length = request.content_length
    if length is not None and length <= LARGEST_REQUEST:
        return
    view = current_app.view_functions.get(request.endpoint or "")
    largest = getattr(view, "largest_body", None)
    if largest and request.blueprint == "api":
        access.bearer()
    # An upload goes to disk. Any other form is parsed whole in memory.
    elif largest and request.mimetype == "multipart/form-data":
        access.member((request.view_args or {}).get("club_id"))
    else:
        largest = LARGEST_REQUEST
    if length is not None and length > largest:
        raise RequestEntityTooLarge
    request.max_content_length = largest
