"""What each language calls the cards. English is here, and the others are in their catalogs."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from scorekeeper.game.cards import RANKS, Card

# A word, and the ranks or suits that it may mean.
Meanings = dict[str, list[str]]


class Spellings(NamedTuple):
    """`loose_suits` stand on either side of their rank, and `suit_words` after it and an `of`."""

    ranks: Meanings
    suit_letters: Meanings
    suit_words: Meanings
    loose_suits: Meanings
    of: list[str]
    jokers: list[str]

    def cards(self, word: str) -> list[Card]:
        """What one word may be: a rank, or a rank with a suit's letter."""
        return [Card(rank) for rank in self.ranks.get(word, ())] + [
            Card(rank, suit)
            for rank in self.ranks.get(word[:-1], ())
            for suit in self.suit_letters.get(word[-1], ())
        ]

    def knows(self, word: str) -> bool:
        named = word in self.suit_words or word in self.loose_suits or word in self.jokers
        return named or bool(self.cards(word))


def _meanings(words: Mapping[str, list[str]]) -> Meanings:
    found: Meanings = {}
    for meaning, forms in words.items():
        for word in forms:
            found.setdefault(word, []).append(meaning)
    return found


def _split(words: Mapping[str, str]) -> Meanings:
    return _meanings({meaning: forms.split() for meaning, forms in words.items()})


_NUMBERS = {rank: [rank] for rank in RANKS if rank.isdigit()}
ENGLISH = Spellings(
    ranks=_NUMBERS
    | _split({"2": "two deuce", "3": "three", "4": "four", "5": "five", "6": "six"})
    | _split({"7": "seven", "8": "eight", "9": "nine", "10": "ten"})
    | _split({"J": "j jack b", "Q": "q queen d", "K": "k king", "A": "a ace"}),
    suit_letters=_split({"S": "s", "H": "h", "D": "d", "C": "c"}),
    suit_words=_split(
        {"S": "spades spade", "H": "hearts heart", "D": "diamonds diamond", "C": "clubs club"}
    ),
    loose_suits=_split({"S": "♠ ♤", "H": "♥ ♡ ❤", "D": "♦ ♢", "C": "♣ ♧"}),
    of=["of"],
    jokers=["joker", "🃏", "🂿", "🃟"],
)
OTHERS: list[Spellings] = []


def learn(catalogs: Iterable[Callable[[str], list[str]]]) -> None:
    """Takes in the other languages. The package does this once, before any card is read."""
    OTHERS[:] = map(_from_catalog, catalogs)


def together(languages: list[Spellings]) -> Spellings:
    """One hand may mix them, as Kч does."""

    def merged(tables: Iterable[Meanings]) -> Meanings:
        found: Meanings = {}
        for table in tables:
            for word, meanings in table.items():
                found[word] = list(dict.fromkeys([*found.get(word, ()), *meanings]))
        return found

    return Spellings(
        ranks=merged(each.ranks for each in languages),
        suit_letters=merged(each.suit_letters for each in languages),
        suit_words=merged(each.suit_words for each in languages),
        loose_suits=merged(each.loose_suits for each in languages),
        of=[word for each in languages for word in each.of],
        jokers=[word for each in languages for word in each.jokers],
    )


def _from_catalog(also_read: Callable[[str], list[str]]) -> Spellings:
    ranks = {
        "2": also_read("rank: two"),
        "3": also_read("rank: three"),
        "4": also_read("rank: four"),
        "5": also_read("rank: five"),
        "6": also_read("rank: six"),
        "7": also_read("rank: seven"),
        "8": also_read("rank: eight"),
        "9": also_read("rank: nine"),
        "10": also_read("rank: ten"),
        "J": also_read("rank: J, jack"),
        "Q": also_read("rank: Q, queen"),
        "K": also_read("rank: K, king"),
        "A": also_read("rank: A, ace"),
    }
    suit_letters = {
        "S": also_read("one letter joined to a rank: spades"),
        "H": also_read("one letter joined to a rank: hearts"),
        "D": also_read("one letter joined to a rank: diamonds"),
        "C": also_read("one letter joined to a rank: clubs"),
    }
    suit_words = {
        "S": also_read("suit after its rank: spades"),
        "H": also_read("suit after its rank: hearts"),
        "D": also_read("suit after its rank: diamonds"),
        "C": also_read("suit after its rank: clubs"),
    }
    loose_suits = {
        "S": also_read("suit before or after its rank: spades"),
        "H": also_read("suit before or after its rank: hearts"),
        "D": also_read("suit before or after its rank: diamonds"),
        "C": also_read("suit before or after its rank: clubs"),
    }
    return Spellings(
        ranks=_NUMBERS | _meanings(ranks),
        suit_letters=_meanings(suit_letters),
        suit_words=_meanings(suit_words),
        loose_suits=_meanings(loose_suits),
        of=also_read("between a rank and its suit: of"),
        jokers=also_read("card: joker"),
    )
