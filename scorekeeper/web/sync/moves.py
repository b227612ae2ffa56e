"""What the live screen sends. An answer about a game holds that game as data."""

from contextlib import suppress
from typing import TypeVar

from flask import Blueprint, Response, request, session
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, ValidationError

from scorekeeper.game.game import Game
from scorekeeper.message import Message
from scorekeeper.refusals import Invalid
from scorekeeper.services.night import errands
from scorekeeper.services.play import changes, lost_games, moves, phone_deals
from scorekeeper.services.play.deal_request import PhoneDeal
from scorekeeper.services.play.deal_time import NightUnknown
from scorekeeper.web import language
from scorekeeper.web.security import access
from scorekeeper.web.site import store
from scorekeeper.web.sync.streams import to_json
from scorekeeper.web.sync.table_data import game_data

Model = TypeVar("Model", bound=BaseModel)

pages = Blueprint("moves", __name__, url_prefix="/clubs/<club_id>")


@pages.get("/table/<game_id>")
def look(club_id: str, game_id: str) -> Response:
    return _answer(changes.load_game(store(), access.viewer(club_id), game_id))


@pages.post("/table/<game_id>")
def move(club_id: str, game_id: str) -> Response:
    member = access.member(club_id)
    sent = _body(moves.PhoneMove)
    game, saved = changes.make_phone_move(store(), member, game_id, sent)
    return _answer(game, saved=saved)


@pages.post("/table")
def deal(club_id: str) -> ResponseReturnValue:
    member = access.member(club_id)
    try:
        taken = phone_deals.take_deal(store(), member, _body(PhoneDeal))
    except NightUnknown as doubt:
        nights = [{"date": night.isoformat(), "at": at} for night, at in doubt.nights.items()]
        return {"detail": language.say(doubt.message), "nights": nights}, 409
    return _answer(taken.game, ours=taken.ours, together=taken.together, covered=taken.covered)


@pages.post("/seen")
def compare(club_id: str) -> ResponseReturnValue:
    # A restore also loses the phones that joined after the backup. Such a one is told only that
    # what it holds is worth keeping, and only if its signed cookie shows that it was in the club.
    if session.get("club") == club_id and access.is_outside(club_id):
        if lost_games.club_is_lost(store(), club_id):
            return {"clubLost": True}
        with suppress(Invalid):
            if lost_games.lacks_any(store(), club_id, _body(lost_games.SeenGames).games):
                return {"rejoin": True}
    access.member(club_id)
    changed, deleted, lost = lost_games.compare(store(), club_id, _body(lost_games.SeenGames).games)
    return {"games": list(map(game_data, changed)), "deleted": deleted, "lost": lost}


@pages.post("/night")
def say(club_id: str) -> ResponseReturnValue:
    return _take(club_id, errands.Word)


@pages.post("/claim")
def claim(club_id: str) -> ResponseReturnValue:
    return _take(club_id, errands.Claim)


@pages.post("/presence")
def come_or_go(club_id: str) -> ResponseReturnValue:
    return _take(club_id, errands.Presence)


@pages.post("/face")
def change_face(club_id: str) -> ResponseReturnValue:
    return _take(club_id, errands.NewFace)


def _take(club_id: str, kind: type[errands.Errand]) -> ResponseReturnValue:
    return {"version": errands.take(store(), access.member(club_id), _body(kind))}


def _body(model: type[Model]) -> Model:
    try:
        return model.model_validate_json(request.get_data())
    except ValidationError:
        raise Invalid(Message("This page is out of date. Reload it.")) from None


def _answer(game: Game, **more: bool) -> Response:
    return Response(to_json({"game": game_data(game), **more}), mimetype="application/json")
