"""Rate limits, by address and in this process's memory. docs/security.md lists them.

A view does what is limited inside `with`, such as `with rate_limits.imports():`. Decorators
would need one limiter for the whole process, and each app has its own.
"""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import IPv6Address, ip_address, ip_network

from flask import Flask, Response, current_app, request
from flask_limiter import ApplicationLimit, Limiter, RequestLimit, RouteLimit
from limits.storage import MemoryStorage
from werkzeug.exceptions import TooManyRequests

from scorekeeper.store.file import room

# A game takes about a dozen, and a whole party shares one address.
WRITES = "3000 per minute"
WRITES_WHEN_SHORT_OF_ROOM = "3000 per day"
# A school or a fair can still start together.
NEW_CLUBS = "300 per hour"
# Each can hold a core for seconds.
IMPORTS = "120 per 10 minutes"
WRONG_CODES = "30 per 10 minutes"
# At most 3,000 guesses fit in a code's life: a chance of 1 in 300,000.
WRONG_CODES_IN_ALL = "1000 per 10 minutes"


class LockedMemory(MemoryStorage):
    """In limits 5.8, two requests at once can start the same timer, and one is answered 500."""

    STORAGE_SCHEME = ["locked-memory"]  # noqa: RUF012
    _counting = threading.Lock()

    def incr(self, key: str, expiry: float, amount: int = 1) -> int:
        with self._counting:
            return super().incr(key, expiry, amount)


def install(app: Flask) -> None:
    methods = ("POST", "PUT", "PATCH", "DELETE")
    every_write = ApplicationLimit(WRITES, scope="writes", methods=methods)
    # A stranger who has a club already could use up the room for hands in minutes, with games.
    last_room = ApplicationLimit(
        WRITES_WHEN_SHORT_OF_ROOM,
        scope="last room",
        methods=methods,
        exempt_when=lambda: not room.is_short(app.extensions["site"].store.path),
    )
    app.extensions["rate_limits"] = Limiter(
        _address,
        app=app,
        application_limits=[every_write, last_room],
        storage_uri="locked-memory://",
        on_breach=_refuse,
        enabled=app.extensions["site"].settings.rate_limits,
    )


def writes() -> RouteLimit:
    """For a GET that writes. Every other method is counted without asking."""
    return _limiter().shared_limit(WRITES, "writes")


def new_clubs() -> RouteLimit:
    return _limiter().shared_limit(NEW_CLUBS, "clubs")


def imports() -> RouteLimit:
    return _limiter().shared_limit(IMPORTS, "imports")


@contextmanager
def wrong_codes() -> Iterator[None]:
    """Counts the request only if it is answered 404."""
    own = _limiter().shared_limit(WRONG_CODES, "codes", deduct_when=_is_not_found)
    in_all = _limiter().shared_limit(
        WRONG_CODES_IN_ALL, "all codes", key_func=lambda: "everyone", deduct_when=_is_not_found
    )
    # Flask-Limiter knows a limit by the line of its `with`, so threads would mix up two on one.
    with own:  # noqa: SIM117
        with in_all:
            yield


def _limiter() -> Limiter:
    limiter: Limiter = current_app.extensions["rate_limits"]
    return limiter


def _is_not_found(response: Response) -> bool:
    return response.status_code == 404


def _refuse(breached: RequestLimit) -> None:
    # Flask-Limiter's own headers would put this wait on every answer, even over a 503's.
    seconds = math.ceil(breached.window[0] - time.time())
    if seconds > breached.limit.get_expiry():
        # The clock was set back, perhaps by years, and the counts would last until it caught up.
        _limiter().reset()
        seconds = 1
    raise TooManyRequests(retry_after=max(seconds, 1))


def _address() -> str:
    # Flask-Limiter does not limit an empty key, which is what a Unix socket gives.
    text = request.remote_addr or "unknown"
    try:
        address = ip_address(text)
    except ValueError:
        return text
    if isinstance(address, IPv6Address):
        # One household holds a whole /64.
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return text
