"""Data folders in every state, for the tests of the store and the commands."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from scorekeeper.store.file import files
from tests.server import ROOT

FIXTURES = ROOT / "tests/fixtures"
LATEST = files.formats()[-1]


def filled(data_dir, version=None):
    """Puts a copy of that format's fixture, or the latest, in the folder, and returns the file."""
    version = version or LATEST
    data_dir.mkdir(parents=True, exist_ok=True)
    return shutil.copyfile(FIXTURES / version / "scorekeeper.db", data_dir / "scorekeeper.db")


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return sorted(connection.iterdump())


def contents(folder):
    """Every byte in the folder, but for SQLite's scratch index."""
    found = (path for path in folder.rglob("*") if not path.name.endswith("-shm"))
    return {path: path.is_file() and path.read_bytes() for path in found}


def as_if_killed(path, statement):
    """Leaves the statement committed in a -wal beside the file."""
    wal = path.with_name(f"{path.name}-wal")
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute(statement)
        caught = {each: each.read_bytes() for each in (path, wal)}
    for each, data in caught.items():
        each.write_bytes(data)


def ruin_a_page(path):
    ((page,),) = sql(path, "SELECT rootpage FROM sqlite_master WHERE name = 'journal'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)


def bound_by_modes():
    """A command prefix under which file modes hold, also for root."""
    if os.name == "nt" or (os.geteuid() == 0 and not shutil.which("setpriv")):
        pytest.skip("File modes do not bind this user.")
    powers = "-dac_override,-dac_read_search"
    return [] if os.geteuid() else ["setpriv", f"--bounding-set={powers}", f"--inh-caps={powers}"]
