"""One game looked back on: its full sheet, its luck, its odds and its log."""

from flask import Blueprint

from scorekeeper.game.odds import final_odds
from scorekeeper.services import membership, play
from scorekeeper.web import access
from scorekeeper.web.chances import about
from scorekeeper.web.site import store

pages = Blueprint("sheet", __name__, url_prefix="/games/<game_id>")


@pages.get("/odds")
def odds(game_id: str) -> dict[str, str]:
    """A phrase for each finalist's seat while the final waits for a hand."""
    member = access.viewer(membership.club_of_game(store(), game_id))
    sheet = play.load_game(store(), member, game_id).sheet
    if sheet.is_over or not sheet.current.waiting_for:
        return {}
    return {str(seat): about(chance) for seat, chance in final_odds(sheet).items()}
