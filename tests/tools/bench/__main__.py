"""The benchmark: `python -m tests.tools.bench [PART ...]`, on Linux and on loopback only."""

import argparse
import os
import platform
import resource
import sqlite3
import tempfile
from pathlib import Path

from tests.tools.bench import crowd, guest, latency, neighbour, phone, years

PARTS = {
    "latency": latency.measure,
    "phone": phone.measure,
    "guest": lambda folder: guest.measure(folder, asked.against),
    "years": years.measure,
    "neighbour": neighbour.measure,
    "neighbour-hosted": neighbour.measure_gunicorn,
    "home": crowd.measure_default_server,
    "hosted": crowd.measure_gunicorn,
}

parser = argparse.ArgumentParser(prog="python -m tests.tools.bench")
parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
parser.add_argument("--dir", help="where the databases go; it must be a real disk")
parser.add_argument("--against", type=Path, help="another checkout, for `guest` to compare with")
asked = parser.parse_args()
if unknown := set(asked.parts) - set(PARTS):
    parser.error(f"no such part: {', '.join(unknown)}")

_, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65536), most_files))
print(
    f"{platform.machine()}, {len(os.sched_getaffinity(0))} cores, load {os.getloadavg()[0]:.1f}, "
    f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
)
for name in asked.parts or PARTS:
    with tempfile.TemporaryDirectory(dir=asked.dir) as folder:
        PARTS[name](Path(folder))
