"""Puts the whole app under the path of --public-url, and keeps links back to a page inside it."""

import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, current_app, request, url_for


def install(app: Flask) -> None:
    app.jinja_env.globals.update(this_address=this_address, this_page=this_page)
    if not app.extensions["site"].settings.public_path:
        return
    at_the_root = app.wsgi_app

    def under_the_path(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return at_the_root(_with_path_apart(app, environ), start_response)

    app.wsgi_app = under_the_path  # type: ignore[method-assign]


def _with_path_apart(app: Flask, environ: WSGIEnvironment) -> WSGIEnvironment:
    """The request with the public path as its SCRIPT_NAME, from which `url_for` takes it.

    A proxy may pass the path on or take it off. Since the path may be /games, as our own pages
    begin, it counts as passed on only if what follows it is one of our addresses.
    """
    public_path = app.extensions["site"].settings.public_path
    asked = environ.get("PATH_INFO", "")
    rest = asked.removeprefix(public_path)
    is_whole_part = rest == "" or rest.startswith("/")
    is_ours = is_whole_part and app.url_map.bind("").allowed_methods(rest or "/")
    environ.update(SCRIPT_NAME=public_path, PATH_INFO=rest if is_ours else asked)
    return environ


def this_address() -> str:
    return request.script_root + request.full_path.rstrip("?")


def this_page() -> str:
    """The address to come back to. For one that only takes posts, it is that of the form's page."""
    if request.method == "GET" or "GET" in current_app.url_map.bind("").allowed_methods(
        request.path
    ):
        return this_address()
    return came_from()


def came_from() -> str:
    referrer = request.headers.get("Referer", "")
    return own_page(referrer.removeprefix(f"{request.scheme}://{request.host}"))


def own_page(address: str | None) -> str:
    """The address if it is a page of this site, else home."""
    page = re.escape(request.script_root) + r"/\w[\w/?=&%.+:,;@~!$*'()\[\]-]*"
    if address and re.fullmatch(page, address, re.ASCII):
        return address
    return url_for("home.home")
