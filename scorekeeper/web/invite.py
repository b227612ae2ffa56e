"""The links that let a phone into a club or let it watch, and the QR code."""

from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

import qrcode
from flask import request, url_for
from qrcode.image.svg import SvgPathFillImage
from werkzeug.datastructures import ImmutableMultiDict

from scorekeeper.services.club.watching import watch_key
from scorekeeper.settings import EVERY_INTERFACE
from scorekeeper.store.clubs import Club
from scorekeeper.web.addresses import is_loopback, lan_addresses, phones_reach
from scorekeeper.web.security.guard import is_ours
from scorekeeper.web.site import site


class Invite(NamedTuple):
    """`origin` holds the path of --public-url. `others` are to try when phones cannot reach it."""

    link: str
    origin: str
    others: list[str]
    no_network: bool
    loopback_only: bool

    @property
    def address_unknown(self) -> bool:
        """A container that was opened as localhost has nothing to put in a QR code."""
        return self.no_network and site().settings.in_container

    def address_of(self, endpoint: str) -> str:
        """A page's address in full, for typing on another screen."""
        return self.origin + url_for(endpoint).removeprefix(request.script_root)


def join_link(origin: str, key: str) -> str:
    return f"{origin}/join/{key}"


def watch_link(origin: str, club: Club) -> str:
    return f"{origin}/watch/{watch_key(club)}"


def is_home_network(origin: str) -> bool:
    """Whether nobody could reach it from the internet."""
    url = urlsplit(origin)
    try:
        return not ip_address(url.hostname or "").is_global
    except ValueError:
        return is_ours(url.netloc, None)


def origins() -> list[str]:
    """Where phones may reach this server, the likeliest first."""
    if public_url := site().settings.public_url:
        return [public_url]
    asked = urlsplit(f"{request.scheme}://{request.host}")
    port = f":{asked.port}" if asked.port else ""
    here = [f"{asked.scheme}://{asked.netloc}"]
    own = [] if site().settings.in_container else lan_addresses()
    lan = [f"{asked.scheme}://{address}{port}" for address in own]
    return (lan or here) if is_loopback(asked.hostname or "") else list(dict.fromkeys(here + lan))


def api_origin() -> str:
    """The origin of the links that the API gives out."""
    if _loopback_only():
        return f"{request.scheme}://{request.host}"
    return origins()[0]


def invite(club: Club) -> Invite:
    """The club's invite, at the origin picked with `?at=` if that is one of ours."""
    known = origins()
    origin = request.args["at"] if request.args.get("at") in known else known[0]
    return Invite(
        link=join_link(origin, club.key),
        origin=origin,
        others=[other for other in known if other != origin],
        no_network=not phones_reach(origin),
        loopback_only=_loopback_only(),
    )


def shown_invite(club: Club, **checked: str | None) -> Invite:
    """The invite for a page that prints its link. The query is cut down to the `checked` values.

    A page repeats its own address in links and forms. Compressed beside the key, text that another
    site put there would give the key away by the page's size, a letter at a time.
    """
    found = invite(club)
    checked["at"] = found.origin if "at" in request.args else None
    kept = {name: value for name, value in checked.items() if value}
    request.query_string = urlencode(kept).encode()
    request.args = ImmutableMultiDict(kept)
    request.full_path = f"{request.path}?{urlencode(kept)}"
    return found


def qr_svg(link: str) -> bytes:
    # The kind without a white fill does not scan on a dark page.
    return bytes(qrcode.make(link, image_factory=SvgPathFillImage, border=3).to_string())


def _loopback_only() -> bool:
    settings = site().settings
    shared = settings.host in EVERY_INTERFACE or settings.public_url or settings.behind_proxy
    return not shared and is_loopback(settings.host)
