"""The choices that a table makes, and the words for how a round ends."""

from enum import StrEnum
from typing import NamedTuple

PLAYERS = range(2, 9)
# The wins that a night can be played to.
TARGETS = range(1, 1000)
USUAL_PLAYERS = 4


class Deal(StrEnum):
    """What is shuffled back between rounds."""

    CLASSIC = "classic"
    FINALISTS = "finalists"
    FRESH = "fresh"
    RESHUFFLE = "reshuffle"


class Ties(StrEnum):
    HIGH_CARD = "high-card"
    ASK = "ask"


class Rules(NamedTuple):
    deal: Deal = Deal.CLASSIC
    jokers: bool = False
    ties: Ties = Ties.HIGH_CARD


class Reason(StrEnum):
    HIGHEST = "highest"
    HIGH_CARD = "high-card"
    TABLE = "table"
    AS_PLAYED = "as-played"
    LEFT = "left"


class Ruling(NamedTuple):
    eaten: int
    reason: Reason


class Resolve(StrEnum):
    """What to do when a correction goes against a round that later hands were played on."""

    KEEP = "keep"
    REPLAY = "replay"


class Status(StrEnum):
    PLAYING = "playing"
    TIED = "tied"
    FINISHED = "finished"
    ABANDONED = "abandoned"


class Turn(NamedTuple):
    """One seat's hand in one round: where it goes on the sheet. Both count from 1."""

    round: int
    seat: int


def deals_for(players: int) -> tuple[Deal, ...]:
    """The deals that so many players can use, the default first."""
    return tuple(Deal) if players <= USUAL_PLAYERS else (Deal.RESHUFFLE,)
