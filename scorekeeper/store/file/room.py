"""What the disk has room for. Hands come first, then backups, and new clubs and imports last."""

import shutil
from contextlib import suppress
from pathlib import Path

from scorekeeper.store.file import files

# The write-ahead log and thousands of games. A disk under 256 MB keeps a quarter of itself.
FOR_HANDS = 64 * 1024 * 1024
# A week of daily backups, that of the last stop, and the one being written.
COPIES = 9


def is_short(path: Path) -> bool:
    """Whether the room that is kept for hands is being used up."""
    free, for_hands = _disk(path)
    return free < for_hands


def fits_a_backup(path: Path) -> bool:
    """A small one may use the room for hands, but never more than half of what is left."""
    free, for_hands = _disk(path)
    size = _size(path)
    return free - size >= min(for_hands, size)


def fits_growth(path: Path, more_bytes: int) -> bool:
    """Whether the database can grow so much, and with it every backup that is to come."""
    free, for_hands = _disk(path)
    size = _size(path) + more_bytes
    rotating = (each for each in files.backups_in(path.parent) if "-before-" not in each.name)
    for_backups = max(size, COPIES * size - sum(map(_size, rotating)))
    # A transaction is written twice: to the log, and from there to the file.
    return free >= for_hands + for_backups + 2 * more_bytes


def _disk(path: Path) -> tuple[float, int]:
    """The free bytes, and how many are kept for hands. Where that is unknown, the write decides."""
    with suppress(OSError):
        total, _, free = shutil.disk_usage(path.parent)
        # Some file systems report no size at all.
        if total:
            return free, min(FOR_HANDS, total // 4)
    return float("inf"), 0


def _size(path: Path) -> int:
    # Another worker may just have dropped a backup.
    with suppress(OSError):
        return path.stat().st_size
    return 0
