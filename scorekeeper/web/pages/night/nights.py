"""One night: its podium, its race and its games, and the forms that change it."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import IntegerField, SelectField
from wtforms.validators import NumberRange, Optional

from scorekeeper.services.history import game_list
from scorekeeper.services.night import race
from scorekeeper.web.caching import never_stale
from scorekeeper.web.forms import TargetForm
from scorekeeper.web.pages.history.history import GAMES_ON_A_PAGE
from scorekeeper.web.security import access
from scorekeeper.web.site import store
from scorekeeper.web.sync.night_data import night_data

DAY_SECONDS = 24 * 60 * 60

pages = Blueprint("nights", __name__, url_prefix="/clubs/<club_id>/nights/<date>")
pages.after_request(never_stale)


class NightForm(TargetForm):
    """A field that is left out changes nothing. `ago` is in seconds, for an ending sent late."""

    ended = SelectField(choices=["", "yes", "no"], default="")
    ago = IntegerField(validators=[Optional(), NumberRange(0, DAY_SECONDS)])


@pages.get("")
def show(club_id: str, date: str) -> str:
    member = access.member(club_id)
    night = race.named(member, date)
    story = race.story(store(), member, night)
    return render_template(
        "night/night.html",
        member=member,
        story=story,
        page=game_list.page(store(), member, GAMES_ON_A_PAGE, first=night, last=night),
        tonight=race.tonight(member),
        shared={"night": night_data(member, story)},
    )


@pages.post("")
def change(club_id: str, date: str) -> ResponseReturnValue:
    """A page's script gets the night back as data, and a plain form is sent to a page."""
    member, form = access.member(club_id), NightForm.sent()
    night = race.named(member, date)
    ended = {"yes": True, "no": False}.get(form.ended.data)
    race.change(store(), member, night, form.chosen_target(), ended, form.ago.data or 0)
    if request.accept_mimetypes.best == "application/json":
        return night_data(member, race.story(store(), member, night))
    return redirect(url_for(".show", club_id=club_id, date=night), 303)
