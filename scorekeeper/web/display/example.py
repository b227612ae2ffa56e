"""The round that the rules page teaches with."""

from typing import NamedTuple

from flask_babel import gettext

from scorekeeper.game.cards import Card, Hand
from scorekeeper.game.notation import read_cards


class Shown(NamedTuple):
    name: str
    hand: Hand


class Example(NamedTuple):
    laid: list[Shown]
    kept: Hand  # the first player's other three cards
    values: tuple[Card, ...]  # one card for each way of counting

    @property
    def eaten(self) -> str:
        return max(self.laid, key=lambda each: each.hand.points).name


def example_round() -> Example:
    return Example(
        laid=[
            Shown(gettext("Ann"), _hand("2S 3H 7D")),
            Shown(gettext("Bob"), _hand("4C 6H 9S")),
            Shown(gettext("Cy"), _hand("5D 8C JH")),
            Shown(gettext("Dee"), _hand("6S QD AC")),
        ],
        kept=_hand("9H 10C KS"),
        values=read_cards("2C 10D JS QH KC AD"),
    )


def _hand(cards: str) -> Hand:
    return Hand.of(read_cards(cards))
