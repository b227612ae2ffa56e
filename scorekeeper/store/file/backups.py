"""Whole copies of the database: on request, daily, at a stop, before a migration, and back."""

import os
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from scorekeeper.store.file import files
from scorekeeper.store.file.files import DataError

DAILY_KEPT = 7
DAY_SECONDS = 24 * 60 * 60
STEPS_BETWEEN_PAUSES = 50_000


def back_up(path: Path, target: Path, force: bool) -> None:
    """Copies the database as it is at one moment, while games go on."""
    with files.explained(target):
        if target.resolve() in _parts(path.resolve()):
            raise DataError(f"{target} is the live database. Give the backup another name.")
        if target.is_dir():
            raise DataError(f"{target} is a folder. Name a file, such as {target / 'games.db'}.")
        if target.exists() and not force:
            raise DataError(f"{target} exists already. Add --force to replace it.")
        if files.beside(target, "-wal").exists():
            raise DataError(f"{target} is another live database. Give the backup another name.")
        with _copy_of(path, target) as copy:
            _put(copy, target)


def restore(backup: Path, data_dir: Path, force: bool) -> Path | None:
    """Makes the backup the folder's database. Returns the folder that holds the one replaced."""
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
        with _copy_of(backup, path) as copy:
            if path.exists() and _is_open_elsewhere(path):
                raise DataError(f"A server is using {data_dir}. Stop it, then restore.")
            aside = _set_aside(path)
            _put(copy, path)
    return aside


def daily(path: Path) -> None:
    """Makes today's backup unless it is there, and drops the oldest.

    Workers that do this at once each put a whole copy under the one name, which is harmless.
    """
    target = _dated(path, "daily")
    with files.explained(target):
        if target.exists() or not _keep(path, target):
            return
        # Today's is kept even if the clock has been wrong.
        earlier = sorted(set(target.parent.glob("*-daily.db")) - {target})
        for old in earlier[: 1 - DAILY_KEPT]:
            old.unlink(missing_ok=True)
        for part in target.parent.glob("*.part*"):
            with suppress(FileNotFoundError):
                if part.stat().st_mtime < time.time() - DAY_SECONDS:
                    part.unlink()


def at_stop(path: Path) -> None:
    """Keeps the evening's games, since a laptop's daily backup was made before them.

    The daily one stays as it is: a host may be stopping in order to go back to it.
    """
    target = _dated(path, "stop")
    with files.explained(target):
        _keep(path, target)


def before_migration(path: Path, name: str) -> None:
    target = _dated(path, f"before-{name}")
    target.parent.mkdir(mode=0o700, exist_ok=True)
    back_up(path, target, force=True)


def _keep(path: Path, target: Path) -> bool:
    """One of the server's own backups, which outdates that of the last stop. False if no club."""
    with files.look_into(path) as connection:
        if not connection.execute("SELECT 1 FROM clubs LIMIT 1").fetchone():
            return False
    target.parent.mkdir(mode=0o700, exist_ok=True)
    with _copy_of(path, target, politely=True) as copy:
        _put(copy, target)
    for old in set(target.parent.glob("*-stop.db")) - {target}:
        old.unlink(missing_ok=True)
    return True


def _dated(path: Path, kind: str) -> Path:
    return path.parent / files.BACKUPS / f"{time.strftime('%Y-%m-%d')}-{kind}.db"


def _parts(path: Path) -> list[Path]:
    return [*(files.beside(path, end) for end in ("-wal", "-shm", "-journal")), path]


@contextmanager
def _copy_of(source: Path, target: Path, politely: bool = False) -> Iterator[Path]:
    """A sound copy beside `target`, on disk and readable by this user alone."""
    handle, name = tempfile.mkstemp(".part", f"{target.name}.", target.parent)
    copy = Path(name)
    try:
        with os.fdopen(handle, "wb") as written, files.look_into(source) as connection:
            if politely:
                # Under gevent this thread is a greenlet, and only a pause lets requests run.
                connection.set_progress_handler(lambda: time.sleep(0.001), STEPS_BETWEEN_PAUSES)
            if not files.examine(connection, source, thorough=True):
                raise files.damaged(source, "it is empty")
            # Copying the file itself would miss whatever is still in the -wal.
            with files.explained(target):
                connection.execute("VACUUM INTO ?", [str(copy.absolute())])
                os.fsync(written.fileno())
        yield copy
    finally:
        for part in _parts(copy):
            part.unlink(missing_ok=True)


def _put(copy: Path, target: Path) -> None:
    copy.replace(target)
    # A new name is on disk once its folder is. Windows cannot open a folder.
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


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
    found = [part for part in _parts(path) if part.exists()]
    if not found:
        return None
    aside = Path(tempfile.mkdtemp(prefix=time.strftime("replaced-%Y-%m-%d-"), dir=path.parent))
    for part in found:
        part.rename(aside / part.name)
    return aside
