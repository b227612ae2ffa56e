"""Scores a sheet without a club or a database."""

from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from scorekeeper.formats.archive.loading import looks_like_json
from scorekeeper.formats.decoding import guess_warning
from scorekeeper.formats.limits import EXPORTED_ID
from scorekeeper.formats.sheet.date_checks import date_games, doubt_about_order
from scorekeeper.formats.sheet.reading import read_sheet
from scorekeeper.formats.sheet.replay import play
from scorekeeper.formats.sheet.writing import write_places
from scorekeeper.message import Message
from scorekeeper.refusals import Invalid, Refusal


class Scored(NamedTuple):
    """`places` is CSV of game, place, player and total."""

    places: str
    warnings: list[Message]


def score_sheet(data: bytes, encoding: str | None = None) -> Scored:
    """A refusal names the row and the cause."""
    if looks_like_json(data):
        raise Invalid(Message("That is JSON, like an archive. Only a score sheet can be scored."))
    sheet = read_sheet(data, encoding)
    exported = [game for game in sheet.games if EXPORTED_ID.fullmatch(game.title)]
    others = [game for game in sheet.games if not EXPORTED_ID.fullmatch(game.title)]
    games = sorted(exported, key=lambda game: game.title) + others
    places = write_places((game.title, play(game)[0]) for game in games)
    warnings = ([] if encoding else guess_warning(sheet.encoding)) + sheet.warnings()
    # No place depends on a date, so dates that contradict each other stop nothing.
    with suppress(Refusal):
        if doubt := doubt_about_order(sheet.games):
            warnings.append(doubt.message)
        dates = date_games(sheet.games, None, datetime.now(UTC).date())
        warnings += [dated.doubt for dated in dates if dated.doubt]
    return Scored(places, warnings)
