"""What stands before every route: the Host check, the body limit, cookies, CSRF and headers."""

import hashlib
import logging
import re
from datetime import timedelta
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Flask, Response, request
from flask_wtf import CSRFProtect
from werkzeug.middleware.proxy_fix import ProxyFix

from scorekeeper.message import Message, quoted
from scorekeeper.refusals import Refusal
from scorekeeper.store.cookie_secret import cookie_secret
from scorekeeper.web.security.cookies import Cookies
from scorekeeper.web.security.uploads import LARGEST_REQUEST, check_headers
from scorekeeper.web.site import Site

MOST_FORM_PARTS = 20
HOME_NETWORK_NAMES = (".local", ".lan", ".home.arpa", ".internal", ".test")

HEADERS = [("X-Content-Type-Options", "nosniff"), ("Referrer-Policy", "same-origin")]
POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)

csrf = CSRFProtect()


class UnknownHost(Refusal):
    """A name that a stranger's site may have pointed at this server."""

    code = "unknown_host"


class HideKeys(logging.Filter):
    """Servers name the path when a request fails, and the path of a link is its key."""

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg = re.sub(r"/(join|host|watch)/[\w-]+", r"/\1/...", record.getMessage())
        record.args = None
        return True


def install(app: Flask) -> None:
    site: Site = app.extensions["site"]
    secret = cookie_secret(site.store)
    app.session_interface = Cookies()
    app.config.update(
        SECRET_KEY=secret,
        # Cookies ignore ports, so two installs on one machine need different names.
        SESSION_COOKIE_NAME="shark_" + hashlib.sha256(secret.encode()).hexdigest()[:8],
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),
        WTF_CSRF_TIME_LIMIT=None,
        # Its messages are never shown, and it would read their catalog for every form.
        WTF_I18N_ENABLED=False,
        MAX_CONTENT_LENGTH=LARGEST_REQUEST,
        MAX_FORM_PARTS=MOST_FORM_PARTS,
    )
    if site.settings.behind_proxy:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_host=1)  # type: ignore[method-assign]
    for name in (app.logger.name, "waitress", "gunicorn.error", "gunicorn.access"):
        logging.getLogger(name).addFilter(_hide_keys)

    @app.before_request
    def check_host() -> None:
        if not request.host and "_" in request.headers.get("Host", ""):
            # Werkzeug drops such a name, so no setting could allow it.
            raise UnknownHost(
                Message(
                    "A server’s name cannot hold an underscore, even with --public-url. "
                    "Open it by its IP address, or give it another name."
                )
            )
        if not is_ours(request.host, site.settings.public_url):
            raise UnknownHost(
                Message(
                    "This server does not answer to the name “%(name)s”. "
                    "Its host can allow that by starting it with --public-url.",
                    name=quoted(request.headers.get("Host", "")),
                )
            )

    # Before the CSRF check, which reads the form.
    app.before_request(check_headers)

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.extend(HEADERS)
        if request.path.startswith(("/join/", "/host/", "/watch/")):
            # A refused invite stays in the address bar, and its page asks for style sheets.
            response.headers.update({"Referrer-Policy": "no-referrer", "Cache-Control": "no-store"})
        response.headers.setdefault("Cache-Control", "private, no-cache")
        if response.mimetype in ("text/html", "image/svg+xml"):
            response.headers["Content-Security-Policy"] = POLICY
        return response

    csrf.init_app(app)


_hide_keys = HideKeys()


@lru_cache(maxsize=64)
def is_ours(host: str, public_url: str | None) -> bool:
    """Whether the Host header is one that DNS rebinding cannot produce."""
    try:
        url = urlsplit(f"//{host}")
        name, _ = (url.hostname or "").removesuffix("."), url.port
    except ValueError:
        return False
    if not re.fullmatch(r"[\w.:\[\]-]+", host, re.ASCII) or not name:
        return False
    if "." not in name or name.endswith(HOME_NETWORK_NAMES):
        return True
    if public_url and name == urlsplit(public_url).hostname:
        return True
    try:
        return bool(ip_address(name))
    except ValueError:
        return False
