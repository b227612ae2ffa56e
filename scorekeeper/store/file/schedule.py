"""When the running server makes its backups."""

import logging
import time
from pathlib import Path

from scorekeeper.store.background import Background
from scorekeeper.store.file import backups
from scorekeeper.store.file.files import DataError

CHECK_SECONDS = 600

log = logging.getLogger(__name__)


def keep_daily_backups(path: Path, background: Background) -> None:
    """From now on, each day on which the server runs leaves a backup."""

    def keep() -> None:
        done = None
        while True:
            today = time.strftime("%Y-%m-%d")
            if today != done and _back_up(path):
                done = today
            if not background.rest(CHECK_SECONDS):
                return

    background.start(keep)


def _back_up(path: Path) -> bool:
    try:
        return backups.daily(path)
    except DataError as error:
        log.error("Today’s backup was not made. %s", error)
        return False
