"""Rate limits, by address and in this process's memory. docs/security.md gives the reasons."""

from ipaddress import IPv6Address, ip_address, ip_network
from typing import NamedTuple

from flask import Flask, current_app, request
from werkzeug.exceptions import TooManyRequests

from scorekeeper.web.security.tally import Rate, Tally

MINUTE = 60


class Limit(NamedTuple):
    name: str
    rate: Rate
    by_address: bool = True

    def check(self) -> None:
        """Refuses when the limit is used up, without counting this request."""
        self._ask(spend=False)

    def spend(self) -> None:
        """Counts this request, and refuses it when it is one too many."""
        self._ask(spend=True)

    def _ask(self, spend: bool) -> None:
        tally: Tally | None = current_app.extensions.get("tally")
        key = (self.name, _address() if self.by_address else "")
        if tally and (seconds := tally.wait(key, self.rate, spend)):
            raise TooManyRequests(retry_after=seconds)


WRITES = Limit("writes", Rate(3000, MINUTE))
NEW_CLUBS = Limit("clubs", Rate(300, 60 * MINUTE))
IMPORTS = Limit("imports", Rate(120, 10 * MINUTE))
WRONG_CODES = Limit("codes", Rate(30, 10 * MINUTE))
WRONG_CODES_IN_ALL = Limit("all codes", Rate(1000, 10 * MINUTE), by_address=False)


def install(app: Flask) -> None:
    if not app.extensions["site"].settings.rate_limits:
        return
    app.extensions["tally"] = Tally()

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
