"""What the game screen's outbox sends. Each answer holds the game as data."""

from typing import TypeVar

from flask import Blueprint, Response, request
from pydantic import BaseModel, ValidationError

from scorekeeper.game.game import Game
from scorekeeper.message import Message
from scorekeeper.refusals import Invalid
from scorekeeper.services.play import changes, moves, phone_deals
from scorekeeper.web.security import access
from scorekeeper.web.site import store
from scorekeeper.web.sync.streams import to_json
from scorekeeper.web.sync.table_data import game_data

Model = TypeVar("Model", bound=BaseModel)

pages = Blueprint("moves", __name__, url_prefix="/clubs/<club_id>/table")


@pages.get("/<game_id>")
def look(club_id: str, game_id: str) -> Response:
    return _answer(changes.load_game(store(), access.viewer(club_id), game_id))


@pages.post("/<game_id>")
def move(club_id: str, game_id: str) -> Response:
    member = access.member(club_id)
    sent = _body(moves.PhoneMove)
    game, saved = changes.make_phone_move(store(), member, game_id, sent)
    return _answer(game, saved=saved)


@pages.post("")
def deal(club_id: str) -> Response:
    member = access.member(club_id)
    taken = phone_deals.take_deal(store(), member, _body(phone_deals.PhoneDeal))
    return _answer(taken.game, ours=taken.ours, together=taken.together)


def _body(model: type[Model]) -> Model:
    try:
        return model.model_validate_json(request.get_data())
    except ValidationError:
        raise Invalid(Message("This page is out of date. Reload it.")) from None


def _answer(game: Game, **more: bool) -> Response:
    return Response(to_json({"game": game_data(game), **more}), mimetype="application/json")
