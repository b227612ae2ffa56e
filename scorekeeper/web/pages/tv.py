"""The read-only view for a big screen."""

from flask import Blueprint, render_template, request

from scorekeeper.services import night, play
from scorekeeper.web import access
from scorekeeper.web.invite import invite
from scorekeeper.web.live.snapshots import club_snapshot, first_snapshots, game_snapshot
from scorekeeper.web.site import store

pages = Blueprint("tv", __name__)


@pages.get("/clubs/<club_id>/tv")
def watch(club_id: str) -> str:
    """Shows `?game=` while it is tonight's newest at its table, else the club's newest game."""
    member = access.viewer(club_id)
    tonight = night.tonight(store(), member)
    current = [table.id for table in tonight.tables if not table.next_id]
    game_id = request.args["game"] if request.args.get("game") in current else tonight.on_show()
    game = play.load_game(store(), member, game_id) if game_id else None
    snapshot = game_snapshot(game) if game else None
    return render_template(
        "tv.html",
        member=member,
        game=game,
        snapshot=snapshot,
        number=tonight.number_of(game) if game else None,
        invite=invite(member.club),
        live=first_snapshots(club_snapshot(member, tonight), snapshot),
    )
