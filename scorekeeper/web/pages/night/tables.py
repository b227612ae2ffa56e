"""Several tables: who sits where, and the form that deals the next round of them."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, IntegerField, RadioField, SelectMultipleField, TextAreaField
from wtforms.validators import InputRequired

from scorekeeper.refusals import Invalid, Refusal, Stale
from scorekeeper.services.club.membership import Member
from scorekeeper.services.night import attendance, race, tables
from scorekeeper.services.night.seating import NearlySpelt, Spelling
from scorekeeper.services.night.tables import Way
from scorekeeper.web.caching import never_stale
from scorekeeper.web.forms import TargetForm, one_of
from scorekeeper.web.security import access
from scorekeeper.web.site import store

pages = Blueprint("tables", __name__, url_prefix="/clubs/<club_id>/tables")
pages.after_request(never_stale)


class TablesForm(TargetForm):
    player = SelectMultipleField(validate_choice=False)
    newcomers = TextAreaField(default="")
    way = RadioField(choices=list(Way), default=Way.MIXED)
    jokers = BooleanField()
    seen = IntegerField(validators=[InputRequired()])
    spelling = one_of(*Spelling)

    def names(self) -> list[str]:
        return [line for line in (self.newcomers.data or "").splitlines() if line.strip()]


@pages.get("")
def show(club_id: str) -> str:
    member = access.member(club_id)
    attendance.check_in(store(), member)
    return _page(member)


@pages.post("")
def deal(club_id: str) -> ResponseReturnValue:
    member, form = access.member(club_id), TablesForm.sent()
    race.aim_for(store(), member, form.chosen_target())
    chosen = (form.player.data or [], form.names(), Way(form.way.data), form.jokers.data)
    spelling = Spelling(form.spelling.data) if form.spelling.data else None
    try:
        tables.deal(store(), member, *chosen, seen=form.seen.data or 0, spelling=spelling)
    except Invalid as refusal:
        return _page(member, form, refusal), 409 if isinstance(refusal, NearlySpelt) else 422
    except Stale as refusal:
        form.player.data = None
        return _page(member, form, refusal), 409
    for game in tables.room(store(), member).tables.values():
        if member.player_id in game.player_ids:
            return redirect(url_for("game.show", game_id=game.id), 303)
    return redirect(url_for(".show", club_id=club_id), 303)


def _page(member: Member, form: TablesForm | None = None, refusal: Refusal | None = None) -> str:
    room = tables.room(store(), member)
    form = form or TablesForm(jokers=room.rules.jokers)  # type: ignore[no-untyped-call]
    return render_template(
        "night/tables.html",
        member=member,
        room=room,
        form=form,
        problem=refusal.message if refusal else None,
        asks_spelling=isinstance(refusal, NearlySpelt),
    )
