"""What the live screen is told: all of its state at once, and a stream of the changes."""

from functools import partial
from typing import Any

from flask import Blueprint, Response, request

from scorekeeper.game.game import Game
from scorekeeper.refusals import NotFound
from scorekeeper.services import clock
from scorekeeper.services.club import membership
from scorekeeper.services.club.membership import Member
from scorekeeper.services.night import attendance, evening
from scorekeeper.services.play import changes, lost_games
from scorekeeper.store.broadcast import News
from scorekeeper.store.phones import Role
from scorekeeper.web.security import access
from scorekeeper.web.site import store
from scorekeeper.web.sync.club_data import club_data
from scorekeeper.web.sync.streams import Frame, game_in, stream, to_json
from scorekeeper.web.sync.table_data import game_data

# A TV asks for the game of every table.
MOST_GAMES = 16

pages = Blueprint("live", __name__, url_prefix="/clubs/<club_id>")


def landing_game(member: Member) -> Game | None:
    game_id = evening.tonight(store(), member).landing(member.player_id)
    return changes.load_game(store(), member, game_id) if game_id else None


def live_state(member: Member, game: Game | None) -> dict[str, Any]:
    told = {"club": club_data(member), "game": game and game_data(game), "time": clock.now()}
    return _holder(member) | told


@pages.get("/holdings")
def holdings(club_id: str) -> dict[str, Any]:
    """For the phone to keep. A page of any release takes a 404 here to mean that it is out."""
    member = access.member(club_id)
    return live_state(member, landing_game(member))


@pages.get("/events")
def listen(club_id: str) -> Response:
    attendance.see_tv(store(), access.viewer_or_watcher(club_id))
    asked = list(dict.fromkeys(request.args.getlist("game")))[:MOST_GAMES]
    # Another club's game is told of as one that does not exist, and is never listened to.
    own = [each for each in asked if membership.club_of_game(store(), each) == club_id]

    def frames(member: Member, news: News) -> list[Frame]:
        def of_game(game_id: str) -> Frame:
            return news.once(("game", game_id), partial(_game_frame, news, member, game_id))

        if news.topic != club_id:
            return [of_game(news.topic)]
        return [
            *(of_game(each) if each in own else _deleted(member, each) for each in asked),
            # A watcher's club has no key, so its data differs in `invite`.
            news.once(("club", member.is_watcher), partial(_club_frame, member)),
            Frame("me", to_json(_holder(member))),
        ]

    return stream(partial(access.viewer_or_watcher, club_id), own, frames, for_page=True)


def _holder(member: Member) -> dict[str, Any]:
    return {"me": member.player_id, "isOwner": member.role is Role.OWNER}


def _club_frame(member: Member) -> Frame:
    return Frame("club", to_json(club_data(member)))


def _game_frame(news: News, member: Member, game_id: str) -> Frame:
    try:
        game = game_in(news, member, game_id)
    except NotFound:
        return _deleted(member, game_id)
    return Frame("game", to_json(game_data(game)), game.sheet.version, game_id)


def _deleted(member: Member, game_id: str) -> Frame:
    is_lost = lost_games.is_lost(store(), member.club.id, game_id)
    return Frame("deleted", to_json({"id": game_id, "lost": is_lost}), about=game_id)
