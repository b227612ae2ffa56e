"""Rate limits, by address and in this process's memory. docs/security.md gives the reasons."""

import time
from ipaddress import IPv6Address, ip_address, ip_network
from typing import NamedTuple

from flask import Flask, current_app, request
from limits import RateLimitItem, parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from werkzeug.exceptions import TooManyRequests


class Limit(NamedTuple):
    name: str
    rate: RateLimitItem
    by_address: bool = True

    def check(self) -> None:
        """Refuses when the limit is used up, without counting this request."""
        limiter = current_app.extensions.get("limiter")
        if limiter and not limiter.test(self.rate, *self._key()):
            self._refuse(limiter)

    def spend(self) -> None:
        """Counts this request, and refuses it when it is one too many."""
        limiter = current_app.extensions.get("limiter")
        if limiter and not limiter.hit(self.rate, *self._key()):
            self._refuse(limiter)

    def _key(self) -> tuple[str, str]:
        return self.name, _address() if self.by_address else ""

    def _refuse(self, limiter: FixedWindowRateLimiter) -> None:
        reset = limiter.get_window_stats(self.rate, *self._key()).reset_time
        raise TooManyRequests(retry_after=max(1, round(reset - time.time())))


WRITES = Limit("writes", parse("3000 per minute"))
NEW_CLUBS = Limit("clubs", parse("300 per hour"))
IMPORTS = Limit("imports", parse("120 per 10 minutes"))
WRONG_CODES = Limit("codes", parse("30 per 10 minutes"))
WRONG_CODES_IN_ALL = Limit("all codes", parse("1000 per 10 minutes"), by_address=False)


def install(app: Flask) -> None:
    if not app.extensions["site"].settings.rate_limits:
        return
    app.extensions["limiter"] = FixedWindowRateLimiter(MemoryStorage())

    @app.before_request
    def count_writes() -> None:
        if request.method not in ("GET", "HEAD", "OPTIONS"):
            WRITES.spend()


def _address() -> str:
    text = request.remote_addr or ""
    try:
        address = ip_address(text)
    except ValueError:
        return text
    if isinstance(address, IPv6Address):
        # One household holds a whole /64.
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return text
