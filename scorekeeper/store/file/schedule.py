"""When the running server makes its backups."""

import logging
from pathlib import Path

from scorekeeper.store.background import Background
from scorekeeper.store.file import backups
from scorekeeper.store.file.files import DataError

CHECK_SECONDS = 600

log = logging.getLogger(__name__)


def keep_daily_backups(path: Path, background: Background) -> None:
    """From now on, each day on which the server runs leaves a backup."""

    def keep() -> None:
        _back_up(path)
        while background.rest(CHECK_SECONDS):
            _back_up(path)

    background.start(keep)


def _back_up(path: Path) -> None:
    try:
        backups.daily(path)
    except DataError as error:
        log.error("Today’s backup was not made. %s", error)
