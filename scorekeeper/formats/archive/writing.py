"""Writes an archive a game at a time."""

import json
from collections.abc import Iterable, Iterator, Mapping

from scorekeeper.formats.archive.schema import (
    FORMAT,
    VERSION,
    ArchivedClub,
    ArchivedNight,
    ArchivedPlayer,
)
from scorekeeper.game.game import Game
from scorekeeper.game.journal import entry_to_data

_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def write_archive(
    club: ArchivedClub,
    players: Iterable[ArchivedPlayer],
    nights: Iterable[ArchivedNight],
    games: Iterable[Game],
) -> Iterator[str]:
    """The archive: a line for each player, night and game. `next_id` must be an exported id."""
    yield f'{{"format":"{FORMAT}","version":{VERSION},\n"club":{_to_json(club)},\n"players":['
    yield from _lines(players)
    yield '],\n"nights":['
    yield from _lines(nights)
    yield '],\n"games":['
    yield from _lines(map(_game, games))
    yield "]}\n"


def _lines(items: Iterable[Mapping[str, object]]) -> Iterator[str]:
    for at, item in enumerate(items):
        yield (",\n" if at else "\n") + _to_json(item)


def _game(game: Game) -> Mapping[str, object]:
    return {
        "id": game.origin or game.id,
        "played_at": game.played_at,
        **({"undated": True} if game.undated else {}),
        "players": game.player_ids,
        "rematch": game.next_id,
        "log": [
            {"at": at, "by": by, "phone": phone, "entries": list(map(entry_to_data, entries))}
            for at, by, phone, entries in game.changes
        ],
    }
