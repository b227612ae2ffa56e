"""Turns every refusal and error into an RFC 9457 problem for programs, or a page for people."""

from collections.abc import Sequence
from http import HTTPStatus

from flask import Flask, Response, jsonify, make_response, render_template, request
from flask_wtf.csrf import CSRFError
from typing_extensions import TypedDict
from werkzeug.exceptions import BadHost, HTTPException

from scorekeeper.formats.questions import NeedsAnswer, Question
from scorekeeper.game.corrections import ChangesOutcome
from scorekeeper.game.deck import Impossible
from scorekeeper.message import Message
from scorekeeper.refusals import Refusal
from scorekeeper.services.play.phone_deals import SeatRefused
from scorekeeper.web.language import say, say_plainly
from scorekeeper.web.public_path import own_page
from scorekeeper.web.security.access import Outsider, WatchEnded

STATUS = {
    "unknown_host": 400,
    "unauthorized": 401,
    "forbidden": 403,
    "not_found": 404,
    "not_playing": 409,
    "stale": 409,
    "changes_outcome": 409,
    "needs_answer": 409,
    "too_large": 413,
    "invalid": 422,
    "full": 422,
    "unreadable": 422,
    "impossible": 422,
    "not_saved": 503,
}
_HTTP_ERRORS = {
    400: ("invalid", Message("The request could not be read.")),
    404: ("not_found", Message("There is nothing at this address.")),
    405: ("invalid", Message("This address does not take that method.")),
    413: (
        "too_large",
        Message("That is too much to send: a request may hold 64 KB, and an import 64 MB."),
    ),
    429: ("rate_limited", Message("Too many tries from this network. Wait a few minutes.")),
    500: ("error", Message("Something went wrong on the server. Its log has the details.")),
}
_PAGES: dict[type[Refusal], str] = {
    Outsider: "club/joining/outside.html",
    WatchEnded: "club/watch_ended.html",
}


class Asked(TypedDict):
    about: str
    detail: str


def install(app: Flask) -> None:
    app.register_error_handler(Refusal, refused)
    app.register_error_handler(HTTPException, _failed)


def wants_json() -> bool:
    """Whether a page's own script is asking."""
    return request.headers.get("Accept") == "application/json"


def for_programs(questions: Sequence[Question]) -> list[Asked]:
    return [Asked(about=each.about or "", detail=say_plainly(each.detail)) for each in questions]


def refused(refusal: Refusal) -> Response:
    more: dict[str, object] = {}
    if isinstance(refusal, Impossible):
        more["card"] = str(refusal.card)
        more["hand"] = refusal.turn._asdict()
        more["held_by"] = [turn._asdict() for turn in refusal.holders]
        more["possible_under"] = [rules._asdict() for rules in refusal.fixes]
    if isinstance(refusal, ChangesOutcome):
        more["choices"] = {key: say_plainly(text) for key, text in refusal.choices.items()}
    if isinstance(refusal, NeedsAnswer):
        more["questions"] = for_programs(refusal.questions)
    if isinstance(refusal, SeatRefused):
        more["seat"] = refusal.seat
    page = _PAGES.get(type(refusal), "problem.html")
    response = _answer(STATUS[refusal.code], refusal.code, refusal.message, more, page)
    if response.status_code == HTTPStatus.SERVICE_UNAVAILABLE:
        response.headers["Retry-After"] = "2"
    if response.status_code == HTTPStatus.UNAUTHORIZED:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _failed(error: HTTPException) -> Response:
    status = error.code or 500
    code, message = _HTTP_ERRORS.get(status) or _HTTP_ERRORS[400]
    if isinstance(error, CSRFError):
        message = Message("This page is out of date, or cookies are off. Reload it and try again.")
    response = _answer(status, code, message, {})
    response.headers.extend(pair for pair in error.get_headers() if pair[0] != "Content-Type")
    return response


def _answer(
    status: int,
    code: str,
    message: Message,
    more: dict[str, object],
    template: str = "problem.html",
) -> Response:
    from_program = request.path.startswith("/api/")
    if not from_program and not wants_json():
        if isinstance(request.routing_exception, BadHost):
            # Without a readable Host, Flask can build none of a page's links.
            return Response(say_plainly(message), status, mimetype="text/plain")
        came_from = request.headers.get("Referer", "").removeprefix(
            f"{request.scheme}://{request.host}"
        )
        page = render_template(template, detail=say(message), back=own_page(came_from))
        return make_response(page, status)
    detail = say_plainly(message) if from_program else say(message)
    title = HTTPStatus(status).phrase
    response = jsonify(
        type="about:blank", title=title, status=status, code=code, detail=detail, **more
    )
    response.status_code = status
    response.content_type = "application/problem+json"
    return response
