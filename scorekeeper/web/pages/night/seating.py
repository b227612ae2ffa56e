"""The lobby's address, and its plain form of seats."""

from collections.abc import Sequence

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.game.game import Game
from scorekeeper.refusals import Invalid
from scorekeeper.services.club import membership
from scorekeeper.services.club.membership import Member
from scorekeeper.services.ids import new_id
from scorekeeper.services.night import attendance, seating
from scorekeeper.services.night.seating import NearlySpelt, Seating, Spelling, StillRunning
from scorekeeper.services.play import changes
from scorekeeper.web.invite import shown_invite
from scorekeeper.web.pages.live_page import live_page
from scorekeeper.web.pages.night.forms import SeatingForm
from scorekeeper.web.security import access
from scorekeeper.web.site import store
from scorekeeper.web.sync.live import landing_game

pages = Blueprint("seating", __name__, url_prefix="/clubs/<club_id>")


@pages.get("/seating")
@pages.get("/tables", endpoint="tables")
def seat(club_id: str) -> str:
    """With `?after=GAME`, the plain form deals that game's rematch."""
    member = access.member(club_id)
    attendance.check_in(store(), member)
    return _page(member, seating.names_to_offer(store(), member, _last_game(member)))


@pages.post("/seating")
def deal(club_id: str) -> ResponseReturnValue:
    member, form = access.member(club_id), SeatingForm.sent()
    asked = Seating(
        form.player.data,
        form.rules(),
        key=form.key.data or "",
        after=request.args.get("after"),
        plays_on=form.plays_on.data,
        spelling=Spelling(form.spelling.data) if form.spelling.data else None,
        abandons=form.abandons.data or "",
    )
    try:
        game = seating.deal(store(), member, asked)
    except Invalid as refusal:
        is_question = isinstance(refusal, StillRunning | NearlySpelt)
        return _page(member, asked.names, refusal), 409 if is_question else 422
    return redirect(url_for("game.show", game_id=game.id), 303)


def _last_game(member: Member) -> Game | None:
    game_id = request.args.get("after")
    return changes.load_game(store(), member, game_id) if game_id else None


def _page(member: Member, names: Sequence[str], refusal: Invalid | None = None) -> str:
    last = _last_game(member)
    return live_page(
        "night/seating.html",
        member,
        last or landing_game(member),
        names=names,
        after=last and last.id,
        key=new_id(),
        invite=shown_invite(member.club, after=last.id if last else None),
        code=membership.short_code(store(), member),
        problem=refusal and refusal.message,
        running=refusal.game if isinstance(refusal, StillRunning) else None,
        asks_spelling=isinstance(refusal, NearlySpelt),
    )
