"""The layout with a row for each round and a column for each player."""

import re

from scorekeeper.formats.sheet.cell_parsing import (
    FINAL,
    NOTHING,
    hand_text,
    read_mark,
    resembles_hand,
    round_in,
    without_mark,
)
from scorekeeper.formats.sheet.error_locations import at_row
from scorekeeper.formats.sheet.header import CARDS_WORDS, heads_a_game, plain
from scorekeeper.formats.sheet.layouts.grid import Grid
from scorekeeper.formats.sheet.layouts.row_kinds import COMMENT, SUMS, Cells, holds_cards
from scorekeeper.formats.sheet.table import Table
from scorekeeper.game.rules import Reason
from scorekeeper.languages import one_of
from scorekeeper.message import Message, quoted
from scorekeeper.names import name_key

_CARDS_OF = re.compile(rf"(?i)(?:['’]s)?[ _:(-]+{one_of('cards|hand', CARDS_WORDS)}\W*$")


class ColumnPerPlayer(Grid):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.titles = titles = self.columns.titles
        self.places: list[int] = []
        self.players: set[str] = set()
        # A player may first join a thousand rows down, in a column that a later header names.
        unknown = set(self.columns.others)
        holding, worded, numeric = set[int](), set[int](), set[int]()
        for _, row in table.rows():
            if COMMENT.match(row[0]):
                continue
            if self._seats_players(row):
                titles = self._padded(row)
                continue
            named = (at for at in unknown if titles[at])
            if found := {at for at in named if _is_a_turn(hand_text(row, titles, at))}:
                holding |= found
                unknown -= found
                self.places = sorted(holding)
                self.players |= {name_key(titles[at]) for at in found}
            cells = self._padded(row)
            worded |= {at for at in unknown - worded if _could_be_a_name(cells[at])}
            numeric |= {at for at in unknown - numeric if cells[at][:1].isdigit()}
        # Beside `Player 1 cards`, a column `Player 1` says whose they are, unless it holds points.
        others = {plain(self.titles[at]): at for at in unknown & worded if self.titles[at]}
        self.named_in = {at: others.get(plain(self._name(at))) for at in self.places}
        self.columns.hands = self.places + [at for at in self.named_in.values() if at is not None]
        for at in unknown & numeric:
            if not self._heads_points(self.titles[at]):
                self.columns.doubt_as_player(at)

    def _heads_points(self, title: str) -> bool:
        """Whether the header is one of points, like `Total` or `Ann pts`, and not a player's."""
        key = name_key(title)
        is_a_sum = any(SUMS.fullmatch(plain(word)) or word == "pts" for word in key.split())
        return is_a_sum or any(key.startswith(_CARDS_OF.sub("", name)) for name in self.players)

    def takes_as_header(self, number: int, row: list[str]) -> bool:
        """Whether the row is a new header. If so, its names replace those of the columns."""
        if self._seats_players(row):
            self.titles = self._padded(row)
            self.end_game()
            return True
        if (names := self._names_in(row)) and names != self._names_in(self.titles):
            self.columns.doubt_as_header(number)
        return False

    def _seats_players(self, row: list[str]) -> bool:
        names, at = self._names_in(row), self.columns.at["round"]
        if not names:
            return False
        corner = self._padded(row)[at]
        if plain(corner) == plain(self.columns.titles[at]) or heads_a_game(corner):
            return True
        return not corner and not self.players.isdisjoint(names)

    def _names_in(self, row: list[str]) -> list[str]:
        """What stands in the players' columns, if all of it could be their names."""
        row = self._padded(row)
        corner = row[self.columns.at["round"]]
        if corner.isdigit() or SUMS.fullmatch(plain(corner)) or COMMENT.match(row[0]):
            return []
        cells = [row[at] for at in self.places if row[at] not in NOTHING]
        if any(_is_a_turn(cell) or not _could_be_a_name(cell) for cell in cells):
            return []
        names = list(map(name_key, cells))
        return names if len(set(names)) > 1 else []

    def _padded(self, row: list[str]) -> list[str]:
        return row + [""] * len(self.columns.titles[len(row) :])

    def hands(self, number: int, row: list[str], cells: Cells) -> list[Cells]:
        hands = []
        for at in self.places:
            cards, named_in = hand_text(row, self.titles, at), self.named_in[at]
            if cards not in NOTHING:
                name = self._name(at) if named_in is None else "".join(row[named_in:][:1])
                hands.append(cells | {"player": name, "cards": cards, "column": self.titles[at]})
        is_played = holds_cards(hands) or any(_says_went_home(hand["cards"]) for hand in hands)
        if round_in(cells.get("round", "")) in (None, FINAL) and not is_played:
            return []
        eaten = cells.get("eaten") or cells.get("out") or ""
        if eaten in NOTHING or not hands:
            return hands
        if name_key(eaten) not in (name_key(hand["player"]) for hand in hands):
            cause = Message("“%(typed)s” has no hand in this row.", typed=quoted(eaten))
            raise at_row(number, cause)
        return [
            hand | {"out": "", "eaten": "x" * (name_key(hand["player"]) == name_key(eaten))}
            for hand in hands
        ]

    def _name(self, at: int) -> str:
        return _CARDS_OF.sub("", self.titles[at])


def _is_a_turn(text: str) -> bool:
    return resembles_hand(text) or read_mark(text)[0] is Reason.LEFT


def _could_be_a_name(text: str) -> bool:
    """True for `Ann` and `Player 2`, and false for `2nd` and `out`."""
    if text in NOTHING or text[0].isdigit():
        return False
    return any(char.isalpha() for char in text) and bool(without_mark(text)[0])


def _says_went_home(text: str) -> bool:
    mark = without_mark(text)[1]
    return bool(mark) and read_mark(mark)[0] is Reason.LEFT
