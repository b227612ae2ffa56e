"""Whether a hand could be saved now. It takes no lock, so a busy database passes."""

import tempfile
from pathlib import Path

from scorekeeper.store.database import Store, disk_full
from scorekeeper.store.file import files

# More than the commit of any hand adds to the write-ahead log.
ROOM_BYTES = 128 * 1024


def check(store: Store) -> None:
    """Raises the refusal that a hand would get."""
    store.check_in_place()
    with store.read() as db:
        db.execute("SELECT 1 FROM install").fetchone()
    try:
        _try_to_grow(files.beside(store.path, "-wal"))
    except OSError as error:
        raise disk_full() from error


def _try_to_grow(wal: Path) -> None:
    """Free space alone would miss a quota, a limit on file size and a disk gone read-only."""
    with tempfile.TemporaryFile(dir=wal.parent) as trial:
        trial.seek(wal.stat().st_size)
        trial.write(bytes(ROOM_BYTES))
