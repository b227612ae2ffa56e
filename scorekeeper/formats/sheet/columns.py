"""Which of a sheet's columns is which, and the warnings about those that are not understood."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile

from scorekeeper.formats.sheet.cell_parsing import NOTHING, Cells, plain, resembles_hand
from scorekeeper.formats.sheet.dates import is_date
from scorekeeper.formats.sheet.error_locations import at_row, row_says
from scorekeeper.formats.sheet.header import HEADERS, Shape, find_header, known_columns
from scorekeeper.formats.sheet.headings import gives_a_date
from scorekeeper.formats.sheet.row_sources import MOST_COLUMNS, TOO_LONG, Source
from scorekeeper.languages import also_read, one_of
from scorekeeper.message import Message, quoted

MOST_DOUBTS = 10
SAMPLES = 12

# A sheet may use these headers for something else, so nothing in them is a reason to refuse it.
LOOSE = ("time", "match", "out", "winner")
_OF_A_GAME = ("game", "played_at", "deal", "jokers", "ties", "eaten", *LOOSE)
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
    + r"(?!.*\bid$)"
)
_ID = re.compile(r"[^\s0-9]*[0-9]\S*")
_REMARKS = re.compile(
    one_of("notes?|comments?|remarks?|example", map(plain, also_read("header: notes, comments")))
)


class Columns:
    """A sheet's columns, and its rows by them. `name` is that of a workbook's tab.

    `at` has the index of each known column, and `others` those that are neither known nor `notes`.
    `values` has the first few cells of each of the others.
    """

    def __init__(self, source: Source, name: str = "") -> None:
        self._source, self.name = source, name
        self.header = header = find_header(source)
        self.above = source.top[header.delimiter][: header.number - 1]
        _, self.titles = next(source.rows(header.delimiter, header.number))
        self.at = known_columns(self.titles)
        self._doubts: dict[str, dict[object, Message]] = {}
        self._check_titles()
        if header.shape is Shape.COLUMN_PER_PLAYER:
            self.at = self._only(*_OF_A_GAME) | {"round": header.corner}
        elif header.shape is Shape.ROW_PER_PLAYER:
            self.at = self._only(*_OF_A_GAME, "seat", "place") | {"player": header.corner}
        # Among English headers, `Punkte` may be league points, and `Platz` a seat.
        as_named = {column for column, at in self.at.items() if plain(self.titles[at]) == column}
        for column in {"points", "place"} - as_named if "round" in as_named else ():
            self.at.pop(column, None)
        if "eaten" in self.at:
            self.at.pop("out", None)
        places = range(min(len(self.titles), MOST_COLUMNS))
        self.notes = {at for at in places if _REMARKS.fullmatch(plain(self.titles[at]))}
        self.others = set(places) - self.notes - set(self.at.values())
        self.ignored: set[int] = set()
        self._judge_by_cells(places)

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """The number and the trimmed cells of each row that is not empty."""
        return islice(self._source.rows(self.header.delimiter, self.header.number), 1, None)

    def cells(self, row: list[str]) -> Cells:
        return {column: row[at] for column, at in self.at.items() if at < len(row)}

    def title(self, column: str) -> str:
        """The column's header in this sheet, for a message; its English name if it has none."""
        own = self.titles[self.at[column]] if column in self.at else ""
        return quoted(" ".join(own.split())) or ("date" if column == "played_at" else column)

    def use(self, at: int, column: str = "") -> None:
        """Reads the column at this index as `column`, or as a grid's hands, and as nothing else."""
        self.at = {known: place for known, place in self.at.items() if place != at}
        self.at |= {column: at} if column else {}
        self.others.discard(at)
        self.ignored.discard(at)

    def doubt(self, column: str, key: object, number: int, cause: Message) -> None:
        """Keeps a warning about a row: one for each `key`, and only the first few of a column."""
        doubts = self._doubts.setdefault(column, {})
        if len(doubts) < MOST_DOUBTS:
            doubts.setdefault(key, row_says(number, cause))

    def warnings(self) -> list[Message]:
        titles = [quoted(self.titles[at]) or f"#{at + 1}" for at in sorted(self.ignored)]
        return [doubt for doubts in self._doubts.values() for doubt in doubts.values()] + [
            Message("Column %(column)s is ignored, though it looks as if it matters.", column=title)
            for title in titles
        ]

    def _judge_by_cells(self, places: range) -> None:
        """Finds dates under `Night`, names beside ids, and unread columns that seem to matter."""
        words = [self.titles[at].casefold().replace("_", " ") for at in places]
        unread = [at for at in sorted(self.others) if words[at] != "total"]
        needed = self._only("round", "player", "cards").values()
        free = [] if "played_at" in self.at else [at for at in places if at not in needed]
        timely = [at for at in free if _ABOUT_TIME.search(words[at]) or not words[at]]
        names = [
            at for at in unread if "name" in words[at] or plain(words[at]) in HEADERS["player"]
        ]
        names = [self.at["player"], *names] if names and "player" in self.at else []
        self.values = values = self._sample({*unread, *timely, *names})
        for at in filter(values.get, unread):
            is_about = _ABOUT_TIME.search(words[at]) or _ABOUT_PLAY.search(words[at])
            if is_about or resembles_hand(values[at][0]) or _is_dated(values[at][0], False):
                self.ignored.add(at)
        dated = (at for at in timely if any(_is_dated(x, bool(words[at])) for x in values[at]))
        for at in islice(dated, 1):
            self.use(at, "played_at")
        named = (at for at in names if not all(map(_ID.fullmatch, values[at])))
        for at in islice(named, 1):
            self.use(at, "player")

    def _sample(self, places: set[int]) -> dict[int, list[str]]:
        """The first few different values in each column. A row of two cells is taken as a note."""
        values: dict[int, list[str]] = {at: [] for at in places}
        for _, row in takewhile(lambda _: places, self.rows()):
            for at in places.intersection(range(len(row)) if len(row) - row.count("") > 2 else ()):
                if row[at] not in NOTHING and row[at] not in (self.titles[at], *values[at]):
                    values[at].append(row[at])
                if len(values[at]) == SAMPLES:
                    places.remove(at)
        return values

    def _only(self, *columns: str) -> dict[str, int]:
        return {column: at for column, at in self.at.items() if column in columns}

    def _check_titles(self) -> None:
        if self.header.shape is not Shape.ROW_PER_HAND and any(self.titles[MOST_COLUMNS:]):
            raise at_row(self.header.number, TOO_LONG)
        headers = [plain(title) for title in self.titles]
        for column, at in self.at.items():
            if column not in LOOSE and headers.count(headers[at]) > 1:
                cause = Message("Two columns are headed “%(header)s”.", header=self.title(column))
                raise at_row(self.header.number, cause)


def _is_dated(cell: str, is_expected: bool) -> bool:
    """Whether it is a date, perhaps with a typo. 21.30 is none, and 46087 only where expected."""
    if re.fullmatch(r"\d+[.,-]?\d*", cell):
        return is_expected and is_date(cell)
    return gives_a_date(cell)
