"""Who sat at one game, and when it was played: the pages that put either right."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.game.corrections import ChangesOutcome
from scorekeeper.game.game import Game
from scorekeeper.game.journal import SeatGiven
from scorekeeper.game.rules import Resolve
from scorekeeper.message import Message
from scorekeeper.names import GuestName
from scorekeeper.refusals import Invalid
from scorekeeper.services import clock
from scorekeeper.services.club import roster
from scorekeeper.services.club.membership import Member
from scorekeeper.services.night import attendance, evening
from scorekeeper.services.play import changes, game_edits
from scorekeeper.services.play.game_edits import GameEdit, Origin
from scorekeeper.services.play.moves import Amendment
from scorekeeper.web.pages.play.forms import DateForm, LeftForm, SeatForm, UndoSeatForm
from scorekeeper.web.security import access
from scorekeeper.web.site import store

pages = Blueprint("seats", __name__, url_prefix="/games/<game_id>/seats")


@pages.route("", methods=["GET", "POST"])
def show(game_id: str) -> ResponseReturnValue:
    """A post dates the game."""
    member, problem = access.member_at(game_id), None
    game = changes.load_game(store(), member, game_id)
    zone = member.club.timezone
    local = clock.local(game.played_at, zone).replace(second=0, tzinfo=None)
    shown = None if game.undated else local
    if request.method == "POST":
        try:
            moment = DateForm.sent().played_at.data
            # The field holds no seconds, which alone would move the game before its neighbour.
            at = clock.when_played(moment, zone) if moment and moment != shown else None
            game_edits.edit_game(store(), member, game_id, GameEdit(played_at=at))
            return redirect(url_for("recap.show", game_id=game_id), 303)
        except Invalid as refusal:
            problem = refusal.message
    page = render_template(
        "play/seats.html", member=member, game=game, shown=shown, problem=problem
    )
    return page, 422 if problem else 200


@pages.route("/<int:seat>", methods=["GET", "POST"])
def give(game_id: str, seat: int) -> ResponseReturnValue:
    member = access.member_at(game_id)
    game = _game_with_seat(member, game_id, seat)
    if request.method == "GET":
        return _page(member, game, seat)
    form = SeatForm.sent()
    try:
        # Whoever sits in this game is someone else, however alike the names.
        if question := form.question(member, ruled_out=game.player_ids):
            return question
        name = form.name.data or ""
        if form.player.data:
            name = roster.load_player(store(), member, form.player.data).name
        if form.how.data == "all-night" and isinstance(game.sheet.name(seat), GuestName):
            roster.rename(store(), member, game.player_ids[seat - 1], name)
            return redirect(url_for("game.show", game_id=game_id), 303)
        origin = game_edits.give_seat(store(), member, game_id, seat, name, form.how.data != "back")
    except Invalid as refusal:
        return _page(member, game, seat, refusal.message), 422
    return redirect(url_for(".give", game_id=game_id, seat=seat, given=origin), 303)


@pages.post("/<int:seat>/undo")
def undo(game_id: str, seat: int) -> ResponseReturnValue:
    member, form = access.member_at(game_id), UndoSeatForm.sent()
    game = _game_with_seat(member, game_id, seat)
    giving = SeatGiven(seat, form.old.data or "", form.new.data or "")
    origin = Origin(form.origin.data or Origin.HERE)
    try:
        game_edits.undo_giving(store(), member, game_id, giving, origin)
    except Invalid as refusal:
        return _page(member, game, seat, refusal.message), 422
    return redirect(url_for("game.show", game_id=game_id), 303)


@pages.post("/<int:seat>/left")
def set_left(game_id: str, seat: int) -> ResponseReturnValue:
    """`Went home`, and taking it back, for someone who is out or a browser with no script."""
    member, form = access.member_at(game_id), LeftForm.sent()
    game = _game_with_seat(member, game_id, seat)
    is_out = game.sheet.is_over or seat not in game.sheet.current.seats
    if is_out and not (form.back.data and seat in game.sheet.left):
        # Out of the game already, they only stop or start waiting for the next.
        attendance.come_or_go(store(), member, game.player_ids[seat - 1], form.back.data)
        return redirect(url_for("game.show", game_id=game_id), 303)
    left = [each for each in game.sheet.left if each != seat or not form.back.data]
    if seat not in left and not form.back.data:
        left.append(seat)
    resolve = Resolve(form.resolve.data) if form.resolve.data else None
    move = Amendment(left=left, resolve=resolve)
    try:
        changes.make_move(store(), member, game_id, move, game.sheet.version)
    except ChangesOutcome as question:
        return _page(member, game, seat, question.message, question), 409
    return redirect(url_for("game.show", game_id=game_id), 303)


def _game_with_seat(member: Member, game_id: str, seat: int) -> Game:
    game = changes.load_game(store(), member, game_id)
    if seat not in game.sheet.seats:
        abort(404)
    return game


def _page(
    member: Member,
    game: Game,
    seat: int,
    problem: Message | None = None,
    question: ChangesOutcome | None = None,
) -> str:
    giving = game_edits.last_giving(game, seat)
    former = roster.load_player(store(), member, giving.old) if giving else None
    return render_template(
        "play/seat.html",
        member=member,
        game=game,
        seat=seat,
        is_guest=isinstance(game.sheet.name(seat), GuestName),
        former=former,
        former_has_games=former and roster.has_games(store(), former),
        regulars=[p for p in roster.everyone(store(), member) if not (p.retired or p.erased)],
        tonight=evening.tonight(store(), member),
        problem=problem,
        choices=question.choices if question else {},
    )
