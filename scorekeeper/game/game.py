"""A game as a club keeps it: who sat where, when, and who made each change."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from scorekeeper.game.faces import Face
from scorekeeper.game.journal import Entry, SeatGiven
from scorekeeper.game.sheet import Sheet

# The old date in the log of an undated game that is given one.
NO_DATE = ""


class Change(NamedTuple):
    """The entries of one request. `phone` is its number in the club; the API has none.

    Times are in UTC, written `2026-03-06T19:12:00Z`, so that they sort as text.
    """

    at: str
    player_id: str | None
    phone: int | None
    entries: Sequence[Entry]


@dataclass(frozen=True, slots=True)
class Game:
    """`next_id` is its rematch. `origin` is the id that it had in the file that it came from.

    `serial` grows with each game stored, and is 0 until this one is. A game that is `undated`
    came from a sheet with no date, and its `played_at` is only the time of that import.
    A stored game has its players' `faces`, made distinct at its table.
    """

    id: str
    club_id: str
    played_at: str
    player_ids: Sequence[str]
    changes: Sequence[Change]
    sheet: Sheet
    next_id: str | None = None
    origin: str | None = None
    serial: int = 0
    undated: bool = False
    faces: Sequence[Face] = ()

    def __hash__(self) -> int:
        return hash((self.id, self.sheet.version))

    def holders(self, version: int) -> list[str]:
        """The id of each seat's player once so many changes had been made."""
        holders = list(self.player_ids)
        for change in reversed(self.changes[version:]):
            for entry in reversed(change.entries):
                if isinstance(entry, SeatGiven):
                    holders[entry.seat - 1] = entry.old
        return holders

    def after(self, change: Change) -> "Game":
        changes = (*self.changes, change)
        return replace(self, changes=changes, sheet=self.sheet.after(change.entries))
