"""What a name may hold, and when two names are one person."""

import re
import unicodedata

from scorekeeper.game.message import Message, quoted
from scorekeeper.game.refusals import Invalid

LONGEST_NAME = 40

# Address books wrap pasted names in these, and one left open would reverse a neighbour's score.
_DIRECTION_MARKS = re.compile("[\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_LINE_BREAKS = re.compile("[\t\n\r\u0085\u2028\u2029]+")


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


def name_key(name: str) -> str:
    """Equal for two clean names exactly when they are the same player in a club."""
    # A page shows any run of spaces as one, so two such players could not be told apart.
    return unicodedata.normalize("NFC", " ".join(name.casefold().split()))
