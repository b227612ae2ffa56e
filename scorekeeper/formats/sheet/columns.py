"""Which of a sheet's columns is which, and which of the others deserve a warning."""

import re

from scorekeeper.formats.sheet.cell_parsing import NOTHING, resembles_hand
from scorekeeper.formats.sheet.dates import is_date, is_written_date
from scorekeeper.formats.sheet.error_locations import at_row, row_says
from scorekeeper.formats.sheet.header import FOREIGN_DATES, Header, Shape, known_columns, plain
from scorekeeper.formats.sheet.row_sources import MOST_COLUMNS
from scorekeeper.languages import also_read, one_of
from scorekeeper.message import Message, quoted

MOST_DATE_COLUMNS = 4

# A sheet may use these headers for something else, so nothing in them is a reason to refuse it.
_LOOSE = ("time", "match", "out")
_OF_A_GAME = ("game", "played_at", "deal", "jokers", "ties", "eaten", "local_time", *_LOOSE)
_ABOUT_TIME = re.compile(
    r"\b"
    + one_of(
        "dat[eua]|day|night|evening|played|when|time|start",
        also_read("start of a header about time: date, day, evening"),
    )
)
_ABOUT_PLAY = re.compile(
    r"\b"
    + one_of(
        r"win|won|los[et]|rank|posit|place|finish|result|status|out\b|eaten|elimin|left|joker|tie"
        "|rule|deal|variant|game|round|player|name|card|seat|penalt|bonus",
        also_read("start of a header about play: win, place, out, joker, penalty"),
    )
)
_REMARKS = re.compile(
    one_of(
        "notes?|comments?|remarks?|example",
        map(plain, also_read("header: notes, comments")),
    )
)


class Columns:
    """A sheet's columns. `at` has the index of each known one, `hands` a grid's with cards."""

    def __init__(self, titles: list[str], number: int, header: Header) -> None:
        self.titles, self.at = titles, known_columns(titles)
        self.hands: list[int] = []
        self._ignored: set[int] = set()
        self._doubts: list[Message] = []
        self._check_each_is_there_once(number)
        if header.shape is Shape.COLUMN_PER_PLAYER:
            self.at = self._only(*_OF_A_GAME) | {"round": header.corner}
        elif header.shape is Shape.ROW_PER_PLAYER:
            self.at = self._only(*_OF_A_GAME, "seat", "place") | {"player": header.corner}
        self._leave_out_foreign_claims()
        if "eaten" in self.at:
            self.at.pop("out", None)
        places = range(min(len(titles), MOST_COLUMNS))
        self.others = [at for at in places if at not in self.at.values() and not self._remarks(at)]
        self._unseen = list(self.others)
        # Headed like `Night` or `Date (d/m/y)`: only their cells can tell for sure.
        timely = [at for at in places if _ABOUT_TIME.search(self._words(at))]
        self._undecided = [] if "played_at" in self.at else timely[:MOST_DATE_COLUMNS]

    def title(self, column: str) -> str:
        """The column's header in this sheet, for a message; its English name if it has none."""
        own = self.titles[self.at[column]] if column in self.at else ""
        return quoted(" ".join(own.split())) or ("date" if column == "played_at" else column)

    def cells(self, row: list[str]) -> dict[str, str]:
        """The row's known cells. The first date under a likely header settles the date's column."""
        if dated := [at for at in self._undecided if at < len(row) and is_date(row[at])]:
            self.at = {column: at for column, at in self.at.items() if at != dated[0]}
            self.at["played_at"], self._undecided = dated[0], []
        return {column: row[at] for column, at in self.at.items() if at < len(row)}

    def learn_from(self, row: list[str]) -> None:
        """Decides from each unknown column's first value whether ignoring it needs a warning."""
        if self._undecided:
            self._undecided = [at for at in self._undecided if at >= len(row) or not row[at]]
        for at in [at for at in self._unseen if at < len(row) and row[at] not in NOTHING]:
            self._unseen.remove(at)
            if at not in (*self.at.values(), *self.hands) and self._matters(at, row[at]):
                self._ignored.add(at)

    def ignore(self, column: str) -> None:
        """Notes that some cell of a loose column makes no sense as what its header suggests."""
        if column in self.at:
            self._ignored.add(self.at[column])

    def doubt_as_player(self, at: int) -> None:
        """Notes a column of a grid that holds no hand, though it may be a player's."""
        if at in self.others and self.titles[at]:
            self._ignored.add(at)

    def doubt_as_header(self, number: int) -> None:
        """Notes the first row of a grid that is passed over, though it may name other players."""
        cause = Message(
            "This row is taken as a note. If it names the players of the games below it, "
            "begin it as the header begins."
        )
        self._doubts = self._doubts or [row_says(number, cause)]

    def warnings(self) -> list[Message]:
        titles = [quoted(self.titles[at]) or f"#{at + 1}" for at in sorted(self._ignored)]
        return self._doubts + [
            Message("Column %(column)s is ignored, though it looks as if it matters.", column=title)
            for title in titles
        ]

    def _matters(self, at: int, cell: str) -> bool:
        words = self._words(at)
        if _ABOUT_TIME.search(words) or _ABOUT_PLAY.search(words):
            return True
        return resembles_hand(cell) or is_written_date(cell)

    def _words(self, at: int) -> str:
        return self.titles[at].casefold().replace("_", " ")

    def _remarks(self, at: int) -> bool:
        return bool(_REMARKS.fullmatch(plain(self.titles[at])))

    def _only(self, *columns: str) -> dict[str, int]:
        return {column: at for column, at in self.at.items() if column in columns}

    def _leave_out_foreign_claims(self) -> None:
        """Among English headers, ignores `Punkte` or `Platz`: they may be league points or a seat.

        `Datum` then counts as the date column only if it holds dates.
        """
        as_named = {column for column, at in self.at.items() if plain(self.titles[at]) == column}
        if "round" in as_named:
            for column in {"points", "place"} - as_named:
                self.at.pop(column, None)
            if "played_at" in self.at and plain(self.titles[self.at["played_at"]]) in FOREIGN_DATES:
                del self.at["played_at"]

    def _check_each_is_there_once(self, number: int) -> None:
        headers = [plain(title) for title in self.titles]
        for column, at in self.at.items():
            if column not in _LOOSE and headers.count(headers[at]) > 1:
                title = quoted(self.titles[at])
                raise at_row(number, Message("Two columns are headed “%(header)s”.", header=title))
