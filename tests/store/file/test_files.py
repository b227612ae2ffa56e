import os
import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from scorekeeper.store.file.files import sqlite_uri


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"C:\Games\a b.db", "file:///C:/Games/a%20b.db"),
        (r"\\nas\share\a#b.db", "file:////nas/share/a%23b.db"),
    ],
)
def test_windows_paths(path, uri):
    assert sqlite_uri(PureWindowsPath(path)) == uri


@pytest.mark.skipif(os.name == "nt", reason="There it would name a real machine.")
def test_sqlite_opens_a_network_path(store):
    # Here //tmp/x is the local /tmp/x, though it has the shape of a server and its share.
    uri = sqlite_uri(PureWindowsPath(f"/{store.path}"))
    with closing(sqlite3.connect(f"{uri}?mode=ro", uri=True)) as connection:
        assert connection.execute("SELECT count(*) FROM install").fetchone() == (1,)
