"""Tells comments, sums, dates and hands apart, in the rows of any layout."""

import re

from scorekeeper.formats.sheet.cell_parsing import resembles_hand
from scorekeeper.formats.sheet.columns import Columns
from scorekeeper.formats.sheet.dates import is_written_date
from scorekeeper.formats.sheet.header import SINGLE_CARDS, heads_a_game, known_columns, plain
from scorekeeper.languages import also_read, one_of

Cells = dict[str, str]

# `#2` is a number, and may be a game's or a round's.
COMMENT = re.compile(r"#(?!\d+$)|//")
SUMS = re.compile(
    one_of(
        r"(grand|sub|running|final|game)?(totals?|sums?|scores?|points|results?|places?|winner)\d*",
        map(plain, also_read("row of sums: total, points, place, winner")),
    )
)


def date_in(columns: Columns, row: list[str]) -> Cells:
    """A date that begins a row, or follows `Date:` or `Game 2`, in a sheet with no date column."""
    first, second, *_ = [*filter(None, row), "", ""]
    if "played_at" in columns.at:
        return {}
    if is_written_date(first):
        return {"played_at": first}
    if resembles_hand(second) or not is_written_date(second):
        return {}
    is_labelled = heads_a_game(first) or "played_at" in known_columns([first])
    return {"played_at": second} if is_labelled else {}


def holds_cards(hands: list[Cells]) -> bool:
    return any(
        resembles_hand(hand.get("cards") or " ".join(hand.get(card, "") for card in SINGLE_CARDS))
        for hand in hands
    )
