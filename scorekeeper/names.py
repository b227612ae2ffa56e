"""What a name may hold, and when two names are one person."""

import re
import unicodedata
from typing import Self

from scorekeeper.message import Message, Phrase, quoted
from scorekeeper.refusals import Invalid

# It must fit beside a score.
LONGEST_NAME = 40

# Address books wrap pasted names in these, and one left open would reverse a neighbour's score.
_DIRECTION_MARKS = re.compile("[\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
# Letters that Unicode does not take apart, and an apostrophe that it counts as a letter.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "ʼ": ""}
)
_LINE_BREAKS = re.compile("[\t\n\r\u0085\u2028\u2029]+")
# Spaces, joiners, and marks such as variation selectors, which need a letter to sit on.
_INKLESS = {"Zs", "Cf", "Mn", "Me"}
# Letters and symbols that draw nothing, and the code points that Unicode keeps for more of them.
_BLANKS = re.compile(
    "[\u115f\u1160\u2065\u2800\u3164\uffa0\ufff0-\ufff8\ufffc\U0001d159\U000e0000-\U000e0fff]"
)


class StandIn(Phrase):
    """A numbered name for someone whose own the club does not hold."""

    @staticmethod
    def wording(number: int) -> Message:
        raise NotImplementedError

    @classmethod
    def numbered(cls, number: int) -> Self:
        return cls(cls.wording(number))

    @classmethod
    def read(cls, text: str) -> Self | None:
        """The stand-in that a file spells so, if it is one."""
        digits = re.search(r" ([1-9][0-9]{0,5})\Z", text)
        return cls(text) if digits and text == cls.numbered(int(digits[1])) else None

    @property
    def number(self) -> int:
        return int(self.rpartition(" ")[2])

    @property
    def message(self) -> Message:
        return self.wording(self.number)


class GuestName(StandIn):
    @staticmethod
    def wording(number: int) -> Message:
        return Message("Player %(number)s", number=number)


class ErasedName(StandIn):
    @staticmethod
    def wording(number: int) -> Message:
        return Message("Former player %(number)s", number=number)


def clean_name(typed: str) -> str:
    """The name as it is stored and shown: one trimmed line in NFC, with no direction marks."""
    line = _LINE_BREAKS.sub(" ", _DIRECTION_MARKS.sub("", typed)).strip()
    # Normalising is quadratic in a run of accents, and never shortens text more than fourfold.
    name = unicodedata.normalize("NFC", line[: LONGEST_NAME * 5])
    kinds = {unicodedata.category(char) for char in name}
    if kinds & {"Cc", "Cs"}:
        raise Invalid(Message("The name “%(name)s” holds a control character.", name=quoted(name)))
    if kinds <= {"Cf", "Zs"}:
        raise Invalid(Message("A name cannot be empty."))
    if len(name) > LONGEST_NAME:
        raise Invalid(
            Message(
                "The name “%(name)s” is too long: the most is %(most)s characters.",
                name=quoted(name),
                most=LONGEST_NAME,
            )
        )
    return name


def check_visible(name: str) -> None:
    """Refuses a new name that shows as nothing. `clean_name` does not: a club may hold one."""
    if all(_BLANKS.match(char) or unicodedata.category(char) in _INKLESS for char in name):
        raise Invalid(Message("A name needs at least one visible character."))


def new_name(typed: str) -> str:
    name = clean_name(typed)
    check_visible(name)
    return name


def name_key(name: str) -> str:
    """Equal for two clean names exactly when they are the same player in a club."""
    # A page shows any run of spaces as one, so two such players could not be told apart.
    return unicodedata.normalize("NFC", " ".join(name.casefold().split()))


def bare_letters(name: str) -> str:
    """Equal for names that differ only in case, accents, spaces or punctuation."""
    spelt = unicodedata.normalize("NFKD", name.casefold()).translate(_PLAIN_LETTERS)
    return "".join(filter(str.isalnum, spelt)) or name_key(name)


def close_to(name: str, other: str) -> bool:
    """Whether one may be the other with a typo: a letter added, changed, or swapped with the next.

    Numbers tell people apart on purpose, and so does any letter of a very short name.
    """
    short, long = sorted((bare_letters(name), bare_letters(other)), key=len)
    if short == long:
        return True
    if len(long) < 3 or re.findall(r"\d", short) != re.findall(r"\d", long):
        return False
    while short and short[0] == long[0]:
        short, long = short[1:], long[1:]
    swapped = long[:2][::-1] + long[2:]
    return short in (long[1:], swapped) or (len(short) == len(long) and short[1:] == long[1:])


def alphabetical(name: str, alphabet: str = "") -> tuple[list[tuple[int, int]], str]:
    """A sort key that files É under E and Ё under Е, unless the alphabet has such a letter.

    Spaces and digits come first, then the alphabet, then all other letters.
    """

    def position(char: str) -> tuple[int, int]:
        if char in alphabet:
            return 1, alphabet.index(char)
        return (2 if char.isalpha() else 0), ord(char)

    # Й is a letter of its own to every reader.
    kept = f"{alphabet}й "
    letters = "".join(char if char in kept else bare_letters(char) for char in name_key(name))
    return [position(char) for char in letters], name
