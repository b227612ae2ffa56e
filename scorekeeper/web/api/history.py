"""Looking back: the list of games and the standings."""

from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from scorekeeper.names import GuestName
from scorekeeper.services.club.membership import Member
from scorekeeper.services.history import game_list, statistics
from scorekeeper.web.api.face_json import FaceJson, face_json
from scorekeeper.web.api.game_json import GameJson, game_json
from scorekeeper.web.api.routing import Operation
from scorekeeper.web.invite import api_origin
from scorekeeper.web.site import store


class WhichGames(BaseModel):
    limit: int = Field(50, ge=1, description=f"A page never holds over {game_list.LONGEST_PAGE}")
    cursor: str = Field("", description="`next` from the page before")
    player: str = Field("", description="Only the games of the player with this id or name")


class WhichPeriod(BaseModel):
    period: statistics.Period = "all"
    first: str = Field("", alias="from", description="The first night, in place of `period`")
    last: str = Field("", alias="to", description="The last night, such as 2026-03-06")


class GamesJson(TypedDict):
    games: list[GameJson]
    next: str | None


class StandingJson(FaceJson):
    """Players with equal wins share a `rank`. `expected_wins` is what chance alone would give."""

    id: str
    name: str
    guest: bool
    rank: int
    games: int
    wins: int
    win_rate: float
    nights_won: int
    expected_wins: float


class StandingsJson(TypedDict):
    games: int
    players: list[StandingJson]


@Operation("GET", "/games", {200: GamesJson}, query=WhichGames)
def list_games(member: Member, query: WhichGames) -> GamesJson:
    """A page of the club's games, latest played first, unfinished ones too."""
    page = game_list.page(store(), member, query.limit, query.cursor, query.player)
    origin = api_origin()
    games = game_list.in_full(store(), member, page.games)
    return {"games": [game_json(game, origin) for game in games], "next": page.next}


@Operation("GET", "/standings", {200: StandingsJson}, query=WhichPeriod)
def get_standings(member: Member, query: WhichPeriod) -> StandingsJson:
    """Everyone who finished a game in the period, most wins first."""
    if query.first or query.last:
        first, last = game_list.read_range(query.first, query.last)
    else:
        first, last = statistics.nights_of(member, query.period)
    league = statistics.league(store(), member, first, last)
    return {
        "games": league.games,
        "players": [
            {
                "id": row.id,
                "name": row.name,
                "guest": isinstance(row.name, GuestName),
                **face_json(league.faces[row.id]),
                "rank": row.rank,
                "games": row.games,
                "wins": row.wins,
                "win_rate": float(row.win_rate),
                "nights_won": league.nights_won[row.id],
                "expected_wins": float(row.by_chance),
            }
            for row in league.standings
        ],
    }
