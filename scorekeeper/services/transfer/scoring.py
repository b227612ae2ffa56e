"""Scores a sheet without a club or a database."""

import re

from scorekeeper.formats.archive.reading import looks_like_json
from scorekeeper.formats.sheet.games import play_rows
from scorekeeper.formats.sheet.rows import read_rows
from scorekeeper.formats.sheet.writing import write_places
from scorekeeper.game.message import Message
from scorekeeper.game.refusals import Invalid
from scorekeeper.services.ids import EXPORTED_ID


def score_sheet(data: bytes) -> str:
    """CSV of game, place, player and total, or a refusal that names the row and the cause."""
    if looks_like_json(data):
        raise Invalid(Message("That is JSON, like an archive. Only a CSV sheet can be scored."))
    games = read_rows(data)
    labels = sorted(games, key=lambda label: (counting_order(label), label))
    return write_places((label, play_rows(games[label])[0]) for label in labels)


def counting_order(label: str) -> str:
    """A key that puts game 2 before game 10. Exported ids have no order among themselves."""
    if EXPORTED_ID.fullmatch(label):
        return ""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(20), label)
