"""What an open page asks for by itself: its stream, and the game to move on to."""

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from scorekeeper.services.night import attendance, rotation
from scorekeeper.services.play import changes
from scorekeeper.web.security import access
from scorekeeper.web.site import store
from scorekeeper.web.sync.snapshots import page_stream

# A TV asks for the game of every table.
MOST_GAMES = 16

pages = Blueprint("live", __name__, url_prefix="/clubs/<club_id>")


@pages.get("/live")
def listen(club_id: str) -> Response:
    game_ids = list(dict.fromkeys(filter(None, request.args.getlist("game"))))[:MOST_GAMES]
    with_roster = "roster" in request.args
    admit = access.member if with_roster else access.viewer
    attendance.see_tv(store(), admit(club_id))
    return page_stream(lambda: admit(club_id), game_ids, with_roster)


@pages.get("/following")
def following(club_id: str) -> ResponseReturnValue:
    """The game that this screen should move to, now that games were dealt after `since`."""
    member, game_id = access.viewer(club_id), request.args.get("game")
    watching = changes.load_game(store(), member, game_id) if game_id else None
    tonight, since = rotation.tonight(store(), member), request.args.get("since", 0, int)
    table = tonight.following(member.player_id, watching, since)
    return {
        "game": table and table.id,
        "mine": bool(table and member.player_id in table.player_ids),
    }
