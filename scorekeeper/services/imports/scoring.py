"""Scores a sheet without a club or a database."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice
from typing import NamedTuple

from scorekeeper.formats.archive.loading import looks_like_json
from scorekeeper.formats.limits import EXPORTED_ID
from scorekeeper.formats.questions import Question, doubtful_date
from scorekeeper.formats.sheet.date_checks import date_games, order_question
from scorekeeper.formats.sheet.game_grouping import Listing
from scorekeeper.formats.sheet.reading import read_sheet
from scorekeeper.formats.sheet.replay import play
from scorekeeper.formats.sheet.writing import write_places
from scorekeeper.game.likeness import Hands, hands_by_seat
from scorekeeper.game.sheet import Sheet
from scorekeeper.message import Message
from scorekeeper.names import GuestName, name_key
from scorekeeper.refusals import Invalid, Refusal
from scorekeeper.services.imports.asking import repeat_question
from scorekeeper.services.imports.game_matching import repeats
from scorekeeper.services.imports.incoming import ask_encoding
from scorekeeper.services.imports.player_matching import MOST_ASKED, close_names, name_question


class Scored(NamedTuple):
    """`places` is CSV of game, place, player and total. `warnings` include the questions."""

    places: str
    warnings: list[Message]


def score_sheet(data: bytes, encoding: str | None = None) -> Scored:
    """A refusal names the row and the cause."""
    if looks_like_json(data):
        raise Invalid(Message("That is JSON, like an archive. Only a score sheet can be scored."))
    sheet = read_sheet(data, encoding)
    exported = [game for game in sheet.games if EXPORTED_ID.fullmatch(game.title)]
    others = [game for game in sheet.games if not EXPORTED_ID.fullmatch(game.title)]
    hands: list[tuple[Hands, bool]] = []
    tables: list[list[str]] = []
    spellings: dict[str, str] = {}

    def played() -> Iterator[tuple[str, Sheet]]:
        for game in sorted(exported, key=lambda game: game.title) + others:
            scored, _ = play(game)
            hands.append((hands_by_seat(scored), len(hands) < len(exported)))
            named = (name for name in scored.names if not isinstance(name, GuestName))
            tables.append([spellings.setdefault(name_key(name), name) for name in named])
            yield game.title, scored

    places = write_places(played())
    questions = [*([] if encoding else ask_encoding(data)), *_date_questions(sheet.games)]
    if twice := len(list(repeats(hands))):
        questions.append(repeat_question("alike", twice))
    close = close_names(tables, set(spellings.values()), [], from_sheet=True)
    questions += [name_question(*names) for names in islice(close, MOST_ASKED)]
    return Scored(places, [*(each.detail for each in questions), *sheet.warnings()])


def _date_questions(games: Sequence[Listing]) -> Iterator[Question]:
    # No place depends on a date, so dates that contradict each other stop nothing.
    with suppress(Refusal):
        if question := order_question(games):
            yield question
        starts = date_games(games, None, datetime.now(UTC))
        yield from (doubtful_date(start.doubt) for start in starts if start.doubt)
