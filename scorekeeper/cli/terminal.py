"""What the commands show the host: links that phones can open, names, and the QR code."""

import os
import sys
import threading
import webbrowser
from typing import Any

import qrcode

from scorekeeper.message import quoted
from scorekeeper.settings import EVERY_INTERFACE, Settings
from scorekeeper.store import players
from scorekeeper.store.clubs import Club
from scorekeeper.store.database import Reader
from scorekeeper.web.addresses import lan_addresses

PLAYERS_NAMED = 8


def own_origin(settings: Settings) -> str:
    """Where a browser on this machine finds the server."""
    host = "localhost" if settings.host in EVERY_INTERFACE else settings.host
    if ":" in host:
        host = f"[{host}]"
    return f"http://{host}:{settings.port}{settings.public_path}"


def phone_origins(settings: Settings) -> list[str]:
    """Where phones may find the server, the likeliest first."""
    if settings.public_url:
        return [settings.public_url]
    knows_them = settings.host in EVERY_INTERFACE and not settings.in_container
    lan = lan_addresses() if knows_them else []
    return [f"http://{address}:{settings.port}" for address in lan] or [own_origin(settings)]


def club_title(db: Reader, club: Club) -> str:
    """Its name and players, with nothing in them that a terminal would obey."""
    names = [quoted(player.name) for player in players.of_club(db, club.id) if not player.retired]
    listed = ", ".join(names[:PLAYERS_NAMED]) + ", ..." * (len(names) > PLAYERS_NAMED)
    return f"{quoted(club.name or 'A club with no name')} ({listed or 'no players yet'})"


def has_desktop() -> bool:
    """Whether a browser opened here would appear before the person at this terminal."""
    if "SSH_CONNECTION" in os.environ:
        return False
    has_windows = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return sys.platform in ("win32", "darwin") or bool(has_windows)


def open_browser(link: str) -> None:
    # Some browsers do not return until they are closed.
    threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()


def print_qr(link: str) -> None:
    code: qrcode.QRCode[Any] = qrcode.QRCode(border=2)
    code.add_data(link)
    try:
        "▀▄█\xa0".encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        # Coloured spaces: twice as large, but any encoding has them.
        code.print_tty()
    else:
        # `tty` sets the colours, so that a light terminal does not invert the code.
        # The old Windows console would show them as text, but is dark anyway.
        code.print_ascii(tty=sys.platform != "win32", invert=True)
