"""Reads a score sheet, from text or from a workbook, into the rows of its games."""

from itertools import islice
from typing import NamedTuple

from scorekeeper.formats import limits
from scorekeeper.formats.decoding import find_encoding
from scorekeeper.formats.sheet.columns import Columns
from scorekeeper.formats.sheet.error_locations import naming_tab, on_tab
from scorekeeper.formats.sheet.game_grouping import Listing, gather
from scorekeeper.formats.sheet.hand_cells import read_hands
from scorekeeper.formats.sheet.header import NO_HANDS, NoHeader
from scorekeeper.formats.sheet.row_sources import CsvText, Source, TabRows
from scorekeeper.formats.sheet.rows import read_rows
from scorekeeper.formats.workbook.tabs import is_workbook, read_tabs
from scorekeeper.message import Message
from scorekeeper.refusals import Invalid

# Only an export has all of these, and a club with no games exports them alone.
_EXPORTED = {"game", "played_at", "deal", "jokers", "ties", "seat", "points", "eaten", "place"}


class SheetFile(NamedTuple):
    """A sheet's games, each tab's columns, and `remarks`: warnings about the whole file."""

    games: list[Listing]
    columns: dict[str, Columns]
    remarks: list[Message]

    def warnings(self) -> list[Message]:
        """Call this after the games are replayed, which can add a warning about a column."""
        tabs = self.columns.items()
        return self.remarks + [on_tab(tab, each) for tab, own in tabs for each in own.warnings()]


def read_sheet(data: bytes, encoding: str | None = None) -> SheetFile:
    limits.check_size(data)
    if is_workbook(data):
        file = _read_workbook(data)
    else:
        games, columns = _read_table(CsvText(data, find_encoding(data, encoding)))
        file = SheetFile(games, {"": columns}, [])
    if not file.games and not any(own.at.keys() >= _EXPORTED for own in file.columns.values()):
        raise Invalid(NO_HANDS)
    return file


def _read_table(source: Source, name: str = "") -> tuple[list[Listing], Columns]:
    if source.line_count > limits.MOST_HANDS:
        # Counting first refuses a huge file sooner, and without keeping any of it.
        hands = islice(read_hands(Columns(source)), limits.MOST_HANDS + 1)
        limits.check_counts(hands=sum(1 for _ in hands))
    columns = Columns(source, name)
    games = gather(read_rows(columns))
    is_dated = any(row.played_at for game in games for row in game.rows)
    if not is_dated and any(game.rows[0].time for game in games):
        columns.ignored.add(columns.at["time"])
    return games, columns


def _read_workbook(data: bytes) -> SheetFile:
    """Every tab that is a score sheet. Many people keep one for each night."""
    tabs = read_tabs(data)
    games: list[Listing] = []
    columns, remarks, others, hands = {}, [], [], 0
    for name, rows in tabs:
        tab = name if len(tabs) > 1 else ""
        try:
            with naming_tab(tab):
                own, columns[tab] = _read_table(TabRows(rows), name)
        except NoHeader as refusal:
            if refusal.holds_hands and tab:
                advice = Message("If this tab holds no games, hide it.")
                raise Invalid(refusal.message.then(advice)) from None
            others.append(refusal)
            remarks.append(
                Message("Tab “%(tab)s” is not a score sheet, so it is ignored.", tab=name)
            )
            continue
        games += [game._replace(tab=tab) for game in own]
        hands += sum(len(game.rows) for game in own)
        limits.check_counts(games=len(games), hands=hands)
    if len(others) == len(tabs):
        raise others[0] if others else NoHeader(Message("That file is empty."))
    if len({game.tab for game in games}) > 1:
        games = [game._replace(title=f"{game.tab} #{game.title}") for game in games]
    return SheetFile(games, columns, remarks)
