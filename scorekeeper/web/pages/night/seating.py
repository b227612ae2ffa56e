"""Who sits where, and under which rules."""

from collections.abc import Sequence

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.game.dealing import rules_after
from scorekeeper.game.game import Game
from scorekeeper.game.rules import PLAYERS, USUAL_PLAYERS, Rules
from scorekeeper.refusals import Invalid
from scorekeeper.services.club.membership import Member
from scorekeeper.services.night import attendance, race, rotation, seating
from scorekeeper.services.night.rotation import Night
from scorekeeper.services.night.seating import NEW_GUEST, Box, Instead, Seating, Spelling
from scorekeeper.services.play import changes
from scorekeeper.store.players import Player
from scorekeeper.web.invite import shown_invite
from scorekeeper.web.pages.night.forms import QueueForm, SeatingForm
from scorekeeper.web.security import access
from scorekeeper.web.site import store
from scorekeeper.web.sync.snapshots import club_snapshot

pages = Blueprint("seating", __name__, url_prefix="/clubs/<club_id>/seating")


@pages.get("")
def seat(club_id: str) -> str:
    """With `?after=GAME`, this is that game's rematch; with `?four` too, a smaller one."""
    member = access.member(club_id)
    attendance.check_in(store(), member)
    tonight, last = rotation.tonight(store(), member), _last_game(member)
    if last:
        seated = tonight.rotation(last, USUAL_PLAYERS if "four" in request.args else None)
    else:
        seated = tonight.waiting[:USUAL_PLAYERS]
    rules = rules_after(last.sheet) if last else Rules()
    form = SeatingForm.showing(rules)
    return _page(member, tonight, form, [_box(tonight, player) for player in seated])


@pages.post("")
def deal(club_id: str) -> ResponseReturnValue:
    member, form = access.member(club_id), SeatingForm.sent()
    boxes = form.boxes()
    race.aim_for(store(), member, form.chosen_target())
    if form.add.data:
        return _page(
            member, rotation.tonight(store(), member), form, _one_more(boxes, form.add.data)
        )
    asked = Seating(
        boxes,
        form.rules(),
        after=request.args.get("after"),
        latest=form.latest.data or 0,
        spelling=Spelling(form.spelling.data) if form.spelling.data else None,
        instead=Instead(form.instead.data) if form.instead.data else None,
    )
    try:
        game = seating.deal(store(), member, asked)
    except Invalid as refusal:
        tonight = rotation.tonight(store(), member)
        known = ("", NEW_GUEST, *tonight.people)
        kept = [box if box.who in known else Box() for box in _filled(boxes)]
        is_question = isinstance(refusal, seating.StillRunning | seating.NearlySpelt)
        return _page(member, tonight, form, kept, refusal), 409 if is_question else 422
    return redirect(url_for("game.show", game_id=game.id), 303)


@pages.post("/waiting")
def change_queue(club_id: str) -> ResponseReturnValue:
    """Adds someone without a phone to those waiting, or takes off someone who went home.

    The page's script asks, so that names typed into the seats are not lost.
    """
    member, form = access.member(club_id), QueueForm.sent()
    if form.gone.data:
        attendance.go_home(store(), member, form.gone.data)
    elif form.player.data:
        attendance.add_regular_to_queue(store(), member, form.player.data)
    else:
        attendance.add_to_queue(store(), member, form.name.data or "")
    return club_snapshot(member, rotation.tonight(store(), member), with_roster=True)


def _last_game(member: Member) -> Game | None:
    game_id = request.args.get("after")
    return changes.load_game(store(), member, game_id) if game_id else None


def _box(tonight: Night, player: Player) -> Box:
    if player.guest:
        return Box(player.id if player.id in tonight.people else NEW_GUEST)
    return Box(player.id, player.name)


def _filled(boxes: Sequence[Box]) -> list[Box]:
    return [box for box in boxes if box.who or box.typed.strip()]


def _one_more(boxes: Sequence[Box], what: str) -> list[Box]:
    """What `Add a seat` and `Add a guest` do for a browser that runs no script."""
    return [*_filled(boxes), Box(NEW_GUEST if what == "guest" else "")][: max(PLAYERS)]


def _page(
    member: Member,
    tonight: Night,
    form: SeatingForm,
    boxes: Sequence[Box],
    refusal: Invalid | None = None,
) -> str:
    last = _last_game(member)
    return render_template(
        "night/seating.html",
        member=member,
        form=form,
        boxes=[*boxes, *[Box()] * (max(PLAYERS) - len(boxes))],
        shown=max(len(boxes), USUAL_PLAYERS),
        last=last,
        tonight=tonight,
        invite=shown_invite(member.club, after=last.id if last else None),
        club=club_snapshot(member, tonight, with_roster=True),
        problem=refusal.message if refusal else None,
        running=refusal if isinstance(refusal, seating.StillRunning) else None,
        asks_spelling=isinstance(refusal, seating.NearlySpelt),
    )
