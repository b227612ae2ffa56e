"""Names a game's history at each version, since a restore lets a version number be used again."""

import hashlib
import json
from collections.abc import Iterable

from scorekeeper.game.game import Change
from scorekeeper.game.journal import SeatGiven, entry_to_data

MARK_LENGTH = 8

_to_json = json.JSONEncoder(sort_keys=True).encode


def history_marks(changes: Iterable[Change]) -> list[str]:
    """A digest of the journal up to each version. Phones store these, so the recipe is fixed."""
    digest, marks = hashlib.sha256(), []
    for change in changes:
        # Merging or deleting a player rewrites the ids in a journal, and makes no other history.
        entries = [
            entry.seat if isinstance(entry, SeatGiven) else entry_to_data(entry)
            for entry in change.entries
        ]
        digest.update(_to_json(entries).encode())
        marks.append(digest.hexdigest()[:MARK_LENGTH])
    return marks
