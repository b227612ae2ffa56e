"""A player's face: a sea creature on a colour. static/js/rules/faces.js mirrors `distinct`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

# All are in Unicode 9, so that an old phone or television can draw them.
CREATURES = ("🐙", "🐢", "🦀", "🐡", "🐬", "🐳", "🐠", "🦑", "🐧", "🦐", "🐚", "🐟")
COLOURS = (1, 2, 3, 4, 5, 6, 7, 8)

Feature = TypeVar("Feature", str, int)


class Face(NamedTuple):
    creature: str
    colour: int

    @property
    def is_known(self) -> bool:
        return self.creature in CREATURES and self.colour in COLOURS


# Of a player who is not stored yet.
NO_FACE = Face("", 0)


def filled_in(new: Sequence[Face], taken: Sequence[Face] = ()) -> list[Face]:
    """Newcomers' faces, with the rarest creature and colour wherever they bring none.

    Of equally rare ones it is the one that comes last in `taken`.
    """
    creatures = _rarest(CREATURES, [face.creature for face in (*new, *taken)])
    colours = _rarest(COLOURS, [face.colour for face in (*new, *taken)])
    return [Face(creature or next(creatures), colour or next(colours)) for creature, colour in new]


def distinct(faces: Sequence[Face]) -> list[Face]:
    """The faces of people who are shown together.

    Where two have the same creature or colour, the later one borrows one that nobody there has.
    In a crowd there may be none left, and then they share.
    """
    creatures = _without_repeats(CREATURES, [face.creature for face in faces])
    return list(map(Face, creatures, _without_repeats(COLOURS, [face.colour for face in faces])))


def _rarest(choices: Sequence[Feature], taken: list[Feature]) -> Iterator[Feature]:
    counts = Counter(taken)
    order = sorted(choices, key=lambda each: -taken.index(each) if each in counts else 0)
    while True:
        rarest = min(order, key=counts.__getitem__)
        counts[rarest] += 1
        yield rarest


def _without_repeats(choices: Sequence[Feature], own: list[Feature]) -> list[Feature]:
    free = (each for each in choices if each not in own)
    return [next(free, each) if each in own[:at] else each for at, each in enumerate(own)]
