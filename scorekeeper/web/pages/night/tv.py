"""The read-only view for a big screen."""

from flask import Blueprint, render_template, request

from scorekeeper.services.night import attendance, race, rotation
from scorekeeper.services.play import changes
from scorekeeper.web.invite import invite
from scorekeeper.web.security import access
from scorekeeper.web.site import store
from scorekeeper.web.sync.snapshots import club_snapshot
from scorekeeper.web.sync.table_data import page_data

pages = Blueprint("tv", __name__)


@pages.get("/clubs/<club_id>/tv")
def watch(club_id: str) -> str:
    """Shows `?game=` while it is tonight's newest at its table, else the club's newest game."""
    member = access.viewer(club_id)
    attendance.see_tv(store(), member)
    tonight = rotation.tonight(store(), member)
    game_id = tonight.on_show(request.args.get("game"))
    game = changes.load_game(store(), member, game_id) if game_id else None
    return render_template(
        "night/tv.html",
        member=member,
        game=game,
        waiting=tonight.waiting,
        story=race.story(store(), member, race.tonight(member)),
        invite=invite(member.club),
        table=page_data(member, club_snapshot(member, tonight), game),
    )
