"""Reads one cell of a score sheet as a number, a round, a choice or a mark."""

import re
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from scorekeeper.formats.sheet.dates import is_date, read_time
from scorekeeper.game.cards import CARDS_LAID
from scorekeeper.game.notation import read_cards
from scorekeeper.game.rules import Deal, Reason, Ties
from scorekeeper.languages import also_read, one_of
from scorekeeper.names import LONGEST_NAME, name_key
from scorekeeper.refusals import Unreadable

T = TypeVar("T")
Cells = dict[str, str]

SINGLE_CARDS = ("card1", "card2", "card3")
PADDING = " \t\n\xa0\u200b\u202f\ufeff\x1a"
# What people, spreadsheets and R put in a cell that has no value.
NOTHING = {"", "-", "–", "—", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "None"}
# What is drawn through a grid's cell where nobody lays cards.
_STRUCK_OUT = "-–—/\\_ "
_YES = ("true", "yes", "y", "on", "1", "x", *also_read("cell: yes, true"))
_NO = ("false", "no", "n", "off", "0", *also_read("cell: no, false"))
SWITCH = dict.fromkeys(_YES, True) | dict.fromkeys(_NO, False)
DEALS = {deal.value: deal for deal in Deal}
TIES = {ties.value: ties for ties in Ties}
WENT_HOME = "went-home"
# The round called `Final`, until its game's other rows give it a number.
FINAL = 1_000_000
FINAL_WORDS = also_read("cell: final")
ROUND_WORDS = also_read("beside a round’s number: round, rd")
ORDINAL_ENDINGS = also_read("after a round’s number: st, nd, rd")
_GONE_HOME = also_read("mark: went home")

# `left` is what people write for anyone who is out, so it is an ordinary mark.
_REASONS: dict[str, Reason] = {each.value: each for each in Reason if each is not Reason.LEFT}
_REASONS |= {words.replace(" ", "-"): Reason.LEFT for words in (WENT_HOME, *_GONE_HOME)}
_STILL_IN = ("in", "safe", "survived", "winner", *also_read("mark of one word: safe, winner"))
WON = SWITCH | dict.fromkeys(("w", "win", "won", "winner", "✓", "🏆"), True)
WON |= dict.fromkeys(("l", "loss", "lost", "loser"), False)
# 2, 2.0, 2E+00, 2nd, #2 and Round 2.
_NUMBER = re.compile(
    r"(?:[^\W\d]{1,9} ?|[#+])?([0-9]{1,3}(?:[.,][0-9]{0,20})?(?:e\+0[0-2])?)(?:st|nd|rd|th)?",
    re.IGNORECASE,
)
# Rd. 2, Round #2, 2nd round and Round 3 (final).
_ROUND = re.compile(
    rf"(?:{one_of('round|rnd|rd|r', ROUND_WORDS)}\W{{0,3}})?([0-9])"
    rf"[-.]?{one_of('st|nd|rd|th', ORDINAL_ENDINGS)}?(?: ?{one_of('round', ROUND_WORDS)})?"
    rf"(?:\W{{0,3}}{one_of('final', FINAL_WORDS)})?\W{{0,2}}"
)
_FINAL = re.compile(rf"(?:the )?{one_of('finals?|finale|final round', FINAL_WORDS)}\W{{0,2}}")
_MARKS = one_of(
    "out|eaten|eliminated|x|went[ _-]home", [*also_read("mark: out, eaten"), *_GONE_HOME]
)
_MARK = re.compile(rf"(?:^|[\s,;(\[–—-]+)({_MARKS})[)\].!]*$|\s*([🦈*✗❌])$", re.IGNORECASE)
_POINTS = re.compile(r"= ?([0-9]{1,3})$|\(([0-9]{1,3})\)$")
_LONGEST_MARKED = 80
# As a Chinese or Japanese keyboard types them.
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
# Three cards that nothing parts properly, as in 7D8D9F and K/Q/2. It takes no name and no number.
_RUN_TOGETHER = re.compile(r"(?![A-Z]+$|\d+\.?\d*$)(?:(?:10|[2-9JQKA])[A-Z♠♥♦♣]?[/.]?){3}")
# `#2` is a number, and `#N/A`, `#REF!` and `####` are what a spreadsheet shows for a lost value.
COMMENT = re.compile(r"#(?! ?\d+$|N/A$|[A-Z/0]+[!?]$|#+$)|//")


def plain(header: str) -> str:
    return re.sub(r"[\W_]", "", header.casefold())


SUMS = re.compile(
    one_of(
        r"(grand|sub|running|final|game)?(totals?|sums?|scores?|points|results?|places?|winner)\d*",
        map(plain, also_read("row of sums: total, points, place, winner")),
    )
)


@lru_cache(maxsize=1024)
def number_in(text: str) -> int | None:
    found = _NUMBER.fullmatch(text.translate(_FULL_WIDTH))
    number = float(found[1].replace(",", ".")) if found else None
    return int(number) if number is not None and number.is_integer() else None


def round_in(text: str) -> int | None:
    """The round's number, or `FINAL`."""
    if (number := number_in(text)) is not None:
        return number
    words = " ".join(text.casefold().split())
    if found := _ROUND.fullmatch(words):
        return int(found[1])
    return FINAL if _FINAL.fullmatch(words) else None


@lru_cache(maxsize=256)
def _word(text: str) -> str:
    return text.casefold().replace(" ", "-").replace("_", "-").removesuffix(".0")


def read_mark(text: str) -> tuple[Reason | None, str | None]:
    """The reason in column `eaten`, and the `name_key` of a mark that may be someone's name."""
    word = _word(text)
    if word in _REASONS:
        return _REASONS[word], None
    if word in SWITCH or word in _STILL_IN:
        return Reason.HIGHEST if SWITCH.get(word) else None, None
    return Reason.HIGHEST, sys.intern(name_key(text[: 2 * LONGEST_NAME]))


def choice_in(text: str, choices: Mapping[str, T]) -> T | None:
    return choices.get(_word(text.translate(_FULL_WIDTH)).removesuffix("."))


def without_mark(text: str) -> tuple[str, str]:
    """The cards in a cell such as `7D 8D 9D (out)`, and its mark.

    `out` alone marks no round: it stands where someone who is out would have laid cards.
    """
    found = _MARK.search(text) if len(text) < _LONGEST_MARKED else None
    if not found:
        return text, ""
    cards, mark = text[: found.start()], found[1] or found[2]
    if read_mark(mark)[0] is Reason.LEFT:
        return cards, mark
    return cards, "x" if cards else ""


def without_points(text: str) -> tuple[str, str]:
    """The cards in `7D 8D 9D (24)` or `7D 8D 9D = 24`, and their points. `joker=5` is a card."""
    found = _POINTS.search(text) if "=" in text or text.endswith(")") else None
    if found and _count_cards(text[: found.start()]) == CARDS_LAID and not _count_cards(text):
        return text[: found.start()].rstrip(), found[1] or found[2]
    return text, ""


def without_dashes(text: str) -> str:
    """`5-6-7` and `5+6+7` with commas. Any other dash may be part of a card, as in `Pik-Dame`."""
    parts = re.split("[-–+]", text)
    is_three = len(parts) == CARDS_LAID and all(_count_cards(part) == 1 for part in parts)
    return ", ".join(parts) if is_three else text


@lru_cache(maxsize=256)
def is_hand(text: str) -> bool:
    return _count_cards(without_points(without_mark(text)[0])[0]) == CARDS_LAID


@lru_cache(maxsize=256)
def resembles_hand(text: str) -> bool:
    """Whether the text is three cards, or a mistyped hand in which two cards can be read."""
    if is_hand(text) or _RUN_TOGETHER.fullmatch(text.upper()):
        return True
    words = without_mark(text)[0].split(maxsplit=CARDS_LAID + 1)
    return len(words) <= CARDS_LAID + 1 and sum(_count_cards(word) == 1 for word in words) > 1


def is_a_turn(text: str) -> bool:
    """Whether a grid's cell is a hand, or says that its player went home."""
    return resembles_hand(text) or read_mark(without_mark(text)[1])[0] is Reason.LEFT


def holds_cards(hands: list[Cells]) -> bool:
    return any(
        is_a_turn(hand.get("cards") or " ".join(hand.get(card, "") for card in SINGLE_CARDS))
        for hand in hands
    )


def could_be_a_name(text: str) -> bool:
    """True for `Ann` and `Player 2`, and false for `2nd`, `out` and `won`."""
    if text in NOTHING or text[0].isdigit() or (text[1:] and _word(text) in (*WON, *_STILL_IN)):
        return False
    return any(char.isalpha() for char in text) and bool(without_mark(text)[0])


def _count_cards(text: str) -> int:
    try:
        return len(read_cards(without_dashes(text)))
    except Unreadable:
        return 0


def hand_text(row: Sequence[str], header: Sequence[str], at: int) -> str:
    """A grid's cell. Under a header that is merged over three columns, each may hold one card."""
    text = row[at] if at < len(row) else ""
    if header[at] and list(header[at + 1 : at + CARDS_LAID]) == ["", ""] and not is_a_turn(text):
        singles = [_count_cards(cell) == 1 for cell in row[at : at + CARDS_LAID]]
        if singles[:1] == [True] or sum(singles) > 1:
            return ", ".join(filter(None, row[at : at + CARDS_LAID]))
    return text if text.strip(_STRUCK_OUT) else ""


def headed(cells: Mapping[str, str]) -> dict[str, str]:
    """The cells of a row without a hand that apply to the hands below: game, date, rules."""
    fits: dict[str, Callable[[str], object]] = {
        "game": _NUMBER.fullmatch,
        "round": lambda text: round_in(text) is not None,
        "played_at": is_date,
        "time": lambda text: read_time(text) is not None,
        "match": bool,
        "deal": lambda text: _word(text) in DEALS,
        "jokers": lambda text: _word(text) in SWITCH,
        "ties": lambda text: _word(text) in TIES,
    }
    said = {column: text for column, text in cells.items() if column in fits and fits[column](text)}
    # Beside a date or a rule, any text is the game's label.
    labels = said.keys() - {"time", "match"} and cells.get("game")
    return said | {"game": cells["game"]} if labels else said
