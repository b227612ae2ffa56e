"""Hands sent from a page: by the pad's script, or typed into a plain form."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.game.cards import Hand
from scorekeeper.game.message import Message
from scorekeeper.game.notation import read_hand
from scorekeeper.game.refusals import Refusal, Unreadable
from scorekeeper.game.rules import Place, Resolve
from scorekeeper.services import play
from scorekeeper.services.membership import Member
from scorekeeper.web import access
from scorekeeper.web.display.offers import offers
from scorekeeper.web.forms import HandsForm
from scorekeeper.web.language import say
from scorekeeper.web.pages.game import changed
from scorekeeper.web.problems import STATUS, refused, wants_json
from scorekeeper.web.site import store

pages = Blueprint("hands", __name__, url_prefix="/games/<game_id>")


@pages.post("/hands")
def enter(game_id: str) -> ResponseReturnValue:
    member, form = access.member_at(game_id), HandsForm.sent()
    if "check" in request.form:
        return _typing_page(member, game_id, form)
    try:
        if rules := form.rules():
            play.amend_game(store(), member, game_id, rules)
        game = play.enter_hands(
            store(),
            member,
            game_id,
            list(form.hands()),
            seen=form.overwrite.data or form.seen.data,
            resolve=Resolve(form.resolve.data) if form.resolve.data else None,
            preview=not form.confirmed.data,
        )
    except Refusal as refusal:
        if not wants_json():
            return _typing_page(member, game_id, form, refusal), STATUS[refusal.code]
        sheet = play.load_game(store(), member, game_id).sheet
        return refused(refusal, offers=[offer._asdict() for offer in offers(refusal, sheet)])
    return changed(game)


@pages.get("/hands")
def type_hands(game_id: str) -> str:
    return _typing_page(access.member_at(game_id), game_id)


@pages.get("/reading")
def read(game_id: str) -> ResponseReturnValue:
    """How the typed text will be read, shown before it is saved."""
    access.member_at(game_id)
    return {"reading": say(_reading(request.args.get("cards", "")))}


def _reading(typed: str) -> Message:
    try:
        hand = Hand.of(read_hand(typed))
    except Unreadable as unreadable:
        return unreadable.message
    return Message("Read as %(cards)s. Points: %(points)s.", cards=hand, points=hand.points)


def _typing_page(
    member: Member, game_id: str, form: HandsForm | None = None, refusal: Refusal | None = None
) -> str:
    """Every hand as a text field, keeping whatever was typed."""
    game = play.load_game(store(), member, game_id)
    typed = {place: str(cards or "") for place, cards in form.hands()} if form else {}
    begun = {Place(played.number, seat) for played in game.sheet.rounds for seat in played.seats}
    return render_template(
        "game/typing.html",
        member=member,
        game=game,
        seen=(form.overwrite.data or form.seen.data) if form else game.sheet.version,
        # A typed hand stays on the page even if its round has been struck out meanwhile.
        fields=sorted(begun | {place for place in typed if place.seat in game.sheet.seats}),
        typed=typed,
        readings={place: _reading(text) for place, text in typed.items() if text},
        problem=refusal.message if refusal else None,
        offers=offers(refusal, game.sheet) if refusal else [],
    )
