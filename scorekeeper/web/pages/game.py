"""The game page, and what it does besides entering hands."""

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.game.record import Game
from scorekeeper.services import arrivals, night, play
from scorekeeper.web import access
from scorekeeper.web.forms import RulesForm, TieForm
from scorekeeper.web.live.snapshots import club_snapshot, first_snapshots, game_snapshot
from scorekeeper.web.live.streams import to_json
from scorekeeper.web.problems import wants_json
from scorekeeper.web.site import store

pages = Blueprint("game", __name__, url_prefix="/games/<game_id>")


@pages.get("")
def show(game_id: str) -> str:
    member = access.member_at(game_id)
    game = play.load_game(store(), member, game_id)
    if not game.sheet.is_over:
        arrivals.check_in(store(), member)
    tonight, snapshot = night.tonight(store(), member), game_snapshot(game)
    return render_template(
        "game/page.html",
        member=member,
        game=game,
        snapshot=snapshot,
        own_seat=next((s for s, p in enumerate(game.player_ids, 1) if p == member.player_id), None),
        number=tonight.number_of(game),
        live=first_snapshots(club_snapshot(member, tonight), snapshot),
    )


@pages.post("/tiebreak")
def break_tie(game_id: str) -> ResponseReturnValue:
    member = access.member_at(game_id)
    number, seat, seen = map(int, (TieForm.sent().choice.data or "").split("-"))
    return changed(play.break_tie(store(), member, game_id, number, seat or None, seen))


@pages.get("/options")
def options(game_id: str) -> str:
    member = access.member_at(game_id)
    game = play.load_game(store(), member, game_id)
    form = RulesForm(**game.sheet.rules._asdict())
    return render_template("game/options.html", member=member, game=game, form=form)


@pages.post("/rules")
def change_rules(game_id: str) -> ResponseReturnValue:
    member = access.member_at(game_id)
    return changed(play.amend_game(store(), member, game_id, RulesForm.sent().rules()))


@pages.post("/abandon")
def abandon(game_id: str) -> ResponseReturnValue:
    member = access.member_at(game_id)
    return changed(play.amend_game(store(), member, game_id, {}, "resume" not in request.form))


@pages.post("/again")
def play_again(game_id: str) -> ResponseReturnValue:
    member = access.member_at(game_id)
    game, _ = play.rematch(store(), member, game_id)
    # A tab left open since an earlier game goes to the table's newest one.
    while game.next_id:
        game = play.load_game(store(), member, game.next_id)
    return redirect(url_for(".show", game_id=game.id), 303)


def changed(game: Game) -> ResponseReturnValue:
    """The new snapshot for the page's script; without one, the page itself."""
    if wants_json():
        return Response(to_json(game_snapshot(game)), mimetype="application/json")
    return redirect(url_for("game.show", game_id=game.id), 303)
