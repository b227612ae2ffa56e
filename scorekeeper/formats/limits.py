"""How much one file may hold. docs/formats.md lists these."""

import re

from scorekeeper.message import Message
from scorekeeper.refusals import Refusal

LARGEST_FILE = 64 * 1024 * 1024
MOST_GAMES = 50_000
MOST_PLAYERS = 50_000
# Hands on a sheet, or changes in an archive's logs.
MOST_HANDS = 500_000
# Outside these, a date is a typo, and near the ends of the calendar its night cannot be reckoned.
YEARS = range(1900, 2200)
# An id as the scorekeeper makes them. Anything else in a file's game column is only a label.
EXPORTED_ID = re.compile("[abcdf][0-9a-f]{14}")


class TooLarge(Refusal):
    code = "too_large"


def check_size(data: bytes) -> None:
    if len(data) > LARGEST_FILE:
        raise TooLarge(Message("That file is too large: the most is 64 MB."))


def check_counts(games: int = 0, players: int = 0, hands: int = 0) -> None:
    if games > MOST_GAMES or players > MOST_PLAYERS or hands > MOST_HANDS:
        raise TooLarge(
            Message(
                "That file holds too much: the most is 50,000 games, 50,000 players "
                "and 500,000 hands. Import it in parts."
            )
        )
