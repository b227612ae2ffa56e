"""What happens to a club's nights when its games are read in another time zone."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from scorekeeper.message import Message
from scorekeeper.stats.night_results import most_wins


class NightChanges(NamedTuple):
    """The number of nights `before` and `after`, and of games `moved` to another night.

    `champions` counts the nights of before whose champions change. A night that only gets another
    date keeps its own. One that is split keeps them only if they win each part.
    """

    before: int
    after: int
    moved: int
    champions: int

    @property
    def message(self) -> Message:
        # A message has no plural forms, so each number follows its label.
        said = Message("Games that move to another night: %(moved)s.", moved=self.moved)
        if self.after != self.before:
            nights = Message(
                "Nights: %(after)s instead of %(before)s.", after=self.after, before=self.before
            )
            said = said.then(nights)
        return said.then(
            Message("Nights whose champion changes: %(champions)s.", champions=self.champions)
        )


def night_changes(games: Iterable[tuple[Hashable, Hashable, str | None]]) -> NightChanges:
    """Each game is its night before, its night after, and its winner if it has one."""
    listed = list(games)
    old = _champions((before, winner) for before, _, winner in listed)
    new = _champions((after, winner) for _, after, winner in listed)
    moved = sum(before != after for before, after, _ in listed)
    changed = {before for before, after, winner in listed if winner and old[before] != new[after]}
    return NightChanges(len(old), len(new), moved, len(changed))


def _champions(games: Iterable[tuple[Hashable, str | None]]) -> dict[Hashable, set[str]]:
    winners: dict[Hashable, list[str | None]] = defaultdict(list)
    for night, winner in games:
        winners[night].append(winner)
    return {night: set(most_wins(filter(None, won))) for night, won in winners.items()}
