"""A club's nights: the race, the target and the ending."""

from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from scorekeeper.game.rules import TARGETS
from scorekeeper.services.club.membership import Member
from scorekeeper.services.history import game_list
from scorekeeper.services.night import race
from scorekeeper.services.night.race import NightScore, Runner
from scorekeeper.web.api.face_json import FaceJson, face_json
from scorekeeper.web.api.routing import Body, Operation
from scorekeeper.web.site import store


class WhichNights(BaseModel):
    limit: int = Field(50, ge=1, description=f"A page never holds over {game_list.LONGEST_PAGE}")
    cursor: str = Field("", description="`next` from the page before")


class NightChange(Body):
    """What is left out stays as it is. A `target` of null drops the target."""

    target: int | None = Field(None, ge=min(TARGETS), le=max(TARGETS))
    ended: bool | None = None


class RunnerJson(FaceJson):
    """Players with equal wins share a `rank`."""

    id: str
    name: str
    guest: bool
    rank: int
    games: int
    wins: int


class NightJson(TypedDict):
    """`games` counts the finished ones. `champions` is empty until the night has `ended`."""

    date: str
    games: int
    target: int | None
    ended: bool
    champions: list[RunnerJson]
    players: list[RunnerJson]


class NightsJson(TypedDict):
    nights: list[NightJson]
    next: str | None


@Operation("GET", "/nights", {200: NightsJson}, query=WhichNights)
def list_nights(member: Member, query: WhichNights) -> NightsJson:
    """A page of the nights that have a game, latest first."""
    page = race.page(store(), member, query.limit, query.cursor)
    return {"nights": [_night_json(score) for score in page.nights], "next": page.next}


@Operation("GET", "/nights/<date>", {200: NightJson})
def get_night(member: Member, date: str) -> NightJson:
    """The night that began on a date such as 2026-03-06, or `tonight`."""
    night = race.named(member, date)
    return _night_json(race.story(store(), member, night).score)


@Operation("PATCH", "/nights/<date>", {200: NightJson}, body=NightChange)
def change_night(member: Member, date: str, body: NightChange) -> NightJson:
    """Sets the night's target, ends it, or lets it go on."""
    night = race.named(member, date)
    race.change(store(), member, night, **body.model_dump(exclude_unset=True))
    return _night_json(race.story(store(), member, night).score)


def _night_json(score: NightScore) -> NightJson:
    return {
        "date": score.date.isoformat(),
        "games": score.finished,
        "target": score.target,
        "ended": score.ended,
        "champions": [_runner_json(runner) for runner in score.champions],
        "players": [_runner_json(runner) for runner in score.race],
    }


def _runner_json(runner: Runner) -> RunnerJson:
    return {
        "id": runner.player.id,
        "name": runner.player.name,
        "guest": runner.player.guest,
        **face_json(runner.face),
        "rank": runner.rank,
        "games": runner.games,
        "wins": runner.wins,
    }
