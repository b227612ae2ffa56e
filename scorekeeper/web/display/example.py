"""The round that the rules page teaches with."""

from typing import NamedTuple

from flask_babel import gettext

from scorekeeper.game.cards import Hand
from scorekeeper.game.faces import CREATURES, Face
from scorekeeper.game.notation import read_cards


class Shown(NamedTuple):
    name: str
    face: Face
    hand: Hand


class Example(NamedTuple):
    laid: list[Shown]

    @property
    def eaten(self) -> Shown:
        return max(self.laid, key=lambda each: each.hand.points)


def example_round() -> Example:
    hands = [
        (gettext("Ann"), "2S 4H 7C"),
        (gettext("Bob"), "4C 6H 9S"),
        (gettext("Cy"), "5D 8C JH"),
        (gettext("Dee"), "6S QD AC"),
    ]
    return Example(
        [
            Shown(name, Face(CREATURES[index], index + 1), Hand.of(read_cards(cards)))
            for index, (name, cards) in enumerate(hands)
        ]
    )
