"""A game as the API shows it."""

from typing_extensions import TypedDict

from scorekeeper.game.dealing import acting_dealer, stock
from scorekeeper.game.game import Game
from scorekeeper.game.rules import Deal, Reason, Status, Ties
from scorekeeper.names import GuestName
from scorekeeper.web.api.face_json import FaceJson, face_json


class RulesJson(TypedDict):
    deal: Deal
    jokers: bool
    ties: Ties


class SeatJson(FaceJson):
    """Where two at a table have the same creature or colour, the later seat borrows another."""

    seat: int
    id: str
    name: str
    guest: bool
    total: int
    place: int | None


class HandJson(TypedDict):
    seat: int
    cards: list[str]
    points: int


class RoundJson(TypedDict):
    round: int
    eaten: int | None
    reason: Reason | None
    hands: list[HandJson]


class GameJson(TypedDict):
    id: str
    url: str
    version: int
    played_at: str
    undated: bool
    status: Status
    rules: RulesJson
    dealer: int
    round: int | None
    stock: int | None
    waiting_for: list[int]
    tied: list[int]
    left: list[int]
    winner: int | None
    next: str | None
    players: list[SeatJson]
    rounds: list[RoundJson]


def game_json(game: Game, origin: str) -> GameJson:
    sheet, over = game.sheet, game.sheet.is_over
    return {
        "id": game.id,
        "url": f"{origin}/games/{game.id}",
        "version": sheet.version,
        "played_at": game.played_at,
        "undated": game.undated,
        "status": sheet.status,
        "rules": {"deal": sheet.rules.deal, "jokers": sheet.rules.jokers, "ties": sheet.rules.ties},
        "dealer": acting_dealer(sheet),
        "round": None if over else sheet.current.number,
        "stock": None if over else stock(sheet),
        "waiting_for": [] if over else sheet.current.waiting_for,
        "tied": [] if over else list(sheet.current.tied),
        "left": list(sheet.left),
        "winner": sheet.winner,
        "next": game.next_id,
        "players": [
            {
                "seat": seat,
                "id": player_id,
                "name": sheet.name(seat),
                "guest": isinstance(sheet.name(seat), GuestName),
                **face_json(game.faces[seat - 1]),
                "total": sheet.total(seat),
                "place": sheet.finishing_place(seat),
            }
            for seat, player_id in enumerate(game.player_ids, 1)
        ],
        "rounds": [
            {
                "round": played.number,
                "eaten": played.eaten,
                "reason": played.ruling.reason if played.ruling else None,
                "hands": [
                    {"seat": seat, "cards": list(map(str, hand.cards)), "points": hand.points}
                    for seat, hand in sorted(played.hands.items())
                ],
            }
            for played in sheet.rounds
        ],
    }
