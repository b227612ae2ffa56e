"""Groups a sheet's rows by game."""

import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from scorekeeper.formats.limits import EXPORTED_ID, check_counts
from scorekeeper.formats.sheet.cell_parsing import FINAL
from scorekeeper.formats.sheet.dates import NIGHT_ENDS, Written
from scorekeeper.formats.sheet.rows import Row
from scorekeeper.names import name_key

# The match and the night that a row belongs to.
Sitting = tuple[str, date | None]


class Listing(NamedTuple):
    """One game's rows. `label` is from its game column, and `title` is unique in the file."""

    label: str
    title: str
    rows: list[Row]
    tab: str = ""


def gather(rows: Iterable[Row]) -> list[Listing]:
    """The games in the order in which they were played."""
    games = [game for own in _by_label(rows).values() for game in _told_apart(own)]
    check_counts(games=len(games))
    games.sort(key=lambda game: game.rows[0].number)
    for game in games:
        _number_the_final(game.rows)
    _carry_dates_down(games)
    if all(game.title == game.label for game in games):
        games.sort(key=lambda game: counting_order(game.label))
    return games


def counting_order(label: str) -> str:
    """A key that puts game 2 before game 10. Exported ids have no order among themselves."""
    if EXPORTED_ID.fullmatch(label):
        return ""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(20), label)


def _by_label(rows: Iterable[Row]) -> dict[str, dict[Sitting, list[Row]]]:
    games: dict[str, dict[Sitting, list[Row]]] = {}
    names: set[str] = set()
    written, night = None, None
    for hands, row in enumerate(rows, 1):
        if row.time or (row.played_at and row.played_at != written):
            written = row.played_at or written
            night = _night(written, row.time) if written else None
        games.setdefault(row.game, {}).setdefault((row.match, night), []).append(row)
        names.add(row.player)
        check_counts(len(games), len(names), hands)
    return games


def _night(written: Written, hour: time | None) -> date:
    """A key that is equal for rows of one night. Its day and month may be swapped."""
    day = written.day_first or written.month_first
    assert day, "a cell that is no date is refused"
    if isinstance(day, datetime):
        hour, day = day.time(), day.date()
    return day - timedelta(days=hour is not None and hour < NIGHT_ENDS)


def _told_apart(sittings: dict[Sitting, list[Row]]) -> list[Listing]:
    """Splits one label's rows into several games if numbers start again each night or match."""
    rows = sorted((row for own in sittings.values() for row in own), key=lambda row: row.number)
    label = rows[0].game
    if len(sittings) == 1 or _could_be_one_game(rows):
        return [Listing(label, label, rows)]
    games: list[Listing] = []
    for (match, _), own in sittings.items():
        if games and sum(row.round == 1 for row in own) < 2:
            games[-1].rows.extend(own)  # It went on past midnight, or its date has a slip.
        else:
            written = next((row.played_at.text for row in own if row.played_at), "")
            games.append(Listing(label, f"{match or written or len(games) + 1} #{label}", own))
    return games if len(games) > 1 else [Listing(label, label, rows)]


def _could_be_one_game(rows: Sequence[Row]) -> bool:
    turns = {(row.round, name_key(row.player)) for row in rows}
    players, rounds = {player for _, player in turns}, {number for number, _ in turns}
    return len(turns) == len(rows) and len(rounds) >= len(players) - 1


def _number_the_final(rows: list[Row]) -> None:
    if all(row.round != FINAL for row in rows):
        return
    final = 1 + max((row.round for row in rows if row.cards and row.round != FINAL), default=0)
    # A grid may have `out` under Round 3 of a game whose final is its second round.
    taken = {name_key(row.player) for row in rows if row.round == FINAL}
    rows[:] = [
        row._replace(round=final) if row.round == FINAL else row
        for row in rows
        if row.round != final or name_key(row.player) not in taken
    ]


def _carry_dates_down(games: list[Listing]) -> None:
    """An evening's date, written once or merged over its games, holds for the games below it."""
    evening = None
    for label, _, rows, _ in games:
        if EXPORTED_ID.fullmatch(label) or "local_time" in rows[0].columns.at:
            continue  # An export leaves the date out only where the game has none.
        dated = {row.number for row in rows if row.played_at}
        if dated:
            evening = rows[0].played_at if dated == {rows[0].number} else None
        else:
            rows[0] = rows[0]._replace(played_at=evening)
