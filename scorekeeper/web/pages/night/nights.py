"""One night: its podium, its race and its games. Tonight opens on the live screen."""

from flask import Blueprint, render_template

from scorekeeper.services.history import game_list
from scorekeeper.services.night import race
from scorekeeper.web.caching import never_stale
from scorekeeper.web.pages.history.history import GAMES_ON_A_PAGE
from scorekeeper.web.pages.live_page import live_page
from scorekeeper.web.security import access
from scorekeeper.web.site import store
from scorekeeper.web.sync.live import landing_game
from scorekeeper.web.sync.night_data import night_data

pages = Blueprint("nights", __name__, url_prefix="/clubs/<club_id>/nights/<date>")
pages.after_request(never_stale)


@pages.get("")
def show(club_id: str, date: str) -> str:
    member = access.member_or_watcher(club_id)
    night = race.named(member, date)
    story = race.story(store(), member, night)
    if night == race.tonight(member) and member.can_play:
        return live_page("night/tonight.html", member, landing_game(member), score=story.score)
    return render_template(
        "night/night.html",
        member=member,
        story=story,
        page=game_list.page(store(), member, GAMES_ON_A_PAGE, first=night, last=night),
        shared={"night": night_data(member, story)},
    )
