"""The link that hands a finished game to the app BG Stats. The server itself calls nobody."""

import json
from datetime import datetime
from urllib.parse import quote

from scorekeeper.game.game import Game
from scorekeeper.game.journal import RoundRuled

ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="


def bgstats_link(game: Game) -> str:
    """The link for a finished game. Its ids stay the same through renames and corrections."""
    sheet = game.sheet
    # The first ruling of the final: a correction next morning does not make the game longer.
    endings = (
        change.at
        for change in game.changes
        for entry in change.entries
        if isinstance(entry, RoundRuled) and entry.round == sheet.final_number
    )
    dealt = game.changes[0].at
    length = datetime.fromisoformat(next(endings, dealt)) - datetime.fromisoformat(dealt)
    # A game that was sent late or dated anew was not played when its log was written.
    start = datetime.fromisoformat(game.played_at)
    end = max(start, start + length)
    play = {
        "sourceName": "Shark Attack Scorekeeper",
        "sourcePlayId": game.origin or game.id,
        "playDate": f"{end:%Y-%m-%d %H:%M:%S}",
        "durationMin": round((end - start).total_seconds() / 60),
        "game": {
            "name": "The Shark Attack",
            "sourceGameId": "the-shark-attack",
            "highestWins": False,
            "noPoints": False,
        },
        "players": [
            {
                "name": sheet.name(seat),
                "sourcePlayerId": player_id,
                "score": sheet.total(seat),
                "rank": sheet.finishing_place(seat),
                "winner": seat == sheet.winner,
                "startPlayer": seat == sheet.dealer,
            }
            for seat, player_id in enumerate(game.player_ids, 1)
        ],
    }
    return ADDRESS + quote(json.dumps(play, ensure_ascii=False, separators=(",", ":")), safe="")
