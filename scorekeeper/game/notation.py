"""Reads cards as people type them. Where a form has two readings, it never picks."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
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
from scorekeeper.game.spellings import ENGLISH, OTHERS, Spellings, together
from scorekeeper.message import Message, quoted
from scorekeeper.refusals import Ambiguous, Unreadable

LONGEST_TEXT = 200

# Unicode has a row of sixteen for each suit, with a knight between the jack and the queen.
_PICTURES = {
    chr(0x1F0A0 + 16 * row + column): Card(rank, suit)
    for row, suit in enumerate(SUITS)
    for column, rank in zip((*range(2, 12), 13, 14, 1), RANKS, strict=True)
}

_INVISIBLE = re.compile("[\ufe0e\ufe0f\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
# What a Chinese or Japanese keyboard types. NFKC would also turn 1⁰ into a ten.
_FULL_WIDTH = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
# Phones and dictation add full stops. One inside a word, as in joker=5.5, separates nothing.
_SEPARATOR = re.compile(r"[,;、。]|[.!…]+(?![^\s,;])")


@cache
def _all_languages() -> Spellings:
    return together([ENGLISH, *OTHERS])


@cache
def _token() -> re.Pattern[str]:
    def one_of(words: Iterable[str]) -> str:
        return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))

    known = _all_languages()
    symbol = one_of(known.loose_suits)
    letter = rf"(?:(?!{symbol})[^\s\U0001f0a0-\U0001f0df])"
    return re.compile(
        rf"""(?P<joker>{one_of(known.jokers)})
               (?: \s*[=:]\s*(?P<call>{letter}*) | \s*\(\s*(?P<bracketed>[^()]*?)\s*\) )?
           | (?P<symbol>{symbol}) (?: (?<=\w)- )?
           | (?P<word>{letter}+)
               (?: \s+(?:(?:{one_of(known.of)})\s+)?
                   (?P<suit>{one_of(known.suit_words)})(?!{letter}) )?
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
    parts = _SEPARATOR.split(_INVISIBLE.sub("", typed).translate(_FULL_WIDTH).lower())
    tokens = [list(_token().finditer(part)) for part in parts]
    spoken = _languages_of([token for part in tokens for token in part])
    return tuple(card for part in tokens if part for card in _read_part(part, spoken))


def _languages_of(tokens: list[re.Match[str]]) -> list[Spellings]:
    """English, and each language that has a word of the text which English lacks."""
    words = (word for token in tokens for word in token.group("joker", "symbol", "word", "suit"))
    spoken = [ENGLISH]
    for word in words:
        if word and not ENGLISH.knows(word):
            knowing = [each for each in OTHERS if each.knows(word)]
            # Кh is a Russian rank with an English suit.
            spoken += knowing or [each for each in OTHERS if _cards_in(word, [ENGLISH, each])]
    return spoken


def _cards_in(word: str, languages: list[Spellings]) -> list[Card]:
    """What a word may be, with its rank from any of the languages and its suit from any."""
    whole = [Card(rank) for each in languages for rank in each.ranks.get(word, ())]
    ranks = [rank for each in languages for rank in each.ranks.get(word[:-1], ())]
    suits = [suit for each in languages for suit in each.suit_letters.get(word[-1], ())]
    joined = [Card(rank, suit) for rank in ranks for suit in suits]
    return list(dict.fromkeys(whole + joined))


def _read_part(tokens: list[re.Match[str]], spoken: list[Spellings]) -> tuple[Card, ...]:
    text, loose_suits = tokens[0].string, _all_languages().loose_suits
    cards = {at: _card(token, spoken) for at, token in enumerate(tokens) if not token["symbol"]}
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
        suits = {
            owner: loose_suits[tokens[at]["symbol"]][0]
            for owner, at in zip(chosen, symbols, strict=True)
        }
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


def _card(token: re.Match[str], spoken: list[Spellings]) -> Card:
    if token["joker"]:
        return _joker(token["call"] or token["bracketed"])
    if token[0] in _PICTURES:
        return _PICTURES[token[0]]
    word = token["word"] or token[0]
    readings = _readings(word, token["suit"], spoken)
    if len(readings) == 1:
        return readings[0]
    # JK is two cards run together, and no language's jack with an unclear suit.
    if readings and any(each.cards(word) for each in spoken):
        raise Ambiguous(
            Message(
                "“%(typed)s” could be %(one)s or %(other)s. "
                "Type the card as it is shown here, or in full words.",
                typed=quoted(token[0].upper()),
                one=readings[0],
                other=readings[1],
            )
        )
    has_letter = not token["suit"] and len(word) > 1 and word[-1] in _all_languages().suit_letters
    rank = word[:-1] if has_letter else word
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


def _readings(word: str, suit_word: str | None, spoken: list[Spellings]) -> list[Card]:
    """7C is clubs, and has a second reading only in a text that is plainly Spanish."""
    known = _all_languages()
    if suit_word:
        ranks, suits = known.ranks.get(word, ()), known.suit_words[suit_word]
        return [Card(rank, suit) for rank in ranks for suit in suits]
    # Ass is the German ace, though it could be pieced together from the Spanish one and an s.
    unmixed = [card for each in spoken for card in each.cards(word)]
    mixed = unmixed or _cards_in(word, spoken) or known.cards(word)
    return list(dict.fromkeys(mixed))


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
