"""The game page, and what it does besides entering hands."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from scorekeeper.services.night import attendance, race
from scorekeeper.services.play import changes, dealing, moves
from scorekeeper.web.confirming import confirm
from scorekeeper.web.display.dates import night_in_full
from scorekeeper.web.forms import RulesForm
from scorekeeper.web.pages.live_page import live_page
from scorekeeper.web.pages.play.forms import AbandonForm, TieForm
from scorekeeper.web.security import access
from scorekeeper.web.site import store

pages = Blueprint("game", __name__, url_prefix="/games/<game_id>")


@pages.get("")
def show(game_id: str) -> str:
    member = access.member_at(game_id)
    game = changes.load_game(store(), member, game_id)
    if not game.sheet.is_over:
        attendance.check_in(store(), member)
    own_seat = next((s for s, p in enumerate(game.player_ids, 1) if p == member.player_id), None)
    return live_page("play/game.html", member, game, own_seat=own_seat)


@pages.post("/tiebreak")
def break_tie(game_id: str) -> ResponseReturnValue:
    member = access.member_at(game_id)
    number, seat, seen = map(int, (TieForm.sent().choice.data or "").split("-"))
    move = moves.TieBreak(round=number, eaten=seat or "lots")
    changes.make_move(store(), member, game_id, move, seen)
    return redirect(url_for(".show", game_id=game_id), 303)


@pages.get("/options")
def options(game_id: str) -> str:
    member = access.member_at(game_id)
    game = changes.load_game(store(), member, game_id)
    form = RulesForm(**game.sheet.rules._asdict())
    return render_template(
        "play/options.html",
        member=member,
        game=game,
        form=form,
        settled=race.is_settled(member, game),
    )


@pages.post("/rules")
def change_rules(game_id: str) -> ResponseReturnValue:
    member = access.member_at(game_id)
    move = moves.Amendment(rules=RulesForm.sent().rules())
    changes.make_move(store(), member, game_id, move)
    return redirect(url_for(".show", game_id=game_id), 303)


@pages.get("/abandon")
def ask_to_abandon(game_id: str) -> ResponseReturnValue:
    """For a game whose win a past night has, or with `?resume` would get."""
    member = access.member_at(game_id)
    game = changes.load_game(store(), member, game_id)
    if game.undated:
        return redirect(url_for(".options", game_id=game_id))
    date = night_in_full(game.played_at, member.club)
    return confirm(
        member,
        question=gettext("Change the night of %(date)s?", date=date),
        outcome=gettext("This changes the result of a past night."),
        answer=gettext("Resume the game")
        if "resume" in request.args
        else gettext("Abandon the game"),
        back=url_for(".options", game_id=game_id),
    )


@pages.post("/abandon")
def abandon(game_id: str) -> ResponseReturnValue:
    member = access.member_at(game_id)
    # The page that asks first posts to its own address, which says what was asked.
    resume = AbandonForm.sent().resume.data or "resume" in request.args
    changes.make_move(store(), member, game_id, moves.Amendment(abandoned=not resume))
    return redirect(url_for(".show", game_id=game_id), 303)


@pages.post("/again")
def play_again(game_id: str) -> ResponseReturnValue:
    member = access.member_at(game_id)
    game, _ = dealing.rematch(store(), member, game_id, plays_on="plays_on" in request.form)
    # A tab left open since an earlier game goes to the table's newest one.
    while game.next_id:
        game = changes.load_game(store(), member, game.next_id)
    return redirect(url_for(".show", game_id=game.id), 303)
