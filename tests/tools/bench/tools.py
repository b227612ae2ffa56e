"""What the parts of the benchmark share."""

import os
import re
from pathlib import Path

from tests.server import UNLIMITED, Server


def unlimited_server(data_dir):
    return Server(data_dir, env=UNLIMITED)


def report(what, found, target, met):
    print(f"{'met   ' if met else 'MISSED'} {what}: {found} (target: {target})", flush=True)


def peak_megabytes(pid):
    """The most memory that the process and its children have held, each at its own peak."""
    return _megabytes(pid, "VmHWM")


def held_megabytes(pid):
    """The memory that the process and its children hold now."""
    return _megabytes(pid, "VmRSS")


def _megabytes(pid, field):
    status = Path(f"/proc/{pid}/status").read_text()
    own = int(re.search(rf"{field}:\s+(\d+)", status)[1]) * 1024 / 1e6
    return own + sum(_megabytes(child, field) for child in _children(pid))


def cpu_seconds(pid):
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    own = (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
    return own + sum(map(cpu_seconds, _children(pid)))


def _children(pid):
    return Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
