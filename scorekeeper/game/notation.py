"""Reads cards as people type them. Where a form has two readings, it never picks."""

import re
from collections.abc import Iterator, Sequence
from itertools import product

from scorekeeper.game.cards import (
    CARDS_LAID,
    JOKER,
    JOKER_CALLS,
    RANKS,
    SUITS,
    Card,
    cards_by_code,
)
from scorekeeper.game.message import Message, quoted
from scorekeeper.game.refusals import Ambiguous, Unreadable

LONGEST_TEXT = 200


def _spellings(words: dict[str, str]) -> dict[str, str]:
    return {word: meaning for meaning, forms in words.items() for word in forms.split()}


_RANKS = _spellings(
    {
        "2": "2 two deuce два двойка",
        "3": "3 three три тройка",
        "4": "4 four четыре четверка четвёрка",
        "5": "5 five пять пятерка пятёрка",
        "6": "6 six шесть шестерка шестёрка",
        "7": "7 seven семь семерка семёрка",
        "8": "8 eight восемь восьмерка восьмёрка",
        "9": "9 nine девять девятка",
        "10": "10 ten десять десятка",
        "J": "j jack b в валет",
        "Q": "q queen d д дама",
        "K": "k king к король",
        "A": "a ace т а туз",
    }
)
_SUIT_LETTERS = _spellings({"S": "s п", "H": "h ч", "D": "d б", "C": "c т"})
_SUIT_SYMBOLS = _spellings({"S": "♠ ♤", "H": "♥ ♡ ❤", "D": "♦ ♢", "C": "♣ ♧"})
_SUIT_WORDS = _spellings(
    {
        "S": "spades spade пик пики пика",
        "H": "hearts heart червей черви червы черв",
        "D": "diamonds diamond бубен бубён бубны буби бубей",
        "C": "clubs club треф трефы крести крестей",
    }
)
# Unicode has a row of sixteen for each suit, with a knight between the jack and the queen.
_PICTURES = {
    chr(0x1F0A0 + 16 * row + column): Card(rank, suit)
    for row, suit in enumerate(SUITS)
    for column, rank in zip((*range(2, 12), 13, 14, 1), RANKS, strict=True)
}

_INVISIBLE = re.compile("[\ufe0e\ufe0f\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_SYMBOL = f"[{''.join(_SUIT_SYMBOLS)}]"
_WORD = rf"[^\s{''.join(_SUIT_SYMBOLS)}\U0001f0a0-\U0001f0df]"
_TOKEN = re.compile(
    rf"""(?P<joker>joker|джокер|[🃏🂿🃟])
           (?: \s*[=:]\s*(?P<call>{_WORD}*) | \s*\(\s*(?P<bracketed>[^()]*?)\s*\) )?
       | (?P<symbol>{_SYMBOL})
       | (?P<word>{_WORD}+) (?: \s+(?:of\s+)?(?P<suit>{"|".join(_SUIT_WORDS)})(?!{_WORD}) )?
       | \S""",
    re.VERBOSE,
)


def read_hand(typed: str | Sequence[str]) -> tuple[Card, ...]:
    """The three cards in a line of text or a list of cards, in the order typed."""
    cards = read_cards(typed if isinstance(typed, str) else ",".join(typed))
    if len(cards) != CARDS_LAID:
        raise Unreadable(Message("A hand is three cards, and this is %(count)s.", count=len(cards)))
    return cards


def read_cards(typed: str) -> tuple[Card, ...]:
    """However many cards the text holds."""
    if len(typed) > LONGEST_TEXT:
        raise Unreadable(Message("That text is too long to be three cards."))
    known = cards_by_code()
    codes = typed.upper().replace(",", " ").split()
    # Nearly every hand comes from the pad or an export, already in the written form.
    if typed.isascii() and all(code in known for code in codes):
        return tuple(known[code] for code in codes)
    parts = re.split("[,;]", _INVISIBLE.sub("", typed).lower())
    return tuple(card for part in parts for card in _read_part(part))


def _read_part(text: str) -> tuple[Card, ...]:
    tokens = list(_TOKEN.finditer(text))
    cards = {at: _card(token) for at, token in enumerate(tokens) if not token["symbol"]}
    symbols = [at for at in range(len(tokens)) if at not in cards]
    if len(symbols) > 2 * CARDS_LAID:
        raise _unreadable(text)

    def owners(at: int) -> Iterator[int]:
        """The bare ranks that a suit symbol may belong to: those it touches, else either side."""
        sides = [side for side in (at - 1, at + 1) if side in cards]
        touching = [s for s in sides if tokens[min(s, at)].end() == tokens[max(s, at)].start()]
        return (s for s in touching or sides if not cards[s].suit and not cards[s].called)

    readings = []
    for chosen in product(*map(owners, symbols)):
        suits = {o: _SUIT_SYMBOLS[tokens[at][0]] for o, at in zip(chosen, symbols, strict=True)}
        if len(suits) == len(symbols):
            readings.append(
                tuple(card._replace(suit=suits.get(at, card.suit)) for at, card in cards.items())
            )
    # Two readings of far more cards than a hand would fill the screen, and neither would do.
    if not readings or (len(readings) > 1 and len(cards) > 2 * CARDS_LAID):
        raise _unreadable(text)
    if len(readings) > 1:
        one, other = (" ".join(map(str, reading)) for reading in readings[:2])
        raise Ambiguous(
            Message(
                "“%(typed)s” could be %(one)s or %(other)s. Put commas between the cards.",
                typed=quoted(text.strip().upper()),
                one=one,
                other=other,
            )
        )
    return readings[0]


def _card(token: re.Match[str]) -> Card:
    if token["joker"]:
        return _joker(token["call"] or token["bracketed"])
    if token[0] in _PICTURES:
        return _PICTURES[token[0]]
    word = token["word"] or token[0]
    rank, suit = word, _SUIT_WORDS.get(token["suit"], "")
    if not suit and word not in _RANKS and word[-1] in _SUIT_LETTERS:
        rank, suit = word[:-1], _SUIT_LETTERS[word[-1]]
    if rank in _RANKS:
        return Card(_RANKS[rank], suit)
    if rank == "t":
        raise Ambiguous(
            Message(
                "“%(typed)s” could be a ten, as in poker, or an ace, as in Russian lettering. "
                "Type 10 or A.",
                typed=word.upper(),
            )
        )
    if re.fullmatch("[1-9][0-9]?", rank):
        raise Unreadable(
            Message(
                "“%(typed)s” is not a card. Enter the cards, not points: 2 to 10, J, Q, K or A.",
                typed=word.upper(),
            )
        )
    raise _unreadable(token[0])


def _joker(call: str | None) -> Card:
    if not call:
        raise Unreadable(Message("Say what the joker counts, as in joker=5."))
    if not re.fullmatch("[0-9]{1,2}", call) or int(call) not in JOKER_CALLS:
        raise Unreadable(
            Message(
                "A joker counts a whole number from 1 to 15, not “%(typed)s”.", typed=quoted(call)
            )
        )
    return Card(JOKER, called=int(call))


def _unreadable(typed: str) -> Unreadable:
    return Unreadable(
        Message(
            "“%(typed)s” cannot be read as a card. Type three cards with spaces between, "
            "such as 7H 10S K.",
            typed=quoted(typed.strip().upper()),
        )
    )
