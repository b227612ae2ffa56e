"""A game as data for the table's scripts: the same for every phone and language.

static/js/rules/sheet.js describes it from the other side.
"""

from typing import Any

from flask import url_for

from scorekeeper.game.dealing import acting_dealer
from scorekeeper.game.game import Game
from scorekeeper.game.sheet import Round
from scorekeeper.services.club.membership import Member
from scorekeeper.web.assets import static_url
from scorekeeper.web.sync.night_data import named

# In an address, where a script puts a game's id.
ANY_GAME = "GAME"


def game_data(game: Game) -> dict[str, Any]:
    sheet = game.sheet
    seated = zip(game.player_ids, sheet.names, strict=True)
    left = [{"round": number, "seat": seat} for seat, number in sheet.left.items()]
    return {
        **({"left": left} if left else {}),
        "id": game.id,
        "version": sheet.version,
        "playedAt": game.played_at,
        "next": game.next_id,
        "players": [{"id": player_id, **named(name)} for player_id, name in seated],
        "rules": sheet.rules._asdict(),
        "dealer": acting_dealer(sheet),
        "abandoned": sheet.abandoned,
        "rounds": [_round_data(played) for played in sheet.rounds],
        "changed": {
            f"{turn.round}-{turn.seat}": version for turn, version in sheet.hand_changed_in.items()
        },
    }


def page_data(member: Member, club: dict[str, Any], game: Game | None) -> dict[str, Any]:
    """What the script of the game page or the TV starts from."""
    club_id = member.club.id
    urls = {
        "game": url_for("game.show", game_id=ANY_GAME),
        "club": url_for("joining.land", club_id=club_id),
        "seats": url_for("seats.show", game_id=ANY_GAME),
        "odds": url_for("recap.odds", game_id=ANY_GAME),
        "reading": url_for("hands.read", game_id=ANY_GAME),
        "live": url_for("live.listen", club_id=club_id, game=ANY_GAME),
        "following": url_for("live.following", club_id=club_id, game=ANY_GAME),
        "look": url_for("moves.look", club_id=club_id, game_id=ANY_GAME),
        "move": url_for("moves.move", club_id=club_id, game_id=ANY_GAME),
        "deal": url_for("moves.deal", club_id=club_id),
        "seating": url_for("seating.seat", club_id=club_id, after=ANY_GAME),
        "tv": url_for("tv.watch", club_id=club_id, live=1),
        "table": url_for("offline.table", club_id=club_id),
        "holdings": url_for("offline.holdings", club_id=club_id),
        "unsent": url_for("offline.unsent"),
        "nightPage": url_for("nights.show", club_id=club_id, date="DATE"),
        "tables": url_for("tables.show", club_id=club_id),
        "shark": static_url("img/shark.svg"),
    }
    return {
        "clubId": club_id,
        "me": member.player_id,
        "club": club,
        "game": game and game_data(game),
        "urls": urls,
    }


def _round_data(played: Round) -> dict[str, Any]:
    return {
        **({"gone": played.gone} if played.gone else {}),
        "seats": played.seats,
        "hands": {seat: list(map(str, hand.cards)) for seat, hand in played.hands.items()},
        "eaten": played.eaten,
        "reason": played.ruling.reason if played.ruling else None,
        "tied": played.tied,
    }
