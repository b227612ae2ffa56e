"""Database files: looking into one without changing it, and saying plainly what is wrong."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath

from sqlite_utils import Database

from scorekeeper.store.file import lineage
from scorekeeper.store.file.lineage import Lineage
from scorekeeper.store.file.migrations import migrations

DATABASE = "scorekeeper.db"
BACKUPS = "backups"
# The first with STRICT tables.
OLDEST_SQLITE = (3, 37)

BUSY = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
UNWRITABLE = (
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
)


class DataError(Exception):
    """The message tells the host what is wrong with a file or folder, and what to do."""


class Damaged(DataError):
    """The file was opened, and what it holds is broken."""


def cause(error: sqlite3.Error) -> int:
    """SQLite's primary result code, as in BUSY, DAMAGED and UNWRITABLE."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def parts(path: Path) -> list[Path]:
    """Every file that a database may consist of."""
    return [*(beside(path, end) for end in ("-wal", "-shm", "-journal")), path]


def backups_in(data_dir: Path) -> list[Path]:
    """The server's own backups, by name. That says nothing of which is the latest."""
    return sorted((data_dir / BACKUPS).glob("*.db"))


def lineages(paths: Iterable[Path]) -> dict[Path, Lineage]:
    """Of those that can be read."""
    found = {}
    for path in paths:
        with suppress(DataError), look_into(path) as connection:
            found[path] = lineage.read(connection)
    return found


def fullest(backups: Iterable[Path]) -> Path | None:
    """The one with the most history, of those that can be restored."""
    held = lineages(backups)
    for path in sorted(held, key=lambda each: (held[each].changes, held[each].order, each))[::-1]:
        with suppress(DataError), look_into(path) as connection:
            if examine(connection, path, thorough=True):
                return path
    return None


def existing(data_dir: Path) -> Path:
    """The folder's database. A command that only reads must not make one in a mistyped folder."""
    path = data_dir / DATABASE
    with explained(path):
        if not path.is_file():
            raise DataError(
                f"There is no database in {data_dir}. "
                "Name the folder that the server prints when it starts, with --data-dir."
            )
    return path


def require_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise DataError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and the scorekeeper needs "
            f"{OLDEST_SQLITE[0]}.{OLDEST_SQLITE[1]} or later. Install a newer Python or system."
        )


def sqlite_uri(path: PurePath) -> str:
    """SQLite refuses file://server/share, and takes a Windows network path as file:////server."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


@contextmanager
def look_into(path: Path) -> Iterator[sqlite3.Connection]:
    """A connection for reading, which leaves the file and its -wal as they are."""
    require_sqlite()
    with explained(path):
        # On closing, a read-write connection folds the -wal into the file, and a read-only one
        # leaves behind a -wal that it made. Where none can be made, only `immutable` opens at all.
        if beside(path, "-wal").exists():
            mode = "mode=ro"
        elif os.access(path, os.W_OK) and os.access(path.parent, os.W_OK):
            mode = "mode=rw"
        else:
            mode = "mode=ro&immutable=1"
        uri = f"{sqlite_uri(path.absolute())}?{mode}"
        with closing(sqlite3.connect(uri, uri=True, isolation_level=None)) as connection:
            yield connection


def formats() -> list[str]:
    """The names of this release's migrations, in order."""
    with Database(memory=True, execute_plugins=False) as empty:
        return [migration.name for migration in migrations.pending(empty)]


def examine(connection: sqlite3.Connection, path: Path, thorough: bool = False) -> list[str]:
    """The migrations that the file has had, none if it is blank. Refuses one that is unusable.

    `thorough` also compares each index with its table.
    """
    db = Database(connection, execute_plugins=False)
    with db.atomic():
        applied = [migration.name for migration in migrations.applied(db)]
        if not applied and db.table_names():
            raise DataError(f"{path} is another program’s database. Nothing was changed.")
        if set(applied) - set(formats()):
            raise DataError(
                f"{path} was written by a newer release of the scorekeeper. Nothing was changed. "
                "Update this one, or restore a backup from before the upgrade."
            )
        pragma = "integrity_check" if thorough else "quick_check"
        (verdict,) = db.execute(f"PRAGMA {pragma}(1)").fetchone()
    if verdict != "ok":
        raise damaged(path, verdict.splitlines()[-1])
    return applied


def damaged(path: Path, why: object) -> Damaged:
    if path.name != DATABASE:
        return Damaged(f"{path} is damaged, or is not a backup ({why}). Nothing was changed.")
    # A backup under that name would be advised on in turn.
    kept = [each for each in backups_in(path.parent) if each.name != DATABASE]
    best = fullest(kept)
    lines = [f"{path} is damaged ({why}). Nothing was changed."]
    if best:
        lines += (
            f"{other} has less history than the backup below, but may have games that it lacks."
            for other in _other_lines(best, kept)
        )
    else:
        lines.append(f"There is no sound backup in {path.parent / BACKUPS}: name one of your own.")
    lines.append("To set the database aside and go back to a backup:")
    lines.append(
        f'  scorekeeper restore "{best or "BACKUP_FILE"}" --force --data-dir "{path.parent}"'
    )
    return Damaged("\n".join(lines))


def _other_lines(best: Path, backups: Iterable[Path]) -> list[Path]:
    """The latest backups of play that went on from an earlier point, or in another database."""
    held = lineages(backups)
    latest = {held[each].secret: each for each in sorted(held, key=lambda each: held[each].order)}
    others = (each for each in latest.values() if not held[best].continues(held[each]))
    return [each for each in others if held[each].changes <= held[best].changes]


def unwritable(path: Path, why: object) -> DataError:
    return DataError(
        f"Cannot use {path} ({why}). Nothing was changed. Make sure that this user may write "
        "there and that the disk has room, or choose another place (for the data: --data-dir)."
    )


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns trouble with this file into a DataError."""
    try:
        yield
    except OSError as error:
        raise unwritable(path, error.strerror) from error
    except UnicodeDecodeError as error:
        # SQLite's complaint about a garbled schema quotes the garbled bytes.
        raise damaged(path, "its schema is garbled") from error
    except sqlite3.DatabaseError as error:
        if cause(error) in BUSY:
            raise DataError(f"Another program has locked {path}. Close it and retry.") from error
        raise (unwritable if cause(error) in UNWRITABLE else damaged)(path, error) from error
