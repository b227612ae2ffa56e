"""The signed cookie that names a browser. Nothing about it depends on the server's clock."""

from functools import lru_cache
from typing import Any

from flask import Flask, Request, Response, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadSignature


class Unread(SecureCookieSession):
    """Stands in for a cookie that the browser may well hold, but that we could not read."""


class Cookies(SecureCookieSessionInterface):
    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        signed = request.cookies.get(self.get_cookie_name(app))
        if not signed:
            # A browser withholds its cookie from a form that another site posts here.
            return Unread() if request.method == "POST" else SecureCookieSession()
        try:
            return SecureCookieSession(_contents(app, signed))
        except BadSignature:
            return Unread()

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        if session.accessed:
            response.vary.add("Cookie")
        is_error = response.status_code >= 400
        if not session.modified or (is_error and isinstance(session, Unread)):
            return
        serializer = self.get_signing_serializer(app)
        assert serializer
        response.vary.add("Cookie")
        response.set_cookie(
            self.get_cookie_name(app),
            serializer.dumps(dict(session)),
            # A span, not a date: by the phone's clock, our date could be long past.
            max_age=app.permanent_session_lifetime if session.permanent else None,
            httponly=True,
            # A Secure cookie would never come back over plain HTTP on a home network.
            secure=request.is_secure,
            samesite="Lax",
        )


# A phone sends the same cookie with every hand, and checking it was an eighth of a hand's work.
@lru_cache(maxsize=4096)
def _contents(app: Flask, signed: str) -> Any:
    serializer = Cookies().get_signing_serializer(app)
    assert serializer
    # With a `max_age`, a cookie from before the clock went back would count as expired.
    return serializer.loads(signed)
