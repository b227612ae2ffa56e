"""What a file would do to a club, game by game."""

from collections.abc import Callable, Sequence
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


class Shown(NamedTuple):
    """`names` are from the winner down, or by seat if the game is not finished."""

    played_at: str | None
    names: Sequence[str]
    finished: bool

    @classmethod
    def of(cls, game: Packed, name_of: Callable[[str], str]) -> "Shown":
        by_place = sorted(game.results, key=lambda each: each.place)
        placed = [game.players[each.seat - 1] for each in by_place]
        names = list(map(name_of, placed or game.players))
        return cls(None if game.undated else game.played_at, names, bool(placed))


@dataclass(slots=True)
class Item:
    """A game of the file. A changed copy of a stored game has `differences`.

    One that the file has elsewhere too, or that was deleted here, has its question's key in
    `doubt`. A stored one is `shown` as the club has it, or would.
    """

    place: int
    game: Incoming
    fate: Fate = Fate.ADDED
    stored_id: str | None = None
    by_id: bool = False
    was_imported: bool = False
    replacement: Replacement | None = None
    differences: Sequence[Message] | None = None
    doubt: str | None = None
    left_out: bool = False
    shown: Shown | None = None

    @property
    def is_doubtful(self) -> bool:
        return self.differences is not None or self.doubt is not None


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

    def shown(self, item: Item) -> Shown:
        return item.shown or Shown.of(item.game.rows, lambda key: self.seated[key].name)

    @property
    def similar(self) -> int:
        return sum(item.is_doubtful and item.doubt != "deleted" for item in self.items)

    @property
    def undated(self) -> int:
        return sum(not item.game.day for item in self.having(Fate.ADDED))

    @property
    def stores_something(self) -> bool:
        return bool(self.new_players or self.having(Fate.ADDED) or self.having(Fate.UPDATED))
