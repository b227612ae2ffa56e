"""Which address of this machine the phones should be sent to. No packet is sent to find out."""

import re
import time
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network, ip_address
from pathlib import Path
from urllib.parse import urlsplit

import ifaddr

_VIRTUAL = re.compile(
    r"docker|^br-|^bridge|veth|virbr|^u?tun|^tap|^wg|^zt|^ppp|^cni|^lx[cd]|podman"
    r"|tailscale|vmnet|vbox|virtual|vpn|hyper-v|wireguard",
    re.IGNORECASE,
)
_LIKELIEST = [IPv4Network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
REFRESH_SECONDS = 5


@lru_cache(maxsize=64)
def is_loopback(host: str) -> bool:
    """Whether the name or address means "this machine", and so is of no use to a phone."""
    try:
        address = ip_address(host)
    except ValueError:
        return host.removesuffix(".") == "localhost"
    return address.is_loopback or address.is_unspecified


def phones_reach(origin: str) -> bool:
    return not is_loopback(urlsplit(origin).hostname or "")


def lan_addresses() -> list[str]:
    """This machine's addresses, the one most likely to be on the table's Wi-Fi first."""
    # A laptop changes networks while the server runs.
    return _lan_addresses(int(time.monotonic() // REFRESH_SECONDS))


@lru_cache(maxsize=1)
def _lan_addresses(_period: int) -> list[str]:
    adapters = ifaddr.get_adapters()
    return ranked(
        [(a.nice_name, ip.ip) for a in adapters for ip in a.ips if isinstance(ip.ip, str)]
    )


def ranked(found: list[tuple[str, str]]) -> list[str]:
    """The addresses of these (interface, IPv4 address) pairs, best first, without loopback."""

    def doubt(pair: tuple[str, str]) -> tuple[bool, bool, bool, list[bool]]:
        interface, address = pair[0], IPv4Address(pair[1])
        virtual = bool(_VIRTUAL.search(interface))
        unlikely = [address not in network for network in _LIKELIEST]
        return _is_down(interface), address.is_link_local, virtual, unlikely

    return [address for _, address in sorted(found, key=doubt) if not is_loopback(address)]


def _is_down(interface: str) -> bool:
    # Only Linux tells; elsewhere the page offers the other addresses.
    try:
        return Path("/sys/class/net", interface, "operstate").read_text().strip() == "down"
    except OSError:
        return False
