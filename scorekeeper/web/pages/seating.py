"""Who sits where, and under which rules."""

import hashlib
from collections.abc import Sequence

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from scorekeeper.game.message import Message
from scorekeeper.game.names import clean_name, name_key
from scorekeeper.game.record import Game
from scorekeeper.game.refusals import Invalid
from scorekeeper.game.rules import USUAL_PLAYERS, Rules, deals_for
from scorekeeper.services import arrivals, night, play
from scorekeeper.services.membership import Member
from scorekeeper.web import access
from scorekeeper.web.forms import NameForm, SeatingForm
from scorekeeper.web.invite import invite
from scorekeeper.web.live.snapshots import club_snapshot, first_snapshots
from scorekeeper.web.site import store

pages = Blueprint("seating", __name__, url_prefix="/clubs/<club_id>/seating")


@pages.get("")
def seat(club_id: str) -> str:
    """With `?after=GAME`, this is that game's rematch with other seats."""
    member = access.member(club_id)
    arrivals.check_in(store(), member)
    return _page(member, _last_game(member))


@pages.post("")
def deal(club_id: str) -> ResponseReturnValue:
    member, form = access.member(club_id), SeatingForm.sent()
    last, rules = _last_game(member), form.rules()
    names = [
        (typed or "").strip() or gettext("Player %(seat)s", seat=number)
        for number, typed in enumerate(form.player.data[: form.seats.data], 1)
    ]
    if rules.get("deal") not in deals_for(len(names)):
        # The page hides the other deals from five players on, and says why.
        rules.pop("deal", None)
    try:
        if last:
            game, _ = play.rematch(store(), member, last.id, names, rules)
            if _keys(game.sheet.names) != _keys(names):
                overtaken = Message(
                    "Someone has already dealt the next game with other seats. "
                    "Tap Deal again to start this one as well."
                )
                return _page(member, None, form, overtaken), 409
        else:
            # Two phones that tap Deal on the same seating get one game.
            key = hashlib.sha256(ascii((form.latest.data, names)).encode()).hexdigest()
            game = play.start_game(store(), member, names, rules, request_key=key)
    except Invalid as refusal:
        return _page(member, last, form, refusal.message), 422
    return redirect(url_for("game.show", game_id=game.id), 303)


@pages.post("/waiting")
def change_queue(club_id: str) -> ResponseReturnValue:
    """Adds someone without a phone to those waiting, or takes off someone who went home.

    The page's script asks, so that names typed into the seats are not lost.
    """
    member = access.member(club_id)
    if "gone" in request.form:
        arrivals.go_home(store(), member, request.form["gone"])
    else:
        arrivals.add_to_queue(store(), member, NameForm.sent().name.data or "")
    return club_snapshot(member, night.tonight(store(), member), with_roster=True)


def _keys(names: Sequence[str]) -> list[str]:
    return [name_key(clean_name(name)) for name in names]


def _last_game(member: Member) -> Game | None:
    game_id = request.args.get("after")
    return play.load_game(store(), member, game_id) if game_id else None


def _page(
    member: Member,
    last: Game | None,
    form: SeatingForm | None = None,
    problem: Message | None = None,
) -> str:
    tonight, newest = night.tonight(store(), member), night.last_game(store(), member)
    if not form:
        names = tonight.rotation(last) if last else [player.name for player in tonight.waiting]
        seats = len(names) if last else USUAL_PLAYERS
        form = SeatingForm(
            seats=seats,
            player=names[:seats],
            latest=newest.id if newest else "",
            **(last.sheet.rules if last else Rules())._asdict(),
        )
    return render_template(
        "seating.html",
        member=member,
        form=form,
        last=last,
        tonight=tonight,
        invite=invite(member.club),
        live=first_snapshots(club_snapshot(member, tonight, with_roster=True)),
        problem=problem,
    )
