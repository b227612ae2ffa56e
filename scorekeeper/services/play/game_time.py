"""The time of a new game, which keeps a club's games in order whatever the server's clock does."""

import logging

from scorekeeper.services import clock
from scorekeeper.store import games
from scorekeeper.store.database import Reader

log = logging.getLogger(__name__)


def next_game_at(db: Reader, club_id: str) -> str:
    """Now, unless the club's latest game is later. Games of one second keep their stored order."""
    now = clock.now()
    latest = games.latest_dealt_after(db, club_id, now)
    if not latest:
        return now
    log.warning("The clock is behind a club’s latest game, so the new one is dated %s.", latest)
    return latest
