"""What a phone sends when it has dealt a game."""

from typing import Annotated

from pydantic import BaseModel, Field

from scorekeeper.game.faces import Face
from scorekeeper.game.rules import PLAYERS
from scorekeeper.services.play.deal_time import DealTime
from scorekeeper.services.play.moves import ChosenRules

MOST_TABLES = 8
MOST_LISTED = 100


class Seats(BaseModel):
    players: list[str] = Field(min_length=min(PLAYERS), max_length=max(PLAYERS))
    rules: ChosenRules
    dealer: int


class PhoneDeal(Seats, DealTime):
    """`key` names the game on the phone.

    It follows the game `after`, and the table has said that it is none of the games in `apart`.
    The phone had heard of the games up to the serial `latest`. With `onward` it knew of the
    rematch, and wants the game that the table had got to. `newcomers` gives a name, or a guest's
    number, for each id that the club may not have, and `faces` the face that the phone has shown
    for them. Those in `moved` had another seat in `after`, or none.

    A game that the server has `lost` has its old id as its key, and `opening` is the cards of its
    first round, by seat.

    A game from the lobby is `reseated`: its seats owe nothing to those of `after`. The lobby also
    tells who is `waiting`, who has `gone`, and of `others` tables, `place` of which come first.
    """

    key: str = Field(min_length=1, max_length=64)
    after: str
    latest: int = 0
    onward: bool = False
    apart: list[str] = []
    newcomers: dict[str, Annotated[int, Field(ge=1, le=999)] | str] = {}
    faces: dict[str, Face] = {}
    moved: list[str] = []
    lost: bool = False
    opening: dict[int, list[str]] = {}
    reseated: bool = False
    waiting: list[str] = Field([], max_length=MOST_LISTED)
    gone: list[str] = Field([], max_length=MOST_LISTED)
    others: list[Seats] = Field([], max_length=MOST_TABLES - 1)
    place: int = Field(0, ge=0)

    @property
    def seated(self) -> list[str]:
        return [player_id for table in (self, *self.others) for player_id in table.players]
