"""Writes score sheets, in which no name can be run as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from scorekeeper.game.record import Game
from scorekeeper.game.rules import USUAL_PLAYERS
from scorekeeper.game.sheet import Sheet

# Without it, Excel reads the file in the computer's own legacy encoding.
BOM = "\ufeff"
HEADER = "game,played_at,deal,jokers,ties,round,seat,player,cards,points,total,eaten,place"
BLANK_GAMES = 10

# A name that itself begins with '= gets a second quote, so that it comes back as it was.
_FORMULA = re.compile("'*[-=+@＝＋－＠]")


def without_guard(text: str) -> str:
    """The text before it was given a `'` to keep a spreadsheet from running it."""
    return text.removeprefix("'") if _FORMULA.match(text) else text


def write_sheet(games: Iterable[Game]) -> Iterator[str]:
    """The finished games among these, a game at a time."""
    yield BOM + _lines([HEADER.split(",")])
    for game in games:
        if game.sheet.winner:
            yield _lines(_hands(game))


def write_blank_sheet() -> str:
    """Numbered games and rounds for four players. Rows left as they are do not count."""
    rows = [
        (game, "", number, "", "", "", "", "")
        for game in range(1, BLANK_GAMES + 1)
        for number in range(1, USUAL_PLAYERS)
        for _ in range(USUAL_PLAYERS + 1 - number)
    ]
    header = ("game", "date", "round", "player", "card 1", "card 2", "card 3", "eaten")
    return BOM + _lines([header, *rows])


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


def _hands(game: Game) -> Iterator[Sequence[object]]:
    sheet, rules = game.sheet, game.sheet.rules
    jokers = "true" if rules.jokers else "false"
    about = (game.origin or game.id, game.played_at, rules.deal, jokers, rules.ties)
    for (number, seat), hand in sheet.hands():
        ruling = sheet.round(number).ruling
        yield (
            *about,
            number,
            seat,
            sheet.name(seat),
            hand,
            hand.points,
            sheet.total(seat, number),
            ruling.reason if ruling and ruling.eaten == seat else "",
            sheet.finishing_place(seat),
        )


def _lines(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return text.getvalue()
