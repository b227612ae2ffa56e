"""What the server prints as it starts: where to open it, the invite and the owner's way in."""

import sys

from scorekeeper.cli import terminal
from scorekeeper.settings import EVERY_INTERFACE, Settings
from scorekeeper.store import clubs
from scorekeeper.store.database import Store
from scorekeeper.web.addresses import phones_reach
from scorekeeper.web.invite import join_link
from scorekeeper.web.security.host_passes import HostPasses


def greet(settings: Settings, store: Store) -> None:
    best, *others = terminal.phone_origins(settings)
    lines = [
        "The Shark Attack scorekeeper is running. Ctrl-C stops it.",
        *_addresses(settings, best, others),
        f"  Data:    {settings.data_dir}",
    ]
    if not settings.new_clubs:
        lines.append("Nobody can start a club, because SCOREKEEPER_NEW_CLUBS is off.")
    if settings.behind_proxy and settings.host in EVERY_INTERFACE:
        lines.append("Whoever reaches this port can pose as the proxy, so let nothing else in.")
    # The invite is the club's password, and redirected output is somebody's log.
    club = None
    if phones_reach(best) and sys.stdout.isatty():
        with store.read() as db:
            if club := next(iter(clubs.every(db)), None):
                lines.append(f"\nScan to join {terminal.club_title(db, club)}:")
    print(*lines, sep="\n")
    if club:
        terminal.print_qr(join_link(best, club.key))
        print(join_link(best, club.key))
    sys.stdout.flush()


def _addresses(settings: Settings, best: str, others: list[str]) -> list[str]:
    if settings.in_container:
        unknown = "this machine’s address on the network, at the port that it publishes"
        return [f"  Open:    {settings.public_url or unknown}"]
    unreachable = (
        "come through the proxy; give its address with --public-url"
        if settings.behind_proxy
        else "cannot reach it: no network, or --host is loopback"
    )
    return [
        f"  Open:    {terminal.own_origin(settings)}",
        f"  Phones:  {best if phones_reach(best) else unreachable}",
        *(f"       or  {other}" for other in others),
    ]


def let_the_host_in(settings: Settings, passes: HostPasses) -> None:
    if not sys.stdout.isatty():
        return
    address = f"{terminal.own_origin(settings)}/host"
    print("\nTo continue a club as its owner, open this link. It works once:")
    print(f"{address}/{passes.issue()}", flush=True)
    if terminal.has_desktop() and not settings.no_browser:
        # A link of its own, so that the printed one is still good for another browser.
        terminal.open_browser(f"{address}/{passes.issue()}")
