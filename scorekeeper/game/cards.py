"""Cards and their points."""

from functools import cache
from typing import NamedTuple

POINTS = {str(pips): pips for pips in range(2, 11)} | {"J": 11, "Q": 12, "K": 13, "A": 15}
RANKS = tuple(POINTS)
SUITS = ("S", "H", "D", "C")
JOKER = "JOKER"
JOKER_CALLS = range(1, 16)
CARDS_DEALT = 6
CARDS_LAID = 3


class Card(NamedTuple):
    """`suit` is empty for a card entered by rank alone; `called` is what a joker counts."""

    rank: str
    suit: str = ""
    called: int = 0

    @property
    def points(self) -> int:
        return self.called or POINTS[self.rank]

    def __str__(self) -> str:
        return f"{JOKER}={self.called}" if self.called else self.rank + self.suit


class Hand(NamedTuple):
    """Three laid cards in the order entered, and the points that they were given then."""

    cards: tuple[Card, ...]
    points: int

    @classmethod
    def of(cls, cards: tuple[Card, ...]) -> "Hand":
        return cls(cards, sum(card.points for card in cards))

    def __str__(self) -> str:
        return " ".join(map(str, self.cards))


@cache
def cards_by_code() -> dict[str, Card]:
    """Every card that can be entered, by the form in which it is written out."""
    plain = [Card(rank, suit) for rank in RANKS for suit in ("", *SUITS)]
    jokers = [Card(JOKER, called=called) for called in JOKER_CALLS]
    return {str(card): card for card in plain + jokers}
