"""Whole copies of the database: on request, daily, at a stop and before a migration.

The date in a name is for people. Which backup may go is decided by what it holds.
"""

import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path

from scorekeeper.store.file import files, lineage, room
from scorekeeper.store.file.files import DataError

DAILY_KEPT = 7
DAY_SECONDS = 24 * 60 * 60
STEPS_BETWEEN_PAUSES = 50_000
# A clock that shows a year before the first release was never set.
FIRST_YEAR = 2026


def back_up(path: Path, target: Path, force: bool) -> None:
    """Copies the database as it is at one moment, while games go on."""
    with files.explained(target):
        if target.resolve() in files.parts(path.resolve()):
            raise DataError(f"{target} is the live database. Give the backup another name.")
        if target.is_dir():
            raise DataError(f"{target} is a folder. Name a file, such as {target / 'games.db'}.")
        if target.exists() and not force:
            raise DataError(f"{target} exists already. Add --force to replace it.")
        if files.beside(target, "-wal").exists():
            raise DataError(f"{target} is another live database. Give the backup another name.")
        with copy_of(path, target) as copy:
            put(copy, target)


def daily(path: Path) -> bool:
    """For a start or a new date: makes the day's backup. False while there is nothing to keep.

    Workers that do this at once each put a whole copy, which is harmless.
    """
    first = next(_names(path, "daily"))
    with files.explained(first):
        # A clock that was never set gives the same date at every start.
        if _clock_is_unset() or not first.exists():
            return _keep(path, "daily")
        # The last stop made none if it was a kill, a power cut or gunicorn's.
        return _is_backed_up(path) or _keep(path, "stop")


def at_stop(path: Path) -> None:
    """Keeps the evening's games, since a laptop's daily backup was made before them.

    The daily one stays as it is: a host may be stopping in order to go back to it.
    """
    with files.explained(next(_names(path, "stop"))):
        _keep(path, "stop")


def before_migration(path: Path, name: str) -> None:
    with files.explained(path.parent / files.BACKUPS):
        _add(path, f"before-{name}")


def _keep(path: Path, kind: str) -> bool:
    """Adds one of the rotating backups, and drops those that have had their time."""
    with files.look_into(path) as connection:
        has_clubs = connection.execute("SELECT 1 FROM clubs LIMIT 1").fetchone()
    # After the last club is deleted, empty backups must push out those that hold it.
    if not has_clubs and not files.backups_in(path.parent):
        return False
    if not room.fits_a_backup(path):
        raise DataError(f"The disk of {path} is nearly full, and its room is kept for hands.")
    new = _add(path, kind, politely=True)
    for old in set(new.parent.glob("*-stop.db")) - {new}:
        if _outdates(new, old):
            old.unlink(missing_ok=True)
    _drop_the_oldest(new)
    for part in new.parent.glob("*.part*"):
        with suppress(FileNotFoundError):
            if _clock_is_unset() or abs(time.time() - part.stat().st_mtime) > DAY_SECONDS:
                part.unlink()
    return True


def _add(path: Path, kind: str, politely: bool = False) -> Path:
    """Makes a backup under today's first name that is free, or whose file it outdates."""
    first = next(_names(path, kind))
    first.parent.mkdir(mode=0o700, exist_ok=True)
    is_another_day = kind == "daily" and _clock_is_unset()
    with copy_of(path, first, politely) as copy:
        target = next(
            name
            for name in _names(path, kind)
            if not name.exists() or (not is_another_day and _outdates(copy, name))
        )
        put(copy, target)
    return target


def _outdates(new: Path, old: Path) -> bool:
    """Whether `new` is the same database later on, with no fewer games."""
    with suppress(DataError), files.look_into(new) as later, files.look_into(old) as earlier:
        sql = "SELECT count(*) FROM games"
        kept_its_games = later.execute(sql).fetchone()[0] >= earlier.execute(sql).fetchone()[0]
        return kept_its_games and lineage.read(later).continues(lineage.read(earlier))
    return False


def _drop_the_oldest(new: Path) -> None:
    """Leaves a week of backups. One with more history than `new`, or another install's, stays."""
    with files.look_into(new) as connection:
        latest = lineage.read(connection)
    ages = {}
    for old in {*new.parent.glob("*-daily.db"), *new.parent.glob("*-stop.db")} - {new}:
        try:
            with files.look_into(old) as connection:
                held = lineage.read(connection)
        except files.Damaged:
            ages[old] = (-1, 0, old.name)
        except DataError:
            # It cannot be opened just now, and may hold anything.
            continue
        else:
            if held.secret == latest.secret and held.changes <= latest.changes:
                ages[old] = (held.changes, held.skipped, old.name)
    kept = DAILY_KEPT - new.name.endswith("-daily.db")
    for old in sorted(ages, key=ages.__getitem__)[:-kept]:
        old.unlink(missing_ok=True)


def _is_backed_up(path: Path) -> bool:
    with files.look_into(path) as connection:
        live = lineage.read(connection)
    held = files.lineages(files.backups_in(path.parent)).values()
    return any(each.continues(live) for each in held)


def _names(path: Path, kind: str) -> Iterator[Path]:
    """DATE-KIND.db, DATE-2-KIND.db and so on."""
    for number in chain([""], (f"-{each}" for each in count(2))):
        yield path.parent / files.BACKUPS / f"{time.strftime('%Y-%m-%d')}{number}-{kind}.db"


def _clock_is_unset() -> bool:
    return time.localtime().tm_year < FIRST_YEAR


@contextmanager
def copy_of(source: Path, target: Path, politely: bool = False) -> Iterator[Path]:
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
        for part in files.parts(copy):
            part.unlink(missing_ok=True)


def put(copy: Path, target: Path) -> None:
    copy.replace(target)
    # A new name is on disk once its folder is. Windows cannot open a folder.
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
