"""What an archive holds. A released version's shape never changes."""

from typing import Annotated, Literal, NotRequired

from pydantic import ConfigDict, Field, Strict, with_config
from typing_extensions import TypedDict

from scorekeeper.game.faces import COLOURS, CREATURES
from scorekeeper.game.rules import PLAYERS, TARGETS, Deal, Reason, Ties

FORMAT = "shark-attack-archive"
VERSION = 4

Id = Annotated[str, Field(pattern=r"^[0-9A-Za-z_-]{1,40}$")]
Date = Annotated[str, Field(pattern=r"^[0-9]{4}-[0-9]{2}-[0-9]{2}$")]
Seat = Annotated[int, Field(ge=1, le=max(PLAYERS))]
# An unknown field is refused, since dropping it would lose something.
_exact = with_config(ConfigDict(strict=True, extra="forbid"))
# Otherwise strict pydantic takes only an enum's members, and not their strings.
_BY_VALUE = Strict(False)


class _Rules(TypedDict):
    deal: Annotated[Deal, _BY_VALUE]
    jokers: bool
    ties: Annotated[Ties, _BY_VALUE]


class _Turn(TypedDict):
    round: Seat
    seat: Seat


class _Started(_Rules):
    kind: Literal["started"]
    dealer: Seat | None


class _RulesChanged(_Rules):
    kind: Literal["rules"]


class _Hand(_Turn):
    kind: Literal["hand"]
    cards: str
    points: int


class _OfTurn(_Turn):
    kind: Literal["taken-back", "struck", "went-home"]


class _CameBack(TypedDict):
    kind: Literal["came-back"]
    seat: Seat


class _SeatGiven(TypedDict):
    kind: Literal["seat-given"]
    seat: Seat
    old: Id
    new: Id


class _Dated(TypedDict):
    kind: Literal["dated"]
    old: str
    new: str


class _Ruled(TypedDict):
    kind: Literal["ruled"]
    round: Seat
    eaten: Seat
    reason: Annotated[Reason, _BY_VALUE]


class _Tied(TypedDict):
    kind: Literal["tied"]
    round: Seat
    seats: Annotated[list[Seat], Field(min_length=2, max_length=max(PLAYERS))]


class _Reopened(TypedDict):
    kind: Literal["reopened"]
    round: Seat


class _Paused(TypedDict):
    kind: Literal["abandoned", "resumed"]


_Entry = Annotated[
    _Started
    | _RulesChanged
    | _Hand
    | _OfTurn
    | _Ruled
    | _Tied
    | _Reopened
    | _Paused
    | _CameBack
    | _SeatGiven
    | _Dated,
    Field(discriminator="kind"),
]


class _Change(TypedDict):
    at: str
    by: Id | None
    phone: Annotated[int, Field(ge=1, lt=2**31)] | None
    entries: Annotated[list[_Entry], Field(min_length=1, fail_fast=True)]


@_exact
class ArchivedGame(TypedDict):
    id: Id
    played_at: str
    # Then `played_at` is the time of the import that first brought it.
    undated: NotRequired[Literal[True]]
    players: Annotated[list[Id], Field(max_length=max(PLAYERS))]
    rematch: Id | None
    log: Annotated[list[_Change], Field(fail_fast=True)]


@_exact
class ArchivedPlayer(TypedDict):
    id: Id
    name: str
    retired: bool
    # From version 4 on.
    creature: NotRequired[Annotated[str, Field(pattern=f"^[{''.join(CREATURES)}]$")]]
    colour: NotRequired[Annotated[int, Field(ge=min(COLOURS), le=max(COLOURS))]]
    # A guest has both of these.
    guest: NotRequired[Literal[True]]
    night: NotRequired[Date]
    erased: NotRequired[Literal[True]]


@_exact
class ArchivedNight(TypedDict):
    date: Date
    target: NotRequired[Annotated[int, Field(ge=min(TARGETS), le=max(TARGETS))] | None]
    ended: NotRequired[bool]


@_exact
class ArchivedClub(TypedDict):
    name: str | None
    timezone: str
