"""Writes score sheets, in which no name can be run as a formula."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from itertools import zip_longest
from zoneinfo import ZoneInfo

from scorekeeper.formats.sheet.cell_parsing import WENT_HOME
from scorekeeper.game.game import Game
from scorekeeper.game.rules import USUAL_PLAYERS, Reason
from scorekeeper.game.sheet import Sheet
from scorekeeper.message import Message
from scorekeeper.names import GuestName

# Without it, Excel reads the file in the computer's own legacy encoding.
BOM = "\ufeff"
HEADER = "game,played_at,deal,jokers,ties,round,seat,player,cards,points,total,eaten,place"
BLANK_GAMES = 10
_EXAMPLE = (
    Message("For example: 2026-03-06 | 1 | Ann | 2S | 3H | 4D"),
    Message("For example: 2026-03-06 | 1 | Bob | 10 | J | A"),
    Message("Suits are S H D C and may be left out. A joker is joker=5."),
    Message("The one who is eaten has no row in the next round."),
    Message("Column eaten is needed only for a tie: put x beside the one who left."),
    Message("With three players: fill three rows of round 1 and two rows of round 2."),
    Message("With five or more: add rows. Each round has one row fewer than the round before."),
)

# A name that itself begins with '= gets a second quote, so that it comes back as it was.
_FORMULA = re.compile("'*[-=+@＝＋－＠]")


def without_guard(text: str) -> str:
    """The text before it was given a `'` to keep a spreadsheet from running it."""
    return text.removeprefix("'") if _FORMULA.match(text) else text


def write_sheet(games: Iterable[Game], timezone: str) -> Iterator[str]:
    """The finished games among these, a game at a time."""
    yield BOM + _lines([[*HEADER.split(","), "local_time", "guest"]])
    for game in games:
        if game.sheet.winner:
            local = datetime.fromisoformat(game.played_at).astimezone(ZoneInfo(timezone))
            times = ("", "") if game.undated else (game.played_at, f"{local:%Y-%m-%d %H:%M:%S}")
            yield _lines(_hands(game, *times))


def write_blank_sheet(say: Callable[[Message], str]) -> str:
    """Numbered games and rounds for four players. Rows left as they are do not count."""
    rows = [
        (game, "", number, "", "", "", "", "")
        for game in range(1, BLANK_GAMES + 1)
        for number in range(1, USUAL_PLAYERS)
        for _ in range(USUAL_PLAYERS + 1 - number)
    ]
    header = ("game", "date", "round", "player", "card 1", "card 2", "card 3", "eaten", "example")
    # In a column of its own, the example need not be rubbed out, and is never imported.
    helped = zip_longest(rows, map(say, _EXAMPLE), fillvalue="")
    return BOM + _lines([header, *((*row, example) for row, example in helped)])


def write_places(games: Iterable[tuple[str, Sheet]]) -> str:
    """The result of each labelled game, winner first, for a terminal or a pipe."""
    tables = (
        _lines(
            (label, sheet.finishing_place(seat), sheet.name(seat), sheet.total(seat))
            for seat in sheet.seats_by_place
        )
        for label, sheet in games
    )
    return "game,place,player,total\n" + "".join(tables).replace("\r\n", "\n")


def _hands(game: Game, played_at: str, local_time: str) -> Iterator[Sequence[object]]:
    sheet, rules = game.sheet, game.sheet.rules
    jokers = "true" if rules.jokers else "false"
    about = (game.origin or game.id, played_at, rules.deal, jokers, rules.ties)
    for played in sheet.rounds:
        # Where someone went home, a seat may have no hand. Its row still says who sat there.
        for seat in played.seats:
            hand, reason = played.hands.get(seat), ""
            if played.ruling and played.eaten == seat:
                reason = WENT_HOME if played.ruling.reason is Reason.LEFT else played.ruling.reason
            yield (
                *about,
                played.number,
                seat,
                sheet.name(seat),
                hand or "",
                hand.points if hand else "",
                sheet.total(seat, played.number),
                reason,
                sheet.finishing_place(seat),
                local_time,
                "true" if isinstance(sheet.name(seat), GuestName) else "false",
            )


def _lines(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return text.getvalue()
