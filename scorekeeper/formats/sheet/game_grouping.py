"""Groups a sheet's rows by game."""

import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from scorekeeper.formats.limits import EXPORTED_ID, check_counts
from scorekeeper.formats.sheet.cell_parsing import FINAL
from scorekeeper.formats.sheet.dates import NIGHT_ENDS, Written, read_date
from scorekeeper.formats.sheet.error_locations import at_row
from scorekeeper.formats.sheet.headings import (
    DAY_AND_A_WORD,
    NOT_ABOVE,
    Heading,
    Says,
    may_be_a_date,
)
from scorekeeper.formats.sheet.notes import OR_A_NOTE
from scorekeeper.formats.sheet.rows import Row
from scorekeeper.game.rules import PLAYERS
from scorekeeper.message import Message, quoted
from scorekeeper.names import name_key
from scorekeeper.refusals import Invalid

# The match, the night and the heading that a row belongs to.
Sitting = tuple[str, date | None, str]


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
    _check_labels(games)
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
        heading = row.heading.text if row.heading and row.heading.says is Says.DATE else ""
        games.setdefault(row.game, {}).setdefault((row.match, night, heading), []).append(row)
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
    for (match, _, heading), own in sittings.items():
        if games and sum(row.round == 1 for row in own) < 2:
            games[-1].rows.extend(own)  # It went on past midnight, or its date has a slip.
        else:
            written = next((row.played_at.text for row in own if row.played_at), quoted(heading))
            games.append(Listing(label, f"{match or written or len(games) + 1} #{label}", own))
    return games if len(games) > 1 else [Listing(label, label, rows)]


def _turns(rows: Sequence[Row]) -> set[tuple[int, str]]:
    return {(row.round, name_key(row.player)) for row in rows}


def _could_be_one_game(rows: Sequence[Row]) -> bool:
    turns = _turns(rows)
    players, rounds = {player for _, player in turns}, {number for number, _ in turns}
    return len(turns) == len(rows) and len(rounds) >= len(players) - 1 > 0


def _misses(rows: list[Row], others: list[Row]) -> bool:
    players = len({player for _, player in _turns(rows + others)})
    has_room = sum(bool(row.cards) for row in rows) < sum(range(2, players + 1))
    return has_room and _could_be_one_game(rows + others)


def _check_labels(games: list[Listing]) -> None:
    """Names a row with a slip in its game's cell. Replaying would blame the game that misses it."""
    if len(games) < 2 or "game" not in games[0].rows[0].columns.at:
        return
    small = [game for game in games if len(game.rows) <= max(PLAYERS) ** 2]
    faulty = [game for game in small if not _could_be_one_game(game.rows)][:10]
    game_at = {row.number: game for game in small for row in game.rows} if faulty else {}
    for game in faulty:
        for number in dict.fromkeys(row.number for row in game.rows):
            own = [row for row in game.rows if row.number == number]
            rest = [row for row in game.rows if row.number != number]
            near = (game_at[at] for at in (number - 1, number + 1) if at in game_at)
            other = next((other for other in near if _misses(other.rows, own)), None)
            if other and (not rest or _could_be_one_game(rest)):
                cause = Message(
                    "Column %(column)s puts this row in game “%(typed)s”, "
                    "but it seems to belong to game “%(game)s”.",
                    column=own[0].columns.title("game"),
                    typed=game.label,
                    game=other.label,
                )
                raise at_row(number, cause)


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
    """An evening's date, above its games or in the first one's first row, holds for all of them."""
    evening, above, before = None, None, list[Row]()
    for label, _, rows, _ in games:
        first, heading, inside = rows[0], rows[0].heading, rows[-1].heading
        note = None
        if dated := {row.number for row in rows if row.played_at}:
            evening = first.played_at if dated == {first.number} else None
        # An export leaves the date out only where the game has none.
        elif not EXPORTED_ID.fullmatch(label) and "local_time" not in first.columns.at:
            if inside and inside.says is Says.DATE and inside.number > first.number:
                raise at_row(inside.number, NOT_ABOVE)
            if heading and heading.number != above:
                evening = _date_of(heading, first, evening)
            elif heading and heading.says is Says.DATE:
                note = _note_between(heading, before)
            rows[0] = first._replace(played_at=evening)
        if heading and heading.note != note:
            rows[0] = rows[0]._replace(heading=heading._replace(note=note))
        above, before = heading and heading.number, rows


def _note_between(heading: Heading, above: list[Row]) -> tuple[int, str] | None:
    """The heading's note, if that is below the game `above` and is not about one of its players."""
    if not heading.note or heading.note[0] < above[-1].number:
        return None
    number, text = heading.note
    if any(name_key(row.player) in name_key(text) for row in above):
        return None
    if DAY_AND_A_WORD.fullmatch(text):
        raise at_row(number, may_be_a_date(text).then(OR_A_NOTE))
    return heading.note


def _date_of(heading: Heading, row: Row, before: Written | None) -> Written | None:
    """The date for the games below a heading. If that is unclear, none takes the date `before`."""
    if heading.says is Says.DATE:
        try:
            return read_date(heading.text)
        except Invalid as refusal:
            raise at_row(heading.number, refusal.message) from None
    cause = may_be_a_date(heading.text)
    if before:
        raise at_row(heading.number, cause.then(OR_A_NOTE))
    if heading.says is Says.MENTION:
        row.columns.doubt("played_at", heading, heading.number, cause)
    return None
