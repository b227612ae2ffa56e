"""Playing games."""

from datetime import datetime
from typing import Annotated, Literal

from flask import Response, request
from pydantic import Field

from scorekeeper.game.game import Game
from scorekeeper.game.rules import PLAYERS, Resolve
from scorekeeper.message import Message
from scorekeeper.refusals import Invalid
from scorekeeper.services import clock
from scorekeeper.services.club.membership import Member
from scorekeeper.services.play import changes, dealing, game_edits, moves
from scorekeeper.services.play.moves import Seat
from scorekeeper.store.broadcast import News
from scorekeeper.web.api.game_json import GameJson, game_json
from scorekeeper.web.api.routing import Body, Operation
from scorekeeper.web.invite import api_origin
from scorekeeper.web.security import access
from scorekeeper.web.site import store
from scorekeeper.web.sync.streams import Frame, game_in, stream, to_json

RoundNumber = Annotated[int, Field(ge=1, lt=max(PLAYERS))]
Names = Annotated[list[str], Field(min_length=min(PLAYERS), max_length=max(PLAYERS))]
Version = Annotated[int, Field(ge=0, description="The game's version as the sender last saw it")]
PlayedAt = Annotated[datetime, Field(description="With no offset, on the club's clocks")]


class ChosenRules(Body, moves.ChosenRules):
    pass


class NewGame(Body):
    players: Names
    rules: ChosenRules | None = None
    dealer: Seat | None = None
    played_at: PlayedAt | None = None


class SentHand(Body, moves.SentHand):
    round: RoundNumber
    seat: Seat
    cards: str | list[str] | None = Field(examples=["2s 3h 4d"])


class SentHands(Body):
    hands: list[SentHand] = Field(min_length=1, max_length=sum(PLAYERS))
    seen: Version | None = None
    resolve: Resolve | None = None


class TieBreak(Body):
    round: RoundNumber
    eaten: Seat | Literal["lots"]
    seen: Version | None = None


class GivenSeat(Body):
    seat: Seat
    player: str


class Amendment(Body):
    rules: ChosenRules | None = None
    abandoned: bool | None = None
    left: list[Seat] | None = Field(None, max_length=max(PLAYERS))
    seen: Version | None = None
    resolve: Resolve | None = None
    seats: list[GivenSeat] = Field([], max_length=max(PLAYERS))
    played_at: PlayedAt | None = None


class Rematch(Body):
    players: Names | None = None
    played_at: PlayedAt | None = None


@Operation(
    "POST",
    "/games",
    {201: GameJson},
    body=NewGame,
    headers={"Idempotency-Key": "A repeat with the same key gives the same game"},
)
def start_game(member: Member, body: NewGame) -> GameJson:
    """Starts a game between these names, in seat order. Without `dealer`, lots are drawn."""
    key = request.headers.get("Idempotency-Key") or None
    rules, at = body.rules or ChosenRules(), _stamp(member, body.played_at)
    return _shown(dealing.start_game(store(), member, body.players, rules, body.dealer, key, at))


@Operation("GET", "/games/<game_id>", {200: GameJson})
def get_game(member: Member, game_id: str) -> GameJson:
    """The game now."""
    return _shown(changes.load_game(store(), member, game_id))


@Operation("POST", "/games/<game_id>/hands", {200: GameJson}, body=SentHands)
def enter_hands(member: Member, game_id: str, body: SentHands) -> GameJson:
    """Enters, replaces or, with null cards, takes back hands: all of them or none."""
    move = moves.Hands(hands=body.hands, resolve=body.resolve)
    return _shown(changes.make_move(store(), member, game_id, move, body.seen))


@Operation("POST", "/games/<game_id>/tiebreak", {200: GameJson}, body=TieBreak)
def break_tie(member: Member, game_id: str, body: TieBreak) -> GameJson:
    """Says who lost a tie, or draws lots."""
    move = moves.TieBreak(round=body.round, eaten=body.eaten)
    return _shown(changes.make_move(store(), member, game_id, move, body.seen))


@Operation("PATCH", "/games/<game_id>", {200: GameJson}, body=Amendment)
def amend_game(member: Member, game_id: str, body: Amendment) -> GameJson:
    """Changes the deal or the jokers; abandons or resumes the game; says who has gone home.

    It also gives seats to other players and dates the game: all that is sent, or nothing.
    """
    seats = {given.seat: given.player for given in body.seats}
    if len(seats) < len(body.seats):
        raise Invalid(Message("Two players were sent for the same seat."))
    amendment = moves.Amendment(
        rules=body.rules, abandoned=body.abandoned, left=body.left, resolve=body.resolve
    )
    edit = game_edits.GameEdit(seats, _stamp(member, body.played_at), amendment, body.seen)
    return _shown(game_edits.edit_game(store(), member, game_id, edit))


@Operation("POST", "/games/<game_id>/rematch", {201: GameJson, 200: GameJson}, body=Rematch)
def rematch(member: Member, game_id: str, body: Rematch) -> tuple[GameJson, int]:
    """The next game, with the same rules and the deal passed on: 201 once, then 200."""
    at = _stamp(member, body.played_at)
    game, made = dealing.rematch(store(), member, game_id, body.players, played_at=at)
    return _shown(game), 201 if made else 200


@Operation("GET", "/games/<game_id>/events", {200: "text/event-stream"})
def game_events(member: Member, game_id: str) -> Response:
    """Server-sent events, each one `data:` line: the game now, then after each change."""
    origin = api_origin()

    def frames(listener: Member, news: News) -> list[Frame]:
        def frame() -> Frame:
            game = game_in(news, listener, game_id)
            return Frame("", to_json(game_json(game, origin)), game.sheet.version)

        return [news.once((game_id, origin), frame)]

    return stream(access.bearer, [game_id], frames, for_page=False)


def _stamp(member: Member, moment: datetime | None) -> str | None:
    return clock.when_played(moment, member.club.timezone) if moment else None


def _shown(game: Game) -> GameJson:
    return game_json(game, api_origin())
