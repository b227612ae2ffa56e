"""A game as data for the table's scripts: the same for every phone and language.

static/js/rules/sheet.js describes it from the other side.
"""

from typing import Any

from scorekeeper.game.dealing import acting_dealer
from scorekeeper.game.game import Game
from scorekeeper.game.history_marks import history_marks
from scorekeeper.game.sheet import Round
from scorekeeper.web.sync.night_data import named


def game_data(game: Game) -> dict[str, Any]:
    sheet = game.sheet
    seated = zip(game.player_ids, sheet.names, game.faces, strict=True)
    left = [{"round": number, "seat": seat} for seat, number in sheet.left.items()]
    return {
        **({"left": left} if left else {}),
        **({"imported": True} if game.origin else {}),
        "id": game.id,
        "serial": game.serial,
        "version": sheet.version,
        "marks": history_marks(game.changes),
        "playedAt": game.played_at,
        "next": game.next_id,
        "players": [{"id": each, **named(name), **face._asdict()} for each, name, face in seated],
        "rules": sheet.rules._asdict(),
        "dealer": acting_dealer(sheet),
        "abandoned": sheet.abandoned,
        "rounds": [_round_data(played) for played in sheet.rounds],
        "changed": {
            f"{turn.round}-{turn.seat}": version for turn, version in sheet.hand_changed_in.items()
        },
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
