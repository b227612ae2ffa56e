"""Where the hands stand in a row of each shape of sheet, and where its games end."""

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
from scorekeeper.formats.sheet.columns import Columns
from scorekeeper.formats.sheet.dates import is_written_date
from scorekeeper.formats.sheet.error_locations import at_row
from scorekeeper.formats.sheet.header import (
    CARDS_WORDS,
    SINGLE_CARDS,
    Shape,
    heads_a_game,
    known_columns,
    plain,
    round_headed,
)
from scorekeeper.formats.sheet.table import Table
from scorekeeper.game.rules import Reason
from scorekeeper.languages import also_read, one_of
from scorekeeper.message import Message, quoted
from scorekeeper.names import name_key

Cells = dict[str, str]

# `#2` is a number, and may be a game's or a round's.
COMMENT = re.compile(r"#(?!\d+$)|//")
SUMS = re.compile(
    one_of(
        r"(grand|sub|running|final|game)?(totals?|sums?|scores?|points|results?|places?|winner)\d*",
        map(plain, also_read("row of sums: total, points, place, winner")),
    )
)
_CARDS_OF = re.compile(rf"(?i)(?:['’]s)?[ _:(-]+{one_of('cards|hand', CARDS_WORDS)}\W*$")


class _RowPerHand:
    def __init__(self, table: Table) -> None:
        self.columns = table.columns

    def date_of(self, row: list[str]) -> Cells:
        """What a title, a header or a note says of the date. Here only a column gives one."""
        return {}

    def takes_as_header(self, number: int, row: list[str]) -> bool:
        """Two files that were joined have the header twice."""
        at = self.columns.at["round"]
        return at < len(row) and row[at] == self.columns.titles[at]

    def hands(self, number: int, row: list[str], cells: Cells) -> list[Cells]:
        return [cells] if any(map(cells.get, ("player", "cards", *SINGLE_CARDS))) else []

    def numbered(self, number: int, hands: list[Cells]) -> list[Cells]:
        return hands


class _Grid(_RowPerHand):
    """A row holds several hands. Without a column for games, one ends where a row comes again."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.game = 1
        self.seen: set[object] = set()

    def date_of(self, row: list[str]) -> Cells:
        return date_in(self.columns, row)

    def numbered(self, number: int, hands: list[Cells]) -> list[Cells]:
        if "game" in self.columns.at:
            return hands
        if self.subject(hands[0]) in self.seen:
            self.end_game()
        self.seen.add(self.subject(hands[0]))
        return [hand | {"game": str(self.game)} for hand in hands]

    def end_game(self) -> None:
        if self.seen:
            self.game += 1
            self.seen.clear()

    def subject(self, hand: Cells) -> object:
        """What a row is about, which a game has only once."""
        return round_in(hand.get("round", ""))


class _ColumnPerPlayer(_Grid):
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
        """`Total` and `Ann pts` do. Under `Dee`, a number or `7D8D9F` is a hand gone wrong."""
        key = name_key(title)
        is_a_sum = any(SUMS.fullmatch(plain(word)) or word == "pts" for word in key.split())
        return is_a_sum or any(key.startswith(_CARDS_OF.sub("", name)) for name in self.players)

    def takes_as_header(self, number: int, row: list[str]) -> bool:
        """A later header may seat other players in the same columns."""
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


class _RowPerPlayer(_Grid):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        rounds = {at: round_headed(self.columns.titles[at]) for at in self.columns.others}
        self.rounds = {at: "final" if n == FINAL else str(n) for at, n in rounds.items() if n}
        self.columns.hands = list(self.rounds)
        self.date = ""
        self.last_row = self.rounds_laid = 0

    def takes_as_header(self, number: int, row: list[str]) -> bool:
        again = any(row[at : at + 1] == [self.columns.titles[at]] for at in self.rounds)
        if again and not any(map(resembles_hand, row)):
            self.end_game()
            return True
        return False

    def hands(self, number: int, row: list[str], cells: Cells) -> list[Cells]:
        titles, unmarked = self.columns.titles, cells | {"eaten": "", "out": ""}
        hands = [
            unmarked | {"round": played, "cards": cards, "column": titles[at]}
            for at, played in self.rounds.items()
            if (cards := hand_text(row, titles, at)) not in NOTHING
        ]
        laid = [hand for hand in hands if resembles_hand(hand["cards"])]
        if not laid and not cells.get("player"):
            return []
        # Whatever marks a player as eaten, it is about their last hand.
        mark = cells.get("eaten") or cells.get("out") or ""
        if laid:
            laid[-1]["eaten"] = mark
        return hands

    def numbered(self, number: int, hands: list[Cells]) -> list[Cells]:
        if hands[0].get("played_at") not in (None, "", self.date):
            self.date = hands[0]["played_at"]
            self.end_game()
        # The next game may begin with someone new. A whole game has a player more than rounds.
        if number > self.last_row + 1 and len(self.seen) > self.rounds_laid > 0:
            self.end_game()
        hands = super().numbered(number, hands)
        laid = sum(resembles_hand(hand["cards"]) for hand in hands)
        self.last_row = number
        self.rounds_laid = max(laid, self.rounds_laid if len(self.seen) > 1 else 0)
        return hands

    def subject(self, hand: Cells) -> object:
        return name_key(hand.get("player", ""))


LAYOUTS = {
    Shape.ROW_PER_HAND: _RowPerHand,
    Shape.COLUMN_PER_PLAYER: _ColumnPerPlayer,
    Shape.ROW_PER_PLAYER: _RowPerPlayer,
}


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


def _is_a_turn(text: str) -> bool:
    return resembles_hand(text) or read_mark(text)[0] is Reason.LEFT


def _could_be_a_name(text: str) -> bool:
    """`2nd` and `out` cannot, but `Player 2` can."""
    if text in NOTHING or text[0].isdigit():
        return False
    return any(char.isalpha() for char in text) and bool(without_mark(text)[0])


def _says_went_home(text: str) -> bool:
    mark = without_mark(text)[1]
    return bool(mark) and read_mark(mark)[0] is Reason.LEFT


def holds_cards(hands: list[Cells]) -> bool:
    return any(
        resembles_hand(hand.get("cards") or " ".join(hand.get(card, "") for card in SINGLE_CARDS))
        for hand in hands
    )
