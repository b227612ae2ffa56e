"""Hands typed into a plain form, and how typed text is read."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.game.cards import Hand
from scorekeeper.game.deck import Impossible
from scorekeeper.game.notation import read_hand
from scorekeeper.game.rules import Resolve, Turn
from scorekeeper.message import Message
from scorekeeper.refusals import Refusal, Unreadable
from scorekeeper.services.club.membership import Member
from scorekeeper.services.play import changes, moves
from scorekeeper.web.display.offers import offers
from scorekeeper.web.language import say
from scorekeeper.web.pages.play.forms import HandsForm
from scorekeeper.web.problems import STATUS
from scorekeeper.web.security import access
from scorekeeper.web.site import store

pages = Blueprint("hands", __name__, url_prefix="/games/<game_id>")


@pages.post("/hands")
def enter(game_id: str) -> ResponseReturnValue:
    member, form = access.member_at(game_id), HandsForm.sent()
    if form.check.data:
        return _typing_page(member, game_id, form)
    move = moves.Hands(
        hands=[moves.SentHand(round=t.round, seat=t.seat, cards=text) for t, text in form.hands()],
        resolve=Resolve(form.resolve.data) if form.resolve.data else None,
        rules=form.rules(),
        preview=not form.confirmed.data,
    )
    try:
        changes.make_move(store(), member, game_id, move, form.overwrite.data or form.seen.data)
    except Refusal as refusal:
        return _typing_page(member, game_id, form, refusal), STATUS[refusal.code]
    return redirect(url_for("game.show", game_id=game_id), 303)


@pages.get("/hands")
def type_hands(game_id: str) -> str:
    return _typing_page(access.member_at(game_id), game_id)


@pages.get("/reading")
def read(game_id: str) -> ResponseReturnValue:
    """How the typed text will be read, shown before it is saved."""
    access.member_at(game_id)
    typed = request.args.get("cards", "")
    try:
        cards = [str(card) for card in read_hand(typed)]
    except Unreadable:
        cards = None
    return {"reading": say(_reading(typed)), "cards": cards}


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
    game = changes.load_game(store(), member, game_id)
    typed = {turn: str(cards or "") for turn, cards in form.hands()} if form else {}
    begun = {Turn(played.number, seat) for played in game.sheet.rounds for seat in played.seats}
    refused = " ".join(f"{turn.round}-{turn.seat}:{text}" for turn, text in typed.items())
    is_second = bool(form and form.refused.data == refused)
    return render_template(
        "play/typing.html",
        member=member,
        game=game,
        seen=(form.overwrite.data or form.seen.data) if form else game.sheet.version,
        # A typed hand stays on the page even if its round has been struck out meanwhile.
        fields=sorted(begun | {turn for turn in typed if turn.seat in game.sheet.seats}),
        typed=typed,
        readings={turn: _reading(text) for turn, text in typed.items() if text},
        problem=refusal.message if refusal else None,
        refused=refused if isinstance(refusal, Impossible) else "",
        offers=offers(refusal, game.sheet, is_second) if refusal else [],
    )
