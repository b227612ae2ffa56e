"""The layout with a row for each round and a column for each player."""

import re
from itertools import islice

from scorekeeper.formats.sheet.cell_parsing import (
    COMMENT,
    FINAL,
    NOTHING,
    SUMS,
    Cells,
    could_be_a_name,
    hand_text,
    holds_cards,
    is_a_turn,
    is_hand,
    plain,
    round_in,
)
from scorekeeper.formats.sheet.columns import LOOSE, Columns
from scorekeeper.formats.sheet.error_locations import at_row
from scorekeeper.formats.sheet.header import CARDS_WORDS, heads_a_game
from scorekeeper.formats.sheet.layouts.row_per_hand import Line, RowPerHand
from scorekeeper.formats.sheet.notes import OR_A_NOTE, is_comment
from scorekeeper.game.rules import PLAYERS
from scorekeeper.languages import one_of
from scorekeeper.message import Message, quoted
from scorekeeper.names import name_key

_CARDS_OF = re.compile(rf"(?i)(?:['’]s)?(?:^|[ _:(-]+){one_of('cards|hand', CARDS_WORDS)}\W*$")
# A hand's points, or its cards run together.
_IN_PLACE_OF_A_HAND = re.compile("[6-9JQKA]|[1-4][0-9]|(?:10|[2-9JQKA]){3}")


class ColumnPerPlayer(RowPerHand):
    def __init__(self, columns: Columns) -> None:
        super().__init__(columns)
        self.titles = titles = columns.titles
        self.places: list[int] = []
        self.players: set[str] = set()
        self.doubted = 0
        # A player may first join a thousand rows down, in a column that a later header names.
        unknown = columns.others | {columns.at[column] for column in LOOSE if column in columns.at}
        for _, row in columns.rows():
            if self._seats_players(row):
                titles = self._padded(row)
            elif not is_comment(columns, row, []):
                cells = ((at, hand_text(row, titles, at)) for at in unknown if at < len(row))
                found = {at for at, text in cells if (is_a_turn if titles[at] else is_hand)(text)}
                unknown -= found
                self.places = sorted({*self.places, *found})
                self.players |= {name_key(titles[at]) for at in found}
        # Beside `Player 1 cards`, a column `Player 1` says whose they are, unless it holds points.
        worded = (at for at in unknown if any(map(could_be_a_name, columns.values.get(at, ()))))
        others = {plain(self.titles[at]): at for at in worded if self.titles[at]}
        self.named_in = {at: others.get(plain(self._name(at))) for at in self.places}
        for at in self.places + [at for at in self.named_in.values() if at is not None]:
            columns.use(at)
        for at in islice(filter(self._may_be_a_player, sorted(columns.others)), max(PLAYERS)):
            self._check_is_no_player(at)

    def _may_be_a_player(self, at: int) -> bool:
        """Whether a column without hands has something in their place, and no header for points."""
        key, first = name_key(self.titles[at]), "".join(self.columns.values.get(at, [])[:1])
        if not key or at < self.columns.at["round"] or not _IN_PLACE_OF_A_HAND.fullmatch(first):
            return False
        players = {word for name in self.players for word in re.findall(r"[^\W_]+", name)[:1]}
        words = re.findall(r"[^\W_]+", key)
        return not any(SUMS.fullmatch(word) or word in (*players, "pts") for word in words)

    def _check_is_no_player(self, at: int) -> None:
        """Without anyone else, a game's rounds would not add up. Without the first out, they do."""
        first = 0
        for number, row in self.columns.rows():
            played = round_in(self.columns.cells(row).get("round", ""))
            if played not in (None, FINAL) and "".join(row[at : at + 1]) not in NOTHING:
                if played != 1:
                    return
                first = first or number
        if first:
            cause = Message(
                "Column %(column)s holds no hand. Write the cards there, or head it “Notes”.",
                column=quoted(self.titles[at]),
            )
            raise at_row(first, cause)

    def takes_as_header(self, number: int, row: list[str]) -> bool:
        """Whether the row is a new header. If so, its names replace those of the columns."""
        if self._seats_players(row):
            self.titles, self.doubted = self._padded(row), 0
            return True
        names = self._names_in(row)
        if names and _keys(names) != _keys(self._names_in(self.titles)):
            is_known, is_bare = self.players & set(_keys(names)), not self._corner(row)
            if names[1:]:
                may_seat = is_known or is_bare or not any(name[0].islower() for name in names)
            else:
                may_seat = is_bare and not is_known and names[0].isalpha() and names[0].istitle()
            if may_seat and len(set(names)) == len(names):
                self.doubted = number
        return False

    def _seats_players(self, row: list[str]) -> bool:
        names, corner = set(_keys(self._names_in(row))), self._corner(row)
        if plain(corner) == plain(self._corner(self.columns.titles)):
            return len(names) > (0 if corner else 1)
        return len(names) > 1 and bool(heads_a_game(corner) if corner else names & self.players)

    def _names_in(self, row: list[str]) -> list[str]:
        """The names in the players' columns, unless the row is one of hands or sums."""
        corner, cells = self._corner(row), [row[at] for at in self.places if at < len(row)]
        if (len(corner) == 1 and corner.isdigit()) or SUMS.fullmatch(plain(corner)):
            return []
        if COMMENT.match(row[0]) or any(map(is_a_turn, cells)):
            return []
        return [cell for cell in cells if could_be_a_name(cell) and _CARDS_OF.sub("", cell)]

    def _corner(self, row: list[str]) -> str:
        return "".join(row[self.columns.at["round"] :][:1])

    def _padded(self, row: list[str]) -> list[str]:
        return row + [""] * len(self.columns.titles[len(row) :])

    def hands(self, number: int, row: list[str], cells: Cells) -> list[Cells]:
        hands = []
        for at in self.places:
            cards, named_in = hand_text(row, self.titles, at), self.named_in[at]
            if cards not in NOTHING:
                name = self._name(at) if named_in is None else "".join(row[named_in:][:1])
                column = self.titles[at] or f"#{at + 1}"
                hands.append(cells | {"player": name, "cards": cards, "column": column})
        if round_in(self._corner(row)) in (None, FINAL) and not holds_cards(hands):
            return []
        if hands and self.doubted:
            cause = Message("If this row names the players below it, begin it with “Game”.")
            raise at_row(self.doubted, cause.then(OR_A_NOTE))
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

    def begins_a_game(self, so_far: list[Line], ahead: list[Line]) -> bool:
        *before, played = (round_in(x.hands[0].get("round", "")) for x in (*so_far, ahead[0]))
        return played in before

    def _name(self, at: int) -> str:
        return _CARDS_OF.sub("", self.titles[at])


def _keys(names: list[str]) -> list[str]:
    return list(map(name_key, names))
