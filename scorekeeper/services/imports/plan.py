"""What a file would do to a club, game by game."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from scorekeeper.formats.questions import Question
from scorekeeper.message import Message
from scorekeeper.services.imports.incoming import Incoming
from scorekeeper.store.game_rows import Packed
from scorekeeper.store.players import Player


class Fate(StrEnum):
    """An `OPEN` one waits for an answer."""

    OPEN = "open"
    UPDATED = "updated"
    ADDED = "added"
    SKIPPED = "skipped"


class Replacement(NamedTuple):
    """A stored game `before` and `after`. `keys` are the file's names for the seats of `after`."""

    before: Packed
    after: Packed
    keys: Sequence[str]


@dataclass(slots=True)
class Item:
    """A game of the file. A changed copy of a stored game has `differences`.

    One that the file has elsewhere too has the key of its question in `repeat`.
    """

    place: int
    game: Incoming
    fate: Fate = Fate.ADDED
    stored_id: str | None = None
    by_id: bool = False
    replacement: Replacement | None = None
    differences: Sequence[Message] | None = None
    repeat: str | None = None
    left_out: bool = False

    @property
    def is_doubtful(self) -> bool:
        return self.differences is not None or self.repeat is not None


@dataclass
class Plan:
    """`seated` says who each of the file's players is. `remarks` need no answer."""

    items: Sequence[Item] = ()
    seated: dict[str, Player] = field(default_factory=dict)
    new_players: Sequence[Player] = ()
    questions: list[Question] = field(default_factory=list)
    remarks: Sequence[Message] = ()
    takes_name: bool = False

    def having(self, fate: Fate) -> list[Item]:
        return [item for item in self.items if item.fate == fate]

    def player_id(self, key: str) -> str:
        """A replacement's players have their ids already."""
        return self.seated[key].id if key in self.seated else key

    def listed(self) -> tuple[list[Item], list[Item]]:
        """The games that could be stored, doubtful ones first, and those that the club has."""
        latest_first = sorted(self.items, key=lambda item: item.game.rows.played_at)[::-1]
        known = {item.place for item in self.items if item.fate is Fate.SKIPPED}
        known -= {item.place for item in self.items if item.left_out or item.is_doubtful}
        others = (item for item in latest_first if item.place not in known)
        return (
            sorted(others, key=lambda item: not item.is_doubtful),
            [item for item in latest_first if item.place in known],
        )

    def by_place(self, item: Item) -> list[Player]:
        """From the winner down, or by seat if the game is not finished."""
        keys, results = item.game.rows.players, item.game.rows.results
        placed = [keys[each.seat - 1] for each in sorted(results, key=lambda each: each.place)]
        return [self.seated[key] for key in placed or keys]

    @property
    def similar(self) -> int:
        return sum(item.is_doubtful for item in self.items)

    @property
    def undated(self) -> int:
        return sum(not item.game.day for item in self.having(Fate.ADDED))

    @property
    def stores_something(self) -> bool:
        return bool(self.new_players or self.having(Fate.ADDED) or self.having(Fate.UPDATED))
