"""Makes a backup the folder's database."""

import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from scorekeeper.store.file import backups, files, lineage, revocations
from scorekeeper.store.file.files import DataError
from scorekeeper.store.file.opening import connect


class Restored(NamedTuple):
    """`aside` is the folder of the database replaced, and `fuller` a backup with more history.

    Without `knew_access`, whoever was shut out after the latest backup is in again.
    """

    aside: Path | None
    fuller: Path | None
    knew_access: bool
    clubs: revocations.Carried


def restore(backup: Path, data_dir: Path, force: bool) -> Restored:
    """The games become those of the backup. Keys, phones and erased names stay as they are."""
    path = data_dir / files.DATABASE
    with files.explained(backup):
        if not backup.is_file():
            raise DataError(f"There is no file {backup}.")
    with files.explained(path):
        if path.exists() and not force:
            raise DataError(
                f"{data_dir} has a database already. Add --force to set it aside and restore."
            )
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        with backups.copy_of(backup, path) as copy:
            if path.exists() and _is_open_elsewhere(path):
                raise DataError(f"A server is using {data_dir}. Stop it, then restore.")
            with files.explained(backup), closing(connect(copy)) as connection:
                restored = _bring_access_up_to_date(connection, path)
            aside = _set_aside(path)
            backups.put(copy, path)
    return restored._replace(aside=aside)


def _bring_access_up_to_date(copy: sqlite3.Connection, path: Path) -> Restored:
    own = lineage.read(copy)
    # An earlier restore may have left out a club, which only the database that it replaced knows.
    replaced = sorted(path.parent.glob(f"replaced-*/{files.DATABASE}"))
    kept = files.backups_in(path.parent)
    known = {
        each: access
        for each in (path, *replaced, *kept)
        if (access := revocations.read(each)) and access.lineage.secret == own.secret
    }
    with copy:
        copy.execute("BEGIN")
        carried = revocations.carry_over(copy, list(known.values()))
        lineage.put_after(copy, max([own.order, *(each.lineage.order for each in known.values())]))
    ahead = [each for each in kept if each in known and known[each].lineage.changes > own.changes]
    return Restored(None, files.fullest(ahead), path in known, carried)


def _is_open_elsewhere(path: Path) -> bool:
    # Every connection to a WAL database holds a shared lock on it, even when idle.
    try:
        with closing(sqlite3.connect(path, timeout=1, isolation_level=None)) as connection:
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.DatabaseError as error:
        return files.cause(error) in files.BUSY
    except UnicodeDecodeError:
        pass
    return False


def _set_aside(path: Path) -> Path | None:
    # A -wal left behind would be played into the restored file, and ruin it.
    found = [part for part in files.parts(path) if part.exists()]
    if not found:
        return None
    aside = Path(tempfile.mkdtemp(prefix=time.strftime("replaced-%Y-%m-%d-"), dir=path.parent))
    for part in found:
        part.rename(aside / part.name)
    return aside
