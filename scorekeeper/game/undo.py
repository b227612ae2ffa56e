"""What `Undo` would do to each hand on the sheet."""

from typing import NamedTuple

from scorekeeper.game.cards import Hand
from scorekeeper.game.journal import HandEntered, HandStruck, HandTakenBack
from scorekeeper.game.record import Game
from scorekeeper.game.rules import Place


class Saved(NamedTuple):
    """`phone` saved `hand` in that `version` of the game, over the one in `replaced`."""

    hand: Hand
    phone: int | None
    version: int
    replaced: "Saved | None"


def saved_hands(game: Game) -> dict[Place, Saved]:
    """Putting the replaced cards back undoes a correction, so the next undo goes further back."""
    saved: dict[Place, Saved] = {}
    for version, change in enumerate(game.changes, 1):
        for entry in change.entries:
            if isinstance(entry, HandEntered):
                last = saved.get(entry.place)
                if last and last.replaced and last.replaced.hand == entry.hand:
                    saved[entry.place] = last.replaced
                else:
                    saved[entry.place] = Saved(entry.hand, change.phone, version, last)
            elif isinstance(entry, HandTakenBack | HandStruck):
                del saved[entry.place]
    return saved
